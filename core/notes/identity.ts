// How an entry is known again after an edit. The hashes are stored, so their recipes cannot change.
import { posix } from "node:path";
import { entryText } from "../formats/org/body.ts";
import { unescapeOrg } from "../formats/org/defuse.ts";
import { descendants, type Headline, type OrgDocument, property } from "../formats/org/document.ts";
import { plainTitle } from "../formats/org/titles.ts";
import { sha256 } from "../vault/source.ts";

/** Recognises an entry after its state, dates, cookies or line have changed. It gives none of the title away. */
export function entryKey(headline: Headline): string {
  const name = (): string => `${plainTitle(headline.parent?.title ?? "")}\n${plainTitle(headline.title)}`;
  return idKey(property(headline, "ID") || name().normalize("NFC"));
}

/** The `entryKey` of the entry that has an ID. */
export function idKey(id: string): string {
  return sha256(id).slice(0, 12);
}

/** A text without what editors and file systems change by themselves: white space, escapes and Unicode form. */
export function normaliseText(text: string): string {
  return unescapeOrg(text).replaceAll(/\s+/g, "").normalize("NFC");
}

/** What is left of a text without its case and punctuation, which a title or a statement may have mended. */
export function lettersOf(text: string): string {
  return normaliseText(text)
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** The folders are left out, so that logs can be sorted into years without being read again. */
export function logName(file: string): string {
  return posix.basename(file).normalize("NFC");
}

/** What the ledger knows a log entry by. */
export function logEntryHash(file: string, title: string, body: string): string {
  return sha256(`${logName(file)}\n${normaliseText(title + body)}`);
}

/** Equal for subtrees that say the same, whatever their keywords, drawers and white space. */
export function wordingOf(doc: OrgDocument, headline: Headline): string {
  const texts = [headline, ...descendants(headline)].map((entry) => entryText(doc, entry).replaceAll(/\s+/g, " "));
  // A link to a file is rewritten when its entry moves to another folder.
  return texts.join("\n").replaceAll(/(file:|\[\[(?=\.))[^\]\n]{0,500}\//g, "$1");
}
