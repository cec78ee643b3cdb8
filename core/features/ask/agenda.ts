import { hidesPrivate, type Job } from "../../base/job.ts";
import { DAY } from "../../formats/civil/days.ts";
import { fieldOf, markdownTasks, taskTitle } from "../../formats/markdown/tasks.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { property } from "../../formats/org/document.ts";
import { dayIn } from "../../formats/org/timestamp.ts";
import { isInflectionOf } from "../../formats/text/similarity.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import { onlyPublic } from "../../notes/guarded.ts";
import type { Memex } from "../../notes/memex.ts";
import { type AgendaItem, readAgenda } from "../../notes/tasks/agenda.ts";
import { type Calendar, readCalendar } from "../../notes/tasks/calendar.ts";
import type { AgendaGroup } from "../../notes/tasks/groups.ts";
import { indexOf } from "../../services/search/index-thread.ts";
import { isUnfiled } from "../../services/search/places.ts";
import { plainQuery } from "../../services/search/query.ts";
import type { Answer, Citation } from "./answer.ts";
import type { TaskQuestion } from "./task-question.ts";
import type { Wording } from "./wording.ts";

const MAX_ROWS = 20;
/** Repeats and events are looked for day by day, so only this far into a long period. */
const MAX_DAYS = 31;

interface Row extends Pick<AgendaItem, "file" | "line" | "title" | "path" | "tags" | "todo" | "when"> {
  readonly group: AgendaGroup | "open";
}

function isOnTopic({ title, path, tags }: Pick<Row, "title" | "path" | "tags">, topic: readonly string[]): boolean {
  const words = tokenize([title, ...path, ...tags].join(" "));
  return topic.every((word) => words.some((other) => isInflectionOf(word, other)));
}

function isWanted(item: AgendaItem, { groups, days, dated }: TaskQuestion, today: string): boolean {
  const date = item.when?.date;
  // What is overdue is still to be done today.
  if (days && !(date && date <= days[1] && (date >= days[0] || days[0] === today))) return false;
  if (groups.length === 0) return !dated || date !== undefined;
  return groups.includes(item.group) || groups.some((group) => group.toUpperCase() === item.todo);
}

async function daysBetween(
  memex: Memex,
  [from, to]: readonly [string, string],
  today: string,
): Promise<Calendar["days"]> {
  const daysFrom = (first: string, last: string): number => (Date.parse(last) - Date.parse(first)) / DAY;
  const options = { ahead: daysFrom(today, from), trustWatcher: true, events: true };
  return (await readCalendar(memex, Math.min(daysFrom(from, to) + 1, MAX_DAYS), options)).days;
}

/** The public events of the user's calendars, a line each. They are in no note, so nothing is cited for them. */
function eventLines(days: Calendar["days"], topic: readonly string[]): string[] {
  return days
    .flatMap(({ items }) => items.filter((item) => item.event && !item.private && isOnTopic(item, topic)))
    .map(({ title, when }) => `- ${oneLine(title)} (${[when.date, when.time].filter(Boolean).join(" ")})`);
}

/** The agenda has each task once, at its next date. These are those that come round again on the days asked about. */
function repeating(items: readonly AgendaItem[], days: Calendar["days"]): Row[] {
  const first = new Map(
    days
      .flatMap((day) => day.items.filter(({ late }) => late === 0))
      .reverse()
      .map(({ target, when }) => [target, when]),
  );
  return items.flatMap((item) => {
    const when = first.get(item.target);
    return when ? [{ ...item, when, group: "upcoming" as const }] : [];
  });
}

/** Open tasks with no date, which the agenda does not list. */
async function undated(memex: Memex, { topic }: TaskQuestion): Promise<Row[]> {
  const query = { ...plainQuery(topic.join(" ")), states: ["open"] };
  const hits = await indexOf(memex).call(
    "search",
    { query, limit: 3 * MAX_ROWS, hidePrivate: true, filedOnly: true },
    null,
  );
  return hits.map((hit) => ({ ...hit, group: "open", when: null }));
}

/** Gives the words of the public task at a line. */
function taskReader(memex: Memex, file: string): (line: number) => { quote: string; created: string | null } | null {
  if (!isOrgFile(file)) {
    const { text } = memex.vault.read(file);
    const tasks = memex.privacy.hasPrivateTag(text) ? [] : markdownTasks(text);
    return (line) => {
      const task = tasks.find((each) => each.line.number === line);
      return task ? { quote: taskTitle(task), created: fieldOf(task, "created")?.value ?? null } : null;
    };
  }
  const { doc } = memex.vault.org(file);
  return (line) => {
    const headline = doc.headlines.find((each) => each.line === line);
    const isPublic = headline && !memex.privacy.covers(doc, headline);
    return isPublic ? { quote: headline.title, created: property(headline, "CREATED") } : null;
  };
}

/** Quotes each row's headline from its file as it is now. A row whose file has moved on, or turned private, is dropped. */
function citations(memex: Memex, rows: readonly Row[]): Map<Row, Citation> {
  const cited = new Map<Row, Citation>();
  for (const file of new Set(rows.map((row) => row.file))) {
    const taskAt = taskReader(memex, file);
    for (const row of rows.filter((other) => other.file === file)) {
      const task = taskAt(row.line);
      if (!task?.quote) continue;
      const title = oneLine(readable(task.quote));
      cited.set(row, {
        file,
        line: row.line,
        quote: task.quote,
        quoteLine: row.line,
        title,
        date: dayIn(task.created, file),
        role: "answer",
        path: row.path,
        lead: "",
        text: title,
        marks: [],
        highlights: [],
        matchLine: row.line,
        todo: row.todo,
        replaced: null,
      });
    }
  }
  return cited;
}

/** Lists the tasks asked about; null if the question's topic matches none, so that the notes may answer it. */
export async function agendaAnswer(
  memex: Memex,
  question: TaskQuestion,
  wording: Wording,
  job: Job,
): Promise<Answer | null> {
  const { items, today } = await readAgenda(memex, { trustWatcher: indexOf(memex).watched });
  const visible = onlyPublic(items).filter(
    (item) => item.group === "review" || !isUnfiled(memex.settings.layout, item.file),
  );
  let rows: Row[] = visible.filter((item) => isWanted(item, question, today) && isOnTopic(item, question.topic));
  const days = question.days && question.groups.length === 0 ? await daysBetween(memex, question.days, today) : [];
  const others = visible.filter((item) => !rows.includes(item) && isOnTopic(item, question.topic));
  rows = [...rows, ...repeating(others, days)];
  const events = eventLines(days, question.topic);
  const wantsAny = question.groups.length === 0 || (question.groups[0] === "next" && rows.length === 0);
  if (wantsAny && !question.days && !question.dated) {
    const isNew = (row: Row): boolean => !rows.some(({ file, line }) => file === row.file && line === row.line);
    rows = [...rows, ...(await undated(memex, question)).filter((row) => isNew(row) && isOnTopic(row, question.topic))];
  }
  if (hidesPrivate(job)) {
    const holds = await indexOf(memex).call(
      "holdCredentials",
      rows.map(({ file, line }) => ({ file, line })),
    );
    rows = rows.filter((_, at) => !holds[at]);
  }
  const shown = rows.slice(0, MAX_ROWS);
  const cited = citations(memex, shown);
  if (cited.size + events.length === 0) {
    return question.topic.length > 0
      ? null
      : { covered: true, answer: wording.noTasks, citations: [], kind: "agenda", by: null };
  }
  const listed = shown.filter((row) => cited.has(row));
  const lines = listed.flatMap((row, at) => {
    const { when, group } = row;
    const date = when
      ? ` (${[when.kind === "deadline" && wording.deadline, when.date, when.time].filter(Boolean).join(" ")})`
      : "";
    return [...(group === listed[at - 1]?.group ? [] : [`${wording[group]}:`]), `- ${cited.get(row)?.title}${date}`];
  });
  return {
    covered: true,
    answer: [
      ...lines,
      ...(events.length > 0 ? [`${wording.events}:`, ...events.slice(0, MAX_ROWS)] : []),
      ...(Math.max(rows.length, events.length) > MAX_ROWS ? [wording.more] : []),
    ].join("\n"),
    citations: listed.flatMap((row) => cited.get(row) ?? []),
    kind: "agenda",
    by: null,
  };
}
