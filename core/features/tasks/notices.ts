import { shellQuoted } from "../../base/wording.ts";
import type { Notice } from "../../base/events.ts";
import type { EntryRow } from "../../notes/tasks/locate.ts";

export function notSequentialNotice({ title, target }: EntryRow): Notice {
  const place = /^[\w./:-]+$/.test(target) ? target : shellQuoted(target);
  return {
    kind: "not-sequential",
    level: "info",
    title: `No task follows in "${title}"`,
    body: `The project is not sequential. Make it so in the Agenda, or with \`memex project sequential ${place}\`.`,
  };
}
