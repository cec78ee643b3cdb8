import { simulate } from "../features/sync/simulation.ts";
import { report } from "./measure.ts";

export async function bench(): Promise<void> {
  const run = await simulate(2, 5000, 12);
  console.log(
    `${run.edits} edits on three computers, ${run.commands} of them commands; ${run.syncs} syncs, ${run.killed} killed, ${run.partitioned} cut off`,
  );
  report(
    "lost edits",
    `${run.lost.length} of ${run.checked} words ${run.lost.join(" ")}`.trim(),
    "0",
    run.lost.length === 0,
  );
  report("conflict markers", String(run.markers), "0", run.markers === 0);
  report("all converge", run.converged ? "yes" : "no", "yes", run.converged);
  console.log(
    `${run.clashes} conflict copies, ${run.doubled.length} other doubled words and ${run.doubledIds.length} doubled IDs remain`,
  );
  for (const reason of new Set(run.failures)) {
    console.log(`${run.failures.filter((each) => each === reason).length} syncs ended with: ${reason}`);
  }
}
