import type { Action, WrittenFile } from "../../base/action.ts";
import { SEE_LOG } from "../../base/advice.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { isMarksFile } from "../../formats/org/privacy-marks.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import type { Memex } from "../../notes/memex.ts";
import { keysOf, splitLines } from "./patches.ts";
import { replay } from "./replay.ts";

export function changedSince(file: string): Problem {
  const message = `The lines that this action wrote in ${file} have changed since, so nothing was undone.`;
  return new Problem("changed", message, ["Change them by hand, or undo another action.", SEE_LOG]);
}

function sameWords(a: string, b: string): boolean {
  return keysOf(splitLines(a)).join("\n") === keysOf(splitLines(b)).join("\n");
}

function invertFile(memex: Memex, written: WrittenFile): FileChange {
  const source = memex.vault.read(written.file);
  if (written.after === null && source.bytes) {
    const cure = "Rename that file, then undo again.";
    throw new Problem("changed", `There is a new file called ${written.file}, so nothing was undone.`, cure);
  }
  if (written.stashed) {
    if (source.hash !== written.after) throw changedSince(written.file);
    return {
      ...changeOf(source, []),
      ...(written.before ? { unstash: written.before } : { remove: true, stash: true }),
    };
  }
  if (written.after !== null && !source.bytes) throw changedSince(written.file);
  if (written.before === null) {
    const created = written.hunks.map(({ added }) => added).join("");
    if (sameWords(created, source.text)) return { ...changeOf(source, []), remove: true };
    if (!/^\*+ /m.test(created)) throw changedSince(written.file);
  }
  const splices = replay(written, "undo", source.text);
  if (!splices) throw changedSince(written.file);
  // The write may have set the file's keywords or drawer, and then so does its inverse.
  return { ...changeOf(source, splices), altersSettings: true };
}

/** The changes that take back any action, from the action log alone. Files that grow come first, so a crash loses none. */
export function invertAction(memex: Memex, action: Action): FileChange[] {
  const growth = ({ splices, remove }: FileChange): number =>
    remove ? -Infinity : splices.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
  const changes = action.files
    .filter(({ before, after }) => before !== after)
    .flatMap((written) => {
      try {
        return invertFile(memex, written);
      } catch (error) {
        // Memex keeps the privacy marks up to date by itself, so they may have changed, and then stay as they are.
        if (isMarksFile(written.file) && isProblem(error, "changed")) return [];
        throw error;
      }
    });
  return [...changes.filter((change) => growth(change) >= 0), ...changes.filter((change) => growth(change) < 0)];
}
