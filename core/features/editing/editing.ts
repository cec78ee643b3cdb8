// Opens a fact, an entry or a file for editing by hand.
import { Problem } from "../../base/problem.ts";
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
  /** As it was last saved, and as it is in the editor. Both have LF endings. */
  original: string;
  text: string;
}

/** More than this is for an editor that is made for it. */
const MAX_PART_LENGTH = 2_000_000;

export function resumeDraft(memex: Memex, id: string): Opened {
  const base = readDraftBase(memex, id);
  const typed = listDrafts(memex).find((draft) => draft.id === id)?.typed;
  markOpen(memex.vault, id, base.file);
  return {
    id,
    file: base.file,
    title: typed?.title ?? base.file,
    whole: isWholeFile(base, base),
    original: slice(base),
    text: typed?.text ?? slice(base),
  };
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
  markOpen(memex.vault, id, file);
  return { id, file, title, whole: isWholeFile(base, base), original: slice(base), text: slice(base) };
}
