import type { Span } from "../../formats/org/document.ts";
import type { Keywords } from "../../formats/org/keywords.ts";
import { PERSONAL_TAG, type Privacy } from "../../formats/org/privacy.ts";
import { TAG_CHARACTERS } from "../../formats/org/scan-headline.ts";
import type { CaptureKind } from "../../vault/capture-log.ts";
import type { Dates } from "./dates.ts";
import { findToDos } from "./to-dos.ts";

/** What a capture's text means. The popup shows it as chips. */
export interface ParsedCapture {
  kind: CaptureKind;
  todo: string | null;
  title: string;
  body: string;
  tags: string[];
  private: boolean;
  /** Org timestamps. */
  deadline: string | null;
  scheduled: string | null;
  /** The later days of one of those, where no repeater can say them. */
  recurrence: Dates["recurrence"];
  project: string | null;
  priority: string | null;
  /** The words that became dates or a priority, and have left the text. */
  taken: { words: string; as: "scheduled" | "deadline" | "priority" }[];
  /** Words such as `due:someday` or `by 3/4` that named no one date, and so stay in the text. */
  unread: string[];
  /** Why, a sentence for each. */
  remarks: string[];
  /** To-dos inside a note, which can be made tasks of their own. */
  todos: string[];
}

export interface SyntaxContext {
  readonly keywords: Keywords;
  readonly privacy: Privacy;
  readonly now: Date;
  /** Read no date, priority or request for a reminder. */
  readonly literal?: boolean | undefined;
  /** Words of `taken` that are to stay text. */
  readonly keep?: readonly string[] | undefined;
}

/** A first line longer than this would make an unusable headline, so it goes in the body under its opening words. */
const MAX_TITLE_LENGTH = 1000;
const OPENING = 80;

// A tag starts with a letter, so "#123" stays text; so does a colour such as "#ff0000".
const TAG_WORD = new RegExp(`^#(?![\\da-f]*\\d[\\da-f]*$)([\\p{L}@][${TAG_CHARACTERS}-]{0,63})[.,;!?]?$`, "iu");
const REMINDER =
  /^(?:(?:please |can you |could you )?remind me\b|(?:set |add )?(?:a )?reminder\b(?: for)?)[,:]?\s+(?=\S)|^(?:remember|don['’]?t forget)\s+(?=to\s)/i;
/** In Czech, German, French and Spanish. It is here, and not in their rows, since every capture is held against it. */
const REMINDER_ABROAD =
  /^(?:p[řr]ipome[ňn](?:te)? mi|erinnere? mich|rappelle[ -]moi|recu[ée]rdame|(?:p[řr]ipom[íi]nka|erinnerung|rappel|recordatorio) ?(?=:))[,:]?\s+(?=\S)/i;
const CONNECTOR_ABROAD = /^,? ?(?:(?:[žz]e|a[ťt]|abych|daran,?(?: dass)?|dass|an|de|que)\s+|d['’])(?=\S)/i;
const LATE_REMINDER = /(?:[,.;]| [-–—]| and) remind me(?= |$)/i;
const MARKED_NOTE = /^(?=.{1,300}$)(?:.* )?(?:due|on):\S/i;
// "p1" is a priority only at the end, as in Todoist's habit: "fix the p1 bug" keeps it.
const PRIORITY = /(?<!\S)(?:\[#([A-C])\]|!([1-3A-C]))(?!\S)|(?<=\S )p([1-3])(?=(?: [#+@]\S{1,200}){0,9}$)/i;
const PROJECT_MARKER = /(?<!\S)\+(?:"([^"\n]{1,200})"|(\p{L}[\p{L}\p{M}\p{N}_-]{0,199}))(?!\S)/u;
const CODE = /```[^]*?(?:```|$)|`[^`\n]{1,500}`/g;

function tagOf(word: string): string | undefined {
  return word.toLowerCase() === PERSONAL_TAG ? PERSONAL_TAG : TAG_WORD.exec(word)?.[1]?.replaceAll("-", "_");
}

/** Tags at the end of a line are only tags. One inside a sentence is also a word of it, and stays. */
function withoutTrailingTags(line: string): string {
  const parts = line.trimEnd().split(/([ \t]+)/);
  let kept = parts.length;
  while (kept > 0 && tagOf(parts[kept - 1] ?? "")) kept -= 2;
  return kept === parts.length ? line : parts.slice(0, Math.max(kept, 0)).join("");
}

function cut(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  return /(?:^|\n)$/.test(before) ? before + after.replace(/^[ \t]+/, "") : before.slice(0, -1) + after;
}

/** Cuts a phrase out with the comma, dash or brackets that set it off. */
function cutPhrase(text: string, { start, end }: Span): string {
  if (text[start - 1] === "(" && text[end] === ")") return cut(text, start - 1, end + 1);
  if (start === 0) return text.slice(end).replace(/^(?:[,:]| [-–—](?= ))?[ \t]*/, "");
  const before = /(?:,| [-–—]) $/.exec(text.slice(Math.max(0, start - 3), start))?.[0].length ?? 0;
  const closes = /^(?:$|[\n,.;!?]| [#+@])/.test(text.slice(end, end + 2));
  return before > 0 && closes ? text.slice(0, start - before) + text.slice(end) : cut(text, start, end);
}

type Planned = Pick<
  ParsedCapture,
  "scheduled" | "deadline" | "recurrence" | "priority" | "taken" | "unread" | "remarks"
>;

const UNPLANNED: Planned = {
  scheduled: null,
  deadline: null,
  recurrence: null,
  priority: null,
  taken: [],
  unread: [],
  remarks: [],
};

/** A task's text without its dates and priority. Null for a note, unless that asks to be reminded. */
async function takePlan(
  typed: string,
  isTask: boolean,
  { now, keep = [] }: SyntaxContext,
): Promise<(Planned & { text: string }) | null> {
  const lead = (REMINDER.exec(typed) ?? REMINDER_ABROAD.exec(typed))?.[0] ?? "";
  const late = lead ? null : LATE_REMINDER.exec(typed.slice(0, MAX_TITLE_LENGTH).split("\n", 1)[0] ?? "");
  const isMarked = !isTask && MARKED_NOTE.test(typed);
  if (!isTask && !lead && !late && !isMarked) return null;
  const given = late ? typed.slice(0, late.index) + typed.slice(late.index + late[0].length) : typed.slice(lead.length);
  const request = given.replace(/^.*/, (line) => line.normalize("NFC").replaceAll(/[ \t\u00A0]{2,}/g, " "));
  // Most captures are notes, which need not wait for the grammar of dates to load.
  const dates = (await import("./dates.ts")).readDates(
    request,
    now,
    keep,
    lead !== "" && !/remember|forget/i.test(lead),
  );
  const isDated = dates.taken.length + dates.unread.length + keep.length > 0;
  // "Remind me what the code is" and "remember to salt the water" may be anything, which is for filing to tell.
  const asks = (lead !== "" || late !== null) && (isDated || /remind me[,:]?\s+to\s/i.test(typed.slice(0, 40)));
  // A marker is typed to plan something, which only a task can hold.
  const plans = isMarked && dates.taken.some(({ start }) => /^(?:due|on):/i.test(request.slice(start, start + 4)));
  if (!isTask && !asks && !plans) return null;
  let text = dates.taken.length > 0 ? dates.taken.reduceRight(cutPhrase, request) : asks ? given : typed;
  if (asks && lead)
    text = text.replace(REMINDER.test(typed) ? /^(?:to|about|that|of)\s+(?=\S)/i : CONNECTOR_ABROAD, "");
  const taken: Planned["taken"] = dates.taken.map(({ start, end, role }) => ({
    words: request.slice(start, end),
    as: role,
  }));
  const mark = PRIORITY.exec(text.slice(0, MAX_TITLE_LENGTH).split("\n", 1)[0] ?? "");
  const letter = mark && !keep.includes(mark[0]) ? (mark[1] ?? mark[2] ?? mark[3] ?? "") : "";
  if (mark && letter) {
    text = cut(text, mark.index, mark.index + mark[0].length);
    taken.push({ words: mark[0], as: "priority" });
  }
  return {
    text,
    scheduled: dates.scheduled,
    deadline: dates.deadline,
    recurrence: dates.recurrence,
    priority: letter ? ("ABC"[Number(letter) - 1] ?? letter.toUpperCase()) : null,
    taken,
    unread: dates.unread.map(({ words }) => words),
    remarks: dates.unread.map(({ words, why }) => `“${words}” stays in the text: it ${why}.`),
  };
}

function splitTitle(text: string): { title: string; body: string } {
  const whole = text.trim();
  const [first = ""] = whole.split("\n", 1);
  if (first.length <= MAX_TITLE_LENGTH) return { title: first.trimEnd(), body: whole.slice(first.length + 1) };
  const opening = first.slice(0, OPENING).replace(/\s\S*$|\p{Cs}$/u, "");
  return { title: `${opening.trimEnd()}…`, body: whole };
}

/** Reads a capture's keyword, tags, dates and project. Whatever is not understood stays in the text. */
export async function parseCaptureText(
  input: string,
  chosen: CaptureKind,
  context: SyntaxContext,
): Promise<ParsedCapture> {
  const { keywords, privacy, literal } = context;
  let text = input.replaceAll(/\r\n?/g, "\n").trim();
  const typed = chosen === "journal" ? undefined : /^(TODO|NEXT):?\s+(?=\S)/.exec(text);
  if (typed) text = text.slice(typed[0].length);
  const planned = chosen === "journal" || literal ? null : await takePlan(text, chosen === "task" || !!typed, context);
  const { text: unplanned, ...plan } = planned ?? { ...UNPLANNED, text };
  const kind = typed || planned ? "task" : chosen;
  const todo =
    kind === "task" ? (keywords.open.find((word) => word === (typed?.[1] ?? "TODO")) ?? keywords.open[0]) : null;
  const tags = new Set((text.replaceAll(CODE, " ").match(/(?<!\S)#\S+/g) ?? []).flatMap((word) => tagOf(word) ?? []));
  const isPrivate = privacy.hasPrivateTag(input);
  if (isPrivate && !privacy.hasPrivateTag(`:${[...tags].join(":")}:`)) tags.add(PERSONAL_TAG);
  const understood: ParsedCapture = {
    kind,
    todo: todo ?? null,
    title: "",
    body: "",
    tags: [...tags].slice(0, 30),
    private: isPrivate,
    project: null,
    ...plan,
    todos: kind === "task" ? [] : findToDos(text),
  };

  const asTyped = text;
  text = unplanned;
  if (kind === "task") {
    const project = PROJECT_MARKER.exec(text);
    if (project) {
      understood.project = project[1]?.trim() || project[2]?.replaceAll("_", " ") || null;
      text = cut(text, project.index, project.index + project[0].length);
    }
  }
  if (tags.size <= understood.tags.length && !text.includes("```")) {
    const lines = text.split("\n");
    for (const end of new Set([0, lines.length - 1])) lines[end] = withoutTrailingTags(lines[end] ?? "");
    text = lines.join("\n");
  }
  return { ...understood, ...splitTitle(text.trim() ? text : asTyped) };
}
