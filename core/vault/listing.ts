import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, explain, fileProblem } from "../base/problem.ts";
import { createPacer } from "../base/pacer.ts";
import { mediaKind } from "../formats/media.ts";
import { isOrgFile } from "../formats/org/file-names.ts";

export interface FileInfo {
  readonly file: string;
  readonly size: number;
  readonly modified: number;
  /** Changes whenever the content may have. */
  readonly stamp: string;
}

export interface FileProblem {
  readonly file: string;
  readonly reason: string;
}

export interface Listing {
  /** Org, Markdown and text files, sorted by name within each folder. */
  readonly files: FileInfo[];
  readonly pdfs: FileInfo[];
  readonly pictures: FileInfo[];
  /** Syncthing's conflict copies, which are for review and not for indexing. */
  readonly conflicts: string[];
  /** Encrypted notes, which Memex cannot read. */
  readonly encrypted: string[];
  /** Every file, of whatever type. */
  readonly names: string[];
  readonly problems: FileProblem[];
}

/** Dot-files and dot-folders, editors' backups and locks, and Syncthing's temporary files. */
export function isIgnoredName(name: string): boolean {
  return /^\.|^#.*#$|~$|^~syncthing~/.test(name);
}

export function isNoteFile(name: string): boolean {
  return /\.(?:md|markdown|txt)$/i.test(name) || isOrgFile(name);
}

export const ENCRYPTED_ENDINGS = ["gpg", "asc", "age"];
const ENCRYPTED = new RegExp(`\\.(?:${ENCRYPTED_ENDINGS.join("|")})$`, "i");

/** A file's name without the ending that says that it is encrypted. */
export function plainName(name: string): string {
  return name.replace(ENCRYPTED, "");
}

export function isPdf(name: string): boolean {
  return /\.pdf$/i.test(name);
}

export function isPicture(name: string): boolean {
  return mediaKind(name) === "picture";
}

/** A file whose text has to be extracted. */
export function isDocument(name: string): boolean {
  return isPdf(name) || isPicture(name);
}

export function isCalendarFile(name: string): boolean {
  return /\.(?:ics|ical)$/i.test(name) && !isSyncConflict(name);
}

export function isSyncConflict(name: string): boolean {
  return name.includes(".sync-conflict-");
}

/** Whether a listing of the folder would include a file. */
export function isListed(file: string): boolean {
  return (isNoteFile(file) || isDocument(file)) && !isSyncConflict(file) && !file.split("/").some(isIgnoredName);
}

/** Null if it is missing or not a file. */
export function statFile(dir: string, file: string): FileInfo | null {
  const stats = statSync(join(dir, file), { throwIfNoEntry: false });
  if (!stats?.isFile()) return null;
  // The change time catches tools that restore the modification time.
  return { file, size: stats.size, modified: stats.mtimeMs, stamp: `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` };
}

/** Lists one folder of a memex and all below it. What cannot be read joins `problems`, and the rest goes on. */
export async function listFolder(dir: string, under: string): Promise<Listing> {
  const listing: Listing = { files: [], pdfs: [], pictures: [], conflicts: [], encrypted: [], names: [], problems: [] };
  const pace = createPacer();
  const visited = new Set<string>();
  const linked: string[] = [];

  function attempt(file: string, step: () => void): void {
    try {
      step();
    } catch (error) {
      if (errorCode(error) === "ENOENT") return;
      listing.problems.push({ file, reason: explain(fileProblem(error, "read", file || dir)) });
    }
  }

  async function walk(folder: string): Promise<void> {
    let entries: Dirent[] = [];
    attempt(folder, () => {
      const real = realpathSync.native(join(dir, folder));
      if (!visited.has(real)) entries = readdirSync(real, { withFileTypes: true });
      visited.add(real);
    });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isIgnoredName(entry.name)) continue;
      const file = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isDirectory()) await walk(file);
      else {
        listing.names.push(file);
        attempt(file, () => visit(entry, file));
      }
      const turn = pace();
      if (turn) await turn;
    }
  }

  function visit(entry: Dirent, file: string): void {
    if (entry.isSymbolicLink() && statSync(join(dir, file)).isDirectory()) linked.push(file);
    else if (isSyncConflict(entry.name)) listing.conflicts.push(file);
    else if (isNoteFile(entry.name) || isDocument(entry.name)) {
      const info = statFile(dir, file);
      if (info) (isPdf(file) ? listing.pdfs : isPicture(file) ? listing.pictures : listing.files).push(info);
    } else if (isNoteFile(plainName(entry.name))) listing.encrypted.push(file);
  }

  await walk(under);
  // Linked folders come last, so that a folder reachable both ways keeps its real name.
  for (const folder of linked) await walk(folder);
  return listing;
}

export function problemLines(problems: readonly FileProblem[]): string[] {
  return problems.map(({ file, reason }) => (reason.includes(file) ? reason : `${file}: ${reason}`));
}
