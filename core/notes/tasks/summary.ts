// What the agenda needs to know of one file, whatever the day.
import { activeStamps } from "../../formats/org/active-stamps.ts";
import { ancestors, type Headline, inheritedTags, type OrgDocument, property } from "../../formats/org/document.ts";
import { isHeld, isLive, isShelved, needsReview } from "../../formats/org/standing.ts";
import type { Repeater } from "../../formats/org/timestamp.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import type { OrgSource } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import { type EntryRow, rowOf } from "./locate.ts";
import { isLooseTasks, isOpenTask, isProject, isSequential, NEXT, sequentialMark, TODO } from "./projects.ts";
import { openTasksUnder } from "./promotion.ts";
import { scopeOf } from "./scope.ts";

export interface TaskRow extends EntryRow {
  id: string | null;
  todo: string | null;
  priority: string | null;
  /** Inherited ones too. */
  tags: string[];
  /** The titles above it, from the top level down. */
  path: string[];
  /** Org timestamps. */
  scheduled: string | null;
  deadline: string | null;
  /** No model or outside tool may see it. */
  private: boolean;
  /** False in a daily log, or a file that Memex cannot write. */
  editable: boolean;
  /** The keywords that its file allows. */
  keywords: { open: readonly string[]; done: readonly string[] };
}

export interface ProjectRow extends TaskRow {
  sequential: boolean;
  stuck: boolean;
  /** Its own tasks, by state. */
  open: number;
  done: number;
}

export interface When {
  readonly kind: "deadline" | "scheduled" | "appointment";
  /** Wall-clock, as in stamps.ts. */
  readonly at: number;
  readonly hasTime: boolean;
  /** How long a range of days goes on. */
  readonly lasts: number;
  readonly repeater: Repeater | null;
}

export interface Entry {
  readonly row: TaskRow;
  readonly dates: readonly When[];
  readonly review: boolean;
  /** A task of the task file that is in no project, so nothing will ever promote it. */
  readonly loose: boolean;
}

export interface Summary {
  /** Entries with a date or a telling keyword, and loose tasks. Any other TODO waits for its project. */
  readonly entries: readonly Entry[];
  readonly projects: readonly ProjectRow[];
  readonly hasTasks: boolean;
}

function datesOf(doc: OrgDocument, headline: Headline): When[] {
  const { planning } = headline;
  const stamps = activeStamps(doc, headline);
  return stamps.flatMap(({ start, end, at, hasTime, repeater }, index): When[] => {
    if (doc.text.startsWith(">--", start - 3)) return [];
    // An active CREATED is a slip, not an appointment.
    if (headline.drawer?.properties.some((line) => line.key === "CREATED" && line.start < start && start < line.end)) {
      return [];
    }
    const planned = start === planning?.deadline?.start ? "deadline" : start === planning?.scheduled?.start;
    const kind = planned === true ? "scheduled" : planned || "appointment";
    const until = doc.text.startsWith("--<", end) ? (stamps[index + 1]?.at ?? at) : at;
    return [{ kind, at, hasTime, lasts: Math.max(0, until - at), repeater }];
  });
}

/** Whether nothing will bring the project to the user's attention: no NEXT, nothing waiting and nothing scheduled. */
function isStuck({ settings }: Memex, { file, doc }: OrgSource, project: Headline): boolean {
  const isParked = (entry: Headline): boolean => entry.todo !== null && entry.todo !== TODO;
  const drives = (entry: Headline): boolean => isProject(entry) && isSequential(entry, settings.sequential);
  // A later step of a sequential project is only waiting its turn, so the outer project speaks for it.
  if (isParked(project) || ancestors(project).some((above) => isParked(above) || drives(above))) return false;
  const open = openTasksUnder(doc, project);
  // Outside the task file, a plain heading over finished tasks is history.
  if (open.length === 0)
    return project.todo !== null || file === settings.layout.gtd || sequentialMark(project) === true;
  if (!doc.keywords.open.includes(NEXT) || open.some((task) => task.todo !== TODO || task.planning?.scheduled)) {
    return false;
  }
  // A heading that only groups projects is not itself stuck.
  return drives(project) || project.children.some((child) => isOpenTask(child) && !isProject(child));
}

export function summarise(memex: Memex, source: OrgSource): Summary {
  const { file, doc } = source;
  const tended = scopeOf(memex).tends(file);
  const keywords = { open: doc.keywords.open, done: doc.keywords.done };
  const taskRow = (headline: Headline): TaskRow => ({
    ...rowOf(file, headline),
    id: property(headline, "ID"),
    todo: headline.todo,
    priority: headline.priority,
    tags: [...inheritedTags(doc, headline), ...headline.tags],
    path: ancestors(headline).map((above) => plainTitle(above.title)),
    scheduled: headline.planning?.scheduled?.raw ?? null,
    deadline: headline.planning?.deadline?.raw ?? null,
    private: memex.privacy.covers(doc, headline),
    editable: tended && !source.unwritable,
    keywords,
  });
  const [entries, projects]: [Entry[], ProjectRow[]] = [[], []];
  const holdsProjects = tended && file !== memex.settings.layout.inbox;
  for (const headline of doc.headlines) {
    if (headline.done) continue;
    const [dates, review] = [datesOf(doc, headline), headline.todo !== null && needsReview(headline)];
    const inNoProject = headline.parent === null || isLooseTasks(headline.parent);
    const loose = file === memex.settings.layout.gtd && headline.todo === TODO && inNoProject && !isProject(headline);
    if ((dates.length > 0 || review || loose || (headline.todo ?? TODO) !== TODO) && !isShelved(doc, headline)) {
      entries.push({ row: taskRow(headline), dates, review, loose });
    }
    if (!holdsProjects || !(isProject(headline) || sequentialMark(headline)) || isLooseTasks(headline)) continue;
    if (!isLive(doc, headline) || isHeld(headline)) continue;
    projects.push({
      ...taskRow(headline),
      sequential: isSequential(headline, memex.settings.sequential),
      stuck: isStuck(memex, source, headline),
      open: headline.children.filter(isOpenTask).length,
      done: headline.children.filter((child) => child.done).length,
    });
  }
  return { entries, projects, hasTasks: doc.headlines.some(({ todo }) => todo !== null) };
}
