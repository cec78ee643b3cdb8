import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { advise } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import { fileProblem, isProblem, Problem } from "../../base/problem.ts";
import { removeTree, renameFile } from "../../base/file-operations.ts";
import { giveConsent } from "../../notes/consent.ts";
import type { Memex } from "../../notes/memex.ts";
import { overNetwork } from "../../services/git/remote.ts";
import { findRepository } from "../../services/git/repository.ts";
import { gitIn, withoutSecrets } from "../../services/git/run.ts";
import { namesIn } from "../../vault/folder-identity.ts";
import { withLock } from "../../vault/lock.ts";
import { checkedAddress, listRemoteBranches } from "./remote.ts";
import { emitSyncStatus, updateSyncState, syncReport } from "./status.ts";

const WAIT_MS = 60_000;
const DRAFT = ".memex-clone";
/** These may be there, and stay. */
const KEPT = [".env", ".DS_Store", ".stfolder", DRAFT];

function occupied(dir: string): Problem {
  const cure = [
    "Choose a new folder (MEMEX_DIR), or merge the two.",
    advise("set-remote", "To merge, run `memex remote add` and `memex sync --accept`."),
  ];
  return new Problem("not-empty", `${dir} already holds notes or history.`, cure);
}

/** What can be cleared away: the folder holds only files that `init` wrote, as it wrote them. */
function starterEntries(memex: Memex): string[] {
  const { vault, actionLog } = memex;
  const starters = new Set(
    actionLog.since(0).flatMap(({ row }) => (row.kind === "init" ? row.files.map(({ after }) => after) : [])),
  );
  const entries = readdirSync(vault.dir).filter((name) => !KEPT.includes(name));
  for (const entry of entries.filter((name) => name !== ".git")) {
    const isFolder = (file: string): boolean =>
      statSync(join(vault.dir, file), { throwIfNoEntry: false })?.isDirectory() ?? false;
    const inside = isFolder(entry) ? readdirSync(vault.path(entry), { recursive: true, encoding: "utf8" }) : [];
    const files = [entry, ...inside.map((name) => `${entry}/${name.replaceAll(sep, "/")}`)].filter(
      (file) => !isFolder(file),
    );
    if (files.some((file) => !starters.has(vault.read(file).hash))) throw occupied(vault.dir);
  }
  return entries;
}

async function assertUnused(memex: Memex): Promise<void> {
  if (!memex.vault.exists()) return;
  starterEntries(memex);
  const repository = existsSync(join(memex.vault.dir, ".git")) ? await findRepository(memex.settings) : null;
  const subjects =
    (await repository?.git(["log", "--all", "--no-show-signature", "--format=%s"]))?.text.split("\n") ?? [];
  if (subjects.some((subject) => subject !== "" && !subject.startsWith("init: "))) throw occupied(memex.vault.dir);
}

async function fetchInto(memex: Memex, draft: string, url: string, job: Job): Promise<void> {
  const { dir, environment } = memex.settings;
  const branches = await listRemoteBranches(memex, url, job).catch((error: unknown) => {
    throw isProblem(error, "offline")
      ? new Problem("offline", error.message, "Check the address and the connection.")
      : error;
  });
  if (branches.length === 0) {
    throw new Problem(
      "remote",
      `${withoutSecrets(url)} is empty.`,
      "Sync to it from the computer that has the notes first.",
    );
  }
  mkdirSync(dir, { recursive: true });
  removeTree(draft);
  const args = ["clone", "--progress", "--config", "core.autocrlf=false", "--", url, draft];
  await overNetwork(gitIn(dir, environment), url, args, { signal: job.signal });
  const git = gitIn(draft, environment);
  // The remote's HEAD may name a branch that was never pushed.
  if ((await git(["rev-parse", "--verify", "--quiet", "HEAD"], { expect: [0, 1] })).code === 0) return;
  const branch = ["main", "master"].find((name) => branches.includes(name)) ?? branches[0];
  await git(["checkout", "--track", `refs/remotes/origin/${branch}`]);
}

/** The folder must be missing, empty, or just as `init` made it. */
export async function cloneMemex(memex: Memex, given: string, job: Job): Promise<{ dir: string }> {
  const { dir, state } = memex.vault;
  const [url, draft] = [checkedAddress(given), join(dir, DRAFT)];
  // The history of a folder that was here before is not the clone's.
  if (!namesIn(dir)?.length) memex.vault.presence.claim();
  await withLock(state, "sync", WAIT_MS, async () => {
    try {
      await assertUnused(memex);
      job.progress({ label: "Cloning your memex" });
      await fetchInto(memex, draft, url, job);
      await memex.writer.locked(() => {
        for (const entry of starterEntries(memex)) removeTree(join(dir, entry));
        // `.git` comes last, so that a crash leaves nothing that looks like a deletion.
        const arriving = readdirSync(draft).sort((a, b) => Number(a === ".git") - Number(b === ".git"));
        for (const entry of arriving)
          if (!existsSync(join(dir, entry))) renameFile(join(draft, entry), join(dir, entry));
      });
    } catch (error) {
      throw fileProblem(error, "write", dir);
    } finally {
      removeTree(draft);
    }
    giveConsent(memex);
    const verdict = { state: "synced", reason: null, acceptable: false } as const;
    updateSyncState(memex, withoutSecrets(url), {
      verdict,
      lastSuccess: memex.clock().toISOString(),
      seen: null,
      accepted: null,
    });
  });
  const { files } = await memex.vault.list();
  memex.events.emit(
    "changed",
    files.map(({ file }) => file),
  );
  emitSyncStatus(memex, await syncReport(memex));
  return { dir };
}
