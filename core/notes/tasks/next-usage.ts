// Which files have had a NEXT task. That shows that the user's Emacs knows the keyword, also once the task is finished.
import { join } from "node:path";
import * as z from "zod";
import { readState, writeState } from "../../vault/state-file.ts";
import type { Memex } from "../memex.ts";

/** By file: true, or the commit up to which the git history has been searched in vain. */
const shape = z.object({ v: z.literal(1), files: z.record(z.string(), z.union([z.literal(true), z.string()])) });
type NextUsage = z.infer<typeof shape>["files"];

function path(memex: Memex): string {
  return join(memex.vault.state, "next-usage.json");
}

export function readNextUsage(memex: Memex): NextUsage {
  return readState(path(memex), shape)?.files ?? {};
}

export function recordNextUsage(memex: Memex, found: NextUsage): void {
  if (Object.keys(found).length === 0) return;
  const files = readNextUsage(memex);
  const news = Object.entries(found).filter(([file, usage]) => files[file] !== true && files[file] !== usage);
  if (news.length > 0 && !memex.dryRun)
    writeState(path(memex), { v: 1, files: { ...files, ...Object.fromEntries(news) } });
}
