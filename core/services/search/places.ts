import { inJournal } from "../../formats/journal/journal.ts";
import { searchForm } from "../../formats/text/words.ts";
import type { Layout } from "../../settings/types.ts";
import { isInside } from "../../vault/paths.ts";

/** Stands for the captures that have not reached the inbox. No file can have this name. */
export const WAITING = "\0waiting";

/** The inbox and the whole archive folder, which Ask does not read. */
export function isUnfiled(layout: Layout, file: string): boolean {
  return isInbox(layout, file) || (layout.archive !== "" && isInside(file, layout.archive));
}

function isInbox(layout: Layout, file: string): boolean {
  return file === WAITING || file === layout.inbox;
}

/** Whether a file lies in the place that `in:` names: one of the layout's, or any folder or file. `place` is folded. */
export function liesIn(layout: Layout, file: string, place: string): boolean {
  if (place === "inbox" && isInbox(layout, file)) return true;
  if (place === "archive" && (isInside(file, layout.archive) || /\.org_archive$/i.test(file))) return true;
  if ((place === "daily" || place === "journal") && inJournal(layout, file)) return true;
  if (place === "notes" && (file === layout.knowledge || isInside(file, layout.notes))) return true;
  if ((place === "gtd" || place === "tasks") && file === layout.gtd) return true;
  const path = `/${searchForm(file)}/`;
  return path.includes(`/${place}/`) || path.includes(`/${place}.`);
}
