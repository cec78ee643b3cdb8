// The functions that a diary expression may call. Each is arithmetic on dates: none loops, reads or writes anything.
import { civil, DAY, dayOf, daysInMonth, isoWeek } from "../civil/days.ts";
import { type Form, isList, isNil, NIL } from "./lisp.ts";

/** What Emacs reports as a bad sexp: an argument of the wrong type, or out of range. */
export class BadArgument extends Error {}

/** The day that is asked about, and the text that follows a `%%(…)` line. */
export interface Question {
  readonly day: number;
  readonly entry: string;
}

/** `(MARK . TEXT)`, which the diary functions return on a day that they apply to. */
export interface Hit {
  readonly text: string;
  readonly whole: true;
}

type Builtin = readonly [minArgs: number, maxArgs: number, call: (args: readonly Form[], asked: Question) => Form];

export function integer(value: Form | undefined): number {
  if (typeof value !== "number" || !Number.isSafeInteger(value)) throw new BadArgument();
  return value;
}

function list(value: Form | undefined): readonly Form[] {
  if (!isList(value)) throw new BadArgument();
  return value;
}

function truth(value: boolean): Form {
  return value ? "t" : NIL;
}

function hit(applies: boolean, text: string): Form {
  const found: Hit = { text, whole: true };
  return applies ? found : NIL;
}

/** A date as Emacs's calendar has it: `(MONTH DAY YEAR)`. */
export function dateForm(day: number): Form {
  const { year, month, date } = civil(day);
  return [month, date, year];
}

function dayFrom(year: Form | undefined, month: Form | undefined, date: Form | undefined): number {
  return dayOf(integer(year), integer(month), integer(date));
}

function dayOfForm(form: Form | undefined): number {
  const [month, date, year] = list(form);
  return dayFrom(year, month, date);
}

/** An argument that is a number, a list of numbers, or `t` for any. */
function allows(wanted: Form | undefined, value: number): boolean {
  return wanted === "t" || wanted === value || (isList(wanted) && wanted.includes(value));
}

/** Fills in `%d` and `%d%s`: "37" and "37th". */
function numbered(entry: string, count: number): string {
  const suffix = (Math.floor(count / 10) % 10 !== 1 && ["th", "st", "nd", "rd"][count % 10]) || "th";
  const values = [String(count), suffix];
  return entry.replaceAll(/%(?:%|\d*[ds])/g, (code) => (code === "%%" ? "%" : (values.shift() ?? code)));
}

function anniversary([year = NIL, month, date]: readonly Form[], { day, entry }: Question): Form {
  const now = civil(day);
  const years = isNil(year) ? 100 : now.year - integer(year);
  const isMoved = month === 2 && date === 29 && daysInMonth(now.year, 2) === 28;
  const applies = isMoved ? now.month === 3 && now.date === 1 : now.month === month && now.date === date;
  return applies && years > 0 ? hit(true, numbered(entry, years)) : NIL;
}

function cyclic([every, year, month, date]: readonly Form[], { day, entry }: Question): Form {
  if (integer(every) < 1) throw new BadArgument();
  const turns = (day - dayFrom(year, month, date)) / DAY / integer(every);
  return turns >= 0 && Number.isInteger(turns) ? hit(true, numbered(entry, turns)) : NIL;
}

function inBlock([y1, m1, d1, y2, m2, d2]: readonly Form[], day: number): boolean {
  const [first, last] = [dayFrom(y1, m1, d1), dayFrom(y2, m2, d2)];
  return first <= day && day <= last;
}

/** The Nth such weekday on or after a day of the month, or for a negative N, on or before it. */
function floating([months, weekday, nth, from = NIL]: readonly Form[], { day, entry }: Question): Form {
  const n = integer(nth);
  if (civil(day).weekday !== integer(weekday) || n === 0) return NIL;
  // The seven days from which the count could have started.
  const earliest = day - (n > 0 ? 7 * n - 1 : 7 * (n + 1)) * DAY;
  for (let offset = 0; offset < 7; offset++) {
    const { year, month, date } = civil(earliest + offset * DAY);
    const last = daysInMonth(year, month);
    const wanted = isNil(from) ? (n > 0 ? 1 : last) : integer(from);
    // Emacs takes a day that the month lacks to lie between its end and the next month.
    const starts = date === wanted || (date === last && wanted > last && offset < 6);
    if (starts && allows(months, month)) return hit(true, entry);
  }
  return NIL;
}

function weeklyClass(args: readonly Form[], { day, entry }: Question): Form {
  const skipped = args.slice(7).map(integer);
  const applies = inBlock(args, day) && civil(day).weekday === integer(args[6]) && !skipped.includes(isoWeek(day).week);
  return applies ? { text: entry } : NIL;
}

function comparison(holds: (a: number, b: number) => boolean): Builtin {
  return [2, 9, (args) => truth(args.slice(1).every((b, at) => holds(integer(args[at]), integer(b))))];
}

function arithmetic(maxArgs: number, combine: (a: number, b: number) => number): Builtin {
  return [2, maxArgs, (args) => integer(args.map(integer).reduce(combine))];
}

function unary(call: (value: Form) => Form): Builtin {
  return [1, 1, ([value = NIL]) => call(value)];
}

function element(at: number): Builtin {
  return unary((value) => list(value)[at] ?? NIL);
}

function membership(same: (a: Form | undefined, b: Form) => boolean): Builtin {
  return [
    2,
    2,
    ([value, among]) => {
      const at = list(among).findIndex((item) => same(value, item));
      return at < 0 ? NIL : list(among).slice(at);
    },
  ];
}

function isSame(a: Form | undefined, b: Form | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && isNil(a) && isNil(b));
}

function isEqual(a: Form | undefined, b: Form | undefined): boolean {
  return typeof a === "object" ? JSON.stringify(a) === JSON.stringify(b) : a === b;
}

/** Emacs counts days from 31 December 1 BC. */
const ABSOLUTE_1970 = 719_163;

const IS_EVEN = unary((value) => truth(integer(value) % 2 === 0));
const IS_ODD = unary((value) => truth(integer(value) % 2 !== 0));

/** The `diary-` functions that depend on `calendar-date-style` are rewritten to their `org-` forms when they are read. */
export const FUNCTIONS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    "org-anniversary": [3, 4, anniversary],
    "org-cyclic": [4, 5, cyclic],
    "org-block": [6, 7, (args, { day, entry }) => hit(inBlock(args, day), entry)],
    "org-date": [
      3,
      4,
      ([years, months, dates], { day, entry }) => {
        const { year, month, date } = civil(day);
        return hit(allows(years, year) && allows(months, month) && allows(dates, date), entry);
      },
    ],
    "org-class": [7, 70, weeklyClass],
    "diary-float": [3, 5, floating],
    "calendar-day-of-week": unary((date) => civil(dayOfForm(date)).weekday),
    "calendar-day-number": unary((date) => (dayOfForm(date) - dayFrom(list(date)[2], 1, 0)) / DAY),
    "calendar-extract-month": element(0),
    "calendar-extract-day": element(1),
    "calendar-extract-year": element(2),
    "calendar-last-day-of-month": [2, 2, ([month, year]) => daysInMonth(integer(year), integer(month))],
    "calendar-leap-year-p": unary((year) => truth(daysInMonth(integer(year), 2) === 29)),
    "calendar-absolute-from-gregorian": unary((date) => dayOfForm(date) / DAY + ABSOLUTE_1970),
    "calendar-gregorian-from-absolute": unary((count) => dateForm((integer(count) - ABSOLUTE_1970) * DAY)),
    "calendar-iso-from-absolute": unary((count) => {
      const day = (integer(count) - ABSOLUTE_1970) * DAY;
      return [isoWeek(day).week, civil(day).weekday, isoWeek(day).year];
    }),
    "calendar-date-equal": [2, 2, ([a, b]) => truth(isEqual(a, b))],
    not: unary((value) => truth(isNil(value))),
    null: unary((value) => truth(isNil(value))),
    eq: [2, 2, ([a, b]) => truth(isSame(a, b))],
    eql: [2, 2, ([a, b]) => truth(isSame(a, b))],
    equal: [2, 2, ([a, b]) => truth(isEqual(a, b))],
    memq: membership(isSame),
    memql: membership(isSame),
    member: membership(isEqual),
    // Lists of numbers only, so that no expression can build a large value.
    list: [0, 70, (args) => args.map(integer)],
    car: element(0),
    cadr: element(1),
    caddr: element(2),
    cdr: unary((value) => list(value).slice(1)),
    nth: [2, 2, ([at, items]) => list(items)[integer(at)] ?? NIL],
    "=": comparison((a, b) => a === b),
    "/=": comparison((a, b) => a !== b),
    "<": comparison((a, b) => a < b),
    ">": comparison((a, b) => a > b),
    "<=": comparison((a, b) => a <= b),
    ">=": comparison((a, b) => a >= b),
    "+": arithmetic(9, (a, b) => a + b),
    "-": [1, 9, (args) => (args.length === 1 ? -integer(args[0]) : args.map(integer).reduce((a, b) => a - b))],
    "*": arithmetic(9, (a, b) => a * b),
    "/": arithmetic(9, (a, b) => Math.trunc(a / b)),
    "%": arithmetic(2, (a, b) => a % b),
    mod: arithmetic(2, (a, b) => ((a % b) + b) % b),
    "1+": unary((value) => integer(value) + 1),
    "1-": unary((value) => integer(value) - 1),
    zerop: unary((value) => truth(integer(value) === 0)),
    evenp: IS_EVEN,
    "cl-evenp": IS_EVEN,
    oddp: IS_ODD,
    "cl-oddp": IS_ODD,
  }),
);
