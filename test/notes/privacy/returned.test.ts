import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { computers } from "../../features/sync/devices.ts";

const files = {
  "žurnál plans.org": "#+TITLE: Plans\n\n* Trip\nBy train.\n",
  "plans.md": "# Plans\n\nBy train.\n",
  "gtd.org": "* TODO Trip\nBy train.\n* TODO Other\n",
};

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
