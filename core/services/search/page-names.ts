// Which names recur in the folder. All of it comes from the word index, with no file read.
import { isStopWord } from "../../formats/text/language.ts";
import { type Capitalised, capitalisedIn, pageKey } from "../../formats/text/names.ts";
import { type Entry, fileTitle, readable } from "../../notes/entry.ts";
import { SAVED_PAGE_TAG } from "../../notes/page-rules.ts";
import { entriesWith, frequencies } from "./postings.ts";
import { MARKER } from "./vocabulary.ts";
import { FIELD_SHIFT, FLAG, WORD_BITS, type WordIndex } from "./word-index.ts";

/**
 * `proper`: capitalised in the middle of a sentence. `subject`: it opens a fact. `unsure`: it opens any other sentence,
 * or is the start or the end of a longer run of capitalised words.
 */
const EVIDENCE = ["proper", "subject", "unsure"] as const;
type Evidence = (typeof EVIDENCE)[number];

const MIN_ENTRIES = 2;
/** Of the entries that have a name's words, at least this share write them with capitals. */
const MIN_CAPITALISED = 0.6;
/** Of those, at least this share leave no doubt. The rest only open a sentence with it, or have it in a longer name. */
const MIN_SURE = 0.3;
const MAX_TEXT_LENGTH = 200_000;
/** The fields of `WordIndex` up to this one are an entry's own words, and the next is what stands around it. */
const LAST_OWN_FIELD = 1;

const CALENDAR = ["en", "de"].flatMap((locale) =>
  ([{ month: "long" }, { weekday: "long" }] as const).flatMap((style) => {
    const format = new Intl.DateTimeFormat(locale, style);
    return Array.from({ length: 12 }, (_, at) => pageKey(format.format(new Date(2001, 0, 2 + at * 31))));
  }),
);

/** Months and days have capitals and recur, also cut short, but are no subjects. */
function isCalendarWord(key: string): boolean {
  const short = key.replace(/(?<=...)s$/, "");
  return key.length >= 3 && CALENDAR.some((word) => word === short || (short.length <= 4 && word.startsWith(short)));
}

function evidenceMarker(evidence: Evidence, key: string): string {
  return `${MARKER}${evidence}:${key}`;
}

/** Those of an entry's title and text, and the wiki links among its properties. */
export function namesIn(file: string, entry: Entry, body: string): Capitalised[] {
  const title = readable(entry.heading) || (entry.start === 0 ? fileTitle(file) : "");
  // A title that is all capitalised says nothing of its words.
  const isTitleCase = entry.kind !== "task" && !/(?:^| )\p{Ll}\p{L}{3}/u.test(title);
  const titled = capitalisedIn(title).flatMap((name) => {
    if (isTitleCase) return { ...name, opens: true };
    // A task opens with its verb.
    const rest = name.text.slice(name.text.indexOf(" ") + 1);
    return entry.kind === "task" && name.opens && rest !== name.text ? { text: rest, opens: false } : name;
  });
  const linked = Array.from(entry.asides.matchAll(/\[\[(\p{Lu}[^[\]|#/]{1,60})\]\]/gu), ([, text = ""]) => text);
  const prose = body.slice(0, MAX_TEXT_LENGTH);
  return [...titled, ...capitalisedIn(prose), ...linked.map((text) => ({ text, opens: false }))];
}

export function evidenceMarkers(file: string, entry: Entry, body: string): string[] {
  if (entry.tags.includes(SAVED_PAGE_TAG) || entry.replaced) return [];
  const opening = entry.kind === "fact" ? "subject" : "unsure";
  const markers = namesIn(file, entry, body).flatMap(({ text, opens }) => {
    const key = pageKey(text);
    const parts = Array.from(key.matchAll(/ /g), ({ index }) => [key.slice(0, index), key.slice(index + 1)]).flat();
    return [evidenceMarker(opens ? opening : "proper", key), ...parts.map((part) => evidenceMarker("unsure", part))];
  });
  return [...new Set(markers)];
}

/** The names of one state of the index, as one audience sees them. */
export class NameIndex {
  private readonly index: WordIndex;
  private readonly hidden: number;
  private readonly frequencyOf: (word: number) => number;
  private listed: { key: string; entries: number[] }[] | undefined;
  readonly version: number;

  constructor(index: WordIndex, hidden: number) {
    this.index = index;
    this.version = index.version;
    this.hidden = hidden | FLAG.archive | FLAG.empty;
    this.frequencyOf = frequencies(index);
  }

  /** The entries that have some words in a row: in their own text, or with `around` also in their path or tags. */
  *having(key: string, around: boolean): Generator<number> {
    const { tokens, starts, vocabulary } = this.index;
    const words = key.split(" ").map((word) => vocabulary.find(word));
    if (words.includes(-1)) return;
    if (around && words.length === 1) return yield* this.visible(key);
    const rarest = words.reduce((a, b) => (this.frequencyOf(b) < this.frequencyOf(a) ? b : a));
    for (const entry of this.visible(vocabulary.words[rarest]!)) {
      for (let at = starts[entry]!, last = starts[entry + 1]! - words.length; at <= last; at++) {
        if ((tokens[at]! & WORD_BITS) !== words[0]) continue;
        if (!around && tokens[at]! >>> FIELD_SHIFT > LAST_OWN_FIELD) break;
        if (!words.every((word, place) => (tokens[at + place]! & WORD_BITS) === word)) continue;
        yield entry;
        break;
      }
    }
  }

  /** Whether it is somewhere written as a name, although its words are mostly ordinary ones, as Mark and Rose are. */
  isAmbiguous(key: string): boolean {
    return this.marked("proper", key).length > 0 && !this.isMostlyCapitalised(key, this.capitalised(key).length);
  }

  /** The entries that name it, if it recurs as a name; otherwise none. */
  recurring(key: string): number[] {
    const [proper, subject] = [this.marked("proper", key), this.marked("subject", key)];
    const isCommon = isCalendarWord(key) || key.split(" ").every((word) => isStopWord(word, null));
    if (subject.length < MIN_ENTRIES && (isCommon || proper.length === 0)) return [];
    const entries = this.capitalised(key);
    const isSure = new Set([...proper, ...subject]).size >= MIN_SURE * entries.length;
    return isSure && entries.length >= MIN_ENTRIES && this.isMostlyCapitalised(key, entries.length) ? entries : [];
  }

  /** Every recurring name, the most mentioned first. */
  all(): readonly { key: string; entries: number[] }[] {
    return (this.listed ??= [...new Set([...this.keys("proper", ""), ...this.keys("subject", "")])]
      .map((key) => ({ key, entries: this.recurring(key) }))
      .filter(({ entries }) => entries.length > 0)
      .sort((a, b) => b.entries.length - a.entries.length || (a.key < b.key ? -1 : 1)));
  }

  /** The names that begin with another, as "tom baker" does with "tom". */
  longer(key: string): string[] {
    const keys = (["proper", "subject"] as const).flatMap((evidence) =>
      this.keys(evidence, `${key} `).filter((own) => this.marked(evidence, own).length > 0),
    );
    return [...new Set(keys)];
  }

  private keys(evidence: Evidence, prefix: string): string[] {
    const { vocabulary } = this.index;
    const { length } = evidenceMarker(evidence, "");
    return vocabulary
      .startingWith(evidenceMarker(evidence, prefix))
      .map((word) => vocabulary.words[word]!.slice(length));
  }

  private visible(word: string): number[] {
    return entriesWith(this.index, word).filter((entry) => !(this.index.flags[entry]! & this.hidden));
  }

  private marked(evidence: Evidence, key: string): number[] {
    return this.visible(evidenceMarker(evidence, key));
  }

  /** "Met Priya" and "Priya Shah" count for Priya, once she has been seen alone. */
  private capitalised(key: string): number[] {
    return [...new Set(EVIDENCE.flatMap((evidence) => this.marked(evidence, key)))];
  }

  private isMostlyCapitalised(key: string, capitalised: number): boolean {
    const most = Math.floor(capitalised / MIN_CAPITALISED);
    const entries = this.having(key, false);
    for (let count = 0; count <= most; count++) if (entries.next().done) return true;
    return false;
  }
}

const known = new WeakMap<WordIndex, Map<number, NameIndex>>();

/** `hidden` is the flags of the entries that do not count. */
export function nameIndexOf(index: WordIndex, hidden: number): NameIndex {
  const views = known.get(index) ?? new Map<number, NameIndex>();
  known.set(index, views);
  if (views.get(hidden)?.version !== index.version) views.set(hidden, new NameIndex(index, hidden));
  return views.get(hidden)!;
}
