import type { Background } from "../background.ts";

const REFRESH_MS = 30 * 60_000;
/** The network has often only now returned, so a wake tries again sooner. */
const AFTER_WAKE_MS = 60_000;

export const calendarsBackground: Background = (memex, agent) => {
  let maxAge = REFRESH_MS;
  const check = agent.task("calendars", async (job) => {
    const options = { maxAge };
    maxAge = REFRESH_MS;
    await (await import("../../services/calendars/refresh.ts")).refresh(memex, job, options);
  });
  agent.onWake(() => {
    maxAge = AFTER_WAKE_MS;
    check();
  });
  agent.every(agent.timing.sync, check);
};
