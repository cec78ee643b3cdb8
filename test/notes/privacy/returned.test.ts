import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { computers } from "../../features/sync/devices.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const files = {
  "žurnál plans.org": "#+TITLE: Plans\n\n* Trip\nBy train.\n",
  "plans.md": "# Plans\n\nBy train.\n",
  "gtd.org": "* TODO Trip\nBy train.\n* TODO Other\n",
};

test("a project that was made private and deleted is private when an edit to its task brings it back", async () => {
  const { desk, laptop, meet } = await computers({ "gtd.org": "* Divorce\n** TODO Call\nAt nine.\n* Other\n" });
  await desk.run("privacy set", { target: "gtd.org:1" });
  desk.write("gtd.org", "* Other\n");
  laptop.write("gtd.org", laptop.read("gtd.org").replace("nine", "noon"));
  await meet();
  expect(desk.read("gtd.org")).toMatch(/^\* Divorce :@personal:\n[^]*At noon/);
});

test.each([
  ["žurnál plans.org", true],
  ["plans.md", true],
  ["gtd.org:1", true],
  ["žurnál plans.org", false],
  ["plans.md", false],
  ["gtd.org:1", false],
])("%s, deleted here and changed elsewhere, comes back private if it had been made so: %s", async (target, hides) => {
  const { desk, laptop } = await computers(files);
  const [file, line] = target.split(":");
  if (hides) await desk.run("privacy set", { target });
  if (line) await desk.run("task delete", { tasks: [target] });
  else rmSync(desk.path(file));
  laptop.write(file, laptop.read(file).replace("By train.", "By train, at noon."));
  for (const device of [laptop, desk, laptop]) await device.run("sync", {});
  for (const device of [desk, laptop]) {
    const found = (await device.run("search", { query: "noon" })).hits;
    expect(found).toMatchObject([{ file, private: hides }]);
  }
});

test("a note that a merge has given a second source is private with either", async () => {
  const entry = (id, title) => `* ${title}\n:PROPERTIES:\n:ID: ${id}\n:END:\n${title} needs patience.\n`;
  const quote = (id, title) =>
    `#+begin_quote\n${title} needs patience.\n#+end_quote\n\nSource: [[id:${id}][2026-04-13 · ${title}]]\n`;
  const head = ":PROPERTIES:\n:ID: note\n:AUTHOR: Memex\n:SOURCE_ID: one\n:END:\n#+TITLE: Patience\n\n";
  const box = await testSandbox({
    files: {
      "daily/2026-04-13.org": entry("one", "Bread") + entry("two", "Therapy"),
      "notes/patience.org": head + quote("one", "Bread") + quote("two", "Therapy"),
    },
  });
  const read = () => runCommand(box.memex, "read", { file: "notes/patience.org" });
  expect((await read()).text).toContain("Therapy");
  await box.run("privacy set", { target: "two" });
  await expect(read()).rejects.toMatchObject({ code: "not-found" });
});
