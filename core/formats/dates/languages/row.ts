/**
 * All that the date reader knows of one language. Every string is a regular expression for text in lower case with no
 * accents, in which `( )` does not capture. A line break is one more `|`. A list has a comma and white space between
 * its members.
 */
export interface DateLanguage {
  /** ISO 639-1. */
  readonly code: string;
  readonly vocabulary: Vocabulary;
  /** Pieces that the forms name in braces, beside the slots of `slots.ts`. */
  readonly pieces: Readonly<Record<string, string>>;
  /** Each line is one pattern. One that ends in `$` counts only at the end of a clause. */
  readonly forms: Readonly<Partial<Record<FormName, string>>>;
  readonly leads: Readonly<Record<Lead | Joiner, string>>;
  readonly prose: ProseWords;
  /** 3/4 is 3 April. */
  readonly dayFirst?: boolean;
  /** Its writers say "at 20" for the evening, so "at 8" is likelier to be the morning. */
  readonly uses24Hours?: boolean;
  /** A full stop after a number makes it an ordinal, and so ends no sentence. */
  readonly dottedOrdinals?: boolean;
  readonly capitalisesNouns?: boolean;
  /** One word means both "until Friday" and "by Friday". */
  readonly untilIsBy?: boolean;
}

/** What stands before a date: its day, a day to be done by, a deadline by that name, or the first or last day of a repeat. */
export type Lead = "on" | "by" | "due" | "starting" | "from" | "until";
/** These stand only inside a phrase. `through` follows a first day. */
type Joiner = "of" | "through";

export interface Vocabulary {
  /** A list, from Sunday. */
  readonly weekdays: string;
  /** A list. These are other words too, so they count only in the forms that name them. */
  readonly shortWeekdays: string;
  /** Between the weekdays of a list, and between the two ends of a run of them. */
  readonly and: string;
  readonly through: string;
  /** A list. */
  readonly months: string;
  /** A list: 1 to 20, then 30, 40, 50, 60, 70, 80 and 90, as far as the row goes. */
  readonly numbers: string;
  /** The same for ordinals. */
  readonly ordinals: string;
  /** How `{tens}` and `{ones}` make one number. */
  readonly compound: string;
  /** What follows the digits of an ordinal. */
  readonly ordinalSuffix: string;
  /** Days of the month are said as "three May". */
  readonly cardinalDays?: boolean;
  /** The forms of "one" that are the indefinite article, and so never a day. */
  readonly article?: string;
  /** Words for a count that are not numbers, by their value. */
  readonly counts: Readonly<Record<number, string>>;
  /** Parts of an hour, by their minutes. */
  readonly fractions: Readonly<Record<number, string>>;
  /** As in "the last Friday of the month". */
  readonly final: string;
  /** A list: minute, hour, day, week, fortnight, weekend, month, quarter and year. */
  readonly units: string;
  /** A list: last, this, coming, next, and the one after next. */
  readonly directions: string;
  /** A list: morning, late morning, lunchtime, afternoon, evening and night. */
  readonly dayParts: string;
  /** "Daily" and its like, by their Org repeater. */
  readonly adverbs: Readonly<Record<string, string>>;
  /** Times in digits that can be nothing else, beside 14:30. */
  readonly clocks: string;
  readonly noon: string;
  readonly midnight: string;
}

/** What tells a date that is meant from one that is only mentioned, and this language from the others. */
export interface ProseWords {
  /** Small words and everyday verbs, which show a line to be in this language. */
  readonly common: string;
  /** Letters and endings that show the same, in a word as it was typed. */
  readonly spelling?: string;
  /** Date words under four letters that no other language has, and longer ones that are other words or names too. */
  readonly distinctive?: string;
  readonly ambiguous: string;
  /** Words that a date or a number before them does not describe or count. */
  readonly linking: string;
  /** A phrase that opens with one of these stands by itself, as in "look for it on Monday". */
  readonly prepositions: string;
  /** After one of these, a date describes something: "the Friday train", "notes from Monday". */
  readonly describing: string;
  /** The same, even before a preposition. */
  readonly negating: string;
  /** "The party is on Saturday" says when the party is. */
  readonly stating: string;
  /** After one of these, a date may as well be what the task is about: "book a table for Saturday". "For" is first. */
  readonly doubtful: string;
  /** With one of these verbs, "for Friday" is a deadline. */
  readonly delivering?: string;
  /** A date after one of these belongs to what is said or asked. */
  readonly subordinating?: string;
  /** Verbs whose object has a title. */
  readonly takesTitle: string;
  /** Names and idioms that hold a date word. */
  readonly idioms: string;
  /** A list of plain words for today and the days around it, against which a misspelling is held. */
  readonly nearDays: string;
  /** The same for days, weeks and months. */
  readonly spans: string;
  /** Other words that may name a day. */
  readonly dayWords: string;
  /** Beside a weekday, these say which one is meant: "week 45", "the following". */
  readonly qualifiers: string;
  /** "And" and "or", between two days. */
  readonly joining: string;
  /** Days that are known by a name. */
  readonly holidays: string;
  /** Words that may end or interrupt a repeat. */
  readonly limits: string;
  /** Words that do so only if a date word follows, as in "for the rest of the month". */
  readonly limiting: string;
  /** What is done in the evening, which puts "at 9" in doubt. */
  readonly evening: string;
  /** As typed: phrases that are as often other things. */
  readonly otherWords?: string;
  /** For a language in which a date can describe the noun after it, as in "Sunday lunch". */
  readonly adjuncts?: Adjuncts;
}

export interface Adjuncts {
  /** Phrases that describe no noun, so that any word may follow them. */
  readonly adverbial: string;
  /** A task that opens with its day goes on with one of these. */
  readonly verbs: string;
  /** Verbs whose object is a person, and those whose object may be a day. */
  readonly takesName: string;
  readonly takesDay: string;
  /** "The parcel delivered on Monday" is a report, unless it has a causative: "get the car serviced on Monday". */
  readonly participles: string;
  readonly causatives: string;
  /** As typed: date words that have a capital only in a title. */
  readonly titleCase: string;
}

export type DayForm =
  | "dayBeforeYesterday"
  | "yesterday"
  | "today"
  | "tomorrow"
  | "dayAfterTomorrow"
  | "now"
  | "weekday"
  /** Only after a lead, or where a date is expected. */
  | "shortWeekday"
  /** Two or more, which are a date only in a repeat. */
  | "weekdayList"
  /** "Next week". */
  | "period"
  /** "The week", in a question. */
  | "currentPeriod"
  | "lastYear"
  | "weekend"
  | "endOfPeriod"
  | "endOfMonth"
  | "endOfDay"
  /** "In 3 days", "in an hour and a half", "within 3 days", and "3 days" where a date is expected. */
  | "inSpan"
  | "inSpanAndAHalf"
  | "withinSpan"
  | "bareSpan"
  | "ago"
  /** "A week from Friday", "a week from today", "a week from tomorrow", "Friday in two weeks". */
  | "spanFromWeekday"
  | "spanFromToday"
  | "spanFromTomorrow"
  | "weekdayInSpan"
  | "calendarDay"
  | "dayRange"
  | "dayOfMonth"
  /** Only after a lead, a weekday or a monthly repeat; and only after a weekday. */
  | "bareDayOfMonth"
  | "dayAfterWeekday"
  /** "In May", and "May" where a date is expected. */
  | "month"
  | "bareMonth"
  | "year"
  | "isoDate"
  | "isoMonth"
  | "dottedDate"
  | "slashedDate"
  | "orgSpan"
  /** After a date, it makes that a deadline. */
  | "atTheLatest"
  /** These are pointed out and left. */
  | "vagueDay"
  | "minutesOrMonths"
  | "onceOrWeekly";

export type TimeForm =
  | "time"
  /** "At 10" before any word, which counts only after a day or at the start. */
  | "looseHour"
  /** "14h", which may also be how long something takes. */
  | "bareTime"
  /** With a `{fraction}`, these count from that much into the hour before, as in "halb drei". */
  | "pastHour"
  | "toHour"
  | "timeRange"
  /** "9 to 5", after a day. */
  | "bareTimeRange"
  /** After a day or a time; by itself; and as "this evening". */
  | "dayPart"
  | "dayPartAlone"
  | "firstThing"
  | "todayPart"
  | "tonight"
  | "lastNight"
  | "vagueTime"
  | "timeZone";

export type RepeatForm =
  | "every"
  | "everyAdverb"
  | "everyWeekday"
  | "everyWorkday"
  | "everyWeekend"
  | "everyDayPart"
  | "everyDayOfMonth"
  | "everyMonthEnd"
  /** The day itself is the next part. */
  | "everyYear"
  /** "The last Friday of every month"; and "the last Friday", of a month that is named or that another part repeats. */
  | "everyNthWeekday"
  | "nthWeekday"
  | "lasting"
  | "notInOrg"
  | "twiceOrHalf"
  | "secondOrOther"
  | "repeater"
  | "notice";

export type FormName = DayForm | TimeForm | RepeatForm;
