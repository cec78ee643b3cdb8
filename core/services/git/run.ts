import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { simpleGit } from "simple-git";
import { explain, fileProblem, Problem } from "../../base/problem.ts";
import type { Environment } from "../../settings/places.ts";
import { missingGit, refuseMacOsStub } from "./installed.ts";

export interface GitOptions {
  readonly input?: string | Buffer;
  /** The exit codes that the caller handles. Any other is a Problem `git`. */
  readonly expect?: readonly number[];
  /** How long git may stay silent before it is stopped, which is a Problem `git-timeout`. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  readonly env?: Environment;
}

export interface GitResult {
  readonly code: number;
  readonly bytes: Buffer;
  /** Standard output, untrimmed. */
  readonly text: string;
  readonly stderr: string;
}

/** Runs one git command. A missing git is a Problem `no-git`. */
export type Git = (args: readonly string[], options?: GitOptions) => Promise<GitResult>;

const TIMEOUT_MS = 120_000;
/** How long a stopped git gets to remove its lock files. */
const PARTING_MS = 500;

/** These would point git at another repository, as they do inside a hook, or change what a path means. */
const MISLEADING =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|CONFIG_PARAMETERS|.*OBJECT_DIRECTOR.*|.*_PATHSPECS)$/;

/** How git tells of this computer's disk. The same words from a remote are about another's. */
const DISK_FAULTS = [
  ["ENOSPC", /^(?!remote:).*(?:No space left on device|Out of diskspace)/m],
  ["EDQUOT", /^(?!remote:).*Disk quota exceeded/m],
  ["EROFS", /^(?!remote:).*Read-only file system/m],
] as const;

const DAMAGED_INDEX =
  /index file (?:corrupt|smaller than expected)|unknown index entry format|malformed name field in the index/;

const UNATTENDED: Environment = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  GCM_INTERACTIVE: "never",
  // ssh asks on the terminal unless it is made to ask a program. This leaves the user's own ssh command as it is.
  SSH_ASKPASS: "false",
  SSH_ASKPASS_REQUIRE: "force",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  // Failures are told apart by their English wording.
  LC_ALL: "C",
  LANGUAGE: "",
};

/** The part of git's complaint that is worth showing, without any password that a URL holds. */
export function errorSummary(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() && !/^hint:|\d+% \(|^remote: *$/.test(line));
  const said = lines.slice(0, 2).map((line) => line.replace(/^(?:fatal|error|remote): */, "").trim());
  return withoutSecrets(said.map((line) => line.replace(/[^.:]$/, "$&.")).join(" "))
    .slice(0, 300)
    .replace(/[.:]$/, "");
}

export function withoutSecrets(text: string): string {
  return text.replaceAll(/(https?:\/\/)[^/\s]*@/gi, "$1").replaceAll(/(:\/\/[^/\s:@]*):[^/\s]*@/g, "$1@");
}

/** The fields of output made with `-z`. */
export function splitNul(result: GitResult): string[] {
  return result.text.split("\0").slice(0, -1);
}

/** A runner for git in a folder. It never prompts, and takes every path literally. */
export function gitIn(dir: string, environment: Environment): Git {
  const inherited = Object.entries(environment).filter(([key, value]) => value !== undefined && !MISLEADING.test(key));
  return (args, options = {}) =>
    run(dir, args, { ...options, env: { ...Object.fromEntries(inherited), ...UNATTENDED, ...options.env } });
}

async function run(dir: string, args: readonly string[], options: GitOptions): Promise<GitResult> {
  const { input, expect = [0], timeoutMs = TIMEOUT_MS, signal, env = {} } = options;
  await refuseMacOsStub(env);
  signal?.throwIfAborted();
  const name = args.find((word) => /^[a-z-]+$/.test(word) && !word.startsWith("-")) ?? "";
  const control = new AbortController();
  const pipes: Readable[] = [];
  const stop = (): void => control.abort();
  // A helper such as ssh can outlive git and keep the pipes open.
  const abandoned = once(control.signal, "abort").then(async () => {
    await sleep(PARTING_MS);
    for (const pipe of pipes) pipe.destroy();
  });
  const deadline = setTimeout(stop, timeoutMs);
  signal?.addEventListener("abort", stop);
  let outcome = { code: -1, bytes: Buffer.alloc(0), stderr: "" };
  try {
    const running = simpleGit({
      baseDir: dir,
      abort: control.signal,
      // The environment is the user's own, and the arguments are built by code.
      allowEnvironment: Object.keys(env),
      allowConfig: ["*"],
      completion: { onClose: true, onExit: false },
      // simple-git leaves standard input open for an empty string, but not for an empty buffer.
      input: () => (typeof input === "string" ? Buffer.from(input) : (input ?? Buffer.alloc(0))),
      errors(_error, { exitCode, stdOut, stdErr }) {
        outcome = { code: exitCode ?? -1, bytes: Buffer.concat(stdOut), stderr: Buffer.concat(stdErr).toString() };
        return undefined;
      },
    })
      .env(env)
      .outputHandler((_binary, stdout, stderr) => {
        for (const pipe of [stdout, stderr] as Readable[]) pipes.push(pipe.on("data", () => deadline.refresh()));
        // simple-git waits 50 ms more for a command that has printed nothing, though its pipes are closed.
        stdout.once("end", () => stdout.emit("data", Buffer.alloc(0)));
      })
      .raw([...args]);
    await Promise.race([running, abandoned]);
  } catch (error) {
    outcome.stderr = explain(error);
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", stop);
  }
  signal?.throwIfAborted();
  if (control.signal.aborted) {
    throw new Problem("git-timeout", `git ${name} gave no answer for ${timeoutMs / 1000} seconds.`, "Try again.");
  }
  // A remote Mac's stand-in says the same through ssh, but the git here then ends with 128.
  const missing = outcome.code !== 0 && outcome.code !== 128 && missingGit(outcome.stderr);
  if (missing) throw missing;
  if (outcome.code < 0 && outcome.stderr === "")
    throw new Problem("git-killed", `git ${name} was killed.`, "Try again.");
  const [diskFault] = DISK_FAULTS.find(([, words]) => outcome.code !== 0 && words.test(outcome.stderr)) ?? [];
  if (diskFault && name !== "push") {
    throw fileProblem(Object.assign(new Error(outcome.stderr), { code: diskFault }), "write", dir);
  }
  if (!expect.includes(outcome.code)) {
    if (DAMAGED_INDEX.test(outcome.stderr)) {
      const cure = `In ${dir}, delete .git/index and run \`git reset\`. That changes no note and no history.`;
      throw new Problem("damaged-index", "Nothing can be committed, as git's index is damaged.", cure);
    }
    const cause = errorSummary(outcome.stderr) || `exit status ${outcome.code}`;
    throw new Problem("git", `git ${name} failed: ${cause}.`, `Run \`git status\` in ${dir} to see more.`);
  }
  return {
    ...outcome,
    get text() {
      return outcome.bytes.toString();
    },
  };
}
