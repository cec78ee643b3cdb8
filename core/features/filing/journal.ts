// Adds a capture to the journal, in the way that the user keeps it.
import { posix } from "node:path";
import { formatDate } from "../../formats/journal/date-pattern.ts";
import { type DayPlace, placeOfDay, spansDays } from "../../formats/journal/day-place.ts";
import { isOneFile } from "../../formats/journal/journal-name.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { dayIn, inactiveStamp, isoDay } from "../../formats/org/timestamp.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { appendEntries, insertEntries } from "../../formats/splices/insert.ts";
import { editEntry } from "../../formats/splices/review.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { linkedFileHeader } from "../../notes/headers.ts";
import { entryOf, type InboxEntry, movedEntry, withPrivateTag } from "../../notes/inbox.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { parentAt } from "../../notes/journal-log.ts";
import type { Memex } from "../../notes/memex.ts";
import type { OrgSource } from "../../vault/source.ts";

function headerFor(memex: Memex, file: string, date: Date): string {
  const { style, heading } = memex.settings.layout.journal;
  if (style === "denote") {
    const lines = {
      title: formatDate(heading, date),
      date: inactiveStamp(date),
      filetags: ":journal:",
      identifier: posix.basename(file).slice(0, 15),
    };
    return `${Object.entries(lines)
      .map(([key, value]) => `${`#+${key}:`.padEnd(13)} ${value}\n`)
      .join("")}\n`;
  }
  if (heading.startsWith("#+")) return `${formatDate(heading, date)}\n\n`;
  const isOfOneDay = style === "daily" && !isOneFile(memex.settings.layout) && dayIn(file) !== null;
  return isOfOneDay && heading === "" ? linkedFileHeader(memex, isoDay(date)) : "";
}

/** A tag on the file also covers what is typed into it later, in an editor or on a phone. */
function withPrivateFiletag(header: string): string {
  if (/^#\+filetags:/m.test(header)) return header.replace(/^#\+filetags:.*/m, `$&${PERSONAL_TAG}:`);
  return `${header.replace(/\n\n$/, "\n")}#+FILETAGS: :${PERSONAL_TAG}:\n\n`;
}

/** Joins the day's missing headlines and the entry, which `entryAt` formats at a level. */
type Arrange = (place: DayPlace, entryAt: (level: number) => string) => string;

interface Options {
  /** The journal is kept private. */
  readonly isPrivate?: boolean;
  readonly arrange?: Arrange;
}

export function journalSplice(
  memex: Memex,
  entry: InboxEntry,
  source: OrgSource,
  { isPrivate = false, arrange = ({ headings, level }, entryAt) => headings + entryAt(level) }: Options,
): Splice {
  const { journal, inbox } = memex.settings.layout;
  const { text, keywords } = entry.doc;
  const time = journal.style.startsWith("org-journal") ? formatDate("%H:%M ", entry.created) : "";
  const styled = editEntry(
    text,
    keywords,
    (doc, top) =>
      setTags(
        doc,
        top,
        top.tags.filter((tag) => !isJournalTag(tag)),
      ),
    (_, { titleStart }) => ({ start: titleStart, end: titleStart, text: time }),
    // org-journal takes each CREATED in such a file for a day.
    (doc, top) => (spansDays(journal) ? setProperties(doc, top, { CREATED: null }) : []),
  );
  const { doc, file } = source;
  const place = placeOfDay(doc, journal, entry.created);
  const isNew = doc.text.length === doc.start;
  const parent = place.headings === "" ? parentAt(doc, place.at, place.level) : null;
  const isExposed = isPrivate && !isNew && !memex.privacy.covers(doc, parent);
  const tagged = isExposed ? withPrivateTag(memex, styled, keywords) : styled;
  const entries = arrange(place, (level) => movedEntry(memex, entryOf(memex, tagged, keywords), inbox, source, level));
  return isNew
    ? appendEntries(
        doc,
        entries,
        isPrivate ? withPrivateFiletag(headerFor(memex, file, entry.created)) : headerFor(memex, file, entry.created),
      )
    : insertEntries(doc, place.at, entries);
}
