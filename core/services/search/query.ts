import { DAY } from "../../formats/civil/days.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { type Period, periodIn } from "../../formats/dates/periods.ts";
import { isUnspaced, tokenize } from "../../formats/text/tokenize.ts";
import { searchForm } from "../../formats/text/words.ts";

/** The rest of a longer query is ignored. */
export const MAX_QUERY_LENGTH = 2000;
const MAX_WORDS = 64;

export interface Query {
  /** Folded, in order. Any of them makes a match. */
  readonly words: readonly string[];
  /** The word that is still being typed. */
  readonly open: string | null;
  /** Each must stand in an entry, word for word. */
  readonly phrases: readonly (readonly string[])[];
  /** An entry needs one tag of each list. */
  readonly tags: readonly (readonly string[])[];
  /** An entry needs one of these states, and one of these places. */
  readonly states: readonly string[];
  readonly places: readonly string[];
  /** An entry must belong to it, or with `written` have been written in it. */
  readonly period?: (Period & { readonly written?: boolean }) | undefined;
  /** The query without its filters: what it means. */
  readonly text: string;
}

const FILTER_OR_PHRASE = /(?<!\S)(tag|todo|in|after|before):(?:"([^"]*)"?|(\S*))|["“„]([^"“”„]*)(["“”]?)/giu;

/** In a script without spaces, pairs of characters are searched for, and a single one only where it stands alone. */
function searchedWords(text: string): string[] {
  const words = tokenize(text);
  const isPair = (word = ""): boolean => word !== "" && isUnspaced(word) && Array.from(word).length > 1;
  return words.filter(
    (word, at) => !isUnspaced(word) || isPair(word) || !(isPair(words[at - 1]) || isPair(words[at + 1])),
  );
}

/** A question or a note's text as a query: its words count, and nothing in it is syntax. */
export function plainQuery(text: string): Query {
  const kept = text.slice(0, MAX_QUERY_LENGTH).replaceAll(/\s+/g, " ").trim();
  const words = searchedWords(kept).slice(0, MAX_WORDS);
  return { words, open: null, phrases: [], tags: [], states: [], places: [], text: kept };
}

/** `after:` takes in the day or period that it names, and `before:` does not. One that names none is still being typed. */
function boundsOf(after: string | undefined, before: string | undefined, now: Date): Query["period"] {
  const [from, until] = [after, before].map((value) => {
    const text = value?.replaceAll(/_|(?<=\p{L})-/gu, " ") ?? "";
    return periodIn(text, now, { looking: "back", expected: true })?.from;
  });
  const to = until && isoDay(new Date(new Date(`${until}T12:00`).getTime() - DAY));
  return (from ?? to) ? { from: from ?? "1900-01-01", to: to ?? "9999-12-31", written: true } : undefined;
}

/** Any text is a query. A quote that is not closed yet, and a filter with no value yet, are ignored. */
export function parseQuery(typed: string, now = new Date()): Query {
  const phrases: string[][] = [];
  const filters = {
    tag: [] as string[][],
    todo: [] as string[][],
    in: [] as string[][],
    after: [] as string[][],
    before: [] as string[][],
  };
  const rest = typed
    .slice(0, MAX_QUERY_LENGTH)
    .replaceAll(
      FILTER_OR_PHRASE,
      (_, key?: string, quoted?: string, bare?: string, phrase?: string, close?: string) => {
        if (key === undefined) {
          if (close) phrases.push(tokenize(phrase ?? ""));
          return close ? ` ${phrase} ` : ` ${phrase}`;
        }
        const values = (quoted === undefined ? (bare ?? "").split(",") : [quoted]).map((value) =>
          searchForm(value).replaceAll(/^(?:[#:]|\.?\/)|[:/]$/g, ""),
        );
        if (values.some(Boolean)) filters[key.toLowerCase() as keyof typeof filters].push(values.filter(Boolean));
        return " ";
      },
    );
  const plain = plainQuery(rest);
  return {
    ...plain,
    open: /[\p{L}\p{N}\p{M}]$/u.test(rest) ? (plain.words.at(-1) ?? null) : null,
    phrases: phrases.filter((words) => words.length > 0).slice(0, 8),
    period: boundsOf(filters.after.flat()[0], filters.before.flat()[0], now),
    tags: filters.tag.slice(0, 16),
    states: filters.todo.flat().slice(0, 16),
    places: filters.in.flat().slice(0, 16),
  };
}

export function hasFilters({ tags, states, places, period }: Query): boolean {
  return tags.length + states.length + places.length > 0 || period !== undefined;
}
