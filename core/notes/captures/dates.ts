import { casual } from "chrono-node/en";

/** `length` is how much of the phrase named the date. */
export type DateReader = (phrase: string, now: Date) => { date: Date; hasTime: boolean; length: number } | null;

const DAY_FIRST = /^(\d\d?)\.(\d\d?)\.(\d{4}|\d\d)?(?: (\d\d?):(\d\d))?(?![\p{L}\p{N}])/u;
const OFFSET = /^\+?(\d{1,3})([dw])(?!\S)/;
/** The date library would put the month first. */
const DOTTED = /^\d\d?\.\d\d?\./;
// 3/4 is in March or in April, depending on who wrote it.
const AMBIGUOUS = /^(0?[1-9]|1[0-2])[/-](?!\1\b)(?:0?[1-9]|1[0-2])(?!\d)/;

function dayFirst(match: RegExpExecArray, now: Date): ReturnType<DateReader> {
  const [day = 0, month = 0, year = 0, hour = 0, minute = 0] = match.slice(1).map((part) => Number(part ?? 0));
  const passed = month * 100 + day < (now.getMonth() + 1) * 100 + now.getDate();
  const given = match[3]?.length === 2 ? 2000 + year : year;
  const date = new Date(match[3] ? given : now.getFullYear() + Number(passed), month - 1, day, hour, minute);
  const exists =
    date.getDate() === day &&
    date.getMonth() === month - 1 &&
    minute < 60 &&
    (!match[3] || date.getFullYear() === given);
  return exists ? { date, hasTime: match[4] !== undefined, length: match[0].length } : null;
}

function anyDate(phrase: string, now: Date): ReturnType<DateReader> {
  const numeric = DAY_FIRST.exec(phrase);
  if (numeric) return dayFirst(numeric, now);
  const offset = OFFSET.exec(phrase);
  if (offset) {
    const days = Number(offset[1]) * (offset[2] === "w" ? 7 : 1);
    const date = new Date(now.getFullYear(), now.getMonth(), now.getDate() + days);
    return { date, hasTime: false, length: offset[0].length };
  }
  if (AMBIGUOUS.test(phrase) || DOTTED.test(phrase)) return null;
  // From the start of the day, so that "fri" on a Friday afternoon is today.
  const today = new Date(now.getFullYear(), now.getMonth(), now.getDate());
  const words = phrase.replaceAll(/(?<=\p{L})[_-](?=[\p{L}\d])/gu, " ");
  const [found] = casual.parse(words, /^in \d/i.test(words) ? now : today, { forwardDate: true });
  if (found?.index !== 0 || found.end) return null;
  const length = found.text.replace(/[\s,]+$/, "").length;
  if (/[\p{L}\p{N}]/u.test(phrase.charAt(length))) return null;
  return { date: found.start.date(), hasTime: found.start.isCertain("hour"), length };
}

/** Reads the date that a phrase starts with, looking forward from `now`. Org's years have four digits. */
export const readDate: DateReader = (phrase, now) => {
  const found = anyDate(phrase, now);
  const year = found?.date.getFullYear() ?? NaN;
  return year >= 1000 && year <= 9999 ? found : null;
};
