// Whether a file has had a NEXT task where this computer never saw it: on another device, or before it was cloned.
import { isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { readNextUsage, recordNextUsage } from "../../notes/tasks/next-usage.ts";
import { NEXT } from "../../notes/tasks/projects.ts";

/** Each commit is searched once. */
export async function hadNextInHistory(memex: Memex, file: string): Promise<boolean> {
  if (memex.settings.sync === "off") return false;
  const { findRepository } = await import("../../services/git/repository.ts");
  try {
    const repository = await findRepository(memex.settings);
    const searched = readNextUsage(memex)[file];
    if (!repository?.head || searched === repository.head) return false;
    const { git, head, prefix } = repository;
    const range = [head, ...(typeof searched === "string" ? [`^${searched}`] : [])];
    const search = ["-1", "--format=%H", "--no-show-signature", "--full-history", "--text", `-G^\\*+ +${NEXT} `];
    const found = (await git(["log", ...search, "--ignore-missing", ...range, "--", prefix + file])).text !== "";
    recordNextUsage(memex, { [file]: found || head });
    return found;
  } catch (error) {
    // Promotion works without git.
    if (!isProblem(error)) throw error;
    return false;
  }
}
