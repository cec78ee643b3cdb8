// Tells one folder of notes from another without writing a marker into it, which a copy would carry along.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { openActionLog } from "./action-log.ts";
import { hasFields } from "./append-log.ts";
import { isSafePath } from "./paths.ts";
import { StateFile } from "./state-file.ts";

/** What a state directory knows of the folder that it belongs to. */
export interface FolderRecord {
  /** Device, inode and creation time. A rename keeps them, and a copy does not. */
  readonly identity: string;
  /** Some of the names at its top. */
  readonly names: readonly string[];
  /** Its real path. Earlier releases did not record it. */
  readonly path?: string | undefined;
  /** The directory that held these notes before this one took its path, and the action log's size then. */
  readonly previous?: { readonly identity: string; readonly logSize: number } | undefined;
  /** The folder vanished, and its notes were found elsewhere, where a copy of this state serves them. */
  readonly inherited?: boolean | undefined;
}

function parseRecord(stored: unknown): FolderRecord | null {
  if (!hasFields(stored, "string", "identity") || !Array.isArray(stored.names)) return null;
  const { identity, names, path, previous, inherited } = stored;
  const hasPrevious = hasFields(previous, "string", "identity") && hasFields(previous, "number", "logSize");
  return {
    identity: String(identity),
    names: names.map(String),
    path: typeof path === "string" ? path : undefined,
    previous: hasPrevious ? { identity: String(previous.identity), logSize: Number(previous.logSize) } : undefined,
    inherited: inherited === true || undefined,
  };
}

/** Every capture reads it, and loading zod would take longer than the rest of one. */
export const FOLDER = new StateFile("folder.json", { parse: parseRecord }, { bestEffort: true });

/** Desktops and sync tools leave these in any folder. */
const LITTER = /^(?:\.(?!git$).*|lost\+found|desktop\.ini|thumbs\.db)$/i;
/** Any folder that Memex has used may have these, so they tell none from another. */
const COMMON_NAMES = new Set([".git", "archive", "daily", "data", "gtd.org", "gtd.org_archive", "inbox.org", "notes"]);
/** The share of a folder's own names that another must have to be taken for it. */
const MIN_SHARED_NAMES = 0.8;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Null if there is no directory at that path. */
export function identityOf(dir: string): string | null {
  try {
    const stats = statSync(dir);
    // A file system gives a removed directory's inode to the next one.
    return stats.isDirectory() ? `${stats.dev}:${stats.ino}:${stats.birthtimeMs}` : null;
  } catch {
    return null;
  }
}

/** A drive's device number can differ each time that it is mounted, so it counts only where there is no creation time. */
export function isSameDirectory(a: string | null | undefined, b: string | null | undefined): boolean {
  if (!a || !b) return false;
  const withoutDevice = (identity: string): string => identity.slice(identity.indexOf(":"));
  return a.endsWith(":0") ? a === b : withoutDevice(a) === withoutDevice(b);
}

/** Null if the folder cannot be listed. */
export function namesIn(dir: string): string[] | null {
  try {
    return readdirSync(dir).filter((name) => !LITTER.test(name));
  } catch {
    return null;
  }
}

/** A capture by an earlier release may have left a lone file in a mount point, so one name in many is too few. */
export function sharesNames({ names }: FolderRecord, present: readonly string[]): boolean {
  return names.filter((name) => present.includes(name)).length >= Math.min(2, names.length);
}

/** Whether the recorded directory is still in the parent of `path`, under whatever name. */
export function isBeside({ identity }: FolderRecord, path: string): boolean {
  const parent = dirname(path);
  return (namesIn(parent) ?? []).some((name) => isSameDirectory(identity, identityOf(join(parent, name))));
}

function idsInFile(dir: string, file: string): string[] {
  try {
    return isSafePath(file) ? (readFileSync(join(dir, file), "latin1").match(UUID) ?? []) : [];
  } catch {
    return [];
  }
}

/**
 * Whether `dir` holds the notes that a state directory is about, as the original or as a copy: it has an ID that was
 * written there, or the user's own file names. Null if the state has nothing to tell by.
 */
export function holdsNotesOf(state: string, dir: string, maxActions = Infinity): boolean | null {
  const [ownNames, names] = [FOLDER.read(state)?.names.filter((name) => !COMMON_NAMES.has(name)) ?? [], namesIn(dir)];
  const shared = ownNames.filter((name) => names?.includes(name)).length;
  if (shared >= 2 && shared >= ownNames.length * MIN_SHARED_NAMES) return true;
  const [written, present, read] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let actions = 0;
  for (const { row } of openActionLog(state).newestFirst()) {
    if (++actions > maxActions) break;
    for (const { file, hunks } of row.files) {
      const added = hunks.flatMap((hunk) => hunk.added.match(UUID) ?? []);
      const found = read.has(file) ? [] : idsInFile(dir, file);
      read.add(file);
      for (const id of added) written.add(id);
      for (const id of found) present.add(id);
      if (added.some((id) => present.has(id)) || found.some((id) => written.has(id))) return true;
    }
  }
  return written.size > 0 ? false : null;
}
