import { groupBy } from "../../base/group-by.ts";
import type { Keywords } from "../org/keywords.ts";
import { Privacy } from "../org/privacy.ts";
import { applySplices } from "../splices/splice.ts";
import type { VersionEdit } from "./blocks.ts";
import type { Content, Flagged } from "./content.ts";
import { Evidence } from "./evidence.ts";
import { type Filing, isSectionForCaptures, returnEditedCaptures } from "./filed.ts";
import { dropRepeatedFacts, supersededIds, unifyIdentities } from "./filed-twice.ts";
import { cause } from "./flags.ts";
import { matchAdditions, matchToBase, startMatch } from "./match.ts";
import { followMovedBlocks } from "./moved-blocks.ts";
import { mergeOutline, someEntry } from "./outline.ts";
import { isPrivate, privateMatches, privateOrigins } from "./privacy.ts";
import { findPossibleRenames, flagRename, type PossibleRename } from "./renames.ts";
import { renderFile } from "./render.ts";
import { entriesOf, type Entry, type Files, type MatchedEntry, otherSide } from "./versions.ts";

export interface OrgMergeOptions {
  readonly keywords: Keywords;
  /** Without it, only the built-in private tags are known outside a headline's own tags. */
  readonly privacy?: Privacy;
  /** Without it, the inbox and the knowledge document are files like any other. */
  readonly filing?: Filing;
  readonly evidence?: Evidence;
}

export interface OrgMerge {
  /** A file that is not here has been deleted. */
  readonly files: Map<string, string>;
  /** The files that have gained an entry tagged `:conflict:` or `:review:`. */
  readonly flagged: string[];
}

type Versions = readonly [base: Files, first: Files, second: Files];

interface Linked {
  /** Every entry of every version is in one. */
  readonly matches: MatchedEntry[];
  readonly flagged: Flagged;
  readonly renames: ReadonlyMap<MatchedEntry, PossibleRename & { content: Content }>;
}

function causesIn(entries: readonly Entry[]): Map<string, Entry> {
  return new Map(entries.filter(({ matched, held }) => !matched && held).map((entry) => [cause(entry.parts), entry]));
}

function link(versions: Versions, names: readonly string[], options: OrgMergeOptions, evidence: Evidence): Linked {
  const { keywords, filing } = options;
  const paths = new Map<string, number>();
  const read = (files: Files): Entry[] => entriesOf(files, names, keywords, paths);
  const [old, first, second] = [read(versions[0]), read(versions[1]), read(versions[2])];
  const matches: MatchedEntry[] = [];
  for (const entry of old) startMatch(matches, entry, [null, null]);
  matchToBase(old, first, 0, evidence);
  matchToBase(old, second, 1, evidence);
  const flagged = [causesIn(first), causesIn(second)] as const;
  const typed = (filing && versions[0].get(filing.layout.inbox)) ?? "";
  const places = { knowledge: filing?.layout.knowledge ?? null, typed };
  matchAdditions(first, second, places, (a, b) => startMatch(matches, null, [a, b]));

  const renames = new Map<MatchedEntry, PossibleRename & { content: Content }>();
  for (const rename of findPossibleRenames(matches, [first, second], evidence)) {
    const { entry, side } = rename;
    // Only Memex writes in the archive, and it renames nothing there.
    if (entry.matched || (filing && entry.file.startsWith(`${filing.layout.archive}/`))) continue;
    const { content, twin } = flagRename(entry, flagged[otherSide(side)]);
    renames.set(startMatch(matches, null, side === 0 ? [entry, twin] : [twin, entry]), { ...rename, content });
  }
  for (const entry of first) if (!entry.matched) startMatch(matches, null, [entry, null]);
  for (const entry of second) if (!entry.matched) startMatch(matches, null, [null, entry]);
  return { matches, flagged, renames };
}

/** Whether text may have gone to another file, or links there may have to change. */
function reachesOtherFiles({ matches }: Linked): boolean {
  const lacksLines = (base: Entry, entry: Entry | null): boolean => {
    if (entry?.text === base.text) return false;
    const lines = new Set(entry?.parts.body);
    return !entry || base.parts.body.some((line) => !lines.has(line));
  };
  const isAnyGone = matches.some(({ base, sides }) => base && sides.some((entry) => lacksLines(base, entry)));
  return isAnyGone || supersededIds(matches).size > 0;
}

/** Whether one side has a flagged copy of an entry or a task archived from under it, which the other may have made private in a file of its own. */
function mayHideCopies([, first, second]: Versions, changed: readonly string[], privacy: Privacy): boolean {
  const holds = (files: Files, test: (text: string) => boolean): boolean =>
    changed.some((file) => test(files.get(file) ?? ""));
  const hasCopy = (text: string): boolean => /^[ \t]*:(?:CONFLICT|REVIEW|ARCHIVE_OLPATH): /m.test(text);
  const hasTag = (text: string): boolean => privacy.hasPrivateTag(text);
  return (holds(first, hasCopy) && holds(second, hasTag)) || (holds(second, hasCopy) && holds(first, hasTag));
}

function edited(versions: Versions, edits: readonly VersionEdit[]): Versions {
  const copies = [new Map(versions[0]), new Map(versions[1]), new Map(versions[2])] as const;
  for (const [doc, splices] of groupBy(edits, ({ entry }) => entry.doc)) {
    const { entry } = splices[0]!;
    const version = (entry.matched?.sides.indexOf(entry) ?? -1) + 1;
    copies[version]?.set(entry.file, applySplices(doc.text, splices));
  }
  return copies;
}

/** Matches the versions' entries, after making the versions agree on identities and on where each fact stands. */
function prepare(
  given: Versions,
  names: readonly string[],
  options: OrgMergeOptions,
  privacy: Privacy,
): Linked & { involved: ReadonlySet<string>; flaggedFiles: Set<string>; secret: Set<MatchedEntry> } {
  const { evidence = new Evidence(options.keywords) } = options;
  const changes = (file: string): number => given.filter((side) => side.get(file) !== given[0].get(file)).length;
  const changed = names.filter((file) => changes(file) > 0);
  let [versions, involved] = [given, changed.filter((file) => changes(file) === 2)];
  let linked = link(versions, involved, options, evidence);
  if (changed.length > involved.length && (reachesOtherFiles(linked) || mayHideCopies(versions, changed, privacy))) {
    involved = changed;
    linked = link(versions, involved, options, evidence);
  }
  const origins = privateOrigins(linked.matches, privacy);
  const steps: ((matches: readonly MatchedEntry[]) => VersionEdit[])[] = [
    unifyIdentities,
    (matches) => dropRepeatedFacts(matches, evidence, privacy),
    (matches) => followMovedBlocks(matches, privacy),
  ];
  const flaggedFiles = new Set<string>();
  for (const step of steps) {
    const edits = step(linked.matches);
    if (edits.length === 0) continue;
    for (const { entry, isConflict } of edits) if (isConflict) flaggedFiles.add(entry.file);
    versions = edited(versions, edits);
    linked = link(versions, involved, options, evidence);
  }
  return {
    ...linked,
    involved: new Set(involved),
    flaggedFiles,
    secret: privateMatches(linked.matches, origins, privacy, evidence),
  };
}

/**
 * Merges two versions of some Org files that grew from `base`, entry by entry and across files. It does not matter
 * which side is which. An entry that one side changed, or neither, keeps its bytes.
 */
export function mergeOrgFiles(base: Files, ours: Files, theirs: Files, options: OrgMergeOptions): OrgMerge {
  const { keywords, filing, privacy = new Privacy([]) } = options;
  const names = [...new Set([...base.keys(), ...ours.keys(), ...theirs.keys()])].sort();
  const differing = names.find((file) => ours.get(file) !== theirs.get(file)) ?? "";
  const inOrder = `${ours.has(differing)}${ours.get(differing)}` < `${theirs.has(differing)}${theirs.get(differing)}`;
  const versions: Versions = inOrder ? [base, ours, theirs] : [base, theirs, ours];
  const { matches, flagged, renames, involved, flaggedFiles, secret } = prepare(versions, names, options, privacy);

  // A filed capture stays in `secret`, and so as private as the edit that is parted from it here.
  const decided = filing ? returnEditedCaptures(matches, filing, flagged, secret) : new Map<MatchedEntry, Content>();
  if (filing && decided.size > 0) flaggedFiles.add(filing.layout.inbox);
  for (const matched of decided.keys()) if (isPrivate(someEntry(matched), privacy)) secret.add(matched);
  for (const [matched, { old, entry, content }] of renames) {
    decided.set(matched, content);
    flaggedFiles.add(entry.file);
    if (secret.has(old)) secret.add(matched);
  }
  const outline = mergeOutline(
    matches.filter((matched) => matched.sides.some((entry) => entry !== null)),
    (matched) => !!filing && isSectionForCaptures(matched, filing),
  );

  const files = new Map<string, string>();
  for (const file of names.filter((name) => !involved.has(name))) {
    const text = (versions.find((side) => side.get(file) !== base.get(file)) ?? base).get(file);
    if (text !== undefined) files.set(file, text);
  }
  for (const root of outline.roots) {
    const { file } = someEntry(root);
    const { text, clashes } = renderFile(root, { outline, flagged, decided, secret, privacy, keywords });
    files.set(file, text);
    if (clashes > 0) flaggedFiles.add(file);
  }
  return { files, flagged: [...flaggedFiles] };
}
