// What a project is, and which ones Memex may drive.
import { type Headline, property } from "../../formats/org/document.ts";
import { withAncestors } from "../../formats/org/standing.ts";
import { nameKey } from "../../formats/org/titles.ts";
import type { Settings } from "../../settings/types.ts";

/** The section of the task file for tasks that belong to no project. */
export const LOOSE_TASKS = "Tasks";
export const NEXT = "NEXT";
export const TODO = "TODO";

export function isOpenTask(headline: Headline): boolean {
  return headline.todo !== null && !headline.done;
}

export function isProject(headline: Headline): boolean {
  return headline.children.some((child) => child.todo !== null);
}

export function isLooseTasks(headline: Headline): boolean {
  return headline.todo === null && nameKey(headline.title) === nameKey(LOOSE_TASKS);
}

/** What the headline itself says; null if it says nothing. */
export function sequentialMark(headline: Headline): boolean | null {
  if (headline.tags.includes("sequential")) return true;
  const ordered = property(headline, "ORDERED");
  return ordered === null ? null : ordered !== "nil";
}

export function isSequential(headline: Headline, mode: Settings["sequential"]): boolean {
  return sequentialMark(headline) ?? (mode === "all" && !isLooseTasks(headline));
}

/** Whether org-edna, org-depend or org-gtd moves this project along, which Memex would only fight. */
export function isManagedByOtherTool(project: Headline): boolean {
  const drives = (entry: Headline): boolean =>
    entry.drawer?.properties.some(({ key }) => /^(?:TRIGGER\+?$|ORG_GTD)/.test(key)) ?? false;
  return withAncestors(project).some(drives) || project.children.some(drives);
}
