// Paths as links write them.
import { homedir } from "node:os";
import { posix, relative, resolve, sep } from "node:path";
import { isRelative } from "../../formats/org/attachments.ts";
import { canonicalPath, diskSpelling, isSafePath } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";

function slashed(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Whether a path from `placePath` lies in the memex folder, or is the folder itself. */
export function isInFolder(path: string): boolean {
  return path === "" || (isRelative(path) && isSafePath(path));
}

/** A path that stands in the file `from`: relative to the memex folder if it lies there, and else absolute. */
export function placePath({ dir }: Vault, path: string, from: string): string {
  const joined = isRelative(path) ? posix.join(posix.dirname(from), path).replace(/\/$/, "") : null;
  if (joined === ".") return "";
  if (joined !== null && isSafePath(joined)) return diskSpelling(dir, joined);
  const absolute = resolve(dir, joined ?? path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, homedir));
  const direct = slashed(relative(dir, absolute));
  const inside = isInFolder(direct) ? direct : slashed(relative(canonicalPath(dir), canonicalPath(absolute)));
  return isInFolder(inside) ? diskSpelling(dir, inside) : slashed(absolute);
}

/** The path by which a link in `from` reaches a place that `placePath` gave. */
export function pathFrom({ dir }: Vault, from: string, place: string): string {
  return slashed(relative(resolve(dir, from, ".."), resolve(dir, place))) || ".";
}
