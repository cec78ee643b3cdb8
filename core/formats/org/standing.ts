// Whether an entry is in use: Memex leaves alone what is archived, commented, finished or held for the user.
import { ancestors, type Headline, type OrgDocument, property } from "./document.ts";

export function withAncestors(headline: Headline): Headline[] {
  return [...ancestors(headline), headline];
}

/** Archived or commented, itself or from above. */
export function isArchivedOrCommented(doc: OrgDocument, headline: Headline): boolean {
  const shelved = (entry: Headline): boolean => entry.commented || entry.tags.includes("ARCHIVE");
  return doc.filetags.includes("ARCHIVE") || withAncestors(headline).some(shelved);
}

/** Neither shelved nor finished, itself or from above. */
export function isLive(doc: OrgDocument, headline: Headline): boolean {
  return !isArchivedOrCommented(doc, headline) && !withAncestors(headline).some((entry) => entry.done);
}

export const CONFLICT_TAG = "conflict";

const MERGE_TITLE = /^(?:The top of this file was changed on two devices$|Choose between two versions of )/;

/** Copies from before the `CONFLICT` property are known by their form: a task with no ID, beside the version that stayed. */
function isUnlabelledCopy(headline: Headline): boolean {
  if (headline.todo === null || property(headline, "ID") !== null) return false;
  if (property(headline, "CONFLICT_STATE") !== null || MERGE_TITLE.test(headline.title)) return true;
  const { siblings, title } = headline;
  const isKept = (other: Headline): boolean => !other.tags.includes(CONFLICT_TAG);
  if (siblings.some((other) => other.title === title && isKept(other))) return true;
  // Where the titles clashed, the copy has the other's CREATED, and ends in a blank line.
  const kept = siblings.findLast((other) => other.start < headline.start && isKept(other));
  if (!kept || headline.end === headline.metaEnd || headline.children.length > 0) return false;
  const created = property(headline, "CREATED");
  return created === property(kept, "CREATED") && (created !== null || property(kept, "ID") !== null);
}

/** Whether a merge left this entry for the user to settle. */
export function isConflictCopy(headline: Headline): boolean {
  if (!headline.tags.includes(CONFLICT_TAG)) return false;
  return property(headline, "CONFLICT") !== null || isUnlabelledCopy(headline);
}

/** Why Memex handed an entry to the user. People use these tags too, so ours come with a property of the same name. */
export function heldFor(headline: Headline): "conflict" | "review" | null {
  if (isConflictCopy(headline)) return "conflict";
  return headline.tags.includes("review") && property(headline, "REVIEW") !== null ? "review" : null;
}

/** Automation keeps out of it and of all under it. */
export function needsReview(headline: Headline): boolean {
  return heldFor(headline) !== null;
}

export function isHeld(headline: Headline): boolean {
  return withAncestors(headline).some(needsReview);
}
