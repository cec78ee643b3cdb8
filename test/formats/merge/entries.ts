export const layout = {
  inbox: "inbox.org",
  gtd: "gtd.org",
  daily: "daily",
  notes: "notes",
  knowledge: "notes/notes.org",
  archive: "archive",
  ledger: "archive/distilled.org",
};

/** A top-level entry in Orgzly's layout. */
export function entry(headline: string, parts: { id?: string; at?: string; log?: string[]; body?: string } = {}) {
  const { id, at = "10:00", log, body } = parts;
  return [
    `* ${headline}\n:PROPERTIES:\n`,
    id ? `:ID:       ${id}\n` : "",
    `:CREATED:  [2026-04-13 Mon ${at}]\n:END:\n`,
    log ? `:LOGBOOK:\n${log.join("\n")}\n:END:\n` : "",
    body ? `\n${body}\n` : "",
    "\n",
  ].join("");
}
