import { execFileSync } from "node:child_process";

/** Runs the npm that started this script. On Windows, `npm` itself is a batch file, which needs a shell. */
export function npm(args: readonly string[], cwd = "."): string {
  const script = process.env.npm_execpath;
  if (!script) throw new Error("Start this with `npm run`.");
  return execFileSync(process.execPath, [script, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 26,
    stdio: ["ignore", "pipe", "inherit"],
  });
}
