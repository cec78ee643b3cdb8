import type { Layout } from "../settings/types.ts";
import { isInside } from "../vault/paths.ts";

/** The monthly files that filing writes. Other files in that folder are the user's own. */
export function isOwnArchive(layout: Layout, file: string): boolean {
  return isInside(file, layout.archive) && /^\/?\d{4}-\d\d\.org$/.test(file.slice(layout.archive.length));
}
