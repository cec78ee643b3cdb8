import type { Background } from "../background.ts";
import { landCaptures } from "../../notes/captures/landing.ts";

/** Emacs's lock goes away without an event, so waiting captures are retried on a timer. Looking costs one small read. */
export const captureBackground: Background = (memex, agent) => {
  const land = agent.task("capture", async () => {
    await landCaptures(memex);
  });
  agent.every(agent.timing.retry, land);
  agent.onWake(land);
};
