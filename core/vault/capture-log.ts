import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { AppendLog, type Fields, hasFields, type Logged } from "./append-log.ts";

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

/** A Vault, or another memex's state directory. */
interface HasState {
  readonly state: string;
}

function isRow(row: Fields): row is Fields & (Captured | Landed) {
  if ("landed" in row) return typeof row.landed === "number";
  return hasFields(row, "string", "id", "kind", "text") && !Number.isNaN(Date.parse(String(row.time)));
}

export function captureLog(vault: HasState): AppendLog<Captured | Landed> {
  return new AppendLog(join(vault.state, "captures.jsonl"), (row) => (isRow(row) ? row : null));
}

/** The captures that are not in the inbox yet, oldest first. */
export function waitingCaptures(vault: HasState): Logged<Captured>[] {
  const waiting: Logged<Captured>[] = [];
  let landed: number | undefined;
  for (const { row, end } of captureLog(vault).newestFirst()) {
    if (landed !== undefined && end <= landed) break;
    if ("landed" in row) landed ??= row.landed;
    else waiting.push({ row, end });
  }
  return waiting.reverse();
}

/** Where a capture's files wait with it. */
export function heldFolder({ state }: HasState, id: string): string {
  return join(state, "attachments", id);
}

/** Adds one memex's waiting captures, with their files, to another's. Returns them. */
export function copyWaitingCaptures(from: HasState, to: HasState): Logged<Captured>[] {
  const waiting = waitingCaptures(from);
  const there = new Set(waitingCaptures(to).map(({ row }) => row.id));
  for (const { row } of waiting.filter((one) => !there.has(one.row.id))) {
    const files = heldFolder(from, row.id);
    if (existsSync(files)) cpSync(files, heldFolder(to, row.id), { recursive: true });
    captureLog(to).append(row);
  }
  return waiting;
}

export function moveWaitingCaptures(from: HasState, to: HasState): void {
  const last = copyWaitingCaptures(from, to).at(-1);
  if (last) captureLog(from).append({ v: 1, landed: last.end });
}

export type CaptureKind = "note" | "task" | "journal";
