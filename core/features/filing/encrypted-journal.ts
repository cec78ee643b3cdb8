// Offers back the captures for an encrypted journal, and tells Emacs, which has the key, where each one goes.
import { join } from "node:path";
import { Problem } from "../../base/problem.ts";
import { formatDate } from "../../formats/journal/date-pattern.ts";
import { CRYPT_TAG, encryptedAbove, isArmoured } from "../../formats/org/encrypted.ts";
import { formatLink } from "../../formats/org/links.ts";
import { draftOf, formatCapture } from "../../notes/captures/landing.ts";
import { entryOf } from "../../notes/inbox.ts";
import { logFor, parentAt } from "../../notes/journal-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { placeInLog } from "../../notes/new-log.ts";
import { matchesId } from "../../vault/action-log.ts";
import { type Captured, encryptedCaptures, heldFolder, settleEncrypted } from "../../vault/capture-log.ts";
import { sourceOf } from "../../vault/source.ts";
import { journalSplice } from "./journal.ts";

export interface EncryptedCapture {
  id: string;
  /** ISO 8601. */
  time: string;
  text: string;
  /** The absolute path of the log that it belongs in. */
  path: string;
  /** The absolute paths of its files, which are outside the folder too. */
  attachments: string[];
}

/** What Emacs must do next. `line` counts from 1, and `at` counts characters from 0. With `none`, the log has it. */
export type LandingStep =
  | { step: "decrypt"; line: number }
  | { step: "insert"; at: number; text: string }
  | { step: "none" };

function attachmentsOf({ vault }: Memex, { id, attachments = [] }: Captured): string[] {
  return attachments.map((name) => join(heldFolder(vault, id), name));
}

function findCapture({ vault }: Memex, id: string): Captured {
  const found = encryptedCaptures(vault).find((captured) => matchesId(captured.id, id));
  if (found) return found;
  throw new Problem("not-found", `No capture for the encrypted journal has the id ${id}.`, "See `memex encrypted`.");
}

export async function listEncrypted(memex: Memex): Promise<EncryptedCapture[]> {
  const rows: EncryptedCapture[] = [];
  for (const captured of encryptedCaptures(memex.vault)) {
    const { id, time, text } = captured;
    const { file, encrypted } = await logFor(memex, new Date(time));
    rows.push({
      id,
      time,
      text,
      path: memex.vault.path(encrypted ?? file),
      attachments: attachmentsOf(memex, captured),
    });
  }
  return rows;
}

export function dismissEncrypted(memex: Memex, given: string): { id: string } {
  const { id } = findCapture(memex, given);
  settleEncrypted(memex.vault, id);
  memex.events.emit("changed", []);
  return { id };
}

/** `text` is the log as Emacs has it, decrypted as far as it has been told to. It is neither stored nor logged. */
export async function nextLandingStep(memex: Memex, id: string, text: string): Promise<LandingStep> {
  const captured = findCapture(memex, id);
  if (text.includes(captured.id)) return { step: "none" };
  const date = new Date(captured.time);
  const log = await logFor(memex, date);
  const { file, encrypted } = log;
  const doc = memex.vault.scan({ file, text });
  const { at, headings, level } = placeInLog(memex, log, doc, date);
  const newHeadlines = headings.match(/^\*+ /gm)?.length ?? 0;
  const cover = encryptedAbove(doc, parentAt(doc, at, level - newHeadlines));
  if (cover && isArmoured(doc, cover)) return { step: "decrypt", line: cover.line };

  const links = attachmentsOf(memex, captured).map((path) => `${formatLink(`file:${path}`)}\n`);
  const draft = await draftOf(memex, { ...captured, attachments: undefined });
  const entry = entryOf(memex, formatCapture(memex, draft, doc) + links.join(""), doc.keywords);
  const needsTag = !cover && (encrypted ?? file) === file;
  const splice = journalSplice(
    memex,
    entry,
    { ...sourceOf(file, Buffer.from(text)), doc },
    {
      log,
      arrange: (_, entryAt) => {
        if (!needsTag) return headings + entryAt(level);
        if (headings) return headings.replace(/^\*+ .*$(?![^]*^\*+ )/m, `$& :${CRYPT_TAG}:`) + entryAt(level);
        // org-crypt leaves a headline readable, so the entry goes under one that says only the time.
        return `${"*".repeat(level)} ${formatDate("%H:%M", date)} :${CRYPT_TAG}:\n${entryAt(level + 1)}`;
      },
    },
  );
  return { step: "insert", at: Array.from(text.slice(0, splice.start)).length, text: splice.text };
}
