// An entry's dates as Emacs's agenda reads them. Times are wall-clock times held as UTC.
import { type Diary, nextDay, wordsOn } from "../diary/evaluate.ts";
import { activeStamps, HOUR, shifted, startOfDay } from "./active-stamps.ts";
import { DAY } from "../civil/days.ts";
import type { Headline, OrgDocument } from "./document.ts";
import type { Repeater } from "./timestamp.ts";
import { plainTitle } from "./titles.ts";

export interface EntryDate {
  readonly kind: "deadline" | "scheduled" | "appointment";
  readonly at: number;
  readonly hasTime: boolean;
  /** The end of `10:00-11:30`, as `11:30`. */
  readonly until: string | null;
  /** How long a range of days goes on, and whether its end has a time. */
  readonly lasts: number;
  readonly endsTimed: boolean;
  readonly repeater: Repeater | null;
  /** A deadline's warning period, or a schedule's delay: whole days, in milliseconds. */
  readonly notice: number;
  /** The days of a diary expression. `at` is then only its time of day. */
  readonly diary?: Diary;
  /** The text of a `%%(…)` line, in which `%d` counts years or turns. */
  readonly words?: string;
}

/** Emacs's `org-deadline-warning-days`. */
const WARNING_DAYS = 14;
const DAYS_IN: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30.4, y: 365.25 };
/** No step is longer than this, which lets a search start near its end. */
const MAX_STEP_MS = { h: HOUR, d: DAY, w: 7 * DAY, m: 31 * DAY, y: 366 * DAY };

/** A diary expression can only be tried day by day. This reaches the next 29 February. */
const MAX_SEARCH_MS = 4 * 366 * DAY;

function noticeOf(kind: EntryDate["kind"], rest: string): number {
  const [, count, unit = ""] = /-(\d{1,5})([hdwmy])(?: |$)/.exec(rest) ?? [];
  const usual = kind === "deadline" ? WARNING_DAYS : 0;
  return DAY * (count && kind !== "appointment" ? Math.floor(Number(count) * (DAYS_IN[unit] ?? 0)) : usual);
}

export function datesOf(doc: OrgDocument, headline: Headline): EntryDate[] {
  const { planning } = headline;
  const stamps = activeStamps(doc, headline);
  return stamps.flatMap(({ start, end, at, hasTime, repeater, rest }, index): EntryDate[] => {
    if (/>--?-?$/.test(doc.text.slice(Math.max(0, start - 4), start))) return [];
    // An active CREATED is a slip, not an appointment.
    if (headline.drawer?.properties.some((line) => line.key === "CREATED" && line.start < start && start < line.end)) {
      return [];
    }
    const planned = start === planning?.deadline?.start ? "deadline" : start === planning?.scheduled?.start;
    const kind = planned === true ? "scheduled" : planned || "appointment";
    const last = /^--?-?</.test(doc.text.slice(end, end + 4)) ? stamps[index + 1] : undefined;
    const until = /^-(\d\d?:\d\d)/.exec(rest)?.[1]?.padStart(5, "0") ?? null;
    const range = { lasts: Math.max(0, (last?.at ?? at) - at), endsTimed: last?.hasTime ?? false };
    return [{ kind, at, hasTime, until, ...range, repeater, notice: noticeOf(kind, rest) }];
  });
}

/** What an entry is called on one of its days. */
export function titleOn({ diary, words }: EntryDate, at: number, title: string): string {
  return (diary && words !== undefined && plainTitle(wordsOn(diary, startOfDay(at), words))) || title;
}

/** The first time, at or after `from`, on which a date or its repeater falls. A diary expression is tried as far as `to`. */
export function nextOccurrence(
  { at, repeater, diary }: EntryDate,
  from: number,
  to = from + MAX_SEARCH_MS,
): number | null {
  if (diary) {
    const day = nextDay(diary, startOfDay(from - at + DAY - 1), to);
    return day === null ? null : day + at;
  }
  if (at >= from || !repeater) return at >= from ? at : null;
  const { count, unit } = repeater;
  let turn = Math.floor((from - at) / (count * MAX_STEP_MS[unit]));
  while (shifted(at, turn * count, unit) < from) turn++;
  return shifted(at, turn * count, unit);
}
