import { describe, expect, test } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { passageText } from "../../../core/services/search/passages.ts";
import { plainQuery } from "../../../core/services/search/query.ts";
import { retrieve } from "../../../core/services/search/retrieve.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

async function found(files, question, limit = 10) {
  const { memex } = await testSandbox({ files });
  const { passages } = await retrieve(memex, { query: plainQuery(question), limit }, createJob());
  for (const { hit, units, line, endLine } of passages) {
    const lines = files[hit.file].split("\n");
    for (const unit of units) {
      expect(lines.slice(unit.line - 1, endLine).join("\n")).toContain(unit.quote);
      expect(lines[unit.line - 1]).toContain(unit.quote.split("\n")[0]);
    }
    expect(units[0].line).toBe(line);
  }
  return passages;
}

const filler = (count) => Array.from({ length: count }, (_, at) => `Sentence ${at} says little of note.`);

describe("a passage", () => {
  test("has its headings, its date and its lines", async () => {
    const log = "#+title: Moving\n* Leeds\n** Arguments For\nRent is low.\n** Arguments Against\n\nIt rains\na lot.\n";
    const [first] = await found({ "daily/2026-03-02.org": log }, "arguments against");
    expect(first).toMatchObject({
      path: ["Moving", "Leeds", "Arguments Against"],
      line: 7,
      endLine: 8,
      text: "It rains a lot.",
      hit: { date: "2026-03-02", file: "daily/2026-03-02.org" },
    });
  });

  test.each([
    ["a.md", "For\n---\n\nRent is low.\n\nAgainst\n-------\n\nIt rains.\n"],
    ["a.md", "**For**\n- Rent is low.\n\n**Against**:\n- It rains.\n"],
    ["a.org", "*For*\nRent is low.\n\n*Against*\nIt rains.\n"],
  ])("stops at an underlined or bold heading, and takes it into its path: %s %j", async (file, text) => {
    const [first] = await found({ [file]: text }, "rains");
    expect(first.path).toEqual(["Against"]);
    expect(first.text).not.toContain("Rent");
  });

  test("deep in a list has the lead-in and the item above", async () => {
    const items = filler(60).map((text) => `  - ${text}\n`);
    const text = `* Trip\nIt was late. We left these behind:\n\n- In the shed\n${items.join("")}  - [X] the *red* lantern\n`;
    const [first] = await found({ "a.org": text }, "lantern");
    expect(first.lead).toBe("We left these behind:\nIn the shed");
    expect(first.text).toContain("  - [X] the red lantern");
    expect(passageText(first)).toMatch(/^Trip: We left these behind: In the shed - Sentence/);
    expect(first.highlights.map((range) => first.text.slice(...range))).toEqual(["lantern"]);
  });

  test.each([
    ["a.org", "| Part | Torque |\n|------+--------|\n", (row) => `| ${row} |\n`],
    ["a.md", "Part | Torque\n:--- | ---:\n", (row) => `${row}\n`],
  ])("deep in a table has its header: %s", async (file, head, format) => {
    const rows = [...filler(60).map((text) => `${text} | 1`), "Stem | 5 Nm"].map(format);
    const [first] = await found({ [file]: head + rows.join("") }, "stem");
    expect(first.lead).toBe("Part | Torque");
    expect(first.units.at(-1)).toMatchObject({ text: "Stem | 5 Nm", lead: "Part | Torque" });
  });

  test("holds no markup or metadata, but does hold code", async () => {
    const org = `* Filters
:PROPERTIES:
:TOPIC: kalman
:END:
Tags: kalman, noise
#kalman #noise
# a kalman comment
#+CAPTION: Kalman
\\begin{figure}
\\caption{Kalman with no noise}
\\end{figure}
#+begin_comment
kalman draft
#+end_comment
A [[https://example.org][Kalman]] filter expects noise.
#+begin_src sh
# run it
kalman --fast
#+end_src
Source: [[file:kalman.org][kalman]]
`;
    const markdown =
      '<!--\nkalman\n-->\n![kalman](k.png)\n\nSee <b>the</b> [Kalman\npaper](https://example.org "title").\n\n[kalman]: https://example.org\n';
    const passages = await found({ "a.org": org, "b.md": markdown }, "kalman");
    expect(passages.map(({ text }) => text).sort()).toEqual([
      "A Kalman filter expects noise.\n# run it\nkalman --fast",
      "See the Kalman paper.",
    ]);
  });

  test("keeps numbered items, fixed-width lines and a statement about tags as they read", async () => {
    const text = "* Dog\nTags: are on the collar\n1. Call her\n2. Wait\n: | a |\n: |---+---|\n: | b |\n";
    const [first] = await found({ "a.org": text }, "collar");
    expect(first.text).toBe("Tags: are on the collar\n1. Call her\n2. Wait\n| a |\n|---+---|\n| b |");
  });

  test("is ranked by itself, however deep in a long entry, and nothing of the entry is lost", async () => {
    const sentences = [...filler(100), "The key is under the gnome.", ...filler(30)];
    const files = { "a.org": `* Notes\n${sentences.join(" ")}\n` };
    const passages = await found(files, "gnome key");
    expect(passages).toHaveLength(1);
    expect(passages[0].text.length).toBeLessThan(900);
    const all = await found(files, "notes", 100);
    expect(all.flatMap(({ units }) => units.map(({ text }) => text)).sort()).toEqual(sentences.sort());
  });

  test("is never private, and says when it was replaced", async () => {
    const facts = `* People
- Ana's phone is 555 0199.
  - Replaced [2026-02-01 Sun]: Ana's phone is 555 0100.
* Neighbours
- Bo's phone is 555 0111. @personal
* Doctor :@personal:
- The phone is 555 0122.
`;
    const passages = await found({ "notes/notes.org": facts, "a.org": "A [[x][@pers]]onal phone.\n" }, "phone");
    expect(passages.map(({ text, hit }) => [text, hit.replaced])).toEqual([
      ["Ana's phone is 555 0199.", null],
      ["Ana's phone is 555 0100.", "2026-02-01"],
    ]);
  });
});
