import { expect, test } from "vitest";
import { logLine, org, taskSandbox } from "./fixtures.ts";

const note = (day: string, title: string, text: string) =>
  org(`:PROPERTIES:\n:CREATED: [${day}]\n:END:\n#+TITLE: ${title}`, "", text);

test("the review has what needs a decision, and what the last seven days came to", async () => {
  const box = await taskSandbox({
    "gtd.org": org(
      "#+TODO: TODO NEXT WAITING | DONE CANCELLED",
      "* TODO Late\nDEADLINE: <2026-04-01 Wed>",
      "* WAITING Quote",
      "* Shed :sequential:\n** TODO Roof",
      "* Fence\n** DONE Paint\nCLOSED: [2026-04-07 Tue 09:00]",
      "* DONE Earlier\nCLOSED: [2026-04-06 Mon 23:00]",
      "* CANCELLED Given up\nCLOSED: [2026-04-10 Fri 09:00]",
      `* TODO Water\nSCHEDULED: <2026-04-19 Sun +1w>\n:PROPERTIES:\n:LAST_REPEAT: [2026-04-12 Sun 09:00]\n:END:`,
      logLine("DONE", "TODO", "[2026-04-12 Sun 09:00]"),
    ),
    "notes/old.org": note(
      "2026-01-02 Fri",
      "Old",
      "Known for long.\n* Insight from 2026-04-10\n:PROPERTIES:\n:CREATED: [2026-04-10 Fri]\n:END:\nSeen once more.",
    ),
    "notes/new.org": note("2026-04-09 Thu", "Primer saves paint", "One coat is enough after it."),
  });
  await box.run("note", { text: "Leeks go 15 cm apart #garden" });
  await box.run("note", { text: "???" });
  const titles = async () => {
    const review = Object.entries(await box.run("review", {}));
    return Object.fromEntries(
      review.flatMap(([step, rows]) =>
        Array.isArray(rows) ? [[step, rows.map(({ title }) => String(title)).sort()]] : [],
      ),
    );
  };
  expect(await titles()).toEqual({
    held: ["???"],
    overdue: ["Late"],
    waiting: ["Quote"],
    stuck: ["Shed"],
    finished: ["Fence"],
    undated: ["Roof"],
    someday: [],
    done: ["Paint", "Water"],
    learned: ["Leeks go 15 cm apart", "Primer saves paint"],
    returned: ["Old"],
  });
  await box.run("task archive", { tasks: ["gtd.org:7"] });
  expect(await titles()).toMatchObject({ finished: [], done: ["Paint", "Water"] });
});

test("old notes come back, first one that bears on this week's work, and never a private or a new one", async () => {
  const others = ["Tides", "Chess", "Bread", "Knots", "Owls"].map((name) => [
    `notes/${name}.org`,
    note("2025-03-03 Mon", name, `Something on ${name}.`),
  ]);
  const box = await taskSandbox({
    ...Object.fromEntries(others),
    "notes/oil.org": note(
      "2025-05-05 Mon",
      "Linseed oil dries slowly",
      "Give oak three days between coats of linseed.",
    ),
    "notes/secret.org": note("2025-05-05 Mon", "Linseed allergy @personal", "Linseed on oak gives me a rash."),
    "notes/fresh.org": note("2026-04-01 Wed", "Linseed for oak", "Bought linseed for the oak."),
    "gtd.org": org("* NEXT Finish the oak table with linseed"),
  });
  const { hits } = await box.run("resurface", { limit: 20 });
  expect(hits[0]).toMatchObject({ title: "Linseed oil dries slowly", because: "Finish the oak table with linseed" });
  expect(
    hits
      .slice(1)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(["Bread", "Chess", "Knots", "Owls", "Tides"]);
  expect((await box.run("resurface", {})).hits).toEqual(hits.slice(0, 3));
});
