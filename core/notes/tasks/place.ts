// Where a task goes: under its project, wherever that is, or under `Tasks` in the task file.
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { encryptedAbove, isEncrypted } from "../../formats/org/encrypted.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { type Keywords, parseKeywords } from "../../formats/org/keywords.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { isHeld, isLive } from "../../formats/org/standing.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { nameKey, plainTitle } from "../../formats/org/titles.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { addLogLines, setKeyword } from "../../formats/splices/headline.ts";
import { appendEntries, insertEntries, subtreeText } from "../../formats/splices/insert.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import type { OrgSource } from "../../vault/source.ts";
import { taskFileHeader } from "../headers.ts";
import { relocate } from "../links/relocate.ts";
import type { Memex } from "../memex.ts";
import type { TargetRef } from "../targets/resolve.ts";
import type { EntryTarget } from "../targets/target.ts";
import { knownKeywords, missingKeyword } from "./known-keywords.ts";
import { isPlace, locate } from "./locate.ts";
import { isLooseTasks, isProject, LOOSE_TASKS, NEXT, sequentialMark, TODO } from "./projects.ts";
import { readSummaries } from "./summaries.ts";

export interface NamedProject {
  readonly name: string;
  /** From `findProject`. */
  readonly file: string | null;
}

export interface TaskDestination {
  readonly source: OrgSource;
  /** Null if the section is still to be made. */
  readonly parent: Headline | null;
  /** Null for `Tasks`. */
  readonly name: string | null;
}

export interface TaskPlacement {
  changes: FileChange[];
  file: string;
  /** The project's title, or `Tasks`. */
  section: string;
  /** The section's title is private, so it must stay out of the commit message. */
  private: boolean;
}

/** In the task file any open headline can take tasks; elsewhere only one that is a project already. */
function projectIn(doc: OrgDocument, name: string, isTaskFile: boolean): Headline | undefined {
  const key = nameKey(name);
  const named = doc.headlines.filter((entry) => nameKey(entry.title) === key && isLive(doc, entry) && !isHeld(entry));
  return named.find((entry) => isProject(entry) || sequentialMark(entry)) ?? (isTaskFile ? named[0] : undefined);
}

/** The file that holds an open project of this name. The task file comes first. */
export async function findProject(memex: Memex, name: string): Promise<string | null> {
  const { gtd } = memex.settings.layout;
  if (projectIn(memex.vault.org(gtd).doc, name, true)) return gtd;
  const key = nameKey(name);
  const projects = [...(await readSummaries(memex)).files.values()].flatMap((summary) => summary.projects);
  return (
    projects.find((row) => row.editable && !row.keywords.done.includes(row.todo ?? "") && nameKey(row.title) === key)
      ?.file ?? null
  );
}

/** Reads the subtree with every keyword that it may have been written with, and refuses any that `target` lacks. */
function readFor({ settings }: Memex, target: OrgSource, subtree: string, written: readonly Keywords[]): OrgDocument {
  const lines = [...written, target.doc.keywords].map(({ open, done }) => `${open.join(" ")} | ${done.join(" ")}`);
  const doc = scanOrg(subtree, parseKeywords(lines));
  // What one file with no `#+TODO` line had, another may have.
  const isAlike = !target.doc.declaresKeywords && written[0] === target.doc.keywords;
  const { all } = isAlike ? target.doc.keywords : knownKeywords(settings, target.doc);
  const lacking = doc.headlines.find(({ todo }) => todo !== null && !all.includes(todo));
  if (lacking?.todo) throw missingKeyword(settings, target, lacking.todo);
  return doc;
}

function atLevel(task: OrgDocument, level: number): string {
  const tops = task.headlines.filter(({ parent }) => !parent);
  if (tops.length === 0) throw new RangeError("A task must start with a headline.");
  return tops.map((top) => subtreeText(task, top, level)).join("");
}

function startedAsNext(task: OrgDocument, now: Date): OrgDocument {
  const [top] = task.headlines;
  if (top?.todo !== TODO) return task;
  const splices = [setKeyword(task, top, NEXT), addLogLines(task, top, [stateLine(NEXT, TODO, now)])];
  return scanOrg(applySplices(task.text, splices), task.keywords);
}

/** A new project, under `Projects` if the file has that section, or a new `Tasks`. */
function newSection(memex: Memex, doc: OrgDocument, task: OrgDocument, project: string | null): Splice {
  const now = memex.clock();
  const holdsProjects = (entry: Headline): boolean =>
    nameKey(entry.title) === "projects" && isLive(doc, entry) && !encryptedAbove(doc, entry);
  const parent = project === null ? undefined : doc.headlines.find(holdsProjects);
  const level = (parent?.level ?? 0) + 1;
  const heading = formatEntry(
    {
      level,
      title: project ?? LOOSE_TASKS,
      // The name was typed in a private capture, so it is private too.
      tags: project !== null && memex.privacy.hasPrivateTag(task.text) ? [PERSONAL_TAG] : [],
      properties: { CREATED: inactiveStamp(now), ORDERED: project === null ? null : "t" },
    },
    doc.keywords,
  );
  const first =
    project !== null && knownKeywords(memex.settings, doc).open.includes(NEXT) ? startedAsNext(task, now) : task;
  const entries = heading + atLevel(first, level + 1);
  return parent
    ? insertEntries(doc, parent.subtreeEnd, entries)
    : appendEntries(doc, entries, taskFileHeader(memex, "Tasks and projects"));
}

/** Finds the project, or `Tasks`. One that is not in `project.file` is to be created in the task file. */
export function destinationOf(memex: Memex, project: NamedProject | null): TaskDestination {
  const { gtd } = memex.settings.layout;
  const name = project && ![nameKey(LOOSE_TASKS), ""].includes(nameKey(project.name)) ? project.name : null;
  if (name !== null && project?.file && project.file !== gtd) {
    const source = memex.vault.org(project.file);
    const parent = projectIn(source.doc, name, false);
    if (parent) return { source, parent, name };
  }
  const source = memex.vault.org(gtd);
  const { doc } = source;
  const isLoose = (entry: Headline): boolean =>
    !entry.parent && isLooseTasks(entry) && isLive(doc, entry) && !isEncrypted(doc, entry);
  return { source, parent: (name === null ? doc.headlines.find(isLoose) : projectIn(doc, name, true)) ?? null, name };
}

const UUID = /^(?:id:.+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** A name that no project has yet gives a destination that is still to be made. */
export async function locateDestination(memex: Memex, { target, key }: TargetRef): Promise<() => TaskDestination> {
  if (!isPlace(target) && !UUID.test(target)) {
    const project = { name: target, file: await findProject(memex, target) };
    return () => destinationOf(memex, project);
  }
  const read = await locate(memex, { target, key });
  return () => {
    const { source, headline } = read();
    return { source, parent: headline, name: headline.title };
  };
}

/** The level of a headline's children, which some people indent by two stars. */
export function childLevel(parent: Headline): number {
  return parent.children.at(-1)?.level ?? parent.level + 1;
}

/** Adds subtrees (LF text) that were written with some keywords. The caller brings the cookies up to date. */
export function insertTask(memex: Memex, to: TaskDestination, subtree: string, written: readonly Keywords[]): Splice {
  const { source, parent, name } = to;
  const task = readFor(memex, source, subtree, written);
  if (!parent) return newSection(memex, source.doc, task, name);
  return insertEntries(source.doc, parent.subtreeEnd, atLevel(task, childLevel(parent)));
}

/** Like `insertTask`, as a sibling of another entry. */
export function insertBeside(
  memex: Memex,
  { source, headline }: EntryTarget,
  side: "before" | "after",
  subtree: string,
  written: readonly Keywords[],
): Splice {
  const text = atLevel(readFor(memex, source, subtree, written), headline.level);
  return insertEntries(source.doc, side === "before" ? headline.start : headline.subtreeEnd, text);
}

export function sectionOf({ parent, name }: TaskDestination): string {
  return parent ? plainTitle(parent.title) : (name ?? LOOSE_TASKS);
}

/** Files one subtree (LF text) verbatim. Call it inside a planner. A keyword that the file lacks is a Problem. */
export function placeTask(
  memex: Memex,
  subtree: string,
  project: NamedProject | null,
  from = memex.settings.layout.inbox,
): TaskPlacement {
  const { vault, settings, privacy } = memex;
  const to = destinationOf(memex, project);
  const { source, parent, name } = to;
  const splice = insertTask(memex, to, relocate(vault, subtree, from, source.file), [
    vault.org(from).doc.keywords,
    settings.keywords,
  ]);
  return {
    changes: [changeOf(source, withCookies(source.doc, [splice], [parent]))],
    file: source.file,
    section: sectionOf(to),
    private: privacy.covers(source.doc, parent) || (!parent && name !== null && privacy.hasPrivateTag(subtree)),
  };
}
