import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This module runs from core/ in tests and from dist/chunks/ when bundled, so the root is searched for.
function findRoot(folder: string): string {
  if (existsSync(join(folder, "package.json"))) return folder;
  if (dirname(folder) === folder) throw new Error("Memex cannot find its own package.json.");
  return findRoot(dirname(folder));
}

/** The absolute path of a file that ships with Memex, such as `models/examples/ideas.tsv`. */
export function packageFile(path: string): string {
  return join(findRoot(dirname(fileURLToPath(import.meta.url))), path);
}

/** The built form of `NAME.worker.ts`, to start as a thread or a process. */
export function workerFile(name: string): string {
  return packageFile(`dist/${name}.worker.cjs`);
}
