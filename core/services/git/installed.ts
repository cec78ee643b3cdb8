import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { Problem } from "../../base/problem.ts";
import type { Environment } from "../../settings/places.ts";

/** What Apple's stand-in for git says, with the cure. */
const STAND_IN = [
  [/^xcode-select: |^xcrun: error: invalid active developer path/m, "Run `xcode-select --install` in Terminal"],
  [/^You have not agreed to the Xcode|^Agreeing to the Xcode/m, "Run `sudo xcodebuild -license` in Terminal"],
] as const;

/** The values of PATH under which git is known to be real. */
const trusted = new Set<string>();

function appleGit(cure: string): Problem {
  const cause = "Git cannot run, as Apple's developer tools are not set up.";
  return new Problem("no-git", cause, `${cure} to keep history and sync.`);
}

/** The Problem `no-git`, if that is why a run of git failed. */
export function missingGit(stderr: string): Problem | null {
  if (/^Error: spawn git E(?:NOENT|ACCES)/.test(stderr)) {
    const cure = "Install it from https://git-scm.com to keep history and sync.";
    return new Problem("no-git", "Git is not installed.", cure);
  }
  const cure = STAND_IN.find(([words]) => words.test(stderr))?.[1];
  return cure ? appleGit(cure) : null;
}

/** Until the developer tools are installed, macOS has a stand-in for git that opens a dialog each time it is run. */
export async function refuseMacOsStub(env: Environment): Promise<void> {
  const { PATH = "" } = env;
  if (process.platform !== "darwin" || trusted.has(PATH)) return;
  const folder = PATH.split(delimiter).find((each) => existsSync(join(each, "git")));
  if (folder === undefined) return;
  const selector = join(folder, "xcode-select");
  if (existsSync(selector)) {
    await promisify(execFile)(selector, ["--print-path"], { env }).catch(() => {
      throw appleGit(STAND_IN[0][1]);
    });
  }
  trusted.add(PATH);
}
