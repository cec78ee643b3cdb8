// Which targets a query means. Search takes any one word for a match; a change to the notes needs nearly all of them.
import { bodyText } from "../../formats/org/body.ts";
import { property } from "../../formats/org/document.ts";
import { fileTitle, readable } from "../../notes/entry.ts";
import { COMMON, eachLanguage, languageByStopWords, stem, stopWordMask } from "../../formats/text/language.ts";
import { parseQuery } from "../../services/search/query.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Settings } from "../../settings/types.ts";
import type { Target } from "../../notes/targets/target.ts";

export interface Match {
  readonly target: Target;
  /** The share of the query's words that it or the titles above it hold. */
  readonly coverage: number;
  /** Orders matches of equal coverage: the more of its own words the query names, the higher. */
  readonly closeness: number;
  /** It is one thought, such as a capture or a generated note, so its text counted as well as its title. */
  readonly single: boolean;
}

interface Wanted {
  readonly word: string;
  readonly stems: readonly string[];
}

const MIN_COVERAGE = 0.6;
const MAX_TEXT_LENGTH = 20_000;
/** Words for what is to be changed, as in "the note about rice". They need not be in it. */
const ASIDES = new Set(["note", "notes", "fact", "thing", "section", "entry", "task"]);

/** Anything larger than one thought answers to its title only: a word inside it names that line, not the whole. */
function textOf(target: Target, single: boolean): string {
  const { source, headline, kind, own } = target;
  const { doc } = source;
  if (kind === "fact" || kind === "text") return doc.text.slice(target.start, (own ?? target).end);
  const name = (): string => /^\uFEFF?# (.*)/.exec(doc.text)?.[1] ?? fileTitle(source.file);
  const title = headline?.title ?? doc.title ?? name();
  return single ? `${title}\n${bodyText(doc, headline).split(/^Source: /m)[0]}` : title;
}

export class Matcher {
  private readonly wanted: readonly Wanted[];
  private readonly phrases: readonly string[];
  private readonly languages: readonly number[];
  private readonly verdicts = new Map<string, readonly Wanted[]>();
  private readonly settings: Settings;

  constructor(typed: string, settings: Settings) {
    const { words, phrases } = parseQuery(typed);
    const language = languageByStopWords(words.map(stopWordMask));
    this.languages = [...eachLanguage(COMMON | language)];
    // A denial is part of what is meant, though search skips it.
    const telling = words.filter((word) => !(stopWordMask(word) & (language | 1)) || /^(?:not?|never|\d+)$/.test(word));
    const named = telling.filter((word) => !ASIDES.has(word));
    const chosen = [named, telling].find((list) => list.length > 0) ?? [];
    this.wanted = [...new Set(chosen)].map((word) => ({ word, stems: this.stemsOf(word) }));
    this.phrases = phrases.map((phrase) => ` ${phrase.join(" ")} `);
    this.settings = settings;
  }

  match(target: Target): Match | null {
    const single = this.isSingle(target);
    const words = tokenize(readable(textOf(target, single).slice(0, MAX_TEXT_LENGTH)));
    const own = this.foundIn(words);
    if (own.size === 0 || !this.phrases.every((phrase) => ` ${words.join(" ")} `.includes(phrase))) return null;
    const above = this.foundIn(tokenize(target.path.join("\n")));
    const found = new Set([...own, ...above]);
    // "Room 12" never means room 14.
    if (this.wanted.some((wanted) => /^\d+$/.test(wanted.word) && !found.has(wanted))) return null;
    const coverage = found.size / this.wanted.length;
    const closeness = own.size / this.wanted.length + own.size / words.length;
    return coverage >= MIN_COVERAGE ? { target, coverage, closeness, single } : null;
  }

  private isSingle({ source, kind, headline }: Target): boolean {
    const { assistant, layout } = this.settings;
    if (kind === "note") return property(source.doc, "AUTHOR") === assistant;
    if (kind !== "entry" || !headline || headline.children.length > 0) return false;
    return source.file === layout.inbox || property(headline, "AUTHOR") !== null;
  }

  private stemsOf(word: string): string[] {
    return this.languages.map((language) => stem(word, language));
  }

  private foundIn(words: readonly string[]): Set<Wanted> {
    return new Set(
      words.flatMap((word) => {
        let verdict = this.verdicts.get(word);
        if (!verdict) {
          // Stems keep their first letters, which spares stemming most words.
          const near = this.wanted.filter((wanted) => wanted.word.slice(0, 2) === word.slice(0, 2));
          const stems = near.length > 0 ? this.stemsOf(word) : [];
          verdict = near.filter((wanted) => wanted.stems.some((own, at) => own === stems[at]));
          this.verdicts.set(word, verdict);
        }
        return verdict;
      }),
    );
  }
}
