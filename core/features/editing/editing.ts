// Editing a fact, an entry or a file by hand. What others changed meanwhile is merged or shown, never overwritten.
import { Problem } from "../../base/problem.ts";
import { lineSplices } from "../../formats/merge/difference.ts";
import { mergeFile } from "../../formats/merge/file.ts";
import { headlineAt } from "../../formats/org/document.ts";
import { toLf } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { changeOf, type FileChange, type Plan } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { openContext } from "../../notes/operations/context.ts";
import { keepingSources, privateTag } from "../../notes/operations/keep-private.ts";
import { cut } from "../../notes/operations/remove.ts";
import { type Part, readPart } from "../../notes/parts.ts";
import { parseNote, readNote } from "../../notes/targets/target.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { type OrgSource, sha256, type Source, sourceOf } from "../../vault/source.ts";
import { type DraftBase, dropDraft, listDrafts, readDraftBase, writeDraftBase } from "./drafts.ts";
import { followPart, partTarget } from "./following.ts";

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
  /** What followed from the change, such as links that were updated. */
  remarks: readonly string[];
}

/** More than this is for an editor that is made for it. */
const MAX_PART_LENGTH = 2_000_000;
const MAX_WORDS = 20;

function slice({ text, start, end }: DraftBase): string {
  return toLf(text.slice(start, end));
}

function noteOf(memex: Memex, { file, text }: Pick<DraftBase, "file" | "text">): OrgSource {
  return parseNote(memex, sourceOf(file, Buffer.from(text)));
}

export function resumeDraft(memex: Memex, id: string): Opened {
  const base = readDraftBase(memex, id);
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
  if (end - start > MAX_PART_LENGTH) {
    throw new Problem(
      "too-large",
      "This is over 2 MB, too long to edit here.",
      "Choose one entry of it, or use your editor.",
    );
  }
  const base = { file, text: source.text, start, end };
  const drafts = listDrafts(memex);
  const now = parseNote(memex, source);
  // The same words may stand in two places, so a draft is this part's only if its own lines have become these.
  const isOfThisPart = (draft: DraftBase | null): boolean =>
    draft?.file === file &&
    slice(draft) === slice(base) &&
    followPart(memex, noteOf(memex, draft), now, draft).start === start;
  const unsaved = drafts.find((draft) => draft.typed && isOfThisPart(draft.base()));
  if (unsaved) return resumeDraft(memex, unsaved.id);
  const id = sha256(`${file}\n${start} ${end} ${source.hash}`).slice(0, 16);
  // One editor is open at a time, so a draft with nothing typed was left by a crash.
  for (const draft of drafts) if (!draft.typed) dropDraft(memex, draft.id);
  writeDraftBase(memex, id, base);
  return { id, file, title, original: slice(base), text: slice(base) };
}

function eolOf(text: string): string {
  return /^[^\n]*\r\n/.test(text) ? "\r\n" : "\n";
}

/** The splices that put typed text in the place of some lines. It never runs into the line after them. */
function replacing({ text, start, end }: DraftBase, typed: string): Splice[] {
  const old = text.slice(start, end);
  const ended = typed === "" || typed.endsWith("\n") || (old !== "" && !old.endsWith("\n")) ? typed : `${typed}\n`;
  return lineSplices(old, ended, eolOf(text)).map((splice) => ({
    ...splice,
    start: start + splice.start,
    end: start + splice.end,
  }));
}

/** Null if the same lines were changed on both sides. `current` is the part as it is now. */
function merging(memex: Memex, base: DraftBase, current: DraftBase, typed: string): Splice[] | null {
  if (slice(current) === slice(base)) return replacing(current, typed);
  // Lines that have gone may have been moved to another file, and the user should know before they come back here.
  if (current.start === current.end) return null;
  const ours = applySplices(base.text, replacing(base, typed));
  const merged = mergeFile(base.file, base.text, current.text, ours, memex.vault.keywords, memex.privacy);
  if (merged === null) return null;
  // The merger keeps both sides of a clash, and lets an edit beat a delete. Either shows as one entry too many.
  const count = (text: string): number => noteOf(memex, { file: base.file, text }).doc.headlines.length;
  if (count(merged) > count(current.text) + count(ours) - count(base.text)) return null;
  return lineSplices(current.text, merged, eolOf(current.text));
}

function planOf(source: Source, splices: readonly Splice[], changes: readonly FileChange[]): Plan {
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
    changes,
    words,
  };
}

/** Text that takes the place of another's version keeps a tag that came meanwhile, or gets one if its entry has gone. */
function stillPrivate(memex: Memex, opened: OrgSource, base: DraftBase, current: DraftBase, typed: string): string {
  const { privacy } = memex;
  const wasCovered = current.start === current.end && privacy.covers(opened.doc, headlineAt(opened.doc, base.start));
  const isUntagged = [slice(base), typed].every((text) => !privacy.hasPrivateTag(text));
  if (!typed.trim() || !isUntagged || !(wasCovered || privacy.hasPrivateTag(slice(current)))) return typed;
  const { doc } = noteOf(memex, { file: base.file, text: typed });
  // An entry takes the tag among its own; a fact, at the end of its first line.
  if (doc.preambleEnd > 0 && partTarget(memex, opened, base)) return typed.replace(/\S.*/, `$& ${PERSONAL_TAG}`);
  const tops = doc.preambleEnd > 0 ? [null] : doc.headlines.filter(({ parent }) => !parent);
  return applySplices(
    typed,
    tops.map((headline) => privateTag(base.file, doc, headline)),
  );
}

/** `over` is the hash from `theirs`: the user has seen that version, and wants this text in its place. */
export async function saveDraft(memex: Memex, id: string, typed: string, over?: string): Promise<Saved> {
  const base = readDraftBase(memex, id);
  const [opened, context] = [noteOf(memex, base), await openContext(memex)];
  let outcome: Omit<Saved, "receipt"> = { merged: false, theirs: null, remarks: [] };
  const action = await memex.writer.apply(() => {
    const now = readNote(memex, base.file);
    const hash = now.hash ?? "missing";
    const current = { ...base, text: now.text, ...followPart(memex, opened, now, base) };
    const splices =
      over === hash
        ? replacing(current, stillPrivate(memex, opened, base, current, typed))
        : merging(memex, base, current, typed);
    const merged = over !== hash && now.text !== base.text;
    outcome = { merged, theirs: splices ? null : { text: slice(current), hash }, remarks: [] };
    if (!splices?.length) return null;
    // To save a part with nothing in it is to remove it.
    const emptied =
      !typed.trim() && (over === hash || slice(current) === slice(base)) && partTarget(memex, now, current);
    const edit = emptied
      ? { changes: cut([emptied]), removed: [current] }
      : { changes: [{ ...changeOf(now, keepingSources(context, now, splices)), altersSettings: true }], byHand: true };
    const { changes, remarks } = complete(context, edit);
    outcome.remarks = remarks;
    return planOf(now, splices, changes);
  });
  if (!outcome.theirs) dropDraft(memex, id);
  return { ...outcome, receipt: action && receiptOf(action) };
}
