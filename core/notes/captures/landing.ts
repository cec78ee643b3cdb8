import { rmSync } from "node:fs";
import type { Advice } from "../../base/advice.ts";
import { explain, isProblem, Problem } from "../../base/problem.ts";
import { ATTACH_TAG } from "../../formats/org/attachments.ts";
import { type OrgDocument, property } from "../../formats/org/document.ts";
import { formatEntry, stateLine, trimLines } from "../../formats/org/format.ts";
import { attachmentLink } from "../../formats/org/links.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import {
  type Captured,
  type CaptureKind,
  captureLog,
  heldFolder,
  isForEncryptedJournal,
  keepEncrypted,
  waitingCaptures,
} from "../../vault/capture-log.ts";
import { taskFileHeader } from "../headers.ts";
import { isJournalTag, JOURNAL_TAG } from "../../formats/journal/journal-tag.ts";
import type { Memex } from "../memex.ts";
import { keywordOrPlain } from "../tasks/known-keywords.ts";
import { attachmentFolder, holdAttachments, placeAttachments } from "./attachments.ts";
import { AWAITING, filesToRead, formatAwaited } from "./awaiting.ts";
import { CLIP_CHANNEL, clipMarkup } from "./clip.ts";
import { parseCaptureText, type ParsedCapture } from "./syntax.ts";

export const MAX_CAPTURE_BYTES = 2 * 1024 * 1024;

export const KEPT_FOR_ENCRYPTED =
  "Your journal is encrypted, and Memex cannot write to it, so the entry is kept on this computer, outside the folder. " +
  "Add it with M-x memex-land-journal in Emacs, or copy it from Activity or with `memex encrypted`.";

export interface CaptureInput {
  readonly text: string;
  readonly kind: CaptureKind;
  readonly channel?: string | undefined;
  readonly chatId?: string | undefined;
  readonly literal?: boolean | undefined;
  readonly keep?: readonly string[] | undefined;
  /** Paths of files to attach. */
  readonly attach?: readonly string[] | undefined;
  /** The names of the recordings among them whose words are in the text already. */
  readonly transcribed?: readonly string[] | undefined;
  /** For a capture that was made elsewhere, and earlier. */
  readonly id?: string | undefined;
  readonly time?: Date | undefined;
}

export interface CaptureResult extends Pick<ParsedCapture, "scheduled" | "deadline" | "remarks" | "todos"> {
  id: string;
  /** In words, a repeat that its timestamp does not show. */
  repeats?: string;
  /** It is safe in the capture log, but not in the inbox yet. */
  waiting: boolean;
  reason: string | null;
  advice?: Advice | undefined;
  /** It is for an encrypted journal, so it is kept outside the folder and will not go to the inbox. */
  encrypted?: true;
}

interface Draft {
  readonly captured: Captured;
  readonly understood: ParsedCapture;
}

const LANDING_WAIT_MS = 5000;

export function captureTooLarge(): Problem {
  return new Problem("too-large", "This capture is over the 2 MB limit.", "Save it as a file in the memex folder.");
}

export function formatCapture(memex: Memex, { captured, understood }: Draft, inbox: OrgDocument): string {
  const created = new Date(captured.time);
  const todo = understood.todo && keywordOrPlain(memex.settings, inbox, understood.todo);
  const attached = (captured.attachments ?? []).map(attachmentLink);
  const isClip = captured.channel === CLIP_CHANNEL;
  const tags = [...(captured.kind === "journal" ? [JOURNAL_TAG] : []), ...(attached.length > 0 ? [ATTACH_TAG] : [])];
  return formatEntry(
    {
      ...understood,
      body: isClip ? "" : understood.body,
      markup: [isClip ? trimLines(clipMarkup(understood.body)) : "", attached.join("\n")].filter(Boolean).join("\n\n"),
      level: 1,
      todo,
      tags: [...understood.tags, ...tags],
      properties: {
        ID: captured.id,
        CREATED: inactiveStamp(created),
        AUTHOR: memex.settings.user,
        PROJECT: understood.project,
        DIR: attached.length > 0 ? attachmentFolder(memex, captured.id).named : undefined,
        CHANNEL: captured.channel,
        CHAT_ID: captured.chatId,
        [AWAITING]: formatAwaited(filesToRead(captured)),
      },
      log: todo ? [stateLine(todo, null, created)] : [],
    },
    inbox.keywords,
  );
}

/** Appends captures to the inbox, less any that it already has because a crash came before they were ticked off. */
function planLanding(memex: Memex, drafts: readonly Draft[]): Plan | null {
  const inbox = memex.vault.read(memex.settings.layout.inbox);
  // Appending needs none of the entries, of which there may be thousands.
  const doc = memex.vault.scan(inbox, { start: 0, end: 0 });
  const present = (id: string): boolean =>
    inbox.text.includes(id) && scanOrg(inbox.text).headlines.some((headline) => property(headline, "ID") === id);
  const fresh = drafts.filter(({ captured }) => !present(captured.id));
  if (fresh.length === 0) return null;
  const entries = fresh.map((draft) => formatCapture(memex, draft, doc)).join("");
  return {
    kind: "capture",
    label: fresh.length === 1 ? "capture: add to the inbox" : `capture: add ${fresh.length} entries to the inbox`,
    changes: [changeOf(inbox, [appendEntries(doc, entries, taskFileHeader(memex, "Inbox"))])],
    words: fresh.map(({ captured }) => captured.text.trim().slice(0, 2000)),
    captures: fresh.map(({ captured }) => captured.id),
    commitLater: true,
  };
}

export async function draftOf(memex: Memex, captured: Captured): Promise<Draft> {
  const { literal, keep, time } = captured;
  const context = { keywords: memex.settings.keywords, privacy: memex.privacy, now: new Date(time), literal, keep };
  return { captured, understood: await parseCaptureText(captured.text, captured.kind, context) };
}

async function isForEncrypted(memex: Memex, { captured, understood }: Draft): Promise<boolean> {
  const isJournal = captured.kind === "journal" || (!understood.todo && understood.tags.some(isJournalTag));
  if (!isJournal) return false;
  memex.vault.assertExists();
  return (await (await import("../journal-log.ts")).logFor(memex, new Date(captured.time))).encrypted !== null;
}

/** Keeps the captures for an encrypted journal out of the folder, and so out of git. Returns the rest. */
async function withoutEncrypted<Each extends Draft>(memex: Memex, drafts: readonly Each[]): Promise<Each[]> {
  const rest: Each[] = [];
  for (const draft of drafts) {
    if (!(await isForEncrypted(memex, draft))) rest.push(draft);
    else if (!isForEncryptedJournal(memex.vault, draft.captured.id)) {
      keepEncrypted(memex.vault, draft.captured);
      const title = "Kept for your encrypted journal";
      memex.events.emit("notice", {
        kind: "capture-waiting",
        cause: "encrypted",
        level: "attention",
        title,
        body: KEPT_FOR_ENCRYPTED,
      });
      memex.events.emit("changed", []);
    }
  }
  return rest;
}

/** Moves waiting captures into the inbox. Returns why some are still waiting, or null if none is. */
export async function landCaptures(memex: Memex): Promise<Problem | null> {
  const logged = waitingCaptures(memex.vault);
  if (logged.length === 0) return null;
  const drafts = await Promise.all(logged.map(async ({ row, end }) => ({ ...(await draftOf(memex, row)), end })));
  try {
    let due = await withoutEncrypted(memex, drafts);
    if (due.length === 0) return null;
    await memex.writer.apply(
      () => {
        // Another process may have landed them, and even filed them, while this one waited for the lock.
        const still = new Set(waitingCaptures(memex.vault).map(({ row }) => row.id));
        due = due.filter(({ captured }) => still.has(captured.id));
        for (const { captured } of due) placeAttachments(memex, captured);
        return due.length > 0 ? planLanding(memex, due) : null;
      },
      {
        waitMs: LANDING_WAIT_MS,
        whileLocked: () => {
          const last = due.at(-1);
          if (!last || memex.dryRun) return;
          captureLog(memex.vault).append({ v: 1, landed: last.end });
          for (const { captured } of due) {
            if (captured.attachments) rmSync(heldFolder(memex.vault, captured.id), { recursive: true, force: true });
          }
        },
      },
    );
    return null;
  } catch (error) {
    if (isProblem(error)) return error;
    throw error;
  }
}

/** Saves a capture. Once this returns, the text is on disk: in the inbox, or else waiting in the capture log. */
export async function capture(memex: Memex, { attach = [], time, ...input }: CaptureInput): Promise<CaptureResult> {
  if (Buffer.byteLength(input.text) > MAX_CAPTURE_BYTES) throw captureTooLarge();
  const isBlank = !/[^\s\p{Cf}\p{Cc}]/u.test(input.text);
  if (isBlank && attach.length === 0) {
    throw new Problem("blank", "There is nothing to capture: the text is blank.", "Type something first.");
  }
  const id = input.id ?? memex.newId();
  const attachments = attach.length > 0 ? holdAttachments(memex, id, attach) : undefined;
  // Files with no words go by their names, in which nothing is a date.
  const named = isBlank && { text: attachments?.join(", ") ?? "", literal: true };
  const captured: Captured = { v: 1, ...input, id, time: (time ?? memex.clock()).toISOString(), ...named, attachments };
  if (!memex.dryRun) captureLog(memex.vault).append(captured);
  const draft = await draftOf(memex, captured);
  const { scheduled, deadline, recurrence, remarks, todos } = draft.understood;
  const read = { scheduled, deadline, ...(recurrence && { repeats: recurrence.words }), remarks, todos };
  const kept = { id, waiting: true, reason: KEPT_FOR_ENCRYPTED, encrypted: true, ...read } as const;
  if (memex.dryRun) {
    if ((await withoutEncrypted(memex, [draft])).length === 0) return kept;
    await memex.writer.apply(() => planLanding(memex, [draft]));
    return { id: captured.id, waiting: false, reason: null, ...read };
  }
  const problem = await landCaptures(memex);
  if (isForEncryptedJournal(memex.vault, id)) return kept;
  const waiting = problem !== null && waitingCaptures(memex.vault).some(({ row }) => row.id === captured.id);
  return {
    id: captured.id,
    waiting,
    reason: waiting ? explain(problem) : null,
    advice: waiting ? problem.advice : undefined,
    ...read,
  };
}
