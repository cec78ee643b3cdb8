import { DAY } from "../../formats/civil/days.ts";
import { startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { isCalendarFile } from "../../vault/listing.ts";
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
  // Reading fills the cache on disk, so the next agenda waits for nothing, here or on the command line.
  const read = agent.task("calendar files", async () => {
    if (!memex.vault.exists()) return;
    const calendars = (await memex.vault.list()).names.filter(isCalendarFile);
    const today = startOfDay(wallClock(memex.clock()));
    const week = Array.from({ length: 7 }, (_, ahead) => today + ahead * DAY);
    await (await import("../../notes/calendars/events.ts")).readEvents(memex, calendars, week);
  });
  const readSoon = agent.debounce(agent.timing.debounce, read);
  agent.onChange((files) => {
    if (files.some(isCalendarFile)) readSoon();
  });
  agent.onWake(() => {
    maxAge = AFTER_WAKE_MS;
    check();
    read();
  });
  agent.every(agent.timing.sync, check);
};
