// What the tools share.
import { relative, sep } from "node:path";
import type * as z from "zod";
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import type { ChangeCandidate } from "../../notes/operations/proposals.ts";
import type { Memex } from "../../notes/memex.ts";
import { isCalendarFile, isIgnoredName, isNoteFile, isDocument } from "../../vault/listing.ts";
import { assertNotInEditor, filesInEditor } from "../../vault/open-editors.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly description: string;
  readonly input: Input;
  readonly effect: "reads" | "adds" | "changes";
  run(memex: Memex, input: z.output<Input>, job: Job): Promise<Record<string, unknown>>;
}

export function tool<Input extends z.ZodObject>(row: Tool<Input>): Tool<Input> {
  return row;
}

export const CONFIRM_INSTRUCTIONS =
  "Nothing changes yet: show the user the candidates, then pass the chosen one's token to confirm.";

/** Whether a file really is a note in the folder, and is not being typed in. A symbolic link can lead anywhere, to .env too. */
export function isServed({ vault }: Memex, file: string): boolean {
  const real = relative(canonicalPath(vault.dir), canonicalPath(vault.path(file))).split(sep);
  return (
    !filesInEditor(vault).has(file) &&
    isSafePath(real.join("/")) &&
    !real.some(isIgnoredName) &&
    [isNoteFile, isCalendarFile, isDocument].some((is) => is(real.join("/")))
  );
}

export function assertServed(memex: Memex, file: string): void {
  assertNotInEditor(memex.vault, file);
  if (!isServed(memex, file))
    throw new Problem("not-found", `${file} is a link that leads out of the notes.`, "Name another note.");
}

export function servedRows<Row extends { file: string }>(memex: Memex, rows: readonly Row[]): Row[] {
  const served = new Set([...new Set(rows.map(({ file }) => file))].filter((file) => isServed(memex, file)));
  return rows.filter(({ file }) => served.has(file));
}

export function previewReply(memex: Memex, { candidates }: { candidates: ChangeCandidate[] }): Record<string, unknown> {
  const rows = servedRows(memex, candidates).map(({ token, kind, file, line, place, before, after, warning }) => ({
    token,
    kind,
    file,
    line,
    place,
    before,
    after,
    warning,
  }));
  return { candidates: rows };
}
