import { renameSync } from "node:fs";
import { expect, it } from "vitest";
import type { SyncStatus } from "../../../core/base/events.ts";
import { syncBackground } from "../../../core/features/sync/background.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";
import { bareRemote, devices, subjects } from "./devices.ts";

const features = [syncBackground];

function watchStates(desk: Sandbox): SyncStatus["state"][] {
  const states: SyncStatus["state"][] = [];
  desk.memex.events.on("sync", ({ state }) => states.push(state));
  return states;
}

it("syncs at start, after a change and on the timer, and tells of a clash once", async () => {
  const { desk, phone, remote } = await devices({ "a.org": "* A\nMay\n" });
  phone.push({ "a.org": "* A\nJune\n" });
  desk.write("a.org", "* A\nJuly\n");
  const states = watchStates(desk);
  await testAgent(desk, { features, timing: { commit: 100, sync: 1000 } });
  await eventually(() => expect(states.slice(0, 2)).toEqual(["syncing", "synced"]));
  desk.write("b.org", "* B\n");
  await eventually(() => expect(remote.git("show", "main:b.org")).toBe("* B"));
  phone.pull();
  phone.push({ "c.org": "* C\n" });
  await eventually(() => expect(desk.has("c.org")).toBe(true));
  expect(desk.notices.map(({ title }) => title)).toEqual(["Two devices changed the same thing"]);
});

it("backs off quietly while offline, commits meanwhile, and syncs when the network returns", async () => {
  const { desk, remote } = await devices();
  renameSync(remote.dir, `${remote.dir}.away`);
  const states = watchStates(desk);
  const agent = await testAgent(desk, { features, timing: { commit: 100, retry: 3_600_000 } });
  await eventually(() => expect(states.at(-1)).toBe("offline"));
  desk.write("a.org", "* A\n");
  await eventually(() => expect(desk.git("status", "--porcelain")).toBe(""));
  renameSync(`${remote.dir}.away`, remote.dir);
  agent.wake();
  await eventually(() => expect(remote.git("show", "main:a.org")).toBe("* A"));
  expect(desk.notices).toEqual([]);
});

it("neither pushes nor commits an adopted folder's old files until the user agrees", async () => {
  const desk = await testSandbox({ init: false, files: { "old.org": "* Old\n" } });
  const remote = bareRemote(desk);
  await desk.run("remote add", { url: remote.dir });
  await testAgent(desk, { features, timing: { commit: 100, retry: 100 } });
  await eventually(() => expect(desk.notices[0]?.body).toContain(`private ones included, to ${remote.dir}`));
  desk.write("new.org", "* New\n");
  await eventually(() => expect(desk.git("ls-files")).toBe("new.org\n"));
  expect([subjects(desk), remote.git("for-each-ref")]).toEqual([["edit: save changes to 1 file"], ""]);
  await desk.run("init", { adopt: true });
  await eventually(() => expect(remote.git("show", "main:old.org")).toBe("* Old"));
});
