import { describe, expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { Problem } from "../../../core/base/problem.ts";
import { pointingChat, scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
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
  "archive/2026-04.org":
    "* shed key behind the archived barrel\n:PROPERTIES:\n:ID: one\n:CREATED: [2026-04-02 Thu 10:00]\n:END:\n",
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

describe("a capable model", () => {
  test("points at words in filed notes that are not private, after the passages were shown", async () => {
    const events = [];
    const chat = pointingChat(["rain barrel"], { onPrompt: (prompt) => events.push(prompt) });
    const job = createJob({ found: (passages) => events.push(passages) });
    const result = await runCommand((await open({ chat })).memex, "ask", { question: "Where is the shed key?" }, job);
    const quote = "The shed key hangs behind the rain barrel.";
    const answer = `${quote} (2 April 2026)`;
    expect(result).toMatchObject({ covered: true, kind: "quoted", answer, by: "scripted" });
    expect(result.claims).toEqual([{ text: answer, citations: [0] }]);
    expect(result.citations).toMatchObject([{ file: "notes/notes.org", line: 2, role: "answer", marks: [[30, 41]] }]);
    expect(events[0]).toMatchObject([{ text: quote, role: "closest", marks: [] }]);
    expect(JSON.stringify(events)).not.toMatch(/canary|personal|unfiled|archived/i);
  });

  test("cannot drop a negation, as the whole sentence is quoted", async () => {
    const sandbox = await open({ chat: pointingChat(["in spring"]) });
    const { answer } = await sandbox.run("ask", { question: "When do I prune the walnut?" });
    expect(answer).toBe("Do not prune the walnut in spring.");
  });

  test("quotes a list item with its lead-in, and a task with its state", async () => {
    const sandbox = await open({ chat: pointingChat(["cedar", "roofer"]) });
    sandbox.write("notes/fence.org", "* Fence\nWoods to avoid:\n- cedar\n- larch\n");
    expect((await sandbox.run("ask", { question: "Which wood is for the fence?" })).answer).toBe(
      "Woods to avoid: cedar",
    );
    expect((await sandbox.run("ask", { question: "Who sent a quote?" })).answer).toBe("WAITING Quote from the roofer");
  });

  test("cites an unbroken piece of the file, which holds the answer", async () => {
    const sandbox = await open({ chat: pointingChat(["brass"]) });
    const text =
      "* Hinges\nThe hinges of the old cupboard squeak every morning.\n#+CAPTION: A hinge\n\nThey are brass.\n\n\nOil helps.\n";
    sandbox.write("notes/hinges.org", text);
    const { citations } = await sandbox.run("ask", { question: "What are the hinges made of?" });
    expect(citations[0]).toMatchObject({ quote: "They are brass.\n\n\nOil helps.", quoteLine: 5, matchLine: 5 });
  });

  test.each(["", "...", "under the doormat", "behind the barrel", "Marta has it", "{", "(.*)"])(
    "gives no short answer when it replies %j, which the passage lacks",
    async (reply) => {
      const sandbox = await open({ chat: scriptedChat(() => reply) });
      expect(await sandbox.run("ask", { question: "Where is the shed key?" })).toMatchObject({
        covered: false,
        answer: "Memex is not sure of the answer. These passages come closest.",
        citations: [{ line: 2, role: "closest" }],
      });
    },
  );

  test("gives none when it is only half sure", async () => {
    const weigh = async () => ({ shares: [0.5, 0.5], measured: false, by: "scripted", promptTokens: 0 });
    const sandbox = await open({ chat: scriptedChat(() => "rain barrel", { weigh }) });
    expect((await sandbox.run("ask", { question: "Where is the shed key?" })).covered).toBe(false);
  });

  test("gathers a list from several notes, newest first", async () => {
    const sandbox = await open({ chat: pointingChat(["a heron", "an owl"]) });
    sandbox.write("daily/2026-03-01.org", "* Birds\nSaw a heron.\n");
    sandbox.write("daily/2026-03-05.org", "* Birds\nToo foggy.\n");
    sandbox.write("daily/2026-03-09.org", "* Birds\nHeard an owl.\n");
    const { answer, citations } = await sandbox.run("ask", { question: "Which birds have I come across?" });
    expect(answer.split("\n").slice(1)).toEqual(["- Heard an owl. (9 March 2026)", "- Saw a heron. (1 March 2026)"]);
    expect(citations.map(({ role }) => role)).toEqual(["answer", "answer", "closest"]);
  });

  test("never lets a note on another number replace the one asked about", async () => {
    const weigh = async () => ({ shares: [1, 0], measured: true, by: "scripted", promptTokens: 0 });
    const sandbox = await open({ chat: scriptedChat(() => "opens", { weigh }) });
    sandbox.write("notes/notes.org", "* Gym\n- Locker 27 opens with a coin.\n- Locker 72 opens with a card now.\n");
    expect(await sandbox.run("ask", { question: "What opens locker 27?" })).toMatchObject({
      covered: false,
      answer: expect.stringContaining("may have changed"),
    });
  });

  test("that crashes is reported, and the passages are still shown", async () => {
    const chat = scriptedChat(() => Promise.reject(new Problem("model-failed", "The model crashed.", "Try again.")));
    const sandbox = await open({ chat });
    const result = await sandbox.run("ask", { question: "Where is the shed key?" });
    expect(result).toMatchObject({ covered: false, kind: "passages", citations: [{ line: 2 }] });
    expect(sandbox.notices).toMatchObject([{ body: "The model crashed. Try again." }]);
  });

  test("is not asked when only the passages are wanted", async () => {
    const sandbox = await open({ chat: scriptedChat(() => "", { weigh: () => expect.unreachable() }) });
    const result = await sandbox.run("ask", { question: "Where is the shed key?", passages: true });
    expect(result).toMatchObject({ answer: "These passages come closest.", citations: [{ line: 2 }] });
  });

  test("can be stopped", async () => {
    const control = new AbortController();
    const chat = scriptedChat(({ signal }) => (control.abort(), Promise.reject(signal.reason)));
    const job = createJob({ signal: control.signal });
    const asking = runCommand((await open({ chat })).memex, "ask", { question: "Where is the shed key?" }, job);
    await expect(asking).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("a small model", () => {
  const chat = scriptedChat(() => expect.unreachable(), { tier: "small" });

  test("quotes a wrapped sentence, whose citation is as the file has it", async () => {
    const sandbox = await open({ chat });
    const { answer, citations } = await sandbox.run("ask", { question: "When do I turn the compost heap?" });
    expect(answer).toContain("goes sour and starts to smell.");
    expect(citations[0]).toMatchObject({ file: "notes/compost.org", line: 1, quoteLine: 3 });
    for (const { file, quote } of citations) expect(sandbox.read(file)).toContain(quote);
  });

  test("keeps other languages from the English ranker, and never says that the notes lack an answer", async () => {
    const sandbox = await open({ chat, ranker: { name: "ranker", rank: () => expect.unreachable() } });
    expect((await sandbox.run("ask", { question: "Kdy se stříhá rybíz?" })).answer).toContain("v únoru");
    expect(await sandbox.run("ask", { question: "Kdy se sklízí rybíz?" })).toMatchObject({
      covered: false,
      answer: "Memex si odpovědí není jistý. Nejblíže jsou tyto úryvky.",
      citations: [{ line: 6 }],
    });
    expect((await sandbox.run("ask", { question: "Kdy se narodil můj dědeček?" })).answer).not.toMatch(/v poznámkách/);
  });
});

describe("a ranker that takes any fact for an answer", () => {
  const ranker = { name: "ranker", abstains: true, rank: async (_, texts) => texts.map(() => 9) };
  const ask = async (fact, question) => {
    const sandbox = await open({ chat: scriptedChat(() => expect.unreachable(), { tier: "small" }), ranker });
    sandbox.write("notes/notes.org", `* Work\n- ${fact} [[id:one][source]]\n`);
    return sandbox.run("ask", { question });
  };

  test.each([
    ["The attic window needs a new latch.", "What does the cellar window need?", "What does the attic window need?"],
    ["Ines's pony is called Rust.", "What is Ines's goat called?", "What is Ines's pony called?"],
  ])("is not believed that %j answers %j, but is for %j", async (fact, other, same) => {
    const { covered, citations } = await ask(fact, other);
    expect([covered, citations[0].text]).toEqual([false, fact]);
    expect(await ask(fact, same)).toMatchObject({ covered: true });
  });
});

test("the section that a sentence was filed in is no part of what it says", async () => {
  const sandbox = await open({ chat: scriptedChat(() => expect.unreachable(), { tier: "small" }) });
  sandbox.write("notes/notes.org", "* Work\n- Bruno brought the ladder back. [[id:one][source]]\n");
  expect(await sandbox.run("ask", { question: "Where does Bruno work?" })).toMatchObject({ covered: false });
});

test("a list is asked for by its title, with no model", async () => {
  const sandbox = await open();
  sandbox.write(
    "notes/notes.org",
    "* Films to watch\n- Heat\n- Alien\n* Shopping\n- [ ] Eggs\n- [X] Milk\n* Home\n- Films fade.\n",
  );
  const ask = (question) => sandbox.run("ask", { question });
  for (const question of ["Which films do I want to watch?", "What's on my films to watch list?"])
    expect((await ask(question)).claims.map(({ text }) => text)).toEqual(["Heat", "Alien"]);
  expect((await ask("What is on the shopping list?")).claims).toMatchObject([
    { text: "[ ] Eggs" },
    { text: "[X] Milk" },
  ]);
  for (const question of ["Which films have I watched?", "Which films did I want to watch with Ines?"])
    expect(await ask(question)).toMatchObject({ covered: false });
});

describe("a ranker", () => {
  const log = "* Errands\nQueued at the post office for ages. The cobbler wants forty for the boots. Then it rained.\n";
  const sureOf = (pattern, abstains = true) => ({
    name: "ranker",
    abstains,
    rank: async (_, passages) => passages.map((text) => (pattern.test(text) ? 9 : 0)),
  });
  const ask = async (roles) => {
    const sandbox = await open({ chat: scriptedChat(() => expect.unreachable(), { tier: "small" }), ...roles });
    sandbox.write("daily/2026-03-01.org", log);
    return sandbox.run("ask", { question: "What will the boots cost?" });
  };
  const marked = ({ citations: [{ text, marks }] }) => text.slice(...marks[0]);

  test("that abstains answers from a log, and one of mere relevance does not", async () => {
    expect(marked(await ask({ ranker: sureOf(/forty/) }))).toBe("The cobbler wants forty for the boots.");
    expect(await ask({ ranker: sureOf(/forty/, false) })).toMatchObject({ covered: false, kind: "passages" });
  });

  test("that needs the whole passage still leads to the sentence that answers", async () => {
    const ranker = sureOf(/(?:Queued|Then).*forty|forty.*Then/);
    expect(marked(await ask({ ranker }))).toBe("The cobbler wants forty for the boots.");
  });

  test.each([
    [0.4, true],
    [0.1, false],
  ])("that is sure needs a capable model not to object: at a share of %d, covered is %s", async (yes, covered) => {
    const weigh = async () => ({ shares: [yes, 1 - yes], measured: true, by: "scripted", promptTokens: 0 });
    expect((await ask({ chat: scriptedChat(() => "forty", { weigh }), ranker: sureOf(/forty/) })).covered).toBe(
      covered,
    );
  });

  test("that is sure chooses the sentence where a capable model only copies on", async () => {
    const chat = pointingChat(["Queued at the post office"]);
    const generate = async (request) => ({ ...(await chat.generate(request)), truncated: true });
    const result = await ask({ chat: { ...chat, generate }, ranker: sureOf(/forty/) });
    expect(marked(result)).toBe("The cobbler wants forty for the boots.");
  });

  test("that fails leaves the passages", async () => {
    const rank = () => Promise.reject(new Problem("model-failed", "The model crashed.", "Try again."));
    const result = await ask({ ranker: { name: "ranker", abstains: true, rank } });
    expect(result).toMatchObject({ covered: false, citations: [{ file: "daily/2026-03-01.org" }] });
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
      /No chat model.*\n\nnotes\/notes.org:2 {2}· {2}2026-04-02 {2}· {2}Garden\n {2}The shed key/,
    );
  });

  test("a question about a day lists the public events of the calendars too", async () => {
    const sandbox = await open();
    const event = (title, ...more) => [
      "BEGIN:VEVENT",
      `UID:${title}`,
      "DTSTART:20260415T140000",
      `SUMMARY:${title}`,
      ...more,
      "END:VEVENT",
    ];
    const lines = [
      "BEGIN:VCALENDAR",
      "VERSION:2.0",
      ...event("Kiln firing"),
      ...event("Canary", "CLASS:PRIVATE"),
      "END:VCALENDAR",
      "",
    ];
    sandbox.write("work.ics", lines.join("\r\n"));
    const { answer } = await sandbox.run("ask", { question: "What do I have on Wednesday?" });
    expect(answer).toBe("In your calendars:\n- Kiln firing (2026-04-15 14:00)");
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
      "What do I need to get done today?": [2],
      "What do I have to do by Wednesday?": [2, 4],
      "Co mám udělat na úterý?": [4],
      "Was steht am Dienstag an?": [4],
      "What is on my agenda for the week?": [2, 4],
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

  test.each([
    "next Friday",
    "next Sunday",
    "on 3 May",
    "May 3rd",
    "in 10 days",
    "on Monday",
    "next week",
    "next month",
    "this weekend",
    "on 2026-06-01",
    "the day after tomorrow",
  ])("a task captured for %j is listed when asked for by the same words", async (when) => {
    const sandbox = await open();
    await sandbox.run("note", { text: `TODO Post the parcel ${when}` });
    await sandbox.run("note", { text: "TODO Post the card on 9 September" });
    const { kind, answer } = await sandbox.run("ask", { question: `What do I have to do ${when}?` });
    expect([kind, /parcel/.test(answer), /card/.test(answer)]).toEqual(["agenda", true, false]);
  });

  test("an overview quotes the main passages on a topic, and no chance match", async () => {
    const sandbox = await open();
    sandbox.write("notes/stones.org", "* Drive\nA heap of gravel came.\n");
    const { answer, citations, kind } = await sandbox.run("ask", {
      question: "Summarise what I know about the compost heap",
    });
    expect([kind, citations.map(({ file }) => file)]).toEqual(["overview", ["notes/compost.org"]]);
    expect(answer).toContain("A heap needs air.");
    for (const { file, quote } of citations) expect(sandbox.read(file)).toContain(quote);
    expect((await sandbox.run("ask", { question: "Co mám o rybízu?" })).answer).toBe(
      "Ve vašich poznámkách:\n- Rybíz se stříhá v únoru, když ještě nemá listy.",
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
