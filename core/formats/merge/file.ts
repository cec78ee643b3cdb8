import { isOrgFile } from "../org/file-names.ts";
import type { Keywords } from "../org/keywords.ts";
import { splitLines } from "../org/lines.ts";
import { Privacy } from "../org/privacy.ts";
import { mergeLines, prefer } from "./lines.ts";
import { mergeOrgFiles } from "./org.ts";

/** A line's trailing spaces can matter outside Org, so they are kept from being taken for layout. */
const LINE_END = "\0";

function mergeText(base: string, ours: string, theirs: string, privacy: Privacy): string | null {
  const [first, second] = ours < theirs ? [ours, theirs] : [theirs, ours];
  const choose = <Value>(read: (text: string) => Value): Value => prefer(read(base), read(first), read(second));
  const lines = (text: string): string[] =>
    splitLines(text.replace(/^\uFEFF/, "")).map((line) => (/\S[ \t]+$/.test(line.slice(-80)) ? line + LINE_END : line));
  const merged = mergeLines(lines(base), lines(first), lines(second));
  if (merged.clashing.length > 0) return null;
  const eol = choose((text) => (text.includes("\r\n") ? "\r\n" : "\n"));
  const [bom, last] = [
    choose((text) => text.startsWith("\uFEFF")),
    choose((text) => text === "" || text.endsWith("\n")),
  ];
  const text = (bom ? "\uFEFF" : "") + merged.lines.join(eol).replaceAll(LINE_END, "") + (last ? eol : "");
  // One side has written in a private file that the other has made public.
  return !privacy.hasPrivateTag(text) && (privacy.hasPrivateTag(first) || privacy.hasPrivateTag(second)) ? null : text;
}

/**
 * Merges two versions of a file that grew from `base`, which is empty if it is not known. Null means that both must be
 * kept as separate files, and is never the answer for Org.
 */
export function mergeFile(
  file: string,
  base: string,
  ours: string,
  theirs: string,
  keywords: Keywords,
  privacy = new Privacy([]),
): string | null {
  if (ours === theirs || theirs === base) return ours;
  if (ours === base) return theirs;
  if (!isOrgFile(file)) {
    return [base, ours, theirs].some((text) => text.includes("\0")) ? null : mergeText(base, ours, theirs, privacy);
  }
  const only = (text: string): Map<string, string> => new Map([[file, text]]);
  return mergeOrgFiles(only(base), only(ours), only(theirs), { keywords, privacy }).files.get(file) ?? "";
}
