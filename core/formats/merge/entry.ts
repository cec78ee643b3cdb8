// One entry that both sides changed, merged part by part.
import { groupBy } from "../../base/group-by.ts";
import { propertyLine } from "../org/format.ts";
import { COOKIE } from "../org/titles.ts";
import { CLASH, type MergedLines, mergeLines, pick, prefer } from "./lines.ts";
import { type Head, normaliseLine, type Parts, propertyValue } from "./parts.ts";

export interface MergedEntry {
  /** Where the sides clash, this has the first's. */
  readonly parts: Parts;
  /** Whether something of the second side had to be left out. */
  readonly clashed: boolean;
  /** The second side's lines that were left out of the body, or of a file's drawer. */
  readonly clashing: readonly string[];
}
const HASH_LINE = /^[\da-f]{64}\b/;
/** Above the first headline, each of these lines adds to the others. */
const CUMULATIVE = /^[\da-f]{64}\b|^#\+(?:(?:SEQ_|TYP_)?TODO|FILETAGS|TAGS|STARTUP):/i;
const STAMP = /\[(\d{4}-\d\d-\d\d)(?: [^\]\d ]+)?(?: (\d\d?:\d\d))?[^\]]{0,40}\]/;
/** Times that each device notes for itself when both do the same thing. Either will do. */
const NOTED_TIMES = ["CREATED", "CLOSED", "LAST_REPEAT", "ARCHIVE_TIME"];

/** What each device fills in by its own settings or model when both file one entry. Either will do. */
const FILLED_IN = ["AUTHOR", "ASSIGNED", "REVIEW"];
const STATE_LINE = /^\s*- State "([^"]+)" +from +("[^"]*")? *\[[^\]]*\]$/;
const ARMOUR = /^[ \t]*-----BEGIN PGP MESSAGE-----/;

const NOTHING: Parts = {
  head: { todo: null, priority: null, title: "", tags: [], written: null },
  above: [],
  planning: new Map(),
  properties: new Map(),
  log: [],
  indent: "",
  lead: -1,
  trail: -1,
  body: [],
};

/** The first inactive timestamp in a text, and a form of it that sorts. */
export function stampIn(text: string): { raw: string; order: string } | null {
  const [raw, day, time = ""] = STAMP.exec(text) ?? [];
  return raw ? { raw, order: `${day} ${time.padStart(5, "0")}` } : null;
}

function mergeSet(base: readonly string[], first: readonly string[], second: readonly string[]): string[] {
  const [inBase, inFirst, inSecond] = [base, first, second].map((items) => new Set(items.map(normaliseLine)));
  return [
    ...first.filter((item) => inSecond?.has(normaliseLine(item)) || !inBase?.has(normaliseLine(item))),
    ...second.filter((item) => !inFirst?.has(normaliseLine(item)) && !inBase?.has(normaliseLine(item))),
  ];
}

function order(item: string): string {
  return stampIn(item)?.order ?? "";
}

/** Two computers that both file or promote a task each log that one change, at their own time. These are the later lines. */
function repeatedChanges(base: Parts, first: Parts, second: Parts, done: readonly string[]): Set<string> {
  const changeIn = (item: string): string | null => {
    const [, to = "", from = ""] = STATE_LINE.exec(item) ?? [];
    return to && !done.includes(to) ? `${from} ${to}` : null;
  };
  const ownChanges = ({ log }: Parts, other: Parts): Map<string | null, string[]> => {
    const known = new Set([...base.log, ...other.log].map(normaliseLine));
    return groupBy(
      log.filter((item) => !known.has(normaliseLine(item))),
      changeIn,
    );
  };
  const [theirs, repeats] = [ownChanges(second, first), new Set<string>()];
  for (const [change, ours] of ownChanges(first, second)) {
    const [a = "", b, ...more] = [...ours, ...(theirs.get(change) ?? [])];
    if (change && b && ours.length === 1 && more.length === 0) repeats.add(order(a) < order(b) ? b : a);
  }
  return repeats;
}

/** The second side's new items go in by their time, newest first. The first side's keep their order. */
function mergeLog(base: Parts, first: Parts, second: Parts, done: readonly string[]): string[] {
  const [known, old] = [new Set(first.log), new Set(base.log)];
  const repeats = repeatedChanges(base, first, second, done);
  const items = mergeSet(base.log, first.log, second.log).filter((item) => !repeats.has(item));
  const arriving = items.filter((item) => !known.has(item)).reverse();
  const merged: string[] = [];
  for (const item of items.filter((each) => known.has(each))) {
    for (let next = arriving.at(-1); next !== undefined && order(next) >= order(item); next = arriving.at(-1)) {
      // Within one minute, a finish is taken to be the later.
      if (order(next) === order(item) && !old.has(item) && !next.includes('State "DONE"')) break;
      merged.push(next);
      arriving.pop();
    }
    merged.push(item);
  }
  return [...merged, ...arriving.reverse()];
}

function eitherWillDo(key: string, isInBase: boolean): boolean {
  return key === "CREATED" || FILLED_IN.includes(key) ? !isInBase : NOTED_TIMES.includes(key);
}

function mergeKeyed(
  maps: readonly [ReadonlyMap<string, string>, ReadonlyMap<string, string>, ReadonlyMap<string, string>],
  valueOf: (text: string | undefined) => string | undefined,
): { merged: Map<string, string>; clashing: string[] } {
  const [base, first, second] = maps;
  const compared = (text: string | undefined): string | null =>
    text === undefined ? null : normaliseLine(valueOf(text) ?? "");
  const merged = new Map<string, string>();
  const clashing: string[] = [];
  for (const key of new Set([...first.keys(), ...second.keys()])) {
    const [ours, theirs] = [first.get(key), second.get(key)];
    const picked = pick(base.get(key), ours, theirs, compared);
    if (picked !== CLASH) {
      if (picked !== undefined) merged.set(key, picked);
    } else if (ours === undefined || theirs === undefined) merged.set(key, ours ?? theirs ?? "");
    else if (key === "ID" || eitherWillDo(key, base.has(key))) {
      const inOrder = (compared(ours) ?? "") < (compared(theirs) ?? "");
      const [early, late] = inOrder ? [ours, theirs] : [theirs, ours];
      merged.set(key, key === "LAST_REPEAT" ? late : early);
      // Links may name the ID that gives way, so it can still be searched for.
      if (key === "ID") merged.set("MERGED_ID", propertyLine("MERGED_ID", valueOf(late) ?? ""));
    } else {
      merged.set(key, ours);
      clashing.push(theirs);
    }
  }
  return { merged, clashing };
}

/** Memex promoted the task here while it was finished there. The logbook keeps the promotion, so nothing is lost. */
function overtaken(promoted: Parts, finished: Parts, done: readonly string[]): boolean {
  const logged = /^\s*- State "NEXT"/.test(promoted.log[0] ?? "");
  return logged && promoted.head?.todo === "NEXT" && done.includes(finished.head?.todo ?? "");
}

function mergeHead(base: Parts, first: Parts, second: Parts, done: readonly string[]): [Head | null, boolean] {
  const [old, ours, theirs] = [base.head, first.head, second.head];
  if (!old || !ours || !theirs) return [null, false];
  let clashed = false;
  const settle = <Value>(picked: Value | typeof CLASH, kept: Value): Value => {
    clashed ||= picked === CLASH;
    return picked === CLASH ? kept : picked;
  };
  let state = pick(old.todo, ours.todo, theirs.todo);
  if (state === CLASH && overtaken(first, second, done)) state = theirs.todo;
  if (state === CLASH && overtaken(second, first, done)) state = ours.todo;
  const todo = settle(state, ours.todo);
  const priority = settle(pick(old.priority, ours.priority, theirs.priority), ours.priority);
  let words = pick(old.title, ours.title, theirs.title, normaliseLine);
  if (words === CLASH)
    words = pick(old.title, ours.title, theirs.title, (text) => normaliseLine(text.replaceAll(COOKIE, "")));
  const title = settle(words, ours.title);
  const tags = mergeSet(old.tags, ours.tags, theirs.tags);
  const sorted = (list: readonly string[]): string => list.toSorted().join(":");
  const same = [ours, theirs].find(
    (head) =>
      head.todo === todo && head.priority === priority && head.title === title && sorted(head.tags) === sorted(tags),
  );
  return [same ?? { todo, priority, title, tags, written: null }, clashed];
}

/** Whether org-crypt has encrypted the entry. */
export function isEncrypted({ head, body }: Parts): boolean {
  return head !== null && ARMOUR.test(body[0] ?? "");
}

/** org-crypt reads one message an entry and nothing beside it, so such a body is one side's, whole. */
function pickBody(...versions: [readonly string[], readonly string[], readonly string[]]): MergedLines {
  const picked = pick(...versions, (lines) => lines.map((line) => line.trim()).join("\n"));
  return picked === CLASH
    ? { lines: [...versions[1]], clashing: [...versions[2]] }
    : { lines: [...picked], clashing: [] };
}

function withoutRepeatedHashes(lines: readonly string[]): string[] {
  const seen = new Set<string>();
  return lines.filter((line) => !HASH_LINE.test(line) || seen.size < seen.add(line).size);
}

/** A null base means that both sides added the entry. `done` lists the keywords of finished tasks. */
export function mergeEntry(old: Parts | null, first: Parts, second: Parts, done: readonly string[]): MergedEntry {
  const base = old ?? NOTHING;
  const [head, headClashed] = mergeHead(base, first, second, done);
  const planning = mergeKeyed([base.planning, first.planning, second.planning], (text) => text);
  const properties = mergeKeyed([base.properties, first.properties, second.properties], propertyValue);
  const above = mergeLines(base.above, first.above, second.above);
  const body = [base, first, second].some(isEncrypted)
    ? pickBody(base.body, first.body, second.body)
    : mergeLines(base.body, first.body, second.body, head ? undefined : CUMULATIVE);
  const clashing = [...above.clashing, ...(head ? [] : properties.clashing), ...body.clashing];
  const parts: Parts = {
    head,
    above: above.lines,
    planning: planning.merged,
    properties: properties.merged,
    log: mergeLog(base, first, second, done),
    indent: first.properties.size > 0 || second.properties.size === 0 ? first.indent : second.indent,
    lead: Math.max(first.lead, second.lead),
    trail: base.trail < 0 ? Math.max(first.trail, second.trail) : prefer(base.trail, first.trail, second.trail),
    body: head ? body.lines : withoutRepeatedHashes(body.lines),
  };
  const clashed = headClashed || planning.clashing.length + properties.clashing.length + clashing.length > 0;
  return { parts, clashed, clashing };
}
