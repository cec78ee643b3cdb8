import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { runCommand } from "../../../core/app/command-table.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { scriptedModels } from "../../support/scripted-models.ts";
import { BREAD, BREAD_AGAIN, distillChat, KNOTS, noteFiles, stated } from "../distill/scripted-distiller.ts";
import { edit, headlines, org } from "../tasks/fixtures.ts";
import { computers } from "./devices.ts";

const NOTES = "notes/notes.org";
const SECTIONS = org("* Health", "", "- The dose is 100 mg", "- Pills go with food", "", "* Body", "", "- Stretch");

function allText(box: Sandbox, archive = false) {
  const files = readdirSync(box.dir, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".org"));
  return files.flatMap((file) => (file.startsWith("archive") === archive ? box.read(file) : [])).join("\n");
}

function count(text: string, part: string) {
  return text.split(part).length - 1;
}

async function brokenLinks(box: Sandbox) {
  const { findings } = await box.run("audit", {});
  return findings.filter(({ rule }) => rule === "broken-link" || rule === "duplicate-id");
}

async function served(box: Sandbox, query: string) {
  return JSON.stringify(await runCommand(box.memex, "search", { query }, createJob({ audience: "outside" })));
}

describe("a section", () => {
  it.each([
    ["merged", (box: Sandbox) => box.run("section merge", { section: "Health", into: "Body" }), ["* Body"]],
    ["renamed", (box: Sandbox) => box.run("section rename", { section: "Health", to: "Care" }), ["* Care", "* Body"]],
  ])("that is %s takes along what the other computer files there", async (_, change, titles) => {
    const { desk, laptop, meet } = await computers({ [NOTES]: SECTIONS });
    await change(desk);
    await laptop.run("note", { text: "Honey helps a cough #health" });
    expect(await meet()).toEqual([]);
    expect(headlines(desk.read(NOTES))).toEqual(titles);
    expect(["Honey", "Pills", "dose"].map((word) => count(desk.read(NOTES), word))).toEqual([1, 1, 1]);
  });

  it("that is made private stays so though the other computer merges it", async () => {
    const { desk, laptop, meet } = await computers({ [NOTES]: SECTIONS });
    edit(desk, NOTES, "* Health", "* Health :@personal:");
    await laptop.run("section merge", { section: "Health", into: "Body" });
    await meet();
    expect(count(desk.read(NOTES), "100 mg")).toBe(1);
    expect(await served(desk, "dose")).not.toContain("100 mg");
    expect(await served(desk, "stretch")).toContain("Stretch");
  });
});

describe("a conflict copy", () => {
  it.each(["before", "during"])(
    "of a file is private, and so is its task, if a private entry links to it %s the clash",
    async (when) => {
      const link = org("* Clinic :@personal:", "[[file:sertraline.txt]]");
      const files = { "sertraline.txt": "dose 100\n", ...(when === "before" && { "a.org": link }) };
      const { desk, laptop, meet } = await computers(files);
      desk.write("a.org", link);
      desk.write("sertraline.txt", "dose 150\n");
      laptop.write("sertraline.txt", "dose 50\n");
      expect(await meet()).toEqual(["inbox.org"]);
      expect(await served(laptop, "dose versions")).not.toContain("sertraline");
      expect((await laptop.run("search", { query: "dose" })).hits).toHaveLength(2);
    },
  );

  it("of an entry is private if the other computer has made the entry so", async () => {
    const copy = org("* TODO Sertraline dose :conflict:", ":PROPERTIES:", ":CONFLICT: t", ":END:", "150 mg");
    const { desk, laptop, meet } = await computers({ "a.org": org("* Sertraline dose", "100 mg"), "b.org": "" });
    edit(desk, "a.org", "dose", "dose :@personal:");
    laptop.write("b.org", copy);
    await meet();
    expect(await served(desk, "dose")).not.toContain("Sertraline");
  });
});

describe("a task that is renamed here and finished there", () => {
  it.each([
    ["no ID", "TODO", ""],
    ["an ID", "TODO", "\n:PROPERTIES:\n:ID: 1\n:END:"],
    ["a keyword of its file's own", "OPEN", ""],
  ])("stays one, with %s", async (_, keyword, drawer) => {
    const tasks = ["Water the plants", `Buy stamps${drawer}`, "Fix the gate"].map((title) => `** ${keyword} ${title}`);
    const { desk, laptop, meet } = await computers({
      "gtd.org": org(`#+TODO: ${keyword} | DONE`, "* Tasks", ...tasks),
    });
    for (const to of ["Post office", "Get postage for the parcel"])
      await desk.run("task rename", { tasks: ["gtd.org:4"], to });
    await laptop.run("state", { target: "gtd.org:4", keyword: "DONE" });
    expect(await meet()).toEqual([]);
    expect(headlines(desk.read("gtd.org")).slice(2, -1)).toEqual(["** DONE Get postage for the parcel"]);
  });

  it("is flagged if an editor renamed it, as it may have been replaced", async () => {
    const { desk, laptop, meet } = await computers({ "gtd.org": org("* Tasks", "** TODO Buy stamps") });
    edit(desk, "gtd.org", "Buy stamps", "Get postage");
    await laptop.run("state", { target: "gtd.org:2", keyword: "DONE" });
    expect(await meet()).toEqual(["gtd.org"]);
    expect((await desk.run("pending", {})).items).toMatchObject([{ kind: "conflict", title: "Get postage" }]);
  });
});

describe("an entry from the phone that both computers file", () => {
  const nextMonth = { clock: () => new Date(Date.now() + 40 * 86_400_000), env: { MEMEX_USER: "Other name" } };

  it.each([
    ["a note", "* Bees swarm in May\n"],
    ["a note with a body", "* Hives :garden:\nBees swarm in May\n"],
    ["a note with an ID", "* Bees swarm in May\n:PROPERTIES:\n:ID: 1\n:END:\n"],
    ["loose text", "Bees swarm in May #garden\n"],
    ["a private note", "* Bees swarm in May :@personal:\n"],
    ["a checklist", "* Hives\n- [ ] Bees swarm in May\n"],
    ["a task", "* TODO Bees swarm in May\n"],
    ["a loose task for a new project", "TODO Bees swarm in May +Hives\n"],
    ["a journal entry", "* Bees swarm in May :journal:\n"],
  ])("is there once: %s", async (_, typed) => {
    for (const laptops of [{}, nextMonth]) {
      const { desk, laptop, meet } = await computers(
        { "inbox.org": `#+TODO: TODO NEXT | DONE\n${typed}` },
        {},
        laptops,
      );
      for (const box of [desk, laptop]) expect((await box.run("compile", {})).filed).toHaveLength(1);
      expect(await meet()).toEqual([]);
      const text = allText(desk);
      expect(count(text, "Bees swarm"), text).toBe(1);
      expect(count(allText(desk, true), "Bees swarm")).toBeLessThan(2);
      expect(headlines(text)).toEqual([...new Set(headlines(text))]);
      expect(text.match(/from +\[/g)?.length ?? 0).toBeLessThan(2);
      expect(await brokenLinks(desk)).toEqual([]);
    }
  });

  it("is there once in an org-journal, whose titles have the time", async () => {
    const env = { MEMEX_JOURNAL: "org-journal-monthly" };
    const [early, late] = [10, 11].map((hour) => ({ env, clock: () => new Date(2026, 3, 13, hour) }));
    const { desk, laptop, meet } = await computers({ "inbox.org": "* Bees swarm :journal:\n" }, early, late);
    for (const box of [desk, laptop]) await box.run("compile", {});
    expect(await meet()).toEqual([]);
    const logs = readdirSync(desk.path("daily")).map((name) => desk.read(`daily/${name}`));
    expect(headlines(logs.join(""))).toEqual([expect.any(String), "** 10:00 Bees swarm"]);
  });

  it("is there once if they word and place it differently", async () => {
    const { desk, laptop, meet } = await computers({ "inbox.org": "* Bees swarm in May\n", [NOTES]: SECTIONS });
    for (const box of [desk, laptop]) await box.run("compile", {});
    // As another model would have filed it.
    edit(laptop, NOTES, "Bees swarm in May", "May is when bees swarm");
    edit(laptop, NOTES, "* Unsorted", "* Bees");
    laptop.git("commit", "-a", "--amend", "--no-edit");
    await meet();
    expect(count(desk.read(NOTES), "[source]")).toBe(1);
    expect(headlines(desk.read(NOTES))).toHaveLength(3);
  });

  it.each(["desk", "laptop"] as const)("keeps what the user has added to the %s's fact", async (editor) => {
    const both = await computers({ "inbox.org": "* Bees swarm in May\n" });
    for (const box of [both.desk, both.laptop]) await box.run("compile", {});
    edit(both[editor], NOTES, "in May", "in May and June");
    await both.meet();
    expect(both.desk.read(NOTES).match(/Bees swarm[\w ]*\w/g)).toEqual(["Bees swarm in May and June"]);
  });

  it("is private once filed, if the other computer made it so meanwhile", async () => {
    const { desk, laptop, meet } = await computers({ "inbox.org": "* Bees swarm in May\n" });
    await desk.run("compile", {});
    edit(laptop, "inbox.org", "May", "May :@personal:");
    await meet();
    for (const query of ["bees", "bees in:archive"]) expect(await served(desk, query)).not.toContain("swarm");
  });
});

describe("a log entry that both computers distill", () => {
  const LOG = { "daily/2026-04-13.org": org("* Baking", BREAD, "* Sailing", KNOTS) };
  const model = (words: number) => {
    const write = (question: string) => {
      const passage = question.split("Passage: ")[1]!;
      return { statement: stated(passage), title: stated(passage).split(" ").slice(0, words).join(" ") };
    };
    return { openModels: scriptedModels({ chat: distillChat({ write }) }) };
  };

  it.each([
    ["the same titles", 4],
    ["different titles", 3],
  ])("gives one note an idea, with %s", async (_, words) => {
    const files = { ...LOG, "daily/2026-04-14.org": org("* More baking", BREAD_AGAIN) };
    const { desk, laptop, meet } = await computers(files, model(4), model(words));
    for (const box of [desk, laptop]) expect((await box.run("distill", {})).notes).toHaveLength(3);
    expect(await meet()).toEqual([]);
    expect(noteFiles(desk)).toHaveLength(2);
    expect([count(allText(desk), "Source: "), count(allText(desk), "* Insight")]).toEqual([3, 1]);
    expect(await brokenLinks(desk)).toEqual([]);
  });

  it.each(["desk", "laptop"] as const)(
    "keeps the note that the user has written in, and the insight that only the %s has",
    async (editor) => {
      const both = await computers(LOG, model(4), model(3));
      const other = editor === "desk" ? both.laptop : both.desk;
      other.write("daily/2026-04-14.org", org("* More baking", BREAD_AGAIN));
      for (const box of [both.desk, both.laptop]) await box.run("distill", {});
      const note = `notes/${noteFiles(both[editor]).find((name) => name.startsWith("cold"))}`;
      edit(both[editor], note, "#+begin_quote", "Try it with rye.\n\n#+begin_quote");
      await both.meet();
      expect(noteFiles(both.desk)).toHaveLength(2);
      expect(both.desk.read(note)).toMatch(/with rye[^]*\* Insight[^]*overnight/);
    },
  );
});
