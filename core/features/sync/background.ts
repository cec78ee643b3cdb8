import type { Notice } from "../../base/events.ts";
import { isProblem } from "../../base/problem.ts";
import { hasConsent } from "../../notes/consent.ts";
import type { Memex } from "../../notes/memex.ts";
import { findRepository } from "../../services/git/repository.ts";
import { isSyncConflict } from "../../vault/listing.ts";
import type { Agent } from "../background.ts";
import type { AfterReceiving } from "./exchange.ts";
import { sync, type SyncOutcome } from "./sync.ts";

/** After a failure, the wait between tries doubles up to this many times the usual one. */
const MAX_BACKOFF_INTERVALS = 3;

/** Memex's commits are made with plumbing, which never packs loose objects by itself. */
async function tidy(memex: Memex): Promise<void> {
  try {
    await (await findRepository(memex.settings))?.git(["gc", "--auto", "--quiet"]);
  } catch (error) {
    // An unpacked repository is only larger.
    if (!isProblem(error)) throw error;
  }
}

export function syncBackground(memex: Memex, agent: Agent, afterReceiving: AfterReceiving = async () => {}): void {
  if (memex.settings.sync === "off" || !memex.settings.jobs.commit) return;
  const { timing } = agent;
  const witnessed = new Set<string>();
  const told = new Set<string>();
  let agreed = hasConsent(memex);
  let failures = 0;
  let offline = false;
  let retryAt = Infinity;
  /** The next run tries the network, even if the present one finds it down. */
  let due = false;

  /** Each cause is told once, until it has gone. Being offline is not told at all. */
  function tell({ state, reason, advice, leftOut, flagged, conflictCopies }: SyncOutcome): void {
    const notices = new Map<string, Pick<Notice, "kind" | "title" | "advice">>();
    // An editor's unsaved changes and another git's lock usually pass by the next try.
    if (state === "paused" && reason && failures > 1)
      notices.set(reason, { kind: "sync-paused", title: "Sync is paused", advice });
    if (leftOut && reason) notices.set(reason, { kind: "not-committed", title: "A file was left out" });
    const copies = conflictCopies.filter(isSyncConflict);
    if (copies.length > 0) {
      const body = `Compare each with its original, then delete it: ${copies.slice(0, 5).join(", ")}`;
      notices.set(body, { kind: "conflict", title: "Syncthing left conflict copies" });
    }
    for (const body of told) if (!notices.has(body)) told.delete(body);
    if (flagged.length > 0) {
      const body = `Look for :conflict: and :review: in ${flagged.join(", ")}.`;
      notices.set(body, { kind: "conflict", title: "Two devices changed the same thing" });
    }
    for (const [body, notice] of notices) {
      if (!told.has(body)) memex.events.emit("notice", { ...notice, level: "attention", body });
      told.add(body);
    }
  }

  const run = agent.task("sync", async (job) => {
    const commitOnly = offline && !due;
    due = false;
    const outcome = await sync(memex, { commitOnly, witnessed, afterReceiving }, job);
    if (outcome.received.length > 0) agent.rescan();
    if (commitOnly && outcome.state === "offline") return;
    const failed = outcome.state !== "synced" && outcome.state !== "local";
    offline = outcome.state === "offline";
    failures = failed ? failures + 1 : 0;
    const wait = failures === 1 && !offline ? timing.retry : timing.commit * 2 ** (failures - 1);
    retryAt = failed ? performance.now() + Math.min(wait, timing.sync * MAX_BACKOFF_INTERVALS) : Infinity;
    tell(outcome);
    if (!failed) await tidy(memex);
  });

  function tryNow(): void {
    due = true;
    run();
  }

  const afterQuiet = agent.debounce(timing.commit, run);
  agent.onChange((files) => {
    for (const file of files) witnessed.add(file);
    afterQuiet();
  });
  agent.every(timing.sync, run);
  agent.every(timing.retry, () => {
    const newlyAgreed = !agreed && (agreed = hasConsent(memex));
    if (performance.now() < retryAt && !newlyAgreed) return;
    retryAt = Infinity;
    tryNow();
  });
  agent.onWake(tryNow);
}
