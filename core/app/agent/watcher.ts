import { basename, relative, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isCalendarFile, isIgnoredName, isNoteFile, isDocument, isSyncConflict } from "../../vault/listing.ts";
import { canonicalPath } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";

/** After this many changes at once, the whole folder is compared as soon as it has been calm for a moment. */
const BURST = { files: 50, calmMs: 1000 };

/** Reports which notes changed. chokidar drops events under load, so its events are hints and stamps decide. */
export class Watcher {
  private readonly vault: Vault;
  private readonly debounce: number;
  private readonly report: (files: string[]) => void;
  private stamps: Map<string, string> | null = null;
  private readonly hints = new Set<string>();
  private chokidar: FSWatcher | null = null;
  private timer: NodeJS.Timeout | undefined;
  private calm: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(vault: Vault, debounce: number, report: (files: string[]) => void) {
    this.vault = vault;
    this.debounce = debounce;
    this.report = report;
  }

  /** Compares the whole folder with the last look. It also starts watching, if the folder has only now appeared. */
  async rescan(): Promise<void> {
    if (!this.vault.exists()) return this.unwatch();
    if (!this.chokidar && !this.closed) await this.start();
    const known = this.stamps;
    const { files, pdfs, pictures, names } = await this.vault.list();
    const stamps = new Map([...files, ...pdfs, ...pictures].map(({ file, stamp }) => [file, stamp]));
    for (const file of names.filter(isCalendarFile)) {
      const stamp = this.stampOf(file);
      if (stamp) stamps.set(file, stamp);
    }
    this.stamps ??= stamps;
    if (!known) return;
    if (this.vault.setups.outdated().length > 0) this.flush();
    for (const file of new Set([...known.keys(), ...stamps.keys()])) {
      if (known.get(file) !== stamps.get(file)) this.hint(file);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    clearTimeout(this.calm);
    await this.unwatch();
  }

  private async unwatch(): Promise<void> {
    const { chokidar } = this;
    this.chokidar = null;
    await chokidar?.close();
  }

  private start(): Promise<void> {
    const root = canonicalPath(this.vault.dir);
    const inFolder = (path: string): string => relative(root, path).replaceAll(sep, "/");
    const chokidar = watch(root, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        path !== root &&
        (isIgnoredName(basename(path)) ||
          (stats?.isFile() === true &&
            !isNoteFile(path) &&
            !isDocument(path) &&
            !isCalendarFile(path) &&
            !path.endsWith(".setup"))),
    });
    this.chokidar = chokidar;
    chokidar.on("all", (event, path) => {
      // Files can arrive in a new folder before it is watched.
      if (event.endsWith("Dir")) this.rescanWhenCalm();
      else if (!isSyncConflict(path)) this.hint(inFolder(path));
    });
    // The system can run out of watches. The timed rescan still sees every change.
    chokidar.on("error", () => {});
    return new Promise((resolve) => {
      chokidar.once("ready", resolve);
      setTimeout(resolve, 10_000).unref();
    });
  }

  private rescanWhenCalm(): void {
    clearTimeout(this.calm);
    if (!this.closed) this.calm = setTimeout(() => void this.rescan(), BURST.calmMs);
  }

  private hint(file: string): void {
    if (this.closed) return;
    this.hints.add(file);
    // The timer is not pushed back by later events, so that a steady stream of them cannot starve it.
    this.timer ??= setTimeout(() => this.flush(), this.debounce);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const changed = [...this.hints].filter((file) => {
      const stamp = this.stampOf(file);
      if (this.stamps && stamp === this.stamps.get(file)) return false;
      if (stamp === undefined) this.stamps?.delete(file);
      else this.stamps?.set(file, stamp);
      return true;
    });
    this.hints.clear();
    changed.push(...this.vault.setups.takeOutdated().filter((file) => !changed.includes(file)));
    if (changed.length === 0) return;
    if (changed.length >= BURST.files) this.rescanWhenCalm();
    // chokidar ignores a second save that follows the first closely, so these files get one more look.
    for (const file of changed) this.hint(file);
    this.report(changed);
  }

  private stampOf(file: string): string | undefined {
    try {
      return this.vault.stat(file)?.stamp;
    } catch {
      return undefined;
    }
  }
}
