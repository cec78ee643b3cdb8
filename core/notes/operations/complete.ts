// Adds to an operation all that follows from it, so that no command has to remember any of it.
import type { Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { recountBoxes } from "../../formats/splices/checkboxes.ts";
import { recountTasks } from "../../formats/splices/cookies.ts";
import { combineChanges, type FileChange } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { noteReader } from "../targets/target.ts";
import { removeAttachments } from "./attachments.ts";
import type { Context } from "./context.ts";
import { Draft, type Edit } from "./draft.ts";
import { updateLinks } from "./incoming-links.ts";
import { keepPrivate } from "./keep-private.ts";

export interface Completed {
  readonly changes: readonly FileChange[];
  /** Sentences on what else it does or leaves undone. They may be private, unless the caller is an outside tool. */
  readonly remarks: readonly string[];
}

function recount(draft: Draft, { file, splices }: FileChange): void {
  const [before, after] = [draft.before(file).doc, draft.after(file)];
  const touches = ({ start, end }: Span): boolean => splices.some((one) => one.start <= end && one.end >= start);
  const cookies = new Map<number, Splice>();
  const add = (found: Splice[]): void => found.forEach((splice) => cookies.set(splice.start, splice));
  if (touches({ start: 0, end: before.preambleEnd })) add(recountBoxes(before, null, after, null));
  for (const old of before.headlines) {
    if (!touches({ start: old.start, end: old.subtreeEnd })) continue;
    const successor = draft.successor(file, old.start);
    const now = successor?.file === file ? draft.headlineOf(successor) : null;
    if (!now) continue;
    if (touches(old)) add(recountBoxes(before, old, after, now));
    add(recountTasks(old, after, now));
  }
  draft.amend(file, [...cookies.values()]);
}

/** Call it inside a planner. */
export function complete(context: Context, edit: Edit): Completed {
  const read = noteReader(context.memex);
  // An editor has saved since the operation read the file. The writer will see that too, and plan again.
  if (edit.changes.some(({ file, expected }) => read(file).hash !== expected))
    return { changes: combineChanges(edit.changes), remarks: [] };
  const draft = new Draft(context.memex, read, edit);
  for (const change of draft.direct) if (isOrgFile(change.file) && !change.remove) recount(draft, change);
  const remarks = [
    ...(edit.remarks ?? []),
    ...keepPrivate(context, draft, edit),
    ...removeAttachments(context, draft, edit.byHand ?? false),
    ...updateLinks(context, draft),
  ];
  return { changes: draft.changes, remarks };
}
