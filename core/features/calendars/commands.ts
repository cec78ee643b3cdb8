import * as z from "zod";
import { counted } from "../../base/wording.ts";
import { startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import type { CalendarRow } from "../../notes/calendars/events.ts";
import type { Memex } from "../../notes/memex.ts";
import { isCalendarFile } from "../../vault/listing.ts";
import { command } from "../command.ts";

async function listCalendars(memex: Memex): Promise<{ calendars: CalendarRow[] }> {
  const { readEvents } = await import("../../notes/calendars/events.ts");
  const today = startOfDay(wallClock(memex.clock()));
  const files = (await memex.vault.list()).names.filter(isCalendarFile);
  return { calendars: (await readEvents(memex, files, [today])).calendars };
}

function calendarLine({ name, file, host, fetched, events, shown, problem }: CalendarRow): string {
  const place = fetched ? `${host}, fetched ${inactiveStamp(new Date(fetched)).slice(1, -1)}` : file;
  const holds = shown ? counted(events, "event") : "not shown, as Memex exported it";
  return [`${name}: ${holds}  (${place})`, problem && `  ${problem}`].filter(Boolean).join("\n");
}

function showCalendars({ calendars }: { calendars: readonly CalendarRow[] }): string {
  const none = "No calendars. Put an .ics file in the memex folder, or run `memex calendar add ADDRESS`.";
  return calendars.map(calendarLine).join("\n") || none;
}

export const calendarCommands = {
  "calendar list": command({
    summary: "List the calendars whose events show in today and the week",
    input: z.object({}),
    run: listCalendars,
    show: showCalendars,
    empty: { calendars: [] },
  }),
  "calendar add": command({
    summary: "Show the calendar at an iCal address; the address stays on this computer",
    input: z.object({
      address: z
        .string()
        .max(4000)
        .describe("https:// or webcal://; give it on standard input to keep it out of history"),
      name: z.string().max(100).optional().describe("what to call it, in place of its own name"),
    }),
    cli: { args: ["address"], stdin: "address" },
    async run(memex, { address, name }, job) {
      const added = await (await import("./subscribe.ts")).subscribe(memex, address, name, job);
      const { calendars } = await listCalendars(memex);
      return { calendars: calendars.filter((row) => row.file === null && row.name === added) };
    },
    show: (output) => `Added ${showCalendars(output)}`,
  }),
  "calendar remove": command({
    summary: "Stop showing a calendar that was added by its address, and delete its copy",
    input: z.object({ name: z.string().trim().min(1).max(400).describe("its name") }),
    cli: { args: ["name"], words: true },
    async run(memex, { name }) {
      const removed = (await import("./subscribe.ts")).unsubscribe(memex, name);
      return { removed, ...(await listCalendars(memex)) };
    },
    show: ({ removed }) => `Removed the calendar ${removed}.`,
  }),
  "calendar refresh": command({
    summary: "Fetch every calendar that was added by its address, now",
    input: z.object({}),
    async run(memex, _input, job) {
      await (await import("../../services/calendars/refresh.ts")).refresh(memex, job);
      return listCalendars(memex);
    },
    show: showCalendars,
    failed: ({ calendars }) => calendars.some(({ file, problem }) => file === null && problem !== null),
    empty: { calendars: [] },
  }),
};
