// The text of an atomic note, and of an insight that is added to one.
import { posix } from "node:path";
import { escapeBody, escapeInline } from "../../formats/org/defuse.ts";
import { formatDrawer, formatEntry, type Properties } from "../../formats/org/format.ts";
import type { Keywords } from "../../formats/org/keywords.ts";
import { formatLink } from "../../formats/org/links.ts";
import { inactiveStamp, isoDay } from "../../formats/org/timestamp.ts";
import { INSIGHT_TITLE } from "../../notes/generated-notes.ts";
import { lettersOf, logName } from "../../notes/identity.ts";
import { type LogEntry, subjectOf } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { proseOf, sentencesIn } from "./idea.ts";
import { fitsTitle, onlyRepeats, titleFrom } from "./own-words.ts";

export interface NoteRef {
  readonly file: string;
  readonly id: string | null;
  readonly title: string;
}

export interface NoteContent {
  readonly title: string;
  readonly statement: string;
  readonly entry: LogEntry;
  readonly quotes: readonly string[];
  readonly related: readonly NoteRef[];
}

/** The day of an entry's log, or else the log's name: how the label of a link to it starts. */
export function originOf(entry: LogEntry): string {
  return entry.day ?? posix.parse(logName(entry.file)).name;
}

export function sourceLabel(entry: LogEntry): string {
  const subject = subjectOf(entry);
  return [originOf(entry), fitsTitle(subject) ? subject : titleFrom(subject)].filter(Boolean).join(" · ");
}

function targetOf(from: string, to: { file: string; id: string | null }, anchor = ""): string {
  if (to.id) return `id:${to.id}`;
  return `file:${posix.relative(posix.dirname(`/${from}`), `/${to.file}`)}${anchor && `::${anchor}`}`;
}

function propertiesOf({ newId, clock, settings }: Memex, entry: LogEntry): Properties {
  return { ID: newId(), CREATED: inactiveStamp(clock()), AUTHOR: settings.assistant, SOURCE_ID: entry.id };
}

export function repeatsQuotes(statement: string, quotes: readonly string[]): boolean {
  const sentences = sentencesIn(quotes);
  return [proseOf(sentences), ...sentences.map(({ prose }) => prose)].some((text) => onlyRepeats(statement, text));
}

/** `above` is the title, where the body follows it. Words that would only be repeated are written once. */
function bodyOf(file: string, { statement, quotes, entry, related }: NoteContent, above = ""): string {
  const links = related.map((note) => formatLink(targetOf(file, note), note.title));
  const source = `Source: ${formatLink(targetOf(file, entry, entry.anchor), sourceLabel(entry))}`;
  const isRepeat = lettersOf(statement) === lettersOf(above) || repeatsQuotes(statement, quotes);
  // A statement must stay a paragraph: as a comment or a table it would not be read back as one.
  const paragraph = escapeBody(escapeInline(statement)).replace(/^(?=[#|:]|(?:Source|Related):)/, "\u200B");
  return [
    ...(isRepeat ? [] : [paragraph]),
    ...(lettersOf(quotes.join("")) === lettersOf(above)
      ? []
      : quotes.map((quote) => `#+begin_quote\n${escapeBody(quote)}\n#+end_quote`)),
    links.length > 0 ? `${source}\nRelated: ${links.join(", ")}` : source,
  ].join("\n\n");
}

export function formatNote(memex: Memex, file: string, content: NoteContent): string {
  const drawer = formatDrawer(propertiesOf(memex, content.entry));
  return `${drawer}#+TITLE: ${escapeInline(content.title)}\n\n${bodyOf(file, content, content.title)}\n`;
}

export function formatInsight(memex: Memex, file: string, content: NoteContent, keywords: Keywords): string {
  const title = INSIGHT_TITLE + (content.entry.day ?? isoDay(memex.clock()));
  const properties = propertiesOf(memex, content.entry);
  return formatEntry({ level: 1, title, properties, markup: bodyOf(file, content) }, keywords);
}
