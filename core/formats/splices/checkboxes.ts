// Ticks a checkbox as Emacs's `org-toggle-checkbox` does: the boxes above it and the cookies follow.
import type { Headline, OrgDocument } from "../org/document.ts";
import { property } from "../org/document.ts";
import { BULLET, itemsUnder, type TextBlock } from "../org/items.ts";
import { lineFrom } from "../org/lines.ts";
import { COOKIE } from "../org/titles.ts";
import { cookiesIn, isSameCount, type CookieCount } from "./cookies.ts";
import type { Splice } from "./splice.ts";

const BOX = new RegExp(`${BULLET.source}(?:\\[@\\w+\\][ \\t]+)?\\[(?=[ Xx-]\\](?:\\s|$))`);

/** Where the mark of the box on a line is; null if the line has none. */
export function boxAt(text: string, lineStart: number): number | null {
  const lead = BOX.exec(lineFrom(text, lineStart).text)?.[0];
  return lead === undefined ? null : lineStart + lead.length;
}

function tallyOf(marks: readonly string[]): CookieCount {
  return { done: marks.filter((mark) => /x/i.test(mark)).length, total: marks.length };
}

/** Which boxes a headline's cookie counts; null if it counts tasks. */
function boxesCounted(headline: Headline): "all" | "outermost" | null {
  const counts = property(headline, "COOKIE_DATA") ?? "";
  if (/todo/i.test(counts) || (!/checkbox/i.test(counts) && headline.children.some(({ todo }) => todo))) return null;
  return /recursive/i.test(counts) ? "all" : "outermost";
}

/** An item that has boxes under it sets them all. */
export function tickBox(doc: OrgDocument, headline: Headline | null, lineStart: number, checked: boolean): Splice[] {
  const { text } = doc;
  const items = itemsUnder(doc, headline);
  const boxes = new Map<TextBlock, number>(
    items.flatMap((item) => {
      const at = boxAt(text, item.start);
      return at === null ? [] : [[item, at] as const];
    }),
  );
  const marks = new Map(Array.from(boxes, ([item, at]) => [item, text.charAt(at)]));
  const marksUnder = (parent: TextBlock | null): string[] =>
    [...marks].flatMap(([item, mark]) => (item.parent === parent ? mark : []));
  const chosen = items.find(({ start }) => start === lineStart);
  if (!chosen) return [];
  const within = items.filter(({ start }) => start >= chosen.start && start < chosen.end);
  for (const item of within) if (marks.has(item)) marks.set(item, checked ? "X" : " ");
  const counted: TextBlock[] = within.filter((item) => marksUnder(item).length > 0);
  for (let above = chosen.parent; above; above = above.parent) {
    const under = marksUnder(above);
    if (marks.has(above))
      marks.set(above, under.every((mark) => /x/i.test(mark)) ? "X" : under.some((mark) => mark !== " ") ? "-" : " ");
    counted.push(above);
  }
  const scope = headline && boxesCounted(headline);
  const counts = tallyOf(scope === "all" ? [...marks.values()] : marksUnder(null));
  return [
    ...Array.from(boxes, ([item, at]) => ({ start: at, end: at + 1, text: marks.get(item) ?? " " })),
    ...counted.flatMap((item) => cookiesIn(lineFrom(text, item.start).text, item.start, tallyOf(marksUnder(item)))),
    ...(scope ? cookiesIn(headline.title, headline.titleStart, counts) : []),
  ].filter((splice) => text.slice(splice.start, splice.end) !== splice.text);
}

interface Counter {
  readonly text: string;
  readonly start: number;
  readonly tally: CookieCount;
}

/** The lines of an entry whose cookies count boxes, each under a key that it keeps when other lines change. */
function boxCounters(doc: OrgDocument, headline: Headline | null): Map<string, Counter> {
  const items = itemsUnder(doc, headline);
  const marks = new Map<TextBlock | null, string[]>();
  for (const { start, parent } of items) {
    const at = boxAt(doc.text, start);
    if (!marks.has(parent)) marks.set(parent, []);
    if (at !== null) marks.get(parent)?.push(doc.text.charAt(at));
  }
  const counters = new Map<string, Counter>();
  const scope = headline && boxesCounted(headline);
  if (scope) {
    const tally = tallyOf(scope === "all" ? [...marks.values()].flat() : (marks.get(null) ?? []));
    counters.set("", { text: headline.title, start: headline.titleStart, tally });
  }
  const seen = new Map<string, number>();
  for (const item of items) {
    const { text, start } = lineFrom(doc.text, item.start);
    if (text.search(COOKIE) < 0) continue;
    seen.set(text, (seen.get(text) ?? 0) + 1);
    counters.set(`${seen.get(text)} ${text}`, { text, start, tally: tallyOf(marks.get(item) ?? []) });
  }
  return counters;
}

/** Brings up to date those cookies of an entry whose boxes differ between two versions of it. */
export function recountBoxes(
  before: OrgDocument,
  old: Headline | null,
  after: OrgDocument,
  now: Headline | null,
): Splice[] {
  const earlier = boxCounters(before, old);
  return [...boxCounters(after, now)].flatMap(([key, { text, start, tally }]) =>
    isSameCount(earlier.get(key)?.tally ?? tally, tally) ? [] : cookiesIn(text, start, tally),
  );
}
