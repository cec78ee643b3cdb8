import { inJournal } from "../formats/journal/journal.ts";
import { logDay, logDays } from "../formats/journal/log-day.ts";
import type { OrgDocument } from "../formats/org/document.ts";
import type { Privacy } from "../formats/org/privacy.ts";
import { dayIn, midnightOf } from "../formats/org/timestamp.ts";
import type { Layout } from "../settings/types.ts";
import type { Captured } from "../vault/capture-log.ts";
import type { Entry, EntryKind } from "./entry.ts";
import type { Folder } from "./folder.ts";
import { type Authors, passagesOf } from "./generated-notes.ts";
import { guard, type Guarded } from "./guarded.ts";
import type { AddressedLink, LinkedNote } from "./links/digest.ts";
import { orgEntries } from "./org-entries.ts";
import type { FolderPrivacy } from "./privacy/decision.ts";
import { WHOLE_FILE } from "./privacy/digest.ts";
import { textEntries } from "./text-entries.ts";

export interface ReadFile {
  readonly text: string;
  /** In file order. The first stands for the file itself, and may be empty. */
  readonly entries: readonly Entry[];
}

function plainKind(layout: Layout, file: string): EntryKind {
  if (file === layout.knowledge) return "section";
  if (file === layout.inbox) return "capture";
  return inJournal(layout, file) ? "journal" : "entry";
}

/** A note that Memex derived has the day of its log. */
function withLogDays(entries: Entry[], doc: OrgDocument, authors: Authors): Entry[] {
  const labels = new Map(passagesOf(doc, authors).map(({ headline, label }) => [headline?.start ?? 0, label]));
  if (labels.size === 0) return entries;
  return entries.map((entry) => ({
    ...entry,
    time: midnightOf(dayIn(labels.get(entry.start)?.slice(0, 10) ?? null)) ?? entry.time,
  }));
}

/** Gives each link to the innermost entry that holds it. Both are in file order. */
function linksByEntry(entries: readonly Entry[], links: readonly AddressedLink[]): Map<Entry, AddressedLink[]> {
  const held = new Map<Entry, AddressedLink[]>();
  let [next, last, section] = [0, entries[0], entries[0]];
  for (const link of links.filter(({ inert }) => !inert)) {
    for (; (entries[next]?.start ?? Infinity) <= link.start; next++) {
      last = entries[next];
      if (last?.kind !== "fact") section = last;
    }
    const holder = last && link.start < last.end ? last : section;
    if (holder)
      held
        .set(holder, held.get(holder) ?? [])
        .get(holder)
        ?.push(link);
  }
  return held;
}

/** `decision` must know the file as `note` has it. Without one, every entry counts as private. */
export function entriesOf(folder: Folder, note: LinkedNote, decision: FolderPrivacy | null): Guarded<Entry>[] {
  const { file, text, doc } = note;
  const kind = plainKind(folder.layout, file);
  const isLog = kind === "journal";
  const days = isLog && doc ? logDays(folder.layout, { file, doc }) : undefined;
  const entries = doc
    ? withLogDays(orgEntries(file, doc, kind, folder.privacy, days), doc, folder.authors)
    : textEntries(file, text, kind, folder.privacy.hasPrivateTag(text), isLog ? logDay(folder.layout, file) : null);
  const links = linksByEntry(entries, note.links);
  const ranges = decision?.privateLines(file);
  // The top of a file and a headline on its first line share a number.
  const isPrivate = (entry: Entry): boolean =>
    !decision ||
    (entry.kind !== "fact" && entry === entries[0]
      ? ranges?.[0]?.lastLine === WHOLE_FILE.lastLine
      : decision.reasonAt(file, entry.line) !== null);
  return entries.map((entry) =>
    guard({ ...entry, links: links.get(entry) ?? [], private: entry.private || isPrivate(entry) }),
  );
}

/** The innermost entry that holds a line; with no line, the file's own. */
export function entryAtLine(entries: readonly Entry[], line: number | undefined): Entry | undefined {
  const holds = (entry: Entry, at: number): boolean =>
    entry.line <= at && (entry.kind !== "fact" || at < entry.line + (entry.blocks[0]?.text.split("\n").length ?? 1));
  return line === undefined ? entries[0] : entries.findLast((entry) => holds(entry, line));
}

/** A capture that has not reached the inbox. */
export function waitingEntry(privacy: Privacy, { id, text, time, kind }: Captured): Entry {
  const [heading = "", ...rest] = text.trim().split("\n");
  const long = heading.length > 200;
  return {
    kind: "capture",
    line: 1,
    start: 0,
    end: 0,
    subtreeEnd: 0,
    id,
    heading: long ? heading.slice(0, 200) : heading,
    path: [],
    todo: /^(?:TODO|NEXT)(?= )/.exec(heading)?.[0] ?? (kind === "task" ? "TODO" : null),
    done: false,
    tags: text.match(/(?<=(?:^|\s)#)\p{L}[\p{L}\p{N}_@]*/gu)?.slice(0, 64) ?? [],
    time: Date.parse(time),
    private: privacy.hasPrivateTag(text),
    blocks: [{ line: 1, text: long ? text : rest.join("\n") }],
    asides: "",
  };
}
