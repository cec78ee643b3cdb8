// Where an entry goes by its form alone. No model, and no network, has a part in this.
import { Problem } from "../../base/problem.ts";
import { property } from "../../formats/org/document.ts";
import { isEncrypted } from "../../formats/org/encrypted.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { archiveFile, type InboxEntry } from "../../notes/inbox.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { assertUnderstood, keepsJournalPrivate, logFor } from "../../notes/journal-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { findProject } from "../../notes/tasks/place.ts";
import { refuseUnknownKeyword } from "./own-keywords.ts";
import type { FilingDecision } from "./decision.ts";

const APPOINTMENT = /<\d{4}-\d\d-\d\d[^>\n]{0,60}>|<%%\(/;

/** Null for a public note, which has to be read. */
export async function routeOf(memex: Memex, entry: InboxEntry): Promise<FilingDecision | null> {
  const { doc, headline, text } = entry;
  if (headline.todo === null && headline.tags.some(isJournalTag)) {
    const log = await logFor(memex, entry.created);
    if (log.encrypted === null) {
      assertUnderstood(memex, log);
      return { to: "journal", log, isPrivate: await keepsJournalPrivate(memex) };
    }
    // It was typed into the inbox, on a phone or by hand. A capture would not have come this far.
    const message = "Your journal is encrypted, and Memex cannot write to it.";
    throw new Problem(
      "encrypted",
      message,
      "The entry waits in the inbox, private but not encrypted. Refile it in Emacs.",
    );
  }
  refuseUnknownKeyword(memex, entry);
  const dated = headline.planning !== null || (APPOINTMENT.test(text) && !text.includes("```") && text.length < 1000);
  if (dated || headline.todo !== null || doc.headlines.some(({ todo, done }) => todo !== null && !done)) {
    const name = property(headline, "PROJECT");
    return { to: "tasks", project: name ? { name, file: await findProject(memex, name) } : null };
  }
  return entry.private || doc.headlines.some((each) => isEncrypted(doc, each)) ? { to: "personal" } : null;
}

/** The files in which an earlier run may have put an entry. */
export function possibleDestinations(memex: Memex, entry: InboxEntry, route: FilingDecision | null): string[] {
  const { gtd, knowledge, inbox } = memex.settings.layout;
  const own =
    route?.to === "journal"
      ? [route.log.file].filter(isOrgFile)
      : route?.to === "tasks"
        ? [route.project?.file ?? gtd]
        : [archiveFile(memex, entry), knowledge, gtd];
  return own.filter((file) => file !== inbox);
}
