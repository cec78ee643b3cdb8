import { formulaAround } from "../../core/formats/formulas.ts";
import type { Range } from "../../core/services/search/highlight.ts";
import type { Hit } from "../../core/services/search/hit.ts";
import type { Resurfaced } from "../../core/services/search/resurface.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import type { Citation } from "../../core/features/ask/answer.ts";
import { keyed, type Row } from "../ui/selection.svelte.ts";

const MAX_LEAD_LENGTH = 60;
/** Beside old notes, so that those are in view without a long scroll. */
const MAX_RECENT = 5;

/** A row that leads to a note. */
type Found = Pick<Hit, "file" | "line" | "title" | "path"> & Partial<Resurfaced>;

export type SearchRow = Row &
  (
    | { readonly offer: "ask" | "capture" | "answer" | "page"; readonly found?: undefined }
    | { readonly offer?: undefined; readonly found: Found }
  );

export function foundRows(all: readonly Found[], group?: string): SearchRow[] {
  // A line number changes with every edit above it, so it is no part of a row's identity.
  return keyed(
    all.map((found) => ({ found, group })),
    ({ found }) => `${group} ${found.file} ${found.id} ${found.title}`,
  );
}

export function nextRows(tasks: readonly TaskRow[]): SearchRow[] {
  return foundRows(tasks.filter(({ todo }) => todo === "NEXT").slice(0, 5), "Next actions");
}

/** A bare heading, such as the `Tasks` of a new memex, is nothing to read. */
export function recentRows(hits: readonly Hit[], old: readonly Resurfaced[]): SearchRow[] {
  const isOld = (hit: Hit): boolean => old.some(({ file, line }) => file === hit.file && line === hit.line);
  const recent = hits.filter(({ kind, snippet }) => snippet !== "" || (kind !== "entry" && kind !== "section"));
  return [
    ...foundRows(recent.filter((hit) => !isOld(hit)).slice(0, old.length > 0 ? MAX_RECENT : undefined), "Recent notes"),
    ...foundRows(old, "From your older notes"),
  ];
}

export function sourceRows(citations: readonly Citation[]): SearchRow[] {
  const found = citations.map(({ text, marks, highlights, ...place }) => ({
    ...place,
    path: place.path.filter((title) => title !== place.title),
    snippet: text,
    highlights: { title: [], snippet: [...(marks.length > 0 ? marks : highlights)] },
  }));
  return foundRows(found, "Sources");
}

/** What a row shows under its title: nothing that repeats it, and starting close enough to the match to show that. */
export function snippetOf({ title, snippet, highlights }: Found): { text: string; ranges: Range[] } | null {
  if (!snippet || snippet.startsWith(title.replace(/…$/, ""))) return null;
  const ranges = highlights?.snippet ?? [];
  const first = ranges[0]?.[0] ?? 0;
  const space = first > MAX_LEAD_LENGTH ? snippet.lastIndexOf(" ", first - MAX_LEAD_LENGTH / 2) : -1;
  const formula = formulaAround(snippet, space);
  const cut = formula ? formula.start - 1 : space;
  if (cut < 0) return { text: snippet, ranges };
  return { text: `…${snippet.slice(cut + 1)}`, ranges: ranges.map(([start, end]) => [start - cut, end - cut]) };
}

/** The words that search marked in a row, for the preview to mark too. */
export function markedWords({ title, snippet = "", highlights }: Found): string[] {
  const cut = (text: string, ranges: Range[] = []): string[] =>
    ranges.flatMap((range) => text.slice(...range).split(/\s+/));
  return [...new Set([...cut(title, highlights?.title), ...cut(snippet, highlights?.snippet)])].filter(Boolean);
}
