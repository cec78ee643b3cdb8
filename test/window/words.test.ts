import { expect, test } from "vitest";
import { inAppWords } from "../../electron/app-words.ts";
import { keysLabel } from "../../electron/keys-label.ts";
import { Status } from "../../electron/status.ts";
import { trayStateOf, syncWords } from "../../electron/status-words.ts";

test.each([
  ["Run `memex model pull qwen3-4b`.", "Download it in Settings › Models."],
  ["If that is meant, run `memex sync --accept`.", "If that is meant, choose Sync anyway in Settings › Sync."],
  ["Restore it from Activity or with `memex restore`.", "Restore it from Activity."],
  ["Name another action from `memex log`.", "Name another action from Activity."],
  ["Run `memex outline`.", "Run `memex outline`."],
])("in the app, the cure %s names a place where there is one", (cure, expected) => {
  expect(inAppWords(cure)).toBe(expected);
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
