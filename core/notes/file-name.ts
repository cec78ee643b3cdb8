import { join, posix } from "node:path";
import { isOrgFile } from "../formats/org/file-names.ts";
import { withoutAccents } from "../formats/text/words.ts";
import { plainName } from "../vault/listing.ts";
import { caselessKey, existingSpelling, namesIn } from "../vault/paths.ts";
import type { Memex } from "./memex.ts";

/** Far below the 255 bytes that Android allows a name, and short enough for Windows's limit on a whole path. */
const LONGEST = { letters: 60, bytes: 120 };
const LONGEST_LITERAL_BYTES = 180;
/** The name of a private note's file. A name is in git's history and in every listing, where its title must not be. */
export const PRIVATE_NAME = /^private[_ ]note(?:[_ ]\d+)?$/i;
const DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])$/;
const DATE = /\d{4}[-_./]?\d\d[-_./]?\d\d/g;
const LATIN: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};

/** A title in snake_case. Latin letters lose their accents; other scripts are kept. */
export function snakeCase(title: string): string {
  const plain = withoutAccents(title.normalize("NFKC").toLowerCase())
    .replaceAll(/[ßæœøłđðþı]/g, (letter) => LATIN[letter] ?? letter)
    .replaceAll(/['’\u200B]/g, "")
    .replaceAll(DATE, " ");
  const letters = Array.from((plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []).join("_"));
  let length = Math.min(letters.length, LONGEST.letters);
  while (Buffer.byteLength(letters.slice(0, length).join("")) > LONGEST.bytes) length--;
  const wordEnd = length < letters.length ? letters.lastIndexOf("_", length) : -1;
  const name = letters.slice(0, wordEnd > 0 ? wordEnd : length).join("");
  return DEVICE.test(name) ? `${name}_note` : name || "note";
}

/** A title as a vault names its file: as it is, less what some system or a wiki link cannot hold. */
export function literalName(title: string): string {
  const letters = Array.from(
    title
      .normalize("NFC")
      .replaceAll(/[\p{Cc}\p{Cs}\u200B<>"?*[\]#^]/gu, "")
      .replaceAll(/\s*[:|]\s+/g, " - ")
      .replaceAll(/[:|/\\]/g, "-")
      .replaceAll(/\s+/g, " "),
  );
  while (Buffer.byteLength(letters.join("")) > LONGEST_LITERAL_BYTES) letters.pop();
  const name = letters.join("").replaceAll(/^[\s.~]+|[\s.~]+$/g, "");
  return DEVICE.test(name.toLowerCase()) ? `${name} note` : name || "Untitled";
}

/** Whether two paths are one on a disk that ignores letter case and Unicode form. */
export function sameName(a: string, b: string): boolean {
  return caselessKey(a) === caselessKey(b);
}

/** A note's path under another title, in the style that its name has. Denote's and org-roam's time stamps stay. */
export function renamedPath(file: string, oldTitle: string, title: string): string {
  const { dir, name, ext } = posix.parse(file);
  const [slug, dashed] = [snakeCase(title), snakeCase(title).replaceAll("_", "-")];
  const [, denote, keywords = ""] = /^(\d{8}T\d{6}(?:==.+?)?)(?:--.*?)?(__.*)?$/.exec(name) ?? [];
  const [roam] = isOrgFile(file) ? (/^\d{14}-/.exec(name) ?? []) : [];
  const isLiteral = isOrgFile(file) ? /[\s\p{Lu}]/u.test(name) : name === oldTitle || /[\s\p{Lu}]/u.test(name);
  const plain = isLiteral ? literalName(title) : name.includes("-") && !name.includes("_") ? dashed : slug;
  return posix.join(dir, (denote ? `${denote}--${dashed}${keywords}` : roam ? roam + slug : plain) + ext);
}

/** A path for a new note that is free even on a disk that ignores letter case and Unicode form. */
export function freeNotePath(
  memex: Memex,
  title: string,
  wanted = memex.settings.layout.notes,
  planned: readonly string[] = [],
  ending = ".org",
): string {
  const { knowledge, inbox, gtd } = memex.settings.layout;
  const { dir, overlay } = memex.vault;
  const folder = existingSpelling(dir, wanted);
  const reserved = [knowledge, inbox, gtd, ...planned, ...(overlay?.keys() ?? [])].map((file) => posix.basename(file));
  const taken = new Set([...namesIn(join(dir, folder)).map(plainName), ...reserved].map(caselessKey));
  const [base, gap] = ending === ".org" ? [snakeCase(title), "_"] : [literalName(title), " "];
  let name = base + ending;
  for (let count = 2; taken.has(caselessKey(name)); count++) name = base + gap + count + ending;
  return posix.join(folder, name);
}
