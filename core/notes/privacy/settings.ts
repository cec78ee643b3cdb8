import { Problem } from "../../base/problem.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Settings } from "../../settings/types.ts";

/** Why nothing may be given to a model or an outside tool under these settings; null if the private tags are understood. */
export function privateTagsProblem({ privateTagsFault }: Settings): Problem | null {
  return privateTagsFault && Problem.from(privateTagsFault);
}

/** For a process that does not reopen when settings change, and so would go on serving what has been made private. */
export function assertPrivateTagsCurrent(settings: Settings): void {
  const now = loadSettings(settings.environment);
  const problem = privateTagsProblem(now);
  if (problem) throw problem;
  if (settings.privateTagsFault || now.privateTags.some((tag) => !settings.privateTags.includes(tag)))
    throw new Problem("bad-setting", "The user's private tags have changed.", "Restart Memex's MCP server.");
}
