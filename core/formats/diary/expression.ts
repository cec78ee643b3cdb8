// Checks a diary expression before it is worked out. One that calls anything but the known functions is refused whole.
import { DAY, dayOf } from "../civil/days.ts";
import type { DateStyle } from "./date-styles.ts";
import { type Diary, evaluate } from "./evaluate.ts";
import { BadArgument, FUNCTIONS } from "./functions.ts";
import { type Form, isList, MAX_FORM_LENGTH, NIL, readForm } from "./lisp.ts";

/** Where the year, month and day stand among three arguments. */
const POSITIONS = { american: [2, 0, 1], european: [2, 1, 0], iso: [0, 1, 2] };
const ORDERS = { american: "month, day, year", european: "day, month, year", iso: "year, month, day" };
/** The arguments at which each function's dates start. */
const DATES_AT = new Map([
  ["anniversary", [0]],
  ["date", [0]],
  ["block", [0, 3]],
  ["cyclic", [1]],
  ["class", [0, 3]],
]);
const CONTROL = new Set(["and", "or", "progn", "when", "unless", "if"]);
/** Each day of a reminder's lead costs one more evaluation. */
const MAX_LEAD_DAYS = 366;

class Refused extends Error {}

interface Scope {
  readonly style: DateStyle;
  readonly variables: readonly Form[];
  /** Inside `diary-remind`, where another would multiply the work. */
  readonly reminding: boolean;
}

function quotedIn(form: Form | undefined): Form | null {
  return isList(form) && form[0] === "quote" ? (form[1] ?? null) : null;
}

/** The numbers that an argument spells out. */
function numbersIn(form: Form | undefined): number[] {
  const value = quotedIn(form) ?? form;
  const items = isList(value) && value !== form ? value : [value];
  return items.filter((item) => typeof item === "number");
}

function within(form: Form | undefined, low: number, high: number): boolean {
  return numbersIn(form).every((value) => value >= low && value <= high);
}

/** `diary-block` and its like become their `org-` forms, whose dates are always year, month, day. */
function inIsoOrder(name: string, given: readonly Form[], style: DateStyle): Form[] {
  const [, family, kind = ""] = /^(diary|org)-(\w+)$/.exec(name) ?? [];
  const starts = DATES_AT.get(kind);
  if (!starts || name === "diary-class") return [name, ...given];
  // Only an anniversary may leave out its last argument.
  const args = name === "diary-anniversary" && given.length === 2 ? [...given, NIL] : [...given];
  for (const start of starts.filter((at) => at + 3 <= args.length)) {
    const date = POSITIONS[family === "org" ? "iso" : style].map((at) => args[start + at] ?? NIL);
    args.splice(start, 3, ...date);
    if (within(date[1], 1, 12) && within(date[2], 1, 31)) continue;
    if (family === "org") throw new Refused(`Its date does not exist. ${name} takes ${ORDERS.iso}.`);
    throw new Refused(
      `Its date does not exist when read as ${ORDERS[style]}. Set MEMEX_DIARY_STYLE to your calendar-date-style.`,
    );
  }
  return [`org-${kind}`, ...args];
}

function checkedLet(name: string, [bindings, ...body]: readonly Form[], scope: Scope): Form {
  if (!isList(bindings)) throw new BadArgument();
  const variables = [...scope.variables];
  const pairs = bindings.map((binding) => {
    const [variable, value = NIL] = isList(binding) ? binding : [binding];
    if (typeof variable !== "string") throw new BadArgument();
    // In Emacs, these two would change what the diary functions see.
    if (variable === "date" || variable === "entry") throw new Refused(`It gives ${variable} another value.`);
    const pair = [variable, checked(value, name === "let*" ? { ...scope, variables } : scope)];
    variables.push(variable);
    return pair;
  });
  return [name, pairs, ...body.map((part) => checked(part, { ...scope, variables }))];
}

/** These two evaluate a quoted expression for other days. */
function checkedShift(name: string, [inner, days = NIL]: readonly Form[], scope: Scope): Form {
  const [form, counts, reminding] = [quotedIn(inner), numbersIn(days), name === "diary-remind"];
  if (form === null || counts.length === 0) throw new BadArgument();
  const lead = counts.reduce((sum, count) => sum + Math.max(1, -count), 0);
  if (reminding && (scope.reminding || lead > MAX_LEAD_DAYS)) {
    throw new Refused(`It has more than the limit of ${MAX_LEAD_DAYS} reminders, or one reminder inside another.`);
  }
  return [name, ["quote", checked(form, { ...scope, variables: [], reminding: reminding || scope.reminding })], days];
}

function checked(form: Form, scope: Scope): Form {
  if (typeof form === "string" && !["t", "date", "entry", ...scope.variables].includes(form)) {
    throw new Refused(`It needs the value of ${form}, which only Emacs has.`);
  }
  if (!isList(form) || form.length === 0) return form;
  const [name, ...given] = form;
  if (typeof name !== "string") throw new BadArgument();
  if (name === "quote") return form;
  if (name === "let" || name === "let*") return checkedLet(name, given, scope);
  if (name === "diary-remind" || name === "diary-offset") return checkedShift(name, given, scope);
  if (CONTROL.has(name)) return [name, ...given.map((part) => checked(part, scope))];
  const [known = name, ...args] = inIsoOrder(name, given, scope.style);
  const [minArgs, maxArgs] = (typeof known === "string" && FUNCTIONS.get(known)) || [];
  if (minArgs === undefined || maxArgs === undefined) throw new Refused(`It calls ${name}, which only Emacs can run.`);
  if (args.length < minArgs || args.length > maxArgs) throw new Refused(`${name} has the wrong number of arguments.`);
  if (name === "org-class" && args.slice(7).some((week) => typeof week !== "number")) {
    throw new Refused("It skips holidays, which only Emacs knows.");
  }
  if (name === "diary-float" && !(within(args[0], 1, 12) && within(args[1], 0, 6) && args[2] !== 0)) {
    throw new Refused("diary-float takes a month, a weekday from 0 (Sunday) to 6, and a count that is not 0.");
  }
  return [known, ...args.map((part) => checked(part, scope))];
}

/** Reads the expression that a text starts with, such as `(diary-float t 4 2)`, or says why it cannot be worked out. */
export function parseDiary(text: string, style: DateStyle = "american"): Diary | { reason: string } {
  const read = readForm(text);
  if (!read) return { reason: `Its parentheses do not close within the limit of ${MAX_FORM_LENGTH} characters.` };
  try {
    const form = checked(read.form, { style, variables: [], reminding: false });
    // A wrong argument shows itself on one of any seven days, unless a rare condition guards it.
    for (let at = 0; at < 7; at++) evaluate(form, { day: dayOf(2024, 1, 1) + at * DAY, entry: "" });
    return { form };
  } catch (error) {
    if (error instanceof Refused) return { reason: error.message };
    if (error instanceof BadArgument) return { reason: "One of its arguments is not valid." };
    throw error;
  }
}
