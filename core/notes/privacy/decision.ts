// The one decision of what is private, and why. What cannot be found or understood is private.
import { crc32 } from "node:zlib";
import { originalOf } from "../../formats/merge/copy-name.ts";
import { attachedTo, possibleOwners } from "../../formats/org/attachments.ts";
import type { OrgDocument, Span } from "../../formats/org/document.ts";
import type { Mark } from "../../formats/org/privacy-marks.ts";
import { isOwnArchive } from "../archive.ts";
import type { Folder } from "../folder.ts";
import type { LinkResolver } from "../links/resolver.ts";
import { Claims, type HeldClaim, placeKey, placesOf } from "./claims.ts";
import {
  type Citation,
  lineFinder,
  type Lines,
  type PrivacyDigest,
  type PrivateLines,
  type Source,
  WHOLE_FILE,
} from "./digest.ts";
import { isKeptPrivate, newestLogs } from "./journal.ts";
import type { PrivacyReason } from "./reason.ts";
import { Register } from "./register.ts";
import { findQuoted, type FoundSource, type LogText, placesNamed, readLogTexts, type SourcePlace } from "./sources.ts";

export type PlacedMark = Mark & SourcePlace;

/**
 * The rules in the order in which they build on each other, so that no answer waits for itself: tags; the files of tagged
 * entries; what was derived from either; the captures of all that; and twice the files of whatever is private by then.
 */
const STAGES = ["tags", "files", "derived", "captures", "files", "files"] as const;
const [SOURCES, CITERS, ALL] = [1, 2, STAGES.length - 1];

/** In order, and with no overlap: of two that nest, the outer one stays. */
function outermost(ranges: readonly PrivateLines[]): PrivateLines[] {
  const kept: PrivateLines[] = [];
  for (const range of ranges.toSorted((a, b) => a.line - b.line || b.lastLine - a.lastLine)) {
    if (range.lastLine > (kept.at(-1)?.lastLine ?? 0)) kept.push(range);
  }
  return kept;
}

function firstOverlap(ranges: readonly PrivateLines[], { line, lastLine }: Lines): PrivateLines | undefined {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ranges[middle]!.lastLine < line) low = middle + 1;
    else high = middle;
  }
  return (ranges[low]?.line ?? Infinity) <= lastLine ? ranges[low] : undefined;
}

export class FolderPrivacy {
  readonly folder: Folder;
  readonly digests = new Map<string, PrivacyDigest>();
  readonly claims: Claims;
  private readonly links: LinkResolver;
  private readonly refresh: (file: string) => void;
  private readonly marks = new Register<PlacedMark>();
  private readonly citers = new Register<Citation & { file: string }>();
  private readonly verdicts = STAGES.map(() => new Map<string, readonly PrivateLines[]>());
  private readonly logTexts = new WeakMap<PrivacyDigest, LogText[]>();
  private readonly readings = new WeakMap<
    OrgDocument,
    { digest?: PrivacyDigest | undefined; linesOf: (span: Span) => Lines }
  >();
  private readonly archived = new Set<string>();
  private readonly namedFolders = new Map<string, boolean>();
  private readonly claimed = new Map<string, HeldClaim[]>();

  /** `refresh` is asked to `set` a file again if it has changed, before an answer that goes by offsets in it. */
  constructor(folder: Folder, links: LinkResolver, refresh: (file: string) => void) {
    this.folder = folder;
    this.links = links;
    this.refresh = refresh;
    this.claims = new Claims(links);
  }

  /** Takes in a file as it is now; null if it has gone. */
  set(file: string, digest: PrivacyDigest | null): void {
    if (digest) this.digests.set(file, digest);
    else this.digests.delete(file);
    const { claims = [], marks = [], citations = [] } = digest ?? {};
    this.claims.set(file, claims);
    this.marks.set(
      file,
      marks.map((mark) => [
        mark.subject.startsWith("file:") ? placeKey(mark.subject.slice(5)) : mark.subject,
        { ...mark, file },
      ]),
    );
    const isArchive = isOwnArchive(this.folder.layout, file);
    if (isArchive && digest) this.archived.add(file);
    else this.archived.delete(file);
    const citing = isArchive ? [] : citations;
    this.citers.set(
      file,
      citing.flatMap((citation) =>
        citation.sources.flatMap(({ keys }) => keys.map((key) => [key, { ...citation, file }] as const)),
      ),
    );
    for (const known of [...this.verdicts, this.claimed, this.namedFolders]) if (known.size > 0) known.clear();
  }

  /** Why the entry or fact at a line is private; null if it is public. Any line will do for a file that is not Org. */
  reasonAt(file: string, line = 1): PrivacyReason | null {
    return this.at({ file, line }, ALL);
  }

  /** Why any of a span of a file, as it is now, is private. */
  reasonIn(file: string, span: Span): PrivacyReason | null {
    return this.reasonsIn(file)(span);
  }

  /** The same for many spans of one file. If `doc` is an earlier reading of it, all of that counts as private. */
  reasonsIn(file: string, doc?: OrgDocument): (span: Span) => PrivacyReason | null {
    const known = doc && this.readings.get(doc);
    if (known && known.digest === this.digests.get(file)) return (span) => this.within(file, known.linesOf(span));
    const linesOf = this.linesIn(file);
    const digest = this.digests.get(file);
    if (doc && digest?.checksum !== crc32(doc.text)) return () => ({ kind: "unreadable" });
    if (doc) this.readings.set(doc, { digest, linesOf });
    return (span) => this.within(file, linesOf(span));
  }

  /** Brings the file up to date, and gives the lines of its spans. */
  linesIn(file: string): (span: Span) => Lines {
    this.refresh(file);
    return lineFinder(this.folder.vault.read(file).text);
  }

  /** All that is private in a file, in order. An entry stands for all under it. */
  privateLines(file: string): readonly PrivateLines[] {
    return this.rangesOf(file, ALL);
  }

  /** What was derived from an entry that is, or was seen to be, private, and carries no tag of its own. */
  derivedFromPrivate(file: string): Citation[] {
    this.refresh(file);
    const { citations = [], tagged = [] } = this.digests.get(file) ?? {};
    return citations.filter((citation) => {
      const kind = this.citationReason(citation)?.kind;
      return (
        (kind === "source" || kind === "marked") && !firstOverlap(tagged, { ...citation, lastLine: citation.line })
      );
    });
  }

  /** Changes whenever other files may have changed what is private in this one. It reads no file. */
  fingerprint(file: string): string {
    const quotes = (this.digests.get(file)?.citations ?? []).filter(({ kind }) => kind === "quote");
    if (quotes.length === 0) {
      const ranges = this.privateLines(file).filter(({ reason }) => reason.kind !== "tag");
      return ranges.map(({ line, lastLine }) => `${line}-${lastLine}`).join();
    }
    const sources = (this.digests.get(file)?.citations ?? []).flatMap((citation) => citation.sources);
    const inputs = sources.map((source) => [
      this.marksOn(source.subject).map(({ state }) => state),
      placesNamed(this.links, source).map((place) => [
        this.digests.get(place.file)?.checksum,
        this.rangesOf(place.file, SOURCES).map(({ line, lastLine }) => [line, lastLine]),
      ]),
    ]);
    return crc32(JSON.stringify([this.fileReason(file, ALL) !== null, inputs])).toString(36);
  }

  marksOn(subject: string): PlacedMark[] {
    if (!subject.startsWith("file:")) return this.marks.get(subject);
    const place = subject.slice(5);
    // The user's word is for one file only, while a private mark follows a file that was moved.
    return this.marks
      .get(placeKey(place))
      .filter((mark) =>
        mark.state === "public" ? mark.subject === subject : this.claims.means([mark.subject.slice(5)], place),
      );
  }

  claimsOn(file: string): HeldClaim[] {
    if (!this.isNamedElsewhere(file)) return [];
    const { inbox, gtd, knowledge } = this.folder.layout;
    const claims = this.claimed.get(file) ?? ([inbox, gtd, knowledge].includes(file) ? [] : this.claims.on(file));
    this.claimed.set(file, claims);
    return claims;
  }

  /** Whether a claim makes its file private. */
  holds(claim: HeldClaim): boolean {
    return this.at(claim, ALL - 1) !== null;
  }

  /** The private marks on a file, and on the folders above it. */
  marksAbove(file: string): PlacedMark[] {
    return placesOf(file).flatMap((place) =>
      this.marksOn(`file:${place}`).filter(
        ({ state, owner }) => state === "private" && (place !== file || owner !== SOURCE_OWNER),
      ),
    );
  }

  keepsJournalPrivate(): boolean {
    return isKeptPrivate(
      newestLogs(this.folder.layout, this.digests.keys()),
      (log) => this.digests.get(log)?.days ?? [],
    );
  }

  citersOf(id: string): (Citation & { file: string })[] {
    return this.citers.get(`id:${id}`);
  }

  /** Whether derived text is private, whatever its capture is. */
  hidesCiter(citer: SourcePlace): boolean {
    return this.at(citer, CITERS) !== null;
  }

  /** The files that a source's link names. It reads none of them. */
  filesNamedBy(source: Source): string[] {
    return placesNamed(this.links, source).map(({ file }) => file);
  }

  /** Every entry that a source may be, and why it is private if it is. */
  findSource(source: Source): (FoundSource & { reason: PrivacyReason | null })[] {
    return placesNamed(this.links, source)
      .flatMap((place): FoundSource[] => {
        const digest = this.digests.get(place.file);
        if (!source.quotes || !digest || place.isEntry) return [{ ...place, certain: true }];
        const texts = this.logTexts.get(digest) ?? readLogTexts(this.folder.vault, place.file);
        this.logTexts.set(digest, texts);
        const found = findQuoted(place.file, texts, source);
        const isAllPrivate = this.rangesOf(place.file, SOURCES)[0]?.lastLine === WHOLE_FILE.lastLine;
        return found.length === 0 && isAllPrivate ? [{ ...place, certain: false }] : found;
      })
      .map((found) => ({ ...found, reason: this.at(found, SOURCES) }));
  }

  /** Whether any source of a file can be private or marked. It reads no file. */
  seesPrivateSources(file: string): boolean {
    const sources = this.digests.get(file)?.citations.flatMap((citation) => citation.sources) ?? [];
    return sources.some((source) => this.mayBePrivate(source));
  }

  mayBePrivate(source: Source): boolean {
    const isMarked = this.marksOn(source.subject).some(({ state }) => state === "private");
    return isMarked || this.filesNamedBy(source).some((file) => this.hasPrivateSources(file));
  }

  /** Whether a file holds anything that can be a private source. */
  hasPrivateSources(file: string): boolean {
    return this.rangesOf(file, SOURCES).length > 0;
  }

  private within(file: string, lines: Lines): PrivacyReason | null {
    return firstOverlap(this.privateLines(file), lines)?.reason ?? null;
  }

  private at({ file, line }: SourcePlace, stage: number): PrivacyReason | null {
    return firstOverlap(this.rangesOf(file, stage), { line, lastLine: line })?.reason ?? null;
  }

  private rangesOf(file: string, stage: number): readonly PrivateLines[] {
    const digest = this.digests.get(file);
    if (!digest) return [{ ...WHOLE_FILE, reason: { kind: "unreadable" } }];
    if (stage === 0 || this.standsAlone(file, digest)) return digest.tagged;
    const known = this.verdicts[stage]!.get(file);
    if (known) return known;
    const before = this.rangesOf(file, stage - 1);
    const more = before[0]?.lastLine === WHOLE_FILE.lastLine ? [] : this.addedBy(stage, file, digest);
    const ranges = more.length > 0 ? outermost([...before, ...more]) : before;
    this.verdicts[stage]!.set(file, ranges);
    return ranges;
  }

  /** A quick test for the usual file, of which no other has anything to say. */
  private standsAlone(file: string, { citations, captures, forJournal = [] }: PrivacyDigest): boolean {
    const isDerived = citations.length + captures.length + forJournal.length > 0 || originalOf(file) !== null;
    return !isDerived && !this.isNamedElsewhere(file);
  }

  private isNamedElsewhere(file: string): boolean {
    const folder = file.slice(0, file.lastIndexOf("/") + 1);
    const isNamed = (key: string): boolean => this.claims.has(key) || this.marks.has(key);
    const isFolderNamed =
      this.namedFolders.get(folder) ??
      (possibleOwners(file).length > 0 || placesOf(file).slice(1).map(placeKey).some(isNamed));
    this.namedFolders.set(folder, isFolderNamed);
    return isFolderNamed || this.links.keysOf(file).some(isNamed);
  }

  private addedBy(
    stage: number,
    file: string,
    { citations, captures, forJournal = [] }: PrivacyDigest,
  ): PrivateLines[] {
    const hidden = ({ line, lastLine }: Lines, reason: PrivacyReason | null): PrivateLines[] =>
      reason ? [{ line, lastLine, reason }] : [];
    if (STAGES[stage] === "derived")
      return [
        ...citations.flatMap((citation) => hidden(citation, this.citationReason(citation))),
        ...(forJournal.length > 0 && this.keepsJournalPrivate() ? forJournal : []).flatMap((lines) =>
          hidden(lines, { kind: "journal" }),
        ),
      ];
    if (STAGES[stage] === "captures")
      return captures.flatMap((capture) => hidden(capture, this.captureReason(capture.id)));
    return hidden(WHOLE_FILE, this.fileReason(file, stage));
  }

  private fileReason(file: string, stage: number): PrivacyReason | null {
    const claims = this.claimsOn(file);
    const held = claims.find((claim) => this.at(claim, stage - 1));
    if (held) return { kind: held.how === "attached" ? "attached" : "linked", file: held.file, line: held.line };
    const mark = this.marksAbove(file).find(({ owner }) => !claims.some((claim) => claim.owner === owner));
    if (mark) return { kind: "marked", file: mark.file, line: mark.line };
    const original = originalOf(file);
    const isWhole = original && this.digests.get(original)?.tagged[0]?.lastLine === WHOLE_FILE.lastLine;
    if (original && (isWhole || this.fileReason(original, stage))) return { kind: "source", file: original, line: 1 };
    const isOrphan = attachedTo(file) !== null && !claims.some(({ how }) => how === "attached");
    return isOrphan && !this.isCleared(`file:${file}`) ? { kind: "entry-gone" } : null;
  }

  private isCleared(subject: string): boolean {
    return this.marksOn(subject).some(({ state }) => state === "public");
  }

  /** A fact that a public capture states too is public. */
  private citationReason({ sources }: Citation): PrivacyReason | null {
    const reasons = sources.map((source) => this.sourceReason(source));
    return reasons.includes(null)
      ? null
      : (reasons.find((reason) => reason?.kind !== "source-gone") ?? reasons[0] ?? null);
  }

  private sourceReason(source: Source): PrivacyReason | null {
    const found = this.findSource(source);
    const hidden = found.find(({ reason }) => reason);
    if (hidden) return { kind: "source", file: hidden.file, line: hidden.line };
    if (found.some(({ certain }) => certain)) return null;
    const mark = this.marksOn(source.subject).find(({ state }) => state === "private");
    if (mark) return { kind: "marked", file: mark.file, line: mark.line };
    // Facts that were copied into a folder with no archive have lost nothing.
    const isLost = found.length === 0 && (source.quotes !== undefined || this.archived.size > 0);
    return !isLost || this.isCleared(source.subject) ? null : { kind: "source-gone" };
  }

  /** The archive shows a capture only while all that was filed from it is in the notes, and public. */
  private captureReason(id: string): PrivacyReason | null {
    const citers = this.citersOf(id);
    const hidden = citers.find((citer) => this.hidesCiter(citer));
    if (hidden) return { kind: "filed-private", file: hidden.file, line: hidden.line };
    const isMissing = ({ state, owner }: Mark): boolean =>
      state === "forgotten" && !citers.some((citer) => citer.owner === owner);
    return citers.length === 0 || this.marksOn(`id:${id}`).some(isMissing) ? { kind: "forgotten" } : null;
  }
}

/** The owner of a mark on derived text, which lapses when its source is seen to be public. */
export const SOURCE_OWNER = "source";
