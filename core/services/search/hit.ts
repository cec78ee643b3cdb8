import { isoDay } from "../../formats/org/timestamp.ts";
import { type Entry, type EntryKind, readable, titleOf } from "../../notes/entry.ts";
import { isPdf } from "../../vault/listing.ts";
import { excerpt, type Highlighter, type Range } from "./highlight.ts";
import { withoutQuoteMarks } from "./plain-text.ts";

/** Every text is plain: a window must show it as text, never as markup. */
export interface Hit {
  file: string;
  /** From 1: the headline's or the fact's own. */
  line: number;
  title: string;
  snippet: string;
  kind: EntryKind;
  /** The titles above it, outermost first. */
  path: string[];
  /** `2026-04-13`: when it was written, if its file says. */
  date: string | null;
  /** The day on which a later fact took its place. */
  replaced: string | null;
  /** The day on which a task was finished. */
  closed: string | null;
  todo: string | null;
  done: boolean;
  tags: string[];
  private: boolean;
  id: string | null;
  /** A capture that is not in the inbox yet, so `file` and `line` lead nowhere. Read it by its `id`. */
  waiting: boolean;
  /** For a PDF, the page, which is also `line`. */
  page?: number;
  /** Why a PDF or a picture has no text, or not all of it. */
  remark?: string;
  /** For a picture, the entry that it is attached to or linked from. */
  holder?: { file: string; line: number };
  /** The line of the best match, to open an editor at. */
  matchLine: number;
  highlights: { title: Range[]; snippet: Range[] };
  /** Comparable only within one search. */
  score: number;
}

/** Of a huge entry, only this much is looked through for a snippet. */
const SNIPPET_SOURCE = 300_000;

const CHECKBOX = /^[ \t]*[-+*] \[([ xX/-])\](?= )/gm;
const RULE = /^[ \t]*(?:\|[-+|: ]{3,2000}|-{3,200})$/gm;

/** A snippet is one paragraph, unless that is shorter than this. */
const SHORT_PARAGRAPH = 60;

/** Lines stay lines. */
function snippetText(markup: string): string {
  return readable(withoutQuoteMarks(markup))
    .replaceAll(RULE, "")
    .replaceAll(CHECKBOX, (_, mark: string) => (/x/i.test(mark) ? "☑" : "☐"));
}

/** The paragraph that matches best, or else the first, and the match's line and weight. */
function snippetOf({ blocks }: Entry, highlighter: Highlighter): { snippet: string; line: number; weight: number } {
  let found = { block: 0, at: 0, weight: 0 };
  let room = SNIPPET_SOURCE;
  const texts: string[] = [];
  for (const block of blocks) {
    const text = snippetText(block.text.slice(0, room));
    const match = highlighter.densest(text);
    if (match && match.weight > found.weight + 1e-6) found = { block: texts.length, ...match };
    texts.push(text);
    if ((room -= block.text.length) <= 0) break;
  }
  let text = texts[found.block] ?? "";
  const fence = /^[ \t]*#\+begin_/i.test(blocks[found.block]?.text ?? "") ? 1 : 0;
  const line = (blocks[found.block]?.line ?? 0) + fence + text.slice(0, found.at).split("\n").length - 1;
  for (const next of texts.slice(found.block + 1, found.block + 4)) {
    // A generated note may quote the very sentence that it states.
    const repeats = next.toLowerCase().includes(text.trim().slice(0, -1).toLowerCase());
    if (text.trim() !== "" && (text.length >= SHORT_PARAGRAPH || repeats || /^(?:Source|Related): /.test(next))) break;
    text += `\n${next}`;
  }
  return { snippet: excerpt(text, found.at), line, weight: found.weight };
}

export function hitOf(file: string, entry: Entry, highlighter: Highlighter, score: number): Hit {
  const title = titleOf(file, entry);
  const own = snippetOf(entry, highlighter);
  // A Markdown note's properties may be all that it says, or all that matches.
  const blocks = entry.names && own.weight === 0 ? [{ line: 1, text: entry.asides.replaceAll("\n", " · ") }] : [];
  const aside = snippetOf({ ...entry, blocks }, highlighter);
  const isTitled = highlighter.weigh(title) >= aside.weight;
  const { snippet, line, weight } = own.snippet && isTitled ? own : { ...aside, line: entry.line };
  return {
    file,
    line: entry.line,
    title,
    snippet,
    kind: entry.kind,
    path: [...entry.path],
    date: entry.time === null ? null : isoDay(new Date(entry.time)),
    replaced: entry.replaced ?? null,
    closed: entry.closed ? isoDay(new Date(entry.closed)) : null,
    todo: entry.todo,
    done: entry.done,
    tags: [...entry.tags],
    private: entry.private,
    id: entry.id,
    waiting: false,
    ...(isPdf(file) && { page: entry.line }),
    ...(entry.remark && { remark: entry.remark }),
    matchLine: weight > highlighter.weigh(title) ? line : entry.line,
    highlights: { title: highlighter.ranges(title), snippet: highlighter.ranges(snippet) },
    score,
  };
}
