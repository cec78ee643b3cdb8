import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { findBacklog } from "../../../core/features/distill/backlog.ts";
import { yieldedNoteLine } from "../../../core/notes/ledger.ts";
import { readLog } from "../../../core/notes/logs.ts";
import { org, taskSandbox } from "../tasks/fixtures.ts";

const head = (title: string) => org(":PROPERTIES:", ":ID: shed", ":END:", `#+title:   ${title}`, "* Roof");

async function renamed(files: Record<string, string>, file: string, title: string) {
  const box = await taskSandbox(files);
  const result = await box.run("rename", { file, title });
  const undo = async () => {
    await box.run("undo", { id: result.id });
    for (const [name, text] of Object.entries(files)) expect(box.read(name)).toBe(text);
    expect(box.has(result.file)).toBe(result.file === file);
  };
  return { box, result, undo };
}

test("an Org note's title, name and links change, and undo takes all back", async () => {
  const links = (name: string, title: string) =>
    org(
      `[[id:shed][${title}]], [[id:shed][my own words]], [[roam:${title}]] and [[file:notes/${name}.org::*Roof][roof]].`,
      `[[./notes/${name}.org]] <file:notes/${name}.org> file:notes/${name}.org`,
      `#+INCLUDE: "notes/${name}.org"`,
      "=[[file:notes/garden_shed.org]]= [[file:garden_shed.org]]",
    );
  const log = (name: string) => `* Day\n[[file:../notes/${name}.org][Garden shed]]\n`;
  const { box, result, undo } = await renamed(
    {
      "notes/garden_shed.org": `${head("Garden shed")}[[file:garden_shed.org::*Roof]]\n`,
      "a.org": links("garden_shed", "Garden shed").replaceAll("\n", "\r\n"),
      "b.md": "[Garden shed](notes/garden_shed.org)\n",
      "daily/2026-04-01.org": log("garden_shed"),
    },
    "notes/garden_shed.org",
    "Tool store",
  );
  expect([result.file, box.has("notes/garden_shed.org")]).toEqual(["notes/tool_store.org", false]);
  expect(box.read(result.file)).toBe(`${head("Tool store")}[[file:tool_store.org::*Roof]]\n`);
  expect(box.read("a.org")).toBe(links("tool_store", "Tool store").replaceAll("\n", "\r\n"));
  expect(box.read("b.md")).toBe("[Tool store](notes/tool_store.org)\n");
  expect(box.read("daily/2026-04-01.org")).toBe(log("tool_store"));
  await undo();
});

test("links in logs and the archive follow, and what was distilled is not read again", async () => {
  const link = (name: string) => `See [[file:../${name}.org][the shed]]`;
  const logs = (name: string) => ({
    "daily/2026-04-01.org": `* Noted\n${link(name)}.\n* Nothing\n${link(name)}!\n* Unread\n${link(name)}?\n`,
    "daily/2026-04-02.md": `See [it](../${name}.org).\n`,
    "archive/2026-03.org": `* ${link(name)}\n`,
  });
  const box = await taskSandbox({ "shed.org": head("Shed"), ...logs("shed") });
  const [noted, nothing] = readLog(box.memex, "daily/2026-04-01.org");
  const [markdown] = readLog(box.memex, "daily/2026-04-02.md");
  box.write("archive/distilled.org", org(yieldedNoteLine(noted.hash), nothing.hash, markdown.hash));
  const unread = async () => (await findBacklog(box.memex, false)).pending.length;
  const { id } = await box.run("rename", { file: "shed.org", title: "Store" });
  for (const [file, text] of Object.entries(logs("store"))) expect(box.read(file)).toBe(text);
  expect([await unread(), (await findBacklog(box.memex, true)).pending.length]).toEqual([1, 3]);
  expect((await box.run("note title", { file: "shed.org" })).renamedTo).toBe("store.org");
  await box.run("undo", { id });
  expect([await unread(), (await box.run("note title", { file: "store.org" })).renamedTo]).toEqual([1, "shed.org"]);
});

test("a vault's wiki links, embeds, properties and Markdown links follow, and aliases and namesakes stay", async () => {
  const links = (name: string, lower = name) =>
    org(
      "---",
      `related: "[[${name}]]"`,
      "---",
      `[[${name}]] [[${lower}|it]] ![[${name}#Roof]] [[Notes/${name}#^a1]] [[${name}.md]] [[Hut]] [[Old shed plans]]`,
      `| [[${name}\\|cell]] | [x](Notes/${name.replaceAll(" ", "%20")}.md#Roof) [y](<Notes/${name}.md>) [z][ref] |`,
      "",
      `[ref]: Notes/${name.replaceAll(" ", "%20")}.md`,
      "`[[Old shed]]`",
    );
  const { box, result, undo } = await renamed(
    {
      "Notes/Old shed.md": "---\naliases: [Hut]\n---\n# Old shed\n## Roof\nFelt. ^a1\n",
      "Old shed plans.md": "",
      "Index.md": links("Old shed", "old SHED"),
    },
    "Notes/Old shed.md",
    "Kůlna: new?",
  );
  expect(result.file).toBe("Notes/Kůlna - new.md");
  expect(box.read(result.file)).toContain("# Kůlna: new?\n## Roof");
  expect(box.read("Index.md")).toBe(links("Kůlna - new"));
  await undo();
});

test.each([
  ["20260413T101500--old-shed__garden_diy.org", "20260413T101500--tool-store__garden_diy.org"],
  ["20260413101500-old_shed.org", "20260413101500-tool_store.org"],
  ["old-shed.org", "tool-store.org"],
  ["Old Shed.org", "Tool store.org"],
  ["shed.txt", "Tool store.txt"],
])("%s keeps its style of name", async (file, expected) => {
  expect((await renamed({ [file]: "Felt.\n" }, file, "Tool store")).result.file).toBe(expected);
});

test("a name that is taken, a log and the inbox are refused, and a title cannot choose a folder", async () => {
  const files = { "a/One.md": "1", "b/Two.md": "2", "daily/2026-04-01.org": "* Day\n", "inbox.org": "* In\n" };
  const box = await taskSandbox(files);
  await expect(box.run("rename", { file: "a/One.md", title: "two" })).rejects.toThrow("b/Two.md");
  await expect(box.run("rename", { file: "daily/2026-04-01.org", title: "x" })).rejects.toThrow("logs");
  await expect(box.run("rename", { file: "inbox.org", title: "x" })).rejects.toThrow("settings");
  await expect(box.run("rename", { file: "a/None.md", title: "x" })).rejects.toThrow("no note");
  expect((await box.run("rename", { file: "a/One.md", title: "../../x" })).file).toBe("a/-..-x.md");
});

test("a private note's new title reaches no public text, file name or commit", async () => {
  const open = "[[id:shed][Shed]] [[roam:Shed]] [[file:shed.org]]\n";
  const { box, result } = await renamed(
    {
      "shed.org": head("Shed").replace("* Roof", "#+filetags: :@personal:"),
      "a.org": open,
      "b.org": `@personal ${open}`,
    },
    "shed.org",
    "Divorce",
  );
  expect([result.file, result.label.includes("Divorce")]).toEqual(["shed.org", false]);
  expect(box.read("a.org")).toBe(open.replace("roam:Shed", "id:shed"));
  expect(box.read("b.org")).toContain("[[id:shed][Divorce]] [[roam:Divorce]]");
});

test("a pin, a file's mode and its privacy mark follow the name", async () => {
  const mark = "* [[file:../shed.org]] :@personal:\n";
  const box = await taskSandbox({ "shed.org": head("Shed"), "archive/memex-privacy.org": mark });
  chmodSync(box.path("shed.org"), 0o600);
  await box.run("pin", { file: "./shed.org" });
  const { id } = await box.run("rename", { file: "shed.org", title: "Store" });
  expect((await box.run("pins", {})).pins).toEqual([{ file: "store.org", title: "Store" }]);
  expect(statSync(box.path("store.org")).mode & 0o777).toBe(0o600);
  expect(box.read("archive/memex-privacy.org")).toContain(mark.replace("shed", "store"));
  await box.run("undo", { id });
  expect((await box.run("pins", {})).pins).toEqual([{ file: "shed.org", title: "Shed" }]);
  expect((await box.run("unpin", { file: "shed.org" })).pins).toEqual([]);
});
