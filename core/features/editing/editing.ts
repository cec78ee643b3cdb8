// Opens a fact, an entry or a file for editing by hand.
import { Problem } from "../../base/problem.ts";
import { headlineAt } from "../../formats/org/document.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Part, readPart } from "../../notes/parts.ts";
import { parseNote } from "../../notes/targets/target.ts";
import { markOpen } from "../../vault/open-editors.ts";
import { type DraftBase, dropDraft, listDrafts, noteOf, readDraftBase, slice, writeDraftBase } from "./drafts.ts";
import { followPart, isWholeFile } from "./following.ts";

export interface Opened {
  id: string;
  file: string;
  title: string;
  /** It is all of the file. */
  whole: boolean;
  /** A tag makes all of it private. */
  private: boolean;
  /** As it was last saved, and as it is in the editor. Both have LF endings. */
  original: string;
  text: string;
}

/** More than this is for an editor that is made for it. */
const MAX_PART_LENGTH = 2_000_000;

function opened(memex: Memex, id: string, base: DraftBase, title: string, typed?: string): Opened {
  const [{ privacy }, whole, original] = [memex, isWholeFile(base, base), slice(base)];
  markOpen(memex.vault, id, base.file);
  const doc = privacy.hasPrivateTag(base.text) ? noteOf(memex, base).doc : null;
  const isPrivate = doc !== null && privacy.covers(doc, whole ? null : headlineAt(doc, base.start));
  return { id, file: base.file, title, whole, private: isPrivate, original, text: typed ?? original };
}

export function resumeDraft(memex: Memex, id: string): Opened {
  const base = readDraftBase(memex, id);
  const typed = listDrafts(memex).find((draft) => draft.id === id)?.typed;
  return opened(memex, id, base, typed?.title ?? base.file, typed?.text);
}

/** A part that has an unsaved draft opens with it. The drafts `inUse` belong to editors that are open. */
export function openPart(memex: Memex, file: string, line: number | undefined, inUse: readonly string[]): Opened {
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
  const drafts = listDrafts(memex).filter(({ id }) => !inUse.includes(id));
  // The same words may stand in two places, so a draft is this part's only if its own lines have become these.
  const isOfThisPart = (draft: DraftBase | null): boolean =>
    draft?.file === file &&
    slice(draft) === slice(base) &&
    followPart(memex, noteOf(memex, draft), parseNote(memex, source), draft).start === start;
  const unsaved = drafts.find((draft) => draft.typed && isOfThisPart(draft.base()));
  if (unsaved) return resumeDraft(memex, unsaved.id);
  const id = memex.newId().replaceAll(/\W/g, "");
  // One with nothing typed in it was left by a crash.
  for (const draft of drafts) if (!draft.typed) dropDraft(memex, draft.id);
  writeDraftBase(memex, id, base);
  return opened(memex, id, base, title);
}
