// What the agenda needs to know of one file, whatever the day.
import { type EntryDate, datesOf } from "../../formats/org/entry-dates.ts";
import { ancestors, descendants, type Headline, inheritedTags, property } from "../../formats/org/document.ts";
import { isHeld, isLive, isArchivedOrCommented, needsReview } from "../../formats/org/standing.ts";
import { stateLog } from "../../formats/org/state-log.ts";
import { categoriesOf } from "../../formats/org/category.ts";
import { diaryStamps, hasDiary, localDateStyle, type Unevaluated } from "../../formats/org/diary-dates.ts";
import { priorityOf, priorityRange, type PriorityRange } from "../../formats/org/priority.ts";
import { fileLabel } from "../../formats/org/file-names.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import type { OrgSource } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import { mayBeDerived } from "../privacy/digest.ts";
import { placedDiaryLines } from "./diary-lines.ts";
import { knownKeywords } from "./known-keywords.ts";
import { type EntryRow, rowOf } from "./locate.ts";
import { orderOf } from "./order.ts";
import { isLooseTasks, isOpenTask, isProject, isSequential, NEXT, sequentialMark, TODO } from "./projects.ts";
import { openTasksUnder } from "./promotion.ts";
import { scopeOf } from "./scope.ts";
import { isSomeday, isSomedayFile } from "./someday.ts";

export interface TaskRow extends EntryRow {
  id: string | null;
  todo: string | null;
  /** A letter, or a number up to 64. */
  priority: string | null;
  /** Its file's `#+PRIORITIES`. */
  priorities?: PriorityRange;
  /** Inherited ones too. */
  tags: string[];
  /** As in Emacs: from `CATEGORY`, or else the file's name. */
  category: string;
  /** The titles above it, from the top level down. */
  path: string[];
  /** Org timestamps. */
  scheduled: string | null;
  deadline: string | null;
  /** No model or outside tool may see it. */
  private: boolean;
  /** False in a file that Memex cannot write. */
  editable: boolean;
  /** The keywords that its file allows. */
  keywords: { open: readonly string[]; done: readonly string[] };
  /** The title of its file, unless that is the task file. */
  fileTitle?: string;
  /** It is marked as put off. A date outranks that. */
  someday?: boolean;
  /** Its `AGENDA_ORDER`. */
  order?: number | undefined;
}

export interface ProjectRow extends TaskRow {
  sequential: boolean;
  stuck: boolean;
  /** All its tasks are, so it can be archived. */
  finished: boolean;
  /** Its own tasks, by state. */
  open: number;
  done: number;
}

export interface Entry {
  readonly row: TaskRow;
  readonly dates: readonly EntryDate[];
  readonly review: boolean;
  /** A task of the task file that is in no project, so nothing will ever promote it. */
  readonly loose: boolean;
  /** `:STYLE: habit`. A habit that is due is never late. */
  readonly habit: boolean;
  /** `APPT_WARNTIME`, in minutes. */
  readonly warning: number | null;
  readonly location?: string;
  /** Its diary expressions that cannot be worked out. */
  readonly unevaluated?: readonly Unevaluated[];
}

export interface Summary {
  /** Every open task, and every other unfinished entry that has a date. */
  readonly entries: readonly Entry[];
  readonly projects: readonly ProjectRow[];
  readonly hasTasks: boolean;
  /** It has tasks, and text that was derived from other entries, which may be private. */
  readonly isDerived: boolean;
  /** How often each is used. */
  readonly tags: ReadonlyMap<string, number>;
}

/** For a row of the agenda that is no headline. */
export const NO_TASK = { id: null, todo: null, priority: null, scheduled: null, deadline: null };

/** Whether a project has open work, is run by NEXT, and has no NEXT, nothing waiting and nothing scheduled. */
function isStuck({ settings }: Memex, { doc }: OrgSource, project: Headline): boolean {
  const isParked = (entry: Headline): boolean => entry.todo !== null && entry.todo !== TODO;
  const drives = (entry: Headline): boolean => isProject(entry) && isSequential(entry, settings.sequential);
  // A later step of a sequential project is only waiting its turn, so the outer project speaks for it.
  if (isParked(project) || ancestors(project).some((above) => isParked(above) || drives(above))) return false;
  const open = openTasksUnder(doc, project);
  if (open.length === 0 || !doc.keywords.open.includes(NEXT)) return false;
  if (open.some((task) => task.todo !== TODO || task.planning?.scheduled)) return false;
  const wasNext = (task: Headline): boolean => stateLog(doc, task).some(({ to, from }) => to === NEXT || from === NEXT);
  return drives(project) || project.children.some(wasNext);
}

function isFinished({ settings }: Memex, { file, doc }: OrgSource, project: Headline): boolean {
  if (!project.children.some((child) => child.done) || descendants(project).some(isOpenTask)) return false;
  // Outside the task file, finished tasks are history unless their project still stands open.
  const isCurrent = file === settings.layout.gtd || isOpenTask(project) || sequentialMark(project) === true;
  const { parent } = project;
  // A finished phase goes with its project, and a heading that only groups projects stays.
  const isPhase = parent !== null && (parent.todo !== null || sequentialMark(parent) === true);
  const groups = project.todo === null && sequentialMark(project) === null && project.children.every(isProject);
  return isCurrent && !isPhase && !groups && !isArchivedOrCommented(doc, project);
}

function warningOf(headline: Headline): number | null {
  const minutes = /^\d{1,6}/.exec(property(headline, "APPT_WARNTIME") ?? "")?.[0];
  return minutes === undefined ? null : Number(minutes);
}

/** Describes the entries of one file. */
export function taskRows(memex: Memex, source: OrgSource): (headline: Headline) => TaskRow {
  const { file, doc } = source;
  const editable = !source.unwritable;
  const { open, done } = knownKeywords(memex.settings, doc);
  const keywords = { open, done };
  const priorities = priorityRange(doc);
  const categoryOf = categoriesOf(doc, file);
  const fileTitle = file === memex.settings.layout.gtd ? undefined : plainTitle(doc.title ?? "") || fileLabel(file);
  const isAllSomeday = isSomedayFile(file);
  return (headline) => ({
    ...rowOf(file, headline),
    id: property(headline, "ID"),
    todo: headline.todo,
    priority: priorityOf(headline),
    ...(priorities && { priorities }),
    tags: [...inheritedTags(doc, headline), ...headline.tags],
    category: categoryOf(headline),
    path: ancestors(headline).map((above) => plainTitle(above.title)),
    scheduled: headline.planning?.scheduled?.raw ?? null,
    deadline: headline.planning?.deadline?.raw ?? null,
    private: memex.privacy.covers(doc, headline),
    editable,
    keywords,
    ...(fileTitle && { fileTitle }),
    ...((isAllSomeday || isSomeday(doc, headline)) && { someday: true }),
    ...(orderOf(headline) !== undefined && { order: orderOf(headline) }),
  });
}

export function summarise(memex: Memex, source: OrgSource): Summary {
  const { file, doc } = source;
  const taskRow = taskRows(memex, source);
  const [entries, projects]: [Entry[], ProjectRow[]] = [[], []];
  const tags = new Map(doc.filetags.map((tag) => [tag, 1]));
  const holdsProjects = scopeOf(memex).tends(file) && file !== memex.settings.layout.inbox;
  const style = hasDiary(doc) ? (localDateStyle(doc) ?? memex.settings.diaryStyle) : null;
  const addDiaryLines = (headline: Headline | null): void => {
    for (const { row, date } of style ? placedDiaryLines(memex, source, headline, style) : []) {
      entries.push({
        row: { ...NO_TASK, ...row, editable: false, keywords: { open: [], done: [] } },
        ...("reason" in date ? { dates: [], unevaluated: [date] } : { dates: [date] }),
        review: false,
        loose: false,
        habit: false,
        warning: headline && warningOf(headline),
      });
    }
  };
  addDiaryLines(null);
  for (const headline of doc.headlines) {
    for (const tag of headline.tags) if (tag) tags.set(tag, (tags.get(tag) ?? 0) + 1);
    const diary = style && !headline.done ? diaryStamps(doc, headline, style) : [];
    const unevaluated = diary.filter((date) => "reason" in date);
    const dates = headline.done ? [] : [...datesOf(doc, headline), ...diary.filter((date) => "kind" in date)];
    if ((dates.length + unevaluated.length > 0 || isOpenTask(headline)) && !isArchivedOrCommented(doc, headline)) {
      const inNoProject = headline.parent === null || isLooseTasks(headline.parent);
      const location = dates.length > 0 && property(headline, "LOCATION");
      entries.push({
        row: taskRow(headline),
        dates,
        review: headline.todo !== null && needsReview(headline),
        loose: file === memex.settings.layout.gtd && headline.todo === TODO && inNoProject && !isProject(headline),
        habit: property(headline, "STYLE") === "habit",
        warning: warningOf(headline),
        ...(location && { location: plainTitle(location) }),
        ...(unevaluated.length > 0 && { unevaluated }),
      });
    }
    addDiaryLines(headline);
    if (!holdsProjects || !(isProject(headline) || sequentialMark(headline)) || isLooseTasks(headline)) continue;
    const [live, finished] = [isLive(doc, headline), isFinished(memex, source, headline)];
    if (!(live || finished) || isHeld(headline)) continue;
    const row = taskRow(headline);
    projects.push({
      ...row,
      sequential: isSequential(headline, memex.settings.sequential),
      stuck: live && !row.someday && isStuck(memex, source, headline),
      finished,
      open: headline.children.filter(isOpenTask).length,
      done: headline.children.filter((child) => child.done).length,
    });
  }
  return {
    entries,
    projects,
    tags,
    isDerived: entries.length > 0 && mayBeDerived(doc, null),
    hasTasks: doc.headlines.some(({ todo }) => todo !== null),
  };
}
