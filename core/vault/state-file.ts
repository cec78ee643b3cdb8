// Small JSON files outside the notes. A module declares each once, with its name and shape, and this does the rest.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { escape, unescape } from "node:querystring";
import { errorCode, fileProblem } from "../base/problem.ts";
import { removeFile, renameFile } from "../base/file-operations.ts";

/** A Vault, for a memex's own state directory, or the path of another folder. A dry run writes and removes nothing. */
export type StatePlace = string | { readonly state: string; readonly dryRun: boolean };

/** A zod schema fits. It need not mention `v`, the format's version, which is written and checked here. */
interface Shape<Value> {
  parse(stored: unknown): Value | null;
}

interface StateOptions {
  /** Losing it costs only time, so a disk that refuses the write is no failure. */
  readonly bestEffort?: boolean;
}

const VERSION = 1;

function pathIn(place: StatePlace, name: string): string {
  return join(typeof place === "string" ? place : place.state, name);
}

function isDryRun(place: StatePlace): boolean {
  return typeof place !== "string" && place.dryRun;
}

export class StateFile<Value extends object> {
  private readonly name: string;
  private readonly shape: Shape<Value>;
  private readonly options: StateOptions;

  constructor(name: string, shape: Shape<Value>, options: StateOptions = {}) {
    this.name = name;
    this.shape = shape;
    this.options = options;
  }

  exists(place: StatePlace): boolean {
    return existsSync(pathIn(place, this.name));
  }

  /** Null if the file is missing, damaged or of another shape. */
  read(place: StatePlace): Value | null {
    try {
      const { v = VERSION, ...stored } = JSON.parse(readFileSync(pathIn(place, this.name), "utf8")) as { v?: unknown };
      return v === VERSION ? this.shape.parse(stored) : null;
    } catch {
      return null;
    }
  }

  /** Replaces the file whole, so that a reader or a crash never sees half of it. */
  write(place: StatePlace, value: Value): void {
    if (isDryRun(place)) return;
    const path = pathIn(place, this.name);
    // Threads share a process ID.
    const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.new`;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      try {
        writeFileSync(draft, JSON.stringify({ v: VERSION, ...value }), { mode: 0o600, flush: true });
        renameFile(draft, path);
      } catch (error) {
        removeFile(draft);
        throw error;
      }
    } catch (error) {
      if (!this.options.bestEffort || errorCode(error) === undefined) throw fileProblem(error, "write", path);
    }
  }

  remove(place: StatePlace): void {
    if (!isDryRun(place)) removeFile(pathIn(place, this.name));
  }

  /** When it was last written, in milliseconds since 1970; null if it is missing. */
  modified(place: StatePlace): number | null {
    return statSync(pathIn(place, this.name), { throwIfNoEntry: false })?.mtimeMs ?? null;
  }
}

/** State files of one shape, one for each ID. */
export class StateFolder<Value extends object> {
  private readonly folder: string;
  private readonly suffix: string;
  private readonly shape: Shape<Value>;
  private readonly options: StateOptions;

  /** In `pattern`, a star stands for the ID: `drafts/*.base.json`. */
  constructor(pattern: `${string}/*${string}`, shape: Shape<Value>, options: StateOptions = {}) {
    [this.folder = "", this.suffix = ""] = pattern.split("/*");
    this.shape = shape;
    this.options = options;
  }

  /** An ID may come from a user or a tool. It is escaped, so it cannot lead out of the folder. */
  file(id: string): StateFile<Value> {
    const name = escape(Buffer.from(id).toString()) + this.suffix;
    return new StateFile(join(this.folder, name), this.shape, this.options);
  }

  ids(place: StatePlace): string[] {
    try {
      const names = readdirSync(pathIn(place, this.folder)).filter((name) => name.endsWith(this.suffix));
      return names.map((name) => unescape(name.slice(0, -this.suffix.length)));
    } catch (error) {
      // There is no folder until the first file is written.
      if (errorCode(error) === undefined) throw error;
      return [];
    }
  }
}
