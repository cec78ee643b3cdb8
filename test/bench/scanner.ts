import { scanOrg } from "../../core/formats/org/scan.ts";
import { Prose } from "./generate.ts";
import { percentile, report, timeRuns } from "./measure.ts";

const MB = 1_000_000;

/** Entries of about 1 kB, or with `dense` short tasks that are nearly all headline and drawer. */
function orgText(bytes: number, dense: boolean): string {
  const prose = new Prose(2);
  let text = "";
  while (text.length < bytes) {
    const entry = prose.entry(1 + (text.length % 3), new Date(2026, 0, 1), dense ? "TODO" : null);
    text += dense ? entry.slice(0, entry.indexOf("\n\n") + 2) : entry;
  }
  return Buffer.from(text).toString();
}

export async function bench(): Promise<void> {
  for (const dense of [false, true]) {
    const kind = dense ? "short tasks" : "notes";
    const times: number[] = [];
    for (const size of [MB, 10 * MB]) {
      const text = orgText(size, dense);
      times.push(percentile(await timeRuns(15, () => scanOrg(text)), 0.5));
    }
    const [small = NaN, large = NaN] = times;
    report(`scanning 10 MB of ${kind}`, `${(10_000 / large).toFixed(0)} MB/s`, "50 MB/s", large <= 200);
    report(
      `10 MB against 1 MB of ${kind}`,
      `${(large / small).toFixed(1)} times`,
      "linear, so under 20",
      large / small < 20,
    );
  }
}
