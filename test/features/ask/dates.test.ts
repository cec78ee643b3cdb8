import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import type { Chat } from "../../../core/base/model-types.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const files = {
  "daily/2026-05-08.org": "* Teeth\nI saw the dentist yesterday.\n* Secret :@personal:\nThe canary sang.\n",
  "daily/2026-03-02.md": "# Teeth\nThe hygienist polished everything.\n",
  "daily/2026-04-01.org":
    "* Call\nInes: I finished my pottery course. It took months!\nBruno: Well done! How was it?\nInes: Hard work.\nBruno: My knee is better.\n",
  "gtd.org":
    "* Tasks\n** DONE Oil the gate\nCLOSED: [2026-05-05 Tue 10:00]\n** DONE Buy twine\nCLOSED: [2026-04-05 Sun 10:00]\n",
  "notes/glue.org":
    ":PROPERTIES:\n:CREATED: [2026-05-06 Wed 10:00]\n:END:\n#+TITLE: Glue needs warmth\n\nThe warranty ends in March.\n",
};

function open(chat = scriptedChat(() => "", { tier: "small" }) as Chat | null) {
  return testSandbox({
    files,
    clock: () => new Date(2026, 4, 13, 12),
    openModels: scriptedModels(chat ? { chat } : {}),
  });
}

test("a relative date is read against the day of its log, and a follow-up asks for it", async () => {
  const sandbox = await open();
  const dated = { answer: "7 May 2026: I saw the dentist yesterday.", citations: [{ date: "2026-05-08" }] };
  expect(await sandbox.run("ask", { question: "When was the dentist?" })).toMatchObject(dated);
  const followUp = { question: "and when was that?", previous: "Was I at the dentist?" };
  expect(await sandbox.run("ask", followUp)).toMatchObject({ ...dated, followsUp: true });
  expect(sandbox.read("daily/2026-05-08.org")).toBe(files["daily/2026-05-08.org"]);
});

test("what was done last week is listed with no model, and nothing private", async () => {
  const { answer, kind } = await (await open(null)).run("ask", { question: "What did I do last week?" });
  expect([kind, ...answer.split("\n").slice(1)]).toEqual([
    "period",
    "Logs:",
    "- 2026-05-08  Teeth: I saw the dentist yesterday.",
    "Finished:",
    "- 2026-05-05  Oil the gate",
    "New notes:",
    "- 2026-05-06  Glue needs warmth",
  ]);
});

test.each([
  ["teeth last week", ["daily/2026-05-08.org"]],
  ["teeth in March", ["daily/2026-03-02.md"]],
  ["teeth on 7 May", ["daily/2026-05-08.org"]],
  ["teeth after:2026-04", ["daily/2026-05-08.org"]],
  ["teeth before:2026-05-08", ["daily/2026-03-02.md"]],
  ['teeth after:"last month"', ["daily/2026-05-08.org"]],
  ["warranty ends in March", ["notes/glue.org"]],
])("a search for %s finds %j", async (query, expected) => {
  expect((await (await open()).run("search", { query })).hits.map(({ file }) => file)).toEqual(expected);
});

test("what one person said of themselves answers no question about another", async () => {
  const sandbox = await open();
  const ask = (name: string) => sandbox.run("ask", { question: `Which course has ${name} finished?` });
  expect((await ask("Ines")).answer).toContain("Ines: I finished my pottery course.");
  expect(await ask("Bruno")).toMatchObject({ covered: false });
});

test("what one person says to another is about the other", async () => {
  const sandbox = await open();
  sandbox.write(
    "daily/2026-04-02.org",
    "* Call\nInes: Your violin recital was lovely.\nBruno: Thanks!\nInes: Bye.\nBruno: Bye.\n",
  );
  expect(await sandbox.run("ask", { question: "How was the violin recital of Ines?" })).toMatchObject({
    covered: false,
  });
});

test("a written answer may not give one person what another said of themselves", async () => {
  const chat = scriptedChat(({ turns }) => {
    const number = Number(/\[(\d+)\] Ines: I built/.exec(turns.at(-1)!.text)![1]);
    return JSON.stringify({ evidence: [number], answer: "A kayak from cedar." });
  });
  const sandbox = await open(chat);
  sandbox.write(
    "daily/2026-04-02.org",
    "* Call\nInes: I built a kayak from cedar.\nBruno: I saw a kayak once.\nInes: Bye.\nBruno: Bye.\n",
  );
  const ask = (name: string) => sandbox.run("ask", { question: `What is the kayak of ${name} made from?` });
  expect(await ask("Ines")).toMatchObject({ kind: "written" });
  expect((await ask("Bruno")).answer).not.toContain("cedar");
});

test("of two terse facts that disagree, each is quoted whole", async () => {
  const sandbox = await open();
  sandbox.write(
    "notes/notes.org",
    "* Home\n- The bins go out at 7.\n- Council letter came. The bins now go out at 6.\n",
  );
  expect((await sandbox.run("ask", { question: "When do the bins go out?" })).answer).toBe(
    "Council letter came. The bins now go out at 6.\nEarlier: The bins go out at 7.",
  );
});

test("a written answer shows its passages first, and gives each claim its citation", async () => {
  const chat = scriptedChat(({ turns }) => {
    const numberOf = (words: string) => Number(new RegExp(`\\[(\\d+)\\] .*${words}`).exec(turns.at(-1)!.text)![1]);
    const answer = "The hygienist polished everything. I saw the dentist.";
    return JSON.stringify({ evidence: [numberOf("dentist"), numberOf("hygienist")], answer });
  });
  const order: string[] = [];
  const job = createJob({ found: () => void order.push("passages"), stream: () => void order.push("text") });
  const { claims } = await runCommand((await open(chat)).memex, "ask", { question: "What was done to my teeth?" }, job);
  expect(claims).toMatchObject([{ citations: [1] }, { citations: [0] }]);
  expect(order.slice(0, 2)).toEqual(["passages", "text"]);
});
