import { stemmer as danish } from "@orama/stemmers/danish";
import { stemmer as dutch } from "@orama/stemmers/dutch";
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as finnish } from "@orama/stemmers/finnish";
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as hungarian } from "@orama/stemmers/hungarian";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as norwegian } from "@orama/stemmers/norwegian";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as romanian } from "@orama/stemmers/romanian";
import { stemmer as russian } from "@orama/stemmers/russian";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import { stemmer as swedish } from "@orama/stemmers/swedish";
import { stemmer as turkish } from "@orama/stemmers/turkish";
import { stemmer as ukrainian } from "@orama/stemmers/ukrainian";
import { stopwords as danishStops } from "@orama/stopwords/danish";
import { stopwords as dutchStops } from "@orama/stopwords/dutch";
import { stopwords as englishStops } from "@orama/stopwords/english";
import { stopwords as finnishStops } from "@orama/stopwords/finnish";
import { stopwords as frenchStops } from "@orama/stopwords/french";
import { stopwords as germanStops } from "@orama/stopwords/german";
import { stopwords as hungarianStops } from "@orama/stopwords/hungarian";
import { stopwords as italianStops } from "@orama/stopwords/italian";
import { stopwords as norwegianStops } from "@orama/stopwords/norwegian";
import { stopwords as portugueseStops } from "@orama/stopwords/portuguese";
import { stopwords as romanianStops } from "@orama/stopwords/romanian";
import { stopwords as russianStops } from "@orama/stopwords/russian";
import { stopwords as spanishStops } from "@orama/stopwords/spanish";
import { stopwords as swedishStops } from "@orama/stopwords/swedish";
import { stopwords as turkishStops } from "@orama/stopwords/turkish";
import { stopwords as ukrainianStops } from "@orama/stopwords/ukrainian";
import { CZECH_STOPWORDS, czechStem } from "./languages/czech.ts";
import { searchForm } from "./tokenize.ts";

// A set of languages is a bit mask over this list. The cache stores masks, so a change here needs a new cache version.
const LANGUAGES: readonly (readonly [stem: (word: string) => string, stops: readonly string[]])[] = [
  [english, englishStops],
  [czechStem, CZECH_STOPWORDS],
  [russian, russianStops],
  [german, germanStops],
  [spanish, spanishStops],
  [french, frenchStops],
  [italian, italianStops],
  [portuguese, portugueseStops],
  [romanian, romanianStops],
  [dutch, dutchStops],
  [swedish, swedishStops],
  [danish, danishStops],
  [norwegian, norwegianStops],
  [finnish, finnishStops],
  [hungarian, hungarianStops],
  [turkish, turkishStops],
  [ukrainian, ukrainianStops],
];

export const ENGLISH = 1;
/** Marks a text too short to tell. */
export const UNKNOWN = 1 << 30;
/** What such a text may be in, besides the languages of the other notes: English, Czech and Russian. */
export const ALWAYS_TRIED = 0b111;

const STOPS = new Map<string, number>();
for (const [at, [, stops]] of LANGUAGES.entries()) {
  for (const word of stops.map(searchForm)) STOPS.set(word, (STOPS.get(word) ?? 0) | (1 << at));
}

/** The languages in which a folded word is a stop word. */
export function stopIn(word: string): number {
  return STOPS.get(word) ?? 0;
}

export function* eachLanguage(mask: number): Generator<number> {
  for (let at = 0; at < LANGUAGES.length; at++) if (mask & (1 << at)) yield 1 << at;
}

export function stem(language: number, word: string): string {
  return LANGUAGES[31 - Math.clz32(language)]?.[0](word) ?? word;
}

/** The language whose stop words a text has most of, given `stopIn` of each of its words. */
export function electLanguage(masks: readonly number[]): number {
  const votes = LANGUAGES.map(() => 0);
  for (const mask of masks) {
    for (let rest = mask; rest !== 0; rest &= rest - 1) votes[31 - Math.clz32(rest & -rest)]!++;
  }
  // The long lists hold many short words of other languages, so English and Czech get a head start.
  const scores = votes.map((count, at) => (at < 2 ? count * 1.3 : count));
  const best = scores.indexOf(Math.max(...scores));
  const lead = scores[best]! - Math.max(...scores.filter((_, at) => at !== best));
  return votes[best]! >= Math.max(2, masks.length / 10) && lead >= 0.5 ? 1 << best : UNKNOWN;
}
