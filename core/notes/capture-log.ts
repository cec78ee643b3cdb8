import { join } from "node:path";
import { AppendLog, type Fields, hasFields, type Logged } from "../vault/append-log.ts";
import type { Vault } from "../vault/vault.ts";

/** A capture exactly as it was given. */
export interface Captured {
  readonly v: 1;
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly kind: CaptureKind;
  readonly text: string;
  readonly channel?: string;
  readonly chatId?: string;
  /** No date is to be read in it, or none in these words. */
  readonly literal?: boolean;
  readonly keep?: readonly string[];
  /** The names of its files. */
  readonly attachments?: readonly string[];
}

/** Every capture before this byte offset has reached the inbox. */
interface Landed {
  readonly v: 1;
  readonly landed: number;
}

function isRow(row: Fields): row is Fields & (Captured | Landed) {
  if ("landed" in row) return typeof row.landed === "number";
  return hasFields(row, "string", "id", "kind", "text") && !Number.isNaN(Date.parse(String(row.time)));
}

export function captureLog(vault: Vault): AppendLog<Captured | Landed> {
  return new AppendLog(join(vault.state, "captures.jsonl"), (row) => (isRow(row) ? row : null));
}

/** The captures that are not in the inbox yet, oldest first. */
export function waitingCaptures(vault: Vault): Logged<Captured>[] {
  const waiting: Logged<Captured>[] = [];
  let landed: number | undefined;
  for (const { row, end } of captureLog(vault).newestFirst()) {
    if (landed !== undefined && end <= landed) break;
    if ("landed" in row) landed ??= row.landed;
    else waiting.push({ row, end });
  }
  return waiting.reverse();
}

export type CaptureKind = "note" | "task" | "journal";
