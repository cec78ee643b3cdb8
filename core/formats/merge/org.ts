import type { Keywords } from "../org/keywords.ts";
import { Privacy } from "../org/privacy.ts";
import { type Filing, returnEditedCaptures } from "./filed.ts";
import { cause } from "./flags.ts";
import { matchAdditions, matchToBase, startMatch } from "./match.ts";
import { mergeOutline, someEntry } from "./outline.ts";
import { renderFile } from "./render.ts";
import { entriesOf, type Entry, type Files, type MatchedEntry } from "./versions.ts";

export interface OrgMergeOptions {
  readonly keywords: Keywords;
  /** Without it, only the built-in private tags are known outside a headline's own tags. */
  readonly privacy?: Privacy;
  /** Without it, the inbox and the knowledge document are files like any other. */
  readonly filing?: Filing;
}

export interface OrgMerge {
  /** A file that is not here has been deleted. */
  readonly files: Map<string, string>;
  /** The files that have gained an entry tagged `:conflict:` or `:review:`. */
  readonly flagged: string[];
}

interface Linked {
  readonly matches: MatchedEntry[];
  readonly sides: readonly [Entry[], Entry[]];
}

function link(base: Files, sides: readonly [Files, Files], names: readonly string[], keywords: Keywords): Linked {
  const paths = new Map<string, number>();
  const read = (files: Files): Entry[] => entriesOf(files, names, keywords, paths);
  const [old, first, second] = [read(base), read(sides[0]), read(sides[1])];
  const matches: MatchedEntry[] = [];
  for (const entry of old) startMatch(matches, entry, [null, null]);
  matchToBase(old, first, 0);
  matchToBase(old, second, 1);
  return { matches, sides: [first, second] };
}

function causesIn(entries: readonly Entry[]): Set<string> {
  const added = entries.filter((entry) => !entry.matched && entry.held !== null);
  return new Set(added.map(({ parts }) => cause(parts)));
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
  const versions = inOrder ? ([ours, theirs] as const) : ([theirs, ours] as const);
  const changedBy = (file: string): Files[] => versions.filter((side) => side.get(file) !== base.get(file));

  // Files that only one side changed matter only if an entry may have been refiled to them.
  let involved = names.filter((file) => changedBy(file).length === 2);
  let linked = link(base, versions, involved, keywords);
  const changed = names.filter((file) => changedBy(file).length > 0);
  if (changed.length > involved.length && linked.matches.some(({ sides }) => sides.includes(null))) {
    involved = changed;
    linked = link(base, versions, involved, keywords);
  }

  const { matches, sides } = linked;
  const flagged = [causesIn(sides[0]), causesIn(sides[1])] as const;
  matchAdditions(sides[0], sides[1], filing?.layout.knowledge ?? null, (a, b) => startMatch(matches, null, [a, b]));
  for (const entry of sides[0]) if (!entry.matched) startMatch(matches, null, [entry, null]);
  for (const entry of sides[1]) if (!entry.matched) startMatch(matches, null, [null, entry]);
  const returned = filing ? returnEditedCaptures(matches, filing, flagged) : new Map<MatchedEntry, never>();
  const outline = mergeOutline(matches.filter((matched) => matched.sides.some((entry) => entry !== null)));

  const result: OrgMerge = { files: new Map(), flagged: filing && returned.size > 0 ? [filing.layout.inbox] : [] };
  const merged = new Set(involved);
  for (const file of names.filter((name) => !merged.has(name))) {
    const text = (changedBy(file)[0] ?? base).get(file);
    if (text !== undefined) result.files.set(file, text);
  }
  for (const root of outline.roots) {
    const { file } = someEntry(root);
    const { text, clashes } = renderFile(root, { outline, flagged, returned, privacy, keywords });
    result.files.set(file, text);
    if (clashes > 0 && !result.flagged.includes(file)) result.flagged.push(file);
  }
  return result;
}
