// What org-crypt has encrypted, or will at the next save, and the edits that would spoil it.
import { drawers } from "./body.ts";
import { descendants, type Headline, type OrgDocument, property } from "./document.ts";
import { linesIn } from "./lines.ts";

export const CRYPT_TAG = "crypt";

const BEGIN = "-----BEGIN PGP MESSAGE-----";
/** One that has lost its last line reaches to the next headline. */
const ARMOUR = /^[ \t]*-----BEGIN PGP MESSAGE-----[^]*?(?:-----END PGP MESSAGE-----|(?=^\*+ )|(?![^]))/gm;

/** A cheap test that spares most files a scan. */
export function mayBeEncrypted(text: string): boolean {
  return text.includes(BEGIN) || /:crypt:|#\+filetags:.*crypt/i.test(text);
}

function hasCryptTag(tags: readonly string[]): boolean {
  return tags.some((tag) => tag.toLowerCase() === CRYPT_TAG);
}

/** An entry's own text, less what org-crypt leaves readable: its headline, dates, properties and logbook. */
function contentOf(doc: OrgDocument, headline: Headline | null): string {
  const kept = drawers(doc, headline).filter(({ name }) => name === "LOGBOOK" || name === "PROPERTIES");
  const [start, end] = headline ? [headline.metaEnd, headline.end] : [doc.drawer?.end ?? doc.start, doc.preambleEnd];
  return [...linesIn(doc.text, start, end)]
    .filter((line) => !kept.some((drawer) => drawer.start <= line.start && line.start < drawer.end))
    .filter(({ text }) => !/^[ \t]*(?:CLOCK: \[|- +State +")/.test(text) && (headline || !text.startsWith("#")))
    .map(({ text }) => text)
    .join("\n");
}

/** Whether ciphertext is an entry's content, or (for null) the file's. */
export function isArmoured(doc: OrgDocument, headline: Headline | null): boolean {
  const own = doc.text.slice(headline?.start ?? 0, headline?.end ?? doc.preambleEnd);
  return own.includes(BEGIN) && contentOf(doc, headline).trimStart().startsWith(BEGIN);
}

/** By the tag, or by ciphertext, as `org-crypt-tag-matcher` may name another tag. Null asks about the whole file. */
export function isEncrypted(doc: OrgDocument, headline: Headline | null): boolean {
  if (headline) return hasCryptTag(headline.tags) || isArmoured(doc, headline);
  return hasCryptTag(doc.filetags) || (doc.headlines.length === 0 && isArmoured(doc, null));
}

/** The outermost encrypted entry at or above a headline. */
export function encryptedAbove(doc: OrgDocument, headline: Headline | null): Headline | null {
  let found: Headline | null = null;
  for (let entry = headline; entry; entry = entry.parent) if (isEncrypted(doc, entry)) found = entry;
  return found;
}

function armoursIn(text: string): string[] {
  return text.includes(BEGIN) ? [...text.matchAll(ARMOUR)].map(([armour]) => armour.replaceAll(/\s/g, "")) : [];
}

/** org-crypt decrypts only a message that comes first in its entry. */
function leadingArmours(doc: OrgDocument): string[] {
  const armoured = doc.headlines.filter((headline) => isArmoured(doc, headline));
  return armoured.flatMap(({ start, end }) => armoursIn(doc.text.slice(start, end)).slice(0, 1));
}

interface EncryptedPart {
  readonly file: string;
  /** Null for the whole file. */
  readonly headline: Headline | null;
  readonly armours: readonly string[];
  /** Its readable lines. States, boxes, cookies and links are left out, as Memex may keep those up to date. */
  readonly plain: readonly string[];
}

function partsOf(file: string, doc: OrgDocument, isWhole: boolean): EncryptedPart[] {
  const roots = isWhole ? [null] : doc.headlines.filter((entry) => encryptedAbove(doc, entry) === entry);
  return roots.map((headline) => {
    const below = headline ? descendants(headline) : doc.headlines;
    const text = [contentOf(doc, headline), ...below.flatMap((entry) => [entry.title, contentOf(doc, entry)])].join(
      "\n",
    );
    const lines = text
      .replaceAll(ARMOUR, "")
      .replaceAll(/\[\[.{1,2000}?\]\]/g, "[[]]")
      .replaceAll(/\[(?:[ xX-]|\d*[/%]\d*)\]/g, "")
      .split("\n");
    return { file, headline, armours: armoursIn(text), plain: lines.map((line) => line.trim()).filter(Boolean) };
  });
}

export interface Revision {
  readonly file: string;
  readonly before: OrgDocument;
  readonly after: OrgDocument;
}

/** The keys by which an encrypted entry is recognised after an edit or a move. */
function keysOf({ file, headline, armours }: EncryptedPart): string[] {
  const id = headline && property(headline, "ID");
  return [...armours.slice(0, 1), ...(id ? [`id ${id}`] : []), `${file}\n${headline?.title ?? ""}`];
}

/**
 * The file in which some revisions, made together, add readable text to an encrypted entry or alter its ciphertext.
 * Null if none does. Such an entry may be moved or deleted whole, and its headline and dates may change. With
 * `restoring`, only what has ciphertext is protected: the text that comes back was there in the clear before.
 */
export function findExposure(revisions: readonly Revision[], restoring: boolean): string | null {
  const known = new Map<string, EncryptedPart[]>();
  for (const part of revisions.flatMap(({ file, before }) => partsOf(file, before, isEncrypted(before, null)))) {
    for (const key of keysOf(part)) known.set(key, [...(known.get(key) ?? []), part]);
  }
  const kept = new Set(revisions.flatMap(({ after }) => armoursIn(after.text)));
  const decryptable = new Set(revisions.flatMap(({ after }) => leadingArmours(after)));
  for (const { file, before, after } of revisions) {
    if (!restoring && leadingArmours(before).some((armour) => kept.has(armour) && !decryptable.has(armour)))
      return file;
    const deletes = after.text === "" || after.headlines.length < before.headlines.length;
    if (!deletes && !restoring && armoursIn(before.text).some((armour) => !kept.has(armour))) return file;
    for (const part of partsOf(file, after, isEncrypted(before, null))) {
      const earlier = keysOf(part).flatMap((key) => known.get(key) ?? []);
      if (earlier.length === 0 || (restoring && part.armours.length === 0)) continue;
      const plain = new Set(earlier.flatMap((other) => other.plain));
      if (part.plain.some((line) => !plain.has(line))) return file;
    }
  }
  return null;
}
