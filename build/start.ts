// `npm start`: runs the built app from the checkout.
import { spawn } from "node:child_process";
import { packageFile } from "../core/base/package-files.ts";
import { explain, isProblem, Problem } from "../core/base/problem.ts";
import { readSystemWarnings, writeSystemWarnings } from "../core/services/desktop/system-warnings.ts";
import { ensureElectron } from "./electron.ts";
import { sandboxProblem } from "./sandbox.ts";

try {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Problem(
      "no-display",
      "There is no display here, so the Memex app cannot open.",
      "The command line does the same work: try `npm run demo`, or `node dist/memex.cjs --help`.",
    );
  }
  const { executable, args } = await ensureElectron();
  console.error("Memex is starting in the tray. Quit it there, or press Ctrl+C.");
  // VS Code's terminal sets this, and it would make Electron plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(executable, [...args, packageFile("."), ...process.argv.slice(2)], { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => app.kill(signal));
  app.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    // Only an abort tells: an AppArmor profile may allow Electron what other programs are refused.
    const problem = ["SIGTRAP", "SIGABRT", "SIGILL"].includes(signal ?? "") && sandboxProblem(executable);
    if (!problem) return;
    console.error(explain(problem));
    writeSystemWarnings(process.env, { ...readSystemWarnings(process.env), [problem.code]: explain(problem) });
  });
} catch (error) {
  if (!isProblem(error)) throw error;
  console.error(explain(error));
  process.exitCode = 1;
}
