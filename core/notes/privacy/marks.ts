// Writes down what is private only through another entry, so that it stays private when that entry goes.
import { isProblem } from "../../base/problem.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import type { Span } from "../../formats/org/document.ts";
import { formatMark, type Mark, MARKS_HEADER, marksFile, readMarks } from "../../formats/org/privacy-marks.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { isInside } from "../../vault/paths.ts";
import type { Source as FileSource } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import type { HeldClaim } from "./claims.ts";
import { type FolderPrivacy, SOURCE_OWNER } from "./decision.ts";
import type { Source } from "./digest.ts";
import type { SourcePlace } from "./sources.ts";

export interface MarkUpdate {
  readonly add: readonly Mark[];
  readonly remove: readonly Mark[];
}

const LOCK_WAIT_MS = 2000;

function keyOf({ subject, state, owner }: Mark): string {
  return `${state} ${owner} ${subject}`;
}

function splicesFor({ file, text }: FileSource, { add, remove }: MarkUpdate): Splice[] {
  const present = readMarks(text, file);
  const [had, gone] = [new Set(present.map(keyOf)), new Set(remove.map(keyOf))];
  const fresh = new Map(add.filter((mark) => !had.has(keyOf(mark))).map((mark) => [keyOf(mark), mark]));
  const rows = [...fresh.values()].map((mark) => formatMark(mark, file)).join("");
  const lead = text === "" ? MARKS_HEADER : text.endsWith("\n") ? "" : "\n";
  const added = (lead + rows).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  return [
    ...present.filter((mark) => gone.has(keyOf(mark))).map(({ start, end }) => ({ start, end, text: "" })),
    ...(rows ? [{ start: text.length, end: text.length, text: added }] : []),
  ];
}

function changesFor({ folder: { vault, layout } }: FolderPrivacy, update: MarkUpdate): FileChange[] {
  const source = vault.read(marksFile(layout));
  const splices = splicesFor(source, update);
  return splices.length > 0 ? [{ ...changeOf(source, splices), altersSettings: true }] : [];
}

/** None where the file's path already says that it is an attachment, as that is private once its entry has gone. */
function claimMarks(file: string, claim: HeldClaim): Mark[] {
  if (claim.how === "attached" && claim.id === attachedTo(file)) return [];
  // A mark on a folder takes in all its files, which only an attachment folder apart from its entry may do.
  const isWhole = claim.how === "attached" && !isInside(claim.file, claim.place);
  return [{ subject: `file:${isWhole ? claim.place : file}`, state: "private", owner: claim.owner }];
}

function sourceMark({ subject }: Source): Mark {
  return { subject, state: "private", owner: SOURCE_OWNER };
}

/** The marks that the folder as it is calls for, and those that have lapsed because the user removed a tag. */
export function pendingMarks(privacy: FolderPrivacy): MarkUpdate {
  const [add, remove]: [Mark[], Mark[]] = [[], []];
  for (const [file, { citations, captures }] of privacy.digests) {
    const claims = privacy.claimsOn(file);
    const held = claims.filter((claim) => privacy.holds(claim));
    add.push(...held.flatMap((claim) => claimMarks(file, claim)));
    const isReleased = ({ owner }: Mark): boolean =>
      claims.some((claim) => claim.owner === owner) && !held.some((claim) => claim.owner === owner);
    if (claims.length > 0) remove.push(...privacy.marksAbove(file).filter(isReleased));
    for (const source of citations.flatMap(({ sources }) => sources)) {
      const marks = privacy.marksOn(source.subject).filter(({ state }) => state === "private");
      if (!privacy.mayBePrivate(source)) continue;
      const found = privacy.findSource(source);
      if (found.some(({ reason }) => reason)) add.push(sourceMark(source));
      else if (found.some(({ certain, reason }) => certain && !reason))
        remove.push(...marks.filter(({ owner }) => owner === SOURCE_OWNER));
    }
    for (const { id } of captures) {
      const citers = privacy.citersOf(id);
      const forgotten = privacy.marksOn(`id:${id}`).filter(({ state }) => state === "forgotten");
      for (const citer of citers) {
        const mark = { subject: `id:${id}`, state: "forgotten", owner: citer.owner } as const;
        if (!privacy.hidesCiter(citer)) remove.push(...forgotten.filter(({ owner }) => owner === citer.owner));
        else if (citers.some((other) => !privacy.hidesCiter(other))) add.push(mark);
      }
    }
  }
  const wanted = new Set(add.map(keyOf));
  const own = marksFile(privacy.folder.layout);
  const present = new Set(privacy.digests.get(own)?.marks.map(keyOf));
  return {
    add: add.filter((mark) => !present.has(keyOf(mark))),
    remove: remove.filter((mark) => present.has(keyOf(mark)) && !wanted.has(keyOf(mark))),
  };
}

/**
 * Writes marks outside the action log: they are nothing that `memex undo` should take back. Returns false if the file
 * cannot be written now, and the next look at the folder tries again.
 */
export async function writeMarks(memex: Memex, update: MarkUpdate): Promise<boolean> {
  if (memex.dryRun || update.add.length + update.remove.length === 0) return true;
  const file = marksFile(memex.settings.layout);
  try {
    const wrote = await memex.writer.locked(() => {
      const source = memex.vault.read(file);
      const text = applySplices(source.text, splicesFor(source, update));
      return (
        text === source.text || (!source.unwritable && memex.writer.replace(file, source.bytes, Buffer.from(text)))
      );
    }, LOCK_WAIT_MS);
    if (wrote) memex.events.emit("changed", [file]);
    return wrote;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return false;
  }
}

/** What an operation does to one file, in offsets of the file as it is. An entry is known by its first line. */
export interface Loss {
  readonly file: string;
  readonly removed: readonly Span[];
  /** Entries that go to another file, and those whose text changes. */
  readonly moved?: readonly Span[];
  readonly changed?: readonly Span[];
  /** The new key of each entry whose key changes. */
  readonly owners?: ReadonlyMap<string, string>;
}

/**
 * What to write before text is removed, moved or reworded. What was private through it stays private, what was made
 * from public text in it stays public, and the capture of a removed fact is no longer served.
 */
export function marksForRemoval(privacy: FolderPrivacy, ...losses: readonly Loss[]): FileChange[] {
  const among = (spans: "removed" | "moved" | "changed"): ((place: SourcePlace) => boolean) => {
    const lines = new Map(losses.map((loss) => [loss.file, loss[spans]?.map(privacy.linesIn(loss.file))]));
    return ({ file, line }) => lines.get(file)?.some((range) => range.line <= line && line <= range.lastLine) ?? false;
  };
  const [goes, moves, changes] = [among("removed"), among("moved"), among("changed")];
  const byFile = new Map(losses.map((loss) => [loss.file, loss]));
  const [add, remove]: [Mark[], Mark[]] = [[], []];
  for (const [other, { citations }] of privacy.digests) {
    for (const claim of privacy.claimsOn(other).filter((one) => byFile.has(one.file) && privacy.holds(one))) {
      // A mark lapses when its owner is seen to be public, so it follows the owner's key.
      const owner = byFile.get(claim.file)?.owners?.get(claim.owner) ?? claim.owner;
      const outdated = privacy.marksAbove(other).filter((mark) => mark.owner === claim.owner && owner !== claim.owner);
      remove.push(...outdated);
      if (goes(claim) || changes(claim) || outdated.length > 0) add.push(...claimMarks(other, { ...claim, owner }));
    }
    for (const citation of citations) {
      const isRemoved = goes({ file: other, line: citation.line });
      for (const source of citation.sources) {
        if (isRemoved && !source.quotes) {
          // With no other fact left, the capture is hidden without a mark.
          const stays = privacy.citersOf(source.subject.slice(3)).some((citer) => !goes(citer));
          if (stays) add.push({ subject: source.subject, state: "forgotten", owner: citation.owner });
        }
        if (isRemoved || !privacy.filesNamedBy(source).some((file) => byFile.has(file))) continue;
        const found = privacy.findSource(source);
        const leaves = found.some((place) => goes(place) || (moves(place) && source.quotes));
        if (found.some(({ reason }) => reason))
          add.push(...(leaves || found.some(changes) ? [sourceMark(source)] : []));
        else if (leaves) add.push({ subject: source.subject, state: "public", owner: null });
      }
    }
  }
  return changesFor(privacy, { add, remove });
}

/** Records the user's word that a file which cannot carry a tag is private. */
export function markingChanges(privacy: FolderPrivacy, file: string): FileChange[] {
  const subject = `file:${file}`;
  const remove = privacy.marksOn(subject).filter(({ state }) => state === "public");
  return changesFor(privacy, { add: [{ subject, state: "private", owner: null }], remove });
}

/** Records the user's word that what is at these places is public. It lifts only the reasons that are `isClearable`. */
export function clearingChanges(
  privacy: FolderPrivacy,
  ...places: readonly { file: string; line: number }[]
): FileChange[] {
  const [subjects, remove]: [string[], Mark[]] = [[], []];
  for (const { file, line } of places) {
    const { citations = [], tagged = [] } = privacy.digests.get(file) ?? {};
    if (tagged[0]?.reason.kind === "setup-file")
      subjects.push(...privacy.folder.vault.org(file).doc.unreadSetups.map((name) => `setup:${name}`));
    remove.push(...privacy.marksAbove(file));
    if (attachedTo(file)) subjects.push(`file:${file}`);
    const around = citations.filter((citation) => citation.line <= line && line <= citation.lastLine);
    for (const source of around.flatMap(({ sources }) => sources)) {
      if (privacy.findSource(source).some(({ certain, reason }) => certain || reason)) continue;
      remove.push(...privacy.marksOn(source.subject).filter(({ state }) => state === "private"));
      subjects.push(source.subject);
    }
  }
  return changesFor(privacy, { add: subjects.map((subject) => ({ subject, state: "public", owner: null })), remove });
}
