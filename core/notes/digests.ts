import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import manifest from "../../package.json" with { type: "json" };
import { createPacer } from "../base/pacer.ts";
import { explain, isProblem } from "../base/problem.ts";
import { readCache, writeCache } from "../vault/cache-file.ts";
import type { FileInfo, FileProblem } from "../vault/listing.ts";
import { type FileJob, inThread, isLarge } from "./large-files.ts";
import type { Memex } from "./memex.ts";

/** Raise it with any change to what a job's digest holds. */
const CACHE_VERSION = 7;
/** Reading so many files again takes about as long as storing the digests. */
const WORTH_STORING = { files: 50, bytes: 500_000 };

type Known<Digest> = Map<string, { stamp: string; digest: Digest }>;

/**
 * A small digest of each of many files, made again only when its file changes. A `job` does the same as `make`, in a
 * thread, and its digests are stored for the next process.
 */
export class Digests<Digest> {
  private readonly memex: Memex;
  private readonly job: FileJob | null;
  private readonly making = new Map<string, Promise<Digest>>();
  private readonly make: (file: string) => Digest;
  private known: Known<Digest> = new Map();
  private loaded = false;
  private unstored = { files: 0, bytes: 0 };

  constructor(memex: Memex, job: FileJob | null, make: (file: string) => Digest) {
    this.memex = memex;
    this.job = job;
    this.make = make;
  }

  /** The digest of a file as it is now; null if it is missing. */
  of(file: string, info = this.memex.vault.stat(file)): Digest | null {
    if (!info) {
      this.known.delete(file);
      return null;
    }
    // The copy lets go of the file's text, which V8 keeps alive for as long as any slice of it.
    return (this.current(info) ?? this.keep(info, structuredClone(this.make(file)))).digest;
  }

  /** Has a large file read in a thread, so that `of` is quick. Whatever goes wrong, `of` will meet and throw. */
  async preload(file: string): Promise<void> {
    try {
      const info = this.memex.vault.stat(file);
      if (info && this.job && isLarge(this.memex, info)) await this.ofLarge(this.job, info);
    } catch (error) {
      if (!isProblem(error)) throw error;
    }
  }

  /** The digests of exactly these files. One that cannot be read joins `problems`. */
  async all(files: readonly FileInfo[], problems: FileProblem[] = []): Promise<Map<string, Digest>> {
    const isFirst = !this.loaded;
    this.loaded = true;
    if (isFirst) this.load();
    const digests = new Map<string, Digest>();
    const pace = createPacer();
    for (const info of files) {
      try {
        const digest =
          this.job && isLarge(this.memex, info) ? await this.ofLarge(this.job, info) : this.of(info.file, info);
        if (digest !== null) digests.set(info.file, digest);
      } catch (error) {
        if (!isProblem(error)) throw error;
        problems.push({ file: info.file, reason: explain(error) });
      }
      const turn = pace();
      if (turn) await turn;
    }
    const listed = new Set(files.map(({ file }) => file));
    for (const file of this.known.keys()) if (!listed.has(file)) this.known.delete(file);
    // Storing holds up the process, so one that runs for long does it only once.
    if (isFirst) this.store();
    return digests;
  }

  private current(info: FileInfo): { digest: Digest } | undefined {
    const last = this.known.get(info.file);
    return this.memex.vault.setups.holds(last?.stamp, info) ? last : undefined;
  }

  private keep(info: FileInfo, digest: Digest): { digest: Digest } {
    this.known.set(info.file, { stamp: this.memex.vault.setups.stampOf(info), digest });
    this.unstored = { files: this.unstored.files + 1, bytes: this.unstored.bytes + info.size };
    return { digest };
  }

  /** The tray, the agenda and the reminders may all ask at once, and share one reading. */
  private async ofLarge(job: FileJob, info: FileInfo): Promise<Digest> {
    const [last, key] = [this.current(info), `${info.stamp} ${info.file}`];
    if (last) return last.digest;
    const making =
      this.making.get(key) ?? inThread<Digest>(this.memex, job, info.file).finally(() => this.making.delete(key));
    this.making.set(key, making);
    return this.keep(info, await making).digest;
  }

  private get cache(): [path: string, key: string] {
    const { vault, settings } = this.memex;
    const { layout, keywords, privateTags, sequential, agenda, user, assistant, given } = settings;
    const reading = [layout, keywords, privateTags, sequential, agenda, user, assistant, given.MEMEX_TODO_KEYWORDS];
    // Log lines hold local times.
    const zone = [0, 6].map((month) => new Date(2020, month).getTimezoneOffset());
    const key = JSON.stringify([CACHE_VERSION, manifest.version, zone, reading, settings.diaryStyle]);
    return [join(vault.state, "cache", `${this.job}.digests`), key];
  }

  private load(): void {
    const [bytes] = (this.job && readCache(...this.cache)) ?? [];
    try {
      if (bytes) this.known = new Map([...(deserialize(bytes) as Known<Digest>), ...this.known]);
    } catch {
      // The app's V8 may be newer than the command line's, which then cannot read what it wrote.
    }
  }

  private store(): void {
    const { files, bytes } = this.unstored;
    if (this.job && (files >= WORTH_STORING.files || bytes >= WORTH_STORING.bytes) && !this.memex.dryRun)
      writeCache(...this.cache, [serialize(this.known)]);
  }
}
