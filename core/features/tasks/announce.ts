// Tells the user what task upkeep did, without the words of any private task.
import { hasCredential } from "../../formats/text/credentials.ts";
import { entryKey } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";
import { isPrivateEntry } from "../../notes/survey.ts";
import type { EntryRow } from "../../notes/tasks/locate.ts";
import { notSequentialNotice } from "./notices.ts";

interface Outcome {
  readonly promoted: readonly (EntryRow & { project: string; action: string })[];
  readonly unmarked: readonly EntryRow[];
}

/** A task that has been reworded since its row was made counts as private. */
function isQuotable(memex: Memex, { file, title, key }: EntryRow): boolean {
  const source = memex.vault.org(file);
  const found = source.doc.headlines.filter((headline) => entryKey(headline) === key);
  return (
    found.length > 0 && !found.some((headline) => isPrivateEntry(memex, source, headline)) && !hasCredential(title)
  );
}

export function announce(memex: Memex, { promoted, unmarked }: Outcome): void {
  for (const action of new Set(promoted.map((row) => row.action))) {
    const rows = promoted.filter((row) => row.action === action);
    const quotable = rows.filter((row) => isQuotable(memex, row) && !hasCredential(row.project));
    const where = rows.length > 1 ? `${rows.length} projects` : (quotable[0]?.project ?? "a project");
    const body = rows.map((row) => (quotable.includes(row) ? row.title : "A private task")).join("\n");
    memex.events.emit("notice", { kind: "promoted", level: "info", title: `Next in ${where}`, body, action });
  }
  for (const project of unmarked) {
    const hidden = !isQuotable(memex, project) && { title: "No task became NEXT in a private project" };
    memex.events.emit("notice", { ...notSequentialNotice(project), ...hidden });
  }
}
