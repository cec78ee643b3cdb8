import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import type { Sandbox, SandboxOptions } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

/** A plain git clone, or with `bare` the remote itself. */
export class Clone {
  readonly dir: string;
  private readonly desk: Sandbox;

  constructor(desk: Sandbox, name: string) {
    this.desk = desk;
    this.dir = join(desk.home, name);
  }

  git(...args: string[]): string {
    return this.desk.git("-C", this.dir, ...args).trim();
  }

  has(file: string): boolean {
    return existsSync(join(this.dir, file));
  }

  read(file: string): string {
    return readFileSync(join(this.dir, file), "utf8");
  }

  write(file: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.dir, file)), { recursive: true });
    writeFileSync(join(this.dir, file), content);
  }

  push(files: Record<string, string | Buffer> = {}, target = "HEAD"): void {
    for (const [file, content] of Object.entries(files)) this.write(file, content);
    this.git("add", "-A");
    this.git("commit", "-m", "From the phone");
    this.git("push", "origin", target);
  }

  pull(): void {
    this.git("pull", "--ff-only");
  }
}

export function bareRemote(desk: Sandbox, branch = "main"): Clone {
  const remote = new Clone(desk, "remote.git");
  execFileSync("git", ["init", "-q", "--bare", "-b", branch, remote.dir], { env: desk.env });
  return remote;
}

export function subjects(desk: Sandbox): string[] {
  return desk.git("log", "--format=%s").trim().split("\n");
}

/** A desktop with Memex and a phone without, in step through a bare remote. */
export async function devices(files: SandboxOptions["files"] = {}, options: SandboxOptions = {}) {
  const desk = await testSandbox({ ...options, files });
  const remote = bareRemote(desk);
  await desk.run("remote add", { url: remote.dir });
  const sync = (accept = false) => desk.run("sync", { accept });
  expect(await sync()).toMatchObject({ state: "synced" });
  const phone = new Clone(desk, "phone");
  desk.git("clone", remote.dir, phone.dir);

  /** Syncs, and checks that the folder is clean and that the phone then has the same. */
  async function converge(accept = false) {
    const outcome = await sync(accept);
    expect(outcome).toMatchObject({ state: "synced" });
    phone.pull();
    expect(desk.git("status", "--porcelain", "--untracked-files=no")).toBe("");
    expect(phone.git("rev-parse", "HEAD")).toBe(desk.git("rev-parse", "HEAD").trim());
    return outcome;
  }
  return { desk, phone, remote, sync, converge };
}

/** Two computers with Memex, in step through a bare remote. The laptop's clock is an hour ahead. */
export async function computers(files: SandboxOptions["files"] = {}, desks: SandboxOptions = {}, laptops = desks) {
  const desk = await testSandbox({ ...desks, files });
  const remote = bareRemote(desk);
  await desk.run("remote add", { url: remote.dir });
  await desk.run("sync", {});
  const laptop = await testSandbox({ clock: () => new Date(Date.now() + 3_600_000), ...laptops, init: false });
  await laptop.run("clone", { url: remote.dir });

  /** Syncs until both have the same, and returns the files that the merge flagged. */
  async function meet() {
    const flagged = [];
    for (const box of [desk, laptop, desk]) {
      const outcome = await box.run("sync", {});
      expect(outcome).toMatchObject({ state: "synced" });
      flagged.push(...outcome.flagged);
    }
    expect(laptop.git("rev-parse", "HEAD")).toBe(desk.git("rev-parse", "HEAD"));
    return flagged;
  }
  return { desk, laptop, meet };
}

/** Installs a shell script as a git hook. */
export function hook(gitDir: string, name: string, script: string): void {
  mkdirSync(join(gitDir, "hooks"), { recursive: true });
  writeFileSync(join(gitDir, "hooks", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}
