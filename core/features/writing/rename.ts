import { chmodSync, statSync } from "node:fs";
import { Problem } from "../../base/problem.ts";
import { oneLine } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { openContext } from "../../notes/operations/context.ts";
import { RENAME_LABEL, renameFile, type Renaming } from "../../notes/operations/rename-file.ts";
import { existingNote } from "../../notes/targets/named-note.ts";
import { readNote } from "../../notes/targets/target.ts";
import { pastActions, type Receipt, receiptOf } from "../../vault/action-log.ts";
import { pinAlso } from "./pins.ts";

export interface Renamed extends Receipt {
  file: string;
  message: string;
}

/** A window asks right after the change, so its rename is among the last few actions. */
const RECENT_ACTIONS = 20;

/** The name that a missing note was just given, by a rename or by undoing one. Null if it is there, or was deleted. */
export async function newNameOf(memex: Memex, file: string): Promise<string | null> {
  if (memex.vault.stat(file)) return null;
  // Another process may have removed the file, and have yet to log that.
  await memex.writer.locked(() => {});
  let count = 0;
  for (const { action } of pastActions(memex)) {
    if (action.files.some((written) => written.file === file && written.after === null)) {
      const made = action.label.endsWith(RENAME_LABEL) && action.files.find(({ before }) => before === null);
      return made ? made.file : null;
    }
    if (++count === RECENT_ACTIONS) break;
  }
  return null;
}

export async function renameNote(memex: Memex, given: string, to: string): Promise<Renamed> {
  const { vault } = memex;
  const [old, title, context] = [existingNote(memex, given), oneLine(to), await openContext(memex)];
  const { mode } = statSync(vault.path(old));
  let renaming: Renaming = { changes: [], file: old, remarks: [] };
  const action = await memex.writer.apply(
    () => {
      renaming = renameFile(context, readNote(memex, existingNote(memex, old)), title);
      return { kind: "edit", label: RENAME_LABEL, changes: renaming.changes, words: [title], summary: "Renamed" };
    },
    // A note that only its owner could read stays so.
    { whileLocked: () => memex.dryRun || renaming.file === old || chmodSync(vault.path(renaming.file), mode) },
  );
  if (!action) throw new Problem("unchanged", "The note has that title already.", "");
  const { file, remarks } = renaming;
  pinAlso(memex, old, file);
  return { ...receiptOf(action), file, message: [`Renamed to “${title}” (${file}).`, ...remarks].join(" ") };
}
