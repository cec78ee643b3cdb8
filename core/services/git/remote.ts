// Talking to a remote, and telling its failures apart.
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { advise } from "../../base/advice.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import type { Repository } from "./repository.ts";
import { errorSummary, type Git, type GitOptions, type GitResult, withoutSecrets } from "./run.ts";

export interface Remote {
  readonly name: string;
  readonly url: string;
}

const TIMEOUT_SECONDS = 30;
const USUAL_BRANCHES = ["main", "master"];

const REFUSED =
  /authentication failed|permission denied|could not read (?:username|password)|access denied|invalid credentials|returned error: 40[13]/i;
/** The last is what a push of SHA-256 commits to an empty SHA-1 repository ends in. */
const OTHER_HASH =
  /mismatched algorithms|does not support this repository's hash algorithm|unexpected capabilities\^\{\}/;
const UNREACHABLE =
  /could not resolve|name resolution|failed to connect|couldn't connect|unable to (?:connect|look up)|connection (?:refused|reset|closed|timed out)|timed out|unreachable|no route to|returned error: (?:429|5\d\d)|empty reply|recv failure|hung up|early eof|unexpected disconnect|too slow/i;

/** The branch's own remote, else `origin`, else the first. */
export function chosenRemote({ config, branch }: Repository): Remote | null {
  const names = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const name = [config.get(`branch.${branch}.remote`), "origin", names[0]].find((each) => each && names.includes(each));
  return name ? { name, url: config.get(`remote.${name}.url`) ?? "" } : null;
}

/** Where a remote is on this computer's disks; null if it is on the network. */
export function localPath(url: string, from: string): string | null {
  if (url.startsWith("file:///")) return fileURLToPath(url);
  return /^[^/\\]{2,}:/.test(url) ? null : resolve(from, url);
}

function failure(stderr: string, url: string): Problem {
  const [shown, said] = [withoutSecrets(url), errorSummary(stderr)];
  const tryByHand = `Run \`git ls-remote ${shown}\` in a terminal once`;
  if (/host key verification failed/i.test(stderr)) {
    return new Problem("auth", `ssh does not trust the host of ${shown}.`, `${tryByHand} to check its key.`);
  }
  if (OTHER_HASH.test(stderr)) {
    return new Problem(
      "remote",
      `Git cannot sync with ${shown}, as one of the two repositories uses SHA-256 and the other SHA-1.`,
      "Use a remote that was made with the format that `git rev-parse --show-object-format` prints in your memex, or start from the remote with `memex clone`.",
    );
  }
  if (REFUSED.test(stderr)) {
    const cure = `Memex cannot ask for a password. ${tryByHand}, with an ssh agent or a git credential helper that remembers it.`;
    return new Problem("auth", `Authentication failed for ${shown}.`, cure);
  }
  // The drive that holds a remote may be unplugged.
  const unplugged = localPath(url, ".") !== null && /does not (?:appear to be a git repository|exist)/.test(stderr);
  if (unplugged || UNREACHABLE.test(stderr)) {
    return new Problem("offline", `${shown} cannot be reached.`, "Your changes are kept here and go out once it can.");
  }
  return new Problem("remote", `Git cannot use ${shown}: ${said}.`, [
    "Check the address.",
    advise("set-remote", "To change it, run `memex remote add`."),
  ]);
}

/** Runs a command that uses the network. Problems: `offline`, `auth`, `remote-silent` and `remote`. */
export async function overNetwork(
  git: Git,
  url: string,
  args: readonly string[],
  options: Pick<GitOptions, "signal" | "expect"> & { config?: Repository["config"] },
): Promise<GitResult> {
  const seconds = Math.min(Math.max(Number(options.config?.get("memex.timeout")) || TIMEOUT_SECONDS, 1), 3600);
  // Stopping git does not stop its HTTP helper, so that gets a limit of its own.
  const env = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: String(Math.ceil(seconds) + 2) };
  try {
    const result = await git(args, {
      signal: options.signal,
      env,
      expect: [0, 1, 2, 128, 141],
      timeoutMs: seconds * 1000,
    });
    if (result.code === 0 || (options.expect?.includes(result.code) && result.text !== "")) return result;
    throw failure(result.stderr, url);
  } catch (error) {
    if (!isProblem(error, "git-timeout")) throw error;
    const cure = "Check the server and the connection. Memex will try again.";
    throw new Problem("remote-silent", `${withoutSecrets(url)} gave no answer for ${seconds} seconds.`, cure);
  }
}

/** The remote's branches as they were last fetched, with their commits. */
export async function knownBranches(
  { git }: Repository,
  { name }: Remote,
  ...filter: string[]
): Promise<Map<string, string>> {
  const folder = `refs/remotes/${name}/`;
  const { text } = await git(["for-each-ref", "--format=%(refname) %(objectname)", ...filter, folder]);
  const rows = text
    .split("\n")
    .filter(Boolean)
    .map((row) => row.slice(folder.length).split(" "));
  return new Map(rows.flatMap(([branch = "", oid = ""]) => (branch === "HEAD" ? [] : [[branch, oid]])));
}

export async function fetchBranches(
  repository: Repository,
  remote: Remote,
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const { git, config } = repository;
  // Progress counts as an answer, so a large transfer is not taken for a hang.
  const flags = ["--progress", "--prune", "--no-tags", "--no-auto-gc", "--no-recurse-submodules"];
  const args = ["fetch", ...flags, "--", remote.name, `+refs/heads/*:refs/remotes/${remote.name}/*`];
  await overNetwork(git, localPath(remote.url, repository.top) ?? remote.url, args, { signal, config });
  return knownBranches(repository, remote);
}

/** The remote branch that the local one is kept in step with. `main` and `master` stand for each other. */
export function upstreamBranch({ config, branch }: Repository, branches: ReadonlyMap<string, string>): string {
  const own = config.get(`branch.${branch}.merge`)?.replace(/^refs\/heads\//, "") ?? branch ?? "";
  const others = USUAL_BRANCHES.includes(branch ?? "") ? USUAL_BRANCHES : [];
  return [own, ...others].find((name) => branches.has(name)) ?? own;
}

/**
 * The branch to start an empty remote with. A clone checks out the one that the remote's HEAD names, so a remote on
 * this computer has its HEAD pointed at ours, and any other is asked which it wants.
 */
export async function firstBranch(
  repository: Repository,
  { url }: Remote,
  own: string,
  signal: AbortSignal,
): Promise<string> {
  const { git, gitAt, config, gitDir, top } = repository;
  const path = localPath(url, top);
  if (path !== null) {
    const bare = existsSync(join(path, "HEAD"));
    if (bare) await gitAt(path)(["symbolic-ref", "HEAD", `refs/heads/${own}`], { expect: [0, 1, 128] });
    return own;
  }
  // Only a clone is told the HEAD of an empty repository.
  const ssh = config.get("core.sshcommand");
  const settings = [`init.defaultBranch=${own}`, ...(ssh ? [`core.sshCommand=${ssh}`] : [])].flatMap((line) => [
    "-c",
    line,
  ]);
  const probe = join(gitDir, "memex", "probe");
  try {
    rmSync(probe, { recursive: true, force: true });
    await overNetwork(git, url, [...settings, "clone", "--no-checkout", "--", url, probe], {
      signal,
      config,
    });
    return (await gitAt(probe)(["symbolic-ref", "--short", "HEAD"])).text.trim();
  } catch (error) {
    // A clone does not read this repository's settings, such as its credentials. The push will tell of any real fault.
    if (!isProblem(error)) throw error;
    return own;
  } finally {
    rmSync(probe, { recursive: true, force: true });
  }
}

/** A push that may pass at the next try: another device has pushed first, or holds the remote's `lock` file. */
export interface Rejection {
  readonly lock: string | null;
}

/** Never forced. Null if the remote took it. */
export async function push(
  repository: Repository,
  remote: Remote,
  branch: string,
  signal: AbortSignal,
): Promise<Rejection | null> {
  const { git, config, head } = repository;
  const args = ["push", "--porcelain", "--progress", "--", remote.name, `${head}:refs/heads/${branch}`];
  const url = localPath(remote.url, repository.top) ?? remote.url;
  const { code, text, stderr } = await overNetwork(git, url, args, { signal, config, expect: [1] });
  if (code === 0) return null;
  const verdict = /^!\t.*\t(.*)$/m.exec(text)?.[1];
  if (verdict === undefined) throw failure(stderr, url);
  if (/^\[rejected\]|failed to (?:update|lock)|cannot lock|incorrect old value|already exists/.test(verdict)) {
    return { lock: /Unable to create '(.{1,500}\.lock)': File exists/.exec(stderr)?.[1] ?? null };
  }
  const said = errorSummary(
    [verdict.replace(/^\[.*?\] \((.*)\)$/, "$1:"), ...(stderr.match(/^remote: .*\S/gm) ?? [])].join("\n"),
  );
  const cure = "The remote must be a bare repository that lets you push to that branch.";
  throw new Problem("remote", `${withoutSecrets(url)} refused the push to ${branch}: ${said}.`, cure);
}

/** The latest commits that two histories share; none if they are unrelated. */
export async function mergeBases({ git }: Repository, a: string, b: string): Promise<string[]> {
  return (await git(["merge-base", "--all", a, b], { expect: [0, 1] })).text.split("\n").filter(Boolean);
}

/** False too if the repository no longer has `commit`. */
export async function contains({ git }: Repository, history: string, commit: string): Promise<boolean> {
  return (
    history === commit ||
    (await git(["merge-base", "--is-ancestor", commit, history], { expect: [0, 1, 128] })).code === 0
  );
}
