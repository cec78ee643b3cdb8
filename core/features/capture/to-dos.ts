import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { toLf } from "../../formats/org/lines.ts";
import { formatLink } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { type Captured, captureLog, isForEncryptedJournal } from "../../vault/capture-log.ts";
import { capture } from "../../notes/captures/landing.ts";
import { findToDos } from "../../notes/captures/to-dos.ts";
import type { Memex } from "../../notes/memex.ts";
import { matchesId } from "../../vault/action-log.ts";

/** A capture, and the texts of all that came after it. */
function findCapture({ vault }: Memex, id: string): { note: Captured; later: Set<string> } {
  const later = new Set<string>();
  for (const { row } of captureLog(vault).newestFirst()) {
    if ("landed" in row) continue;
    if (matchesId(row.id, id)) return { note: row, later };
    later.add(row.text);
  }
  throw new Problem(
    "not-found",
    `No capture on this computer has the id ${id}.`,
    "Give the id that `capture` printed.",
  );
}

/** Each task links to its note, which stays as it is. `only` counts from 1. */
export async function captureToDos(
  memex: Memex,
  id: string,
  only: readonly number[],
): Promise<{ tasks: { id: string; text: string }[] }> {
  const { note, later } = findCapture(memex, id);
  const found = findToDos(toLf(note.text).trim());
  if (found.length < Math.max(1, ...only)) {
    throw new Problem("not-found", `That note holds ${counted(found.length, "to-do")}.`, "Capture the task by itself.");
  }
  const isPrivate = memex.privacy.hasPrivateTag(note.text) || isForEncryptedJournal(memex.vault, note.id);
  const secret = isPrivate ? ` #${PERSONAL_TAG}` : "";
  const tasks = [];
  for (const text of found.filter((_, at) => only.length === 0 || only.includes(at + 1))) {
    const whole = `${text}\nFrom ${formatLink(`id:${note.id}`, "this note")}${secret}`;
    if (later.has(whole)) continue;
    tasks.push({ id: (await capture(memex, { text: whole, kind: "task", literal: note.literal })).id, text });
  }
  return { tasks };
}
