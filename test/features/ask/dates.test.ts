import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Chat } from "../../../core/base/model-types.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { pointingChat, scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const files = {
  "daily/2026-05-08.org": "* Teeth\nI saw the dentist yesterday.\n* Secret :@personal:\nThe canary sang.\n",
  "daily/2026-03-02.md": "# Teeth\nThe hygienist polished everything.\n",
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

describe("a later note", () => {
  /** Facts as filing leaves them, each captured on its day. */
  async function withFacts(facts: Record<string, string>, chat?: Chat) {
    let now = new Date();
    const models = { chat: undefined as Chat | undefined };
    const sandbox = await testSandbox({ clock: () => now, openModels: scriptedModels(models) });
    for (const [day, text] of Object.entries(facts)) {
      now = new Date(`2026-${day}T12:00`);
      await sandbox.run("note", { text });
    }
    models.chat = chat ?? scriptedChat(() => "", { tier: "small" });
    return (question: string, today = "05-13") => {
      now = new Date(`2026-${today}T12:00`);
      return sandbox.run("ask", { question });
    };
  }
  const ladder = { "02-03": "Ilse has the ladder.", "04-12": "Ilse brought it back." };

  test("that changes the answer leads, and the earlier follows with its date", async () => {
    const ask = await withFacts(ladder, pointingChat(["Ilse has"], { change: 0.95 }));
    expect(await ask("Who has the ladder?")).toMatchObject({
      answer: "Ilse brought it back. (12 April 2026)\nEarlier: Ilse has the ladder. (3 February 2026)",
      citations: [{ role: "answer" }, { role: "earlier" }],
    });
  });

  test("that may have changed it leaves no short answer", async () => {
    const ask = await withFacts(ladder, pointingChat(["Ilse has"], { change: 0.5 }));
    expect(await ask("Who has the ladder?")).toMatchObject({
      covered: false,
      citations: [
        { role: "later", date: "2026-04-12" },
        { role: "earlier", date: "2026-02-03" },
      ],
    });
  });

  test.each([
    ["The locker code is 204.", 0.05, "that the model rules out, though its words change the value"],
    ["The shed code is now 204.", 0.99, "that the model is sure of, though its words name another thing"],
  ])("%j leaves no short answer at %d: a change %s", async (text, change) => {
    const facts = { "02-03": "The locker code is 118.", "04-12": text };
    const ask = await withFacts(facts, pointingChat(["118"], { change }));
    expect(await ask("What is the locker code?")).toMatchObject({ covered: false, kind: "passages" });
  });

  test("that changes nothing is still shown", async () => {
    const ask = await withFacts({ ...ladder, "04-12": "Ilse says the ladder wobbles." }, pointingChat(["Ilse has"]));
    expect(await ask("Who has the ladder?")).toMatchObject({
      answer: "Ilse has the ladder. (3 February 2026)",
      citations: [{ role: "answer" }, { role: "later" }],
    });
  });

  test("that tells of something done is no repeat, where no model can judge", async () => {
    const ask = await withFacts({ "02-03": "Ilse has the ladder.", "04-12": "Ilse gave the ladder back." });
    expect((await ask("Who has the ladder?")).answer).not.toMatch(/^Ilse has/);
  });

  test("is judged by its words where no model can", async () => {
    const ask = await withFacts({
      "02-03": "The bins go out at 7.",
      "04-12": "Council letter came. The bins now go out at 6.",
    });
    const { answer } = await ask("When do the bins go out?");
    expect(answer.split("\n")[0]).toBe("Council letter came. The bins now go out at 6. (12 April 2026)");
  });

  test.each([
    "From 1 July the rent is 950.",
    "The rent is now 950, starting in July.",
    "The rent is 950 as of 2026-07-01.",
  ])("%j counts only from its day", async (text) => {
    const ask = await withFacts(
      { "02-03": "The rent is 900.", "04-12": text },
      pointingChat(["900", "950"], { change: 0.95 }),
    );
    expect((await ask("How much is the rent?")).answer).toMatch(/^The rent is 900.*\nAnnounced for .*July 2026: .*950/);
    expect((await ask("How much is the rent?", "07-02")).answer.split("\n")[0]).toContain("950");
  });

  test("with a date to come that may be the change's own leaves no short answer", async () => {
    const facts = { "02-03": "The rent is 900.", "04-12": "The rent goes up to 950 on 1 July." };
    const ask = await withFacts(facts, pointingChat(["900", "950"], { change: 0.95 }));
    expect((await ask("How much is the rent?")).covered).toBe(false);
  });
});

test("a replaced fact never answers for the present, whatever the model says", async () => {
  const sandbox = await open(pointingChat(["4471"]));
  for (const [file, to] of [
    ["notes.org", "notes/notes.org"],
    ["archive.org", "archive/2026-02.org"],
  ])
    sandbox.write(to, readFileSync(packageFile(`test/fixtures/replaced/${file}`), "utf8"));
  expect((await sandbox.run("ask", { question: "What is the gate code?" })).answer).toMatch(/^Switched to 9921/);
  for (const question of ["Which codes do I have for the gate?", "What do I know about the gate code?"])
    expect((await sandbox.run("ask", { question })).answer).not.toContain("4471");
});

test.each([
  ["Ilse asked about the ladder.", true],
  ["Ilse has now moved, with the ladder.", false],
])("after a log that says %j and a faint suspicion of the model's, covered is %s", async (later, covered) => {
  const sandbox = await open(pointingChat(["to Ilse"], { change: 0.6 }));
  sandbox.write("daily/2026-04-01.org", "* Errands\nLent the ladder to Ilse.\n");
  sandbox.write("daily/2026-04-20.org", `* Errands\n${later}\n`);
  expect((await sandbox.run("ask", { question: "Who has the ladder?" })).covered).toBe(covered);
});

test("a later log that gives no answer casts doubt on the present, but not on what happened", async () => {
  const sandbox = await open(pointingChat(["to Ilse"], { change: 0.95 }));
  sandbox.write("daily/2026-04-01.org", "* Errands\nLent the ladder to Ilse.\n");
  sandbox.write("daily/2026-04-20.org", "* Errands\nIlse returned the ladder.\n");
  expect((await sandbox.run("ask", { question: "Who has the ladder?" })).covered).toBe(false);
  expect(await sandbox.run("ask", { question: "Who did I lend the ladder to?" })).toMatchObject({
    answer: "Lent the ladder to Ilse. (1 April 2026)",
    citations: [{ role: "answer" }, { role: "later" }],
  });
});
