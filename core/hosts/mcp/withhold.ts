// The last check on a reply: no entry that holds a credential, and no credential in any other text.
import { findCredentials, hasCredential } from "../../formats/text/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import { indexOf } from "../../services/search/index-thread.ts";

/** Whatever a reply says of one entry. */
export interface ReplyRow {
  readonly file: string;
  readonly line: number;
  readonly id?: string | null;
}

const WITHHELD = "[credential withheld]";

function isRow(value: unknown): value is ReplyRow {
  return typeof value === "object" && value !== null && "file" in value && "line" in value;
}

/** Every row of a reply, at any depth. */
export function rowsIn(value: unknown): ReplyRow[] {
  if (isRow(value)) return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(rowsIn) : [];
}

export function redact(text: string): string {
  let [result, at] = ["", 0];
  for (const { start, end } of findCredentials(text)) {
    if (start >= at) result += text.slice(at, start) + WITHHELD;
    at = Math.max(at, end);
  }
  return result + text.slice(at);
}

/** The rows that neither stand for an entry with a credential nor quote one. */
export async function withoutCredentials<Row extends ReplyRow>(memex: Memex, rows: readonly Row[]): Promise<Row[]> {
  const places = rows.map(({ file, line, id }) => ({ file, line, id }));
  const holds = await indexOf(memex).call("holdCredentials", places);
  const quotes = (value: unknown): boolean => typeof value === "string" && hasCredential(value);
  return rows.filter((row, at) => !holds[at] && !Object.values(row).flat().some(quotes));
}

export async function withhold(memex: Memex, reply: Record<string, unknown>): Promise<Record<string, unknown>> {
  const kept = new Set(await withoutCredentials(memex, Object.values(reply).flatMap(rowsIn)));
  const clean = (value: unknown): unknown => {
    if (typeof value === "string") return redact(value);
    if (Array.isArray(value))
      return value.flatMap((item) => (!isRow(item) ? [clean(item)] : kept.has(item) ? [item] : []));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, clean(field)]));
  };
  return clean(reply) as Record<string, unknown>;
}
