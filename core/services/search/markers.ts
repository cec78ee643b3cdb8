// Tags, states, IDs and links are indexed as words that no text can give.
import { crc32 } from "node:zlib";
import { tagWithParents } from "../../formats/markdown/vault-syntax.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { COOKIE } from "../../formats/org/titles.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { relativePhrases } from "../../formats/dates/periods.ts";
import { searchForm } from "../../formats/text/words.ts";
import { type Entry, readable } from "../../notes/entry.ts";
import { indexKeys } from "../../notes/links/address.ts";
import { evidenceMarkers } from "./page-names.ts";
import { WAITING } from "./places.ts";
import { MARKER } from "./vocabulary.ts";

/** `link` is followed by one of `indexKeys`. */
export function marker(
  kind: "tag" | "todo" | "id" | "link" | "said" | "closed" | "replaced" | "title" | "name",
  value: string,
): string {
  return `${MARKER}${kind}:${searchForm(value.slice(0, 300))}`;
}

/** Equal for titles with the same words. It is a checksum, so that the vocabulary need not hold every title. */
export function titleMarker(title: string): string {
  return marker("title", crc32(tokenize(title.slice(0, 300).replaceAll(COOKIE, "")).join(" ")).toString(36));
}

/** The same for a file's name, as it may be typed. */
export function nameMarker(name: string): string {
  return marker("name", crc32(tokenize(name.slice(0, 300).replaceAll(/[._/-]/g, " ")).join(" ")).toString(36));
}

/** A file's path and its name, each with and without its extension. */
export function namesOf(file: string): string[] {
  const names = [file, file.slice(file.lastIndexOf("/") + 1)];
  return [...new Set(names.flatMap((name) => [name, name.replace(/\.[^./]*$/, "")]).map(nameMarker))];
}

export function markersOf(file: string, entry: Entry, body: string): string[] {
  const markers = [...new Set(entry.tags.flatMap(tagWithParents))].map((tag) => marker("tag", tag));
  if (entry.todo) markers.push(marker("todo", entry.todo), marker("todo", entry.done ? "closed" : "open"));
  if (entry.heading && entry.kind !== "fact") markers.push(titleMarker(readable(entry.heading)));
  if (entry.start === 0 && file !== WAITING) markers.push(...namesOf(file));
  for (const alias of entry.names?.slice(1) ?? []) markers.push(titleMarker(alias));
  if (entry.id) markers.push(marker("id", entry.id));
  if (entry.replaced) markers.push(marker("replaced", ""));
  if (entry.closed) markers.push(marker("closed", isoDay(new Date(entry.closed))));
  // A fact's day is its capture's, which another file holds. So the phrase is indexed, and resolved in calendar.ts.
  const speaks = entry.kind === "journal" || entry.kind === "fact" || entry.kind === "capture";
  for (const phrase of speaks ? new Set(relativePhrases(`${entry.heading}\n${body}`)) : [])
    markers.push(marker("said", phrase));
  const keys = (entry.links ?? []).flatMap(({ address }) => (address ? indexKeys(address) : []));
  for (const key of new Set(keys)) markers.push(marker("link", key));
  return [...markers, ...evidenceMarkers(file, entry, body)];
}
