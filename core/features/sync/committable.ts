// Which files Memex may commit.
import { posix } from "node:path";
import { attachedTo } from "../../formats/org/attachments.ts";
import { isIgnoredName, isNoteFile, isSyncConflict } from "../../vault/listing.ts";
import { MAX_ATTACHMENT_BYTES, MAX_FILE_BYTES } from "../../vault/source.ts";

const NEVER = /^\.env(?:\.|$)|^\.#|^#.*#$|~$|^\..*\.sw[a-p]$|^[.~]syncthing[.~]|^\.memex-|^\.DS_Store$/i;
const CLUTTER = /\.(?:tmp|swp|bak|orig|crdownload|part)$|^~\$|^(?:thumbs\.db|desktop\.ini|4913)$|^org-roam\.db/i;
const SHARED_SETTINGS = [".gitignore", ".gitattributes", ".orgzlyignore"];

/** Sync tools and desktops keep old copies of whole folders. */
function isInBin(file: string): boolean {
  return /(?:^|\/)\.(?:stversions|trash[^/]*|sync|snapshots?)\//i.test(file);
}

/** `file` is relative to the memex folder. Secrets and droppings are refused even if git already tracks them. */
export function isCommittable(file: string, tracked: boolean, linked = false): boolean {
  const name = posix.basename(file);
  if (NEVER.test(name)) return false;
  if (tracked) return true;
  // Whatever was attached is wanted, even if its name is that of a dropping.
  if ((linked || (attachedTo(file) && !isInBin(file))) && !isIgnoredName(name)) return true;
  // A final slash marks another repository.
  if (file.endsWith("/") || file.split("/").slice(0, -1).some(isIgnoredName)) return false;
  return SHARED_SETTINGS.includes(name) || !(isIgnoredName(name) || isSyncConflict(name) || CLUTTER.test(name));
}

export function sizeLimit(file: string): number {
  return isNoteFile(file) ? MAX_FILE_BYTES : MAX_ATTACHMENT_BYTES;
}
