// Works out on which days a diary expression applies. Days are wall-clock midnights held as UTC.
import { DAY } from "../civil/days.ts";
import { BadArgument, dateForm, FUNCTIONS, integer, type Question } from "./functions.ts";
import { type Form, isList, isNil, NIL } from "./lisp.ts";

/** An expression that `parseDiary` has checked. It is plain data, so it can be cached. */
export interface Diary {
  readonly form: Form;
}

type Variables = ReadonlyMap<Form | undefined, Form>;

const NO_VARIABLES: Variables = new Map();

function last(forms: readonly Form[], asked: Question, variables: Variables): Form {
  return forms.reduce<Form>((_, form) => evaluate(form, asked, variables), NIL);
}

function bound(name: Form, bindings: readonly Form[], asked: Question, outer: Variables): Variables {
  const inner = new Map(outer);
  for (const binding of bindings) {
    const [variable, value = NIL] = isList(binding) ? binding : [binding];
    inner.set(variable, evaluate(value, asked, name === "let*" ? inner : outer));
  }
  return inner;
}

/** The day itself, and so many days before it. A negative count stands for each of the days up to it. */
function remind(form: Form, ahead: Form, asked: Question): Form {
  const own = evaluate(form, asked, NO_VARIABLES);
  if (!isNil(own)) return own;
  const each = (count: number): number[] => (count < 0 ? Array.from({ length: -count }, (_, at) => at + 1) : [count]);
  for (const days of (isList(ahead) ? ahead : [ahead]).map(integer).flatMap(each)) {
    const coming = evaluate(form, { ...asked, day: asked.day + days * DAY }, NO_VARIABLES);
    if (isNil(coming)) continue;
    const [count, unit] = days % 7 === 0 ? [days / 7, "week"] : [days, "day"];
    return { text: `Reminder: Only ${count} ${unit}${count === 1 ? "" : "s"} until ${textOf(coming) ?? asked.entry}` };
  }
  return NIL;
}

/** Throws `BadArgument` where Emacs would signal an error. */
export function evaluate(form: Form, asked: Question, variables: Variables = NO_VARIABLES): Form {
  if (typeof form === "string") {
    return (
      variables.get(form) ?? (form === "date" ? dateForm(asked.day) : form === "entry" ? { text: asked.entry } : form)
    );
  }
  if (!isList(form) || form.length === 0) return form;
  const [name = NIL, ...args] = form;
  const [first = NIL, second = NIL] = args;
  const valueOf = (part: Form): Form => evaluate(part, asked, variables);
  switch (name) {
    case "quote":
      return first;
    case "and":
      return args.reduce<Form>((value, part) => (isNil(value) ? value : valueOf(part)), "t");
    case "or":
      return args.reduce<Form>((value, part) => (isNil(value) ? valueOf(part) : value), NIL);
    case "progn":
      return last(args, asked, variables);
    case "when":
    case "unless":
      return isNil(valueOf(first)) === (name === "unless") ? last(args.slice(1), asked, variables) : NIL;
    case "if":
      return isNil(valueOf(first)) ? last(args.slice(2), asked, variables) : valueOf(second);
    case "let":
    case "let*":
      return last(args.slice(1), asked, bound(name, isList(first) ? first : [], asked, variables));
    case "diary-remind":
      return remind(valueOf(first), valueOf(second), asked);
    case "diary-offset":
      return evaluate(valueOf(first), { ...asked, day: asked.day - integer(valueOf(second)) * DAY });
    default: {
      const call = typeof name === "string" && FUNCTIONS.get(name)?.[2];
      if (!call) throw new BadArgument();
      return call(args.map(valueOf), asked);
    }
  }
}

function textOf(value: Form): string | null {
  return typeof value === "object" && "text" in value ? value.text : null;
}

/** As in Emacs, an error means that the expression does not apply on that day. */
function valueOn({ form }: Diary, day: number, entry: string): Form {
  try {
    return evaluate(form, { day, entry });
  } catch (error) {
    if (error instanceof BadArgument) return NIL;
    throw error;
  }
}

export function appliesOn(diary: Diary, day: number): boolean {
  return !isNil(valueOn(diary, day, ""));
}

/** The first day from `from` through `to` on which it applies. */
export function nextDay(diary: Diary, from: number, to: number): number | null {
  for (let day = from; day <= to; day += DAY) if (appliesOn(diary, day)) return day;
  return null;
}

/** What a `%%(…) ENTRY` line says on a day on which it applies. */
export function wordsOn(diary: Diary, day: number, entry: string): string {
  return textOf(valueOn(diary, day, entry)) ?? entry;
}
