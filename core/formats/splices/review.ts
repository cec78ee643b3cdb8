// An inbox entry that needs the user is a task tagged `:review:`, so that it shows in Emacs and on the phone too.
import { advise } from "../../base/advice.ts";
import { addLogLines, setKeyword, setProperties, setTags } from "./headline.ts";
import { applySplices, type Splice } from "./splice.ts";
import { drawers } from "../org/body.ts";
import { type Headline, type OrgDocument, property } from "../org/document.ts";
import { stateLine } from "../org/format.ts";
import type { Keywords } from "../org/keywords.ts";
import { linesIn } from "../org/lines.ts";
import { scanOrg } from "../org/scan.ts";

/** How the reason for a hold ends. It is stored in the file, where it tells an Emacs user which tag to remove. */
export const REVIEW_ADVICE = {
  unusable: advise("review", "Reword it and remove the review tag, or delete it."),
  undone: advise("review", "Edit it or delete it, or remove the review tag to file it again."),
};

export const REVIEW_TAG = "review";

export interface Hold {
  readonly reason: string;
  readonly user: string;
  readonly now: Date;
}

/** The keyword for a new task in a file. */
export function openKeyword({ open }: Keywords): string {
  return open.includes("TODO") ? "TODO" : (open[0] ?? "TODO");
}

/** Applies edits to the first entry of a subtree's text, one after the other, so that they cannot overlap. */
export function editEntry(
  subtree: string,
  keywords: Keywords,
  ...edits: ((doc: OrgDocument, headline: Headline) => Splice | readonly Splice[])[]
): string {
  return edits.reduce((text, edit) => {
    const doc = scanOrg(text, keywords);
    const [headline] = doc.headlines;
    return headline ? applySplices(text, [edit(doc, headline)].flat()) : text;
  }, subtree);
}

/** Makes an entry a task, with the log line that every task starts with. */
export function startTask(subtree: string, keywords: Keywords, now: Date): string {
  const keyword = openKeyword(keywords);
  return editEntry(
    subtree,
    keywords,
    (doc, headline) => setKeyword(doc, headline, keyword),
    (doc, headline) => addLogLines(doc, headline, [stateLine(keyword, null, now)]),
  );
}

/**
 * A subtree as it waits for the user. `REVIEW` gives the reason, and `REVIEW_ADDED` what must go again with the tag:
 * `todo`, `assigned`, or both.
 */
export function heldEntry(subtree: string, keywords: Keywords, { reason, user, now }: Hold): string {
  const [top] = scanOrg(subtree, keywords).headlines;
  if (!top) throw new RangeError("Only an entry can be held.");
  const assigned = property(top, "ASSIGNED");
  const added = [top.todo === null && "todo", assigned === null && "assigned"].filter(Boolean).join(" ");
  const properties = {
    AUTHOR: property(top, "AUTHOR") ?? user,
    ASSIGNED: assigned ?? user,
    REVIEW: reason,
    REVIEW_ADDED: added || undefined,
  };
  return editEntry(
    top.todo === null ? startTask(subtree, keywords, now) : subtree,
    keywords,
    (doc, headline) => setTags(doc, headline, [...headline.tags, REVIEW_TAG]),
    (doc, headline) => setProperties(doc, headline, properties),
  );
}

/** Removes the log line that `startTask` wrote, and the logbook with it if that was all it held. */
function dropFirstState(doc: OrgDocument, headline: Headline): Splice[] {
  const logbook = drawers(doc, headline).find(({ name }) => name === "LOGBOOK");
  if (!logbook) return [];
  const lines = [...linesIn(doc.text, logbook.contentStart, logbook.closeStart)];
  const line = lines.find(({ text }) => /^\s*- State "[^"]+" +from +\[/.test(text));
  const gone = lines.length === 1 ? logbook : line;
  return line && gone ? [{ start: gone.start, end: gone.end, text: "" }] : [];
}

/** Takes back what `heldEntry` added, but for the tag. A keyword that the user has changed since is theirs, and stays. */
export function releasedEntry(subtree: string, keywords: Keywords): string {
  const [top] = scanOrg(subtree, keywords).headlines;
  const added = (top && property(top, "REVIEW_ADDED"))?.split(" ") ?? [];
  const wasNote = added.includes("todo") && (top?.todo === null || top?.todo === openKeyword(keywords));
  const properties = { REVIEW: null, REVIEW_ADDED: null, ASSIGNED: added.includes("assigned") ? null : undefined };
  return editEntry(
    subtree,
    keywords,
    (doc, headline) => setProperties(doc, headline, properties),
    (doc, headline) => (wasNote ? dropFirstState(doc, headline) : []),
    (doc, headline) => (wasNote ? setKeyword(doc, headline, null) : []),
  );
}
