import { expect, test } from "vitest";
import { SEE_LOG } from "../../core/base/advice.ts";
import { Problem } from "../../core/base/problem.ts";
import { unrelatedHistory } from "../../core/features/sync/guards.ts";
import { inAppWords } from "../../electron/app-words.ts";
import { keysLabel } from "../../electron/keys-label.ts";
import { Status } from "../../electron/status.ts";
import { trayStateOf, syncWords } from "../../electron/status-words.ts";

test("in the app, a cure's advice names a place, also after it has crossed to another process", () => {
  const problem = Problem.from(structuredClone(unrelatedHistory().toData()));
  expect(problem.cure).toBe("Check that it is the right remote. To merge the two, run `memex sync --accept`.");
  expect(inAppWords(problem.cure, problem.advice)).toBe(
    "Check that it is the right remote. To go ahead, choose Sync anyway in Settings › Sync.",
  );
});

test("the user's own words stay exact, even where they read like advice", () => {
  expect(inAppWords("Run `memex init`.", undefined)).toBe("Run `memex init`.");
  expect(inAppWords("“See `memex log`.” is gone. See `memex log`.", SEE_LOG)).toBe(
    "“See `memex log`.” is gone. See Activity.",
  );
});

test("keys are written in each system's way", () => {
  expect(["linux", "win32", "darwin"].map((system) => keysLabel("Mod+Shift+K", system))).toEqual([
    "Ctrl+Shift+K",
    "Ctrl+Shift+K",
    "⌘⇧K",
  ]);
  expect(keysLabel("Super+Alt+N", "win32")).toBe("Win+Alt+N");
});

test("the tray shows what needs the user ahead of work, and work ahead of being offline", () => {
  const idle = new Status("1").state;
  const offline = { ...idle, sync: { state: "offline", reason: null, lastSuccess: null } } as const;
  const working = { ...offline, work: [{ id: "1", name: "distill", label: "Distilling" }] };
  const paused = { ...working, sync: { ...offline.sync, state: "paused" } } as const;
  expect([idle, offline, working, paused].map(trayStateOf)).toEqual(["idle", "offline", "working", "attention"]);
  expect(syncWords(offline.sync)).toBe("Offline · never synced");
});
