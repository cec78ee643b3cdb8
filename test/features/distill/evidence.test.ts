import { describe, expect, it } from "vitest";
import { BREAD, distillSandbox, ledgerLines, noteFiles } from "./scripted-distiller.ts";

const [LOG, LATER] = ["daily/2026-04-13.org", "daily/2026-04-20.org"];
const PLAIN = "Sharp chisels leave cleaner corners in softwood.";
const TEA = "Green tea often turns bitter in boiling water.";
const TEA_AGAIN = "Green tea often tastes harsh from a kettle that is too hot.";

describe("the user's own mark", () => {
  it.each([
    ["a tag", `* Shed :idea:\n${PLAIN}\n`],
    ["an inherited tag", `* Shed :til:\n** Later\n${PLAIN}\n`],
    ["a hashtag", `* Shed\nSwept the floor of the shed again.\n\n${PLAIN.slice(0, -1)} #idea\n`],
    ["TIL", `* Shed\nTIL sharp chisels leave cleaner corners in softwood.\n`],
    ["a label", `* Shed\n- Lesson: ${PLAIN}\n`],
    ["a label in bold", `* Shed\n*Takeaway:* ${PLAIN}\n`],
    ["a label on the line above", `* Shed\nlesson:\n${PLAIN}\n`],
    ["a heading", `* 09:30 TIL\n${PLAIN}\n`],
    ["a label in German", `* Shed\nErkenntnis: ${PLAIN}\n`],
  ])("writes what no judge would: %s", async (_, log) => {
    const sandbox = await distillSandbox({ [LOG]: log });
    expect(await sandbox.distill()).toMatchObject({
      notes: [{ title: "Sharp chisels leave cleaner" }],
      suggestions: [],
    });
  });

  it.each([
    "* Shed\ntil five I was sharpening chisels in the shed.\n",
    "* Lesson\nWent through the same two pieces as last week.\n",
    "* Shed\nLesson at five was cancelled by the teacher.\n",
    "* Shed :ideal:\nSwept the floor and oiled the hinges.\n",
  ])("is not seen in %j", async (log) => {
    expect(await (await distillSandbox({ [LOG]: log })).distill()).toMatchObject({ notes: [], suggestions: [] });
  });

  it("is only suggested where no title stands alone, or where all notes are suggestions", async () => {
    const vague = await distillSandbox({ [LOG]: "* Shed\nLesson: this is why it has to be done so.\n" });
    const env = { MEMEX_DISTILL: "suggest" };
    const asking = await distillSandbox({ [LOG]: `* Shed :idea:\n${PLAIN}\n` }, {}, { env });
    for (const sandbox of [vague, asking])
      expect(await sandbox.distill()).toMatchObject({ notes: [], suggestions: [{}] });
  });
});

describe("an idea that no judge is sure of", () => {
  it.each([
    ["in one run", false],
    ["in a later run", true],
  ])("becomes one note when it returns on another day, %s", async (_, apart) => {
    const sandbox = await distillSandbox({ [LOG]: `* Tea\n${TEA}\n` });
    if (apart) expect((await sandbox.distill()).suggestions).toHaveLength(1);
    sandbox.write(LATER, `* Tea\n${TEA_AGAIN}\n`);
    const { notes, suggestions, run } = await sandbox.distill();
    expect(notes).toMatchObject([
      { action: "created", source: { file: LOG } },
      { action: "appended", source: { file: LATER } },
    ]);
    expect([suggestions, (await sandbox.run("digest", { all: true })).items]).toEqual([[], []]);
    expect(ledgerLines(sandbox)).toHaveLength(2);
    await sandbox.run("undo", { id: run! });
    expect(noteFiles(sandbox)).toEqual([]);
    expect(await sandbox.distill(true)).toMatchObject({ notes: [], suggestions: [] });
  });

  it("joins its note when it returns", async () => {
    const files = { [LOG]: `* Day\n${BREAD}\n`, [LATER]: "* Day\nCold dough often gains flavour overnight.\n" };
    const { notes } = await (await distillSandbox(files)).distill();
    expect(notes.map(({ action }) => action)).toEqual(["created", "appended"]);
  });

  it.each([
    ["on the same day", { [LOG]: `* Tea\n${TEA}\n* More tea\n${TEA_AGAIN}\n` }],
    ["as a copy, such as from a template", { [LOG]: `* Tea\n${TEA}\n`, [LATER]: `* Tea\n${TEA}\n` }],
  ])("stays a suggestion when it returns %s", async (_, files) => {
    expect(await (await distillSandbox(files)).distill()).toMatchObject({ notes: [], suggestions: [{}, {}] });
  });

  it("does not return from an entry that has become private", async () => {
    const sandbox = await distillSandbox({ [LOG]: `* Tea\n${TEA}\n` });
    await sandbox.distill();
    sandbox.write(LOG, `* Tea :@personal:\n${TEA}\n`);
    sandbox.write(LATER, `* Tea\n${TEA_AGAIN}\n`);
    sandbox.heard.length = 0;
    expect(await sandbox.distill()).toMatchObject({ notes: [], suggestions: [{}] });
    expect(sandbox.heard.join()).not.toContain("bitter");
  });
});

describe("a doubt", () => {
  const CLAIM = "Cold showers always strengthen the immune system";
  const write = () => ({
    statement: "Taking cold showers every morning makes a person's immune system stronger.",
    title: "Cold showers strengthen the immune system",
  });
  const noteOf = async (text: string) => {
    const sandbox = await distillSandbox({ [LOG]: `* Day\n${text}\n` }, { write });
    return sandbox.read((await sandbox.distill()).notes[0]!.file);
  };

  it.each([
    `${CLAIM}, not sure I buy it.`,
    `${CLAIM}. Not sure I buy it.`,
    `${CLAIM}. I'm sceptical.`,
    `${CLAIM}. I don't believe a word of that.`,
    `${CLAIM}, which sounds like marketing to me.`,
    `${CLAIM}. Though the only study that anyone could show me was paid for by a firm that sells the tubs.`,
    `Sounds like nonsense to me, but ${CLAIM.toLowerCase()}.`,
    `Apparently ${CLAIM.toLowerCase()}.`,
  ])("stays in the quote, and no statement is surer: %s", async (text) => {
    const note = await noteOf(text);
    expect(note).toContain(`#+begin_quote\n${text}\n#+end_quote`);
    expect(note).not.toContain("every morning");
  });

  it.each([", not sure I buy it.", ". I'm sceptical.", ". I don't believe a word of that."])(
    "makes a question of the title: %s",
    async (doubt) => {
      expect(await noteOf(CLAIM + doubt)).toContain("#+TITLE: Cold showers strengthen the immune system?\n");
    },
  );

  it("is not seen where there is none", async () => {
    expect(await noteOf(`${CLAIM}. Then breakfast.`)).toContain(
      `system\n\n${write().statement}\n\n#+begin_quote\n${CLAIM}.\n`,
    );
  });
});

describe("a line with no full stop", () => {
  const IDEA = BREAD.slice(0, -1);
  const STORY = "Swept the floor of the shed. Oiled the hinges on the door. Went to bed before ten.";

  it("is only suggested among whole sentences, where it may be a heading or half of a list item", async () => {
    const sandbox = await distillSandbox({ [LOG]: `* Day\n${STORY}\n\n- ${IDEA}\n` });
    expect(await sandbox.distill()).toMatchObject({ notes: [], suggestions: [{ quote: IDEA }] });
  });

  it("is only suggested in Title Case", async () => {
    const sandbox = await distillSandbox(
      { [LOG]: "* Day\nProving Dough Takes Longer Overnight\n" },
      { judge: () => 0.99 },
    );
    expect(await sandbox.distill()).toMatchObject({ notes: [], suggestions: [{}] });
  });

  it.each([
    ["nothing has one", `${STORY.replaceAll(/\. ?/g, "\n")}${IDEA}`],
    ["it ends a paragraph", `${STORY} ${IDEA}`],
  ])("is written where %s", async (_, text) => {
    const sandbox = await distillSandbox({ [LOG]: `* Day\n${text}\n` });
    expect((await sandbox.distill()).notes).toHaveLength(1);
  });
});
