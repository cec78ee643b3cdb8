// npm run package:check -- [app|pack|git…]: uses each way of installing Memex from outside the checkout. Linux only.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { devModels } from "./dev-models.ts";
import { packageApp } from "./packaged-app.ts";

const scratch = mkdtempSync(join(tmpdir(), "memex-packages-"));
const models = await devModels();

function run(program: string, args: readonly string[], cwd = ".", env: NodeJS.ProcessEnv = {}): string {
  const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8" } as const;
  return execFileSync(program, args, { ...options, stdio: ["ignore", "pipe", "inherit"] });
}

/** The main job: a real model files a note, which is committed and found. */
function fileNote(name: string, command: string, ...lead: string[]): void {
  const home = mkdtempSync(join(scratch, "home-"));
  const env = { ...models, MEMEX_DIR: join(home, "memex"), MEMEX_STATE_DIR: home, XDG_CONFIG_HOME: home };
  const memex = (...args: string[]): string => run(command, [...lead, ...args], home, env);
  memex("init");
  const receipt = memex("note", "so apparently the rear tyre on my bike takes 5 bar");
  assert.match(receipt, /smollm2-360m/);
  assert.match(readFileSync(join(env.MEMEX_DIR, "notes/notes.org"), "utf8"), /^- .*5 bar/m);
  assert.equal(run("git", ["status", "--porcelain"], env.MEMEX_DIR), "");
  assert.match(memex("search", "tyre"), /notes\/notes\.org/);
  console.log(`${name}: ${receipt.replaceAll(/\s+/g, " ")}`);
}

function install(name: string, source: string): void {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run("npm", ["install", source], project);
  fileNote(name, join(project, "node_modules/.bin/memex"));
}

const CHECKS: Record<string, () => void> = {
  app() {
    const app = packageApp(scratch);
    fileNote("app's command", join(app, "resources/bin/memex"));
    console.log(run("npx", ["playwright", "test", "main-job"], ".", { MEMEX_TEST_APP: join(app, "memex-app") }));
  },
  pack() {
    const tarball = run("npm", ["pack", "--silent", "--pack-destination", scratch]).trim().split("\n").at(-1);
    install("pack", join(scratch, tarball ?? ""));
  },
  git: () => install("git", `git+${pathToFileURL(process.cwd()).href}`),
};

try {
  const chosen = process.argv.slice(2);
  for (const [name, check] of Object.entries(CHECKS)) if (chosen.length === 0 || chosen.includes(name)) check();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
