// Which files are open in Memex's editor, in any process. It saves as the user types, so a file may hold text whose
// private tag has yet to be typed. Until the editor closes, no model and no outside tool may read it.
import { hasPassed } from "../base/clock.ts";
import { Problem } from "../base/problem.ts";
import { StateFolder, type StatePlace } from "./state-file.ts";

/** An editor that has saved nothing for this long was left open, or has crashed. */
const ABANDONED_MS = 30 * 60_000;

const OPEN = new StateFolder<{ files: string[] }>("drafts/*.open.json", {
  parse(stored) {
    const { files } = stored as { files?: unknown };
    return Array.isArray(files) ? { files: files.map(String) } : null;
  },
});

/** Call it when a draft is opened, and before each write for it: to its note, or to a file that is pasted into it. */
export function markOpen(place: StatePlace, draft: string, file: string): void {
  const record = OPEN.file(draft);
  record.write(place, { files: [...new Set([...(record.read(place)?.files ?? []), file])] });
}

export function markClosed(place: StatePlace, draft: string): void {
  OPEN.file(draft).remove(place);
}

export function filesInEditor(place: StatePlace): Set<string> {
  const records = OPEN.ids(place).map((draft) => OPEN.file(draft));
  const live = records.filter((record) => !hasPassed(ABANDONED_MS, record.modified(place) ?? 0));
  return new Set(live.flatMap((record) => record.read(place)?.files ?? []));
}

export function assertNotInEditor(place: StatePlace, file: string): void {
  if (filesInEditor(place).has(file))
    throw new Problem("locked", `${file} is open in Memex's editor.`, "Finish editing it there.");
}
