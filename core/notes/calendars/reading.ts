// Reads calendars in a thread, and keeps each year's events day by day, so that an agenda parses only the days it shows.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { errorCode, isProblem } from "../../base/problem.ts";
import type { CalendarFacts } from "../../formats/ical/read.ts";
import { readCache, writeCache } from "../../vault/cache-file.ts";
import { sha256 } from "../../vault/source.ts";
import { inThread } from "../large-files.ts";
import type { Memex } from "../memex.ts";
import { type CalendarInput, type ReadReply, type StoredEvent, unreadable } from "./read-batch.ts";

/** Calendars that are read and cached together. Some programs keep a file for each event, so a folder's files are one. */
export interface Batch {
  readonly id: string;
  /** Changes whenever any of them may have. */
  readonly stamp: string;
  readonly inputs: readonly CalendarInput[];
}

export interface Year {
  readonly facts: readonly CalendarFacts[];
  /** From 0 for 1 January. */
  eventsOn(dayOfYear: number): StoredEvent[];
}

/** Raise it with any change to how events are read. */
const CACHE_VERSION = 1;

export async function readInThread(
  memex: Memex,
  inputs: readonly CalendarInput[],
  years: readonly number[],
): Promise<ReadReply> {
  try {
    return await inThread<ReadReply>(memex, "calendars", "", inputs, years);
  } catch (error) {
    if (!isProblem(error, "too-large")) throw error;
    const facts = inputs.map(() => unreadable("It is too large to read in memory. Export fewer years."));
    return years.map(() => [JSON.stringify(facts)]);
  }
}

function cacheFolder({ vault }: Memex): string {
  return join(vault.state, "cache", "calendars");
}

function cacheOf(memex: Memex, batch: Batch, year: number): [path: string, key: string] {
  // The times in it are local.
  const zone = Array.from({ length: 53 }, (_, week) => new Date(year, 0, 7 * week).getTimezoneOffset());
  const key = JSON.stringify([CACHE_VERSION, sha256(batch.stamp), zone, memex.settings.privateTags]);
  return [join(cacheFolder(memex), `${batch.id}-${year}.days`), key];
}

function yearFrom([facts, ...days]: readonly (Buffer | string)[]): Year {
  return {
    facts: JSON.parse(String(facts)) as CalendarFacts[],
    eventsOn: (day) => JSON.parse(String(days[day] ?? "[]")) as StoredEvent[],
  };
}

interface Reading {
  readonly key: string;
  readonly years: Promise<Year[]>;
}

/** The last reading of each batch. */
function createReadings(): Map<string, Reading> {
  return new Map();
}

async function loadYears(memex: Memex, batch: Batch, years: readonly number[]): Promise<Year[]> {
  const caches = years.map((year) => cacheOf(memex, batch, year));
  const stored = caches.map((cache) => readCache(...cache));
  if (stored.every((parts) => parts !== null)) return stored.map(yearFrom);
  const reply = await readInThread(memex, batch.inputs, years);
  for (const [at, cache] of memex.dryRun ? [] : caches.entries()) {
    const parts = reply[at]?.map((text) => Buffer.from(text)) ?? [];
    writeCache(...cache, parts);
  }
  return reply.map(yearFrom);
}

/** The window, the morning summary and a refresh may all ask at once, and share one reading. */
export async function readYears(memex: Memex, batch: Batch, years: readonly number[]): Promise<Year[]> {
  const readings = memex.shared(createReadings);
  const key = years.map((year) => cacheOf(memex, batch, year)).join();
  const last = readings.get(batch.id);
  const reading = last?.key === key ? last : { key, years: loadYears(memex, batch, years) };
  readings.set(batch.id, reading);
  try {
    return await reading.years;
  } catch (error) {
    readings.delete(batch.id);
    throw error;
  }
}

/** Deletes what was cached of calendars that are gone. */
export function pruneCaches(memex: Memex, batches: readonly Batch[]): void {
  const [folder, current] = [cacheFolder(memex), new Set(batches.map(({ id }) => id))];
  const readings = memex.shared(createReadings);
  for (const id of readings.keys()) if (!current.has(id)) readings.delete(id);
  try {
    for (const name of memex.dryRun ? [] : readdirSync(folder)) {
      if (!current.has(name.split("-")[0] ?? "")) rmSync(join(folder, name), { force: true });
    }
  } catch (error) {
    // There is no folder until a calendar has been read.
    if (errorCode(error) === undefined) throw error;
  }
}
