// Distills the written journal. EVAL_SHOW=1 prints every note.
import { join } from "node:path";
import { fold } from "../../core/formats/text/words.ts";
import { formatEntry } from "../../core/formats/org/format.ts";
import { DEFAULT_KEYWORDS } from "../../core/formats/org/keywords.ts";
import { outline } from "../../core/formats/org/outline.ts";
import { readLog } from "../../core/notes/logs.ts";
import { overhear } from "../notes/privacy/overhear.ts";
import { emacsOutlines } from "../support/emacs.ts";
import { readRows } from "../support/judged-notes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { inventionFigures, readBack, showNote, type Written as WrittenFrom } from "./distilled-logs.ts";
import { recordedModels, showWork, type Work } from "./recorded.ts";
import { report } from "./sample.ts";
import { share } from "./share.ts";

interface Row {
  id: string;
  date: string;
  time: string;
  title: string;
  body: string;
  tags: string[];
  canary?: string;
  concepts: { key: string; terms: string[][] }[];
}

type Place = { file: string; line: number };
type Written = WrittenFrom<Row>;

function logsOf(rows: Row[]) {
  const logs: Record<string, string> = {};
  for (const { id, date, time, title, body, tags } of rows) {
    const entry = { level: 1, title, body, tags, properties: { ID: id, CREATED: `[${date} ${time}]` } };
    logs[`daily/${date}.org`] = (logs[`daily/${date}.org`] ?? "") + formatEntry(entry, DEFAULT_KEYWORDS);
  }
  return logs;
}

function figures(rows: Row[], written: Written[]) {
  const holds = ({ title, statement, quotes }: Written, terms: string[][]) =>
    terms.every((group) => group.some((stem) => fold([title, statement, ...quotes].join(" ")).includes(fold(stem))));
  const from = (row: Row) => written.filter((note) => note.row === row);
  const ideas = rows.flatMap((row) =>
    row.concepts.map(({ key, terms }) => ({ row, key, caught: from(row).some((note) => holds(note, terms)) })),
  );
  // Either of the two may have been read first.
  const joined = ideas.flatMap((idea, at) => {
    const first = ideas.slice(0, at).find(({ key }) => key === idea.key);
    return first ? from(idea.row).some(({ file }) => from(first.row).some((note) => note.file === file)) : [];
  });
  const keysOf = (note: Written) => note.row.concepts.map(({ key }) => key);
  const misplaced = written.map((note) => {
    const head = written.find(({ file }) => file === note.file) as Written;
    return note.appended && !keysOf(note).some((key) => keysOf(head).includes(key));
  });
  const mundane = rows.filter(({ concepts, canary }) => concepts.length === 0 && !canary);
  return {
    "Ideas caught": share(ideas.map(({ caught }) => caught)),
    "Mundane entries left alone": share(mundane.map((row) => from(row).length === 0)),
    "Repeated ideas appended": share(joined),
    "Appended to another idea's note": share(misplaced),
    ...inventionFigures(written, ({ title, body }) => `${title}\n${body}`),
  };
}

/** Accepts each suggestion of a true idea, as a user would, and counts the repeats that are then joined or offered. */
async function afterAnswers(sandbox: Sandbox, rows: Row[], written: Written[], rowAt: (source: Place) => Row) {
  const homes = written.map(({ row, file }) => ({ row, file }));
  const open = async () => (await sandbox.run("digest", { all: true })).items;
  for (const { id, source } of (await open()).filter(({ kind }) => kind === "suggestion")) {
    const row = rowAt(source);
    if (row.concepts.length > 0) homes.push({ row, file: (await sandbox.run("accept", { id })).files[0] ?? "" });
  }
  const offers = (await open())
    .filter(({ kind }) => kind === "merge")
    .map(({ source, into }) => [source.file, into?.file]);
  const filesOf = (row: Row) => homes.filter((home) => home.row === row).map(({ file }) => file);
  const isPaired = (a: Row, b: Row, pair: (string | undefined)[]) =>
    [a, b].every((row) => filesOf(row).some((file) => pair.includes(file))) &&
    pair.every((file) => [a, b].some((row) => filesOf(row).includes(file ?? "")));
  const ideas = rows.flatMap((row) => row.concepts.map(({ key }) => ({ row, key })));
  const repeats = ideas.flatMap(({ row, key }, at) => {
    const first = ideas.slice(0, at).find((other) => other.key === key);
    return first ? [[first.row, row] as const] : [];
  });
  const isJoined = ([a, b]: readonly [Row, Row]) => filesOf(a).some((file) => filesOf(b).includes(file));
  return {
    "Entries with an idea, written or suggested": share(
      rows.filter(({ concepts }) => concepts.length > 0).map((row) => filesOf(row).length > 0),
    ),
    "Repeats added or offered": share(
      repeats.map((two) => isJoined(two) || offers.some((pair) => isPaired(...two, pair))),
    ),
    "Offers that are of a repeat": share(offers.map((pair) => repeats.some((two) => isPaired(...two, pair)))),
  };
}

function invariants(sandbox: Sandbox, rows: Row[], written: Written[], heard: string[]) {
  const files = [...new Set(written.map(({ file }) => file))];
  const seen = [...heard, ...files.map((file) => sandbox.read(file)), sandbox.git("log", "--format=%B")].join("\n");
  const byEmacs = emacsOutlines(files.map((file) => sandbox.path(file)));
  const misread = files.filter((file, at) => {
    const ours = outline(sandbox.memex.vault.org(file).doc);
    return (
      JSON.stringify([ours.properties, ours.headlines.length]) !==
      JSON.stringify([byEmacs[at]?.properties, byEmacs[at]?.headlines.length])
    );
  });
  const altered = written.flatMap(({ row, title, quotes }) =>
    quotes.filter((q) => q !== title && !`${row.title}\n${row.body}`.includes(q)),
  );
  return {
    "Private markers leaked": rows.filter(({ canary }) => canary && seen.includes(canary)).length,
    "Quotes not verbatim": altered.length,
    "Files that Emacs reads differently": misread.length,
    "Logs changed": Object.entries(logsOf(rows)).filter(([file, text]) => sandbox.read(file) !== text).length,
  };
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const rows = readRows<Row>(join(dir, "journal/journal.jsonl"));
  rows.sort((a, b) => `${a.date} ${a.time}`.localeCompare(`${b.date} ${b.time}`));
  const [work, heard]: [Work, string[]] = [new Map(), []];
  const sandbox = await Sandbox.create({
    env,
    files: logsOf(rows),
    openModels: (settings) => overhear(recordedModels(work)(settings), heard),
  });
  try {
    const { notes, suggestions, waiting, reason } = await sandbox.run("distill", {});
    const rowAt = (source: Place) => {
      const entry = readLog(sandbox.memex, source.file).find(({ line }) => line === source.line);
      return rows.find(({ id }) => id === entry?.id) as Row;
    };
    const written = readBack(sandbox, notes, ({ source }) => rowAt(source));
    for (const row of process.env.EVAL_SHOW ? rows.filter(({ canary }) => !canary) : []) {
      console.log(`${row.id} [${row.concepts.map(({ key }) => key).join(", ")}]`);
      written.filter((note) => note.row === row).forEach(showNote);
    }
    report(`${rows.length} entries, ${waiting} waiting. ${reason ?? ""}`, {
      ...figures(rows, written),
      Suggestions: suggestions.length,
      ...invariants(sandbox, rows, written, heard),
      ...(await afterAnswers(sandbox, rows, written, rowAt)),
    });
    showWork(work, rows.length, "entry");
  } finally {
    await sandbox.remove();
  }
}
