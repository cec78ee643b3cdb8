// What is being typed in the editor, kept outside the folder so that a crash loses none of it.
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import { toLf } from "../../formats/org/lines.ts";
import type { Memex } from "../../notes/memex.ts";
import { parseNote } from "../../notes/targets/target.ts";
import { markClosed } from "../../vault/open-editors.ts";
import { type OrgSource, sourceOf } from "../../vault/source.ts";
import { StateFolder } from "../../vault/state-file.ts";

/** The whole file as it was when it was opened or last saved, and the lines of it that are being edited. */
const baseShape = z.object({ file: z.string(), text: z.string(), start: z.number(), end: z.number() });
/** Written as the user types. With no such record, nothing is unsaved. */
const typedShape = z.object({ file: z.string(), title: z.string(), text: z.string() });

export type DraftBase = z.output<typeof baseShape>;
export type DraftText = z.output<typeof typedShape>;

const BASES = new StateFolder("drafts/*.base.json", baseShape);
const TYPED = new StateFolder("drafts/*.typed.json", typedShape);

export function slice({ text, start, end }: DraftBase): string {
  return toLf(text.slice(start, end));
}

export function noteOf(memex: Memex, { file, text }: Pick<DraftBase, "file" | "text">): OrgSource {
  return parseNote(memex, sourceOf(file, Buffer.from(text)));
}

export function readDraftBase(memex: Memex, id: string): DraftBase {
  const base = BASES.file(id).read(memex.vault);
  if (base) return base;
  throw new Problem("not-found", "That draft has been saved or discarded.", "Copy your text, and open the note again.");
}

export function writeDraftBase({ vault }: Memex, id: string, base: DraftBase): void {
  BASES.file(id).write(vault, base);
}

export function writeDraftText({ vault }: Memex, id: string, typed: DraftText): void {
  TYPED.file(id).write(vault, typed);
}

/** After a save. What was typed goes first, as it would undo the changes of others if it were laid over the new base. */
export function rebaseDraft(memex: Memex, id: string, base: DraftBase | null): void {
  TYPED.file(id).remove(memex.vault);
  if (base) writeDraftBase(memex, id, base);
}

export function dropDraft({ vault }: Memex, id: string): void {
  for (const part of [TYPED, BASES]) part.file(id).remove(vault);
  markClosed(vault, id);
}

/** Each draft, with its lines as they were if those can be read, and with what was typed in it if anything was. */
export function listDrafts({ vault }: Memex): { id: string; base: () => DraftBase | null; typed: DraftText | null }[] {
  return BASES.ids(vault).map((id) => ({
    id,
    base: () => BASES.file(id).read(vault),
    typed: TYPED.file(id).read(vault),
  }));
}
