// Arithmetic on calendar days. A day is its midnight as a wall-clock time held as UTC, and months count from 1.

export const DAY = 86_400_000;

export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly date: number;
  /** Sunday is 0. */
  readonly weekday: number;
}

export function civil(day: number): CivilDate {
  const at = new Date(day);
  return { year: at.getUTCFullYear(), month: at.getUTCMonth() + 1, date: at.getUTCDate(), weekday: at.getUTCDay() };
}

/** A day that its month lacks runs over into the next. */
export function dayOf(year: number, month: number, date: number): number {
  // `Date.UTC` would take the years up to 99 for 1900 and after.
  return year > 99 ? Date.UTC(year, month - 1, date) : new Date(0).setUTCFullYear(year, month - 1, date);
}

export function daysInMonth(year: number, month: number): number {
  return (dayOf(year, month + 1, 1) - dayOf(year, month, 1)) / DAY;
}

/** The time of day of a wall-clock time: `09:30`. */
export function hoursAndMinutes(at: number): string {
  return new Date(at).toISOString().slice(11, 16);
}

export function startOfWeek(day: number, firstWeekday: number): number {
  return day - ((civil(day).weekday - firstWeekday + 7) % 7) * DAY;
}

/** A week belongs to the year that has four or more of its days. */
export function isoWeek(day: number, firstWeekday = 1): { year: number; week: number } {
  const middle = startOfWeek(day, firstWeekday) + 3 * DAY;
  const { year } = civil(middle);
  return { year, week: Math.floor((middle - dayOf(year, 1, 1)) / DAY / 7) + 1 };
}
