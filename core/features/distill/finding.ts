// An idea that is ready to be written, and the plan that writes it.
import { addToLedger } from "../../notes/ledger.ts";
import * as z from "zod";
import type { Idea } from "../../base/action.ts";
import { property } from "../../formats/org/document.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import type { LogEntry } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import type { NoteDigest } from "./note-digests.ts";
import { formatInsight, formatNote } from "./note-format.ts";

/** Plain data, so that a suggestion can be stored. */
export const findingShape = z.object({
  title: z.string(),
  statement: z.string(),
  /** The chat model that was asked for its words, if any was. */
  by: z.string().nullable(),
  quotes: z.array(z.string()),
  /** The sentences that state it, as they were judged. */
  prose: z.string(),
  /** The ledger lines that keep it gone once it is undone or dismissed. */
  undone: z.array(z.string()),
  /** The files of the note that states it already, and of those that it belongs with. */
  same: z.string().nullable(),
  related: z.array(z.string()),
  /** The file of a generated note that may state it, and the ID of a suggestion that may. */
  alike: z.string().nullish(),
  alikeSuggestion: z.string().nullish(),
  /** False when its title does not stand alone. */
  titled: z.boolean().optional(),
  /** Its place in the digest. */
  confidence: z.number().optional(),
});

export type Finding = z.infer<typeof findingShape>;

export interface DistilledNote {
  file: string;
  title: string;
  action: "created" | "appended";
  source: { file: string; line: number };
  by: string | null;
  /** The action that wrote it, for undo. */
  id: string;
}

export interface NoteBatch {
  /** Ledger lines to add with it. */
  readonly lines: readonly string[];
  /** Absent for an accepted suggestion. */
  readonly run?: string;
}

export function ideaDetail({ file }: LogEntry, { quotes, prose }: Finding, appended: boolean): Idea {
  return { log: file, quote: quotes[0] ?? "", prose, appended };
}

export function planNote(
  memex: Memex,
  collection: { refresh(file: string): NoteDigest | null },
  entry: LogEntry,
  finding: Finding,
  { lines, run }: NoteBatch,
): { plan: Plan; note: Omit<DistilledNote, "id"> } {
  const current = (file: string | null): NoteDigest[] =>
    [file === null ? null : collection.refresh(file)].flatMap((note) => note ?? []);
  const [home] = current(finding.same).filter(({ generated }) => generated);
  const related = home ? [] : [finding.same, finding.alike ?? null, ...finding.related].flatMap(current);
  const source = memex.vault.org(home?.file ?? freeNotePath(memex, finding.title));
  const { file, doc } = source;
  const content = { ...finding, entry, related };
  const text = home ? formatInsight(memex, file, content, doc.keywords) : formatNote(memex, file, content);
  const written = scanOrg(text);
  const title = home?.title ?? finding.title;
  const action = home ? "appended" : "created";
  return {
    note: { file, title, by: finding.by, action, source: { file: entry.file, line: entry.line } },
    plan: {
      kind: "distill",
      label: home ? `distill: add to ${title}` : `distill: ${title}`,
      // The ledger comes last: after a crash between the two, the quote is found in its note and skipped.
      changes: [changeOf(source, [appendEntries(doc, text)]), ...addToLedger(memex, lines)],
      words: [finding.statement],
      file,
      passage: property(written.headlines[0] ?? written, "ID") ?? "",
      undone: finding.undone,
      related: related.map((other) => other.file),
      run,
      idea: { ...ideaDetail(entry, finding, home !== undefined), ...(run === undefined && { answer: "accepted" }) },
    },
  };
}
