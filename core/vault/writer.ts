import { statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action, ActionDescription, WrittenFile } from "../base/action.ts";
import { fileProblem, isProblem, Problem } from "../base/problem.ts";
import { copyName } from "../formats/merge/copy-name.ts";
import type { mergeFile } from "../formats/merge/file.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import type { Privacy } from "../formats/org/privacy.ts";
import type { FileChange, Plan } from "../formats/splices/plan.ts";
import { type Splice, spliceBetween } from "../formats/splices/splice.ts";
import { checkEdit } from "../formats/splices/verify.ts";
import { hunksOf, type ActionLog, OPEN_ACTION, readOpenAction } from "./action-log.ts";
import { isBeingEdited } from "./editor-lock.ts";
import { assertNothingExposed } from "./encryption.ts";
import { joinWrites } from "./join-writes.ts";
import { withLock } from "./lock.ts";
import { existingSpelling } from "./paths.ts";
import { editedSource, MAX_FILE_BYTES, sameBytes, sha256, type Source, sourceOf, tooLarge } from "./source.ts";
import { stash, unstash } from "./stash.ts";
import { type LateSave, Swapper } from "./swap.ts";
import type { Vault } from "./vault.ts";

/** Reads what it needs from the vault and returns what to write, or null. It is run again if a file moves under it. */
export type Planner = () => Plan | null;

export interface ApplyOptions {
  /** How long to wait for the lock, and for an editor to stop saving. */
  readonly waitMs?: number;
  /** Runs once the plan is written (or found needless), while the lock is still held. */
  readonly whileLocked?: () => void;
  /** Adds the write to the open action with this key, or opens one, and leaves the commit until that is closed. */
  readonly continuing?: Continuation;
}

export interface Continuation {
  readonly key: string;
  /** The action's words, from all that it has written so far. */
  readonly wordsOf: (files: readonly WrittenFile[]) => string[];
}

export interface WriterParts {
  readonly vault: Vault;
  readonly actionLog: ActionLog;
  readonly privacy: Privacy;
  readonly clock: () => Date;
  readonly newId: () => string;
  /** Called after each action, once the lock is free. */
  readonly announce: (action: Action, commit: boolean) => Promise<void>;
  /** Called instead after a write to an open action. */
  readonly announceChange: (files: readonly string[]) => void;
}

interface Prepared {
  readonly source: Source;
  readonly splices: readonly Splice[];
  /** With no bytes, the file is deleted. */
  readonly result: Source;
  readonly stashed?: true;
}

const WAIT_MS = 30_000;
const SETTLE_MS = 250;

/** The merger is a sixth of the code that a capture would load, and only a race with an editor needs it. */
let merger: typeof mergeFile | undefined;

async function loadMerger(): Promise<typeof mergeFile> {
  return (merger ??= (await import("../formats/merge/file.ts")).mergeFile);
}

/** Stops a repair before it has changed anything, until the merger has been loaded. */
class MergerNotLoaded extends Error {}

/** The only code that changes files in the memex folder. */
export class Writer {
  private readonly parts: WriterParts;
  private readonly vault: Vault;
  private readonly swapper: Swapper;
  private timer: NodeJS.Timeout | undefined;
  private wrote = false;

  constructor(parts: WriterParts) {
    this.parts = parts;
    this.vault = parts.vault;
    this.swapper = new Swapper(parts.vault.state);
  }

  /**
   * Writes a plan, records it in the action log and commits it. Null means that there was nothing to write. Problems:
   * `locked` (Emacs has unsaved changes), `busy`, `stale`, `encoding`, `too-large`, `unsafe-edit`, `encrypted`, `exists` and the disk's own.
   */
  async apply(planner: Planner, options: ApplyOptions = {}): Promise<Action | null> {
    const waitMs = options.waitMs ?? WAIT_MS;
    const applied = await this.locked(async () => {
      const deadline = performance.now() + waitMs;
      for (let attempt = 1; ; attempt++) {
        const plan = planner();
        const files = plan ? await this.write(plan) : [];
        if (files) {
          const action = plan && files.length > 0 ? this.log(descriptionOf(plan), files, options.continuing) : null;
          options.whileLocked?.();
          return action && { action, files, commit: !plan?.commitLater };
        }
        if (performance.now() > deadline) {
          throw new Problem("stale", "The file keeps changing while Memex tries to write it.", "Try again.");
        }
        await sleep(Math.random() * Math.min(attempt, 20));
      }
    }, waitMs);
    if (!applied || this.vault.overlay) return applied?.action ?? null;
    if (options.continuing) this.parts.announceChange(applied.files.map(({ file }) => file));
    else await this.parts.announce(applied.action, applied.commit);
    return applied.action;
  }

  /** Logs and commits the open action with a key. Null if there is none, as when another action has closed it. */
  async closeAction(key: string): Promise<Action | null> {
    const isOpen = (): boolean => !this.vault.overlay && readOpenAction(this.parts.actionLog)?.key === key;
    const action = isOpen() ? await this.locked(() => (isOpen() ? this.logOpenAction() : null)) : null;
    if (action) await this.parts.announce(action, true);
    return action;
  }

  /** Runs quick work under the write lock, after any crash has been repaired. It is not re-entrant. */
  async locked<Result>(work: () => Result | Promise<Result>, waitMs = WAIT_MS): Promise<Result> {
    this.vault.assertExists();
    if (this.vault.overlay) return work();
    return withLock(this.vault.state, "write", waitMs, async () => {
      await this.settle();
      try {
        return await work();
      } finally {
        await this.settle();
      }
    });
  }

  /** Replaces a file's exact bytes (null: no file). False if the disk holds anything else. Only inside `locked`. */
  replace(file: string, before: Buffer | null, after: Buffer | null): boolean {
    // Its drive may have gone while this waited for the lock.
    this.vault.assertExists();
    this.assertWritable(file);
    if (this.vault.overlay) return Boolean(this.vault.overlay.set(file, after));
    try {
      this.wrote = true;
      return this.swapper.swap(file, this.vault.path(file), before, after);
    } catch (error) {
      throw fileProblem(error, "write", file);
    }
  }

  /** Adds an action to the action log. `apply` does so itself; this is for what was written with `replace`. */
  record(description: ActionDescription, files: readonly WrittenFile[]): Action {
    const action = this.actionOf(description, files);
    if (this.vault.overlay) return action;
    this.logOpenAction();
    this.parts.actionLog.append(action);
    return action;
  }

  /** Throws the Problem that writing a file would meet, so that costly work need not be started. */
  assertWritable(file: string): void {
    const path = this.vault.path(file);
    if (isBeingEdited(path)) {
      throw new Problem("locked", `${file} has unsaved changes in Emacs.`, "Save or revert it there.");
    }
    // Renaming would get past a read-only file, and root past a read-only folder. Both were made so on purpose.
    for (const [place, name] of [
      [path, file],
      [dirname(path), `The folder ${dirname(path)}`],
    ] as const) {
      if (isReadOnly(place)) throw new Problem("read-only", `${name} is read-only.`, "Allow writing to it.");
    }
  }

  /** Repairs what a crash left half done, and merges late saves. It costs one look at a directory when there is nothing. */
  async recover(): Promise<void> {
    if (this.vault.overlay || !this.swapper.hasRecords()) return;
    await this.locked(() => {}, 1000).catch(keepForLater);
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    if (!this.wrote || !this.swapper.hasUnfinished()) return;
    await withLock(this.vault.state, "write", 1000, () => this.settle(true)).catch(keepForLater);
    clearTimeout(this.timer);
  }

  private actionOf(description: ActionDescription, files: readonly WrittenFile[]): Action {
    return { v: 2, id: this.parts.newId(), time: this.parts.clock().toISOString(), words: [], ...description, files };
  }

  private logOpenAction(): Action | null {
    if (!OPEN_ACTION.exists(this.vault)) return null;
    const action = readOpenAction(this.parts.actionLog)?.action ?? null;
    if (action) this.parts.actionLog.append(action);
    OPEN_ACTION.remove(this.vault);
    return action;
  }

  private log(description: ActionDescription, written: readonly WrittenFile[], continuing?: Continuation): Action {
    if (!continuing || this.vault.overlay) return this.record(description, written);
    const { key, wordsOf } = continuing;
    const open = readOpenAction(this.parts.actionLog);
    const textOf = ({ file, after }: WrittenFile): string | null => {
      const { text, hash } = this.vault.read(file);
      return hash === after ? text : null;
    };
    const joined = open?.key === key ? joinWrites(open.action.files, written, textOf) : null;
    if (!joined) this.logOpenAction();
    const files = joined ?? written;
    const fresh = this.actionOf(description, files);
    const action = { ...fresh, id: joined && open ? open.action.id : fresh.id, words: wordsOf(files) };
    if (files.length > 0) OPEN_ACTION.write(this.vault, { key, action });
    else OPEN_ACTION.remove(this.vault);
    return action;
  }

  /** Null if the first file is no longer as the plan expects. */
  private async write(plan: Plan): Promise<WrittenFile[] | null> {
    const prepared: Prepared[] = [];
    for (const change of plan.changes) {
      const step = this.prepare(change);
      if (!step) return null;
      if (!sameBytes(step.source.bytes, step.result.bytes)) prepared.push(step);
    }
    for (const { source } of prepared) this.assertWritable(source.file);
    assertNoCaseClash(this.vault, prepared);
    assertNothingExposed(this.vault, plan.kind, prepared);
    const written: WrittenFile[] = [];
    for (const step of prepared) {
      const { source, result } = step;
      let file = this.put(step);
      // An attachment cannot be merged, so one that changed this instant stays as it is.
      if (!file && step.stashed && written.length > 0) continue;
      file ??= written.length > 0 ? this.putMerged(await loadMerger(), source, result.bytes && result.text) : null;
      if (!file) return null;
      const isPrivate = plan.changes.some((change) => change.file === source.file && change.removesPrivate);
      written.push(isPrivate ? { ...file, removedPrivate: true } : file);
    }
    return written;
  }

  private prepare(change: FileChange): Prepared | null {
    const source = this.vault.read(change.file);
    if (source.hash !== change.expected || this.vault.isMidSave(source)) return null;
    if (change.stash || change.unstash || change.bytes) {
      const bytes = change.unstash ? unstash(this.vault, change.unstash, change.file) : change.bytes;
      return { source, splices: [], result: sourceOf(change.file, bytes ? Buffer.from(bytes) : null), stashed: true };
    }
    if (source.unwritable) throw source.unwritable;
    if (change.remove) {
      return {
        source,
        splices: [{ start: 0, end: source.text.length, text: "" }],
        result: sourceOf(change.file, null),
      };
    }
    const result = editedSource(source, change.splices);
    if ((result.bytes?.length ?? 0) > MAX_FILE_BYTES) throw tooLarge(change.file);
    const effect = isOrgFile(change.file) && checkEdit(source.text, this.vault.keywords, change);
    if (effect) {
      throw new Problem("unsafe-edit", `Memex did not write ${change.file}: ${effect}.`, "Make this change by hand.");
    }
    return { source, splices: change.splices, result };
  }

  private put({ source, splices, result, stashed }: Prepared): WrittenFile | null {
    if (stashed && source.bytes) stash(this.vault, source.bytes);
    if (!this.replace(source.file, source.bytes, result.bytes)) return null;
    this.vault.remember(result);
    const hunks = hunksOf(source.text, splices);
    return { file: source.file, before: source.hash, after: result.hash, hunks, ...(stashed && { stashed }) };
  }

  /** Brings the change from `base` to `text` into a file that has moved on, keeping the changes of both. */
  private putMerged(merge: typeof mergeFile, base: Source, text: string | null): WrittenFile | null {
    for (let attempt = 0; attempt < 200; attempt++) {
      const source = this.vault.read(base.file);
      if (this.vault.isMidSave(source)) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
        continue;
      }
      if (source.unwritable) throw source.unwritable;
      // An edit beats a delete.
      const merged =
        text === null
          ? source.text
          : merge(base.file, base.text, source.text, text, this.vault.keywords, this.parts.privacy);
      if (merged === null) return this.putCopy(base.file, Buffer.from(text ?? ""));
      if (merged === source.text) return { file: base.file, before: source.hash, after: source.hash, hunks: [] };
      const splices = spliceBetween(source.text, merged);
      const file = this.put({ source, splices, result: editedSource(source, splices) });
      if (file) return file;
    }
    throw new Problem("stale", `${base.file} keeps changing while Memex tries to write it.`, "Try again.");
  }

  /** What cannot be merged is kept beside the file. */
  private putCopy(file: string, bytes: Buffer): WrittenFile {
    const copy = copyName(file, sha256(bytes));
    this.replace(copy, null, bytes);
    return { file: copy, before: null, after: sha256(bytes), hunks: [] };
  }

  private mergeLate({ file, base, bytes }: LateSave): void {
    const late = sourceOf(file, bytes);
    if (late.unwritable || this.vault.read(file).unwritable) this.putCopy(file, bytes);
    else if (merger) this.putMerged(merger, sourceOf(file, base), late.text);
    else throw new MergerNotLoaded();
  }

  private async settle(leaving = false): Promise<void> {
    try {
      this.swapper.settle((save) => this.mergeLate(save), leaving);
    } catch (error) {
      if (error instanceof MergerNotLoaded) return loadMerger().then(() => this.settle(leaving));
      keepForLater(fileProblem(error, "write", this.vault.dir));
    }
    clearTimeout(this.timer);
    if (!this.wrote || !this.swapper.hasRecords()) return;
    this.timer = setTimeout(() => void this.locked(() => {}).catch(keepForLater), SETTLE_MS).unref();
  }
}

function descriptionOf({ changes: _changes, commitLater: _commitLater, ...description }: Plan): ActionDescription {
  return description;
}

/** Sync would fail on every device that ignores letter case. A rename may take the name of the file that it removes. */
function assertNoCaseClash({ dir }: Vault, prepared: readonly Prepared[]): void {
  for (const { file } of prepared.flatMap(({ source }) => (source.bytes ? [] : source))) {
    const existing = existingSpelling(dir, file);
    if (existing.normalize("NFC") === file.normalize("NFC")) continue;
    if (prepared.some(({ result }) => result.file === existing && !result.bytes)) continue;
    const message = `Memex did not make ${file}, as a folder or file on that path exists in another letter case.`;
    throw new Problem("exists", message, `Spell it ${existing}, or rename the other.`);
  }
}

function isReadOnly(path: string): boolean {
  try {
    const stats = statSync(path);
    // On Windows a folder's read-only attribute only marks it as customised, as Documents and OneDrive's folders are.
    return (stats.mode & 0o222) === 0 && !(process.platform === "win32" && stats.isDirectory());
  } catch {
    // If it cannot be looked at, writing it will say why.
    return false;
  }
}

/** Repairs keep their records, so one that cannot be done now is done by a later run. */
function keepForLater(error: unknown): void {
  if (!isProblem(error)) throw error;
}
