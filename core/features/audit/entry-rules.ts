// The rules that one file is enough to judge.
import { posix } from "node:path";
import { inJournal } from "../../formats/journal/journal.ts";
import { drawers } from "../../formats/org/body.ts";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { parseTimestamp } from "../../formats/org/timestamp.ts";
import { isOwnArchive } from "../../notes/archive.ts";
import type { Settings } from "../../settings/types.ts";
import { stateLog } from "../../formats/org/state-log.ts";
import { isInside } from "../../vault/paths.ts";
import { RULES, type Rule } from "./finding.ts";
import { findMisplaced } from "./misplaced.ts";

export interface Violation {
  /** Null for the file itself. */
  readonly headline: Headline | null;
  readonly rule: Rule;
  readonly message: string;
  readonly fixable: boolean;
}

const SNAKE_CASE = /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+(?:_[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+)*$/u;
const DATED = /(?<!\d)(?:19|20)\d\d_?(?:0[1-9]|1[0-2])_?(?:0[1-9]|[12]\d|3[01])/;
const SOURCE_LINE = /^[ \t]*Source:[ \t]*\[\[/m;

function isGoodCreated(value: string): boolean {
  return /^\[[^[\]]*\]$/.test(value) && parseTimestamp(value) !== null;
}

function samePerson(one: string | null, other: string): boolean {
  return one?.normalize("NFC").toLowerCase() === other.toLowerCase();
}

/** One idea to a file, as org-roam keeps them: such a file has a CREATED of its own. */
function isNote({ layout }: Settings, file: string, doc: OrgDocument, hasId: boolean): boolean {
  if ([layout.inbox, layout.gtd, layout.knowledge].includes(file) || !isInside(file, layout.notes)) return false;
  if (inJournal(layout, file) || isInside(file, layout.archive)) return false;
  return hasId || (layout.notes !== "" && doc.headlines.length === 0 && doc.text.trim() !== "");
}

export function findViolations(settings: Settings, file: string, doc: OrgDocument): Violation[] {
  const breaches: Violation[] = [];
  let generated = false;
  for (const headline of [null, ...doc.headlines]) {
    const misplaced = findMisplaced(doc, headline);
    const report = (rule: Rule, fixable: boolean, message: string = RULES[rule]): void => {
      breaches.push({ headline, rule, message, fixable: fixable && (misplaced?.movable ?? true) });
    };
    if (misplaced) report("drawer-order", true);
    // What a misplaced drawer holds is not also missing, and nothing is known of a damaged one.
    const drawer = (headline ?? doc).drawer ?? misplaced?.drawer;
    const value = (key: string): string | null => drawer?.properties.find((line) => line.key === key)?.value || null;
    const [created, author, assigned] = [value("CREATED"), value("AUTHOR"), value("ASSIGNED")];
    const byAssistant = samePerson(author, settings.assistant) && !samePerson(author, settings.user);
    if (!headline) generated = (byAssistant || value("SOURCE_ID") !== null) && isNote(settings, file, doc, true);

    if (created !== null) {
      if (!isGoodCreated(created)) report("bad-created", true, `CREATED is ${created}, not an inactive timestamp`);
    } else if (
      (drawer || (misplaced?.movable ?? true)) &&
      (headline || isNote(settings, file, doc, value("ID") !== null))
    ) {
      report("missing-created", true);
    }
    if (value("ID") && !value("ROAM_EXCLUDE") && isOwnArchive(settings.layout, file)) report("roam-node", true);
    if (assigned !== null && author === null) report("missing-author", false);
    if (headline?.todo) {
      const logged =
        drawers(doc, headline).some(({ name }) => name === "LOGBOOK") || stateLog(doc, headline).length > 0;
      if (!logged) report("missing-logbook", true);
      if (author !== null && assigned === null && !samePerson(author, settings.user)) {
        report("missing-assigned", true, `A task by ${author}, with no ASSIGNED`);
      }
    }
    if (!generated || (headline && !byAssistant)) continue;
    const name = posix.parse(file).name;
    if (!headline && (!SNAKE_CASE.test(name) || DATED.test(name))) report("note-filename", false);
    if (!SOURCE_LINE.test(doc.text.slice(headline?.start ?? doc.start, headline?.end ?? doc.preambleEnd))) {
      report("missing-source", false);
    }
  }
  return breaches;
}
