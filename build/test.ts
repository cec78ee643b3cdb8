// npm test, test:capable and test:platforms: get the models and Electron, then run the tests. The last line adds them up.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { devModels } from "./dev-models.ts";
import { ensureElectron } from "./electron.ts";
import { packageApp } from "./packaged-app.ts";

interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

type Suite = (report: string) => Counts | Promise<Counts>;

function runner<Report>(args: readonly string[], report: string, count: (report: Report) => Counts): Counts {
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit", env });
  try {
    const counts = count(JSON.parse(readFileSync(report, "utf8")) as Report);
    return { ...counts, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
  } catch {
    return { passed: 0, failed: 1, skipped: 0 };
  }
}

function vitest(...projects: string[]): Suite {
  const flags = projects.map((name) => `--project=${name}`);
  return (report) =>
    runner<Record<"numPassedTests" | "numFailedTests" | "numTotalTests", number>>(
      [
        "node_modules/vitest/vitest.mjs",
        "run",
        ...flags,
        "--reporter=default",
        "--reporter=json",
        `--outputFile=${report}`,
      ],
      report,
      ({ numPassedTests: passed, numFailedTests: failed, numTotalTests: total }) => ({
        passed,
        failed,
        skipped: total - passed - failed,
      }),
    );
}

function playwright(config: string): Suite {
  return async (report) => {
    await ensureElectron();
    return runner<{ stats: Record<"expected" | "unexpected" | "flaky" | "skipped", number> }>(
      ["node_modules/@playwright/test/cli.js", "test", `--config=${config}`, "--reporter=list,json"],
      report,
      ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }),
    );
  };
}

const CAPABLE = "test/capable/playwright.config.ts";
const capableFromPackage: Suite = (report) => {
  process.env.MEMEX_TEST_APP = join(packageApp(dirname(report)), "memex-app");
  return playwright(CAPABLE)(report);
};

const SUITES: Record<string, Suite[]> = {
  usual: [vitest("fast", "core", "model", "quick-platforms"), playwright("playwright.config.ts")],
  capable: [playwright(CAPABLE), capableFromPackage],
  platforms: [vitest("platforms"), playwright("test/platforms/playwright.config.ts")],
};

const chosen = process.argv[2] ?? "usual";
const suites = SUITES[chosen];
if (!suites) throw new Error(`There are no tests named ${chosen}. Choose from: ${Object.keys(SUITES).join(", ")}.`);
await devModels(chosen === "capable" ? "smollm3-3b" : undefined);
const reports = mkdtempSync(join(tmpdir(), "memex-reports-"));
const total: Counts = { passed: 0, failed: 0, skipped: 0 };
for (const [at, suite] of suites.entries()) {
  const counts = await suite(join(reports, `${at}.json`));
  for (const key of ["passed", "failed", "skipped"] as const) total[key] += counts[key];
}
rmSync(reports, { recursive: true });
console.log(`\n${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exitCode = total.failed > 0 || (process.env.CI && total.skipped > 0) ? 1 : 0;
