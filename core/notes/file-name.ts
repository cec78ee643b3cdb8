import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { errorCode, fileProblem } from "../base/problem.ts";
import { withoutAccents } from "../formats/text/words.ts";
import { plainName } from "../vault/listing.ts";
import type { Memex } from "./memex.ts";

/** Far below the 255 bytes that Android allows a name, and short enough for Windows's limit on a whole path. */
const LONGEST = { letters: 60, bytes: 120 };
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

function namesIn({ vault }: Memex, folder: string): string[] {
  const planned = [...(vault.overlay?.keys() ?? [])].map((file) => posix.basename(file));
  try {
    return [...readdirSync(join(vault.dir, folder)), ...planned];
  } catch (error) {
    if (errorCode(error) === "ENOENT") return planned;
    throw fileProblem(error, "read", folder);
  }
}

/** A path for a new note that is free even on a disk that ignores letter case and Unicode form. */
export function freeNotePath(
  memex: Memex,
  title: string,
  folder = memex.settings.layout.notes,
  planned: readonly string[] = [],
): string {
  const { knowledge, inbox, gtd } = memex.settings.layout;
  const key = (name: string): string => name.normalize("NFC").toUpperCase();
  const reserved = [knowledge, inbox, gtd, ...planned].map((file) => posix.basename(file));
  const taken = new Set([...namesIn(memex, folder).map(plainName), ...reserved].map(key));
  const base = snakeCase(title);
  let name = `${base}.org`;
  for (let count = 2; taken.has(key(name)); count++) name = `${base}_${count}.org`;
  return posix.join(folder, name);
}
