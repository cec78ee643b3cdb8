import { existsSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** A path with its symbolic links followed, even where it, or what a link names, does not exist yet. */
export function canonicalPath(path: string, linksLeft = 20): string {
  try {
    return realpathSync(path);
  } catch {
    if (dirname(path) === path) return path;
    const parent = canonicalPath(dirname(path), linksLeft);
    try {
      if (linksLeft > 0) return canonicalPath(resolve(parent, readlinkSync(path)), linksLeft - 1);
    } catch {
      // Not a link: it is simply missing.
    }
    return join(parent, basename(path));
  }
}

/** None for a folder that is still to be made, or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Equal for names that are one on a disk that ignores letter case and Unicode form. */
export function caselessKey(name: string): string {
  return name.normalize("NFC").toUpperCase();
}

function respelled(dir: string, file: string, keyOf: (name: string) => string): string {
  const parts: string[] = [];
  for (const part of file.split("/")) {
    const [path, key] = [join(dir, ...parts, part), keyOf(part)];
    // Where the disk ignores the difference, the real path has the stored name. Listing a large folder is slow.
    const names = existsSync(path) ? [basename(realpathSync.native(path))] : namesIn(dirname(path));
    parts.push(names.find((name) => keyOf(name) === key) ?? part);
  }
  return parts.join("/");
}

/** A relative path as the disk spells it: macOS and some sync tools store accented names decomposed. */
export function diskSpelling(dir: string, file: string): string {
  if (file.normalize("NFC") === file.normalize("NFD") || existsSync(join(dir, file))) return file;
  return respelled(dir, file, (name) => name.normalize("NFC"));
}

/**
 * The same, in whatever letter case its folders and its file have. It is for a path that may have to be made: `notes` and
 * `Notes` cannot both be on macOS, Windows or Android.
 */
export function existingSpelling(dir: string, file: string): string {
  return respelled(dir, file, caselessKey);
}

/** Whether a relative path is a folder or lies in it. The empty folder is the memex itself. */
export function isInside(file: string, folder: string): boolean {
  return folder === "" || file === folder || file.startsWith(`${folder}/`);
}

/** Whether a relative path stays inside the folder and out of git's own files. */
export function isSafePath(file: string): boolean {
  const parts = file.split(process.platform === "win32" ? /[\\/:]/ : "/");
  return parts.every((part) => !["", ".", "..", ".git"].includes(part.toLowerCase()) && !part.includes("\0"));
}
