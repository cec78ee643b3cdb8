// Gives a capture that awaits its words those words, after which it can be filed. Files are read outside the write lock.
import { posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { mediaKind } from "../../formats/media.ts";
import { entryText } from "../../formats/org/body.ts";
import { type Headline, property } from "../../formats/org/document.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { parseTimestamp } from "../../formats/org/timestamp.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { awaitedFiles } from "../../notes/captures/awaiting.ts";
import { awaitingEntries, type Located } from "../../notes/inbox.ts";
import { keepsJournalPrivate } from "../../notes/journal-log.ts";
import { attachedFiles } from "../../notes/links/attachments.ts";
import type { Memex } from "../../notes/memex.ts";
import { tryLock } from "../../vault/lock.ts";
import { readBytes } from "../../vault/read-bytes.ts";
import { sha256 } from "../../vault/source.ts";
import { hasNoWords, type Reading, withText } from "./entry.ts";
import { READERS } from "./readers.ts";

/** Sync may bring an entry before its files. After this long they are taken to have been deleted. */
const SYNC_MS = 24 * 60 * 60_000;
const MAX_WORDS_LENGTH = 2000;

function locate(memex: Memex, id: string): Located | null {
  const inbox = memex.vault.org(memex.settings.layout.inbox);
  const headline = awaitingEntries(inbox.doc).find((each) => property(each, "ID") === id);
  return headline ? { inbox, headline } : null;
}

function textOf({ inbox, headline }: Located): string {
  return inbox.doc.text.slice(headline.start, headline.subtreeEnd);
}

function fileNamed({ vault }: Memex, { inbox, headline }: Located, name: string): string | undefined {
  return attachedFiles(vault, inbox.file, inbox.doc, headline).find((file) => posix.basename(file) === name);
}

function missing(memex: Memex, headline: Headline, name: string): Reading {
  if (memex.dryRun) return { name, text: "", remark: `A dry run does not read ${name}.` };
  const created = parseTimestamp(property(headline, "CREATED") ?? "")?.date;
  if (!created || memex.clock().getTime() - created.getTime() > SYNC_MS)
    return { name, text: "", remark: `${name} is missing.` };
  const cure = "Sync may bring it. To file the capture without it, remove its AWAITING property.";
  throw new Problem("missing", "A capture's attachment is not on this computer.", cure);
}

/** The entry is looked at afresh for each file, so that one just cancelled or made private reaches no model. */
async function readFiles(memex: Memex, id: string, job: Job): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (let found = locate(memex, id); found; found = locate(memex, id)) {
    const { inbox, headline } = found;
    const name = awaitedFiles(headline).find((each) => !readings.some((reading) => reading.name === each));
    if (name === undefined) break;
    const [file, kind] = [fileNamed(memex, found, name), mediaKind(name)];
    const read = kind && READERS[kind];
    const isPrivate =
      memex.privacy.touches(inbox.doc, headline) ||
      memex.privacy.hasPrivateTag(name) ||
      (headline.tags.some(isJournalTag) && (await keepsJournalPrivate(memex)));
    const isOptional = !hasNoWords(inbox.doc, headline);
    if (!read) readings.push({ name, text: "" });
    else if (!file) readings.push(missing(memex, headline, name));
    else readings.push({ ...(await read(memex, { name, file, id, isPrivate, isOptional }, job)), name });
  }
  return readings;
}

/** It is logged as a capture, as it completes one: to undo it cancels the capture. */
function planText({ inbox, headline }: Located, id: string, text: string, readings: readonly Reading[]): Plan {
  const { doc } = inbox;
  const written = scanOrg(text, doc.keywords);
  const splice = { start: headline.start, end: headline.subtreeEnd, text: text.replaceAll("\n", doc.eol) };
  return {
    kind: "capture",
    captures: [id],
    label: "capture: read what is attached",
    summary: readings.some((reading) => reading.text) ? "Read from its attachment" : "Put in the inbox",
    words: written.headlines.slice(0, 1).map((top) => entryText(written, top).slice(0, MAX_WORDS_LENGTH)),
    changes: [changeOf(inbox, [splice])],
  };
}

/** False if the entry changed while its new text was made. */
async function write(memex: Memex, id: string, readings: readonly Reading[]): Promise<boolean> {
  const before = locate(memex, id);
  if (!before) return true;
  const text = await withText(memex, before.inbox.doc, before.headline, readings);
  const replaced = readings.flatMap(({ name, replacesFile }) => (replacesFile && fileNamed(memex, before, name)) || []);
  let isPlanned = false;
  const plan = (): Plan | null => {
    const now = locate(memex, id);
    isPlanned = now !== null && textOf(now) === textOf(before);
    return now && isPlanned ? planText(now, id, text, readings) : null;
  };
  // These are not kept for undo, as other deleted files are: the user has asked not to have them.
  const discard = (): void => {
    for (const file of isPlanned ? replaced : [])
      memex.writer.replace(file, readBytes(memex.vault.path(file), file), null);
  };
  await memex.writer.apply(plan, { whileLocked: discard });
  return isPlanned;
}

/** What was read for a capture that could not be written yet, so that an hour's work is not done twice. */
function unwritten(): Map<string, Reading[]> {
  return new Map();
}

/**
 * Reads the files that a capture in the inbox awaits, and writes their words into it. Returns remarks for its receipt.
 * If another job is at it, this one waits for that, or if it is automatic is `busy`. A Problem leaves the capture waiting.
 */
export async function completeCapture(memex: Memex, id: string, job: Job): Promise<string[]> {
  const take = (): (() => void) | null =>
    memex.dryRun ? () => {} : tryLock(memex.vault.state, `attachments-${sha256(id).slice(0, 16)}`);
  let release = take();
  if (!release && job.automatic) throw new Problem("busy", "The capture is being read already.", "");
  for (; !release; release = take()) await sleep(200, undefined, { signal: job.signal });
  try {
    memex.writer.assertWritable(memex.settings.layout.inbox);
    const kept = memex.shared(unwritten);
    const readings = kept.get(id) ?? (await readFiles(memex, id, job));
    kept.set(id, readings);
    while (!(await write(memex, id, readings))) job.signal.throwIfAborted();
    kept.delete(id);
    return readings.flatMap(({ remark }) => remark ?? []);
  } finally {
    release();
  }
}
