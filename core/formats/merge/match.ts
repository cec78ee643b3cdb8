// Finding each entry again in another version. A wrong match would put an edit on the wrong entry, and a missed one
// only keeps both, so the weaker signs must agree with each other.
import { groupBy } from "../../base/group-by.ts";
import { isMarksFile } from "../org/privacy-marks.ts";
import { countShared } from "../text/similarity.ts";
import type { Evidence } from "./evidence.ts";
import type { Entry, MatchedEntry } from "./versions.ts";

interface Rule {
  /** Entries with the same key are candidates. */
  readonly key: (entry: Entry) => string | number | null | false;
  /** The key proves the match, so equal candidates pair off in order. */
  readonly sure?: boolean;
  /** The signs are so weak that neither entry may have another candidate that is accepted. */
  readonly alone?: boolean;
  readonly accepts?: (a: Entry, b: Entry) => boolean;
}

type Join = (a: Entry, b: Entry) => void;

/** Candidates are compared each with each only in groups this small. */
export const MAX_COMPARISONS = 2500;

const wordSets = new WeakMap<Entry, Set<string>>();

export function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** A title less the time that org-journal puts before it. */
export function withoutTime(title: string): string {
  return title.replace(/^\d\d:\d\d /, "");
}

function wordsOf(entry: Entry): Set<string> {
  const words = wordSets.get(entry) ?? wordsIn(`${entry.title}\n${bodyOf(entry)}`);
  wordSets.set(entry, words);
  return words;
}

function bodyOf(entry: Entry): string {
  return entry.parts.body.map((line) => line.trim()).join("\n");
}

/** The share of their words that two entries have in common, from 0 to 1. */
function likeness(a: Entry, b: Entry): number {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  return (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size || 1);
}

function agree(a: string | null, b: string | null): boolean {
  return a === null || b === null || a === b;
}

/** A clash copy resembles its source in every way but the tag. */
function compatible(a: Entry, b: Entry): boolean {
  return agree(a.id, b.id) && (a.held === "conflict") === (b.held === "conflict");
}

const sameAge = (a: Entry, b: Entry): boolean => agree(a.created, b.created);
const alike = (a: Entry, b: Entry): boolean => sameAge(a, b) && likeness(a, b) >= 0.6;

/** Whether `b` has the title of `a`, of several words, with more after it. */
function lengthens(a: Entry, b: Entry): boolean {
  return a.title.includes(" ") && b.title.startsWith(`${a.title} `);
}

/** Whether `b` has most of the lines of `a`. */
function keepsLines(a: Entry, b: Entry): boolean {
  const [old, now] = [a, b].map(({ parts }) => new Set(parts.body.map((line) => line.trim()).filter(Boolean)));
  return !!old && !!now && countShared(old, now) * 2 > old.size;
}

/** The dates, log and properties, which stay when a title is reworded. */
function recordOf({ parts }: Entry): string {
  return [...parts.log, ...parts.properties.values(), ...parts.planning.values()].join("\n");
}

/** A title starts with a verb that many tasks share, and mostly ends on what it is about. */
function sharesSubject(a: Entry, b: Entry): boolean {
  const [ours, theirs] = [a, b].map(
    ({ title }): string[] => title.toLowerCase().match(/[\p{L}\p{M}\p{N}]{3,}/gu) ?? [],
  );
  return Boolean(theirs?.includes(ours?.at(-1) ?? "") || ours?.includes(theirs?.at(-1) ?? ""));
}

function grouped(entries: Iterable<Entry>, key: Rule["key"]): Map<unknown, Entry[]> {
  const groups = groupBy(entries, key);
  groups.delete(null);
  groups.delete(false);
  return groups;
}

function candidates(ours: readonly Entry[], theirs: readonly Entry[], sure: boolean): [Entry, Entry][] {
  if (sure || ours.length * theirs.length > MAX_COMPARISONS) {
    return ours.flatMap((a, at): [Entry, Entry][] => (theirs[at] ? [[a, theirs[at]]] : []));
  }
  const all = ours.flatMap((a) => theirs.map((b): [Entry, Entry] => [a, b]));
  return all.length === 1 ? all : all.sort((one, other) => likeness(...other) - likeness(...one));
}

/** Takes matched entries out of both sets. */
function apply(rules: readonly Rule[], left: Set<Entry>, right: Set<Entry>, join: Join): void {
  for (const { key, sure = false, alone, accepts } of rules) {
    if (left.size === 0 || right.size === 0) return;
    const others = grouped(right, key);
    for (const [name, group] of grouped(left, key)) {
      const fits = ([a, b]: [Entry, Entry]): boolean => sure || (compatible(a, b) && (accepts?.(a, b) ?? true));
      const pairs = candidates(group, others.get(name) ?? [], sure);
      const [once, contested] = [new Set<Entry>(), new Set<Entry>()];
      for (const entry of alone ? pairs.filter(fits).flat() : []) (once.has(entry) ? contested : once).add(entry);
      for (const [a, b] of pairs) {
        if (!left.has(a) || !right.has(b) || contested.has(a) || contested.has(b) || !fits([a, b])) continue;
        left.delete(a);
        right.delete(b);
        join(a, b);
      }
    }
  }
}

const BY_IDENTITY: readonly Rule[] = [
  { key: (entry) => !entry.headline && entry.file, sure: true },
  { key: (entry) => `${entry.path} ${entry.text}`, sure: true },
  { key: (entry) => entry.id && `${entry.file}\n${entry.id}`, sure: true },
  { key: (entry) => entry.id, sure: true },
  { key: (entry) => `${entry.path} ${entry.essence}`, sure: true },
];

function headlinesOnly(key: Rule["key"]): Rule["key"] {
  return (entry) => entry.headline !== null && !isMarksFile(entry.file) && key(entry);
}

/** Gives each of one side's entries the match of the base entry that it grew from, if there is one. */
export function matchToBase(base: readonly Entry[], entries: readonly Entry[], side: 0 | 1, evidence: Evidence): void {
  const [left, right] = [new Set(base), new Set(entries)];
  const join: Join = (old, entry) => {
    entry.matched = old.matched;
    if (old.matched) old.matched.sides[side] = entry;
  };
  const serial = (entry: Entry | undefined | null): number | null =>
    entry?.matched?.sides[side] ? entry.matched.serial : null;
  const places = new Map<Entry, string>();
  /** Its parent and the nearest sibling above that has been matched. */
  const place = (entry: Entry): string | null => {
    if (serial(entry.parent) === null) return null;
    let above: number | null = null;
    for (const sibling of places.has(entry) ? [] : (entry.parent?.children ?? [])) {
      places.set(sibling, `${serial(entry.parent)} ${above}`);
      above = serial(sibling) ?? above;
    }
    return places.get(entry) ?? null;
  };
  let minutes: Map<unknown, Entry[]> | undefined;
  /** One entry of that minute on each side. */
  const onlyOfItsMinute = (entry: Entry): boolean =>
    (minutes ??= grouped([...base, ...entries], ({ created }) => created)).get(entry.created)?.length === 2;

  const byResemblance: Rule[] = [
    { key: (entry) => entry.created && `${entry.path} ${entry.created}` },
    { key: (entry) => entry.created && `${entry.created} ${entry.title}` },
    { key: (entry) => entry.path, accepts: sameAge },
    { key: (entry) => `${entry.file}\n${entry.essence}` },
    { key: (entry) => entry.essence },
    { key: (entry) => serial(entry.parent) !== null && `${serial(entry.parent)} ${entry.title}`, accepts: sameAge },
    { key: (entry) => entry.title, accepts: alike },
    // What follows finds an entry whose title has changed.
    { key: (entry) => evidence.firstTitle(entry.title), accepts: sameAge },
    {
      key: (entry) => serial(entry.children.find((child) => serial(child) !== null)),
      accepts: (a, b) => sameAge(a, b) && serial(a.parent) === serial(b.parent),
    },
    { key: (entry) => bodyOf(entry) !== "" && `${serial(entry.parent)} ${bodyOf(entry)}`, accepts: sameAge },
    { key: (entry) => entry.created && `${serial(entry.parent)} ${entry.created}`, accepts: onlyOfItsMinute },
    { key: place, accepts: alike },
    { key: (entry) => serial(entry.parent), alone: true, accepts: (a, b) => sameAge(a, b) && keepsLines(a, b) },
    {
      key: place,
      alone: true,
      accepts: (a, b) => sameAge(a, b) && (sharesSubject(a, b) || (recordOf(a) !== "" && recordOf(a) === recordOf(b))),
    },
    {
      key: (entry) => entry.parts.log.length > 0 && `${serial(entry.parent)} ${recordOf(entry)}`,
      alone: true,
      accepts: sharesSubject,
    },
    // And one that has been refiled as well.
    { key: (entry) => entry.created, accepts: (a, b) => onlyOfItsMinute(a) && alike(a, b) },
    { key: (entry) => bodyOf(entry) || null, accepts: alike },
    { key: () => 0, accepts: (a, b) => alike(a, b) && (lengthens(a, b) || lengthens(b, a)) },
  ];
  const rules = byResemblance.map((rule) => ({ ...rule, key: headlinesOnly(rule.key) }));
  // Privacy marks look much alike, and one must never be taken for another's edited self.
  const byMark: Rule = { key: (entry) => isMarksFile(entry.file) && entry.path, sure: true };
  apply([...BY_IDENTITY, byMark, ...rules], left, right, join);
}

/**
 * Pairs what both sides added. Two entries with one title are the same only if one could have grown from the other,
 * or they are a heading for others, or a section of the `knowledge` document. Entries with the same words that
 * were both made from text of the base's inbox, `typed`, are the same whatever IDs they were given.
 */
export function matchAdditions(
  first: readonly Entry[],
  second: readonly Entry[],
  { knowledge, typed }: { knowledge: string | null; typed: string },
  join: Join,
): void {
  const added = (entries: readonly Entry[]): Set<Entry> => new Set(entries.filter(({ matched }) => !matched));
  const holds = (a: Entry, b: Entry): boolean => {
    const body = bodyOf(b);
    return a.parts.body.every((line) => body.includes(line.trim()));
  };
  const small = (entry: Entry): boolean => entry.parts.body.length < 1000;
  const accepts = (a: Entry, b: Entry): boolean =>
    a.file === knowledge ||
    (a.children.length > 0 && b.children.length > 0 && (sameAge(a, b) || a.headline?.todo === null)) ||
    (sameAge(a, b) && ((small(a) && holds(a, b)) || (small(b) && holds(b, a))));
  const [left, right] = [added(first), added(second)];
  let typedWords: Set<string> | undefined;
  const typedText = (entry: Entry): string | false => {
    const text = `${withoutTime(entry.title)}\n${bodyOf(entry)}`;
    const words = wordsIn(text);
    return entry.id !== null && countShared(words, (typedWords ??= wordsIn(typed))) * 2 > words.size && text;
  };
  const sharedChild = (entry: Entry): string | null => {
    const child = entry.children.find(({ matched }) => matched?.sides.every((side) => side && !side.parent?.matched));
    return child ? `${child.matched?.serial} ${entry.title}` : null;
  };
  const anywhere: Rule[] = [
    { key: (entry) => entry.created && entry.essence },
    { key: typedText, sure: true },
    // A project or heading that each side made for the same entry.
    { key: sharedChild, sure: true },
  ];
  apply([...BY_IDENTITY, ...anywhere], left, right, join);
  const under = (entry: Entry): number | null => entry.parent?.matched?.serial ?? null;
  const bySibling: Rule[] = [
    { key: (entry) => under(entry) !== null && `${under(entry)} ${entry.essence}`, sure: true },
    { key: (entry) => under(entry) !== null && `${under(entry)} ${entry.title}`, accepts },
  ];
  // A parent that is matched makes candidates of its children.
  for (let [ours, theirs] = [left, right]; ours.size > 0;) {
    const below: [Entry[], Entry[]] = [[], []];
    apply(bySibling, ours, theirs, (a, b) => {
      join(a, b);
      for (const child of a.children) below[0].push(child);
      for (const child of b.children) below[1].push(child);
    });
    [ours, theirs] = [added(below[0]), added(below[1])];
  }
}

/** Starts a match, and gives it to its entries. */
export function startMatch(matches: MatchedEntry[], base: Entry | null, sides: MatchedEntry["sides"]): MatchedEntry {
  const matched: MatchedEntry = { serial: matches.length, base, sides };
  for (const entry of [base, ...sides]) if (entry) entry.matched = matched;
  matches.push(matched);
  return matched;
}
