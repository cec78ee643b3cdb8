import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Problem } from "../../../core/base/problem.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { devices } from "./devices.ts";

/** Runs `memex sync` with a git that kills it at one command, once `first` has run. */
async function killedAt(desk: Sandbox, command: string, first = ":") {
  const bin = join(desk.home, "bin");
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  mkdirSync(bin, { recursive: true });
  const script = `#!/bin/sh\nGIT="${git}"\nif [ "$1" = ${command} ]; then ${first}; kill -9 $PPID; exit; fi\nexec "$GIT" "$@"\n`;
  writeFileSync(join(bin, "git"), script, { mode: 0o755 });
  expect((await desk.cli(["sync"], { env: { PATH: `${bin}:${desk.env.PATH}` } })).code).toBeNull();
}

it.each([
  [
    "with the files written and the branch's lock left behind",
    "update-ref",
    "touch .git/refs/heads/main.lock .git/HEAD.lock",
  ],
  ["with the branch moved and the index not", "update-ref", '"$GIT" "$@"'],
  ["in a fetch that leaves its lock behind", "fetch", "touch .git/refs/remotes/origin/main.lock"],
])("recovers from a kill %s", async (_, command, first) => {
  const { desk, phone, converge } = await devices({ "a.org": "* A\none\n* B\n" });
  phone.push({ "a.org": "* A\ntwo\n* B\n" });
  await killedAt(desk, command, first);
  desk.write("a.org", `${desk.read("a.org")}after\n`);
  await converge();
  expect(desk.read("a.org")).toBe("* A\ntwo\n* B\nafter\n");
  expect(readdirSync(desk.path(".git"), { recursive: true }).filter((name) => String(name).endsWith(".lock"))).toEqual(
    [],
  );
});

it("clears the lock that a killed push left in a remote on this computer, but no foreign index.lock", async () => {
  const { desk, remote, sync } = await devices();
  desk.write("a.org", "* A\n");
  const lock = join(remote.dir, "refs/heads/main.lock");
  await killedAt(desk, "push", `touch "${lock}"`);
  expect([(await sync()).state, existsSync(lock)]).toEqual(["synced", false]);
  await killedAt(desk, "status");
  desk.write(".git/index.lock", "");
  expect([(await sync()).state, desk.has(".git/index.lock")]).toEqual(["paused", true]);
});

it("merges what the user did in a half-written folder with the rest, across files", async () => {
  const { desk, phone, sync, converge } = await devices({
    "a.org": "* A\none\n",
    "b.org": "* Moved\nold\n",
    "c.org": "* C\n",
  });
  phone.push({ "a.org": "* A\ntwo\n", "b.org": "* Moved\nnew\n" });
  const { writer } = desk.memex;
  const replace = writer.replace.bind(writer);
  writer.replace = (file, ...bytes) => {
    if (file === "b.org") throw new Problem("disk-full", "The disk is full.", "");
    return replace(file, ...bytes);
  };
  expect([(await sync()).state, desk.read("a.org")]).toEqual(["paused", "* A\ntwo\n"]);
  writer.replace = replace;
  desk.write("a.org", "* A\nthree\n");
  desk.write("b.org", "* B\n");
  desk.write("c.org", "* C\n** Moved\nold\n");
  await converge();
  expect(["a.org", "b.org", "c.org"].map((file) => desk.read(file))).toEqual([
    "* A\nthree\n",
    "* B\n",
    "* C\n** Moved\nnew\n",
  ]);
});
