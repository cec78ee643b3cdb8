import { posix } from "node:path";

/** The name under which a version that cannot be merged is kept beside its file. */
export function copyName(file: string, hash: string): string {
  const { dir, name, ext } = posix.parse(file);
  return posix.join(dir, `${name}.conflict-${hash.slice(0, 8)}${ext}`);
}

/** The file that a name from `copyName` stands beside; null for any other name. */
export function originalOf(copy: string): string | null {
  const file = copy.replace(/\.conflict-[\da-f]{8}(?=(?:\.[^./]*)?$)/, "");
  return file === copy ? null : file;
}
