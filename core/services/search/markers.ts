// Tags, states, IDs and links are indexed as words that no text can give.
import { posix } from "node:path";
import { findLinks } from "../../formats/org/links.ts";
import { searchForm } from "../../formats/text/words.ts";
import type { Entry } from "../../notes/entry.ts";
import { MARKER } from "./vocabulary.ts";

/** `link` is followed by `id:ID` or `file:PATH`. */
export function marker(kind: "tag" | "todo" | "id" | "link", value: string): string {
  return `${MARKER}${kind}:${searchForm(value.slice(0, 300))}`;
}

interface FileTarget {
  /** Relative to the memex folder, unless the link is absolute or leaves it. */
  readonly path: string;
  /** What follows `::`, or `#` in Markdown. */
  readonly search: string;
}

/** Where a link to a file points from another; null for any other kind of link. */
export function fileTarget(target: string, from: string): FileTarget | null {
  const explicit = /^file(?:\+emacs)?:(?:\/\/(?=\/))?/i.exec(target)?.[0] ?? "";
  const [given = "", ...search] = target.slice(explicit.length).split("::");
  const bare = /^[^:]*\.(?:org|md|markdown|txt)(?:#|$)/i.test(given) || /^(?:\.\.?|~)?\//.test(given);
  if (!explicit && !bare) return null;
  const [, name = given, anchor] = /^(.*?\.(?:md|markdown))(#.*)?$/i.exec(given) ?? [];
  const decoded = name.replaceAll("%20", " ");
  const path = /^[~/]/.test(decoded) ? decoded : decoded ? posix.join(posix.dirname(from), decoded) : from;
  return { path, search: anchor ?? search.join("::") };
}

/** The targets of an entry's links, in Org's or Markdown's syntax. */
export function linksOf(entry: Entry): string[] {
  return [entry.heading, ...entry.blocks.map((block) => block.text)].flatMap((text) => [
    ...(text.includes("[[") ? findLinks(text).map((link) => link.target) : []),
    ...(text.includes("](") ? (text.match(/(?<=\]\()[^()\s]{1,2000}(?=\))/g) ?? []) : []),
  ]);
}

export function markersOf(file: string, entry: Entry, links: readonly string[]): string[] {
  const markers = entry.tags.map((tag) => marker("tag", tag));
  if (entry.todo) markers.push(marker("todo", entry.todo), marker("todo", entry.done ? "closed" : "open"));
  if (entry.id) markers.push(marker("id", entry.id));
  for (const target of links) {
    const path = fileTarget(target, file)?.path;
    if (target.startsWith("id:")) markers.push(marker("link", target.split("::")[0] ?? ""));
    else if (path) markers.push(marker("link", `file:${path}`));
  }
  return markers;
}
