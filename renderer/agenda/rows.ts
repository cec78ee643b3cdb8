// The sections and rows of each way to look at tasks.
import { groupBy } from "../../core/base/group-by.ts";
import { counted, upperFirst } from "../../core/base/wording.ts";
import { fileLabel, isOrgFile } from "../../core/formats/org/file-names.ts";
import type { AgendaItem } from "../../core/notes/tasks/agenda.ts";
import type { DayItem } from "../../core/notes/tasks/calendar.ts";
import { dayNote } from "../../core/notes/tasks/day-note.ts";
import { AGENDA_GROUPS, type AgendaGroup, GROUP_TITLES } from "../../core/notes/tasks/groups.ts";
import type { OpenTask } from "../../core/notes/tasks/open-tasks.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { call, type Output } from "../ui/bridge.ts";
import { stampWords } from "../ui/dates.ts";
import { tagLabel } from "../ui/tags.ts";
import { dateOf, dayAfter, nearDayWords, weekdayOf } from "./days.ts";

export const MODES = ["Overview", "Today", "Week", "Projects", "Tags", "Review", "Someday"] as const;
export type Mode = (typeof MODES)[number];

/** What a task needs to belong in a section. A task that is added there, or dropped on it, gets that. */
export interface Belonging {
  /** A day, `someday` or `anytime`. */
  readonly on?: string;
  readonly state?: string;
  readonly tag?: string[];
}

export interface Section {
  readonly key: string;
  readonly label: string;
  /** Beside the label: its date, or what holds the project. */
  readonly detail?: string;
  /** The note whose headings those are. */
  readonly file?: string;
  readonly belonging?: Belonging | undefined;
  /** Its rows are the steps of one project, in the order of their file. */
  readonly isProject?: boolean;
  /** It shows with no rows too. */
  readonly permanent?: boolean;
  /** The step of the review that it is part of. */
  readonly step?: string;
}

export interface Line {
  /** The key of its section. */
  readonly group: string;
  readonly file: string;
  readonly line: number;
  readonly title: string;
  readonly path: readonly string[];
  readonly tags: readonly string[];
  /** Missing for a note, and for what is done. */
  readonly task?: TaskRow;
  readonly state?: "stuck" | "finished" | undefined;
  readonly done?: boolean;
  /** It is from a calendar, and in no note. */
  readonly event?: DayItem["event"];
  /** Why it is on no day. */
  readonly reason?: string;
  /** Its project, or else its note, unless the section says so. */
  readonly home: string;
  /** Its time of day, in a section that is a day. */
  readonly time?: string | undefined;
  /** It can be put in order among the other such rows of its section. */
  readonly orderable?: boolean | undefined;
  readonly note: string;
  readonly tone?: "late" | "near" | undefined;
}

export interface Loaded {
  readonly mode: Mode;
  readonly today: string;
  readonly sections: readonly Section[];
  /** In the order of their sections. */
  readonly lines: readonly Line[];
  readonly trouble?: string | undefined;
  /** The calendars that are damaged, over a limit or out of date. */
  readonly faultyCalendars?: readonly string[];
  /** Open tasks that this list leaves out. */
  readonly unlisted?: number;
}

type Listed = Pick<Loaded, "sections" | "lines">;

const LOOSE_TASKS = "Tasks";
const ORDERABLE = new Set<AgendaGroup>(["today", "next", "waiting", "anytime"]);

/** Whether it is an Org entry that Memex can write. A checkbox in Markdown has no properties, notes or project. */
export function isHeadline(task: TaskRow | undefined): boolean {
  return !!task?.editable && isOrgFile(task.file);
}

export function tasksOf(lines: readonly Line[]): TaskRow[] {
  return lines.flatMap(({ task }) => task ?? []);
}

/** The note and the headings above a task. The task file needs no naming. */
export function trailOf({ file, fileTitle, path }: TaskRow): string[] {
  const title = fileTitle ?? (isOrgFile(file) ? undefined : fileLabel(file));
  return title === undefined || title === path[0] ? path : [title, ...path];
}

/** In a vault the note is the project, and its headings are only parts of it. */
function homeOf(task: TaskRow): string {
  const trail = trailOf(task);
  return (isOrgFile(task.file) ? trail.findLast((title) => title !== LOOSE_TASKS) : trail[0]) ?? "";
}

function timeOf({ when }: Pick<OpenTask, "when">): string {
  return [when?.time, when?.until].filter(Boolean).join("–");
}

function taskLine(task: OpenTask & Partial<Pick<AgendaItem, "group">>, group: string, today: string): Line {
  const { when, warning } = task;
  const isToday = task.group === "today";
  // The section says that it is for today, which leaves room for its deadline.
  const due = isToday ? /\d{4}-\d\d-\d\d/.exec(task.deadline ?? "")?.[0] : when?.kind === "deadline" && when.date;
  const day = isToday ? due : when?.date;
  return {
    ...task,
    task,
    group,
    home: homeOf(task),
    state: task.group === "stuck" || task.group === "finished" ? task.group : undefined,
    time: isToday ? timeOf(task) : undefined,
    note: upperFirst([due && "due", day && nearDayWords(day, today), !isToday && when?.time].filter(Boolean).join(" ")),
    tone: when && when.date < today ? "late" : due && (warning || due === today) ? "near" : undefined,
  };
}

function overview({ today, items, finished, anytime }: Output<"agenda">): Listed {
  const belongings: Partial<Record<AgendaGroup, Belonging>> = {
    today: { on: today },
    next: { state: "NEXT" },
    waiting: { state: "WAITING" },
    anytime: { on: "anytime" },
  };
  const all = [...items, ...finished, ...anytime];
  const lines = AGENDA_GROUPS.flatMap((group) => {
    const own = all.filter((item) => item.group === group).map((item) => taskLine(item, group, today));
    const timed = own.filter(({ time }) => time).sort((a, b) => (a.time ?? "").localeCompare(b.time ?? ""));
    const others = own.filter(({ time }) => !time);
    return [...timed, ...others.map((line) => ({ ...line, orderable: ORDERABLE.has(group) && line.task?.editable }))];
  });
  return {
    lines,
    sections: AGENDA_GROUPS.map((key) => ({ key, label: GROUP_TITLES[key], belonging: belongings[key] })),
  };
}

function dayLine(task: DayItem, group: string, today: string): Line {
  const [time, { late }] = [timeOf(task), task];
  const tone = late > 0 ? "late" : late < 0 || task.when.kind === "deadline" ? "near" : undefined;
  const orderable = !time && late === 0 && task.editable;
  const home = task.event ? (task.event.location ?? task.event.calendar) : homeOf(task);
  const due = task.when.kind === "deadline" ? "due " : "";
  const note = late === 0 ? dayNote(task) : due + nearDayWords(dayAfter(today, -late), today);
  return { ...task, task, group, home, time, orderable, note: upperFirst(note), tone };
}

/** A task that is both scheduled and due is one row, in its first place, with the words for its deadline. */
function dayLines(items: readonly DayItem[], today: string, groupOf: (item: DayItem) => string | null): Line[] {
  const lines = new Map<string, Line>();
  for (const [at, item] of items.entries()) {
    const key = item.when.kind === "appointment" ? `${at}` : item.target;
    const [group, first] = [groupOf(item), lines.get(key)];
    const line = dayLine(item, group ?? "", today);
    if (!first && group !== null) lines.set(key, line);
    else if (first && item.when.kind === "deadline") lines.set(key, { ...first, note: line.note, tone: line.tone });
  }
  return [...lines.values()];
}

function daySection(date: string, today: string): Section {
  const near = date === today ? "Today" : date === dayAfter(today, 1) ? "Tomorrow" : null;
  const detail = near ? stampWords(date) : dateOf(date, today);
  return { key: date, label: near ?? weekdayOf(date, "long"), detail, belonging: { on: date } };
}

function dayByDay({ today, days = [] }: Output<"agenda">): Listed {
  const isOnItsOwnDay = ({ late }: DayItem): boolean => late < 0 && -late < days.length;
  return {
    sections: days.map(({ date }) => ({ ...daySection(date, today), permanent: true })),
    lines: days.flatMap(({ date, items }) => dayLines(items, today, (item) => (isOnItsOwnDay(item) ? null : date))),
  };
}

function oneDay({ today, days = [] }: Output<"agenda">): Listed {
  const groupOf = ({ late }: DayItem): string => (late === 0 ? today : late > 0 ? "overdue" : "ahead");
  return {
    sections: [
      daySection(today, today),
      { key: "overdue", label: "Overdue" },
      { key: "ahead", label: "Deadlines ahead" },
    ],
    lines: dayLines(days[0]?.items ?? [], today, groupOf),
  };
}

/** Ends a list with the entries that may belong on any day. */
function withUnevaluated(listing: (agenda: Output<"agenda">) => Listed): typeof listing {
  return (agenda) => {
    const { sections, lines } = listing(agenda);
    const key = "unevaluated";
    const more = agenda.unevaluated.map((task) => ({ ...task, task, group: key, home: task.expression, note: "" }));
    return { sections: [...sections, { key, label: "Dates not worked out" }], lines: [...lines, ...more] };
  };
}

/** A section for each project, in the order of their first tasks. */
function byProject(tasks: readonly OpenTask[], today: string, rest: (first: OpenTask) => Partial<Section>): Listed {
  const projects = groupBy(tasks, ({ file, path }) => JSON.stringify([file, ...path]));
  const listed = Array.from(projects, ([place, own]) => {
    const [trail, more] = [trailOf(own[0]!), rest(own[0]!)];
    const key = `${more.step ?? ""}${place}`;
    // Those that all its tasks have are most likely the project's own.
    const shared = own.length > 1 ? own[0]!.tags.filter((tag) => own.every(({ tags }) => tags.includes(tag))) : [];
    return {
      section: {
        key,
        label: trail.at(-1) ?? LOOSE_TASKS,
        detail: trail.slice(0, -1).join(" › "),
        file: own[0]!.file,
        ...more,
      },
      lines: own.map((task) => ({
        ...taskLine(task, key, today),
        home: "",
        tags: task.tags.filter((tag) => !shared.includes(tag)),
      })),
    };
  });
  return { sections: listed.map(({ section }) => section), lines: listed.flatMap(({ lines }) => lines) };
}

function review(reviewed: Output<"review">): Listed {
  const { today, done, learned, returned } = reviewed;
  const steps = ["held", "overdue", "waiting", "stuck", "finished", "someday", "done", "learned", "returned"] as const;
  const undated = byProject(reviewed.undated, today, () => ({ step: "undated" }));
  const linesOf = (step: "held" | "overdue" | "waiting" | "stuck" | "finished" | "someday"): Line[] =>
    reviewed[step].map((task) => taskLine(task, step, today));
  return {
    sections: [...steps.map((step) => ({ key: step, label: "", step })), ...undated.sections],
    lines: [
      ...(["held", "overdue", "waiting", "stuck", "finished", "someday"] as const).flatMap(linesOf),
      ...done.map((task) => ({
        ...task,
        group: "done",
        home: homeOf(task),
        done: true,
        note: stampWords(task.closed),
      })),
      ...learned.map((hit) => ({
        ...hit,
        group: "learned",
        home: hit.path.at(-1) ?? "",
        note: stampWords(hit.date ?? ""),
      })),
      ...returned.map((hit) => ({ ...hit, group: "returned", home: "", note: counted(hit.times, "insight") })),
      ...undated.lines,
    ],
  };
}

function byTag({ today, groups }: Output<"tasks">): Listed {
  const sectionOf = (key: string, tag = key.slice(1)): Section =>
    key.startsWith("#") ? { key, label: tagLabel(tag), belonging: { tag: [tag] } } : { key, label: key };
  return {
    sections: groups.map(({ title }) => sectionOf(title)),
    lines: groups.flatMap(({ title, tasks }) => tasks.map((task) => taskLine(task, title, today))),
  };
}

function putOff({ today, someday }: Output<"agenda">): Listed {
  const lines = someday.map((task) => ({ ...taskLine(task, "someday", today), orderable: task.editable }));
  return { lines, sections: [{ key: "someday", label: "Someday", belonging: { on: "someday" } }] };
}

/** Takes a new task in a list that has no section for one. */
export const NEW_TASKS: Section = { key: "new", label: "New task", belonging: {} };

/** `ahead` is in days. */
export async function loadLines(mode: Mode, ahead: number): Promise<Loaded> {
  if (mode === "Review") {
    const reviewed = await call("review", {});
    return { mode, today: reviewed.today, ...review(reviewed) };
  }
  if (mode === "Projects" || mode === "Tags") {
    const open = await call("tasks", { by: mode === "Tags" ? "tag" : "project" });
    const { today, groups, problems } = open;
    const asProject = (first: OpenTask): Partial<Section> => ({
      isProject: true,
      belonging: isHeadline(first) ? {} : undefined,
    });
    const listed =
      mode === "Tags"
        ? byTag(open)
        : byProject(
            groups.flatMap(({ tasks }) => tasks),
            today,
            asProject,
          );
    return { mode, today, ...listed, trouble: problems[0]?.reason };
  }
  const agenda = await call("agenda", { today: mode === "Today", week: mode === "Week", ahead });
  const listed = {
    Overview: withUnevaluated(overview),
    Today: withUnevaluated(oneDay),
    Week: withUnevaluated(dayByDay),
    Someday: putOff,
  }[mode](agenda);
  const unlisted = mode === "Overview" ? agenda.unlisted : 0;
  const trouble = agenda.problems.find((problem) => !("calendar" in problem))?.reason;
  const faultyCalendars = agenda.problems.flatMap((problem) => ("calendar" in problem ? problem.file : []));
  return { mode, today: agenda.today, ...listed, trouble, faultyCalendars, unlisted };
}
