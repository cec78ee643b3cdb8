// A drive that is not mounted leaves a folder of the same name, and what is written there vanishes when it comes back.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { hasFields } from "./append-log.ts";
import { StateFile } from "./state-file.ts";

/** Every capture reads it, and loading zod would take longer than the rest of one. */
const shape = {
  parse: (row: unknown): { identity: string; names: unknown[] } | null =>
    hasFields(row, "string", "identity") && Array.isArray(row.names)
      ? { identity: String(row.identity), names: row.names }
      : null,
};

/** Without it, an empty folder is still told from the memex. */
const FOLDER = new StateFile("folder.json", shape, { bestEffort: true });

const MAX_NAMES = 20;
/** Desktops and sync tools leave these in any folder. */
const LITTER = /^(?:\.(?!git$).*|lost\+found|desktop\.ini|thumbs\.db)$/i;
/** A state directory with one of these has had a folder with notes in it. */
const SIGNS_OF_USE = ["consent.json", "journal.jsonl"];

/** Tells the memex folder from another in its place: it is the same directory, or holds some of the same names. */
export class Presence {
  private readonly dir: string;
  private readonly place: { readonly state: string; readonly dryRun: boolean };
  private recognised: string | null = null;

  constructor({ dir, state, dryRun }: { dir: string; state: string; dryRun: boolean }) {
    this.dir = dir;
    this.place = { state, dryRun };
  }

  check(): "present" | "missing" | "replaced" {
    const identity = this.identity();
    if (identity === null) return "missing";
    if (identity === this.recognised) return "present";
    const [last, names] = [FOLDER.read(this.place), this.names()];
    const isUsed = SIGNS_OF_USE.some((name) => existsSync(join(this.place.state, name)));
    // A capture by an earlier release may have left a lone file in the mount point, so one name in many is too few.
    const shared = last?.names.filter((name) => names?.includes(String(name))).length ?? 0;
    const isSame = last
      ? last.identity === identity || shared >= Math.min(2, last.names.length)
      : !isUsed || names?.length !== 0;
    // A folder that cannot be listed is there, and reading it will name the cause.
    if (!isSame && names) return "replaced";
    if (isUsed) this.claim();
    return "present";
  }

  /** Takes the folder as it is now for the memex. */
  claim(): void {
    const [identity, names] = [this.identity(), this.names()?.slice(0, MAX_NAMES)];
    this.recognised = identity;
    if (!identity || !names?.length) return;
    const record = { identity, names };
    if (JSON.stringify(FOLDER.read(this.place)) !== JSON.stringify(record)) FOLDER.write(this.place, record);
  }

  private identity(): string | null {
    try {
      const stats = statSync(this.dir);
      // A file system gives a removed directory's number to the next one.
      return stats.isDirectory() ? `${stats.dev}:${stats.ino}:${stats.birthtimeMs}` : null;
    } catch {
      return null;
    }
  }

  private names(): string[] | null {
    try {
      return readdirSync(this.dir).filter((name) => !LITTER.test(name));
    } catch {
      return null;
    }
  }
}
