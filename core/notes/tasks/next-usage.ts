// Which files have had a NEXT task. That shows that the user's Emacs knows the keyword, also once the task is finished.
import * as z from "zod";
import { StateFile } from "../../vault/state-file.ts";
import type { Memex } from "../memex.ts";

/** By file: true, or the commit up to which the git history has been searched in vain. */
const shape = z.object({ files: z.record(z.string(), z.union([z.literal(true), z.string()])) });
type NextUsage = z.infer<typeof shape>["files"];

const USAGE = new StateFile("next-usage.json", shape);

export function readNextUsage(memex: Memex): NextUsage {
  return USAGE.read(memex.vault)?.files ?? {};
}

export function recordNextUsage(memex: Memex, found: NextUsage): void {
  if (Object.keys(found).length === 0) return;
  const files = readNextUsage(memex);
  const news = Object.entries(found).filter(([file, usage]) => files[file] !== true && files[file] !== usage);
  if (news.length > 0) USAGE.write(memex.vault, { files: { ...files, ...Object.fromEntries(news) } });
}
