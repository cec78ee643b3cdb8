// What is in a drop folder.
import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { errorCode, fileProblem } from "../../base/problem.ts";
import { DROP_MARKER } from "../../notes/captures/drop-marker.ts";
import { isIgnoredName } from "../../vault/listing.ts";
import type { Vault } from "../../vault/vault.ts";

/** What browsers, rclone, Resilio, FolderSync, office programs and file managers call a file that is not yet the user's. */
const TEMPORARY =
  /\.(?:te?mp|part|partial|filepart|crdownload|download|opdownload|swp|lock|!sync|!qb|rsl[a-z]{1,2}|bts|tacitpart)$|\.ocTransferId\d+|^~\$|^(?:thumbs\.db|desktop\.ini|icon\r|4913)$/i;

export interface Arrival {
  /** Relative to the memex folder. */
  readonly file: string;
  readonly size: number;
  readonly modified: Date;
  /** When it last changed on this disk. A sync tool can set `modified`, but not this. */
  readonly changed: number;
}

function entriesOf(vault: Vault, folder: string): Dirent[] {
  try {
    return readdirSync(vault.path(folder), { withFileTypes: true });
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw fileProblem(error, "read", folder);
  }
}

/** Its files and those of its subfolders, oldest first. A symbolic link is not followed, as it may lead to anything. */
export function arrivalsIn(vault: Vault, folder: string): Arrival[] {
  const found = entriesOf(vault, folder).flatMap((entry): Arrival[] => {
    const { name } = entry;
    // A sync tool's conflict copy of the marker has a longer name.
    const isMarker = name.startsWith(DROP_MARKER.replace(".conf", "")) && name.endsWith(".conf");
    if (isMarker || isIgnoredName(name) || TEMPORARY.test(name)) return [];
    const file = `${folder}/${name}`;
    if (entry.isDirectory()) return arrivalsIn(vault, file);
    const stats = lstatSync(vault.path(file), { throwIfNoEntry: false });
    return stats?.isFile() ? [{ file, size: stats.size, modified: stats.mtime, changed: stats.ctimeMs }] : [];
  });
  return found.sort((a, b) => a.modified.getTime() - b.modified.getTime() || a.file.localeCompare(b.file));
}
