// What is waiting or held, for the Activity view.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { Advice } from "../../base/advice.ts";
import { explain, isProblem, type Problem } from "../../base/problem.ts";
import { readDigest } from "../../features/distill/digest.ts";
import type { DigestItem } from "../../features/distill/digest-item.ts";
import { intoWords } from "../../features/distill/report.ts";
import { findLostWrites } from "../../features/history/overwritten.ts";
import { wordsOfLost } from "../../features/history/restore.ts";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import { property } from "../../formats/org/document.ts";
import { isLiveOrgFile, isOrgFile } from "../../formats/org/file-names.ts";
import { heldFor } from "../../formats/org/standing.ts";
import { REVIEW_ADVICE } from "../../formats/splices/review.ts";
import { awaitedFiles } from "../../notes/captures/awaiting.ts";
import { inboxEntries } from "../../notes/containers.ts";
import { encryptedCaptures, waitingCaptures } from "../../vault/capture-log.ts";
import { KEPT_FOR_ENCRYPTED } from "../../notes/captures/landing.ts";
import { Digests } from "../../notes/digests.ts";
import type { Memex } from "../../notes/memex.ts";
import { isBeingEdited } from "../../vault/editor-lock.ts";
import { isInside } from "../../vault/paths.ts";
import type { OrgSource } from "../../vault/source.ts";

export interface PendingItem {
  /** `capture` has not reached the inbox; `inbox` has, and is not filed yet. `encrypted` is for an encrypted journal. */
  kind: "capture" | "encrypted" | "inbox" | "review" | "conflict" | "locked" | "overwritten" | "suggestion" | "merge";
  /** The entry's ID; for `overwritten`, the action's; for `suggestion` and `merge`, its own. */
  id: string | null;
  file: string;
  line: number | null;
  title: string;
  reason: string | null;
  advice?: Advice | undefined;
  /** Only a suggestion or a merge has these: what its note would say, and the log's own words. */
  statement?: string;
  quote?: string;
  into?: DigestItem["into"];
  /** It is among the best few that today's digest shows. */
  inDigest?: boolean;
}

const TITLE_LENGTH = 300;

function titleFrom(text: string): string {
  return unescapeOrg(text).trim().slice(0, TITLE_LENGTH);
}

export function heldEntriesIn(memex: Memex, { file, doc }: OrgSource): PendingItem[] {
  const unfiled = new Set(file === memex.settings.layout.inbox ? inboxEntries(doc) : []);
  return doc.headlines.flatMap((headline): PendingItem[] => {
    const kind = heldFor(headline) ?? (unfiled.has(headline) ? "inbox" : null);
    if (!kind) return [];
    const awaited = awaitedFiles(headline).join(", ");
    const reason = property(headline, "REVIEW") ?? (awaited ? `It waits for the words of ${awaited}.` : null);
    const advice = Object.values(REVIEW_ADVICE).find(({ text }) => reason?.endsWith(text));
    const facts = { id: property(headline, "ID"), reason, advice };
    return [{ kind, file, line: headline.line, title: titleFrom(headline.title), ...facts }];
  });
}

function heldDigests(memex: Memex): Digests<PendingItem[]> {
  return new Digests(memex, "held", (file) => heldEntriesIn(memex, memex.vault.org(file)));
}

async function heldEntries(memex: Memex): Promise<{ items: PendingItem[]; files: string[] }> {
  const { files } = await memex.vault.list();
  const live = files.filter(({ file }) => isLiveOrgFile(file) && !isInside(file, memex.settings.layout.archive));
  const held = await memex.shared(heldDigests).all(live);
  return { items: [...held.values()].flat(), files: live.map(({ file }) => file) };
}

function lockedFiles({ vault }: Memex, files: readonly string[]): PendingItem[] {
  const namesIn = (folder: string): string[] => {
    try {
      return readdirSync(join(vault.dir, folder));
    } catch {
      return [];
    }
  };
  return [...new Set([".", ...files.map((file) => posix.dirname(file))])]
    .flatMap((folder) =>
      namesIn(folder).flatMap((name) => (name.startsWith(".#") ? [posix.join(folder, name.slice(2))] : [])),
    )
    .filter((file) => isOrgFile(file) && isBeingEdited(join(vault.dir, file)))
    .map((file) => {
      const reason = "Memex leaves it alone until it is saved or reverted.";
      return { kind: "locked", id: null, file, line: null, title: "Unsaved changes in Emacs", reason };
    });
}

function whyInboxWaits({ vault, writer, settings }: Memex): Problem | null {
  try {
    vault.assertExists();
    writer.assertWritable(settings.layout.inbox);
    const { unwritable } = vault.read(settings.layout.inbox);
    return unwritable;
  } catch (error) {
    if (isProblem(error)) return error;
    throw error;
  }
}

function suggestedItem({ source, ...item }: DigestItem, inDigest: boolean): PendingItem {
  return { ...item, ...source, reason: intoWords(item), inDigest };
}

export async function listPending(memex: Memex): Promise<PendingItem[]> {
  const waiting = waitingCaptures(memex.vault);
  const problem = waiting.length > 0 ? whyInboxWaits(memex) : null;
  const why = { reason: problem && explain(problem), advice: problem?.advice };
  const captures = waiting.map(({ row }): PendingItem => {
    const file = memex.settings.layout.inbox;
    return { kind: "capture", id: row.id, file, line: null, title: titleFrom(row.text), ...why };
  });
  for (const { id, text } of encryptedCaptures(memex.vault)) {
    const file = memex.settings.layout.daily;
    captures.push({ kind: "encrypted", id, file, line: null, title: titleFrom(text), reason: KEPT_FOR_ENCRYPTED });
  }
  if (!memex.vault.exists()) return captures;
  const overwritten = (await findLostWrites(memex)).map((lost): PendingItem => {
    const { action, written } = lost;
    const [title, reason] = [titleFrom(wordsOfLost([lost]).join("\n")), "A later save of the file removed it."];
    return { kind: "overwritten", id: action.id, file: written.file, line: null, title, reason };
  });
  const { items, files } = await heldEntries(memex);
  const digest = await readDigest(memex);
  return [
    ...overwritten,
    ...captures,
    ...lockedFiles(memex, files),
    ...items,
    ...digest.items.map((item) => suggestedItem(item, true)),
    ...digest.rest.map((item) => suggestedItem(item, false)),
  ];
}
