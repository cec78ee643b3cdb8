import type { Span } from "../../formats/org/document.ts";
import { withoutSourceLinks } from "../../formats/org/source-link.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { type Block, type Entry, oneLine, readable } from "../../notes/entry.ts";
import type { Public } from "../../notes/guarded.ts";
import { Highlighter } from "./highlight.ts";
import type { Hit } from "./hit.ts";
import type { KeywordScores } from "./keyword.ts";
import { passagesOf, passageText } from "./passages.ts";

export interface Sentence {
  /** Exactly as the file has it. */
  readonly quote: string;
  /** As it reads. */
  readonly text: string;
  readonly line: number;
  /** Among the entry's sentences. */
  readonly place: number;
  /** The share of the question's words, by weight, that it and the titles above it have. */
  readonly coverage: number;
  /** How likely it is to answer, by words and meaning, before any model has read it. */
  readonly promise: number;
  /** In a log of a conversation, who said it. */
  readonly speaker?: string | undefined;
}

export interface Evidence {
  /** The entry holds a password or key, so only the owner and local models may read it. */
  readonly credential?: boolean;
  readonly hit: Hit;
  /** As the file has it. */
  readonly heading: string;
  readonly closeness: number | null;
  /** As a sentence's, for the whole entry. */
  readonly coverage: number;
  /** In file order. Of a long entry, only the likeliest. */
  readonly sentences: readonly Sentence[];
}

/** A longer sentence is offered in overlapping parts. */
export const LONGEST_QUOTE = 400;
const MAX_TURN_LENGTH = 260;
const MAX_SENTENCES = 12;
const MAX_SOURCE_LENGTH = 500_000;
const LINK_LINE = /^[ \t]*(?:Source|Related): \[\[.*\]\]\s*$/;

function windows(text: string, { start, end }: Span): Span[] {
  if (
    end - start <= LONGEST_QUOTE ||
    (end - start < 3000 && readable(text.slice(start, end)).length <= LONGEST_QUOTE)
  ) {
    return [{ start, end }];
  }
  const count = Math.ceil((end - start - LONGEST_QUOTE) / (LONGEST_QUOTE * 0.7)) + 1;
  return Array.from({ length: count }, (_, at) => {
    const from = start + Math.round(((end - start - LONGEST_QUOTE) * at) / (count - 1));
    const piece = text.slice(from, from + LONGEST_QUOTE);
    const lead = at === 0 ? "" : /^\S{0,30}\s+|^[\uDC00-\uDFFF]/.exec(piece)?.[0];
    const rest = at === count - 1 ? "" : /\s\S{0,30}$|[\uD800-\uDBFF]$/.exec(piece)?.[0];
    return { start: from + (lead?.length ?? 0), end: from + piece.length - (rest?.length ?? 0) };
  });
}

/** A quote must be an unbroken piece of its file, so only the source links at its end can go. */
function withoutLastLinks(text: string): string {
  const bare = withoutSourceLinks(text);
  return text.startsWith(bare) ? bare : text;
}

const SPEAKER = /^[ \t]*(?:- )?(\p{Lu}[\p{L}'’-]{0,24}(?: \p{Lu}[\p{L}'’-]{0,24})?): /u;

type Quote = Block & { readonly speaker?: string | undefined };

/** The turns of a conversation, each as one quote or a few; null unless people take turns on most of the lines. */
function turnsOf({ blocks }: Entry): Quote[] | null {
  const lines = blocks.flatMap(({ line, text }) =>
    text.split(/\r?\n/).map((own, at) => ({ line: line + at, text: own, speaker: SPEAKER.exec(own)?.[1] })),
  );
  const speakers = lines.flatMap(({ speaker }) => speaker ?? []);
  if (speakers.length * 2 <= lines.length || speakers.length < 2 * new Set(speakers).size) return null;
  return lines.flatMap(({ line, text, speaker }) => {
    const spans: { start: number; end: number }[] = [];
    for (const span of splitSentences(text).flatMap((sentence) => windows(text, sentence))) {
      const last = spans.at(-1);
      if (last && span.end - last.start <= MAX_TURN_LENGTH) last.end = span.end;
      else spans.push({ ...span });
    }
    return spans.map(({ start, end }) => ({ line, text: text.slice(start, end), speaker }));
  });
}

function quotesOf(entry: Entry): Quote[] {
  const turns = entry.kind === "fact" ? null : turnsOf(entry);
  if (turns) return turns;
  const cut = entry.heading.endsWith("…") && entry.blocks[0]?.text.startsWith(entry.heading.slice(0, -1));
  // A headline is a statement of its own if nothing follows it, or if it is as long as a sentence.
  const states =
    entry.kind !== "section" &&
    entry.kind !== "page" &&
    !cut &&
    (entry.blocks.length === 0 || entry.kind === "task" || entry.heading.split(" ").length > 4);
  const blocks = [...(states ? [{ line: entry.line, text: entry.heading }] : []), ...entry.blocks];
  let room = MAX_SOURCE_LENGTH;
  return blocks.flatMap((block) => {
    const text = withoutLastLinks(block.text.slice(0, Math.max(room, 0)));
    room -= text.length;
    const whole = entry.kind === "fact" && text.length <= LONGEST_QUOTE;
    const spans = whole
      ? [{ start: 0, end: text.length }]
      : splitSentences(text).flatMap((span) => windows(text, span));
    let [at, line] = [0, block.line];
    return spans.map(({ start, end }) => {
      for (; at < start; at++) if (text.charCodeAt(at) === 10) line++;
      return { line, text: text.slice(start, end) };
    });
  });
}

export function evidenceOf(
  entry: Public<Entry>,
  closeness: number | null,
  hit: Hit,
  keywords: KeywordScores,
  cosineOf: (passage: string) => number,
): Evidence {
  const highlighter = new Highlighter(keywords.terms.filter(({ weak }) => !weak));
  const above = [...entry.path, readable(entry.heading.slice(0, 300))].join("\n");
  const coverageOf = (text: string): number =>
    Math.min(1, highlighter.weigh(`${above}\n${text}`) / (keywords.strong || 1));
  const plain = quotesOf(entry)
    .map(({ line, text, speaker }) => {
      const words = oneLine(readable(text));
      return { line, quote: text, speaker, text: speaker && !SPEAKER.test(words) ? `${speaker}: ${words}` : words };
    })
    .filter(({ quote, text }) => /[\p{L}\p{N}]/u.test(text) && !LINK_LINE.test(quote))
    .map((sentence, place) => ({ ...sentence, place, coverage: coverageOf(sentence.text) }));
  const passages = passagesOf(entry, hit.file)
    .map(passageText)
    .map((text) => ({ text, cosine: cosineOf(text) }))
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, 30);
  const all = plain.map((sentence, at) => {
    const around = Math.max(plain[at - 1]?.coverage ?? 0, plain[at + 1]?.coverage ?? 0);
    const opening = oneLine(readable(sentence.quote)).slice(0, 40);
    const cosine = passages.find(({ text }) => text.includes(opening))?.cosine ?? 0;
    return { ...sentence, promise: sentence.coverage + around / 2 + cosine };
  });
  const sentences = all
    .toSorted((a, b) => b.promise - a.promise)
    .slice(0, MAX_SENTENCES)
    .sort((a, b) => a.place - b.place);
  const coverage = coverageOf(sentences.map(({ text }) => text).join("\n"));
  return { hit, heading: entry.heading, closeness, coverage, sentences };
}
