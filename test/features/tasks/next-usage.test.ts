import { describe, expect, test } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";
import { devices } from "../sync/devices.ts";
import { edit, headlines, ORDERED, org } from "./fixtures.ts";

const MOVE = org("* Move house", ORDERED, "** NEXT Book the van", "** TODO Pack the books");
const TICKED = MOVE.replace("NEXT", "DONE");
const NO_GIT = { MEMEX_SYNC: "off" };

describe("a file with no #+TODO line whose only NEXT is finished", () => {
  test("is promoted in when an editor did it after init had read the folder", async () => {
    const box = await testSandbox({ init: false, files: { "gtd.org": MOVE }, env: NO_GIT });
    await box.run("init", {});
    edit(box, "gtd.org", "NEXT", "DONE");
    expect((await box.run("promote", {})).promoted).toMatchObject([{ title: "Pack the books" }]);
  });

  test("is promoted in when Memex did it", async () => {
    const box = await testSandbox({ files: { "a.org": MOVE }, env: NO_GIT });
    const { promoted } = await box.run("state", { target: "a.org:5", keyword: "DONE" });
    expect(promoted).toMatchObject([{ title: "Pack the books" }]);
  });

  test("is promoted in when Emacs logged it", async () => {
    const log = 'van\n- State "DONE"       from "NEXT"       [2026-04-13 Mon 11:00]';
    const box = await testSandbox({ files: { "a.org": TICKED.replace("van", log) }, env: NO_GIT });
    expect((await box.run("promote", {})).promoted).toHaveLength(1);
  });

  test("takes NEXT again, though nothing followed at the time and nothing was logged", async () => {
    const files = { "a.org": MOVE.replace(/\*\* TODO.*\n/, "") };
    const box = await testSandbox({ files, env: { ...NO_GIT, MEMEX_AUTO_LOG: "off" } });
    await box.run("promote", {});
    edit(box, "a.org", "NEXT", "DONE");
    await box.run("promote", {});
    box.write("a.org", `${TICKED}* TODO Sweep\n`);
    await box.run("state", { target: "a.org:7", keyword: "NEXT" });
    edit(box, "a.org", "NEXT Sweep", "DONE Sweep");
    await box.run("promote", {});
    expect(headlines(box.read("a.org"))).toContain("** NEXT Pack the books");
  });

  test("is promoted in by a sync that never saw the keyword, and on a fresh clone", async () => {
    const { desk, phone, remote, converge } = await devices();
    phone.push({ "a.org": MOVE });
    phone.push({ "a.org": TICKED });
    const laptop = await testSandbox({ init: false });
    await laptop.run("clone", { url: remote.dir });
    await laptop.run("promote", {});
    await converge();
    for (const box of [desk, laptop]) expect(headlines(box.read("a.org"))).toContain("** NEXT Pack the books");
  });

  test("is told from one that never had it, until a commit shows that it has", async () => {
    const { desk, phone, converge } = await devices({ "a.org": TICKED });
    expect(await desk.run("promote", {})).toMatchObject({ promoted: [], problems: [{ code: "keyword" }] });
    phone.push({ "a.org": `${TICKED}* NEXT Sweep\n` });
    phone.push({ "a.org": `${TICKED}* DONE Sweep\n` });
    await converge();
    expect(headlines(desk.read("a.org"))).toContain("** NEXT Pack the books");
  });
});
