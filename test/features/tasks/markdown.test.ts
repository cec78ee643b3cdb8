import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { taskTools } from "../../../core/hosts/mcp/task-tools.ts";
import { taskSandbox } from "./fixtures.ts";

const HOUSE = `\uFEFF---
tags: [home]
---
# House

- [ ] Pay the [[Water board|water]] bill 📅 2026-04-12
- [ ] Buy nails
- [x] Paint 📅 2026-04-01

> [!todo] Garden
> - [ ] Mow  [repeat:: every week]  [scheduled:: 2026-04-13]
> - [ ] Sow #garden/beds ⏫ 📅 2026-04-20`.replaceAll("\n", "\r\n");

const open = (files = {}) => taskSandbox({ "House.md": HOUSE, "gtd.org": "* TODO Call\n", ...files });

test("dated checkboxes are on the agenda, and no others", async () => {
  const { items } = await (await open()).run("agenda", {});
  expect(items.map(({ group, title, target, priority, tags }) => [group, title, target, priority, tags])).toEqual([
    ["overdue", "Pay the water bill", "House.md:6", null, ["home"]],
    ["today", "Mow", "House.md:11", null, ["home"]],
    ["upcoming", "Sow", "House.md:12", "A", ["home", "garden/beds"]],
  ]);
});

test("a question about tasks lists them", async () => {
  const { answer } = await (await open()).run("ask", { question: "What is overdue?" });
  expect(answer).toContain("- Pay the water bill");
});

test("they are ticked together with an Org task, and one undo restores the bytes", async () => {
  const box = await open();
  await box.run("task state", { tasks: ["House.md:6", "House.md:11", "gtd.org:1"], to: "finished" });
  expect(box.read("House.md")).toBe(
    HOUSE.replace("[ ] Pay", "[x] Pay")
      .replace("2026-04-12", "$& ✅ 2026-04-13")
      .replace(/> - \[ \] (Mow.*)13\]/, "> - [ ] $120]\r\n> - [x] $113]  [completion:: 2026-04-13]"),
  );
  expect(box.read("gtd.org")).toContain("* DONE Call");
  expect((await box.run("review", {})).done.map(({ title }) => title).sort()).toEqual([
    "Call",
    "Mow",
    "Pay the water bill",
  ]);
  expect((await box.run("agenda", { tag: ["garden"] })).items).toMatchObject([{ title: "Sow" }]);
  await box.run("undo", {});
  expect([box.read("House.md"), box.read("gtd.org")]).toEqual([HOUSE, "* TODO Call\n"]);
});

test("a task is followed to its new line, and a stale one is refused", async () => {
  const box = await open();
  const [bill, mow] = (await box.run("agenda", {})).items;
  box.write("House.md", HOUSE.replace("# House", "# House\r\n- [ ] New 📅 2026-04-12"));
  await box.run("task deadline", { tasks: [bill.target], key: [bill.key], to: "fri" });
  expect(box.read("House.md")).toContain("bill 📅 2026-04-17\r\n");
  const tick = () => box.run("task state", { tasks: [mow.target], key: [mow.key], to: "DONE" });
  await tick();
  await expect(tick()).rejects.toMatchObject({ code: "moved" });
  await expect(box.run("task archive", { tasks: ["House.md:7"] })).rejects.toThrow("has no project");
});

const DUE = "📅 2026-04-14";

test.each([
  [
    "with all under it",
    "- [ ] A @\n\t- one\n\n\tmore\n- [ ] B @\n\nText\n",
    1,
    "after",
    5,
    "- [ ] B @\n- [ ] A @\n\t- one\n\n\tmore\n\nText\n",
  ],
  ["past another's children", "- [ ] A @\r\n- [ ] B @\r\n  - one", 1, "after", 2, "- [ ] B @\r\n  - one\r\n- [ ] A @"],
  ["from an unended line", "\uFEFF- [ ] A @\n- [ ] B @", 2, "before", 1, "\uFEFF- [ ] B @\n- [ ] A @\n"],
  ["with a lazy line", "- [ ] A @\nwraps\n- [ ] B @\n", 1, "after", 3, "- [ ] B @\n- [ ] A @\nwraps\n"],
  ["out of its parent", "- [ ] A @\n  - [ ] B @\n    - one", 2, "after", 1, "- [ ] A @\n- [ ] B @\n  - one"],
  [
    "into a callout's numbers",
    "* [ ] A @ ^id\n  one\n## Later\n> 1. [ ] B @\n",
    1,
    "before",
    4,
    "## Later\n> 1. [ ] A @ ^id\n>    one\n> 1. [ ] B @\n",
  ],
  ["nowhere, if it is there", "- [ ] A @\n- [ ] B @\n", 1, "before", 2, "- [ ] A @\n- [ ] B @\n"],
])("a task is placed %s", async (_, before, line, side, beside, after) => {
  const box = await taskSandbox({ "A.md": before.replaceAll("@", DUE) });
  const { id } = await box.run("task place", { tasks: [`A.md:${line}`], [side]: `A.md:${beside}` });
  expect([box.read("A.md"), id === null]).toEqual([after.replaceAll("@", DUE), after === before]);
});

test("a task moves to another note, unless that would expose it or break a link", async () => {
  const tied = ["^id", "[^1]", "[[#Top]]", "![](plan.png)", "[site][ref]"];
  const files = {
    "Daily/a.md": ["[[House]] [web](https://example.org)", ...tied]
      .map((more, at) => `- [ ] T${at} ${DUE} ${more}\n`)
      .join(""),
    "Secret.md": `#@personal ![[Embedded]]\n- [ ] Zanzibar ${DUE}\n`,
    "Embedded.md": `- [ ] Zanzibar too ${DUE}\n  - [ ] Child ${DUE}\n`,
  };
  const box = await open(files);
  const place = (task: string, after = "House.md:6") => box.run("task place", { tasks: [task], after });
  for (const task of ["Secret.md:2", "Embedded.md:1", ...tied.map((_, at) => `Daily/a.md:${at + 2}`)])
    await expect(place(task), task).rejects.toMatchObject({ code: "unsafe-edit" });
  await expect(place("Embedded.md:1", "Embedded.md:2")).rejects.toMatchObject({ code: "into-itself" });
  await expect(place("gtd.org:1")).rejects.toThrow("cannot move into a Markdown note");
  await expect(place("House.md:6", "gtd.org:1")).rejects.toThrow("has no project");
  await place("Daily/a.md:1");
  expect(box.read("House.md")).toBe(HOUSE.replace("- [ ] Buy", `${files["Daily/a.md"].split("\n")[0]}\r\n$&`));
  expect(box.read("Daily/a.md")).not.toContain("T0");
  await box.run("undo", {});
  expect([box.read("House.md"), box.read("Daily/a.md")]).toEqual([HOUSE, files["Daily/a.md"]]);
});

test("an outside tool ticks a public task, and sees none of a private or embedded note", async () => {
  const box = await open({
    "Secret.md": "- [ ] Zanzibar 📅 2026-04-12 #@personal\n\n![[Embedded]]\n",
    "x/Embedded.md": "- [ ] Zanzibar too 📅 2026-04-12\n",
  });
  const job = createJob({ audience: "outside" });
  const call = (name, input) => taskTools[name].run(box.memex, taskTools[name].input.parse(input), job);
  expect(JSON.stringify(await call("agenda", {}))).not.toMatch(/zanzibar/i);
  for (const task of ["Secret.md:1", "x/Embedded.md:1", "House.md:5"])
    await expect(call("change_tasks", { tasks: [task], change: "state", to: "DONE" })).rejects.toThrow("no task at");
  const preview = await call("change_tasks", { tasks: ["House.md:12"], change: "state", to: "DONE" });
  box.write("House.md", HOUSE.replace("# House", "# House\r\nMore."));
  await runCommand(box.memex, "confirm", { token: preview.candidates[0].token }, job);
  expect(box.read("House.md")).toMatch(/\[x\] Sow #garden\/beds ⏫ 📅 2026-04-20 ✅ 2026-04-13$/);

  await expect(box.run("task delete", { tasks: ["Secret.md:1"] })).rejects.toThrow("last private tag");
  const { label } = await box.run("state", { target: "Secret.md:1", keyword: "done" });
  expect(label).toBe("gtd: update 1 Markdown task");
});

test("a box that is ticked in the note itself repeats too", async () => {
  const box = await open({ "a.md": "- [ ] Mow 🔁 every day 📅 2026-04-13\n" });
  await box.run("tick", { file: "a.md", text: "[ ] Mow 🔁 every day 📅 2026-04-13", nth: 0 });
  expect(box.read("a.md")).toBe(
    "- [ ] Mow 🔁 every day 📅 2026-04-14\n- [x] Mow 🔁 every day 📅 2026-04-13 ✅ 2026-04-13\n",
  );
});
