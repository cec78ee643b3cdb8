// The work of the thread that reads calendars.
import { readFileSync, statSync } from "node:fs";
import { errorCode } from "../../base/problem.ts";
import { DAY, dayOf } from "../../formats/civil/days.ts";
import type { CalendarFacts, DayEvent } from "../../formats/ical/read.ts";
import type { Memex } from "../memex.ts";
import { COPIES } from "./subscriptions.ts";

/** A file of the folder, or the stored copy of a subscription. */
export type CalendarInput = { readonly file: string } | { readonly copy: string };

/** `source` is an index into the inputs. */
export type StoredEvent = DayEvent & { readonly source: number };

/** For each year, JSON texts: the `CalendarFacts` of each input, then the `StoredEvent`s of each day. */
export type ReadReply = string[][];

const MAX_FILE_MB = 50;

export function unreadable(fault: string): CalendarFacts {
  return { name: null, events: 0, isExport: false, isPrivate: false, faults: [fault] };
}

/** A string says why there are none. */
function bytesOf({ vault }: Memex, input: CalendarInput): Buffer | string {
  if ("copy" in input) {
    const body = COPIES.file(input.copy).read(vault)?.body;
    return body === undefined ? "Its stored copy is missing. Refresh it." : Buffer.from(body, "base64");
  }
  try {
    const path = vault.path(input.file);
    const isLarge = statSync(path).size > MAX_FILE_MB * 2 ** 20;
    return isLarge ? `It is larger than the limit of ${MAX_FILE_MB} MB. Export fewer years.` : readFileSync(path);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return `It cannot be read (${errorCode(error)}). Check its permissions.`;
  }
}

/** `years` are consecutive, and in order. */
export async function readBatch(
  memex: Memex,
  inputs: readonly CalendarInput[],
  years: readonly number[],
): Promise<ReadReply> {
  const { readCalendarFile } = await import("../../formats/ical/read.ts");
  const [from, to] = [dayOf(years[0] ?? 0, 1, 1), dayOf((years.at(-1) ?? 0) + 1, 1, 1)];
  const days = Array.from({ length: (to - from) / DAY }, (): StoredEvent[] => []);
  const facts = inputs.map((input, source) => {
    const bytes = bytesOf(memex, input);
    if (typeof bytes === "string") return unreadable(bytes);
    const read = readCalendarFile(bytes, from, to, (text) => memex.privacy.hasPrivateTag(text));
    for (const [at, events] of read.days.entries()) for (const event of events) days[at]?.push({ ...event, source });
    return read.facts;
  });
  return years.map((year) => {
    const own = days.slice((dayOf(year, 1, 1) - from) / DAY, (dayOf(year + 1, 1, 1) - from) / DAY);
    return [facts, ...own].map((part) => JSON.stringify(part));
  });
}
