// Records which entries went to a remote model or an MCP client. It holds places and hashes, and no text of a note.
import { statSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../base/problem.ts";
import { renameFile } from "../base/file-operations.ts";
import { AppendLog, hasFields } from "../vault/append-log.ts";
import { isNoteFile } from "../vault/listing.ts";
import { sha256 } from "../vault/source.ts";
import type { Vault } from "../vault/vault.ts";
import type { Memex } from "./memex.ts";

/** `key` finds an entry that has no ID after its line has moved. */
export type SentEntry = readonly [line: number, key: string, id?: string];

export interface Sending {
  readonly v: 1;
  /** ISO 8601. */
  readonly time: string;
  readonly to: "model" | "mcp";
  /** The model's, or the client's own. */
  readonly name: string;
  /** The job, or the MCP tool. */
  readonly purpose: string;
  readonly files: Readonly<Record<string, readonly SentEntry[]>>;
}

type Place = { readonly file: string; readonly line: number; readonly id?: string | null };

/** A full log becomes the older one, so two of them bound it. */
const MAX_LOG_BYTES = 1024 * 1024;
const MAX_NAME_LENGTH = 100;
/** One job makes several calls about the same entries, which are one sending to the user. */
const REPEAT_MS = 60_000;

function logs({ state }: Vault): [current: AppendLog<Sending>, older: AppendLog<Sending>] {
  const open = (name: string): AppendLog<Sending> =>
    new AppendLog(join(state, name), (row) => {
      const isWhole = hasFields(row, "string", "time", "to", "name", "purpose") && row.files instanceof Object;
      return isWhole ? (row as unknown as Sending) : null;
    });
  return [open("outbound.jsonl"), open("outbound.1.jsonl")];
}

/** The same for a line whatever its level, state, priority, cookie and tags. */
export function lineKey(line: string): string {
  const words = line
    .slice(0, 2000)
    .replace(/^\*+ +(?:\p{Lu}{2,} +)?(?:\[#.\] +)?/u, "")
    .replaceAll(/\[\d*[/%]\d*\]|\s:\S+:\s*$|\s/g, "");
  return sha256(words).slice(0, 8);
}

function byFile(vault: Vault, places: readonly Place[]): Sending["files"] {
  const files = new Map<string, { lines: string[]; entries: Map<string | number, SentEntry> }>();
  for (const { file, line, id } of places) {
    const known = files.get(file) ?? {
      lines: isNoteFile(file) ? vault.read(file).text.split("\n") : [],
      entries: new Map<string | number, SentEntry>(),
    };
    const key = lineKey(known.lines[line - 1] ?? "");
    files.set(file, known);
    known.entries.set(id ?? line, id ? [line, key, id] : [line, key]);
  }
  return Object.fromEntries([...files].map(([file, { entries }]) => [file, [...entries.values()]]));
}

export function recordSending(
  { vault, clock }: Pick<Memex, "vault" | "clock">,
  { to, name, purpose }: Pick<Sending, "to" | "name" | "purpose">,
  places: readonly Place[],
): void {
  const [current, older] = logs(vault);
  try {
    const what = {
      to,
      name: name.replaceAll(/\p{C}/gu, " ").slice(0, MAX_NAME_LENGTH),
      purpose,
      files: byFile(vault, places),
    };
    const [last] = current.newestFirst();
    const isRecent = last && clock().getTime() - Date.parse(last.row.time) < REPEAT_MS;
    if (isRecent && JSON.stringify({ v: 1, time: last.row.time, ...what }) === JSON.stringify(last.row)) return;
    if (last && statSync(current.path).size > MAX_LOG_BYTES) renameFile(current.path, older.path);
    current.append({ v: 1, time: clock().toISOString(), ...what });
  } catch (error) {
    // A full disk is reported by the work that it stops, not by this log.
    if (errorCode(error) === undefined) throw error;
  }
}

export function* sendingsNewestFirst(vault: Vault): Generator<Sending> {
  for (const log of logs(vault)) for (const { row } of log.newestFirst()) yield row;
}
