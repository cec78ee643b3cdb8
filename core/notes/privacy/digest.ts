// All that one file says about privacy, its own and other files'. Places are lines, so no file need be read again.
import { readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { errorCode } from "../../base/problem.ts";
import { inJournal } from "../../formats/journal/journal.ts";
import { ATTACH_TAG, folderProperty } from "../../formats/org/attachments.ts";
import { type Headline, headlineAt, type OrgDocument, property, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { itemsUnder } from "../../formats/org/items.ts";
import { findLinks } from "../../formats/org/links.ts";
import { isMarksFile, type Mark, readMarks } from "../../formats/org/privacy-marks.ts";
import { sourceIds } from "../../formats/org/source-link.ts";
import { isPicture } from "../../vault/listing.ts";
import { canonicalPath } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";
import { isOwnArchive } from "../archive.ts";
import type { Folder } from "../folder.ts";
import { passagesOf, provenanceOf } from "../generated-notes.ts";
import { entryKey, normaliseText } from "../identity.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { type Address, addressOf } from "../links/address.ts";
import { inheritedFolders, possibleFolders } from "../links/attachments.ts";
import type { AddressedLink, LinkedNote } from "../links/digest.ts";
import { placePath } from "../links/paths.ts";
import { type DayPrivacy, privacyOfDays } from "./journal.ts";
import type { PrivacyReason } from "./reason.ts";

/** Both ends count. */
export interface Lines {
  readonly line: number;
  readonly lastLine: number;
}

export interface PrivateLines extends Lines {
  readonly reason: PrivacyReason;
}

/** An entry's hold on another file or a folder, which is then as private as the entry. */
export interface Claim extends Pick<Address, "paths" | "keys"> {
  readonly how: "attached" | "included" | "linked";
  readonly line: number;
  readonly owner: string;
}

/** Text that was derived from another entry. */
export interface Citation extends Lines {
  /** `quote` is what distill wrote, `fact` an item of the knowledge document, and `entry` anything else. */
  readonly kind: "quote" | "fact" | "entry";
  /** It is public if any of them is. */
  readonly sources: readonly Source[];
  /** A key of its words. */
  readonly owner: string;
}

export interface Source extends Pick<Address, "paths" | "keys"> {
  /** What a mark calls it. */
  readonly subject: string;
  /** What finds the entry where the link names only a file. */
  readonly quotes?: readonly string[];
  readonly title?: string;
}

export interface PrivacyDigest {
  /** Changes with the file's text. */
  readonly checksum: number;
  /** By the file's own tags and settings. They do not overlap, and are in order. */
  readonly tagged: readonly PrivateLines[];
  readonly claims: readonly Claim[];
  readonly citations: readonly Citation[];
  /** The entries of a month of the archive. */
  readonly captures: readonly (Lines & { readonly id: string })[];
  /** Of a log. */
  readonly days?: readonly DayPrivacy[];
  /** The entries of the inbox that are on their way to the journal. */
  readonly forJournal?: readonly Lines[];
  readonly marks: readonly (Mark & { readonly line: number })[];
}

export const WHOLE_FILE: Lines = { line: 1, lastLine: Number.MAX_SAFE_INTEGER };

/** Gives the lines of any span of one text. */
export function lineFinder(text: string): (span: Span) => Lines {
  let starts: number[] | undefined;
  const lineAt = (offset: number): number => {
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (starts[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return ({ start, end }) => ({ line: lineAt(start), lastLine: lineAt(Math.max(start, end - 1)) });
}

type LinesOf = (span: Span) => Lines;

function subtreeLines(linesOf: LinesOf, headline: Headline | null): Lines {
  return headline ? linesOf({ start: headline.start, end: headline.subtreeEnd }) : WHOLE_FILE;
}

function keyOf(text: string): string {
  return crc32(normaliseText(text)).toString(16).padStart(8, "0");
}

function taggedLines({ privacy }: Folder, { file, text, doc }: LinkedNote, linesOf: LinesOf): PrivateLines[] {
  const whole = (reason: PrivacyReason): PrivateLines[] => [{ ...WHOLE_FILE, reason }];
  if (isMarksFile(file)) return whole({ kind: "marks-file" });
  const tag = privacy.tagIn(doc ? `:${doc.filetags.join(":")}:\n${text.slice(0, doc.preambleEnd)}` : text);
  if (tag) return whole({ kind: "tag", tag, file, line: 1 });
  if (doc?.unreadSetups[0]) return whole({ kind: "setup-file", name: doc.unreadSetups[0] });
  if (privacy.isTagged(file)) return whole({ kind: "file-name" });
  return (doc?.headlines ?? []).flatMap((headline) => {
    if (!doc || !privacy.covers(doc, headline) || privacy.covers(doc, headline.parent)) return [];
    const own = privacy.tagIn(text.slice(headline.start, headline.end)) ?? "";
    return { ...subtreeLines(linesOf, headline), reason: { kind: "tag", tag: own, file, line: headline.line } };
  });
}

/** Notes link to each other as equals, so only a link to a document, or one that shows a note in place, is a claim. */
function isClaim(from: string, { address, embed, target }: AddressedLink): boolean {
  if (!address || address.keys[0]?.startsWith("id:") || address.paths[0] === from) return false;
  if (embed || /^(?:denote|attachment):/i.test(target)) return true;
  if (isOrgFile(from)) return address.paths.some((path) => !isOrgFile(path));
  return /\.(?:pdf|txt)\b/i.test(target) || address.paths.some(isPicture);
}

/** With the files that symbolic links among them stand for. */
function withRealPaths(vault: Vault, paths: readonly string[]): string[] {
  const real = paths.map((path) => placePath(vault, canonicalPath(resolve(vault.dir, path)), ""));
  return [...new Set([...paths, ...real])];
}

/** org-attach can attach a file by a symbolic link to it. */
function symbolicLinksIn({ dir }: Vault, folder: string): string[] {
  try {
    const entries = readdirSync(resolve(dir, folder), { withFileTypes: true });
    return entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => posix.join(folder, name));
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return [];
  }
}

function claimsOf({ vault, privacy }: Folder, { file, text, doc, links }: LinkedNote): Claim[] {
  const claim = (headline: Headline | null, how: Claim["how"], to: Pick<Address, "paths" | "keys">): Claim => {
    // Only what is private is worth a look at the disk.
    const isPrivate = doc ? privacy.covers(doc, headline) : isPrivateText;
    return {
      how,
      paths: isPrivate ? withRealPaths(vault, to.paths) : to.paths,
      keys: to.keys,
      line: headline?.line ?? 1,
      owner: headline ? entryKey(headline) : keyOf((doc && property(doc, "ID")) || posix.basename(file)),
    };
  };
  const claiming = links.filter((link) => isClaim(file, link));
  const isPrivateText = !doc && claiming.length > 0 && privacy.hasPrivateTag(text);
  const linked = claiming.map(({ start, address, embed, target }) =>
    claim(doc && headlineAt(doc, start), embed || /^attachment:/i.test(target) ? "included" : "linked", address!),
  );
  if (!doc) return linked;
  // An ID's folder needs no claim, as its path names the entry. One that is inherited does.
  const attached = [null, ...doc.headlines].flatMap((headline) => {
    const owner = headline ?? doc;
    if (!folderProperty(owner) && !headline?.tags.includes(ATTACH_TAG)) return [];
    const folders = inheritedFolders(vault, file, doc, headline);
    const isOwn = folderProperty(owner) || property(owner, "ID");
    const own = folderProperty(owner) ? folders.slice(0, 1) : isOwn ? possibleFolders(vault, file, owner) : folders;
    const symbolic = privacy.covers(doc, headline) ? own.flatMap((folder) => symbolicLinksIn(vault, folder)) : [];
    const paths = [...(isOwn && !folderProperty(owner) ? [] : own), ...symbolic];
    return paths.length > 0 ? claim(headline, "attached", { paths, keys: [] }) : [];
  });
  return [...linked, ...attached];
}

/** A quick look at one entry's own text and the top of its file, or for null at the whole file. */
export function mayBeDerived({ text, preambleEnd }: OrgDocument, entry: Headline | null): boolean {
  const own = entry ? text.slice(0, preambleEnd) + text.slice(entry.start, entry.end) : text;
  return /\[source\]\]|^Source: *\[\[|^[ \t]*:SOURCE_ID:/m.test(own);
}

function captureSources(text: string): Source[] {
  return sourceIds(text).map((id) => ({ subject: `id:${id}`, paths: [], keys: [`id:${id}`] }));
}

function citationsOf({ vault, layout, authors }: Folder, file: string, doc: OrgDocument, linesOf: LinesOf): Citation[] {
  const quoted = passagesOf(doc, authors).flatMap((passage): Citation[] => {
    const { headline } = passage;
    const id = property(headline ?? doc, "SOURCE_ID");
    // A merge of two notes, or the user, may have added quotes with sources of their own.
    const below = doc.text.slice(passage.source?.end ?? Infinity, headline?.end ?? doc.preambleEnd);
    const further = (below.match(/^Source: *\[\[.*/gm) ?? []).flatMap((line) => findLinks(line).slice(0, 1));
    const provenances = [
      provenanceOf(passage),
      ...further.map(({ target, label }) => ({ target, label: label ?? "", quotes: [] })),
    ];
    return provenances.map(({ target, label, quotes }, at) => {
      const { paths = [], keys = [] } = addressOf(vault, { target: target || `id:${id}` }, file, doc) ?? {};
      const own = passage.id ? `id:${passage.id}` : `file:${file}`;
      const subject = at > 0 && target.startsWith("id:") ? target : own;
      const source = { subject, paths, keys, quotes, title: normaliseText(label.split(" · ").slice(1).join(" · ")) };
      // A note's title comes from its head, which so covers it all.
      const lines = subtreeLines(linesOf, headline);
      // The user may have pointed the link at the web, or at a page of their own.
      return { ...lines, kind: "quote", sources: paths.length + keys.length > 0 ? [source] : [], owner: keyOf(label) };
    });
  });
  const holders = doc.text.includes("[source]]") ? [null, ...doc.headlines] : [];
  const filed = holders.flatMap((headline): Citation[] => {
    const own = doc.text.slice(headline?.start ?? 0, headline?.end ?? doc.preambleEnd);
    if (!own.includes("[source]]")) return [];
    const items = itemsUnder(doc, headline).map((item) => ({ item, text: doc.text.slice(item.start, item.own.end) }));
    const inItems = new Set(items.flatMap(({ text }) => sourceIds(text)));
    const whole = { ...subtreeLines(linesOf, headline), kind: "entry" } as const;
    const loose = captureSources(own).filter(({ subject }) => !inItems.has(subject.slice(3)));
    return [
      { ...whole, sources: loose, owner: keyOf(headline?.title ?? doc.title ?? "") },
      // Outside the knowledge document an item is no entry of its own, so it hides the one that holds it.
      ...items.map(({ item, text }) => ({
        ...(file === layout.knowledge ? { ...linesOf(item), kind: "fact" as const } : whole),
        sources: captureSources(text),
        owner: keyOf(text),
      })),
    ];
  });
  return [...quoted, ...filed].filter(({ sources }) => sources.length > 0);
}

/** For a file with no text to read, such as a PDF. */
export const EMPTY_DIGEST: PrivacyDigest = {
  checksum: 0,
  tagged: [],
  claims: [],
  citations: [],
  captures: [],
  marks: [],
};

export function privacyDigest(folder: Folder, note: LinkedNote): PrivacyDigest {
  const { file, text, doc } = note;
  const linesOf = lineFinder(text);
  const own = { ...EMPTY_DIGEST, checksum: crc32(text), tagged: taggedLines(folder, note, linesOf) };
  if (isMarksFile(file)) return { ...own, marks: readMarks(text, file) };
  const archived = doc && isOwnArchive(folder.layout, file) ? doc.headlines.filter(({ parent }) => !parent) : [];
  return {
    ...own,
    ...(inJournal(folder.layout, file) && { days: privacyOfDays(folder.privacy, text, doc) }),
    ...(file === folder.layout.inbox && {
      forJournal:
        doc?.headlines.filter(({ tags }) => tags.some(isJournalTag)).map((entry) => subtreeLines(linesOf, entry)) ?? [],
    }),
    claims: claimsOf(folder, note),
    citations: doc ? citationsOf(folder, file, doc, linesOf) : [],
    captures: archived.flatMap((headline) => {
      const id = property(headline, "ID");
      return id ? { ...subtreeLines(linesOf, headline), id } : [];
    }),
  };
}
