// `[n/m]` and `[n%]`, counted as Emacs's `org-update-parent-todo-statistics` counts them.
import { ancestors, descendants, type Headline, headlineAt, type OrgDocument, property } from "../org/document.ts";
import { scanOrg } from "../org/scan.ts";
import { COOKIE } from "../org/titles.ts";
import { applySplices, type Splice } from "./splice.ts";

export interface CookieCount {
  readonly done: number;
  readonly total: number;
}

export function isSameCount(a: CookieCount, b: CookieCount): boolean {
  return a.done === b.done && a.total === b.total;
}

/** Writes a tally into each cookie of a text that stands at `start`. */
export function cookiesIn(line: string, start: number, { done, total }: CookieCount): Splice[] {
  return [...line.matchAll(COOKIE)].flatMap(({ 0: old, index }) => {
    const text = old.includes("%") ? `[${Math.floor((100 * done) / Math.max(1, total))}%]` : `[${done}/${total}]`;
    return text === old ? [] : { start: start + index, end: start + index + old.length, text };
  });
}

function taskTally(headline: Headline, recursive: boolean): CookieCount {
  const tasks = (recursive ? descendants(headline) : headline.children).filter((entry) => entry.todo !== null);
  return { done: tasks.filter((task) => task.done).length, total: tasks.length };
}

/** The headlines whose cookies count a child of `parent`, each with whether it counts all its descendants. */
function counters(doc: OrgDocument, parent: Headline): [Headline, boolean][] {
  const upwards = [parent, ...ancestors(parent).reverse()];
  const setter = upwards.find((entry) => property(entry, "COOKIE_DATA") !== null);
  const fileWide = (): string | undefined => /^[ \t]*#\+PROPERTY:[ \t]+COOKIE_DATA[ \t](.*)/im.exec(doc.text)?.[1];
  if (!upwards.some((entry) => entry.title.search(COOKIE) >= 0)) return [];
  const recursive = /\brecursive\b/i.test(property(setter ?? doc, "COOKIE_DATA") ?? fileWide() ?? "");
  const reached = recursive ? upwards.slice(0, setter && upwards.indexOf(setter) + 1) : [parent];
  const checkboxes = reached.findIndex((entry) => /\bcheckbox\b/i.test(property(entry, "COOKIE_DATA") ?? ""));
  return (checkboxes < 0 ? reached : reached.slice(0, checkboxes))
    .filter((entry) => entry.title.search(COOKIE) >= 0)
    .map((entry) => [entry, recursive]);
}

/** `splices`, and those that bring the cookies up to date once the children of `parents` have changed by them. */
export function withCookies(
  doc: OrgDocument,
  splices: readonly Splice[],
  parents: readonly (Headline | null)[],
): Splice[] {
  const counting = new Map([...new Set(parents)].flatMap((parent) => (parent ? counters(doc, parent) : [])));
  if (counting.size === 0) return [...splices];
  const after = scanOrg(applySplices(doc.text, splices), doc.keywords);
  const cookies = [...counting].flatMap(([headline, recursive]) => {
    const before = splices.filter(({ end }) => end <= headline.start);
    const moved = before.reduce((at, { start, end, text }) => at + text.length - (end - start), headline.start);
    const now = headlineAt(after, moved) ?? headline;
    return cookiesIn(headline.title, headline.titleStart, taskTally(now, recursive));
  });
  return [...splices, ...cookies];
}

/** Brings an entry's cookie up to date, if the tasks that it counts differ between two versions of the entry. */
export function recountTasks(old: Headline, after: OrgDocument, now: Headline): Splice[] {
  if (now.title.search(COOKIE) < 0) return [];
  const counter = counters(after, now).find(([entry]) => entry === now);
  if (!counter) return [];
  const tally = taskTally(now, counter[1]);
  return isSameCount(taskTally(old, counter[1]), tally) ? [] : cookiesIn(now.title, now.titleStart, tally);
}
