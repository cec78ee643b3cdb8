import { emptyTally, useAtRandom } from "../notes/privacy/random-use/run.ts";
import { note, report } from "./measure.ts";

const [STEPS, STEPS_A_FOLDER] = [10_000, 200];

export async function bench(): Promise<void> {
  const tally = emptyTally();
  for (let seed = 1001; tally.steps < STEPS; seed++)
    await useAtRandom(seed, Math.min(STEPS_A_FOLDER, STEPS - tally.steps), tally);
  const changes = Object.values(tally.changes);
  const { user, system } = process.cpuUsage();
  note(
    "steps",
    `${tally.steps}, of which ${changes.reduce((a, b) => a + b)} of ${changes.length} kinds changed a file`,
  );
  for (const [outlet, { texts, withMarkers }] of Object.entries(tally.outlets))
    note(outlet, `${texts} searched, ${withMarkers} with a marker`);
  note("processor time, less git's", `${((user + system) / 1e6).toFixed(0)} s`);
  report("leaks", String(tally.leaks.length), "0", tally.leaks.length === 0);
  report("crashes", String(tally.bugs.length), "0", tally.bugs.length === 0);
  for (const fault of [...tally.leaks, ...tally.bugs]) console.log(fault);
}
