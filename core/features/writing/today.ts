import { Problem } from "../../base/problem.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { parentAt } from "../../notes/journal-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { caretInNewLog, dayOpening, placeInLog } from "../../notes/new-log.ts";

export interface Today {
  /** Of the action that began the day; null if it was there. */
  id: string | null;
  file: string;
  /** Absolute. */
  path: string;
  /** Of the day's headline, in a file that holds many days. */
  line: number | null;
  /** Where the template puts the caret, in a log that was just begun. */
  offset: number | null;
}

/** Finds today in the journal, and begins it if it is not there yet. */
export async function openToday(memex: Memex): Promise<Today> {
  const [{ vault }, date] = [memex, memex.clock()];
  const { log, plan } = await dayOpening(memex, date);
  const { file } = log;
  if (log.encrypted) {
    const cure = `Open ${log.encrypted} in Emacs, or capture a journal entry.`;
    throw new Problem("encrypted", "Your journal is encrypted, and Memex has no key.", cure);
  }
  const isNew = !vault.stat(file);
  const action = await memex.writer.apply(() => {
    const { splice } = plan();
    const changes = splice ? [changeOf(vault.read(file), [splice])] : [];
    return { kind: "edit", label: "edit: begin a day of the journal", summary: "Began today’s journal", changes };
  });
  const doc = isOrgFile(file) ? vault.org(file).doc : null;
  const place = doc && placeInLog(memex, log, doc, date);
  const day = place && parentAt(doc, place.at, place.level);
  const offset = isNew ? caretInNewLog(memex, log, date) : null;
  return { id: action?.id ?? null, file, path: vault.path(file), line: day?.line ?? null, offset };
}
