// Saves what is typed in the editor. All the saves of one sitting are one action.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { WrittenFile } from "../../base/action.ts";
import { lineSplices } from "../../formats/merge/difference.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { keepingSources } from "../../notes/operations/keep-private.ts";
import { cut } from "../../notes/operations/remove.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { readNote } from "../../notes/targets/target.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { markOpen } from "../../vault/open-editors.ts";
import type { OrgSource } from "../../vault/source.ts";
import type { Continuation } from "../../vault/writer.ts";
import { type DraftBase, dropDraft, noteOf, readDraftBase, rebaseDraft, slice } from "./drafts.ts";
import { followPart, isWholeFile, partTarget } from "./following.ts";
import { type ClashChoice, clashVersions, merging, replacing } from "./merging.ts";
import { exposes, stillPrivate } from "./typed-privacy.ts";

export interface Saving {
  readonly id: string;
  /** Left out if nothing was typed since the last save. */
  readonly text?: string | undefined;
  /** `pause`: the user has stopped typing for a moment, or the file may have changed. `request`: they asked to save. */
  readonly on: "pause" | "request" | "close";
  /** The hash from `theirs`: the user has seen that version, and has chosen whose lines to `keep`. */
  readonly over?: string | undefined;
  readonly keep?: ClashChoice;
}

export interface Saved {
  /** Of the whole sitting. Null after a pause, or if nothing was written. */
  receipt: Receipt | null;
  /** Someone else's changes to the file were kept too. */
  merged: boolean;
  /** Someone else has changed the same lines. `text` is their side of those, and nothing was written. */
  theirs: { text: string; hash: string } | null;
  /** Why this waits until the user asks to save: it leaves nothing, or it makes private text public. */
  held: "blank" | "exposes" | null;
  /** What followed from the change, such as links that were updated. */
  remarks: readonly string[];
  /** What turns the typed text into the part as the file now has it. */
  updates: readonly Splice[];
}

const MAX_WORDS = 20;
const NOTHING: Saved = { receipt: null, merged: false, theirs: null, held: null, remarks: [], updates: [] };

function proseOf(text: string): string[] {
  const lines = text.split("\n").filter((line) => !/^\s*(?::\w+:|$)/.test(line));
  return lines.slice(0, MAX_WORDS).map((line) => oneLine(readable(line.slice(0, 500))).replace(/^(?:\*+|#+|-) /, ""));
}

/** Makes a write to a draft's file part of that draft's action. */
export function sittingOf(id: string, file: string): Continuation {
  const wordsOf = (files: readonly WrittenFile[]): string[] => {
    const hunks = files.find((written) => written.file === file)?.hunks ?? [];
    const added = hunks.flatMap((hunk) => proseOf(hunk.added));
    const removed = hunks.flatMap((hunk) => proseOf(hunk.removed).map((line) => `Removed: ${line}`));
    return (added.length > 0 ? added : removed).slice(0, MAX_WORDS);
  };
  return { key: id, wordsOf };
}

export const BY_HAND = { kind: "edit", label: "edit: change a note by hand" } as const;

/** A part after some splices of its file. What they add at either of its ends is in it. */
function spliced(part: DraftBase, splices: readonly Splice[]): DraftBase {
  const growth = (some: readonly Splice[]): number =>
    some.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
  const touching = splices.filter(({ start, end }) => start <= part.end && end >= part.start);
  const own = touching.filter(({ start, end }) => start === end || (start < part.end && end > part.start));
  const start = own.reduce((least, splice) => Math.min(least, splice.start), part.start);
  const end = own.reduce((most, splice) => Math.max(most, splice.end), part.end);
  const shift = growth(splices.filter((splice) => splice.end <= start && !own.includes(splice)));
  const text = applySplices(part.text, splices);
  if (isWholeFile(part, part)) return { ...part, text, end: text.length };
  return { ...part, text, start: start + shift, end: end + shift + growth(own) };
}

/** The part as the file has it now. */
function currentOf(memex: Memex, base: DraftBase, now: OrgSource): DraftBase {
  return now.text === base.text
    ? base
    : { ...base, text: now.text, ...followPart(memex, noteOf(memex, base), now, base) };
}

/** What a save came to. `part` is null if the editor's text is still unsaved. */
type Outcome = Partial<Saved> & { readonly part: DraftBase | null };

/** With nothing typed, the editor only follows the file. */
function follow(memex: Memex, base: DraftBase): Outcome {
  const source = memex.vault.read(base.file);
  if (source.text === base.text || memex.vault.isMidSave(source)) return { part: base };
  const part = currentOf(memex, base, readNote(memex, base.file));
  return part.start < part.end ? { part } : { part: null, theirs: { text: "", hash: source.hash ?? "missing" } };
}

async function write(
  memex: Memex,
  base: DraftBase,
  typed: string,
  { id, on, over, keep = "mine" }: Saving,
): Promise<Outcome> {
  // Listing a large folder would hold up the next key.
  const context = { memex, survey: await surveyFolder(memex, on === "pause"), outside: false };
  markOpen(memex.vault, id, base.file);
  // In a long note the survey and the write each take a while, and keys are delivered in between.
  await nextTurn();
  let outcome: Outcome = { part: null };
  const planner = (): Plan | null => {
    const now = readNote(memex, base.file);
    const [hash, current] = [now.hash ?? "missing", currentOf(memex, base, now)];
    const chosen = over === hash ? clashVersions(memex, base, current, typed)[keep] : null;
    const splices =
      chosen === null
        ? merging(memex, base, current, typed)
        : replacing(current, stillPrivate(memex, noteOf(memex, base), base, current, chosen));
    const merged = chosen === null && now.text !== base.text;
    outcome = { part: current, merged };
    if (!splices) outcome = { part: null, theirs: { text: clashVersions(memex, base, current, typed).lines, hash } };
    else if (on === "pause" && exposes(memex, now, splices)) outcome = { part: null, held: "exposes" };
    if (!splices?.length || !outcome.part) return null;
    // To save a part with nothing in it is to remove it.
    const isBlank = !(chosen ?? typed).trim() && (chosen !== null || slice(current) === slice(base));
    const emptied = isBlank && partTarget(memex, now, current);
    const edit = emptied
      ? { changes: cut([emptied]), removed: [current] }
      : { changes: [{ ...changeOf(now, keepingSources(context, now, splices)), altersSettings: true }], byHand: true };
    const { changes, remarks } = complete(context, edit);
    const own = changes.find(({ file }) => file === base.file)?.splices ?? [];
    outcome = { part: spliced(current, own), merged, remarks };
    return { ...BY_HAND, changes };
  };
  await memex.writer.apply(planner, { continuing: sittingOf(id, base.file) });
  return outcome;
}

export async function saveDraft(memex: Memex, saving: Saving): Promise<Saved> {
  const { id, on, over } = saving;
  const base = readDraftBase(memex, id);
  const saved = slice(base);
  const text = saving.text ?? saved;
  const isUntouched = text === saved && over === undefined;
  if (on === "pause" && !isUntouched && !text.trim()) return { ...NOTHING, held: "blank" };
  const { part, ...outcome } = !isUntouched
    ? await write(memex, base, text, saving)
    : on === "close" && saving.text === undefined
      ? { part: base }
      : follow(memex, base);
  if (part && on === "close") dropDraft(memex, id);
  else if (part) rebaseDraft(memex, id, part === base ? null : part);
  const action = on === "pause" ? null : await memex.writer.closeAction(id);
  const now = part && part !== base && on !== "close" ? slice(part) : text;
  const updates = now === text ? [] : lineSplices(text, now, "\n");
  return { ...NOTHING, ...outcome, updates, receipt: action && receiptOf(action) };
}
