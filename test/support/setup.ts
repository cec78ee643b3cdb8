import { setTimeout } from "node:timers/promises";
import { beforeEach, vi } from "vitest";
import { onMissingProgram } from "./programs.ts";

const LAST_MS_OF_DAY = 60_000;

// Emacs and the built CLI read the real clock, so a test that names today's log or date must not run across midnight.
beforeEach(async () => {
  const now = vi.getRealSystemTime();
  const left = new Date(now).setHours(24, 0, 0, 100) - now;
  if (left < LAST_MS_OF_DAY) await setTimeout(left);
}, 3 * LAST_MS_OF_DAY);

beforeEach((context) => onMissingProgram((reason) => context.skip(reason)));
