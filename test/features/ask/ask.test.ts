import { describe, expect, test } from "vitest";
import { ask } from "../../../core/features/ask/ask.ts";
import { createJob } from "../../../core/base/job.ts";
import { Problem } from "../../../core/base/problem.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const files = {
  "notes/notes.org": `* Garden
- The shed key hangs behind the rain barrel. [[id:one][source]]
- Do not prune the walnut in spring.
- Leeks go 15 cm apart.
* Zahrada
- Rybíz se stříhá v únoru, když ještě nemá listy.
* Personal :@personal:
- The spare shed key is under the canary cage.
`,
  "notes/compost.org": `#+TITLE: Garden compost\r\n\r\nA heap needs air. Turn the compost heap once a month, or else it goes sour and\r\nstarts to smell.\r\n`,
  "inbox.org": "* The shed key is in the unfiled drawer\n* TODO Unfiled errand\n",
  "archive/2026-04.org": "* shed key behind the archived barrel\n",
  "gtd.org": `* Tasks
** TODO File the tax return
DEADLINE: <2026-04-10 Fri>
** TODO Call the plumber
SCHEDULED: <2026-04-14 Tue 09:30>
** NEXT Oil the gate :garden:
** WAITING Quote from the roofer
** TODO Sharpen the shears :garden:
** NEXT See the canary doctor :@personal:
** DONE Buy twine :garden:
`,
};
const clock = () => new Date(2026, 3, 13, 12);

function open(roles = {}) {
  return testSandbox({ files, clock, openModels: scriptedModels(roles) });
}

/** A capable model that cites the sentence with some words in it, and streams its reply in small pieces. */
function citing(words, answer, prompts = []) {
  return scriptedChat(() => "", {
    async generate({ turns, onText }) {
      prompts.push(turns.at(-1).text);
      const number = Number(new RegExp(`\\[(\\d+)\\] .*${words}`).exec(turns.at(-1).text)[1]);
      const text = JSON.stringify({ evidence: [number], answer });
      for (const piece of text.match(/.{1,3}/g)) onText(piece);
      return { text, truncated: false, by: "scripted", promptTokens: 0, generatedTokens: 0 };
    },
  });
}

async function streaming(sandbox, question) {
  const pieces = [];
  const result = await ask(sandbox.memex, question, createJob({ stream: (piece) => pieces.push(piece) }));
  return { ...result, pieces };
}

describe("a capable model", () => {
  test("writes a streamed answer from filed notes that are not private, and its quote is the file's own", async () => {
    const prompts = [];
    const sandbox = await open({ chat: citing("barrel", "The shed key is behind the rain barrel.", prompts) });
    const result = await streaming(sandbox, "Where is the shed key?");
    expect(result).toMatchObject({ covered: true, kind: "written", answer: "The shed key is behind the rain barrel." });
    expect(result.citations).toMatchObject([
      { file: "notes/notes.org", line: 2, quote: "The shed key hangs behind the rain barrel." },
    ]);
    expect(result.pieces.length).toBeGreaterThan(3);
    expect(result.pieces.join("")).toBe(result.answer);
    expect(prompts.join()).not.toMatch(/canary|personal|unfiled|archived/i);
  });

  test.each([
    ["a number", "Leeks", "How far apart do leeks go?", "Leeks go 25 cm apart.", "25"],
    ["the question's number", "Leeks", "Do leeks go 40 cm apart?", "Yes, leeks go 40 cm apart.", "40"],
    ["a name", "barrel", "Where is the shed key?", "The shed key is with Marta behind the barrel.", "Marta"],
    ["a claim", "barrel", "Where is the shed key?", "The shed key lies under the doormat.", "doormat"],
    [
      "a further sentence",
      "barrel",
      "Where is the shed key?",
      "It hangs behind the rain barrel. Keys rust outdoors.",
      "rust",
    ],
    ["a negation", "barrel", "Where is the shed key?", "The shed key is not behind the rain barrel.", " not "],
    [
      "the opposite",
      "walnut",
      "When do I prune the walnut?",
      "Prune the walnut in spring.",
      "Prune the walnut in spring.",
    ],
    ["another language", "barrel", "Where is the shed key?", "Der Schlüssel ist hinter der Regentonne.", "Regentonne"],
  ])("is refused when it adds %s that its citation lacks", async (_, words, question, answer, invention) => {
    const result = await streaming(await open({ chat: citing(words, answer) }), question);
    expect(result.kind).not.toBe("written");
    expect(result.answer + result.pieces.join("")).not.toContain(invention);
  });

  test.each([
    "",
    "{",
    '{"evidence":[99],"answer":"Behind the barrel."}',
    '{"evidence":[1],"answer":""}',
    '{"answer":3}',
  ])("gives way to the notes' own words when it replies %j", async (reply) => {
    const result = await (
      await open({ chat: scriptedChat(() => reply) })
    ).run("ask", { question: "Where is the shed key?" });
    expect(result).toMatchObject({ kind: "quoted", answer: "The shed key hangs behind the rain barrel." });
  });

  test("may abstain, and an answer without evidence counts as that", async () => {
    const sandbox = await open({ chat: scriptedChat(() => '{"evidence":[],"answer":"It is brass."}') });
    const result = await sandbox.run("ask", { question: "What is the shed key made of?" });
    expect(result).toMatchObject({ covered: false, answer: "That is not in your notes.", citations: [] });
  });

  test("that crashes is reported, and the notes are quoted instead", async () => {
    const chat = scriptedChat(() => Promise.reject(new Problem("model-failed", "The model crashed.", "Try again.")));
    const sandbox = await open({ chat });
    expect((await sandbox.run("ask", { question: "Where is the shed key?" })).kind).toBe("quoted");
    expect(sandbox.notices).toMatchObject([{ body: "The model crashed. Try again." }]);
  });

  test("can be stopped", async () => {
    const control = new AbortController();
    const chat = scriptedChat(({ signal }) => (control.abort(), Promise.reject(signal.reason)));
    const asking = ask((await open({ chat })).memex, "Where is the shed key?", createJob({ signal: control.signal }));
    await expect(asking).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("a small model", () => {
  const chat = scriptedChat(() => expect.unreachable(), { tier: "small" });

  test("quotes a wrapped sentence as the file has it, with its entry's line", async () => {
    const sandbox = await open({ chat });
    const { answer, citations } = await sandbox.run("ask", { question: "When do I turn the compost heap?" });
    expect(answer).toContain("goes sour and starts to smell.");
    expect(citations.at(-1)).toMatchObject({ file: "notes/compost.org", line: 1, quoteLine: 3 });
    for (const { file, quote } of citations) expect(sandbox.read(file)).toContain(quote);
  });

  test("keeps other languages from the English ranker, and abstains in the question's language", async () => {
    const sandbox = await open({ chat, ranker: { name: "ranker", rank: () => expect.unreachable() } });
    expect((await sandbox.run("ask", { question: "Kdy se stříhá rybíz?" })).answer).toContain("v únoru");
    expect((await sandbox.run("ask", { question: "Kdy se narodil můj dědeček?" })).answer).toBe(
      "To ve vašich poznámkách není.",
    );
  });
});

describe("with no model", () => {
  test("Ask says so and shows the best passages", async () => {
    const sandbox = await open();
    const result = await sandbox.run("ask", { question: "Where is the shed key?" });
    expect(result).toMatchObject({
      covered: false,
      kind: "passages",
      citations: [{ file: "notes/notes.org", line: 2 }],
    });
    expect((await sandbox.cli(["ask", "Where is the shed key?"])).stdout).toMatch(
      /No chat model.*\n\n.*:2 {2}“The shed key/,
    );
  });

  test("questions about tasks are answered from the agenda", async () => {
    const sandbox = await open();
    const lines = async (question) => (await sandbox.run("ask", { question })).citations.map(({ line }) => line);
    const expected = {
      "What is overdue?": [2],
      "What do I have to do today?": [2],
      "What do I have on Tuesday?": [4],
      "What's due this week?": [2, 4],
      "When is the tax return due?": [2],
      "What am I waiting for?": [7],
      "What should I do next?": [6],
      "What are my garden tasks?": [6, 8],
      "What are my tasks?": [2, 6, 4, 7, 8],
      "Co mám zítra udělat?": [4],
      "Welche Aufgaben sind überfällig?": [2],
      "What is due next week?": [],
    };
    for (const [question, found] of Object.entries(expected)) expect(await lines(question), question).toEqual(found);
    const { answer } = await sandbox.run("ask", { question: "What's due this week?" });
    expect(answer).toBe(
      "Overdue:\n- File the tax return (due 2026-04-10)\nUpcoming:\n- Call the plumber (2026-04-14 09:30)",
    );
    for (const question of [
      "What should I do with the compost heap?",
      "When did I call the plumber?",
      "Is the smell due to air?",
      "What is a task?",
    ]) {
      expect((await sandbox.run("ask", { question })).kind, question).toBe("passages");
    }
  });

  test("an overview lists the sections and notes on a topic", async () => {
    const sandbox = await open();
    const { answer, citations, kind } = await sandbox.run("ask", { question: "What do I have on the garden?" });
    expect(kind).toBe("overview");
    expect(answer.split("\n")).toEqual(expect.arrayContaining(["- Garden (facts: 3)", "- Garden compost"]));
    for (const { file, quote } of citations) expect(sandbox.read(file)).toContain(quote);
    expect((await sandbox.run("ask", { question: "Co mám o rybízu?" })).answer).toBe(
      "Ve vašich poznámkách:\n- Zahrada",
    );
    expect((await sandbox.run("ask", { question: "What do I know about the canary?" })).covered).toBe(false);
  });
});

test("an empty, huge, private or punctuation-only question reaches no model", async () => {
  const sandbox = await open({ chat: scriptedChat(() => expect.unreachable()) });
  for (const question of ["", "???", "zq ".repeat(1e6), "Where is the shed key? @personal"]) {
    expect(await sandbox.run("ask", { question })).toMatchObject({ covered: false, citations: [] });
  }
});
