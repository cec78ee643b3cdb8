#!/usr/bin/env node
import { explain, isProblem } from "../../base/problem.ts";
import type { Invocation } from "../process/invocation.ts";
import { parseCapture, quickCapture } from "./quick-capture.ts";
import { Terminal } from "../process/terminal.ts";

/** Runs the `memex` command. Returns 0 for success, 1 for failure and 2 for a usage error. */
async function main(args: readonly string[], invocation: Invocation): Promise<number> {
  try {
    const capture = parseCapture(args);
    if (capture) return await quickCapture(invocation, capture);
    return await (await import("./program.ts")).runProgram(invocation, args);
  } catch (error) {
    const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
    invocation.terminal.warn(
      isProblem(error) ? explain(error) : `This is a bug in Memex; please report it.\n${detail}`,
    );
    return isProblem(error, "usage") ? 2 : 1;
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => {});
void main(process.argv.slice(2), { env: process.env, terminal: new Terminal() }).then(
  (code) => (process.exitCode = code),
);
