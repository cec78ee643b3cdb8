import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { tools } from "../../../core/hosts/mcp/tools.ts";
import { itemsOf } from "../../../core/services/search/page.ts";
import { replacedMark } from "../../../core/formats/org/replaced.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const RULES = "archive/memex-pages.org";
const FILES = {
  "notes/notes.org": `* People
- Priya works at Wise.
  - ${replacedMark(new Date(2026, 2, 1))}Priya works at Monzo.
    - Priya likes the Monzo canteen.
- Priya is allergic to nuts.
- Priya's router password is hunter2-Xq9!
- Tom Baker plays the oboe.
* Health :@personal:
- Priya sees a therapist in Zanzibar.
* Lisbon
- Tram 28 is empty before nine.
`,
  "gtd.org":
    "* Tasks\n** TODO Call Priya about the lease\n** DONE Send Priya the photos\nCLOSED: [2026-02-10 Tue 10:00]\n",
  "daily/2026-01-05.org":
    "* Lunch\n:PROPERTIES:\n:ID: lunch\n:END:\nIt rained all morning. I had lunch with Priya and we talked about the flat.\n* Walk\nWe will mark the path with Mark.\n",
  "daily/2026-03-02.md":
    "# Monday\n\nHowever, Pri lent me her tent for the long weekend.\n\n# Later\n\nHowever, I told Tom that the boiler leaks.\n",
  "daily/2026-03-09.org":
    "* Concert\nI heard Tom Baker in Lisbon.\n* Chess\nI lost to Tom again.\n* Exams\nI have to mark essays.\n* Top\nA mark is a mark.\n",
};

async function memex(files = {}) {
  const box = await testSandbox({ files: { ...FILES, ...files } });
  const texts = async (name: string) => itemsOf(await box.run("page", { name })).map(({ text }) => text);
  const shelf = async (filter = "") =>
    (await box.run("library", { shelf: "pages", filter })).rows.map(({ title }) => title);
  const outside = async (name: string, input: any) =>
    JSON.stringify(await tools[name]!.run(box.memex, tools[name]!.input.parse(input), createJob()));
  return { box, texts, shelf, outside };
}

describe("a page", () => {
  test("has current facts, open tasks, and then dated quotes that their files hold", async () => {
    const { box } = await memex();
    const page = await box.run("page", { name: "priya" });
    expect(page.name).toBe("Priya");
    expect(page.facts.map(({ text }) => text).slice(0, 2)).toEqual([
      "Priya works at Wise.",
      "Priya is allergic to nuts.",
    ]);
    expect(page.tasks).toMatchObject([{ todo: "TODO", text: "Call Priya about the lease" }]);
    expect(page.timeline.map(({ date, text }) => [date, text])).toEqual([
      ["2026-02-10", "Send Priya the photos"],
      ["2026-01-05", "I had lunch with Priya and we talked about the flat."],
    ]);
    expect(JSON.stringify(page)).not.toContain("Monzo");
    for (const { file, quote, quoteLine } of itemsOf(page))
      expect(box.read(file).split("\n")[quoteLine - 1]).toContain(quote);
    expect(await box.run("page", { name: "Priya", limit: 1 })).toMatchObject({
      more: true,
      timeline: [{ date: "2026-02-10" }],
    });
  });

  test("takes a section's facts, tells Mark from a mark, and works in a script without capitals", async () => {
    const { box, texts } = await memex({ "daily/2026-04-01.org": "* 昼\n雨だった。田中さんと昼ご飯を食べた。\n" });
    expect(await texts("Lisbon")).toEqual(["Tram 28 is empty before nine.", "I heard Tom Baker in Lisbon."]);
    expect(await texts("Mark")).toEqual(["We will mark the path with Mark."]);
    expect(await texts("田中")).toEqual(["田中さんと昼ご飯を食べた。"]);
    await expect(texts("Nobody")).rejects.toMatchObject({ code: "not-found" });
    await expect(box.run("page", { name: "?!" })).rejects.toMatchObject({ code: "usage" });
  });

  test("starts with a note that has the name for its file, and quotes a sentence before a fragment", async () => {
    const { box } = await memex({
      "Places/Kyoto.md": "---\nrating: 7\n---\n## Trips\n\nTwo so far.\n",
      "daily/2026-04-02.md": "- Kyoto\n- The night bus to Kyoto was cheaper than the train.\n",
    });
    expect(await box.run("page", { name: "Kyoto" })).toMatchObject({
      notes: [{ file: "Places/Kyoto.md" }],
      timeline: [{ text: "The night bus to Kyoto was cheaper than the train.", quoteLine: 2 }],
    });
  });

  test("is on the shelf and found by search once its name recurs", async () => {
    const { box, shelf } = await memex();
    expect(await shelf()).toEqual(["Priya", "Tom", "Lisbon", "Tom Baker"]);
    expect(await shelf("tent")).toEqual(["tent"]);
    expect((await box.run("search", { query: "priya" })).page).toBe("Priya");
    expect((await box.run("search", { query: "however" })).page).toBeNull();
  });

  test("gives an assistant nothing private, forgotten or like a password", async () => {
    const { box, texts, outside } = await memex({
      "notes/clinic.org":
        "#+FILETAGS: :@personal:\n* Visit\nI saw Doctor Okafor. I like Doctor Okafor.\n* Again\nI saw Doctor Okafor.\n",
    });
    expect((await texts("Priya")).join()).toMatch(/hunter2.*Zanzibar/);
    const [nuts] = (await box.run("forget", { query: "allergic nuts" })).candidates;
    await box.run("confirm", { token: nuts!.token });
    await box.run("page merge", { name: "Priya", into: "Doctor Okafor" });
    const replies = [
      await outside("page", { name: "Priya" }),
      await outside("search", { query: "Priya" }),
      await outside("ask", { question: "Who is Priya?" }),
    ];
    for (const reply of replies) expect(reply).toContain("Wise");
    expect(replies.join()).not.toMatch(/Zanzibar|hunter2|nuts|Okafor/);
    // That the two names are one is known only from a private note.
    await expect(outside("page", { name: "Doctor Okafor" })).rejects.toMatchObject({ code: "not-found" });
    box.write("daily/2026-01-05.org", FILES["daily/2026-01-05.org"].replace("* Lunch", "* Lunch :@personal:"));
    expect(await outside("page", { name: "Priya" })).not.toContain("lunch");
  });

  test("answers who someone is, and what is known of a place", async () => {
    const { box } = await memex();
    const { answer, citations, covered } = await box.run("ask", { question: "Who is Priya?" });
    expect([covered, citations[0]?.quote]).toEqual([true, "Priya works at Wise."]);
    expect(answer).toMatch(/Wise.*TODO Call Priya.*the flat\. \(2026-01-05\)/s);
    expect(answer).not.toMatch(/Monzo|Zanzibar/);
    expect((await box.run("ask", { question: "What do I know about Lisbon?" })).answer).toContain("Tram 28");
  });
});

describe("names", () => {
  test("are merged and split as the stored file has them, and undone", async () => {
    const { box, texts, shelf } = await memex();
    await box.run("page merge", { name: "pri", into: "Priya" });
    const { id } = await box.run("page split", { name: "Tom", other: "Tom (plumber)", with: ["boiler"] });
    expect(box.read(RULES)).toBe(readFileSync(packageFile("test/fixtures/pages/memex-pages.org"), "utf8"));
    expect(await box.run("page", { name: "Pri" })).toMatchObject({ name: "Priya", aliases: ["Pri"] });
    expect(await texts("Priya")).toContain("However, Pri lent me her tent for the long weekend.");
    expect(await texts("Tom (plumber)")).toEqual(["However, I told Tom that the boiler leaks."]);
    expect((await texts("Tom")).join()).not.toContain("boiler");
    expect(await shelf("tom")).toEqual(["Tom", "Tom Baker", "Tom (plumber)"]);
    expect(box.git("log", "--format=%s")).not.toMatch(/Pri|Tom/);
    await expect(box.run("page merge", { name: "Priya", into: "Pri" })).rejects.toMatchObject({ code: "usage" });
    await box.run("undo", { id: id! });
    expect((await texts("Tom")).join()).toContain("boiler");
    await box.run("page split", { name: "Priya", other: "Pri" });
    expect((await texts("Priya")).join()).not.toContain("tent");
  });

  test("are split by a longer name or by one mention, and merged back", async () => {
    const { box, texts } = await memex();
    expect((await box.run("page", { name: "Tom" })).related).toEqual(["Tom Baker"]);
    await expect(box.run("page split", { name: "Tom", other: "Thomas" })).rejects.toMatchObject({ code: "usage" });
    await box.run("page split", { name: "Tom", other: "Tom Baker" });
    expect((await texts("Tom")).join()).not.toContain("Baker");
    await box.run("page split", { name: "Tom", other: "Tom Baker", mention: ["daily/2026-03-09.org:4"] });
    expect(await texts("Tom Baker")).toContain("I lost to Tom again.");
    expect(await texts("Tom")).toHaveLength(1);
    await box.run("page merge", { name: "Tom Baker", into: "Tom" });
    expect(await texts("Tom")).toHaveLength(4);
  });

  test("that two computers merged both ways are one page", async () => {
    const rule = (name: string, other: string) => `* ${name}\n:PROPERTIES:\n:SAME_AS: ${other}\n:END:\n`;
    const { texts, shelf } = await memex({ [RULES]: rule("Pri", "Priya") + rule("Priya", "Pri") });
    expect(await texts("Pri")).toEqual(await texts("Priya"));
    expect(await shelf("pri")).toHaveLength(1);
  });
});

describe("a saved page", () => {
  test("links to its sources, stays out of pages, and is undone", async () => {
    const { box, texts } = await memex();
    const before = await texts("Tom");
    const { id, file } = await box.run("page save", { name: "Tom" });
    const { links } = await box.run("links", { target: file });
    expect(new Set(links.map((link) => link.file))).toEqual(new Set(["notes/notes.org", "daily/2026-03-09.org"]));
    expect(box.read(file)).toContain("(daily/2026-03-02.md:");
    expect(box.read(file)).toContain(
      "- [2026-03-09] “I lost to Tom again.” [[file:../daily/2026-03-09.org::*Chess][Chess]]",
    );
    expect(await texts("Tom")).toEqual(before);
    await box.run("undo", { id: id! });
    expect(box.has(file)).toBe(false);
  });

  test("has a name that says nothing if it quotes private text, and hides none of its sources", async () => {
    const { box, outside } = await memex();
    await box.run("page merge", { name: "Pri", into: "Priya" });
    const saved = await box.run("page save", { name: "Priya" });
    expect(saved).toMatchObject({ file: "notes/private_page.org" });
    await expect(runCommand(box.memex, "read", { file: saved.file })).rejects.toMatchObject({ code: "not-found" });
    expect(await outside("search", { query: "tent" })).toContain("daily/2026-03-02.md");
  });

  test("is private even if its sources are not yet", async () => {
    const { box, outside } = await memex();
    const { file } = await box.run("page save", { name: "Tom" });
    await expect(runCommand(box.memex, "read", { file })).rejects.toMatchObject({ code: "not-found" });
    expect(await outside("search", { query: "lost again" })).toContain("daily/2026-03-09.org");
  });
});
