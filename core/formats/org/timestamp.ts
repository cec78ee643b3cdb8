import { hoursAndMinutes } from "../civil/days.ts";

const DAY_NAMES = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

// Any day name or none, since Emacs and Orgzly write it in the user's language.
const STAMP = /^([<[])(\d{4})-(\d\d)-(\d\d)(?: +[^\]+\d> .-][^\]+\d> -]*)?(?: +(\d\d?):(\d\d))?((?:[ -][^\]>]*)?)[\]>]/;
const REPEATER = / ([.+]?\+)(\d{1,5})([hdwmy])/;

export interface Timestamp {
  /** Local time; midnight when the stamp has no time. */
  readonly date: Date;
  readonly hasTime: boolean;
  readonly active: boolean;
  /** The same wall-clock time held as UTC, so that summer time cannot shift it. */
  readonly at: number;
  /** All that follows the date and time, such as `-11:00 +1w -2d`. */
  readonly rest: string;
  readonly repeater: Repeater | null;
}

function two(value: number): string {
  return String(value).padStart(2, "0");
}

/** `2026-04-13`, in local time. */
export function isoDay(date: Date): string {
  return `${String(date.getFullYear()).padStart(4, "0")}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

function inside(date: Date, withTime: boolean): string {
  const time = withTime ? ` ${two(date.getHours())}:${two(date.getMinutes())}` : "";
  return `${isoDay(date)} ${DAY_NAMES[date.getDay()]}${time}`;
}

/** `[2026-04-13 Mon 18:40]` */
export function inactiveStamp(date: Date): string {
  return `[${inside(date, true)}]`;
}

/** `<2026-04-14 Tue>` */
export function activeStamp(date: Date, withTime = false): string {
  return `<${inside(date, withTime)}>`;
}

/** An active timestamp for a wall-clock time that is held as UTC. `rest` follows the time: `-11:00 +1w`. */
export function wallStamp(at: number, withTime: boolean, rest = ""): string {
  const date = new Date(at);
  const [day, time] = [date.toISOString().slice(0, 10), hoursAndMinutes(at)];
  return `<${day} ${DAY_NAMES[date.getUTCDay()]}${withTime ? ` ${time}` : ""}${rest}>`;
}

/** Reads the timestamp that a text starts with; null if there is none or its date does not exist. */
export function parseTimestamp(text: string): Timestamp | null {
  const match = STAMP.exec(text);
  if (!match) return null;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = match.slice(2, 7).map((part) => Number(part ?? 0));
  const date = new Date(year, month - 1, day);
  if (date.getMonth() !== month - 1 || date.getDate() !== day || hour > 24 || minute > 59) return null;
  date.setHours(hour, minute);
  const rest = match[7] ?? "";
  const [, kind, count, unit] = REPEATER.exec(rest) ?? [];
  // `+0d` is how Emacs switches a repeater off.
  const repeater = Number(count) > 0 ? ({ kind, count: Number(count), unit } as Repeater) : null;
  const at = Date.UTC(year, month - 1, day, hour, minute);
  return { date, hasTime: match[5] !== undefined, active: match[1] === "<", at, rest, repeater };
}

export const ANY_STAMP = /[<[]\d{4}-\d\d-\d\d[^\]>]{0,40}[\]>]/g;

/** `2026-04-13`; null if there is no such day. The month counts from 1. */
export function existingDay(year: number, month: number, day: number): string | null {
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 && date.getDate() === day ? isoDay(date) : null;
}

// More digits may follow only where nothing parts the numbers, as in 202604131840. In 2024/03/2024-03-05 the day is not 20.
const DAY_IN_TEXT = /(?<!\d)((?:19|20)\d\d)(?:([01]\d)([0-3]\d)|[-_./]?([01]\d)[-_./]?([0-3]\d)(?!\d))/g;

/** The first day that some texts name in digits, as `2026-04-13`. For a log, ask `logDay`. */
export function dayIn(...texts: readonly (string | null)[]): string | null {
  for (const text of texts) {
    for (const match of text?.matchAll(DAY_IN_TEXT) ?? []) {
      const [year = 0, month = 0, day = 0] = match.slice(1).filter(Boolean).map(Number);
      const found = existingDay(year, month, day);
      if (found) return found;
    }
  }
  return null;
}

/** In milliseconds, by local time. */
export function midnightOf(day: string | null): number | null {
  return day === null ? null : new Date(`${day}T00:00`).getTime();
}

export interface Repeater {
  readonly kind: "+" | "++" | ".+";
  readonly count: number;
  readonly unit: "h" | "d" | "w" | "m" | "y";
}
