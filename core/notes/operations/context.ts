// What an operation must know of the rest of the folder. Finding that out is slow, so it is done before the planner runs.
import { attachedTo } from "../../formats/org/attachments.ts";
import type { Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { sourceIds } from "../../formats/org/source-link.ts";
import type { Memex } from "../memex.ts";
import { type Survey, surveyFolder } from "../survey.ts";
import { isEntry, type Target } from "../targets/target.ts";

export interface Context {
  readonly memex: Memex;
  readonly survey: Survey;
  /** The caller is an outside tool, for which what is private does not exist. */
  readonly outside: boolean;
}

export async function openContext(memex: Memex, outside = false): Promise<Context> {
  return { memex, survey: await surveyFolder(memex), outside };
}

/** Whether some lines of a target are private, or hold something that is. */
export function holdsPrivate({ memex, survey }: Context, target: Target, { start, end }: Span = target): boolean {
  const { file, doc } = target.source;
  const { privacy } = memex;
  if (isOrgFile(file) && (privacy.covers(doc, target.headline) || privacy.hasPrivateTag(doc.text.slice(start, end))))
    return true;
  return survey.privacy.reasonsIn(file, doc)({ start, end }) !== null;
}

/** Whether a target itself is private. An entry is not so for having a private child. */
export function isPrivate(context: Context, target: Target): boolean {
  const { file, doc } = target.source;
  const span = isEntry(target) ? { start: target.start, end: target.headline.lineEnd } : target;
  const isInDoubt = context.survey.privacy.reasonsIn(file, doc)(span)?.kind === "source-gone";
  const text = doc.text.slice(target.start, isEntry(target) ? target.headline.end : target.end);
  // Its link to the lost source goes with it, and a tag would make that doubt permanent.
  if (isInDoubt && sourceIds(text).length > 0) return context.memex.privacy.hasPrivateTag(text);
  return holdsPrivate(context, target, span);
}

/** What the caller may not see. An attachment is as private as its entry, and is no note to be changed from outside. */
export function isHidden(context: Context, target: Target, span: Span = target): boolean {
  return context.outside && (attachedTo(target.source.file) !== null || holdsPrivate(context, target, span));
}
