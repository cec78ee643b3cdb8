// A script stands in for ssh, so that git takes a repository in the sandbox for one on the network.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";
import { bareRemote } from "./devices.ts";

async function overSsh(script: string) {
  const desk = await testSandbox();
  const remote = bareRemote(desk, "master");
  const ssh = join(desk.home, "ssh");
  writeFileSync(ssh, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  desk.git("config", "core.sshCommand", ssh);
  await desk.run("remote add", { url: `me@server.invalid:${remote.dir}` });
  return { desk, remote };
}

it("starts an empty remote on the network with the branch that its HEAD names", async () => {
  const { desk, remote } = await overSsh('for last; do :; done; exec sh -c "$last"');
  for (const file of ["a.org", "b.org"]) {
    desk.write(file, "* A\n");
    expect(await desk.run("sync", {})).toMatchObject({ state: "synced" });
  }
  expect([remote.git("branch"), remote.git("show", "master:b.org")]).toEqual(["* master", "* A"]);
});

it.each([
  ["ssh: Could not resolve hostname server.invalid: Name or service not known", "offline", "cannot be reached"],
  ["ssh: connect to host server.invalid port 22: Connection refused", "offline", "cannot be reached"],
  ["me@server.invalid: Permission denied (publickey).", "paused", "Authentication failed"],
  ["Host key verification failed.", "paused", "does not trust the host"],
  ["ERROR: Repository not found.", "paused", "Repository not found"],
])("reads “%s” as %s", async (said, state, reason) => {
  const { desk } = await overSsh(`echo "${said}" >&2; exit 255`);
  expect(await desk.run("sync", {})).toMatchObject({ state, reason: expect.stringContaining(reason) });
});

it("ends the command when ssh hangs", async () => {
  const { desk } = await overSsh("trap '' INT; exec cat 3>&1 >/dev/null");
  desk.git("config", "memex.timeout", "1");
  const { code, json } = await desk.cli(["sync", "--json"]);
  expect([code, json.state]).toEqual([1, "paused"]);
  expect(json.reason).toContain("gave no answer");
});
