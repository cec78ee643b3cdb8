import { expect, test } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";
import { lockInEmacs } from "../filing/setting.ts";
import { rmSync } from "node:fs";

const TEXT = "The plumber comes through the side gate";

async function setUp() {
  let now = new Date();
  const box = await testSandbox({ clock: () => now, env: { MEMEX_SYNC: "off" } });
  return {
    box,
    /** Returns a function that saves the file as it is now, as an editor with an old buffer would. */
    buffer: (file: string) => {
      const text = box.read(file);
      return () => box.write(file, `${text}* Typed in Emacs\n`);
    },
    /** Other actions, after which a month goes by. */
    busyMonth: async (actions = 3) => {
      for (let done = 0; done < actions; done++) box.memex.writer.record({ kind: "gtd", label: "gtd: other" }, []);
      now = new Date(now.getTime() + 30 * 86_400_000);
    },
    offered: async () => (await box.run("pending", {})).items.filter(({ kind }) => kind === "overwritten"),
  };
}

test.each([
  ["was seen at once", true],
  ["nobody looked for", false],
])("an overwritten capture that %s is offered after any number of actions and months", async (_, looks) => {
  const { box, buffer, busyMonth, offered } = await setUp();
  const save = buffer("inbox.org");
  await box.run("capture", { text: TEXT });
  save();
  if (looks) expect(await offered()).toHaveLength(1);
  for (const actions of [505, 3, 3]) {
    await busyMonth(actions);
    expect(await offered()).toMatchObject([{ title: TEXT }]);
  }
  await box.run("note", { text: "Rhubarb likes shade" });
  await box.run("compile", {});
  await box.run("restore", {});
  expect(box.read("inbox.org")).toContain(TEXT);
  await busyMonth();
  expect(await offered()).toEqual([]);
});

test("a capture is offered when the stale save comes months after it, and again if its restoring is overwritten", async () => {
  const { box, buffer, busyMonth, offered } = await setUp();
  const save = buffer("inbox.org");
  await box.run("capture", { text: TEXT });
  for (const actions of [505, 3]) {
    await busyMonth(actions);
    expect(await offered()).toEqual([]);
  }
  for (let round = 0; round < 2; round++) {
    save();
    await busyMonth();
    expect(await offered()).toMatchObject([{ title: TEXT }]);
    await box.run("restore", {});
    expect(box.read("inbox.org")).toContain(TEXT);
  }
});

test.each([
  ["a task", "gtd.org", `TODO ${TEXT}`],
  ["a private note", "notes/notes.org", `${TEXT} @personal`],
])("%s, which has no copy in the archive, is offered until it is dismissed", async (_, file, text) => {
  const { box, buffer, busyMonth, offered } = await setUp();
  const save = buffer(file);
  await box.run("note", { text });
  save();
  for (let month = 0; month < 2; month++) {
    await busyMonth();
    expect(await offered()).toMatchObject([{ file, title: expect.stringContaining(TEXT) }]);
  }
  await box.run("restore", { dismiss: true });
  expect(await offered()).toEqual([]);
});

test("of captures that landed together, a lost one is offered although another was filed", async () => {
  const { box, buffer, offered } = await setUp();
  const [save, mark] = [buffer("inbox.org"), lockInEmacs(box, "inbox.org")];
  await box.run("capture", { text: TEXT });
  rmSync(mark);
  await box.run("note", { text: "Rhubarb likes shade" });
  save();
  expect(await offered()).toHaveLength(1);
  await box.run("restore", {});
  await box.run("compile", {});
  expect(
    box
      .read("notes/notes.org")
      .match(/Rhubarb|plumber/g)
      ?.toSorted(),
  ).toEqual(["Rhubarb", "plumber"]);
});

test("an old capture that is filed or cancelled is not offered", async () => {
  const { box, busyMonth, offered } = await setUp();
  const { id } = await box.run("capture", { text: TEXT });
  await box.run("capture", { text: "Rhubarb likes shade" });
  await busyMonth();
  await offered();
  await box.run("undo", { id });
  await box.run("compile", {});
  box.write("inbox.org", `${box.read("inbox.org")}* Typed in Emacs\n`);
  for (let month = 0; month < 2; month++) {
    await busyMonth();
    expect(await offered()).toEqual([]);
  }
});
