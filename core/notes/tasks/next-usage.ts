// Which files have had a NEXT task. That shows that the user's Emacs knows the keyword, also once the task is finished.
import { StateFile } from "../../vault/state-file.ts";
import type { Memex } from "../memex.ts";

/** By file: true, or the commit up to which the git history has been searched in vain. */
type NextUsage = Record<string, true | string>;

// A capture reads this, and must not wait for zod to load.
const USAGE = new StateFile("next-usage.json", {
  parse(stored): { files: NextUsage } {
    const rows = Object.entries((stored as { files: Record<string, unknown> }).files);
    return {
      files: Object.fromEntries(
        rows.flatMap(([file, usage]) => (usage === true || typeof usage === "string" ? [[file, usage]] : [])),
      ),
    };
  },
});

export function readNextUsage(memex: Memex): NextUsage {
  return USAGE.read(memex.vault)?.files ?? {};
}

export function recordNextUsage(memex: Memex, found: NextUsage): void {
  if (Object.keys(found).length === 0) return;
  const files = readNextUsage(memex);
  const news = Object.entries(found).filter(([file, usage]) => files[file] !== true && files[file] !== usage);
  if (news.length > 0) USAGE.write(memex.vault, { files: { ...files, ...Object.fromEntries(news) } });
}
