import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";

const PLAN = "* One\n* Two\n* Three\n";

/** Two computers that are in step through a bare repository. */
async function twoComputers() {
  const here = await testSandbox({ files: { "plan.org": PLAN } });
  const remote = join(here.home, "remote.git");
  here.git("init", "--bare", "-b", "main", remote);
  here.git("remote", "add", "origin", remote);
  await here.run("capture", { text: "an idea" });
  await here.run("sync", {});
  const there = await testSandbox({ init: false });
  here.git("clone", remote, there.dir);
  const arrive = async () => {
    await there.run("sync", {});
    await here.run("sync", {});
    return (await here.run("log", {})).actions[0]!;
  };
  return { here, there, arrive };
}

describe("a sync", () => {
  it("is listed with its words, and undone only by name, on every device, keeping later edits", async () => {
    const { here, there, arrive } = await twoComputers();
    there.write("plan.org", "* One\nfrom the phone\n* Two\n* Three\n* Four\n");
    const synced = await arrive();
    expect(synced).toMatchObject({ kind: "sync", words: ["from the phone", "Four"], undoable: true });
    expect(await here.run("undo", {})).toMatchObject({ files: ["inbox.org"] });

    here.write("plan.org", here.read("plan.org").replace("* Two\n", "* Two\nmine\n"));
    await here.run("undo", { id: synced.id });
    await here.run("sync", {});
    await there.run("sync", {});
    expect(there.read("plan.org")).toBe("* One\n* Two\nmine\n* Three\n");
  });

  it("is not undone if it brought a private tag", async () => {
    const { here, there, arrive } = await twoComputers();
    there.write("plan.org", PLAN.replace("Two", "Two :@personal:"));
    await expect(here.run("undo", { id: (await arrive()).id })).rejects.toMatchObject({ code: "not-undoable" });
    expect(here.read("plan.org")).toContain("@personal");
  });

  it("keeps a title that it made private out of a later undo's commit message", async () => {
    const { here, there, arrive } = await twoComputers();
    here.write("a.org", "* Clinic\n** TODO Collect the sertraline\n");
    await here.run("task note", { tasks: ["a.org:2"], to: "On Monday" });
    await here.run("sync", {});
    await there.run("sync", {});
    there.write("a.org", there.read("a.org").replace("Clinic", "Clinic :@personal:"));
    await arrive();
    await here.run("undo", {});
    expect(here.git("log", "-1", "--format=%B").trim()).toBe("undo: take back a change to a private entry");
  });

  it("loses no capture by removing it, but what it brought can be overwritten and restored", async () => {
    const { here, there, arrive } = await twoComputers();
    there.write("inbox.org", there.read("inbox.org").replace(/^\* an idea[^]*/m, ""));
    there.write("plan.org", `${PLAN}* From the phone\n`);
    await arrive();
    here.write("inbox.org", `${here.read("inbox.org")}* typed here\n`);
    here.write("plan.org", `* Zero\n${PLAN}`);
    expect(await here.run("restore", {})).toMatchObject({ files: ["plan.org"] });
    expect(here.read("plan.org")).toBe(`* Zero\n${PLAN}* From the phone\n`);
  });
});
