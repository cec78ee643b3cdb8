// New Org text, in the layout that Orgzly writes. Lines end in LF here; core/edit gives them the file's own ending.
import { escapeBody, escapeInline, escapeTitle } from "./defuse.ts";
import type { Keywords } from "./keywords.ts";
import { TAG_CHARACTERS } from "./scan-headline.ts";
import { inactiveStamp } from "./timestamp.ts";

/** Plain text, which is defused, or Org markup that holds no one's words. */
type PropertyValue = string | { readonly markup: string };

/** Written in the order given; null and undefined values are left out. */
export type Properties = Readonly<Record<string, PropertyValue | null | undefined>>;

/** Holds the later days of a repeat that no repeater can say, as a diary timestamp. */
export const RECURRENCE_PROPERTY = "REPEATS";

export interface NewEntry {
  readonly level: number;
  readonly todo?: string | null;
  readonly priority?: string | null;
  /** Plain text; it is defused here. */
  readonly title: string;
  readonly tags?: readonly string[];
  /** Timestamps, with their brackets. */
  readonly scheduled?: string | null;
  readonly deadline?: string | null;
  readonly recurrence?: { readonly stamp: string } | null;
  readonly properties: Properties;
  /** Lines from `stateLine`, newest first. */
  readonly log?: readonly string[];
  /** Plain text; it is defused here. */
  readonly body?: string;
  /** Org markup that the caller has built from defused parts. It follows `body`. */
  readonly markup?: string;
}

const NOT_IN_TAGS = new RegExp(`[^${TAG_CHARACTERS}]`, "gu");

/** `:a:b:`, or nothing. One stray character would make Emacs ignore the whole group, so each becomes `_`. */
export function formatTags(tags: readonly string[]): string {
  const names = new Set(tags.filter(Boolean).map((tag) => tag.replaceAll(NOT_IN_TAGS, "_")));
  return names.size > 0 ? `:${[...names].join(":")}:` : "";
}

export function propertyLine(key: string, value: PropertyValue): string {
  return `${`:${key}:`.padEnd(10)} ${typeof value === "string" ? escapeInline(value) : value.markup}`.trimEnd();
}

export function formatDrawer(properties: Properties): string {
  const lines = Object.entries(properties).flatMap(([key, value]) =>
    value === null || value === undefined ? [] : [propertyLine(key, value)],
  );
  return [":PROPERTIES:", ...lines, ":END:\n"].join("\n");
}

/** A state change as Emacs logs it. */
export function stateLine(to: string | null, from: string | null, when: Date): string {
  const quoted = (keyword: string | null): string => (keyword ? `"${keyword}"` : "").padEnd(12);
  return `- State ${quoted(to)} from ${quoted(from)} ${inactiveStamp(when)}`;
}

/** Drops blank lines before, and all white space after. The first line keeps its indentation. */
export function trimLines(text: string): string {
  const first = text.search(/\S/);
  return first < 0 ? "" : text.slice(text.lastIndexOf("\n", first) + 1).trimEnd();
}

/** One whole entry, ending in a blank line. `keywords` are those of the file that it is going into. */
export function formatEntry(entry: NewEntry, keywords: Keywords): string {
  const priority = entry.priority && `[#${entry.priority}]`;
  const words = [entry.todo, priority, escapeTitle(entry.title, keywords), formatTags(entry.tags ?? [])].filter(
    Boolean,
  );
  const dates = [entry.deadline && `DEADLINE: ${entry.deadline}`, entry.scheduled && `SCHEDULED: ${entry.scheduled}`];
  const planning = dates.filter(Boolean).join(" ");
  const paragraphs = [trimLines(escapeBody(entry.body ?? "")), trimLines(entry.markup ?? "")].filter(Boolean);
  return [
    `${"*".repeat(entry.level)} ${words.join(" ")}\n`,
    planning && `${planning}\n`,
    formatDrawer({
      ...entry.properties,
      ...(entry.recurrence && { [RECURRENCE_PROPERTY]: { markup: entry.recurrence.stamp } }),
    }),
    entry.log?.length ? `:LOGBOOK:\n${entry.log.join("\n")}\n:END:\n` : "",
    ...paragraphs.map((paragraph) => `\n${paragraph}\n`),
    "\n",
  ].join("");
}
