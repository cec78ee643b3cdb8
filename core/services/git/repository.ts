import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";
import { errorSummary, splitNul, type Git, gitIn } from "./run.ts";

/** The repository that holds the memex folder, as it was when it was looked at. */
export interface Repository {
  /** Runs at the top of the work tree, so its paths start with `prefix`. */
  readonly git: Git;
  readonly top: string;
  /** Runs git in another folder. */
  readonly gitAt: (dir: string) => Git;
  /** The memex folder's path in the repository, with a final slash; empty when it is the top. */
  readonly prefix: string;
  readonly gitDir: string;
  /** Where refs and objects are. It differs from `gitDir` in a linked work tree. */
  readonly commonDir: string;
  /** Without `refs/heads/`; null on a detached HEAD. */
  readonly branch: string | null;
  /** Null before the first commit. */
  readonly head: string | null;
  /** Section and key names are in lower case. */
  readonly config: ReadonlyMap<string, string>;
  /** `Name <address>`, from git's settings, else made from the user's name in Memex. */
  readonly identity: string;
}

const OPERATIONS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["BISECT_LOG", "bisect"],
] as const;

function identityOf({ environment, user }: Settings, config: ReadonlyMap<string, string>): string {
  const first = (...choices: (string | undefined)[]): string | undefined =>
    choices.map((choice) => choice?.replaceAll(/[<>\p{Cc}]/gu, "").trim()).find(Boolean);
  const name = first(environment.GIT_AUTHOR_NAME, config.get("user.name"), user) ?? "Memex";
  const address = first(environment.GIT_AUTHOR_EMAIL, config.get("user.email"), environment.EMAIL);
  return `${name} <${address ?? "memex@localhost"}>`;
}

/** Arguments for which `rev-parse` prints the commit and then the ref, or fails before the first commit. */
const HEAD = ["HEAD", "--symbolic-full-name", "HEAD", "--"];

async function headFrom(git: Git, lines: readonly string[] | null): Promise<Pick<Repository, "branch" | "head">> {
  const ref = lines?.[1] ?? (await git(["symbolic-ref", "HEAD"])).text.trim();
  return { branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? null, head: lines?.[0] ?? null };
}

/** Whether git's own files plainly show the same branch and commit. A packed ref does not, and git must be asked. */
function hasSameHead({ gitDir, commonDir, branch, head }: Repository): boolean {
  try {
    const [named, commit] = [join(gitDir, "HEAD"), join(commonDir, `refs/heads/${branch}`)];
    return (
      readFileSync(named, "utf8") === `ref: refs/heads/${branch}\n` && readFileSync(commit, "utf8") === `${head}\n`
    );
  } catch {
    return false;
  }
}

export async function withPresentHead(repository: Repository): Promise<Repository> {
  if (hasSameHead(repository)) return repository;
  const { code, text } = await repository.git(["rev-parse", ...HEAD], { expect: [0, 128] });
  return { ...repository, ...(await headFrom(repository.git, code === 0 ? text.split("\n") : null)) };
}

/** Null if the folder is in no repository. Without git, that is a Problem `no-git`. */
export async function findRepository(settings: Settings): Promise<Repository | null> {
  const git = gitIn(settings.dir, settings.environment);
  const places = ["--show-toplevel", "--show-prefix", "--absolute-git-dir", "--git-common-dir"];
  const [found, listed] = await Promise.all([
    git(["rev-parse", ...places, ...HEAD], { expect: [0, 128] }),
    git(["config", "--list", "-z"]),
  ]);
  if (found.stderr.includes("not a git repository (or any")) return null;
  const [top, prefix = "", gitDir, commonDir, ...headLines] = found.text.split("\n");
  if (!top || !gitDir || !commonDir) {
    const cure = `Run \`git status\` in ${settings.dir} and follow its advice.`;
    throw new Problem("git", `Git cannot open the repository: ${errorSummary(found.stderr)}.`, cure);
  }

  const config = new Map(
    splitNul(listed).map((row) => {
      const [key = "", ...value] = row.split("\n");
      return [key, value.length > 0 ? value.join("\n") : "true"];
    }),
  );
  return {
    git: gitIn(top, settings.environment),
    gitAt: (dir) => gitIn(dir, settings.environment),
    top,
    prefix,
    gitDir,
    commonDir: resolve(settings.dir, commonDir),
    ...(await headFrom(git, found.code === 0 ? headLines : null)),
    config,
    identity: identityOf(settings, config),
  };
}

export function isOn(repository: Repository, key: string, unset: boolean): boolean {
  const value = repository.config.get(key);
  return value === undefined ? unset : !/^(?:false|no|off|0|)$/i.test(value);
}

/** Why Memex must not commit now: the user is in the middle of their own work with git. */
export function whyCannotCommit({ gitDir, branch, top }: Repository): Problem | null {
  const operation = OPERATIONS.find(([mark]) => existsSync(join(gitDir, mark)))?.[1];
  if (operation) {
    return new Problem("git-operation", `A git ${operation} is in progress in ${top}.`, "Finish or abort it.");
  }
  if (branch !== null) return null;
  return new Problem("detached", "The repository has a detached HEAD.", "Return to your branch with `git switch -`.");
}
