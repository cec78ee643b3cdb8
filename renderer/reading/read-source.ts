import { call, type Output } from "../ui/bridge.ts";
import { sayDone } from "../ui/toast.svelte.ts";
import type { NoteDocument } from "./document.ts";

/** With no line, the whole file. */
export type Part = { file: string; line?: number | undefined };
export type Target = Part | { id: string };
export type Shown = Output<"read source"> & { part: Part };

export async function readSource(target: Target): Promise<Shown> {
  const note = await call("read source", target);
  const isWhole = "file" in target && target.line === undefined;
  return { ...note, part: { file: note.file, line: isWhole ? undefined : note.line } };
}

/** `line` counts from 0 in the note. */
export async function tick({ part }: Pick<Shown, "part">, note: NoteDocument, line: number): Promise<void> {
  sayDone("Saved.", await call("tick", { ...part, ...note.checkbox(line) }));
}
