import { hasPassed } from "../../base/clock.ts";
import { isProblem } from "../../base/problem.ts";
import { mayAutomate } from "../../notes/consent.ts";
import { ensureChecked } from "../../services/judge/check.ts";
import type { Background } from "../background.ts";

/** A model may be downloaded or chosen at any time, and seeing that its check is done costs next to nothing. */
export const modelCheckBackground: Background = (memex, agent) => {
  let stoppedAt: number | null = null;
  const check = agent.task("model check", async (job) => {
    if (!mayAutomate(memex, "file", "distill")) return;
    if (stoppedAt !== null && !hasPassed(agent.timing.distill, stoppedAt)) return;
    try {
      await ensureChecked(memex, job);
    } catch (error) {
      // After a cancel or a failure it rests. Filing tells of a failing model when that matters.
      stoppedAt = Date.now();
      if (!isProblem(error)) throw error;
    }
  });
  agent.every(agent.timing.heartbeat, check);
};
