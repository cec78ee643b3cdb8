import type { Term } from "./keyword.ts";
import { formulaAround } from "../../formats/formulas.ts";
import { eachWord } from "../../formats/text/tokenize.ts";

/** UTF-16 offsets; the end is exclusive. */
export type Range = [start: number, end: number];

interface Match {
  readonly start: number;
  readonly end: number;
  readonly term: Term;
}

const SNIPPET_LENGTH = 180;
const LEAD = 40;

/** Finds a query's terms in texts. */
export class Highlighter {
  private readonly terms = new Map<string, Term>();

  constructor(terms: readonly Term[]) {
    for (const term of terms) for (const word of term.words) if (!this.terms.has(word)) this.terms.set(word, term);
  }

  /** The summed weight of the terms that a text has. */
  weigh(text: string): number {
    return [...new Set(this.matches(text).map(({ term }) => term))].reduce((sum, term) => sum + term.weight, 0);
  }

  /** Stop words are marked only next to another match. */
  ranges(text: string): Range[] {
    const runs: { range: Range; weak: boolean }[] = [];
    for (const { start, end, term } of this.matches(text)) {
      const last = runs.at(-1);
      if (last && (start <= last.range[1] || text.slice(last.range[1], start) === " ")) {
        last.range[1] = Math.max(last.range[1], end);
        last.weak &&= term.weak;
      } else runs.push({ range: [start, end], weak: term.weak });
    }
    return runs.filter(({ weak }) => !weak).map(({ range }) => range);
  }

  /** Where the stretch of a text with the most of the query starts, and its weight; null if it has none. */
  densest(text: string): { at: number; weight: number } | null {
    const matches = this.matches(text).filter(({ term }) => !term.weak);
    const inWindow = new Map<Term, number>();
    let found: { at: number; weight: number } | null = null;
    let [ahead, weight] = [0, 0];
    for (const match of matches) {
      for (
        ;
        ahead < matches.length && matches[ahead]!.end <= Math.max(match.end, match.start + SNIPPET_LENGTH - LEAD);
        ahead++
      ) {
        const { term } = matches[ahead]!;
        if (!inWindow.get(term)) weight += term.weight;
        inWindow.set(term, (inWindow.get(term) ?? 0) + 1);
      }
      if (!found || weight > found.weight + 1e-6) found = { at: match.start, weight };
      inWindow.set(match.term, (inWindow.get(match.term) ?? 1) - 1);
      if (inWindow.get(match.term) === 0) weight -= match.term.weight;
    }
    return found;
  }

  private matches(text: string): Match[] {
    const found: Match[] = [];
    if (this.terms.size === 0) return found;
    eachWord(text, (word, start, end) => {
      const term = this.terms.get(word);
      if (term) found.push({ start, end, term });
    });
    return found;
  }
}

/** One line of a text that takes in an offset, cut between words. It starts within no formula. */
export function excerpt(text: string, at: number): string {
  const near = at < SNIPPET_LENGTH / 2 ? 0 : Math.max(0, Math.min(at - LEAD, text.length - SNIPPET_LENGTH));
  const word =
    near > 0 ? near + (/^\S{0,25}\s|^[\uDC00-\uDFFF]/.exec(text.slice(near, near + 26))?.[0].length ?? 0) : 0;
  const formula = word > 0 ? formulaAround(text, word) : undefined;
  const from = !formula ? word : formula.end <= at ? formula.end : formula.start;
  const [before, to] = [from > 0, Math.max(near + SNIPPET_LENGTH, formula?.end ?? 0)];
  let piece = text.slice(from, to);
  if (to < text.length && to !== formula?.end) piece = piece.replace(/\s\S{0,25}$|[\uD800-\uDBFF]$/, "");
  return `${before ? "…" : ""}${piece.replaceAll(/\s+/g, " ").trim()}${to < text.length ? "…" : ""}`;
}
