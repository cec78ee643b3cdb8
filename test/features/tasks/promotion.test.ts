import { expect, test } from "vitest";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { duePromotions } from "../../../core/notes/tasks/promotion.ts";
import { logbook, logLine, ORDERED, org } from "./fixtures.ts";

const P = "* P :sequential:";
const [MARCH, APRIL] = ["[2026-03-01 Sun 10:00]", "[2026-04-01 Wed 10:00]"];
const movedBack = logbook(logLine("TODO", "NEXT", "[2026-03-15 Sun 10:00]"));

function due(lines: string[], mode: "marked" | "all" = "marked"): string[] {
  return duePromotions(scanOrg(org(...lines)), mode).map(({ task }) => task.title);
}

test.each<[string, string[], string[]]>([
  [
    "the first TODO after the last finished child follows",
    [P, "** TODO a", "** DONE b", "** TODO c", "** TODO d"],
    ["c"],
  ],
  ["with none after it, the first TODO follows", [P, "** TODO a", "** TODO b", "** DONE c"], ["a"]],
  ["a cancelled task counts as finished", [P, "** CANCELLED a", "** TODO b"], ["b"]],
  ["ORDERED takes any value", ["* P", ":PROPERTIES:", ":ordered: yes", ":END:", "** DONE a", "** TODO b"], ["b"]],
  ["ORDERED nil is not sequential", ["* P", ":PROPERTIES:", ":ORDERED: nil", ":END:", "** DONE a", "** TODO b"], []],
  ["the tag is not inherited", [P, "** Q", "*** DONE a", "*** TODO b"], []],
  ["nothing follows before a task is finished", [P, "** TODO a", "** TODO b"], []],
  ["a NEXT holds the project", [P, "** DONE a", "** TODO b", "** NEXT c"], []],
  ["a WAITING task at any depth holds the project", [P, "** DONE a", "** TODO b", "** TODO c", "*** WAITING d"], []],
  ["a note among the tasks is passed over", [P, "** DONE a", "** Notes", "** TODO b"], ["b"]],
  [
    "a subproject's first open task stands in for it",
    [P, "** DONE a", "** TODO Q", "*** TODO R", "**** TODO b", "*** TODO c"],
    ["b"],
  ],
  [
    "a subproject with nothing left open is itself next",
    [P, "** DONE a", "** TODO Q", "*** DONE b", "** TODO c"],
    ["Q"],
  ],
  [
    "nested sequential projects agree on one task",
    [P, "** DONE a", "** TODO Q", ORDERED, "*** TODO b", "*** DONE c", "*** TODO d"],
    ["d"],
  ],
  [
    "a repeating task is skipped",
    [P, "** DONE a", "** TODO b", "SCHEDULED: <2026-04-14 Tue .+1w>", "** TODO c"],
    ["c"],
  ],
  ["a task that was moved back is left", [P, "** DONE a", `CLOSED: ${MARCH}`, "** TODO b", movedBack, "** TODO c"], []],
  ["until a sibling closes later", [P, "** DONE a", `CLOSED: ${APRIL}`, "** TODO b", movedBack], ["b"]],
  [
    "a sibling's log line dates it too",
    [P, "** DONE a", logLine("DONE", "TODO", APRIL), "** TODO b", movedBack],
    ["b"],
  ],
  [
    "a task moved back with no line of its own is left",
    [P, "** DONE a", "** TODO b", logbook(logLine("NEXT", "TODO"), logLine("TODO", null))],
    [],
  ],
  [
    "an oldest-first log is read from its end",
    [P, "** DONE a", "** TODO b", logLine("TODO", null), logLine("NEXT", "TODO")],
    [],
  ],
  [
    "a project with a TRIGGER is left",
    [P, "** DONE a", ":PROPERTIES:", ":TRIGGER: next-sibling todo!(NEXT)", ":END:", "** TODO b"],
    [],
  ],
  ["an org-gtd project is left", [P, ":PROPERTIES:", ":ORG_GTD: Projects", ":END:", "** DONE a", "** TODO b"], []],
  ["an archived subtree is left", ["* Old :ARCHIVE:", "** P :sequential:", "*** DONE a", "*** TODO b"], []],
  ["a commented subtree is left", ["* COMMENT P :sequential:", "** DONE a", "** TODO b"], []],
  ["a finished project is left", ["* CANCELLED P :sequential:", "** DONE a", "** TODO b"], []],
  [
    "shelved and held children are passed over",
    [
      P,
      "** DONE a",
      "** NEXT b :ARCHIVE:",
      "** TODO c :conflict:",
      ":PROPERTIES:",
      ":CONFLICT: t",
      ":END:",
      "** TODO d",
    ],
    ["d"],
  ],
  ["the user's own tag :conflict: holds nothing back", [P, "** DONE a", "** TODO b :conflict:", "** TODO c"], ["b"]],
])("%s", (_name, lines, titles) => {
  expect(due(lines)).toEqual(titles);
});

test("MEMEX_SEQUENTIAL=all drives every project but Tasks and those that opt out", () => {
  const tasks = (name: string): string[] => ["** DONE x", `** TODO ${name}`];
  const optedOut = ["* Q", ":PROPERTIES:", ":ORDERED: nil", ":END:"];
  expect(due(["* Tasks", ...tasks("a"), "* P", ...tasks("b"), ...optedOut, ...tasks("c")], "all")).toEqual(["b"]);
});
