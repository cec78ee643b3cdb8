// What a project is, and which ones Memex may drive.
import { undefuse } from "../../formats/org/defuse.ts";
import { ancestors, type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";

/** The section of the task file for tasks that belong to no project. */
export const LOOSE_TASKS = "Tasks";
export const NEXT = "NEXT";
export const TODO = "TODO";
export const COOKIE = /\[\d*(?:%|\/\d*)\]/g;

/** A title as it reads: no cookies, link targets or escapes. */
export function plainTitle(title: string): string {
  return undefuse(withoutLinks(title)).replaceAll(COOKIE, "").replaceAll(/\s+/g, " ").trim();
}

/** Equal for names that differ only in case, accents, cookies, or `_` and `-` for a space. */
export function nameKey(title: string): string {
  // Only Latin, Greek and Cyrillic accents go: in other scripts a mark is part of the letter.
  const bare = plainTitle(title)
    .normalize("NFD")
    .replaceAll(/[\u0300-\u036F]/g, "");
  return bare
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, " ")
    .trim();
}

export function isOpenTask(headline: Headline): boolean {
  return headline.todo !== null && !headline.done;
}

export function isProject(headline: Headline): boolean {
  return headline.children.some((child) => child.todo !== null);
}

export function isLooseTasks(headline: Headline): boolean {
  return headline.todo === null && nameKey(headline.title) === nameKey(LOOSE_TASKS);
}

function withAncestors(headline: Headline): Headline[] {
  return [...ancestors(headline), headline];
}

/** Archived or commented, itself or from above. */
export function isShelved(doc: OrgDocument, headline: Headline): boolean {
  const shelved = (entry: Headline): boolean => entry.commented || entry.tags.includes("ARCHIVE");
  return doc.filetags.includes("ARCHIVE") || withAncestors(headline).some(shelved);
}

/** Neither shelved nor finished, itself or from above. */
export function isLive(doc: OrgDocument, headline: Headline): boolean {
  return !isShelved(doc, headline) && !withAncestors(headline).some((entry) => entry.done);
}

/** Tagged `:review:` or `:conflict:`. Automation keeps out of it and of all under it. */
export function needsReview(headline: Headline): boolean {
  return headline.tags.includes("review") || headline.tags.includes("conflict");
}

export function isHeld(headline: Headline): boolean {
  return withAncestors(headline).some(needsReview);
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
export function isDrivenElsewhere(project: Headline): boolean {
  const drives = (entry: Headline): boolean =>
    entry.drawer?.properties.some(({ key }) => /^(?:TRIGGER\+?$|ORG_GTD)/.test(key)) ?? false;
  return withAncestors(project).some(drives) || project.children.some(drives);
}

export function missingKeyword(file: string, keyword: string, known?: readonly string[]): Problem {
  const other = known ? `Use one of ${known.join(", ")}, or add` : "Add";
  const message = `${file} has no keyword ${keyword}, so the task would turn into plain text.`;
  return new Problem("keyword", message, `${other} ${keyword} to its #+TODO line.`);
}
