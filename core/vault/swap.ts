// Replacing a file that an editor may save at any instant. Renaming over it would destroy such a save, so the old file
// is moved aside and checked, and the new one is linked in, which fails if the name has been taken meanwhile.
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { errorCode } from "../base/problem.ts";
import { tryRemoveFile, retryWhileBusy, removeFile, renameFile } from "../base/file-operations.ts";
import { flushFolder } from "./append-log.ts";
import { canonicalPath } from "./paths.ts";
import { readBytes } from "./read-bytes.ts";
import { sha256 } from "./source.ts";

/** Stored before a swap starts and kept until the old file is gone, so that any later run can finish it. */
interface SwapRecord {
  readonly v: 1;
  readonly file: string;
  /** With links followed. */
  readonly path: string;
  /** The hash of the bytes being replaced. */
  readonly before: string | null;
}

/** Bytes that an editor wrote to a file after it was moved aside. They must be merged into the present file. */
export interface LateSave {
  readonly file: string;
  /** What the editor's version grew from, if this process still knows. */
  readonly base: Buffer | null;
  readonly bytes: Buffer;
}

/** An editor that opened the old file can still write to it, so it is kept this long and looked at again. */
const GRACE_MS = 3000;
const MISSES_BEFORE_HURRY = 2;
/** EBUSY is for the moment only: another program has the file open. */
const NO_HARD_LINKS = ["EBUSY", "EPERM", "ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EMLINK", "EISDIR"];

function holds(path: string, file: string, bytes: Buffer | null): boolean {
  return readBytes(path, file, bytes) === bytes;
}

function isYoung(stats: fs.Stats): boolean {
  return Math.abs(Date.now() - stats.ctimeMs) < GRACE_MS;
}

function stampOf(stats: fs.Stats): string {
  return `${stats.size}:${stats.mtimeMs}`;
}

/** Gives `from` the name `to` unless that is taken. */
function claim(from: string, to: string): boolean {
  try {
    fs.linkSync(from, to);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    if (!NO_HARD_LINKS.includes(errorCode(error) ?? "")) throw error;
    // FAT and many network drives have no hard links, which leaves an instant between the look and the move.
    return retryWhileBusy(() => {
      if (fs.existsSync(to)) return false;
      fs.renameSync(from, to);
      return true;
    });
  }
  tryRemoveFile(from);
  return true;
}

/** Returns the open file. */
function stage(draft: string, bytes: Buffer, like: fs.Stats | undefined): number {
  const fd = fs.openSync(draft, "wx", like ? 0o600 : 0o666);
  try {
    fs.writeFileSync(fd, bytes);
    try {
      if (like) fs.fchmodSync(fd, like.mode & 0o7777);
      if (like) fs.fchownSync(fd, like.uid, like.gid);
    } catch {
      // Only root may give a file away, and some file systems have no modes.
    }
    return fd;
  } catch (error) {
    fs.closeSync(fd);
    throw error;
  }
}

/** Every method must be called under the write lock. */
export class Swapper {
  private readonly folder: string;
  /** For each old file that is being kept: its bytes and its stamp when it was last read. */
  private readonly parked = new Map<string, { base: Buffer | null; stamp: string | null }>();
  private missed = { file: "", times: 0 };

  constructor(state: string) {
    this.folder = join(state, "swaps");
  }

  private places(id: string, path: string): { record: string; draft: string; aside: string; parked: string } {
    return {
      record: join(this.folder, `${id}.json`),
      draft: join(dirname(path), `.memex-${id}.new`),
      aside: join(dirname(path), `.memex-${id}.old`),
      parked: join(this.folder, `${id}.old`),
    };
  }

  /** Replaces `before` (null: no file) by `after` (null: deletes). False if the disk holds anything else. */
  swap(file: string, name: string, before: Buffer | null, after: Buffer | null): boolean {
    const path = canonicalPath(name);
    if (after === null && fs.lstatSync(name, { throwIfNoEntry: false })?.isSymbolicLink()) {
      // Deleting a link leaves what it points to.
      if (!holds(path, file, before)) return false;
      removeFile(name);
      return true;
    }
    const id = randomBytes(6).toString("hex");
    const { record, draft, aside, parked } = this.places(id, path);
    const row: SwapRecord = { v: 1, file, path, before: before && sha256(before) };
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.mkdirSync(dirname(path), { recursive: true });
    // Flushing takes longer than the pauses of a program that saves without rest, and would never let a swap through.
    // So after several misses the flush comes last, with the old file still beside the new one.
    const misses = this.missed.file === file ? this.missed.times : 0;
    const hurried = misses >= MISSES_BEFORE_HURRY;
    this.missed = { file, times: misses + 1 };
    let fd: number | null = null;
    try {
      fs.writeFileSync(record, JSON.stringify(row), { flush: !hurried });
      fd = after && stage(draft, after, fs.statSync(path, { throwIfNoEntry: false }));
      if (fd !== null && !hurried) fs.fsyncSync(fd);
      if (!holds(path, file, before)) return false;
      if (before && !this.moveAside(path, aside)) return false;
      const undisturbed = !before || holds(aside, file, before);
      const done = undisturbed && (after === null || claim(draft, path));
      if (done) {
        if (fd !== null && hurried) fs.fsyncSync(fd);
        flushFolder(dirname(path));
        this.missed.times = 0;
      } else if (before && !claim(aside, path)) this.supersede(row, record, aside);
      if (fs.existsSync(aside)) this.park(id, aside, parked, done ? before : null);
      return done;
    } catch (error) {
      if (fs.existsSync(aside) && !fs.existsSync(path)) claim(aside, path);
      throw error;
    } finally {
      if (fd !== null) fs.closeSync(fd);
      if (tryRemoveFile(draft) && !fs.existsSync(aside) && !fs.existsSync(parked)) tryRemoveFile(record);
    }
  }

  private moveAside(path: string, aside: string): boolean {
    try {
      renameFile(path, aside);
      return true;
    } catch (error) {
      if (errorCode(error) === "ENOENT") return false;
      throw error;
    }
  }

  /**
   * Something made a new file while the name was empty. An editor's save replaces the old file, but a script that
   * appends has lost sight of it, so the old file is marked as still to be merged unless the new one plainly holds it.
   */
  private supersede(row: SwapRecord, record: string, aside: string): void {
    const old = readBytes(aside, row.file) ?? Buffer.alloc(0);
    let now = readBytes(row.path, row.file);
    // An editor that writes in place has made the file and is about to fill it.
    for (let waits = 0; now?.length === 0 && waits < 200; waits++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      now = readBytes(row.path, row.file);
    }
    const present = new Set(now?.toString("latin1").split("\n"));
    const lines = old.toString("latin1").split("\n").filter(Boolean);
    const replaced = lines.filter((line) => present.has(line)).length * 2 > lines.length;
    fs.writeFileSync(record, JSON.stringify({ ...row, before: replaced ? sha256(old) : null }), { flush: true });
  }

  private park(id: string, aside: string, parked: string, base: Buffer | null): void {
    this.parked.set(id, { base, stamp: null });
    try {
      fs.renameSync(aside, parked);
    } catch {
      // The state directory is on another disk, or another program has the old file open, so it waits where it is.
    }
  }

  private records(): string[] {
    try {
      return fs.readdirSync(this.folder).flatMap((name) => (name.endsWith(".json") ? [name.slice(0, -5)] : []));
    } catch {
      return [];
    }
  }

  /** Points the records at the folder's new path, so that a swap which a crash cut short is still repaired. */
  relocate(from: string, to: string): void {
    for (const id of this.records()) {
      const row = this.readRecord(id);
      if (!row?.path.startsWith(from + sep)) continue;
      const moved: SwapRecord = { ...row, path: to + row.path.slice(from.length) };
      fs.writeFileSync(this.places(id, row.path).record, JSON.stringify(moved), { flush: true });
    }
  }

  hasRecords(): boolean {
    return this.records().length > 0;
  }

  /** Whether a crash, or another process at work, has left a swap in the memex folder itself. Needs no lock. */
  hasUnfinished(): boolean {
    return this.records().some((id) => !fs.existsSync(join(this.folder, `${id}.old`)));
  }

  /**
   * Undoes swaps that a crash cut short, hands every late save to `merge`, and clears away old files whose grace is
   * over. With `leaving`, nothing is left in the memex folder. A save that `merge` throws on is kept for next time.
   */
  settle(merge: (save: LateSave) => void, leaving = false): void {
    const ids = new Set(this.records());
    for (const id of this.parked.keys()) if (!ids.has(id)) this.parked.delete(id);
    for (const id of ids) {
      const stats = fs.statSync(join(this.folder, `${id}.old`), { throwIfNoEntry: false });
      // One look is enough for a file that is as it was last seen. It is read once more before it goes.
      if (stats && isYoung(stats) && this.parked.get(id)?.stamp === stampOf(stats)) continue;
      const row = this.readRecord(id);
      if (row) this.settleOne(id, row, merge, leaving);
    }
  }

  private settleOne(id: string, row: SwapRecord, merge: (save: LateSave) => void, leaving: boolean): void {
    const { record, draft, aside, parked } = this.places(id, row.path);
    const old = fs.existsSync(parked) ? parked : aside;
    // Its drive may be unplugged, with the old file still on it.
    if (old === aside && !fs.existsSync(dirname(row.path))) return;
    const cutShort = fs.existsSync(aside) && !fs.existsSync(row.path) && !this.parked.has(id);
    if (cutShort) claim(aside, row.path);
    const cleared = tryRemoveFile(draft);
    const stats = fs.statSync(old, { throwIfNoEntry: false });
    if (stats) {
      const base = this.parked.get(id)?.base ?? null;
      const bytes = base && holds(old, row.file, base) ? base : fs.readFileSync(old);
      const hash = sha256(bytes);
      // An empty file is a save that is still under way.
      if (bytes.length > 0 && hash !== row.before) {
        merge({ file: row.file, base, bytes });
        fs.writeFileSync(record, JSON.stringify({ ...row, before: hash }), { flush: true });
      }
      this.parked.set(id, {
        base: bytes.length > 0 ? bytes : base,
        stamp: stampOf(stats),
      });
      if (isYoung(stats) && !(leaving && old === aside)) return;
    }
    if (cleared && tryRemoveFile(old) && tryRemoveFile(record)) this.parked.delete(id);
  }

  private readRecord(id: string): SwapRecord | null {
    const record = join(this.folder, `${id}.json`);
    try {
      const row = JSON.parse(fs.readFileSync(record, "utf8")) as SwapRecord;
      if (typeof row.path === "string" && typeof row.file === "string") return row;
    } catch {
      // A record is flushed before anything moves, so a torn one stands for nothing.
    }
    tryRemoveFile(record);
    return null;
  }
}
