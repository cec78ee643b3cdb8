import type { Background } from "../background.ts";
import { mayAutomate } from "../../notes/consent.ts";
import { Problem } from "../../base/problem.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { announceDigest } from "./digest.ts";
import { distill } from "./distill.ts";
import { offerRereading, offerWithdrawal } from "./offers.ts";
import { noticesOf } from "./report.ts";

export const distillBackground: Background = (memex, agent) => {
  const run = agent.task("distill", async (job) => {
    if (!mayAutomate(memex, "distill") || !memex.vault.exists()) return;
    // Going without a model is the user's choice, and needs no reminder.
    if ((await memex.models.chat()).state === "none") return;
    const result = await distill(memex, { rest: agent.timing.distill }, job);
    for (const notice of noticesOf(result, memex.settings)) memex.events.emit("notice", notice);
    await announceDigest(memex);
    const trouble = result.reason ?? result.problems[0]?.reason;
    if (!trouble) return;
    const message = `Some log entries wait to be distilled. ${trouble}`;
    throw Object.assign(new Problem(result.cause ?? "waiting", message, ""), { advice: result.advice });
  });
  agent.every(agent.timing.distill, run);
  // A laptop may never stay awake for a whole hour.
  agent.onWake(run);

  // Offers change no note, so they are made even where automation is off.
  const offer = agent.task("offers", async () => {
    if (!memex.vault.exists()) return;
    await offerWithdrawal(memex);
    await offerRereading(memex);
  });
  const offerSoon = agent.debounce(agent.timing.retry, offer);
  const changed = new Set<string>();
  const look = agent.task("private sources", async () => {
    const files = [...changed];
    changed.clear();
    if (!memex.vault.exists()) return;
    const { privacy } = await surveyFolder(memex, true);
    if (files.some((file) => privacy.digests.has(file) && privacy.hasPrivateSources(file))) offer();
  });
  const lookSoon = agent.debounce(agent.timing.retry, look);
  agent.onChange((files) => {
    for (const file of files) changed.add(file);
    lookSoon();
  });
  agent.onWake(offerSoon);
};
