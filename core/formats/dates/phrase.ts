// Reads one date phrase, part by part, in whichever language it is in.
import {
  type DateParts,
  type DatePhrase,
  isRepeat,
  type Meaning,
  mergeParts,
  namesDay,
  namesTime,
  type ReadOptions,
  todayOf,
} from "./date-parts.ts";
import { DAY_MEANINGS } from "./days.ts";
import { endsClause, type Form, formsIn, plainForm } from "./grammar.ts";
import { chooseReading, possibleLanguages } from "./language-choice.ts";
import type { DateLanguage, FormName, Lead } from "./languages/row.ts";
import { REPEAT_MEANINGS } from "./repeats.ts";
import { cached, sourceOf } from "./patterns.ts";
import { TIME_MEANINGS } from "./times.ts";

interface Reached {
  readonly said: DateParts;
  readonly end: number;
}

type Joiner = keyof DateLanguage["leads"];

const MEANINGS: Readonly<Record<FormName, Meaning>> = { ...DAY_MEANINGS, ...TIME_MEANINGS, ...REPEAT_MEANINGS };
const MAX_PARTS = 8;
const BOUNDS: Partial<Record<Joiner, "firstDay" | "lastDay">> = {
  starting: "firstDay",
  from: "firstDay",
  until: "lastDay",
  through: "lastDay",
};

const leadPattern = cached((written: string) => new RegExp(`${sourceOf(written)} `, "y"));

function longest<Each extends { readonly end: number }>(found: readonly (Each | null)[]): Each | null {
  return found.reduce((best, each) => (each && each.end > (best?.end ?? -1) ? each : best), null);
}

/** Where one word means both "until" and "by", "every week bis Friday" is a deadline that repeats. */
function isRecurringDeadline({ repeater = "", weekdays }: DateParts, end: DateParts): boolean {
  if (repeater.endsWith("w") && !weekdays) return end.weekday !== undefined && end.day === undefined;
  return repeater.endsWith("m") && end.dayOfMonth !== undefined;
}

/** Reads the phrases of one text in one language. */
class LanguageReader {
  private readonly plain: string;
  private readonly language: DateLanguage;
  private readonly options: ReadOptions;
  private readonly forms: readonly Form[];

  constructor(plain: string, language: DateLanguage, options: ReadOptions) {
    [this.plain, this.language, this.options] = [plain, language, options];
    this.forms = formsIn(plain, language);
  }

  /** `repeat` is one that the sentence has elsewhere. */
  phraseAt(start: number, repeat: DateParts | undefined): DatePhrase | null {
    const { language, options } = this;
    const bounds: Lead[] = repeat || options.periods ? ["until", "from"] : [];
    // "What is due next week?" asks about that week alone, and its "due" is the question's own.
    const leads: (Lead | null)[] = [
      ...bounds,
      null,
      "by",
      "on",
      "starting",
      ...(options.periods ? [] : (["due"] as const)),
    ];
    if (this.forms.length === 0) return null;
    return longest(
      leads.map((lead) => {
        const from = lead ? this.after(lead, start) : start;
        if (from === null) return null;
        let phrase = this.step(from, {}, lead, repeat, options.expected);
        for (let parts = 1, next = phrase; next && parts < MAX_PARTS; parts++) {
          phrase = next;
          next = this.further(next, repeat);
        }
        return phrase && { ...phrase, language, lead, start, from };
      }),
    );
  }

  /** The offset after a lead that stands at another. */
  private after(joiner: Joiner, at: number): number | null {
    const pattern = leadPattern(this.language.leads[joiner]);
    pattern.lastIndex = at;
    return pattern.test(this.plain) ? pattern.lastIndex : null;
  }

  private further({ said, end }: Reached, outer: DateParts | undefined): Reached | null {
    const gap = /^,? /.exec(this.plain.slice(end, end + 2))?.[0].length;
    if (!gap) return null;
    const repeat = isRepeat(said) ? said : outer;
    const bounds: Joiner[] = repeat ? ["until", "from", ...(said.firstDay ? (["through"] as const) : [])] : [];
    const steps = [...bounds, null, "on" as const, "of" as const, "starting" as const].map((joiner) => {
      const at = joiner ? this.after(joiner, end + gap) : end + gap;
      return at === null ? null : this.step(at, said, joiner, repeat);
    });
    const from = this.after("from", end + gap);
    return longest([...steps, from === null ? null : this.part(from, said, true, repeat)]);
  }

  private step(
    at: number,
    before: DateParts,
    joiner: Joiner | null,
    repeat?: DateParts,
    expected = false,
  ): Reached | null {
    const bound = joiner && BOUNDS[joiner];
    if (!bound || this.options.periods) return this.part(at, before, joiner !== null, repeat, expected);
    const day = this.dayAt(at, repeat);
    if (!day) {
      // "From 2 to 6 May" and "from Monday to Friday" have both their ends already.
      const range = joiner === "from" ? this.part(at, before, true, repeat) : null;
      return range && (range.said.listed ?? range.said.lastDay) !== (before.listed ?? before.lastDay) ? range : null;
    }
    if (joiner === "until" && this.language.untilIsBy && repeat && isRecurringDeadline(repeat, day.said)) return null;
    const said = mergeParts(before, { [bound]: day.said });
    return said && { said, end: day.end };
  }

  /** The parts that name a day, such as "Friday 3 May", without any time that follows. */
  private dayAt(at: number, repeat: DateParts | undefined): Reached | null {
    const isDay = (found: Reached | null): found is Reached =>
      !!found &&
      !namesTime(found.said) &&
      !isRepeat(found.said) &&
      !found.said.listed &&
      !found.said.firstDay &&
      !found.said.lastDay &&
      !found.said.lasts;
    const first = this.part(at, {}, true, repeat);
    if (!isDay(first) || !(namesDay(first.said) || first.said.period || first.said.unclear)) return null;
    const more = this.further(first, undefined);
    return isDay(more) ? more : first;
  }

  private part(at: number, before: DateParts, led: boolean, repeat?: DateParts, expected = false): Reached | null {
    const { plain, language, options } = this;
    let best: Reached | null = null;
    for (const form of this.forms) {
      const match = form.match(plain, at);
      if (
        !match ||
        match.end <= (best?.end ?? at) ||
        (/[^\0-\x7F]/.test(plain.charAt(match.end)) && /\p{L}/u.test(plain.charAt(match.end)))
      )
        continue;
      const { slots, end } = match;
      const isEnd = (): boolean => endsClause(plain, end, language);
      if (form.needsClauseEnd && !isEnd()) continue;
      const text = { words: plain.slice(at, end), rest: plain.slice(end, end + 20), at, endsClause: isEnd };
      const context = { ...options, ...text, today: todayOf(options.now), expected, language, before, led, repeat };
      const part = MEANINGS[form.name](slots, context);
      const said = part && mergeParts(before, part);
      if (said) best = { said, end };
    }
    return best;
  }
}

/** The one reader of dates: for a task's title, a field, a search, a question or a log. */
export class DateReader {
  readonly line: string;
  readonly plain: string;
  private readonly options: ReadOptions;
  private readonly readers: readonly LanguageReader[];

  /** `plain` is the line's `plainForm`, in which the caller may have blanked what is not to be read. */
  constructor(line: string, plain: string, options: ReadOptions, languages?: readonly DateLanguage[]) {
    [this.line, this.plain, this.options] = [line, plain, options];
    this.readers = (languages ?? possibleLanguages(this, options)).map(
      (language) => new LanguageReader(plain, language, options),
    );
  }

  /** The longest phrase that starts at an offset. */
  phraseAt(start: number, repeat?: DateParts): DatePhrase | null {
    const readings = this.readers.flatMap((reader) => reader.phraseAt(start, repeat) ?? []);
    return readings.length > 0 ? chooseReading(this, readings, this.options) : null;
  }

  /** Every phrase, in order. */
  *phrases(repeat?: DateParts): Generator<DatePhrase> {
    let reached = 0;
    for (const { index } of this.plain.matchAll(/(?<![^\s(¿¡"“„*:])[a-z\d@+.]/g)) {
      // Only a question or a log is read after a quote or a colon.
      if (index < reached || (!this.options.periods && /[^ (¿¡]/.test(this.plain.charAt(index - 1)))) continue;
      const phrase = this.phraseAt(index, repeat);
      if (!phrase) continue;
      reached = phrase.end;
      yield phrase;
    }
  }
}

/** A phrase where one is expected: after `due:`, or in a field of its own. "next-week" reads as "next week". */
export function readDateField(text: string, now: Date): DatePhrase | null {
  const plain = plainForm(text);
  const options = { now, looking: "ahead", expected: true } as const;
  const spaced = plain.replaceAll(/(?<=[a-z])(?<!\d ?[ap]m)[_-](?=[a-z\d])/g, " ");
  const phrase = longest(
    [...new Set([plain, spaced])].map((words) => new DateReader(text, words, options).phraseAt(0)),
  );
  return phrase && !/^[_-][\p{L}\p{N}]/u.test(text.slice(phrase.end)) ? phrase : null;
}
