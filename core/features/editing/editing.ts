// Editing a fact, an entry or a file by hand. What others changed meanwhile is merged or shown, never overwritten.
import { Problem } from "../../base/problem.ts";
import { lineSplices, spanAfter } from "../../formats/merge/difference.ts";
import { mergeFile } from "../../formats/merge/file.ts";
import { toLf } from "../../formats/org/lines.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Part, readPart } from "../../notes/parts.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { sha256, type Source } from "../../vault/source.ts";
import { type Base, dropDraft, listDrafts, readBase, writeBase } from "./drafts.ts";

export interface Opened {
  id: string;
  file: string;
  title: string;
  /** As it was when editing began, and as it is in the editor. Both have LF endings. */
  original: string;
  text: string;
}

export interface Saved {
  /** Null if nothing was written. */
  receipt: Receipt | null;
  /** Someone else's changes to the file were kept too. */
  merged: boolean;
  /** Someone else has changed the same lines, to this. Nothing was written. */
  theirs: { text: string; hash: string } | null;
}

/** More than this is for an editor that is made for it. */
const LONGEST_PART = 2_000_000;
const MAX_WORDS = 20;

function slice({ text, start, end }: Omit<Base, "v">): string {
  return toLf(text.slice(start, end));
}

export function resumeDraft(memex: Memex, id: string): Opened {
  const base = readBase(memex, id);
  const typed = listDrafts(memex).find((draft) => draft.id === id)?.typed;
  return {
    id,
    file: base.file,
    title: typed?.title ?? base.file,
    original: slice(base),
    text: typed?.text ?? slice(base),
  };
}

/** A part that has an unsaved draft opens with it. */
export function openPart(memex: Memex, file: string, line: number | undefined): Opened {
  const { source, start, end, title }: Part = readPart(memex, file, line);
  if (source.unwritable) throw source.unwritable;
  if (end - start > LONGEST_PART) {
    throw new Problem(
      "too-large",
      "This is over 2 MB, too long to edit here.",
      "Choose one entry of it, or use your editor.",
    );
  }
  const base = { file, text: source.text, start, end };
  const id = sha256(`${file}\n${slice(base)}`).slice(0, 16);
  const drafts = listDrafts(memex);
  if (drafts.some((draft) => draft.id === id && draft.typed)) return resumeDraft(memex, id);
  // One editor is open at a time, so a draft with nothing typed was left by a crash.
  for (const draft of drafts) if (!draft.typed) dropDraft(memex, draft.id);
  writeBase(memex, id, base);
  return { id, file, title, original: slice(base), text: slice(base) };
}

function eolOf(text: string): string {
  return /^[^\n]*\r\n/.test(text) ? "\r\n" : "\n";
}

/** The splices that put typed text in the place of some lines. It never runs into the line after them. */
function replacing({ text, start, end }: Omit<Base, "v">, typed: string): Splice[] {
  const old = text.slice(start, end);
  const ended = typed === "" || typed.endsWith("\n") || (old !== "" && !old.endsWith("\n")) ? typed : `${typed}\n`;
  return lineSplices(old, ended, eolOf(text)).map((splice) => ({
    ...splice,
    start: start + splice.start,
    end: start + splice.end,
  }));
}

function clashes(text: string): number {
  return text.match(/^\*+ .*:conflict:/gm)?.length ?? 0;
}

/** Null if the same lines were changed on both sides. */
function merging(memex: Memex, base: Base, now: Source, typed: string): Splice[] | null {
  if (now.text === base.text) return replacing(base, typed);
  const current = { ...base, text: now.text, ...spanAfter(base.text, now.text, base) };
  if (slice(current) === slice(base)) return replacing(current, typed);
  // Lines that have gone may have been moved to another file, and the user should know before they come back here.
  if (current.start === current.end) return null;
  const ours = applySplices(base.text, replacing(base, typed));
  const merged = mergeFile(base.file, base.text, now.text, ours, memex.vault.keywords, memex.privacy);
  if (merged === null || clashes(merged) > Math.max(clashes(now.text), clashes(ours))) return null;
  return lineSplices(now.text, merged, eolOf(now.text));
}

function planOf(source: Source, splices: readonly Splice[]): Plan {
  const prose = (text: string): string[] =>
    text
      .split("\n")
      .flatMap((line) =>
        /^\s*(?::\w+:|$)/.test(line) ? [] : oneLine(readable(line.slice(0, 500))).replace(/^(?:\*+|#+|-) /, ""),
      );
  const added = splices.flatMap(({ text }) => prose(text));
  const removed = splices.flatMap(({ start, end }) =>
    prose(source.text.slice(start, end)).map((line) => `Removed: ${line}`),
  );
  const words = (added.length > 0 ? added : removed).slice(0, MAX_WORDS);
  return {
    kind: "edit",
    label: "edit: change a note by hand",
    changes: [{ ...changeOf(source, splices), altersSettings: true }],
    words,
  };
}

/** `over` is the hash from `theirs`: the user has seen that version, and wants this text in its place. */
export async function saveDraft(memex: Memex, id: string, typed: string, over?: string): Promise<Saved> {
  const base = readBase(memex, id);
  let outcome: Omit<Saved, "receipt"> = { merged: false, theirs: null };
  const action = await memex.writer.apply(() => {
    const now = memex.vault.read(base.file);
    const hash = now.hash ?? "missing";
    const current = (): Base => ({ ...base, text: now.text, ...spanAfter(base.text, now.text, base) });
    const splices = over === hash ? replacing(current(), typed) : merging(memex, base, now, typed);
    outcome = {
      merged: over !== hash && now.text !== base.text,
      theirs: splices ? null : { text: slice(current()), hash },
    };
    return splices?.length ? planOf(now, splices) : null;
  });
  if (!outcome.theirs) dropDraft(memex, id);
  return { ...outcome, receipt: action && receiptOf(action) };
}
