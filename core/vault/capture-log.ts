import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { AppendLog, type Fields, hasFields, type Logged } from "./append-log.ts";
import { StateFolder, type StatePlace } from "./state-file.ts";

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
  /** Those of them that are recordings whose words are in the text already. */
  readonly transcribed?: readonly string[];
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

/** Captures for an encrypted journal, which never go to the inbox, and markers for those that need no more keeping. */
const ENCRYPTED = new StateFolder<Captured>("encrypted/*.json", {
  parse: (row) => (isRow(row as Fields) ? { ...(row as Captured), v: 1 } : null),
});
const SETTLED = new StateFolder("encrypted/*.done", { parse: () => ({}) });

export function keepEncrypted(vault: StatePlace, captured: Captured): void {
  ENCRYPTED.file(captured.id).write(vault, captured);
}

export function settleEncrypted(vault: StatePlace, id: string): void {
  SETTLED.file(id).write(vault, {});
  ENCRYPTED.file(id).remove(vault);
}

export function isForEncryptedJournal(vault: HasState, id: string): boolean {
  return ENCRYPTED.file(id).exists(vault.state) || SETTLED.file(id).exists(vault.state);
}

/** Those that have yet to be added to the journal, oldest first. */
export function encryptedCaptures(vault: HasState): Captured[] {
  const kept = ENCRYPTED.ids(vault.state).flatMap((id) => ENCRYPTED.file(id).read(vault.state) ?? []);
  return kept.sort((a, b) => a.time.localeCompare(b.time));
}

/** The captures that have yet to reach the inbox, oldest first. */
export function waitingCaptures(vault: HasState): Logged<Captured>[] {
  const waiting: Logged<Captured>[] = [];
  let landed: number | undefined;
  for (const { row, end } of captureLog(vault).newestFirst()) {
    if (landed !== undefined && end <= landed) break;
    if ("landed" in row) landed ??= row.landed;
    else if (!isForEncryptedJournal(vault, row.id)) waiting.push({ row, end });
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
  for (const captured of encryptedCaptures(from)) {
    if (captured.attachments) cpSync(heldFolder(from, captured.id), heldFolder(to, captured.id), { recursive: true });
    keepEncrypted(to.state, captured);
    settleEncrypted(from.state, captured.id);
  }
  const last = copyWaitingCaptures(from, to).at(-1);
  if (last) captureLog(from).append({ v: 1, landed: last.end });
}

export type CaptureKind = "note" | "task" | "journal";
