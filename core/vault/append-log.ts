import { closeSync, fstatSync, fsyncSync, mkdirSync, openSync, readSync, statSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode, fileProblem, Problem } from "../base/problem.ts";

export interface Logged<Row> {
  readonly row: Row;
  /** The byte offset just past the row. */
  readonly end: number;
}

export type Fields = Readonly<Record<string, unknown>>;

const NEWLINE = 10;
const FIRST_READ = 16 * 1024;

/** Makes a new, renamed or deleted name survive a power cut. Windows has no way to, and needs none. */
export function flushFolder(folder: string): void {
  try {
    const fd = openSync(folder, "r");
    try {
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
  } catch {
    // Some file systems refuse; the file's own bytes are already flushed.
  }
}

/** A file of JSON objects, one a line, that only grows. Any process may append. A damaged line is skipped. */
export class AppendLog<Row extends object> {
  readonly path: string;
  private readonly decode: (value: Fields) => Row | null;

  /** `decode` upgrades a row of an earlier format, and returns null for a damaged one. */
  constructor(path: string, decode: (value: Fields) => Row | null) {
    this.path = path;
    this.decode = decode;
  }

  /** Returns once the row is on disk. */
  append(row: Row): void {
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      const fd = openSync(this.path, "a", 0o600);
      try {
        const created = fstatSync(fd).size === 0;
        // The break before the row ends any line that a crash left unfinished. One write keeps rows from interleaving.
        const bytes = Buffer.from(`\n${JSON.stringify(row)}\n`);
        if (writeSync(fd, bytes) < bytes.length) {
          throw new Problem("disk-full", `Cannot write ${this.path}: the disk is full.`, "Free some space.");
        }
        fsyncSync(fd);
        if (created) for (const folder of [dirname(this.path), dirname(dirname(this.path))]) flushFolder(folder);
      } finally {
        closeSync(fd);
      }
    } catch (error) {
      throw fileProblem(error, "write", this.path);
    }
  }

  /** Rows from the last back, between two byte offsets. Only as much of the file is read as is asked for. */
  *newestFirst(floor = 0, ceiling = Infinity): Generator<Logged<Row>> {
    let fd: number;
    try {
      fd = openSync(this.path, "r");
    } catch (error) {
      if (errorCode(error) === "ENOENT") return;
      throw fileProblem(error, "read", this.path);
    }
    try {
      let position = Math.min(fstatSync(fd).size, ceiling);
      let unread = Buffer.alloc(0);
      while (position > floor) {
        const chunk = Buffer.alloc(Math.min(position - floor, Math.max(FIRST_READ, unread.length)));
        position -= chunk.length;
        readSync(fd, chunk, 0, chunk.length, position);
        unread = Buffer.concat([chunk, unread]);
        while (unread.length > 0) {
          const newline = unread.lastIndexOf(NEWLINE);
          if (newline < 0 && position > floor) break;
          const fields = parseRow(unread.subarray(newline + 1));
          const row = fields && this.decode(fields);
          if (row) yield { row, end: position + unread.length };
          unread = unread.subarray(0, Math.max(newline, 0));
        }
      }
    } finally {
      closeSync(fd);
    }
  }

  /** In bytes. */
  size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** The rows after a byte offset, oldest first. */
  since(offset: number): Logged<Row>[] {
    return [...this.newestFirst(offset)].reverse();
  }
}

/** Whether a value is an object in which each of some fields has a type, as `typeof` names it. */
export function hasFields(value: unknown, type: string, ...names: string[]): value is Fields {
  return typeof value === "object" && value !== null && names.every((name) => typeof (value as Fields)[name] === type);
}

function parseRow(line: Buffer): Fields | null {
  if (line.length === 0) return null;
  try {
    const row: unknown = JSON.parse(line.toString());
    return typeof row === "object" ? (row as Fields | null) : null;
  } catch {
    return null;
  }
}
