import type { Background } from "../background.ts";
import { mayAutomate } from "../../notes/consent.ts";
import { isBeingEdited } from "../../vault/editor-lock.ts";
import { readSnapshots } from "./snapshots.ts";
import { readSummaries } from "../../notes/tasks/summaries.ts";
import { runUpkeep } from "./upkeep.ts";

/** Faults that can pass without the file changing. */
const PASSING = new Set(["locked", "busy", "stale", "disk-full", "read-only"]);

export const tasksBackground: Background = (memex, agent) => {
  const { timing } = agent;
  const changed = new Set<string>();
  /** When to look at a file again, though it has not changed, by a clock that cannot be set back. */
  const later = new Map<string, number>();
  /** What the user was last told of each file. */
  const told = new Map<string, string>();
  /** Whether the whole folder is to be looked at: not at all, once it may be, or now that it has been read. */
  let whole: "no" | "wanted" | "ready" = "no";
  const mayRun = (): boolean => mayAutomate(memex, "promote", "log") && memex.vault.exists();

  const tend = agent.task("tasks", async (job) => {
    const files = whole === "ready" ? undefined : [...changed];
    changed.clear();
    if (!mayRun()) return void (whole = "wanted");
    if (!files) whole = "no";
    const upkeep = await runUpkeep(memex, { files, quietMs: timing.quiet, job });
    for (const file of upkeep.resting) {
      const age = Math.max(Date.now() - (memex.vault.stat(file)?.modified ?? 0), 0);
      later.set(file, performance.now() - age + timing.quiet);
    }
    for (const { file, code, reason } of upkeep.problems) {
      if (PASSING.has(code)) later.set(file, performance.now() + (code === "locked" ? 0 : timing.heartbeat));
      if (told.get(file) === reason || code === "busy" || code === "unreadable") continue;
      told.set(file, reason);
      const level = code === "locked" ? "info" : "attention";
      memex.events.emit("notice", {
        kind: "task-waiting",
        cause: code,
        level,
        title: "A task is waiting to be updated",
        body: reason,
      });
    }
    for (const file of files ?? []) if (!upkeep.problems.some((problem) => problem.file === file)) told.delete(file);
  });

  // Reading a large folder takes seconds, so it is work of its own, and a save meanwhile does not wait for it.
  const survey = agent.task("task survey", async () => {
    whole = mayRun() ? "no" : "wanted";
    if (whole === "wanted") return;
    for (const file of Object.keys(readSnapshots(memex) ?? {})) changed.add(file);
    tend();
    await readSummaries(memex);
    whole = "ready";
    tend();
  });

  agent.onChange((files) => {
    for (const file of files) changed.add(file);
    tend();
  });
  agent.onWake(survey);
  // The watcher reports neither that Emacs has let go of a file nor that the user has agreed to automation.
  agent.every(timing.retry, () => {
    for (const [file, time] of later) {
      if (time > performance.now() || isBeingEdited(memex.vault.path(file))) continue;
      later.delete(file);
      changed.add(file);
    }
    if (whole === "wanted") survey();
    else if (changed.size > 0) tend();
  });
};
