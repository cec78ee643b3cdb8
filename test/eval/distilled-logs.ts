// The real logs as a memex's files, and the scoring of what distill wrote from them.
import { join } from "node:path";
import type { DistilledNote } from "../../core/features/distill/finding.ts";
import { passagesOf } from "../../core/notes/generated-notes.ts";
import { readRows } from "../support/judged-notes.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { inventions, newWords } from "./invention.ts";
import { share } from "./share.ts";

export interface LogRow {
  id: string;
  author: string;
  format: string;
  date: string;
  text: string;
  kind: "idea" | "mundane" | "unclear";
  spans: string[];
}

/** A note or an insight, and the row that it came from. */
export interface Written<Row> {
  row: Row;
  file: string;
  appended: boolean;
  title: string;
  statement: string;
  quotes: string[];
}

/** Nothing was chosen by this author's rows. EVAL_ASIDE=1 scores them, and them alone. */
const KEPT_ASIDE = "cboettig";
/** Two texts overlap when they share this many letters in a row. */
const OVERLAP = 15;

export function readRealLogs(dir: string, aside = process.env.EVAL_ASIDE === "1"): LogRow[] {
  const rows = readRows<LogRow>(join(dir, "real-logs/logs.jsonl"));
  return rows.filter(({ kind, author }) => kind !== "unclear" && (author === KEPT_ASIDE) === aside);
}

export function logFile({ date, id, format }: LogRow): string {
  return `daily/${date}-${id}.${format}`;
}

export function readBack<Row>(
  sandbox: Sandbox,
  notes: readonly DistilledNote[],
  rowOf: (note: DistilledNote) => Row,
): Written<Row>[] {
  return notes.map((note, at) => {
    const { doc } = sandbox.memex.vault.org(note.file);
    const place = notes.slice(0, at).filter(({ file }) => file === note.file).length;
    const { statement, quotes = [], titleQuotes } = passagesOf(doc, sandbox.memex.settings)[place] ?? {};
    const appended = note.action === "appended";
    const words = {
      statement: statement?.text ?? "",
      quotes: titleQuotes ? [titleQuotes] : quotes.map(({ text }) => text),
    };
    return { row: rowOf(note), file: note.file, appended, title: appended ? "" : note.title, ...words };
  });
}

export function quotesAnIdea({ spans }: LogRow, quotes: readonly string[]): boolean {
  const letters = (text: string) => text.toLowerCase().replaceAll(/https?:\/\/\S+|[^\p{L}\p{N}]/gu, "");
  const quoted = letters(quotes.join(""));
  return spans.map(letters).some((span) => {
    const length = Math.min(OVERLAP, span.length);
    return Array.from(span.slice(length - 1)).some((_, at) => quoted.includes(span.slice(at, at + length)));
  });
}

export function logFigures(rows: readonly LogRow[], written: readonly Pick<Written<LogRow>, "row" | "quotes">[]) {
  const from = (row: LogRow) => written.filter((note) => note.row === row);
  const of = (kind: string) => rows.filter((row) => row.kind === kind);
  return {
    "Ideas caught": share(of("idea").map((row) => from(row).some(({ quotes }) => quotesAnIdea(row, quotes)))),
    "Mundane entries left alone": share(of("mundane").map((row) => from(row).length === 0)),
    "Notes whose quote is an idea": share(written.map(({ row, quotes }) => quotesAnIdea(row, quotes))),
  };
}

export function inventionFigures<Row>(written: readonly Written<Row>[], sourceOf: (row: Row) => string) {
  const finds =
    (check: typeof inventions) =>
    ({ row, title, statement }: Written<Row>) =>
      check(sourceOf(row), `${title}. ${statement}`).length;
  return {
    "Invent a figure, name or denial": share(written.map(finds(inventions)).map(Boolean)),
    "Have three or more new words": share(written.map(finds(newWords)).map((count) => count >= 3)),
  };
}

export function showNote({ appended, file, title, statement, quotes }: Written<unknown>): void {
  console.log(`  ${appended ? `+ ${file}` : `# ${title}`}${statement && `\n    ${statement}`}`);
  for (const quote of quotes) console.log(`    > ${quote.replaceAll(/\s+/g, " ")}`);
}
