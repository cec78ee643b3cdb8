import { expect, it } from "vitest";
import { commands } from "../../../core/app/command-table.ts";
import { COMMANDS, LEFT_OUT } from "./random-use/commands.ts";
import { emptyTally, useAtRandom } from "./random-use/run.ts";

it("random use takes in every command that writes", () => {
  const writing = Object.entries(commands).flatMap(([name, row]) => ("writes" in row && row.writes ? name : []));
  expect(writing.filter((name) => !(name in COMMANDS) && !LEFT_OUT.includes(name))).toEqual([]);
});

it("no private word gets out in 200 random steps on two devices", { timeout: 600_000 }, async () => {
  const tally = emptyTally();
  await useAtRandom(1, 200, tally);
  expect(tally).toMatchObject({ steps: 200, leaks: [], bugs: [] });
  // Public markers do get out, so the search would find private ones.
  for (const outlet of ["prompt", "embedding", "MCP reply", "calendar", "notice", "commit message"] as const)
    expect(tally.outlets[outlet]?.withMarkers, outlet).toBeGreaterThan(0);
  expect(Object.keys(tally.changes).length).toBeGreaterThan(25);
});
