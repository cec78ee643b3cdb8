// Choosing and testing the remote.
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { advise } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import { explain, isProblem, Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { chosenRemote, localPath, overNetwork } from "../../services/git/remote.ts";
import { findRepository, type Repository } from "../../services/git/repository.ts";
import { gitIn, withoutSecrets } from "../../services/git/run.ts";
import { withLock } from "../../vault/lock.ts";
import { requireRepository } from "./branch-lock.ts";
import { ensureRepository } from "./commit.ts";
import { emitSyncStatus, type SyncReport, syncReport } from "./status.ts";

const WAIT_MS = 60_000;

/** An address as git should store it. What git would take for an option or a program to run is refused. */
export function checkedAddress(url: string): string {
  if (!/^-|^(?:ext|fd)::|\p{Cc}/iu.test(url))
    return url.startsWith("file:") ? url : (localPath(url, process.cwd()) ?? url);
  throw new Problem("usage", `${withoutSecrets(url)} is not a git address.`, "Give an https or ssh URL, or a path.");
}

async function changeRemote(memex: Memex, url: string | null): Promise<SyncReport> {
  await withLock(memex.vault.state, "sync", WAIT_MS, async () => {
    const repository = await ownRepository(memex);
    const present = chosenRemote(repository);
    if (present?.url === url) return;
    // Removing it forgets its branches too, which would be taken for the new remote's.
    if (present) await repository.git(["remote", "remove", "--", present.name]);
    if (url) await repository.git(["remote", "add", "--", present?.name ?? "origin", url]);
  });
  const report = await syncReport(memex);
  emitSyncStatus(memex, report);
  return report;
}

async function ownRepository(memex: Memex): Promise<Repository> {
  const repository = await requireRepository(memex);
  if (repository.prefix === "") return repository;
  const cure = "Set its remotes with git, or give the folder a repository of its own.";
  throw new Problem("nested", `The memex folder is inside a larger repository, ${repository.top}.`, cure);
}

/** It takes the place of any present remote. */
export async function addRemote(memex: Memex, url: string): Promise<SyncReport> {
  const address = checkedAddress(url);
  await ensureRepository(memex);
  return changeRemote(memex, address);
}

export function removeRemote(memex: Memex): Promise<SyncReport> {
  return changeRemote(memex, null);
}

/** The branches of a remote, by default the present one. It is a Problem if it cannot be read. */
export async function listRemoteBranches(memex: Memex, given: string | null, { signal }: Job): Promise<string[]> {
  const repository = memex.vault.exists() ? await findRepository(memex.settings) : null;
  const url = given === null ? repository && chosenRemote(repository)?.url : checkedAddress(given);
  if (!url)
    throw new Problem(
      "no-remote",
      "This memex has no remote.",
      advise("set-remote", "Add one with `memex remote add`."),
    );
  const path = localPath(url, repository?.top ?? ".");
  if (given !== null && path !== null && !["/HEAD", "/.git", ".git"].some((end) => existsSync(path + end))) {
    throw new Problem(
      "remote",
      `There is no git repository at ${path}.`,
      "Check the path, or create it with `git init --bare`.",
    );
  }
  const git = repository?.git ?? gitIn(tmpdir(), memex.settings.environment);
  const { text } = await overNetwork(git, path ?? url, ["ls-remote", "--heads", "--", url], {
    signal,
    config: repository?.config,
  });
  return text.match(/(?<=\trefs\/heads\/).+/g) ?? [];
}

export async function testRemote(
  memex: Memex,
  url: string | null,
  job: Job,
): Promise<{ ok: boolean; reason: string | null; empty: boolean }> {
  try {
    return { ok: true, reason: null, empty: (await listRemoteBranches(memex, url, job)).length === 0 };
  } catch (error) {
    if (!isProblem(error) || error.code === "usage") throw error;
    const reason = error.code === "offline" ? `${error.message} Check the address and the connection.` : explain(error);
    return { ok: false, reason, empty: false };
  }
}
