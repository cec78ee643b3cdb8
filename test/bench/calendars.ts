// What ten years of events add to `memex agenda --week`, on a new memex and on the usual one.
import { calendar, vevent } from "../support/calendars.ts";
import { Sandbox } from "../support/sandbox.ts";
import { generatedSandbox } from "./generate.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";

const RUNS = 15;
const ZONES = ["Europe/Prague", "America/New_York", "Asia/Tokyo"];

/** Five events a day up to next year, with invitations' usual bulk, and a series of half a year for each fortnight. */
function tenYears(): string {
  const first = Date.UTC(new Date().getFullYear() - 8, 0, 1);
  const stamp = (day: number, hour: number): string =>
    new Date(first + day * 86_400_000 + hour * 3_600_000).toISOString().slice(0, 19).replaceAll(/[-:]/g, "");
  const bulk = `DESCRIPTION:${"Notes for the meeting. ".repeat(10)}\nATTENDEE;CN=Guest:mailto:guest@example.org`;
  const events = Array.from({ length: 3653 }, (_, day) => {
    const zone = `;TZID=${ZONES[day % 3]}:`;
    const single = [9, 11, 13, 15, 17].map((hour) =>
      vevent(`Meeting ${day} ${hour}`, `DTSTART${zone}${stamp(day, hour)}\nDURATION:PT45M\nLOCATION:Room 2`, bulk),
    );
    const repeat = day % 140 === 0 ? "RRULE:FREQ=YEARLY" : `RRULE:FREQ=WEEKLY;UNTIL=${stamp(day + 182, 0)}Z`;
    const series = vevent(
      `Series ${day}`,
      `DTSTART${zone}${stamp(day, 8)}`,
      repeat,
      `EXDATE${zone}${stamp(day + 14, 8)}`,
    );
    return [...single, ...(day % 14 === 0 ? [series] : [])].join("\n");
  });
  return calendar(...events);
}

async function measure(label: string, box: Sandbox, text: string): Promise<void> {
  box.write("calendars/work.ics", text);
  const time = async (MEMEX_AGENDA: string): Promise<number> =>
    (await timeRuns(1, () => box.cli(["agenda", "--week"], { env: { MEMEX_AGENDA } })))[0] ?? NaN;
  // Each has a state directory of its own, and they take turns, so that a busy moment slows both.
  const states = ["with", "without"].map((name) => `${box.home}/state-${name}`);
  const run = (at: number): Promise<number> => {
    box.env.MEMEX_STATE_DIR = states[at];
    return time(at === 0 ? "!nothing" : "!calendars");
  };
  const [firstWith, firstWithout] = [await run(0), await run(1)];
  const [withEvents, without]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < RUNS; turn++) {
    withEvents.push(await run(0));
    without.push(await run(1));
  }
  const [a, b] = [percentile(without, 0.5), percentile(withEvents, 0.5)];
  const figure = `${a.toFixed(0)} to ${b.toFixed(0)} ms (${((b / a - 1) * 100).toFixed(1)}%)`;
  report(`agenda --week, ${label}, without and with`, figure, "10%", b <= 1.1 * a);
  note("the first reading after the file changes, in a thread", `${(firstWith - firstWithout).toFixed(0)} ms more`);
  await box.remove();
}

export async function bench(): Promise<void> {
  const text = tenYears();
  note("calendar", `${text.split("BEGIN:VEVENT").length - 1} events, ${(text.length / 1e6).toFixed(1)} MB`);
  await measure("new memex", await Sandbox.create(), text);
  await measure("usual memex", await generatedSandbox("usual"), text);
}
