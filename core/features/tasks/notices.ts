import { advise } from "../../base/advice.ts";
import { shellQuoted } from "../../base/wording.ts";
import type { Notice } from "../../base/events.ts";
import type { EntryRow } from "../../notes/tasks/locate.ts";

export function notSequentialNotice({ title, target }: EntryRow): Notice {
  const place = /^[\w./:-]+$/.test(target) ? target : shellQuoted(target);
  const advice = advise(
    "make-sequential",
    `Make it sequential in the Agenda, or with \`memex project sequential ${place}\`.`,
  );
  return {
    kind: "not-sequential",
    level: "info",
    title: `No task became NEXT in "${title}"`,
    body: `The project is not sequential. ${advice.text}`,
    advice,
  };
}
