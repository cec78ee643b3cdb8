import { DEFAULT_TIMING } from "../../features/background.ts";
import type { AfterReceiving } from "../../features/sync/exchange.ts";
import { mayAutomate } from "../../notes/consent.ts";

/** A task that was finished elsewhere gets its successor before the push, so that one sync carries it back. */
export const promoteReceived: AfterReceiving = async (memex, files, job) => {
  if (!mayAutomate(memex, "promote", "log")) return;
  const { runUpkeep } = await import("../../features/tasks/upkeep.ts");
  await runUpkeep(memex, { files, quietMs: DEFAULT_TIMING.quiet, job });
};
