// Finishing a task that has a rule such as `🔁 every month on the last Friday`. The Tasks plugin reads rules with rrule too.
// oxlint-disable-next-line import/default -- Node loads its CommonJS build, whose names it cannot see.
import rrule from "rrule";
import { Problem } from "../../base/problem.ts";
import { DAY } from "../civil/days.ts";
import { copyOf, withField, withKeyword } from "./task-edits.ts";
import { type BoxKeyword, fieldOf, isFinished, PLANNED_FIELDS, type TaskLine } from "./tasks.ts";

const WHEN_DONE = / when done$/i;

function utcOf(day: string): number {
  return Date.parse(`${day.slice(0, 10)}T00:00Z`);
}

/** A month after 31 January is the last of February, which rrule would skip. */
function monthsLater(from: Date, months: number): Date {
  const [year, month] = [from.getUTCFullYear(), from.getUTCMonth() + months];
  return new Date(Math.min(Date.UTC(year, month, from.getUTCDate()), Date.UTC(year, month + 1, 0)));
}

function nextDay(rule: string, from: Date): Date | null {
  const [, count = "1", unit] = /^every(?: (\d{1,3}))? (month|year)s?$/i.exec(rule) ?? [];
  if (unit) return monthsLater(from, Number(count) * (unit.toLowerCase() === "year" ? 12 : 1));
  try {
    const options = rrule.RRule.parseText(rule);
    const isByDays = (options?.freq ?? Infinity) <= rrule.RRule.DAILY;
    return isByDays ? new rrule.RRule({ ...options, dtstart: from }).after(new Date(from.getTime() + DAY - 1)) : null;
  } catch {
    // rrule throws a bare Error at the first word that it does not know.
    return null;
  }
}

/** Its dates keep their distances from each other. */
function nextOccurrence(task: TaskLine, rule: string, today: string): TaskLine {
  const dates = PLANNED_FIELDS.flatMap((name) => fieldOf(task, name) ?? []);
  const reference = utcOf(dates[0]?.value ?? today);
  const from = new Date(WHEN_DONE.test(rule) ? utcOf(today) : reference);
  const next = nextDay(rule.replace(WHEN_DONE, ""), from);
  if (!next || next <= from) {
    const message = `Memex cannot tell when “${rule}” comes next, so nothing was changed.`;
    throw new Problem("repeater", message, "Write the rule as in “every week on Monday”, or tick it in your editor.");
  }
  const shift = Math.floor(next.getTime() / DAY) * DAY - reference;
  const moved = dates.reduce(
    (line, { name, value }) =>
      withField(line, name, new Date(utcOf(value) + shift).toISOString().slice(0, 10) + value.slice(10)),
    withKeyword(copyOf(task), "TODO", today),
  );
  return fieldOf(moved, "created") ? withField(moved, "created", today) : moved;
}

/** The lines that a task becomes with a keyword. The next occurrence of one that repeats goes above it. */
export function linesWithKeyword(task: TaskLine, keyword: BoxKeyword, today: string): string[] {
  const rule = keyword === "DONE" && !isFinished(task) ? fieldOf(task, "repeat")?.value : undefined;
  const next = rule ? [nextOccurrence(task, rule, today).text] : [];
  return [...next, withKeyword(task, keyword, today).text];
}
