// Writing one file that sync has brought, into a folder that the user may be editing.
import * as fs from "node:fs";
import { dirname } from "node:path";
import type { Hunk, WrittenFile } from "../../base/action.ts";
import { fileProblem } from "../../base/problem.ts";
import { align } from "../../formats/merge/align.ts";
import { copyName } from "../../formats/merge/copy-name.ts";
import { mergeFile } from "../../formats/merge/file.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import type { Memex } from "../../notes/memex.ts";
import type { TreeChange } from "../../services/git/objects.ts";
import { hunksOf } from "../../vault/action-log.ts";
import { isNoteFile } from "../../vault/listing.ts";
import { sameBytes, sha256, sourceOf } from "../../vault/source.ts";

export interface Incoming extends TreeChange {
  /** What the branch holds, and what is to take its place. */
  readonly old: Buffer | null;
  readonly bytes: Buffer | null;
}

export const LINK_MODE = "120000";
const EXECUTABLE_MODE = "100755";

/** The action log gets this much text from one sync. Git has the rest. */
const LOG_BUDGET = 2 * 1024 * 1024;

function splicesBetween(before: string, after: string): Splice[] {
  const [old, lines] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const splices: Splice[] = [];
  let [a, b, start] = [0, 0, 0];
  for (const [toA, toB] of [...align(old, lines), [old.length, lines.length] as const]) {
    const end = start + old.slice(a, toA).join("").length;
    if (toA > a || toB > b) splices.push({ start, end, text: lines.slice(b, toB).join("") });
    [a, b, start] = [toA + 1, toB + 1, end + (old[toA]?.length ?? 0)];
  }
  return splices;
}

/** Removes a folder that holds nothing but folders. */
function removeHollow(path: string): void {
  const inside = fs.readdirSync(path, { recursive: true, withFileTypes: true });
  if (inside.every((entry) => entry.isDirectory())) fs.rmSync(path, { recursive: true });
}

/** Its methods must be called under the write lock. */
export class IncomingWriter {
  readonly written: WrittenFile[] = [];
  private readonly memex: Memex;
  private budget = LOG_BUDGET;

  constructor(memex: Memex) {
    this.memex = memex;
  }

  /** False if the file is being saved, and should be tried again. */
  write(incoming: Incoming): boolean {
    try {
      return this.place(incoming);
    } catch (error) {
      throw fileProblem(error, "write", incoming.path);
    }
  }

  private place({ path: file, before, after, old, bytes }: Incoming): boolean {
    const path = this.memex.vault.path(file);
    const look = (): fs.Stats | undefined => fs.lstatSync(path, { throwIfNoEntry: false });
    if (look()?.isDirectory() && bytes) removeHollow(path);
    if (look()?.isDirectory()) return !bytes || this.keepBeside(file, bytes);
    if (before?.mode === LINK_MODE && look()?.isSymbolicLink() && fs.readlinkSync(path) === String(old))
      fs.rmSync(path);
    if (after?.mode === LINK_MODE && process.platform !== "win32") {
      if (look()?.isFile() && !this.update(file, old, null)) return false;
      fs.mkdirSync(dirname(path), { recursive: true });
      if (!look()) fs.symlinkSync(String(bytes), path);
      return true;
    }
    // A link that the user has changed meanwhile stays as it is.
    if (before?.mode === LINK_MODE && look()?.isSymbolicLink()) return true;
    if (!this.update(file, old, bytes)) return false;
    const [stats, executable] = [look(), after?.mode === EXECUTABLE_MODE];
    if (after && stats?.isFile() && executable !== (before?.mode === EXECUTABLE_MODE)) {
      fs.chmodSync(path, executable ? stats.mode | ((stats.mode & 0o444) >> 2) : stats.mode & ~0o111);
    }
    return true;
  }

  private update(file: string, old: Buffer | null, bytes: Buffer | null): boolean {
    const { vault, privacy } = this.memex;
    const disk = vault.read(file);
    if (sameBytes(disk.bytes, bytes)) return true;
    if (sameBytes(disk.bytes, old)) return this.replace(file, disk.bytes, bytes);
    if (vault.isMidSave(disk)) return false;
    // The disk has moved since it was committed. An edit beats a delete.
    if (!bytes || !disk.bytes) return !bytes || this.replace(file, null, bytes);
    const [base, theirs] = [sourceOf(file, old), sourceOf(file, bytes)];
    // A file that git did not have, such as an ignored one, has no base to merge from unless it is a note.
    const mergeable = [base, disk, theirs].every(({ unwritable }) => !unwritable) && (old !== null || isNoteFile(file));
    const merged = mergeable ? mergeFile(file, base.text, disk.text, theirs.text, vault.keywords, privacy) : null;
    if (merged === null) return this.keepBeside(file, bytes);
    return merged === disk.text || this.replace(file, disk.bytes, Buffer.from(merged));
  }

  private keepBeside(file: string, bytes: Buffer): boolean {
    this.replace(copyName(file, sha256(bytes)), null, bytes);
    return true;
  }

  private replace(file: string, before: Buffer | null, after: Buffer | null): boolean {
    if (!this.memex.writer.replace(file, before, after)) return false;
    this.written.push({
      file,
      before: before && sha256(before),
      after: after && sha256(after),
      hunks: this.hunks(file, before, after),
    });
    return true;
  }

  private hunks(file: string, before: Buffer | null, after: Buffer | null): Hunk[] {
    if (!isNoteFile(file) || this.budget <= 0) return [];
    const [old, fresh] = [sourceOf(file, before), sourceOf(file, after)];
    if (old.unwritable || fresh.unwritable) return [];
    const hunks = hunksOf(old.text, splicesBetween(old.text, fresh.text));
    this.budget -= JSON.stringify(hunks).length;
    return this.budget > 0 ? hunks : [];
  }
}
