// Decides whether the directory at the memex's path is the memex. A drive that is not mounted leaves a folder of the
// same name, and what is written there vanishes when it comes back. A folder that was moved here has state elsewhere.
import { dirname } from "node:path";
import { errorCode, fileProblem } from "../base/problem.ts";
import {
  FOLDER,
  holdsNotesOf,
  identityOf,
  isBeside,
  isSameDirectory,
  namesIn,
  sharesNames,
} from "./folder-identity.ts";
import { withLockSync } from "./lock.ts";
import { canonicalPath } from "./paths.ts";
import { findFormerState, isUsed, logSize, replaceState, takeFormerState } from "./state-directory.ts";

const MAX_NAMES = 20;
const LOCK_WAIT_MS = 5000;

export class Presence {
  private readonly dir: string;
  private readonly state: string;
  private readonly dryRun: boolean;
  /** The identity of the directory that was last found to be the memex. */
  private recognised: string | null = null;
  /** The identity and names for which no state was found elsewhere. */
  private searched: string | null = null;

  constructor({ dir, state, dryRun }: { dir: string; state: string; dryRun: boolean }) {
    this.dir = dir;
    this.state = state;
    this.dryRun = dryRun;
  }

  /** Also brings the state of a moved folder here, and sets aside the state of one that another has replaced. */
  check(): "present" | "missing" | "replaced" {
    const identity = identityOf(this.dir);
    if (identity === null) return "missing";
    if (identity === this.recognised) return "present";
    try {
      let step = this.nextStep(identity);
      // Another process may be doing the same, so the decision is made again under the lock.
      if (typeof step === "function") {
        withLockSync(dirname(this.state), "move", LOCK_WAIT_MS, () => {
          step = this.nextStep(identity);
          if (typeof step === "function") step();
        });
      }
      if (step === "replaced") return step;
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      // Captures wait, and nothing is done to the folder with another's state, until a later check succeeds.
      return "replaced";
    }
    if (isUsed(this.state)) this.record(identity);
    return "present";
  }

  /** Takes the folder as it is now for the memex. If it is not the one that was here, it starts with no history. */
  claim(): void {
    const [presence, identity] = [this.check(), identityOf(this.dir)];
    if (presence !== "present" && isUsed(this.state) && !this.dryRun) {
      try {
        withLockSync(dirname(this.state), "move", LOCK_WAIT_MS, () => replaceState(this.state, this.dir));
      } catch (error) {
        throw fileProblem(error, "write", this.state);
      }
    }
    if (identity !== null) this.record(identity);
  }

  /** The verdict, or the change to the state directories after which the folder is present. */
  private nextStep(identity: string): "present" | "replaced" | (() => void) {
    const { state, dir } = this;
    const [record, names, used] = [FOLDER.read(state), namesIn(dir), isUsed(state)];
    // A folder that cannot be listed is there, and reading it will name the cause.
    if (!names || isSameDirectory(record?.identity, identity)) return "present";
    const isPlausible = record?.names.length ? sharesNames(record, names) : !used || names.length > 0;
    // A backup that was restored, or a disk that has no stable inodes, unless the original has only been renamed.
    const keepsState = used && isPlausible && !(record && isBeside(record, dir)) && holdsNotesOf(state, dir) !== false;
    const seen = JSON.stringify([identity, names, keepsState]);
    const former = seen === this.searched ? null : findFormerState(state, dir, !keepsState);
    if (former) return () => takeFormerState(state, dir, former);
    this.searched = seen;
    if (!isPlausible) return "replaced";
    return keepsState || !used ? "present" : () => replaceState(state, dir);
  }

  private record(identity: string): void {
    const [last, names] = [FOLDER.read(this.state), namesIn(this.dir)?.slice(0, MAX_NAMES)];
    this.recognised = identity;
    if (!names?.length) return;
    const isSuccessor = last?.identity && !isSameDirectory(last.identity, identity);
    const previous = isSuccessor ? { identity: last.identity, logSize: logSize(this.state) } : last?.previous;
    const record = { identity, names, path: canonicalPath(this.dir), previous };
    if (JSON.stringify(last) === JSON.stringify(record)) return;
    FOLDER.write({ state: this.state, dryRun: this.dryRun }, record);
  }
}
