// Puts a task off to Someday, and takes it up again.
import { Problem } from "../../../base/problem.ts";
import type { Headline, OrgDocument } from "../../../formats/org/document.ts";
import { plainTitle } from "../../../formats/org/titles.ts";
import { setTags } from "../../../formats/splices/headline.ts";
import type { Splice } from "../../../formats/splices/splice.ts";
import type { Memex } from "../../../notes/memex.ts";
import { knownKeywords } from "../../../notes/tasks/known-keywords.ts";
import { isProject, NEXT, TODO } from "../../../notes/tasks/projects.ts";
import { recurringDate, setRecurrence } from "../../../notes/tasks/recurrence.ts";
import { isSomeday, meansSomeday, SOMEDAY_TAG } from "../../../notes/tasks/someday.ts";
import { dropDates, transition } from "../../../notes/tasks/transition.ts";

/** What a task may be scheduled for in place of a date. */
export function undatedList(typed: string): "someday" | "anytime" | null {
  const word = typed.replaceAll(/\s/g, "").toLowerCase();
  return word === "someday" || word === "anytime" ? word : null;
}

/** A file that has a keyword for it gets that, and any other the tag. A deadline stays, as it is not the user's to drop. */
export function putOff(memex: Memex, doc: OrgDocument, headline: Headline): Splice[] {
  const { todo, planning, tags, title } = headline;
  if (headline.done || (todo === null && !isProject(headline))) {
    const message = `“${plainTitle(title)}” is not an open task or a project.`;
    throw new Problem("usage", message, "Give it an open keyword first.");
  }
  const isRepeat = planning?.scheduled && planning.scheduled === recurringDate(headline);
  const unscheduled = [
    ...dropDates(doc, planning, [planning?.scheduled]),
    ...(isRepeat ? setRecurrence(doc, headline, null) : []),
  ];
  if (isSomeday(doc, headline)) return unscheduled;
  const { open } = knownKeywords(memex.settings, doc);
  const keyword = todo === null ? undefined : open.find(meansSomeday);
  // A NEXT would stay among the next actions in Emacs and on a phone.
  const state = keyword ?? (todo === NEXT && open.includes(TODO) ? TODO : undefined);
  return [
    ...(keyword ? [] : [setTags(doc, headline, [...tags, SOMEDAY_TAG])]),
    ...unscheduled,
    ...(state ? transition(doc, headline, state, memex.clock()) : []),
  ];
}

/** Takes off the task's own marks of Someday, together with the splices that change its date. */
export function takeUp(memex: Memex, doc: OrgDocument, headline: Headline, dating: readonly Splice[]): Splice[] {
  const tags = headline.tags.filter((tag) => !meansSomeday(tag));
  const isMarked = !headline.done && meansSomeday(headline.todo);
  const state = isMarked && knownKeywords(memex.settings, doc).open.find((word) => !meansSomeday(word));
  return [
    ...(tags.length < headline.tags.length ? [setTags(doc, headline, tags)] : []),
    ...dating,
    ...(state ? transition(doc, headline, state, memex.clock()) : []),
  ];
}
