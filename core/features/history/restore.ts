import { advise, SEE_PENDING } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { applySplices, spliceBetween } from "../../formats/splices/splice.ts";
import { hasCredential } from "../../formats/text/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import { matchesId, pastActions, receiptOf } from "../../vault/action-log.ts";
import { wordsOf } from "./actions.ts";
import { idsIn } from "./line-index.ts";
import { findLostWrites, type LostWrite, recordOffers } from "./overwritten.ts";
import { replay } from "./replay.ts";

export interface Restored {
  /** The action that restored them; null if nothing was written. */
  id: string | null;
  label: string;
  files: string[];
  /** What was restored or dismissed. */
  words: string[];
}

export function wordsOfLost(lost: readonly LostWrite[]): string[] {
  const actions = new Set(lost.map(({ action }) => action));
  return [...actions].flatMap((action) => {
    const words = wordsOf(action);
    return words.length > 0 ? words : [action.label];
  });
}

/** Whether a notice may quote it. What made it private may have been lost with it, so any sign of that counts. */
export function isQuotable({ vault, privacy }: Memex, { action, written }: LostWrite): boolean {
  const { doc } = vault.org(written.file);
  const hunks = action.files.flatMap((file) =>
    file.hunks.flatMap(({ lead, added, removed }) => [lead + added, removed]),
  );
  const texts = [...wordsOf(action), ...hunks];
  return !(
    privacy.covers(doc, null) ||
    [doc.text, ...texts].some((text) => privacy.hasPrivateTag(text)) ||
    texts.some(hasCredential)
  );
}

/** Another process may have restored them since they were found. */
function stillLost(memex: Memex, lost: readonly LostWrite[]): LostWrite[] {
  const restored = new Set<string>();
  for (const { action } of pastActions(memex)) {
    if (action.id === lost[0]?.action.id) break;
    if (action.kind === "restore") for (const key of action.restores) restored.add(key);
  }
  return lost.filter(({ key }) => !restored.has(key));
}

function planRestore(memex: Memex, lost: readonly LostWrite[]): Plan {
  const done: LostWrite[] = [];
  const changes = [...new Set(lost.map(({ written }) => written.file))].map((file) => {
    const source = memex.vault.read(file);
    let { text } = source;
    for (const write of lost.filter(({ written }) => written.file === file)) {
      const splices = replay(write.written, "redo", text);
      const merged = splices && applySplices(text, splices);
      if (merged === null || repeatsAnId(text, merged)) continue;
      text = merged;
      done.push(write);
    }
    return { ...changeOf(source, spliceBetween(source.text, text)), altersSettings: true };
  });
  const label = done.length === 1 ? "restore: an overwritten change" : `restore: ${done.length} overwritten changes`;
  return {
    kind: "restore",
    label,
    changes,
    words: wordsOfLost(done),
    restores: done.map(({ key }) => key),
  };
}

function repeatsAnId(before: string, after: string): boolean {
  const repeats = (text: string): number => {
    const ids = idsIn(text).filter((id) => !id.startsWith("["));
    return ids.length - new Set(ids).size;
  };
  return repeats(after) > repeats(before);
}

/** Writes again what stale saves removed, or with `dismiss` stops offering to. `id` is an action's or a capture's. */
export async function restore(memex: Memex, id: string | undefined, dismiss: boolean): Promise<Restored> {
  const lost = (await findLostWrites(memex)).filter(
    ({ action }) =>
      id === undefined ||
      [action.id, ...(action.kind === "capture" ? action.captures : [])].some((own) => matchesId(own, id)),
  );
  if (lost.length === 0 && id !== undefined) {
    throw new Problem("unknown-action", `Nothing overwritten has the id ${id}.`, SEE_PENDING);
  }
  if (lost.length === 0) return { id: null, label: "Nothing has been overwritten.", files: [], words: [] };
  if (dismiss) {
    recordOffers(memex, "declined", lost);
    return { id: null, label: "Dismissed:", files: [], words: wordsOfLost(lost) };
  }
  const action = await memex.writer.apply(() => planRestore(memex, stillLost(memex, lost)));
  if (action) return { ...receiptOf(action), words: [...action.words] };
  const message = "The text around these lines no longer exists, so they could not be restored.";
  throw new Problem("changed", message, [
    "Copy their words by hand, then dismiss the offer.",
    advise("see-activity", "See `memex log` and `memex restore --dismiss`."),
  ]);
}
