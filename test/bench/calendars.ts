// What ten years of events add to `memex agenda --week`, on a new memex and on the usual one.
import { runCommand } from "../../core/app/command-table.ts";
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

/** Each way has a state directory of its own, and they take turns, so that a busy moment slows both. */
async function compare(label: string, runs: number, agenda: (at: 0 | 1) => Promise<unknown>): Promise<number> {
  const samples: [number[], number[]] = [[], []];
  for (let turn = 0; turn <= runs; turn++) {
    for (const at of [0, 1] as const) samples[at].push(...(await timeRuns(1, () => agenda(at))));
  }
  const [without, withEvents] = [percentile(samples[0].slice(1), 0.5), percentile(samples[1].slice(1), 0.5)];
  const figure = `${without.toFixed(1)} to ${withEvents.toFixed(1)} ms (${((withEvents / without - 1) * 100).toFixed(1)}%)`;
  report(`${label}, without and with events`, figure, "10%", withEvents <= 1.1 * without);
  return (samples[1][0] ?? NaN) - (samples[0][0] ?? NaN);
}

async function measure(label: string, box: Sandbox, text: string, inApp: boolean): Promise<void> {
  box.write("calendars/work.ics", text);
  const envs = ["!calendars", "!nothing"].map((MEMEX_AGENDA, at) => ({
    MEMEX_AGENDA,
    MEMEX_STATE_DIR: `${box.home}/state-${at}`,
  }));
  const first = await compare(`memex agenda --week, ${label}`, RUNS, (at) =>
    box.cli(["agenda", "--week"], { env: envs[at] }),
  );
  note("the first reading after the file changes, in a thread", `${first.toFixed(0)} ms more`);
  const opened = [await box.open({}, envs[0]), await box.open({}, envs[1])];
  const week = (at: 0 | 1) => runCommand(opened[at]!, "agenda", { week: true });
  note(
    "events in the week",
    String((await week(1)).days?.flatMap(({ items }) => items).filter(({ event }) => event).length),
  );
  if (inApp) await compare(`the week in a running process, ${label}`, 10 * RUNS, week);
  await box.remove();
}

export async function bench(): Promise<void> {
  const text = tenYears();
  note("calendar", `${text.split("BEGIN:VEVENT").length - 1} events, ${(text.length / 1e6).toFixed(1)} MB`);
  await measure("new memex", await Sandbox.create(), text, false);
  await measure("usual memex", await generatedSandbox("usual"), text, true);
}
