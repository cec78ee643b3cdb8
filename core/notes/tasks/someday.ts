// Someday: tasks that are put off with no date. Org has no one way to say so, and these are the usual ones.
import { ancestors, type Headline, inheritedTags, type OrgDocument } from "../../formats/org/document.ts";
import { fileLabel } from "../../formats/org/file-names.ts";
import { nameKey } from "../../formats/org/titles.ts";

export const SOMEDAY_TAG = "someday";

/** Whether a tag or a keyword puts a task off. */
export function meansSomeday(word: string | null): boolean {
  return /^(?:someday|maybe)$/i.test(word ?? "");
}

/** Whether a heading or a file is named as a list of such tasks. */
function isSomedayTitle(title: string): boolean {
  return /some/i.test(title) && /^some ?day(?:\W*(?:or )?maybe)?$/.test(nameKey(title));
}

export function isSomedayFile(file: string): boolean {
  return isSomedayTitle(fileLabel(file));
}

export function inheritsSomeday(doc: OrgDocument, headline: Headline): boolean {
  return (
    inheritedTags(doc, headline).some(meansSomeday) ||
    isSomedayTitle(doc.title ?? "") ||
    ancestors(headline).some(({ todo, title }) => meansSomeday(todo) || isSomedayTitle(title))
  );
}

export function isSomeday(doc: OrgDocument, headline: Headline): boolean {
  const { todo, tags, title } = headline;
  const isList = todo === null && isSomedayTitle(title);
  return isList || meansSomeday(todo) || tags.some(meansSomeday) || inheritsSomeday(doc, headline);
}
