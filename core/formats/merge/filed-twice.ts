// Two computers that both file one capture each give it an ID, and each write its facts.
import { groupBy } from "../../base/group-by.ts";
import { escapeRegExp } from "../../base/regexp.ts";
import { property } from "../org/document.ts";
import type { Privacy } from "../org/privacy.ts";
import { sourceIds } from "../org/source-link.ts";
import { type Block, blocksOf, removeBlock, type VersionEdit, wordingOf } from "./blocks.ts";
import type { Evidence } from "./evidence.ts";
import { withoutTime } from "./match.ts";
import { isPrivate } from "./privacy.ts";
import { type Entry, type MatchedEntry, type Side, SIDES } from "./versions.ts";

function idOf(entry: Entry | null): string | null {
  return (entry && property(entry.headline ?? entry.doc, "ID")) || null;
}

/** The IDs that give way because both sides gave one entry or file an ID, each with the one that stays. */
export function supersededIds(matches: readonly MatchedEntry[]): Map<string, string> {
  const superseded = new Map<string, string>();
  for (const { base, sides } of matches) {
    const [first, second] = sides.map(idOf);
    if (first && second && first !== second && idOf(base) === null)
      superseded.set(first < second ? second : first, first < second ? first : second);
  }
  return superseded;
}

/** Replaces the IDs that links and `SOURCE_ID` name in a text. */
export function redirectLinks(text: string, ids: ReadonlyMap<string, string>): string {
  if (ids.size === 0) return text;
  const names = new RegExp(
    `(?<=\\bid:|:SOURCE_ID: +)(?:${[...ids.keys()].map(escapeRegExp).join("|")})(?![\\w-])`,
    "g",
  );
  return text.replaceAll(names, (id) => ids.get(id) ?? id);
}

export function unifyIdentities(matches: readonly MatchedEntry[]): VersionEdit[] {
  const ids = supersededIds(matches);
  const edits: VersionEdit[] = [];
  for (const { base, sides } of ids.size > 0 ? matches : []) {
    // org-journal starts a title with the time, which for a typed entry is that of its filing.
    const [early = "", late = ""] = sides.map((entry) => entry?.title ?? "").sort();
    const isRetimed = !base && early !== late && withoutTime(early) === withoutTime(late);
    for (const entry of sides) {
      if (!entry || entry.text === base?.text) continue;
      const text = redirectLinks(isRetimed ? entry.text.replace(late, () => early) : entry.text, ids);
      const start = entry.textStart;
      if (text !== entry.text) edits.push({ entry, start, end: start + entry.text.length, text });
    }
  }
  return edits;
}

function newFacts(matches: readonly MatchedEntry[], side: Side, known: ReadonlySet<string | null>): Block[] {
  return matches
    .flatMap(({ base, sides }) => (sides[side]?.text === base?.text ? [] : blocksOf(sides[side])))
    .filter(({ isItem, source }) => isItem && source !== null && !known.has(source));
}

/** A section that was started for facts that are all gone goes with them. */
function removals(dropped: ReadonlySet<Block>): VersionEdit[] {
  return [...groupBy(dropped, ({ entry }) => entry)].flatMap(([entry, blocks]) => {
    const { headline, matched, children } = entry;
    const isOwn = matched?.base === null && matched.sides.includes(null);
    const isEmptied = isOwn && children.length === 0 && blocks.length === blocksOf(entry).length;
    return headline && isEmptied
      ? { entry, start: headline.start, end: headline.end, text: "" }
      : blocks.map(removeBlock);
  });
}

/** Keeps one side's facts of each capture. A fact goes only if the other side says the same or Memex worded it. */
export function dropRepeatedFacts(
  matches: readonly MatchedEntry[],
  evidence: Evidence,
  privacy: Privacy,
): VersionEdit[] {
  const known = new Set(matches.flatMap(({ base }) => sourceIds(base?.text ?? "")));
  const facts = SIDES.map((side) => newFacts(matches, side, known));
  const dropped = new Set<Block>();
  const mayGo = (going: readonly Block[], staying: readonly Block[]): boolean =>
    going.every(
      (block) =>
        (!isPrivate(block.entry, privacy) || staying.every(({ entry }) => isPrivate(entry, privacy))) &&
        block.replaced.every((old) => staying.some(({ replaced }) => replaced.includes(old))) &&
        (staying.some((other) => wordingOf(other) === wordingOf(block)) ||
          evidence.isGenerated(block.lines.join("\n"))),
    );
  // The order comes from the texts alone, so that every device keeps the same side.
  const order = (blocks: readonly Block[]): string =>
    blocks.map(({ key, entry }) => `${key} ${entry.title}`).join("\n");
  for (const key of [({ source }: Block): unknown => source, wordingOf]) {
    const [ours, theirs] = facts.map((blocks) =>
      groupBy(
        blocks.filter((block) => !dropped.has(block)),
        key,
      ),
    );
    for (const [name, first] of ours ?? []) {
      const second = theirs?.get(name);
      if (!second) continue;
      const [early, late] = order(first) <= order(second) ? [first, second] : [second, first];
      for (const block of mayGo(late, early) ? late : mayGo(early, late) ? early : []) dropped.add(block);
    }
  }
  return removals(dropped);
}
