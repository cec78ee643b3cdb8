import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { findRepository } from "../../services/git/repository.ts";
import { gitIn } from "../../services/git/run.ts";
import { commitLoggedActions, uncommittedActions } from "./action-commits.ts";
import { withBranch } from "./branch-lock.ts";

/** States that sync's status reports, or that pass by themselves. The actions wait in the action log meanwhile. */
const QUIET: readonly ProblemCode[] = [
  "no-git",
  "no-repository",
  "detached",
  "git-operation",
  "index-lock",
  "busy",
  "locked",
];

/** Memex never takes these. Listing them keeps them out of the user's own `git add` too. */
const EXCLUDED = [".env", ".memex-*", ".#*", "\\#*#", "*~"];

/** Commits every logged action that is not yet committed, each under its own label and with only its own files. */
export async function commitActions(memex: Memex): Promise<void> {
  if (memex.dryRun || memex.settings.sync === "off" || uncommittedActions(memex).length === 0) return;
  try {
    await withBranch(memex, (repository) => commitLoggedActions(memex, repository));
  } catch (error) {
    if (!isProblem(error, ...QUIET)) throw error;
  }
}

/** Creates the folder's repository, unless it is in one already or git is missing. */
export async function ensureRepository({ settings, dryRun }: Memex): Promise<void> {
  try {
    if (dryRun || (await findRepository(settings))) return;
  } catch (error) {
    if (isProblem(error, "no-git")) return;
    throw error;
  }
  const git = gitIn(settings.dir, settings.environment);
  const chosen = await git(["config", "init.defaultBranch"], { expect: [0, 1] });
  await git(["-c", `init.defaultBranch=${chosen.text.trim() || "main"}`, "init"]);
  const info = join(settings.dir, ".git", "info");
  mkdirSync(info, { recursive: true });
  appendFileSync(join(info, "exclude"), `${EXCLUDED.join("\n")}\n`);
  // Git for Windows would otherwise change the line endings of every note.
  if (process.platform === "win32") await git(["config", "core.autocrlf", "false"]);
}
