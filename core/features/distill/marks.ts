// The user's own ways of saying "this is an idea": a tag, or a label such as "TIL" or "Lesson:".
import { pattern } from "../../formats/text/language.ts";
import { fold } from "../../formats/text/words.ts";
import { type LogEntry, subjectOf } from "../../notes/logs.ts";

const INLINE_TAG = /(?<!\S)(?:#([\p{L}_-]+)|:([\p{L}_-]+):)(?!\S)/gu;
const AFTER_LABEL = /^(?:[\s:：,–—-]|that\b)+/u;

/** The length of the label that a text opens with; 0 for none. In lower case, "til" is as often "until". */
function labelLength(text: string): number {
  const opening = text.slice(0, 60).normalize("NFC").replace("：", ":");
  return (/^TIL\b/.exec(opening) ?? pattern("opening", "ideaLabels").exec(fold(opening)))?.[0].length ?? 0;
}

function isIdeaTag(name: string): boolean {
  const label = `${name.replaceAll(/[_-]/g, " ")}:`;
  return labelLength(label) >= name.length;
}

/** A sentence without its mark; null if it has none. */
export function unmarked(sentence: string): string | null {
  const untagged = sentence.replaceAll(INLINE_TAG, (tag, hashed?: string, org?: string) =>
    isIdeaTag(hashed ?? org ?? "") ? "" : tag,
  );
  const text = untagged.replaceAll(/ {2,}/g, " ").trim();
  const label = labelLength(text);
  if (label > 0) return text.normalize("NFC").slice(label).replace(AFTER_LABEL, "");
  return untagged === sentence ? null : text;
}

/** Whether an entry as a whole is marked: by a tag, or by a heading such as "TIL" on it or above it. */
export function isMarkedEntry(entry: LogEntry): boolean {
  const headings = [entry.title, ...entry.above].map((title) => subjectOf({ title }));
  return entry.tags.some(isIdeaTag) || headings.some((heading) => unmarked(heading) === "");
}
