// A folder's state directory is named after the folder's path. When the folder moves, the directory is moved to match.
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, readdirSync, realpathSync, truncateSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { removeTree, renameFile } from "../base/file-operations.ts";
import { openActionLog } from "./action-log.ts";
import { copyWaitingCaptures, moveWaitingCaptures } from "./capture-log.ts";
import {
  FOLDER,
  type FolderRecord,
  holdsNotesOf,
  identityOf,
  isBeside,
  isSameDirectory,
  namesIn,
  sharesNames,
} from "./folder-identity.ts";
import { canonicalPath } from "./paths.ts";
import { sha256 } from "./source.ts";
import { Swapper } from "./swap.ts";

/** The state that a folder left under another name. */
export interface FormerState {
  readonly state: string;
  readonly record: FolderRecord;
  /**
   * `renamed`: it is the very same directory. `copied`: it has the notes of a directory that is nowhere to be found, as
   * after a move to another disk. `displaced`: it is the directory whose state a copy at its old path took over.
   */
  readonly how: "renamed" | "copied" | "displaced";
}

/** A state directory with one of these has had a folder with notes in it. */
const SIGNS_OF_USE = ["consent.json", "journal.jsonl"];
/** A copy of a state directory does without these. */
const NOT_COPIED = new Set(["cache", "locks", "swaps", "captures.jsonl", "attachments"]);
const DRAFT = ".new";
/** This many are searched for an ID that a folder at another path has too. */
const MAX_ACTIONS = 500;

/** The first release kept no record of the folder. */
const NO_RECORD: FolderRecord = { identity: "", names: [] };

function nameFor(realPath: string): string {
  return sha256(realPath).slice(0, 16);
}

export function stateDirectoryOf(root: string, dir: string): string {
  return join(root, nameFor(canonicalPath(dir)));
}

export function isUsed(state: string): boolean {
  return SIGNS_OF_USE.some((name) => existsSync(join(state, name)));
}

export function logSize(state: string): number {
  return openActionLog(state).size();
}

/** The recorded path, if another directory than `dir` is there. A link, or another case of a name, leads to the same. */
function otherPlace({ path }: FolderRecord, dir: string): string | null {
  return path && identityOf(path) && realpathSync.native(path) !== realpathSync.native(dir) ? path : null;
}

/**
 * Earlier releases recorded no path, but named the state directory after it. So the folder can still be found if it is
 * in one of the directories above `dir`.
 */
function isNamedAbove(state: string, dir: string): boolean {
  const parent = dirname(dir);
  const isOwner = (path: string): boolean =>
    basename(state) === nameFor(path) && holdsNotesOf(state, path, MAX_ACTIONS) !== false;
  if (parent === dir) return false;
  return (namesIn(parent) ?? []).some((name) => isOwner(join(parent, name))) || isNamedAbove(state, parent);
}

/** Whether the recorded folder is still around, or may come back: an empty directory in its place may be a mount point. */
function isAround(state: string, record: FolderRecord, dir: string): boolean {
  if (isBeside(record, dir)) return true;
  if (!record.path) return isNamedAbove(state, canonicalPath(dir));
  if (isBeside(record, record.path)) return true;
  const place = otherPlace(record, dir);
  return place !== null && (!namesIn(place)?.length || holdsNotesOf(state, place, MAX_ACTIONS) !== false);
}

/** Looks among the neighbours of `own`, the state directory that is named after `dir`. */
export function findFormerState(own: string, dir: string, byContent: boolean): FormerState | null {
  const [root, identity, names] = [dirname(own), identityOf(dir), namesIn(dir) ?? []];
  const others = (existsSync(root) ? readdirSync(root) : []).flatMap((name) => {
    const state = join(root, name);
    const record =
      state === own || name.endsWith(DRAFT) ? null : (FOLDER.read(state) ?? (isUsed(state) ? NO_RECORD : null));
    return record && sharesNames(record, names) ? [{ state, record }] : [];
  });
  const renamed = others.find(({ record }) => {
    // A snapshot, or a second mount, has the inode and the creation time of a folder that has not moved.
    const place = isSameDirectory(record.identity, identity) && otherPlace(record, dir);
    return place === null || (place !== false && !isSameDirectory(record.identity, identityOf(place)));
  });
  if (renamed) return { ...renamed, how: "renamed" };
  if (!byContent) return null;
  const displaced = others.find(({ record }) => isSameDirectory(record.previous?.identity, identity));
  if (displaced) return { ...displaced, how: "displaced" };
  const copied = others
    .filter(({ state, record }) => !record.inherited && !isAround(state, record, dir))
    .filter(({ state }) => holdsNotesOf(state, dir, MAX_ACTIONS))
    .sort((a, b) => logSize(b.state) - logSize(a.state))[0];
  return copied ? { ...copied, how: "copied" } : null;
}

/**
 * Frees the name `own` for another folder. What was there is kept under a new name, where its own folder will find it.
 * `fill` then puts the other folder's state in place.
 */
export function replaceState(own: string, dir: string, fill: () => void = () => {}): void {
  if (!existsSync(own)) return fill();
  const [aside, record] = [`${own}-${randomBytes(4).toString("hex")}`, FOLDER.read(own)];
  renameFile(own, aside);
  try {
    fill();
  } catch (error) {
    if (!existsSync(own)) renameFile(aside, own);
    throw error;
  }
  // Unless their folder is known to exist, waiting captures would never be seen again.
  if (!record || !isBeside(record, dir)) copyWaitingCaptures({ state: aside }, { state: own });
  if (!isUsed(aside)) removeTree(aside);
}

/** Only a renamed folder takes the directory itself. In the other cases its owner may still turn up, so it is copied. */
export function takeFormerState(own: string, dir: string, { state, record, how }: FormerState): void {
  const path = canonicalPath(dir);
  if (how === "renamed") {
    replaceState(own, dir, () => renameFile(state, own));
    if (record.path) new Swapper(own).relocate(record.path, path);
  } else {
    const draft = own + DRAFT;
    removeTree(draft);
    const isWanted = (file: string): boolean =>
      dirname(file) !== state || !(NOT_COPIED.has(basename(file)) || basename(file) === "folder.json");
    cpSync(state, draft, { recursive: true, preserveTimestamps: true, filter: isWanted });
    if (how === "displaced" && logSize(draft) > 0) truncateSync(openActionLog(draft).path, record.previous?.logSize);
    replaceState(own, dir, () => renameFile(draft, own));
    // With no recorded path, the original may well exist, and must not lose its captures.
    if (how === "copied") (record.path ? moveWaitingCaptures : copyWaitingCaptures)({ state }, { state: own });
    FOLDER.write(state, how === "copied" ? { ...record, inherited: true } : { ...record, previous: undefined });
  }
  FOLDER.write(own, { identity: identityOf(dir) ?? record.identity, names: record.names, path });
}
