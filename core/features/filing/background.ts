import type { Background } from "../background.ts";
import { hasPassed } from "../../base/clock.ts";
import { mayAutomate } from "../../notes/consent.ts";
import { awaitingEntries, fileableEntries } from "../../notes/inbox.ts";
import { typedSignature } from "./typed.ts";

/** The heartbeat. While the inbox is unchanged and has nothing to file, a beat costs one `stat`. */
export const filingBackground: Background = (memex, agent) => {
  const { vault, settings } = memex;
  let idleStamp: string | undefined;
  let typed: { signature: string | null; since: number } | null = null;
  let woke = false;

  const beat = agent.task("compile", async (job) => {
    const info = mayAutomate(memex, "file") ? vault.stat(settings.layout.inbox) : null;
    if (!info || info.stamp === idleStamp) return;
    const { doc } = vault.org(info.file);
    const signature = typedSignature(doc);
    if (signature === null && fileableEntries(doc).length === 0) {
      typed = null;
      idleStamp = info.stamp;
      return;
    }
    // Captures touch the file too, so its time tells only how long the typed text has rested at least.
    if (typed?.signature !== signature) typed = { signature, since: Math.min(info.modified, Date.now()) };
    const rested = hasPassed(agent.timing.quiet, typed.since);
    const pause = woke ? undefined : agent.timing.heartbeat;
    woke = false;
    await (await import("./run.ts")).fileInbox(memex, job, { typed: rested, pause });
  });

  let nothingAwaitsAt: string | undefined;
  const read = agent.task("attachments", async (job) => {
    const info = mayAutomate(memex, "file") ? vault.stat(settings.layout.inbox) : null;
    if (!info || info.stamp === nothingAwaitsAt) return;
    if (awaitingEntries(vault.org(info.file).doc).length === 0) nothingAwaitsAt = info.stamp;
    else await (await import("./awaiting.ts")).fileAwaiting(memex, job);
  });

  agent.every(agent.timing.heartbeat, beat);
  agent.every(agent.timing.heartbeat, read);
  agent.onWake(() => {
    woke = true;
    beat();
    read();
  });
};
