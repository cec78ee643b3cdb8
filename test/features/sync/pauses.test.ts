import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import type { Sandbox } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { devices, hook, subjects } from "./devices.ts";

const MANY = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`many/${at}.org`, `* Note ${at}\n`]));

/** Also checks that a capture still lands. */
async function expectPause(desk: Sandbox, reason: RegExp) {
  expect(await desk.run("sync", {})).toMatchObject({ state: "paused", reason: expect.stringMatching(reason) });
  expect(await desk.run("remote status", {})).toMatchObject({ state: "paused", reason: expect.stringMatching(reason) });
  expect(await desk.run("capture", { text: "Still works" })).toMatchObject({ waiting: false });
}

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}/notes.git`;
}

const direct = () => testSandbox({ env: { no_proxy: "127.0.0.1", NO_PROXY: "127.0.0.1" } });

describe("a remote in trouble", () => {
  it("names a lock that another device left there, leaves it alone, and goes on once it is gone", async () => {
    const { desk, remote, converge } = await devices();
    remote.write("refs/heads/main.lock", "");
    desk.write("a.org", "* A\n");
    await expectPause(desk, /is locked.*delete .*remote\.git.*refs\/heads\/main\.lock there/);
    rmSync(join(remote.dir, "refs/heads/main.lock"));
    await converge();
  });

  it("is offline while it is out of reach, and commits go on", async () => {
    const { desk, remote, converge } = await devices();
    renameSync(remote.dir, `${remote.dir}.away`);
    desk.write("a.org", "* A\n");
    const { code, json } = await desk.cli(["sync", "--json"]);
    expect([code, json.state, typeof json.lastSuccess, subjects(desk)[0]]).toEqual([
      1,
      "offline",
      "string",
      "edit: save changes to 1 file",
    ]);
    renameSync(`${remote.dir}.away`, remote.dir);
    await converge();
  });

  it("pauses on failed authentication, without asking for or showing a password", async () => {
    const desk = await direct();
    const address = await serve((_, response) => response.writeHead(401, { "WWW-Authenticate": "Basic" }).end());
    for (const url of [`http://${address}`, `http://me:hunter2@${address}`]) {
      await desk.run("remote add", { url });
      await expectPause(desk, /^Authentication failed/);
      expect(JSON.stringify([await desk.run("remote status", {}), await desk.run("remote test", {})])).not.toContain(
        "hunter2",
      );
    }
  });

  it("pauses when it hangs, and commits meanwhile", async () => {
    const desk = await direct();
    let asked = () => {};
    const hanging = new Promise<void>((resolve) => (asked = resolve));
    await desk.run("remote add", { url: `http://${await serve(() => asked())}` });
    desk.git("config", "memex.timeout", "2");
    const syncing = desk.run("sync", {});
    await hanging;
    await desk.run("note", { text: "TODO Meanwhile" });
    expect(desk.git("show", "HEAD:gtd.org")).toContain("Meanwhile");
    expect(await syncing).toMatchObject({
      state: "paused",
      reason: expect.stringContaining("no answer for 2 seconds"),
    });
  });

  it("pauses when it declines the push", async () => {
    const { desk, remote } = await devices();
    hook(remote.dir, "pre-receive", "echo Over quota >&2; exit 1");
    desk.write("a.org", "* A\n");
    await expectPause(desk, /refused the push to main: .*Over quota/);
  });
});

describe("the user's own work with git", () => {
  it("pauses on a detached HEAD", async () => {
    const { desk, converge } = await devices();
    desk.git("checkout", "--detach");
    await expectPause(desk, /detached HEAD/);
    desk.git("switch", "-");
    await converge();
  });

  it("pauses during a rebase, and leaves it as it is", async () => {
    const { desk } = await devices({ "a.org": "* A\n" });
    expect(() => desk.git("rebase", "--exec", "false", "HEAD~1")).toThrow();
    const head = desk.git("rev-parse", "HEAD");
    await expectPause(desk, /rebase is in progress/);
    await desk.run("sync", {});
    expect([desk.git("rev-parse", "HEAD"), desk.has(".git/rebase-merge")]).toEqual([head, true]);
  });

  it("pauses on staged work, which stays staged", async () => {
    const { desk, phone } = await devices();
    phone.push({ "b.org": "* B\n" });
    desk.write("a.org", "* A\n");
    desk.git("add", "a.org");
    await expectPause(desk, /staged changes to a.org/);
    expect([desk.git("diff", "--cached", "--name-only"), desk.has("b.org")]).toEqual(["a.org\n", false]);
  });

  it("pauses on a foreign index.lock, and never removes it", async () => {
    const { desk } = await devices();
    desk.write(".git/index.lock", "");
    await expectPause(desk, /index\.lock/);
    expect(desk.has(".git/index.lock")).toBe(true);
  });

  it("says so when git finds the disk full, and goes on once it is not", async () => {
    const { desk } = await devices();
    desk.write("a.org", "* A\n");
    // A filter that git must run stands in for the disk.
    desk.write(".git/info/attributes", "a.org filter=full\n");
    desk.git("config", "filter.full.clean", "echo 'write error: No space left on device' >&2; false");
    desk.git("config", "filter.full.required", "true");
    await expectPause(desk, /the disk is full\. Free some space/);
    desk.git("config", "--remove-section", "filter.full");
    expect(await desk.run("sync", {})).toMatchObject({ state: "synced" });
  });

  it("waits for a file that has unsaved changes in Emacs, writing nothing", async () => {
    const { desk, phone, converge } = await devices();
    phone.push({ "a.org": "* A\n", "gtd.org": "* Changed\n" });
    symlinkSync(`me@${hostname()}.${process.pid}`, desk.path(".#gtd.org"));
    await expectPause(desk, /gtd.org has unsaved changes/);
    expect(desk.has("a.org")).toBe(false);
    rmSync(desk.path(".#gtd.org"));
    await converge();
  });
});

describe("what needs the user's word", () => {
  it("pauses on a mass deletion here, committed by hand or not", async () => {
    const { desk, phone, converge } = await devices(MANY);
    rmSync(desk.path("many"), { recursive: true });
    await expectPause(desk, /^12 of 15 files were deleted here/);
    desk.git("commit", "-am", "By hand");
    await expectPause(desk, /^12 of 15 files were deleted here/);
    await converge(true);
    expect(phone.has("many")).toBe(false);
  });

  it("remembers a deletion that was accepted offline", async () => {
    const { desk, remote, sync, converge } = await devices(MANY);
    rmSync(desk.path("many"), { recursive: true });
    renameSync(remote.dir, `${remote.dir}.away`);
    expect((await sync(true)).state).toBe("offline");
    renameSync(`${remote.dir}.away`, remote.dir);
    await converge();
  });

  it("pauses on an incoming mass deletion, but not on a moved folder", async () => {
    const { desk, phone, converge } = await devices(MANY);
    renameSync(desk.path("many"), desk.path("moved"));
    await converge();
    phone.git("rm", "-r", "moved");
    phone.push();
    await expectPause(desk, /deleted on another device/);
    expect([desk.has("moved/0.org"), (await desk.run("remote status", {})).acceptable]).toEqual([true, true]);
    await converge(true);
    expect(desk.has("moved/0.org")).toBe(false);
  });

  it("pauses on unrelated history, and unites the two when told to", async () => {
    const { remote } = await devices({ "gtd.org": "* Theirs\n" });
    const other = await testSandbox({ files: { "gtd.org": "* Ours\n" } });
    await other.run("remote add", { url: remote.dir });
    await expectPause(other, /unrelated/);
    expect(await other.run("sync", { accept: true })).toMatchObject({ state: "synced", flagged: [] });
    expect(other.read("gtd.org")).toBe("* Ours\n* Theirs\n");
  });

  it("pauses on rewritten history for as long as it stands", async () => {
    const { desk, phone, converge } = await devices({ "a.org": "* A\n" });
    phone.git("reset", "--hard", "HEAD~1");
    phone.push({ "b.org": "* B\n" }, "+HEAD");
    for (let tries = 0; tries < 2; tries++) await expectPause(desk, /history on the remote has been rewritten/);
    await converge(true);
    expect([phone.has("a.org"), desk.has("b.org")]).toEqual([true, true]);
  });

  it("pauses while the folder is missing", async () => {
    const { desk, sync } = await devices();
    renameSync(desk.dir, `${desk.dir}.away`);
    expect(await sync()).toMatchObject({ state: "paused", reason: expect.stringContaining("does not exist") });
    expect(existsSync(desk.dir)).toBe(false);
  });

  it("writes nothing through a link that leaves the folder, and makes no such link unasked", async () => {
    const { desk, phone, sync } = await devices();
    const outside = join(desk.home, "outside");
    mkdirSync(outside);
    symlinkSync(outside, join(phone.dir, "link"));
    phone.push();
    await expectPause(desk, /link that leads out/);
    rmSync(join(phone.dir, "link"));
    phone.push({ "mine/a.org": "* A\n" });
    symlinkSync(outside, desk.path("mine"));
    expect(await sync(true)).toMatchObject({
      state: "paused",
      reason: expect.stringContaining("outside the memex folder"),
    });
    expect(existsSync(join(outside, "a.org"))).toBe(false);
  });
});
