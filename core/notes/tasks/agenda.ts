import { startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { DAY } from "../../formats/civil/days.ts";
import type { Unevaluated } from "../../formats/org/diary-dates.ts";
import { nextOccurrence, type EntryDate, titleOn } from "../../formats/org/entry-dates.ts";
import { priorityKey } from "../../formats/org/priority.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import type { FileProblem } from "../../vault/listing.ts";
import type { Memex } from "../memex.ts";
import { AGENDA_GROUPS, type AgendaGroup } from "./groups.ts";
import { orderKey } from "./order.ts";
import { readSummaries } from "./summaries.ts";
import type { Entry, ProjectRow, TaskRow } from "./summary.ts";

export interface Dated {
  kind: EntryDate["kind"];
  /** `2026-04-14` */
  date: string;
  /** `09:30` */
  time: string | null;
  until: string | null;
}

export interface AgendaItem extends TaskRow {
  group: AgendaGroup;
  /** The date that matters most. */
  when: Dated | null;
  /** Its deadline is within its warning period, so Emacs shows it today. */
  warning: boolean;
  habit: boolean;
  /** For a stuck project; null for anything else. */
  sequential: boolean | null;
}

export interface Agenda {
  today: string;
  /** By group, then `order`, priority and date. A task is in one group only, so a NEXT that is due is not under `next`. */
  items: AgendaItem[];
  /** Tasks with no date and no project, which nothing makes pressing. Their group is `anytime`. */
  anytime: AgendaItem[];
  /** Projects with nothing left to do. Their group is `finished`. */
  finished: AgendaItem[];
  /** Tasks that are put off with no date. Their group is `someday`. */
  someday: AgendaItem[];
  /** How many open tasks are in none of these. */
  unlisted: number;
  /** Diary expressions that cannot be worked out, and so are on no day. */
  unevaluated: (TaskRow & Unevaluated)[];
  problems: FileProblem[];
}

export interface AgendaOptions {
  /** An item must have them all. */
  readonly tags?: readonly string[];
  readonly category?: string | undefined;
  /** How many days `upcoming` looks ahead; without it, all the way. */
  readonly days?: number | undefined;
  /** For a host with a running agent: do not list the folder again. */
  readonly trustWatcher?: boolean;
}

const UNDER_WAY = /^(?:NEXT|STARTED|STRT|DOING|ACTIVE|IN[-_]?PROGRESS)$/;
const HELD_UP = /^(?:WAIT(?:ING)?|HOLD|BLOCKED|DELEGATED)$/;
/** A repeating appointment always has a next time, so it shows only this near. */
const REPEAT_HORIZON = 14 * DAY;

export function dated({ kind, hasTime, until }: EntryDate, at: number): Dated {
  const iso = new Date(at).toISOString();
  return { kind, date: iso.slice(0, 10), time: hasTime ? iso.slice(11, 16) : null, until: hasTime ? until : null };
}

/** A date as it stands today; null once it no longer matters. An appointment is never late, and nor is a habit. */
function current(when: EntryDate, habit: boolean, today: number): EntryDate | null {
  if (when.diary) {
    // As in Emacs, it is never late, and a deadline gives no warning.
    const at = nextOccurrence(when, today, when.kind === "appointment" ? today + REPEAT_HORIZON : undefined);
    return at === null ? null : { ...when, at };
  }
  if (when.kind === "deadline") return when;
  if (when.kind === "scheduled")
    return { ...when, at: habit && when.at < today ? today + (when.at % DAY) : when.at + when.notice };
  const at = when.lasts > 0 && when.at + when.lasts >= today ? when.at : nextOccurrence(when, today);
  if (at === null || (at !== when.at && at > today + REPEAT_HORIZON)) return null;
  return at < today ? { ...when, at: today, hasTime: false } : { ...when, at };
}

function groupOf(
  { row, review, loose }: Entry,
  at: number | undefined,
  today: number,
  horizon: number,
  isPlanned: boolean,
): AgendaGroup | null {
  if (review) return "review";
  if (at !== undefined && at < today + DAY) return at < today ? "overdue" : "today";
  if (row.someday && row.todo !== null && !isPlanned) return "someday";
  if (UNDER_WAY.test(row.todo ?? "")) return "next";
  if (HELD_UP.test(row.todo ?? "")) return "waiting";
  if (at === undefined) return loose ? "anytime" : null;
  return at < horizon ? "upcoming" : null;
}

export function isWarning({ kind, at, notice }: EntryDate, today: number): boolean {
  return kind === "deadline" && startOfDay(at) > today && startOfDay(at) - notice <= today;
}

/** Its group is null if nothing brings it up. */
export function entryItem(
  entry: Entry,
  today: number,
  horizon = Infinity,
): Omit<AgendaItem, "group"> & { group: AgendaGroup | null } {
  const { row, habit } = entry;
  const dates = entry.dates.flatMap((when) => current(when, habit, today) ?? []);
  const [first] = dates.sort((a, b) => a.at - b.at);
  const warning = dates.some((when) => isWarning(when, today));
  const isPlanned = warning || dates.some(({ kind }) => kind !== "deadline");
  const group = groupOf(entry, first?.at, today, warning ? Infinity : horizon, isPlanned);
  const title = first ? titleOn(first, first.at, row.title) : row.title;
  return { group, ...row, title, when: first ? dated(first, first.at) : null, warning, habit, sequential: null };
}

const UNDATED = { when: null, warning: false, habit: false };

function projectItem({ stuck, finished, open: _open, done: _done, ...row }: ProjectRow): AgendaItem[] {
  return stuck || finished ? [{ group: stuck ? "stuck" : "finished", ...row, ...UNDATED }] : [];
}

function conflictItem(file: string): AgendaItem {
  const place = { file, line: 1, target: `${file}:1`, key: "", id: null, path: [], tags: [], category: "" };
  const state = { todo: null, priority: null, scheduled: null, deadline: null, ...UNDATED, sequential: null };
  const access = { private: true, editable: false, keywords: { open: [], done: [] } };
  return { group: "review", title: "Merge or delete this conflict copy from Syncthing", ...place, ...state, ...access };
}

/** As in Emacs, no priority counts as B, or as its file's default. Within a day, what has a time comes first. */
function sortKey({ group, order, priority, priorities, when }: AgendaItem): string {
  const place =
    String(AGENDA_GROUPS.indexOf(group)).padStart(2, "0") + orderKey(group === "upcoming" ? undefined : order);
  return [place, priorityKey(priority, priorities), when?.date ?? "~", when?.time ?? "~"].join(" ");
}

function tagKey(tag: string): string {
  return tag.normalize("NFC").toLowerCase();
}

export function filterFor({ tags = [], category }: AgendaOptions): (row: TaskRow) => boolean {
  const wanted = tags.flatMap((typed) => tagKey(typed).match(/[^\s,:#+][^\s,:]*/g) ?? []);
  return (row) =>
    wanted.every((tag) => row.tags.some((own) => `${tagKey(own)}/`.startsWith(`${tag}/`))) &&
    (category === undefined || tagKey(row.category) === tagKey(category));
}

/** Cheap to call again: each file is read only when it has changed. */
export async function readAgenda(memex: Memex, options: AgendaOptions = {}): Promise<Agenda> {
  const { files, conflicts, problems } = await readSummaries(memex, options.trustWatcher);
  const now = memex.clock();
  const today = startOfDay(wallClock(now));
  const horizon = today + ((options.days ?? Infinity) + 1) * DAY;
  const all = [...files.values()]
    .flatMap(({ entries, projects }) => [
      ...entries.map((entry) => entryItem(entry, today, horizon)),
      ...projects.flatMap(projectItem),
    ])
    .concat(conflicts.map(conflictItem))
    .filter(filterFor(options));
  const listed = all
    .filter((item): item is AgendaItem => item.group !== null)
    .map((item) => ({ item, key: sortKey(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
  const shown = new Set(listed.map(({ target }) => target));
  return {
    today: isoDay(now),
    items: listed.filter(({ group }) => group !== "anytime" && group !== "finished" && group !== "someday"),
    anytime: listed.filter(({ group }) => group === "anytime"),
    finished: listed.filter(({ group }) => group === "finished"),
    someday: listed.filter(({ group }) => group === "someday"),
    unlisted: all.filter(({ todo, target }) => todo !== null && !shown.has(target)).length,
    unevaluated: [...files.values()]
      .flatMap(({ entries }) =>
        entries.flatMap(({ row, unevaluated = [] }) => unevaluated.map((one) => ({ ...row, ...one }))),
      )
      .filter(filterFor(options)),
    problems,
  };
}

/** The open projects, those of the task file first. Elsewhere, a heading over finished tasks is only history. */
export async function listProjects(memex: Memex, trustWatcher = false): Promise<ProjectRow[]> {
  const { files } = await readSummaries(memex, trustWatcher);
  const inTaskFile = (row: ProjectRow): number => Number(row.file === memex.settings.layout.gtd);
  return [...files.values()]
    .flatMap(({ projects }) => projects.filter((row) => row.open > 0 || row.finished || row.sequential))
    .sort((a, b) => inTaskFile(b) - inTaskFile(a));
}
