// Where an entry goes by its form alone. No model, and no network, has a part in this.
import { drawers } from "../../formats/org/body.ts";
import { property } from "../../formats/org/document.ts";
import { type InboxEntry, isJournalTag } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { findProject } from "../../notes/tasks/place.ts";
import { archiveFile, dailyFile } from "./repeats.ts";
import type { Verdict } from "./verdict.ts";

const APPOINTMENT = /<\d{4}-\d\d-\d\d[^>\n]{0,60}>|<%%\(/;
const STRUCTURE = /^[ \t]*(?:(?:[-+*]|\d{1,9}[.)])[ \t]+\[[ xX-]\]|\|.*\||#\+begin_|```|~~~|: )/im;

/** Children, checkboxes, tables, blocks, clocks and attachments would not survive being made into facts. */
export function isStructured({ doc, headline, text }: InboxEntry): boolean {
  const attached = headline.tags.includes("ATTACH") || property(headline, "DIR") !== null;
  const kept = drawers(doc, headline).length > 0 || /^[ \t]*CLOCK: /m.test(doc.text);
  return headline.children.length > 0 || attached || kept || STRUCTURE.test(text);
}

/** Null for a public note, which has to be read. */
export async function routeOf(memex: Memex, entry: InboxEntry): Promise<Verdict | null> {
  const { doc, headline, text } = entry;
  if (headline.todo === null && headline.tags.some(isJournalTag)) return { to: "journal" };
  const dated = headline.planning !== null || (APPOINTMENT.test(text) && !text.includes("```") && text.length < 1000);
  if (dated || headline.todo !== null || doc.headlines.some(({ todo, done }) => todo !== null && !done)) {
    const name = property(headline, "PROJECT");
    return { to: "tasks", project: name ? { name, file: await findProject(memex, name) } : null };
  }
  return entry.private ? { to: "personal" } : null;
}

/** The files in which an earlier run may have put an entry. */
export function homesOf(memex: Memex, entry: InboxEntry, route: Verdict | null): string[] {
  const { gtd, knowledge, inbox } = memex.settings.layout;
  const own =
    route?.to === "journal"
      ? [dailyFile(memex, entry)]
      : route?.to === "tasks"
        ? [route.project?.file ?? gtd]
        : [archiveFile(memex, entry), knowledge, gtd];
  return own.filter((file) => file !== inbox);
}
