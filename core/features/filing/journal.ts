// Adds a capture to the journal, in the way that the user keeps it.
import { formatDate } from "../../formats/journal/date-pattern.ts";
import { type DayPlace, spansDays } from "../../formats/journal/day-place.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { appendEntries, insertEntries } from "../../formats/splices/insert.ts";
import { editEntry } from "../../formats/splices/review.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { entryOf, type InboxEntry, movedEntry, withPrivateTag } from "../../notes/inbox.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { type DayLog, parentAt } from "../../notes/journal-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { logHeader, placeInLog } from "../../notes/new-log.ts";
import type { OrgSource } from "../../vault/source.ts";

/** Joins the day's missing headlines and the entry, which `entryAt` formats at a level. */
type Arrange = (place: DayPlace, entryAt: (level: number) => string) => string;

interface Options {
  readonly log: DayLog;
  /** The journal is kept private. */
  readonly isPrivate?: boolean;
  readonly arrange?: Arrange;
}

export function journalSplice(
  memex: Memex,
  entry: InboxEntry,
  source: OrgSource,
  { log, isPrivate = false, arrange = ({ headings, level }, entryAt) => headings + entryAt(level) }: Options,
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
  const { doc } = source;
  const place = placeInLog(memex, log, doc, entry.created);
  const isNew = doc.text.length === doc.start;
  const parent = place.headings === "" ? parentAt(doc, place.at, place.level) : null;
  const isExposed = isPrivate && !isNew && !memex.privacy.covers(doc, parent);
  const tagged = isExposed ? withPrivateTag(memex, styled, keywords) : styled;
  const entries = arrange(place, (level) => movedEntry(memex, entryOf(memex, tagged, keywords), inbox, source, level));
  return isNew
    ? appendEntries(doc, entries, logHeader(memex, log, entry.created, isPrivate))
    : insertEntries(doc, place.at, entries);
}
