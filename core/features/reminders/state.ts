// What has been reminded of on this computer. It is kept out of the notes, so that no reminder makes a commit.
import * as z from "zod";
import type { Memex } from "../../notes/memex.ts";
import { withLock } from "../../vault/lock.ts";
import { StateFile } from "../../vault/state-file.ts";

// Times are wall-clock times held as UTC, as in the files, except a snooze's, which is a real instant.
const shape = z.object({
  /** Nothing before this is reminded of: Memex was not yet running here. */
  since: z.number(),
  /** When the agenda was last looked at, to within a few minutes. */
  checked: z.number(),
  /** Hashes of what has fired, each with its time. */
  fired: z.record(z.string(), z.number()),
  snoozed: z.array(z.object({ key: z.string(), dates: z.string(), until: z.number() })),
  /** The last day that had its morning summary. */
  summarised: z.number(),
});

export type ReminderState = z.output<typeof shape>;

const LEDGER = new StateFile("reminders.json", shape);
const LOCK_WAIT_MS = 5000;

export function readReminderState(memex: Memex, wall: number): ReminderState {
  return LEDGER.read(memex.vault) ?? { since: wall, checked: 0, fired: {}, snoozed: [], summarised: 0 };
}

/** The app and `memex watch` may both be running, and whichever comes first has the reminder. */
export function updateReminderState<Result extends { ledger: ReminderState }>(
  memex: Memex,
  wall: number,
  update: (ledger: ReminderState) => Result,
): Promise<Result> {
  return withLock(memex.vault.state, "reminders", LOCK_WAIT_MS, () => {
    const result = update(readReminderState(memex, wall));
    LEDGER.write(memex.vault, result.ledger);
    return result;
  });
}
