import { renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import type { Agent } from "../../../core/features/background.ts";
import { Problem } from "../../../core/base/problem.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

async function setUp(files: Record<string, string> = { "a.org": "* a\n" }) {
  const box = await testSandbox({ init: false, files });
  const changed = new Set<string>();
  let agent!: Agent;
  const running = await testAgent(box, { features: [(_, given) => (agent = given)], timing: { retry: 20 } });
  agent.onChange((names) => names.forEach((name) => changed.add(name)));
  return { box, changed, agent, running };
}

test("saves, renames, new folders and deletions are reported, and droppings are not", async () => {
  const { box, changed } = await setUp({ "a.org": "* a\n", "b.org": "* b\n", "c.org": "* c\n" });
  for (const file of ["#a.org#", "a.org~", ".hidden/x.org", "song.mp3", "photo.png", "a.org", "b.tmp", "new/deep/d.md"])
    box.write(file, "* x\n");
  renameSync(box.path("b.tmp"), box.path("b.org"));
  rmSync(box.path("c.org"));
  await eventually(() =>
    expect([...changed].sort()).toEqual(["a.org", "b.org", "c.org", "new/deep/d.md", "photo.png"]),
  );
});

test("a folder that appears later is watched", async () => {
  const { box, changed } = await setUp({});
  let saves = 0;
  await eventually(() => {
    box.write("a.org", `* ${saves++}\n`);
    expect([...changed]).toEqual(["a.org"]);
  });
});

test("a task never runs twice at once, and triggers during a run cause one more", async () => {
  const { agent } = await setUp();
  const ends: (() => void)[] = [];
  const trigger = agent.task("slow", () => new Promise((resolve) => ends.push(resolve)));
  for (let times = 0; times < 3; times++) trigger();
  expect(ends).toHaveLength(1);
  ends[0]!();
  await eventually(() => expect(ends).toHaveLength(2));
  ends[1]!();
});

test("a task that keeps failing is reported once", async () => {
  const { box, agent } = await setUp();
  let runs = 0;
  const failing = agent.task("filing", () => Promise.reject(new Problem(`fault-${runs++}`, "It broke.", "Mend it.")));
  agent.every(5, failing);
  await eventually(() => expect(runs).toBeGreaterThan(3));
  expect(box.notices).toMatchObject([{ level: "attention", body: "It broke. Mend it." }]);
});

test("cancelling stops a run without a notice", async () => {
  const { box, agent, running } = await setUp();
  const ended: unknown[] = [];
  box.memex.events.on("work", ({ progress }) => ended.push(progress));
  agent.task("long", (job) => {
    job.progress({ label: "Working" });
    return new Promise((_, reject) => job.signal.addEventListener("abort", () => reject(job.signal.reason)));
  })();
  running.cancel("long");
  await eventually(() => expect(ended).toEqual([{ label: "Working" }, null]));
  expect(box.notices).toEqual([]);
});
