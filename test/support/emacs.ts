import { execFileSync } from "node:child_process";
import type { Outline } from "../../core/formats/org/outline.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { missing, needProgram } from "./programs.ts";

/** Runs real Emacs in batch mode and returns what it printed. */
export function emacs(args: readonly string[], env: NodeJS.ProcessEnv = process.env): string {
  const options = { env: { ...env, LC_ALL: "C.UTF-8" }, maxBuffer: 1 << 30, stdio: "pipe" } as const;
  needProgram("emacs", "emacs-nox");
  try {
    return execFileSync("emacs", ["--batch", ...args], options).toString();
  } catch (error) {
    if (/Cannot open load file.*org-roam/.test(String(error))) missing("org-roam (Debian: elpa-org-roam)");
    throw error;
  }
}

/** Each file's outline as Emacs reads it. */
export function emacsOutlines(paths: readonly string[]): Outline[] {
  const lines = emacs(["-Q", "-l", packageFile("test/support/outline.el"), "-f", "outline-main", ...paths]);
  return lines
    .trimEnd()
    .split("\n")
    .map((line) => {
      const { file: _file, org: _org, coding: _coding, ...outline } = JSON.parse(line);
      return outline as Outline;
    });
}
