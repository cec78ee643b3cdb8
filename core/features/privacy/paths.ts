import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { diskSpelling, isSafePath } from "../../vault/paths.ts";

/** A file or folder that the user named, as a path from the memex folder. The folder itself is empty. */
export function pathInFolder({ vault }: Memex, given: string): string {
  const absolute = resolve(vault.dir, given);
  const path = relative(vault.dir, absolute).replaceAll(sep, "/");
  if (path === "") return path;
  if (isSafePath(path) && existsSync(absolute)) return diskSpelling(vault.dir, path);
  throw new Problem("not-found", `The memex folder has no ${given}.`, "Give a path from that folder, such as gtd.org.");
}
