// `#+SETUPFILE` makes a file's keywords and tags depend on another, and so whatever was derived from it.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { decodeText } from "../base/decode.ts";
import { errorCode, isProblem } from "../base/problem.ts";
import { readMarks } from "../formats/org/privacy-marks.ts";
import type { SetupReader } from "../formats/org/settings-lines.ts";
import { type FileInfo, plainName, statFile } from "./listing.ts";
import { canonicalPath, diskSpelling, isSafePath } from "./paths.ts";
import type { Source } from "./source.ts";

const MAX_OUTSIDE_BYTES = 1024 * 1024;

interface Files {
  readonly dir: string;
  readonly marks: string;
  read(file: string): Source;
  stat(file: string): FileInfo | null;
}

/** Each setup file of one file, with its stamp; null if it is missing. */
export type SetupStamps = [file: string, stamp: string | null][];

export class SetupFiles {
  private readonly files: Files;
  /** As of each file's last scan. Most have none, and are not here. */
  private readonly used = new Map<string, SetupStamps>();

  constructor(files: Files) {
    this.files = files;
  }

  /** For one scan of a file. A name that leads to the network is not followed. */
  readerFor(file: string): SetupReader {
    this.used.delete(file);
    return (name, from = file) => {
      const setup = this.locate(name, from);
      const text = setup === null ? null : this.readFor(file, setup);
      if (setup !== null && text !== null) return { file: setup, text, outside: isAbsolute(setup) };
      // The user can say that a file which cannot be read holds no private tag.
      const marks = readMarks(this.readFor(file, this.files.marks) ?? "", this.files.marks);
      const states = marks.filter(({ subject }) => subject === `setup:${name}`).map(({ state }) => state);
      return states.length > 0 && states.every((state) => state === "public") ? { file: name, text: "" } : null;
    };
  }

  /** Relative to the folder if it lies there, and else absolute. */
  private locate(name: string, from: string): string | null {
    const { dir } = this.files;
    if (/^[a-z][\w+.-]+:|^\/[\w-]+:|^[\\/]{2}|\0/i.test(name) || plainName(name) !== name) return null;
    const path = resolve(dir, from, "..", name.replace(/^~(?=\/)/, homedir));
    const inside = [relative(dir, path), relative(canonicalPath(dir), canonicalPath(path))]
      .map((each) => each.replaceAll(sep, "/"))
      .find(isSafePath);
    return inside === undefined ? path : diskSpelling(dir, inside);
  }

  private stat(setup: string): FileInfo | null {
    try {
      return isAbsolute(setup) ? statFile("", setup) : this.files.stat(setup);
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      return null;
    }
  }

  /** Notes that `file` depends on it. Null if it cannot be read. */
  private readFor(file: string, setup: string): string | null {
    const info = this.stat(setup);
    this.note(file, [...this.of(file), [setup, info?.stamp ?? null]]);
    try {
      if (!info || !isAbsolute(setup)) return info && this.files.read(setup).text;
      return info.size > MAX_OUTSIDE_BYTES ? null : decodeText(readFileSync(setup));
    } catch (error) {
      if (!isProblem(error) && errorCode(error) === undefined) throw error;
      return null;
    }
  }

  of(file: string): SetupStamps {
    return this.used.get(file) ?? [];
  }

  /** Takes in what a scan elsewhere found. */
  note(file: string, stamps: SetupStamps): void {
    if (stamps.length > 0) this.used.set(file, stamps);
  }

  /** The files last scanned with a setup file that has changed since. */
  outdated(): string[] {
    return [...this.used].flatMap(([file, stamps]) => (this.stand(stamps) ? [] : file));
  }

  /** The same, but each change is given once. */
  takeOutdated(): string[] {
    const files = this.outdated();
    for (const file of files) this.used.set(file, this.present(this.of(file)));
    return files;
  }

  /** The stamp for what has just been derived from a file. */
  stampOf({ file, stamp }: Pick<FileInfo, "file" | "stamp">): string {
    return this.used.has(file) ? `${stamp}\n${JSON.stringify(this.of(file))}` : stamp;
  }

  /** Whether a stamp from `stampOf` still holds. */
  holds(stamp: string | undefined, info: Pick<FileInfo, "file" | "stamp">): boolean {
    if (stamp === info.stamp) return true;
    if (!stamp?.startsWith(`${info.stamp}\n`)) return false;
    const stamps = JSON.parse(stamp.slice(info.stamp.length)) as SetupStamps;
    this.note(info.file, stamps);
    return this.stand(stamps);
  }

  private stand(stamps: SetupStamps): boolean {
    return this.present(stamps).every(([, stamp], at) => stamp === stamps[at]?.[1]);
  }

  private present(stamps: SetupStamps): SetupStamps {
    return stamps.map(([setup]) => [setup, this.stat(setup)?.stamp ?? null]);
  }
}
