import type { Span } from "../../formats/org/document.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { ANY_STAMP } from "../../formats/org/timestamp.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import type { LogEntry } from "../../notes/logs.ts";
import { unmarked } from "./marks.ts";

/** The span lies in one of the entry's blocks. */
export interface Sentence extends Span {
  /** Its place among the entry's sentences, from 0. */
  readonly index: number;
  readonly block: number;
  /** The same for sentences with no skipped one between them. */
  readonly stretch: number;
  /** The same for sentences that were typed without a line break between them. */
  readonly paragraph: number;
  /** On one line, and with Org links as they read. The ledger knows an undone sentence by this. */
  readonly text: string;
  /** That, less the markup, addresses and time stamps that say nothing to a judge or in a note. */
  readonly prose: string;
  /** The user has labelled or tagged it as an idea. That mark is not in `prose`. */
  readonly marked: boolean;
}

/** What was selected from an entry to become one note. Both lists are in the entry's order. */
export interface Idea {
  /** The sentences that state it. */
  readonly core: readonly Sentence[];
  /** Those, and the neighbours that name their subject. */
  readonly quoted: readonly Sentence[];
}

/** In characters. Text with no punctuation is cut to this, so that any sentence fits any model. */
const LONGEST = 600;

function* bounded(text: string, { start, end }: Span): Generator<Span> {
  let from = start;
  while (end - from > LONGEST) {
    const window = text.slice(from, from + LONGEST);
    const gap = [", ", " "].map((mark) => window.lastIndexOf(mark) + mark.length).find((at) => at > LONGEST / 2);
    const cut = gap ?? (/[\uD800-\uDBFF]$/.test(window) ? LONGEST - 1 : LONGEST);
    yield { start: from, end: from + window.slice(0, cut).trimEnd().length };
    from += cut;
  }
  yield { start: from, end };
}

/** Editors fill paragraphs to a column in this range. */
const FILL = { least: 55, usual: 80, most: 105 };

/** Splits a block where the user ended a line, as opposed to where an editor did because the next word did not fit. */
function typedLines(text: string): Span[] {
  const lines = [...linesIn(text)];
  const lengths = lines.filter((line) => !line.text.includes("://")).map((line) => line.text.trimEnd().length);
  const column = lengths.reduce((longest, length) => Math.max(longest, length), 0);
  const isFull = (at: number): boolean =>
    (lines[at]?.text.trimEnd().length ?? 0) + (/\S+/.exec(lines[at + 1]?.text ?? "")?.[0].length ?? -column) + 3 >=
    column;
  const fullLines = lines.filter((_, at) => isFull(at)).length;
  const filled = column >= FILL.least && column <= (fullLines > 1 ? FILL.most : FILL.usual);
  const spans: { start: number; end: number }[] = [];
  // Someone who writes in capitals and full stops does not start a new thought in lower case.
  const inSentences = /[.!?:]\s*$/m.test(text);
  for (const [at, { start, end, text: line }] of lines.entries()) {
    const [last, above] = [spans.at(-1), lines[at - 1]?.text.trimEnd() ?? ""];
    const runsOn =
      inSentences &&
      above.length >= FILL.least &&
      /^\p{Ll}/u.test(line) &&
      /^\W*\p{Lu}/u.test(text.slice(last?.start, (last?.start ?? 0) + 9));
    const wrapped = /^\s/.test(line) || /[、，]$/.test(above) || (filled && isFull(at - 1)) || runsOn;
    if (last && line.trim() && wrapped) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

function withoutMarkup(text: string): string {
  return text
    .replaceAll(/!?\[([^[\]]{0,300})\](?:\([^()\s]{0,600}\)|\[[^[\]]{0,60}\])/g, "$1")
    .replaceAll(ANY_STAMP, "")
    .replaceAll(
      /`[^`]*`|<[/!%]?[\w=-][^<>]{0,600}>|\{[%{][^{}]{0,600}[%}]\}|https?:\/\/\S+|(?<=\p{L}_? ?)\[\d{1,4}\]/gu,
      (part) => (part.startsWith("`") ? part : ""),
    )
    .replaceAll(/(?<![\p{L}\p{N}])(\*\*|[*_])(?=\p{L})([^*_]{1,200})\1(?![\p{L}\p{N}])/gu, "$2")
    .replace(/^[\s>#*–—-]+(?=[^\s-])/, "")
    .replaceAll(/\s+/g, " ")
    .trim();
}

/** No quote reaches across a sentence that is `skipped`. */
export function sentencesIn(blocks: readonly string[], skipped: (text: string) => boolean = () => false): Sentence[] {
  const sentences: Sentence[] = [];
  let [paragraph, stretch] = [0, 0];
  for (const [block, text] of blocks.entries()) {
    for (const line of typedLines(text)) {
      paragraph++;
      for (const { start, end } of splitSentences(text.slice(line.start, line.end))) {
        for (const span of bounded(text, { start: line.start + start, end: line.start + end })) {
          if (skipped(text.slice(span.start, span.end))) {
            paragraph++;
            stretch++;
            continue;
          }
          const plain = withoutLinks(text.slice(span.start, span.end)).replaceAll(/\s+/g, " ").trim();
          const prose = withoutMarkup(plain);
          const bare = unmarked(plain) === null ? unmarked(prose) : withoutMarkup(unmarked(plain) ?? "");
          const before = sentences.at(-1);
          sentences.push({
            ...span,
            index: sentences.length,
            block,
            stretch,
            paragraph,
            text: plain,
            prose: bare ?? prose,
            // A label on a line of its own is for what follows it.
            marked: bare !== null || (before?.marked === true && before.prose === "" && before.text.endsWith(":")),
          });
        }
      }
    }
  }
  return sentences;
}

/** It takes this many sentences to show how a writer ends one, and this many long words to show Title Case. */
const ENOUGH_FOR_STYLE = 3;

/**
 * A line with no full stop is a heading, or an item that completes its lead-in, if it is in Title Case or stands among
 * sentences that have one.
 */
export function isFragment(sentence: Sentence, all: readonly Sentence[]): boolean {
  const isEnded = ({ text }: Sentence): boolean => /[\p{Sentence_Terminal}…:][\p{Pe}\p{Pf}"'*_]*$/u.test(text);
  const others = all.filter(({ index, prose }) => index !== sentence.index && prose !== "");
  if (isEnded(sentence) || others.some(({ paragraph }) => paragraph === sentence.paragraph)) return false;
  const longWords = sentence.prose.match(/\p{L}{5,}/gu) ?? [];
  const isTitleCase = longWords.length >= ENOUGH_FOR_STYLE && longWords.every((word) => /^\p{Lu}\p{Ll}/u.test(word));
  return isTitleCase || others.filter(isEnded).length >= ENOUGH_FOR_STYLE;
}

/** Sentences as one line of prose. Those that were typed without a full stop get one. */
export function proseOf(sentences: readonly Pick<Sentence, "prose">[]): string {
  const ended = (prose: string): string =>
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]$/u.test(prose)
      ? `${prose}。`
      : prose.replace(/(?<=[\p{L}\p{N})])[:,]?$/u, ".");
  return sentences.map(({ prose }) => ended(prose)).join(" ");
}

/** The exact words of an idea: one quote for each run of neighbouring sentences. */
export function quotesOf(entry: LogEntry, idea: Idea): string[] {
  const runs: { first: Sentence; last: Sentence }[] = [];
  for (const sentence of idea.quoted) {
    const run = runs.at(-1);
    if (
      run?.last.block === sentence.block &&
      run.last.stretch === sentence.stretch &&
      run.last.index === sentence.index - 1
    )
      run.last = sentence;
    else runs.push({ first: sentence, last: sentence });
  }
  return runs.map(({ first, last }) => entry.blocks[first.block]?.slice(first.start, last.end) ?? "");
}
