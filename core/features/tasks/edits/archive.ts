// Archives tasks where and as Emacs's `org-archive-subtree` does.
import { posix } from "node:path";
import { Problem } from "../../../base/problem.ts";
import { categoriesOf, inheritedProperty } from "../../../formats/org/category.ts";
import { escapeInline } from "../../../formats/org/defuse.ts";
import { ancestors, inheritedTags } from "../../../formats/org/document.ts";
import { inJournal } from "../../../formats/journal/journal.ts";
import { isOrgFile } from "../../../formats/org/file-names.ts";
import { todoLine } from "../../../formats/org/keywords.ts";
import { PERSONAL_TAG } from "../../../formats/org/privacy.ts";
import { scanOrg } from "../../../formats/org/scan.ts";
import { inactiveStamp } from "../../../formats/org/timestamp.ts";
import { plainTitle } from "../../../formats/org/titles.ts";
import { setProperties, setTags } from "../../../formats/splices/headline.ts";
import { appendEntries, insertEntries, subtreeText } from "../../../formats/splices/insert.ts";
import { editEntry } from "../../../formats/splices/review.ts";
import type { Memex } from "../../../notes/memex.ts";
import type { Context } from "../../../notes/operations/context.ts";
import { type Arrival, liftEntry, move } from "../../../notes/operations/move.ts";
import { WHOLE_FILE } from "../../../notes/privacy/digest.ts";
import { type EntryTarget, outermost } from "../../../notes/targets/target.ts";
import { isSafePath } from "../../../vault/paths.ts";
import type { OrgSource } from "../../../vault/source.ts";
import type { Edited } from "./edit.ts";

interface Place {
  readonly file: string;
  /** A whole headline, such as `* Finished`; empty for the end of the file. */
  readonly heading: string;
}

function placeFor({ settings }: Memex, { source: { doc, file: from }, headline }: EntryTarget): Place {
  const location = inheritedProperty(doc, headline, "ARCHIVE") ?? doc.archive ?? "%s_archive::";
  const [path = "", heading = ""] = location.replaceAll("%s", () => posix.basename(from)).split(/::(.*)/);
  const file = path ? posix.join(posix.dirname(from), path) : from;
  const isOwn = file === settings.layout.inbox || inJournal(settings.layout, file);
  if (/^[/~]/.test(path) || !isSafePath(file) || !isOrgFile(file) || isOwn || !/^(?:\*+ \S.*)?$/.test(heading)) {
    const message = `${from} is archived to “${location}”, where Memex does not write.`;
    throw new Problem("archive-place", message, "Archive it in Emacs, or name an Org file in the folder in #+ARCHIVE.");
  }
  return { file, heading };
}

function archivedText(context: Context, task: EntryTarget, level: number, to: OrgSource): string {
  const { source, headline } = task;
  const { doc, file } = source;
  const path = ancestors(headline).map(({ title }) => plainTitle(title));
  const properties = {
    ARCHIVE_TIME: inactiveStamp(context.memex.clock()).slice(1, -1),
    ARCHIVE_FILE: file,
    ARCHIVE_OLPATH: path.join("/") || undefined,
    ARCHIVE_CATEGORY: categoriesOf(doc, file)(headline),
    ARCHIVE_TODO: headline.todo ?? undefined,
    ARCHIVE_ITAGS: inheritedTags(doc, headline).join(" ") || undefined,
  };
  // Within its own file the entry stays on the agenda, so it keeps the tags that it inherited.
  const kept = to.file === file ? inheritedTags(doc, headline) : [];
  const text = editEntry(
    liftEntry(context, task, to),
    doc.keywords,
    (alone, top) => setProperties(alone, top, properties),
    (alone, top) => (kept.length > 0 ? setTags(alone, top, [...kept, ...top.tags]) : []),
  );
  const alone = scanOrg(text, doc.keywords);
  return alone.headlines[0] ? subtreeText(alone, alone.headlines[0], level) : text;
}

function arrivalAt(context: Context, { file, heading }: Place, tasks: readonly EntryTarget[]): Arrival {
  const source = context.memex.vault.org(file);
  const { doc } = source;
  const level = Math.max(0, heading.indexOf(" "));
  const parent = doc.headlines.find((entry) => entry.level === level && entry.title === heading.slice(level).trim());
  const entries = tasks.map((task) => archivedText(context, task, level + 1, source)).join("");
  if (parent) return { targets: tasks, source, parent, splices: [insertEntries(doc, parent.subtreeEnd, entries)] };
  const from = tasks[0]?.source ?? source;
  // The header, and usually the archive's own name, give away the name of a private file.
  const isPrivateFile = context.survey.privacy.privateLines(from.file)[0]?.lastLine === WHOLE_FILE.lastLine;
  const tags = isPrivateFile ? `#+FILETAGS: :${PERSONAL_TAG}:\n` : "";
  const header = `#    -*- mode: org -*-\n${todoLine(from.doc.keywords)}\n${tags}# Archived entries from file ${escapeInline(from.file)}\n\n`;
  const splices = [appendEntries(doc, (heading && `${heading}\n`) + entries, header)];
  return { targets: tasks, source, parent: null, splices };
}

export function archive(context: Context, tasks: readonly EntryTarget[]): Edited {
  const leaving = outermost(tasks).map((task) => ({ task, place: placeFor(context.memex, task) }));
  const places = new Map(leaving.map(({ place }) => [JSON.stringify(place), place]));
  const arrivals = Array.from(places, ([key, place]) => {
    const bound = leaving.filter((one) => JSON.stringify(one.place) === key).map(({ task }) => task);
    return arrivalAt(context, place, bound);
  });
  const files = [...new Set(arrivals.map(({ source }) => source.file))].join(", ");
  return { ...move(arrivals), result: `archived in ${files}`, label: "archive %" };
}
