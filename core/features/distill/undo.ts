import { addToLedger } from "../../notes/ledger.ts";
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { Action } from "../../base/action.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import type { UndoPlan } from "../../formats/splices/plan.ts";
import { passagesOf } from "../../notes/generated-notes.ts";
import { normaliseText } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";
import type { OrgSource } from "../../vault/source.ts";
import { rewrite, withoutPassages, withoutRelated } from "./removal.ts";

/** The note where it was written or, if it has been renamed since, among its neighbours. */
function findNote({ vault, settings }: Memex, { file, passage }: Action<"distill">): OrgSource | undefined {
  const holding = (name: string): OrgSource | undefined => {
    try {
      if (!vault.read(name).text.includes(passage)) return undefined;
    } catch (error) {
      if (name === file || !isProblem(error)) throw error;
      return undefined;
    }
    const source = vault.org(name);
    return passagesOf(source.doc, settings).some(({ id }) => id === passage) ? source : undefined;
  };
  const folder = posix.dirname(file);
  if (vault.stat(file)) return holding(file);
  if (!existsSync(join(vault.dir, folder))) return undefined;
  for (const name of readdirSync(join(vault.dir, folder)).filter(isOrgFile)) {
    const source = holding(posix.join(folder, name));
    if (source) return source;
  }
  return undefined;
}

/** The notes that were written later with a link to a file. */
function linkingTo({ actionLog }: Memex, action: Action, file: string): Set<string> {
  const files = new Set<string>();
  for (const { row } of actionLog.newestFirst()) {
    if (row.id === action.id) break;
    if (row.kind === "distill" && row.related.includes(file)) files.add(row.file);
  }
  return files;
}

/** The texts of the notes that an undo has changed so far; null for one that it removes. */
type Edits = Map<string, string | null>;

/** Takes one action's note or insight out of `edits`. False if it is no longer there. */
function remove(memex: Memex, action: Action<"distill">, edits: Edits): boolean {
  const source = findNote(memex, action);
  if (!source) return false;
  const textOf = (file: string): string | null =>
    edits.has(file) ? (edits.get(file) ?? null) : memex.vault.read(file).text;
  const hunks = action.files.find(({ file }) => file === action.file)?.hunks ?? [];
  const written = normaliseText(hunks.map(({ added }) => added).join(""));
  const isOurs = (text: string): boolean => text.startsWith("Related:") || written.includes(normaliseText(text));
  const text = withoutPassages(memex, textOf(source.file) ?? "", ({ id }) => id === action.passage, isOurs);
  const gone = `id:${property(source.doc, "ID")}`;
  for (const file of text === null ? linkingTo(memex, action, action.file) : []) {
    const other = textOf(file);
    if (other)
      edits.set(
        file,
        withoutRelated(memex, other, (target) => target === gone),
      );
  }
  edits.set(source.file, text);
  return true;
}

/**
 * Removes the notes and insights that some actions wrote, given newest first. Later insights and whatever the user
 * wrote or reworded stay. The ledger keeps each entry and gains its sentences, so that a note stays gone even if the
 * entry is edited.
 */
export function planUndoDistill(memex: Memex, first: Action<"distill">, ...older: Action<"distill">[]): UndoPlan {
  const written = [first, ...older];
  const edits: Edits = new Map();
  const removed = written.filter((action) => remove(memex, action, edits));
  if (removed.length === 0) {
    const cause = `What distill wrote is no longer in ${first.file}.`;
    throw new Problem("not-undoable", cause, "If you moved it, remove it by hand.");
  }
  const isNote = first.files.some(({ file, before }) => file === first.file && before === null);
  // Titles stay out, since their source may have become private.
  const what = written.length > 1 ? `${removed.length} distilled ideas` : `a distilled ${isNote ? "note" : "insight"}`;
  return {
    label: `undo: remove ${what}`,
    changes: [
      ...addToLedger(
        memex,
        removed.flatMap(({ undone }) => undone),
      ),
      ...[...edits].flatMap(([file, text]) => rewrite(memex.vault.org(file), text)),
    ],
    words: removed.flatMap(({ words }) => words),
    undoes: removed.map(({ id }) => id),
  };
}
