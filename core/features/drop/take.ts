// Turns dropped files into captures. A file is removed only once its capture is on disk, and the capture's ID comes from
// the file, so a crash between the two, or a tool that delivers it again, gives no second one.
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { explain, isProblem, Problem } from "../../base/problem.ts";
import { fileEnd } from "../../formats/file-end.ts";
import { mediaKind } from "../../formats/media.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import { capture } from "../../notes/captures/landing.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { captureLog } from "../../vault/capture-log.ts";
import { isNoteFile } from "../../vault/listing.ts";
import { withLock } from "../../vault/lock.ts";
import { readBytes } from "../../vault/read-bytes.ts";
import { MAX_ATTACHMENT_BYTES, sha256 } from "../../vault/source.ts";
import type { Arrival } from "./arrivals.ts";
import { captureText } from "./text.ts";

/** How long a file must be unchanged, by what its format says of its end. */
export const REST_MS = { whole: 2000, unknown: 15_000 };
const CHANNEL = "drop";
const LOCK_WAIT_MS = 15_000;
/** A time before this is a clock that was never set. */
const EARLIEST = Date.UTC(2001, 0);

export interface Taken {
  file: string;
  id: string;
  /** It had been captured before, so it was only removed. */
  repeated: boolean;
}

export interface Left {
  file: string;
  reason: string;
  /** Time alone will mend it. */
  resting: boolean;
}

/** What is known of the captures that were made before. */
interface Earlier {
  /** When each capture from the drop folder was made, by its ID. */
  readonly times: Map<string, string>;
  hasEntry(id: string): boolean;
  attachmentsOf(id: string): string[];
}

async function earlierCaptures(memex: Memex): Promise<Earlier> {
  const times = new Map<string, string>();
  for (const { row } of captureLog(memex.vault).newestFirst())
    if ("id" in row && row.channel === CHANNEL) times.set(row.id, row.time);
  const [{ links }, { names }] = [await surveyFolder(memex), await memex.vault.list()];
  return {
    times,
    hasEntry: (id) => links.withKey(`id:${id}`).length > 0,
    attachmentsOf: (id) => names.filter((file) => file.includes(id.slice(6)) && attachedTo(file) === id),
  };
}

/** A version 8 UUID. */
function idOf(...parts: string[]): string {
  return sha256(parts.join("\n")).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-a$4-$5");
}

function tooLarge(file: string): Problem {
  const cure = mediaKind(file) === "recording" ? "`memex transcribe` still gives its words. " : "";
  const message = `${file} is over the 25 MB limit for an attachment.`;
  return new Problem("too-large", message, `${cure}Move it out of that folder, and link to it from a note.`);
}

function whyWait(memex: Memex, arrival: Arrival, bytes: Buffer, maxRestMs: number): Left | null {
  const { file, changed } = arrival;
  const end = isNoteFile(file) && bytes.subarray(-2).every((byte) => byte === 0) ? "cut" : fileEnd(bytes);
  const isBlank = bytes.length === 0 || !/[^\s\p{Cf}\p{Cc}]/u.test(captureText(file, bytes) ?? "-");
  if (isBlank) return { file, reason: `${file} is empty.`, resting: false };
  if (end === "cut") return { file, reason: `${file} has not all arrived, or is damaged.`, resting: false };
  const isResting = Date.now() - changed < Math.min(REST_MS[end], maxRestMs) || bytes.length !== arrival.size;
  if (isResting) return { file, reason: `${file} may still be being written.`, resting: true };
  // One that could not be removed would be looked at for ever.
  memex.writer.assertWritable(file);
  return null;
}

async function take(memex: Memex, { file, modified }: Arrival, bytes: Buffer, earlier: Earlier): Promise<Taken> {
  const { vault, writer } = memex;
  const [name, text] = [file.slice(file.indexOf("/") + 1).normalize("NFC"), captureText(file, bytes)];
  const [hash, saved] = [sha256(bytes), modified.toISOString()];
  // Every computer gives a file the first. The same words, saved again another day, are a new capture and get the second.
  const [first, again] = [idOf(name, hash), idOf(name, hash, saved)];
  const isAttached = (): boolean =>
    earlier.hasEntry(first) &&
    earlier.attachmentsOf(first).some((own) => readBytes(vault.path(own), own)?.equals(bytes));
  const known = earlier.times.has(again) ? again : earlier.times.get(first) === saved || isAttached() ? first : null;
  const isDated = modified.getTime() >= EARLIEST && modified <= memex.clock();
  const id = known ?? (isDated && !earlier.times.has(first) && !earlier.hasEntry(first) ? first : again);
  if (!known) {
    const content = text === null ? { text: "", attach: [vault.path(file)] } : { text };
    // The file's name is kept, as it may be the note's title or carry a private tag.
    const origin = { channel: CHANNEL, chatId: name };
    await capture(memex, { ...content, ...origin, kind: "note", id, time: isDated ? modified : undefined });
    earlier.times.set(id, saved);
  }
  // If it has changed since it was read, it stays, and is captured again as it is then.
  await writer.locked(() => writer.replace(file, bytes, null));
  memex.events.emit("changed", [file]);
  return { file, id, repeated: known !== null };
}

/** Takes those that are complete. `maxRestMs` shortens the wait for a file to rest. */
export function takeArrivals(
  memex: Memex,
  arrivals: readonly Arrival[],
  job: Job,
  maxRestMs = Infinity,
): Promise<{ taken: Taken[]; left: Left[] }> {
  const takeAll = async (): Promise<{ taken: Taken[]; left: Left[] }> => {
    const [taken, left, pace] = [[] as Taken[], [] as Left[], createPacer()];
    let earlier: Earlier | undefined;
    for (const arrival of arrivals) {
      job.signal.throwIfAborted();
      const { file, size } = arrival;
      try {
        if (size > MAX_ATTACHMENT_BYTES) throw tooLarge(file);
        const bytes = readBytes(memex.vault.path(file), file);
        const wait = bytes && whyWait(memex, arrival, bytes, maxRestMs);
        if (wait) left.push(wait);
        else if (bytes) taken.push(await take(memex, arrival, bytes, (earlier ??= await earlierCaptures(memex))));
      } catch (error) {
        if (!isProblem(error)) throw error;
        left.push({ file, reason: explain(error), resting: false });
      }
      await pace();
    }
    return { taken, left };
  };
  return memex.dryRun ? takeAll() : withLock(memex.vault.state, "drop", LOCK_WAIT_MS, takeAll);
}
