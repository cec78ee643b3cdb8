// Pairs of generated notes that may be one idea, one file each in the state directory.
import { apartLine, readLedger } from "../../notes/ledger.ts";
import * as z from "zod";
import type { Memex } from "../../notes/memex.ts";
import { StateFolder } from "../../vault/state-file.ts";
import { NoteCollection } from "./collection.ts";
import type { NoteDigest } from "./note-digests.ts";

/** By the notes' IDs, which outlast a change of name. */
const MERGE_OFFERS = new StateFolder("merges/*.json", z.object({ note: z.string(), into: z.string() }));

export interface MergeOffer {
  readonly id: string;
  readonly note: NoteDigest;
  readonly into: NoteDigest;
  /** The ledger line that keeps the two apart. */
  readonly apart: string;
}

export interface OfferedMerge {
  id: string;
  file: string;
  into: string;
}

/** Null if either note has gone or become private. */
export function offerMerge(memex: Memex, collection: NoteCollection, file: string, other: string): OfferedMerge | null {
  const [note, into] = [collection.refresh(file)?.id, collection.refresh(other)?.id];
  if (!note || !into || note === into) return null;
  const id = apartLine(note, into).slice(0, 12);
  MERGE_OFFERS.file(id).write(memex.vault, { note, into });
  return { id, file, into: other };
}

export function hasMergeOffers(memex: Memex): boolean {
  return MERGE_OFFERS.ids(memex.vault).length > 0;
}

/** An answered offer keeps its file for a while, so that undoing the answer opens it again. */
export function openMergeOffers(memex: Memex, collection: NoteCollection): MergeOffer[] {
  const ledger = readLedger(memex);
  const notes = new Map(collection.publicNotes().flatMap((note) => (note.generated ? [[note.id, note]] : [])));
  return MERGE_OFFERS.ids(memex.vault).flatMap((id) => {
    const stored = MERGE_OFFERS.file(id).read(memex.vault);
    if (!stored) return [];
    const [note, into, apart] = [notes.get(stored.note), notes.get(stored.into), apartLine(stored.note, stored.into)];
    return note && into && !ledger.has(apart) ? { id, note, into, apart } : [];
  });
}

export async function dropClosedMergeOffers(memex: Memex): Promise<void> {
  if (!hasMergeOffers(memex)) return;
  const collection = await NoteCollection.load(memex);
  const open = new Set(openMergeOffers(memex, collection).map(({ id }) => id));
  for (const id of MERGE_OFFERS.ids(memex.vault)) if (!open.has(id)) MERGE_OFFERS.file(id).remove(memex.vault);
}
