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
