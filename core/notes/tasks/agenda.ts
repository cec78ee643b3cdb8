import { DAY, shifted, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import type { FileTrouble } from "../../vault/listing.ts";
import type { Memex } from "../memex.ts";
import { AGENDA_GROUPS, type AgendaGroup } from "./groups.ts";
import { readSummaries } from "./summaries.ts";
import type { Entry, ProjectRow, TaskRow, When } from "./summary.ts";

export interface AgendaItem extends TaskRow {
  group: AgendaGroup;
  /** The date that matters most: `2026-04-14`, with a time such as `09:30` if it has one. */
  when: { kind: When["kind"]; date: string; time: string | null } | null;
  /** For a stuck project; null for anything else. */
  sequential: boolean | null;
}

export interface Agenda {
  today: string;
  /** By group, then priority, then date. A task is in one group only, so a NEXT that is due is not under `next`. */
  items: AgendaItem[];
  /** Tasks with no date and no project, which nothing makes pressing. Their group is `anytime`. */
  anytime: AgendaItem[];
  problems: FileTrouble[];
}

export interface AgendaOptions {
  /** An item must have them all. */
  readonly tags?: readonly string[];
  /** How many days `upcoming` looks ahead; without it, all the way. */
  readonly days?: number | undefined;
  /** For a host with a running agent: do not list the folder again. */
  readonly trustWatcher?: boolean;
}

const UNDER_WAY = /^(?:NEXT|STARTED|STRT|DOING|ACTIVE|IN[-_]?PROGRESS)$/;
const HELD_UP = /^(?:WAIT(?:ING)?|HOLD|BLOCKED|DELEGATED)$/;
/** A repeating appointment always has a next time, so it shows only this near. */
const REPEAT_HORIZON = 14 * DAY;

/** A date as it stands today; null once it no longer matters. Only an open task can be late. */
function current(when: When, isTask: boolean, today: number): When | null {
  if (isTask && when.kind !== "appointment") return when;
  const { repeater } = when;
  let { at } = when;
  for (let turn = 1; repeater && at + when.lasts < today; turn++) {
    at = shifted(when.at, turn * repeater.count, repeater.unit);
  }
  if (at + when.lasts < today || (at !== when.at && at > today + REPEAT_HORIZON)) return null;
  return at < today ? { ...when, at: today, hasTime: false } : { ...when, at };
}

function groupOf(
  { row, review, loose }: Entry,
  at: number | undefined,
  today: number,
  horizon: number,
): AgendaGroup | null {
  if (review) return "review";
  if (at !== undefined && at < today + DAY) return at < today ? "overdue" : "today";
  if (UNDER_WAY.test(row.todo ?? "")) return "next";
  if (HELD_UP.test(row.todo ?? "")) return "waiting";
  if (at === undefined) return loose ? "anytime" : null;
  return at < horizon ? "upcoming" : null;
}

function entryItem(entry: Entry, today: number, horizon: number): AgendaItem[] {
  const dates = entry.dates.flatMap((when) => current(when, entry.row.todo !== null, today) ?? []);
  const [first] = dates.sort((a, b) => a.at - b.at);
  const group = groupOf(entry, first?.at, today, horizon);
  const iso = new Date(first?.at ?? 0).toISOString();
  const when = first
    ? { kind: first.kind, date: iso.slice(0, 10), time: first.hasTime ? iso.slice(11, 16) : null }
    : null;
  return group ? [{ group, ...entry.row, when, sequential: null }] : [];
}

function stuckItem({ stuck, open: _open, done: _done, ...row }: ProjectRow): AgendaItem[] {
  return stuck ? [{ group: "stuck", ...row, when: null }] : [];
}

function conflictItem(file: string): AgendaItem {
  const place = { file, line: 1, target: `${file}:1`, key: "", id: null, path: [], tags: [] };
  const state = { todo: null, priority: null, scheduled: null, deadline: null, when: null, sequential: null };
  const access = { private: true, editable: false, keywords: { open: [], done: [] } };
  return { group: "review", title: "Merge or delete this conflict copy from Syncthing", ...place, ...state, ...access };
}

/** As in Emacs, no priority counts as B. Within a day, what has a time comes first. */
function sortKey({ group, priority, when }: AgendaItem): string {
  return [AGENDA_GROUPS.indexOf(group), priority?.toUpperCase() ?? "B", when?.date ?? "~", when?.time ?? "~"].join(" ");
}

function tagKey(tag: string): string {
  return tag.normalize("NFC").toLowerCase();
}

/** Cheap to call again: each file is read only when it has changed. */
export async function readAgenda(memex: Memex, options: AgendaOptions = {}): Promise<Agenda> {
  const { files, conflicts, problems } = await readSummaries(memex, options.trustWatcher);
  const now = memex.clock();
  const today = startOfDay(wallClock(now));
  const horizon = today + ((options.days ?? Infinity) + 1) * DAY;
  const wanted = (options.tags ?? []).flatMap((tags) => tagKey(tags).match(/[^\s,:#+][^\s,:]*/g) ?? []);
  const items = [...files.values()]
    .flatMap(({ entries, projects }) => [
      ...entries.flatMap((entry) => entryItem(entry, today, horizon)),
      ...projects.flatMap(stuckItem),
    ])
    .concat(conflicts.map(conflictItem))
    .filter((item) => wanted.every((tag) => item.tags.some((own) => tagKey(own) === tag)))
    .map((item) => ({ item, key: sortKey(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
  const anytime = items.filter(({ group }) => group === "anytime");
  return { today: isoDay(now), items: items.filter(({ group }) => group !== "anytime"), anytime, problems };
}

/** The open projects, those of the task file first. A heading over nothing but finished tasks is left out. */
export async function listProjects(memex: Memex): Promise<ProjectRow[]> {
  const { files } = await readSummaries(memex);
  const inTaskFile = (row: ProjectRow): number => Number(row.file === memex.settings.layout.gtd);
  return [...files.values()]
    .flatMap(({ projects }) => projects.filter((row) => row.open > 0 || row.stuck))
    .sort((a, b) => inTaskFile(b) - inTaskFile(a));
}
