import { existsSync } from "node:fs";
import { join } from "node:path";
import { stagedPaths } from "../../services/git/index-file.ts";
import { chosenRemote, localPath } from "../../services/git/remote.ts";
import { findRepository, whyCannotCommit, type Repository } from "../../services/git/repository.ts";
import { findStaleLock } from "../../services/git/stale-locks.ts";
import type { Environment } from "../../settings/places.ts";
import { type Check, note, ok } from "./doctor-check.ts";

/** Reads the whole index, so a damaged one is a Problem. */
async function indexNote(repository: Repository): Promise<string | null> {
  const staged = await stagedPaths(repository, null);
  const lock = join(repository.gitDir, "index.lock");
  if (existsSync(lock)) return `Commits wait while a git process holds ${lock}. If none is running, delete that file.`;
  if (staged.length === 0) return null;
  return `Sync waits while files are staged in git's index: ${staged.length}. Commit them, or unstage them with \`git reset\`.`;
}

function formatNote({ config }: Repository): string | null {
  if (config.get("extensions.objectformat") !== "sha256") return null;
  return "The repository uses SHA-256, which Orgzly cannot read. Its remote must be made with `--object-format=sha256` too.";
}

function agentNote(repository: Repository, { SSH_AUTH_SOCK }: Environment): string | null {
  const url = chosenRemote(repository)?.url;
  const overSsh = url && localPath(url, repository.top) === null && /^ssh:|^[^/]+:(?!\/\/)/.test(url);
  // Windows finds its agent without a variable.
  if (!overSsh || process.platform === "win32" || (SSH_AUTH_SOCK && existsSync(SSH_AUTH_SOCK))) return null;
  return "SSH_AUTH_SOCK leads to no ssh agent, so a key with a passphrase cannot be used. If yours has one, export that variable in your shell's profile and start Memex again.";
}

export const git: Check = async ({ settings }) => {
  if (settings.sync === "off") return note("MEMEX_SYNC is off, so nothing is committed.");
  const repository = await findRepository(settings);
  if (!repository) return note("The folder has no repository, so there is no history. Run `memex init`.");
  const blocked = whyCannotCommit(repository) ?? findStaleLock(repository);
  if (blocked) throw blocked;
  const notes = [await indexNote(repository), formatNote(repository), agentNote(repository, settings.environment)];
  const place = `${repository.top}, on ${repository.branch}`;
  return notes.some(Boolean) ? note([`${place}.`, ...notes].filter(Boolean).join(" ")) : ok(place);
};
