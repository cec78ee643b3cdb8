import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { scriptedChat, scriptedWeights } from "../../support/scripted-models.ts";
import { edit, memexWith, NOTES } from "./setting.ts";

/** `note` files a text on a day of 2026. */
async function memexOver(files: Record<string, string> = {}, chat = scriptedChat(() => "", { tier: "small" })) {
  let now = new Date(2026, 1, 3, 9);
  const sandbox = await memexWith({ clock: () => now, files, chat });
  const note = async (text: string, day: string) => {
    now = new Date(`2026-${day}T09:00`);
    return (await sandbox.run("note", { text })).filed;
  };
  const facts = () =>
    sandbox
      .read(NOTES)
      .replaceAll(/ \[\[id:.*?\]\]/g, "")
      .match(/^ *- .*gate.*/gm);
  return { sandbox, note, facts };
}

describe("a fact that changes", () => {
  test("takes the old one's place, keeps it beneath with the date, and undo puts it back", async () => {
    const { sandbox, note, facts } = await memexOver();
    await note("The gate code is 4471.", "02-03");
    const before = sandbox.read(NOTES);
    expect(await note("The gate code is now 9921.", "04-12")).toMatchObject([{ replaces: "The gate code is 4471." }]);
    expect(facts()).toEqual(["- The gate code is now 9921.", "  - Replaced [2026-04-12 Sun]: The gate code is 4471."]);
    await sandbox.run("undo", {});
    expect(sandbox.read(NOTES)).toBe(before);
  });

  test("is quoted in its receipt beside the one that it replaces", async () => {
    const { sandbox, note } = await memexOver();
    await note("The gate is 2 m wide.", "02-03");
    await note("The gate is now 3 m wide.", "04-12");
    expect(sandbox.notices.at(-1)?.body).toContain("The gate is now 3 m wide.\nReplaces: The gate is 2 m wide.");
  });

  test("can change back, and its history stays flat, newest first", async () => {
    const { note, facts } = await memexOver();
    await note("The gate code is 4471.", "02-03");
    await note("The gate code is now 9921.", "04-12");
    await note("The gate code is now 4471 again.", "06-01");
    expect(facts()).toEqual([
      "- The gate code is now 4471 again.",
      "  - Replaced [2026-06-01 Mon]: The gate code is now 9921.",
      "  - Replaced [2026-04-12 Sun]: The gate code is 4471.",
    ]);
  });

  test.each([
    ["The front gate code is 4471.", "The back gate code is now 9921."],
    ["The code for the north gate is 4471.", "The code for the south gate is 9921."],
    ["Ines's gate code is 4471.", "Bruno's gate code is 9921."],
    ["Oiled the gate in 5 minutes.", "Oiled the gate in 8 minutes."],
    ["The gate code is 4471.", "Another gate code is 9921."],
  ])("is not %j when %j follows", async (earlier, later) => {
    const { note, facts } = await memexOver();
    await note(earlier, "02-03");
    await note(later, "04-12");
    expect(facts()?.toSorted()).toEqual([`- ${earlier}`, `- ${later}`].sort());
  });

  const weigh = scriptedWeights((_, options) => (options.includes("both") ? "replaces" : undefined));

  test("is not a second reading, however sure a capable model is", async () => {
    const { note, facts } = await memexOver(
      {},
      scriptedChat(() => "", { weigh }),
    );
    await note("Oiled the gate in 5 minutes.", "02-03");
    await note("Oiled the gate in 8 minutes.", "04-12");
    expect(facts()).toEqual(["- Oiled the gate in 5 minutes.", "- Oiled the gate in 8 minutes."]);
  });

  test("still answers a capable model's question about the time at which it held", async () => {
    const chat = scriptedChat(() => "4471", {
      weigh: scriptedWeights((_, options) => options[0]),
    });
    const { sandbox, note } = await memexOver({}, chat);
    await note("The gate code is 4471.", "02-03");
    await note("The gate code is now 9921.", "04-12");
    expect(await sandbox.run("ask", { question: "What was the gate code in February?" })).toMatchObject({
      answer: "The gate code is 4471. (3 February 2026)",
      citations: [{ date: "2026-02-03" }, { date: "2026-04-12", role: "later" }],
    });
  });

  test("is not replaced by a note that was written before it and came late", async () => {
    const { note, facts } = await memexOver();
    await note("The gate code is 9921.", "04-12");
    await note("The gate code is 4471.", "02-03");
    expect(facts()).toEqual(["- The gate code is 9921.", "- The gate code is 4471."]);
  });

  test("stays if it was written by hand, and Ask still leads with the later one", async () => {
    const { sandbox, note, facts } = await memexOver({ [NOTES]: "* Home\n\n- The gate code is 4471.\n" });
    await note("The gate code is now 9921.", "04-12");
    expect(facts()).toEqual(["- The gate code is 4471.", "- The gate code is now 9921."]);
    expect((await sandbox.run("ask", { question: "What is the gate code?" })).answer).toBe(
      "The gate code is now 9921. (12 April 2026)\nEarlier: The gate code is 4471.",
    );
  });

  test("comes back when its successor is withdrawn", async () => {
    const { sandbox, note, facts } = await memexOver();
    await note("The gate code is 4471.", "02-03");
    await note("The gate code is now 9921.", "04-12");
    edit(sandbox, "archive/2026-04.org", "9921.", "9921. :@personal:");
    await sandbox.run("withdraw", { apply: true });
    expect(facts()).toEqual(["- The gate code is 4471."]);
  });
});

test.each(["Changed my mind on tea. Sencha beats assam.", "Lent the projector to the scouts."])(
  "%j is filed as one whole fact",
  async (text) => {
    const { sandbox, note } = await memexOver();
    await note(text, "02-03");
    expect(sandbox.read(NOTES)).toContain(`- ${text} [[id:`);
  },
);

test("a stored replacement ranks below its successor, and both are answered with their dates", async () => {
  const stored = (file: string) => readFileSync(packageFile(`test/fixtures/replaced/${file}`), "utf8");
  const { sandbox } = await memexOver({ [NOTES]: stored("notes.org"), "archive/2026-02.org": stored("archive.org") });
  for (const query of ["gate code", "4471"]) {
    expect((await sandbox.run("search", { query })).hits).toMatchObject([
      { title: "Switched to 9921.", date: "2026-04-12", replaced: null },
      { title: "The gate code is 4471.", date: "2026-02-03", replaced: "2026-04-12" },
    ]);
  }
  expect((await sandbox.run("search", { query: "before:2026-03-01 in:notes" })).hits).toMatchObject([
    { date: "2026-02-03" },
  ]);
  expect(await sandbox.run("ask", { question: "What is the gate code?" })).toMatchObject({
    answer: "Switched to 9921. (12 April 2026)\nEarlier: The gate code is 4471. (3 February 2026)",
    citations: [{ date: "2026-04-12" }, { date: "2026-02-03" }],
  });
});
