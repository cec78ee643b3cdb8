// Joins the successive writes of an editor that saves as the user types into those of one action.
import type { WrittenFile } from "../base/action.ts";
import { applySplices, composeSplices, invertSplices, type Splice } from "../formats/splices/splice.ts";
import { hunksOf } from "./action-log.ts";

function inverseOf({ hunks }: WrittenFile): Splice[] {
  return hunks.map(({ at, added, removed }) => ({ start: at, end: at + added.length, text: removed }));
}

/** Two writes to one file as one. `text` is what the second left. */
function joined(first: WrittenFile, second: WrittenFile, text: string): WrittenFile {
  const back = composeSplices(text, inverseOf(second), inverseOf(first));
  const hunks = hunksOf(applySplices(text, back), invertSplices(text, back));
  return { ...first, ...second, before: first.before, hunks: hunks.filter(({ added, removed }) => added !== removed) };
}

/**
 * What some writes and then some more come to, less the files that are back as they were. Null if something else changed
 * one of the files in between. `textOf` gives a file as the later writes left it.
 */
export function joinWrites(
  earlier: readonly WrittenFile[],
  later: readonly WrittenFile[],
  textOf: (written: WrittenFile) => string | null,
): WrittenFile[] | null {
  const byFile = new Map(earlier.map((written) => [written.file, written]));
  for (const written of later) {
    const first = byFile.get(written.file);
    const text = first?.after === written.before && !written.stashed ? textOf(written) : null;
    if (first && text === null) return null;
    byFile.set(written.file, first ? joined(first, written, text ?? "") : written);
  }
  return [...byFile.values()].filter(({ before, after }) => before !== after);
}
