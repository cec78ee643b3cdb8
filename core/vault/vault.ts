import { readdirSync } from "node:fs";
import { join } from "node:path";
import { advise } from "../base/advice.ts";
import { hasPassed } from "../base/clock.ts";
import { createPacer } from "../base/pacer.ts";
import { explain, isProblem, Problem } from "../base/problem.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import type { Keywords } from "../formats/org/keywords.ts";
import type { OrgDocument, Span } from "../formats/org/document.ts";
import { marksFile } from "../formats/org/privacy-marks.ts";
import { scanPart } from "../formats/org/scan.ts";
import type { Settings } from "../settings/types.ts";
import { type FileInfo, type FileProblem, listFolder, type Listing, statFile } from "./listing.ts";
import { canonicalPath, isInside, isSafePath } from "./paths.ts";
import { Presence } from "./presence.ts";
import { SetupFiles } from "./setup-files.ts";
import { readBytes } from "./read-bytes.ts";
import { type OrgSource, sha256, type Source, sourceOf } from "./source.ts";
import { stateDirectoryOf } from "./state-directory.ts";

/** A smaller file is decoded and scanned in about the time that it takes to open it. */
const WORTH_KEEPING = 32 * 1024;
const MAX_HELD = 8 * 1024 * 1024;
/** An empty file this young is taken for a save in progress: editors truncate first and write after. */
const TRUNCATED_MS = 300;

/** Reads the memex folder. Every read is of the disk as it is now. */
export class Vault {
  readonly dir: string;
  /** This memex's own directory for the capture log, the action log, locks and caches. It may not exist yet. */
  readonly state: string;
  readonly dryRun: boolean;
  readonly keywords: Keywords;
  readonly attachments: string;
  /** The file of privacy marks. */
  readonly marks: string;
  /** In a dry run, what would have been written; reads see it. Null otherwise. */
  readonly overlay: Map<string, Buffer | null> | null;
  readonly setups = new SetupFiles(this);
  readonly presence: Presence;
  /** Large files as last read, until they are collected. One job reads the same file many times. */
  private readonly recent = new Map<string, WeakRef<Source>>();
  private held: { readonly file: string; source: Source | null } | null = null;

  constructor(
    { dir, stateDir, keywords, layout }: Pick<Settings, "dir" | "stateDir" | "keywords" | "layout">,
    dryRun = false,
  ) {
    this.dir = dir;
    this.state = stateDirectoryOf(stateDir, dir);
    this.dryRun = dryRun;
    this.keywords = keywords;
    this.attachments = layout.attachments;
    this.marks = marksFile(layout);
    this.overlay = dryRun ? new Map() : null;
    this.presence = new Presence(this);
    // A folder that has moved gets its state before anything reads that.
    this.presence.check();
  }

  /** The absolute path of a file. One that would leave the folder is refused. */
  path(file: string): string {
    if (isSafePath(file)) return join(this.dir, file);
    throw new Problem("bad-path", `${file} is not inside the memex folder.`, "Give a path relative to that folder.");
  }

  exists(): boolean {
    return this.presence.check() === "present";
  }

  assertExists(): void {
    const presence = this.presence.check();
    if (presence === "present") return;
    const [fault, cure] =
      presence === "missing"
        ? [
            "does not exist",
            ["Connect its drive, or correct MEMEX_DIR.", advise("set-up-folder", "To create it, run `memex init`.")],
          ]
        : [
            "has none of your notes in it",
            ["Connect its drive.", advise("set-up-folder", "To use the folder as it is now, run `memex init`.")],
          ];
    throw new Problem("no-folder", `The memex folder ${this.dir} ${fault}.`, cure);
  }

  /** Throws a Problem that names the file if it is over the limit or unreadable. */
  read(file: string): Source {
    if (this.overlay?.has(file)) return sourceOf(file, this.overlay.get(file) ?? null);
    const path = this.path(file);
    const last = this.recent.get(file)?.deref();
    const bytes = readBytes(path, file, last?.bytes) ?? this.readThroughSwap(path, file);
    if (last && bytes === last.bytes) return last;
    return this.remember(sourceOf(file, bytes));
  }

  /** Spares the next read its decoding, if the disk then holds these bytes. */
  remember(source: Source): Source {
    const size = source.bytes?.length ?? 0;
    if (size >= WORTH_KEEPING) this.recent.set(source.file, new WeakRef(source));
    else this.recent.delete(source.file);
    if (this.held?.file === source.file) this.held.source = size <= MAX_HELD ? source : null;
    return source;
  }

  /** Keeps one file, as last read or written, from the garbage collector, so that a user never waits for its decoding. */
  hold(file: string): void {
    this.held = { file, source: null };
  }

  /** Whether a file that was read as empty is only in the middle of a save. */
  isMidSave({ file, bytes }: Source): boolean {
    return bytes?.length === 0 && !this.overlay && !hasPassed(TRUNCATED_MS, this.stat(file)?.modified ?? 0);
  }

  org(file: string): OrgSource {
    const source: Source & Partial<OrgSource> = this.read(file);
    const kept = this.setups.of(file).length === 0 ? source.doc : undefined;
    return Object.assign(source, { doc: kept ?? this.scan(source) });
  }

  /** Reads a file's text as Org, with its setup files. See `scanPart` for a `part`. */
  scan({ file, text }: Pick<Source, "file" | "text">, part: Span = { start: 0, end: text.length }): OrgDocument {
    return scanPart(text, this.keywords, part, this.setups.readerFor(file));
  }

  stat(file: string): FileInfo | null {
    if (!this.overlay?.has(file)) return isSafePath(file) ? statFile(this.dir, file) : null;
    const bytes = this.overlay.get(file);
    return bytes ? { file, size: bytes.length, modified: Date.now(), stamp: sha256(bytes) } : null;
  }

  async list(under = ""): Promise<Listing> {
    const listing = await listFolder(this.dir, under);
    if (!this.overlay) return listing;
    const planned = [...this.overlay.keys()].filter((file) => isInside(file, under));
    const files = listing.files.filter(({ file }) => !this.overlay?.has(file));
    return { ...listing, files: [...files, ...planned.flatMap((file) => this.stat(file) ?? [])] };
  }

  /** Scans every Org file that `wanted` accepts, one at a time, without blocking the event loop. */
  async *orgFiles(wanted: (file: FileInfo) => boolean, problems: FileProblem[] = []): AsyncGenerator<OrgSource> {
    const listing = await this.list();
    problems.push(...listing.problems);
    const pace = createPacer();
    for (const info of listing.files) {
      if (!isOrgFile(info.file) || !wanted(info)) continue;
      let source: OrgSource;
      try {
        source = this.org(info.file);
      } catch (error) {
        if (!isProblem(error)) throw error;
        problems.push({ file: info.file, reason: explain(error) });
        continue;
      }
      yield source;
      await pace();
    }
  }

  /** While another process replaces a file, its name is empty for an instant and the old bytes lie aside. */
  private readThroughSwap(path: string, file: string): Buffer | null {
    const real = canonicalPath(path);
    let swaps: string[] = [];
    try {
      swaps = readdirSync(join(this.state, "swaps")).filter((name) => name.endsWith(".json"));
    } catch {
      // Nothing has been written yet.
    }
    for (const name of swaps) {
      const record = readBytes(join(this.state, "swaps", name), file)?.toString() ?? "";
      if (!record.includes(JSON.stringify(real))) continue;
      const aside = readBytes(join(real, "..", `.memex-${name.slice(0, -5)}.old`), file);
      if (aside) return aside;
    }
    return readBytes(path, file);
  }
}
