// Reads the outbound log, and finds each entry as it is now.
import type { Memex } from "../../notes/memex.ts";
import { lineKey, type Sending, sendingsNewestFirst, type SentEntry } from "../../notes/outbound.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { isPdf, isPicture } from "../../vault/listing.ts";
import { placeOfId } from "./locks.ts";
import { lineReader, titleAt } from "./titles.ts";

export interface SentRow extends Pick<Sending, "time" | "to" | "name" | "purpose"> {
  /** With no `line`, the entry has since been reworded or removed, and `file` is where it was. */
  entries: { file: string; line: number | null; title: string }[];
}

export async function listSent(
  memex: Memex,
  limit: number,
  only?: string,
): Promise<{ sent: SentRow[]; more: boolean }> {
  const survey = await surveyFolder(memex);
  const linesOf = lineReader(memex.vault);
  const keys = new Map<string, Map<string, number>>();
  function find(file: string, [line, key, id]: SentEntry): SentRow["entries"][number] {
    const place = id === undefined ? null : placeOfId(survey, id);
    if (place) return { ...place, title: titleAt(linesOf(place.file), place.line) };
    if (isPicture(file)) return { file, line, title: "The text of a picture" };
    if (isPdf(file)) return { file, line, title: `Page ${line}` };
    const lines = linesOf(file);
    const hasMoved = id === undefined && lineKey(lines[line - 1] ?? "\0") !== key;
    if (hasMoved && !keys.has(file)) keys.set(file, new Map(lines.map((text, at) => [lineKey(text), at + 1])));
    const now = id !== undefined ? undefined : hasMoved ? keys.get(file)?.get(key) : line;
    return { file, line: now ?? null, title: now === undefined ? "" : titleAt(lines, now) };
  }
  const sent: SentRow[] = [];
  for (const { time, to, name, purpose, files } of sendingsNewestFirst(memex.vault)) {
    const entries = Object.entries(files)
      .flatMap(([file, rows]) => rows.map((row) => find(file, row)))
      .filter(({ file }) => only === undefined || file === only);
    if (only !== undefined && entries.length === 0) continue;
    if (sent.length === limit) return { sent, more: true };
    sent.push({ time, to, name, purpose, entries });
  }
  return { sent, more: false };
}
