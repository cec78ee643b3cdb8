// Diary expressions in an Org file: `<%%(…)>` wherever a timestamp may stand, and `%%(…) TEXT` at the start of a line.
import { DATE_STYLES, type DateStyle } from "../diary/date-styles.ts";
import { parseDiary } from "../diary/expression.ts";
import { MAX_FORM_LENGTH, readForm } from "../diary/lisp.ts";
import { markupLines, MINUTE } from "./active-stamps.ts";
import type { Headline, OrgDocument } from "./document.ts";
import type { EntryDate } from "./entry-dates.ts";
import { lineFrom } from "./lines.ts";
import { type TimeInText, timeInText } from "./title-time.ts";

export interface Unevaluated {
  readonly expression: string;
  /** A sentence for a person. */
  readonly reason: string;
}

export interface DiaryLine {
  readonly start: number;
  /** What follows the expression, without its time. */
  readonly words: string;
  readonly date: EntryDate | Unevaluated;
}

const MAX_QUOTED = 200;

export function hasDiary(doc: OrgDocument): boolean {
  return doc.text.includes("%%(");
}

/** A file-local `calendar-date-style`, in the first line or among the variables at the end. */
export function localDateStyle({ text }: OrgDocument): DateStyle | null {
  const places = [/^.*-\*-(.*)-\*-/.exec(text.slice(0, 1000)), /Local Variables:([^]*)End:/i.exec(text.slice(-3000))];
  const named = places.map((place) => /calendar-date-style: *(\w+)/.exec(place?.[1] ?? "")?.[1]);
  return DATE_STYLES.find((style) => named.includes(style)) ?? null;
}

function dateOf(
  expression: string,
  kind: EntryDate["kind"],
  time: TimeInText | null,
  style: DateStyle,
): EntryDate | Unevaluated {
  const diary = parseDiary(expression, style);
  if ("reason" in diary) return { expression: expression.slice(0, MAX_QUOTED), reason: diary.reason };
  const clock = { at: (time?.minutes ?? 0) * MINUTE, hasTime: time !== null, until: time?.until ?? null };
  return { kind, ...clock, lasts: 0, endsTimed: false, repeater: null, notice: 0, diary };
}

/** An entry's `<%%(…)>` timestamps. The time of day is in the timestamp or else in the title. */
export function diaryStamps(doc: OrgDocument, headline: Headline, style: DateStyle): (EntryDate | Unevaluated)[] {
  if (!doc.text.slice(headline.start, headline.end).includes("<%%(")) return [];
  return markupLines(doc, headline).flatMap((line) =>
    Array.from(line.text.matchAll(/<%%(\([^>]*)>/g), ({ 1: inside = "", index }) => {
      const rest = line.text.slice(index + 3, index + 3 + MAX_FORM_LENGTH);
      const end = readForm(rest)?.end ?? 0;
      if (end > inside.length) {
        const reason = "A timestamp ends at the first >, in Emacs too. Turn the comparison round, to use <.";
        return { expression: rest.slice(0, Math.min(end, MAX_QUOTED)), reason };
      }
      const before = line.start === headline.planning?.start ? line.text.slice(Math.max(0, index - 20), index) : "";
      const kind = /SCHEDULED: *$/.test(before)
        ? "scheduled"
        : /DEADLINE: *$/.test(before)
          ? "deadline"
          : "appointment";
      return dateOf(inside, kind, timeInText(inside) ?? timeInText(headline.title), style);
    }),
  );
}

/** The `%%(…)` lines of an entry, or (for null) those above the first headline. The expression may take several lines. */
export function diaryLines(doc: OrgDocument, headline: Headline | null, style: DateStyle): DiaryLine[] {
  const span = headline ?? { start: doc.start, end: doc.preambleEnd };
  if (!doc.text.slice(span.start, span.end).includes("%%(")) return [];
  return markupLines(doc, span).flatMap(({ start, text }): DiaryLine[] => {
    const opening = /^&?%%(?=\()/.exec(text)?.[0];
    if (!opening) return [];
    const from = start + opening.length;
    const length = readForm(doc.text.slice(from, Math.min(span.end, from + MAX_FORM_LENGTH)))?.end;
    const expression = doc.text.slice(from, from + (length ?? text.length - opening.length));
    const written = lineFrom(doc.text, from + expression.length).text;
    const time = timeInText(written) ?? timeInText(expression);
    const words = written.replace(time?.text ?? "", "").trim();
    const date = dateOf(expression, "appointment", time, style);
    return [{ start, words, date: "reason" in date ? date : { ...date, words } }];
  });
}
