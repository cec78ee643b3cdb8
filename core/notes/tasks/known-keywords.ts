// Memex reads NEXT and WAITING in any file, but Emacs does so only where it has been told of them. A keyword that it
// does not know turns a task into a plain heading, which is on no agenda.
import { Problem } from "../../base/problem.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import { type Keywords, todoLine } from "../../formats/org/keywords.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { insertLines } from "../../formats/splices/insert.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import type { Settings } from "../../settings/types.ts";
import type { OrgSource } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import { readNextUsage, recordNextUsage } from "./next-usage.ts";
import { NEXT } from "./projects.ts";

type Given = Pick<Settings, "given">;

const STOCK = ["TODO", "DONE"];

/** Those of a file's keywords that may be written there. An empty file gets a `#+TODO` line with its first entry. */
export function knownKeywords({ given }: Given, doc: OrgDocument): Pick<Keywords, "all" | "open" | "done"> {
  if (doc.declaresKeywords || given.MEMEX_TODO_KEYWORDS || doc.text.length === doc.start) return doc.keywords;
  const used = new Set([...STOCK, ...doc.headlines.map(({ todo }) => todo)]);
  const known = (words: readonly string[]): string[] => words.filter((word) => used.has(word));
  return { all: known(doc.keywords.all), open: known(doc.keywords.open), done: known(doc.keywords.done) };
}

/** Whether NEXT may be written in a file: as `knownKeywords` says, or because it has had such a task before. */
export function knowsNext(memex: Memex, { file, doc }: OrgSource): boolean {
  if (knownKeywords(memex.settings, doc).open.includes(NEXT)) return true;
  return doc.keywords.open.includes(NEXT) && readNextUsage(memex)[file] === true;
}

/** Call it before a change that may take away a file's last NEXT. */
export function rememberNext(memex: Memex, { file, doc }: OrgSource): void {
  if (!doc.declaresKeywords && doc.headlines.some(({ todo }) => todo === NEXT))
    recordNextUsage(memex, { [file]: true });
}

/** For a new task: the keyword that was asked for, or else the file's first. */
export function keywordOrPlain(settings: Given, doc: OrgDocument, wanted: string): string {
  const { open } = knownKeywords(settings, doc);
  return open.includes(wanted) ? wanted : (open[0] ?? "TODO");
}

/** The line that adds a keyword to those of a file. */
function lineWith(settings: Given, doc: OrgDocument, keyword: string): string {
  const isDone = doc.keywords.done.includes(keyword);
  if (doc.declaresKeywords) return `#+TODO: ${keyword} |`;
  const { open, done } = knownKeywords(settings, doc);
  return todoLine(isDone ? { open, done: [...done, keyword] } : { open: open.toSpliced(1, 0, keyword), done });
}

/** `how` is a further cure. */
export function missingKeyword(settings: Given, { file, doc }: OrgSource, keyword: string, how = ""): Problem {
  const message = `${file} has no keyword ${keyword}, so the task would turn into plain text.`;
  const cure = doc.declaresKeywords
    ? `Add ${keyword} to its #+TODO line.`
    : `Add the line "${lineWith(settings, doc, keyword)}" to it or, if your Emacs has ${keyword} everywhere, list your keywords in MEMEX_TODO_KEYWORDS.`;
  return new Problem("keyword", message, [cure, how].filter(Boolean).join(" "));
}

/** Declares an open keyword, in the `#+TODO` line that has TODO if the top of the file has one. */
export function declareKeyword(settings: Given, doc: OrgDocument, keyword: string): Splice {
  let at = doc.drawer?.end ?? doc.start;
  for (const { text, start, end } of linesIn(doc.text, at, doc.preambleEnd)) {
    if (!/^#(?:\+\w+:| |$)/.test(text)) break;
    const lead = /^#\+(?:SEQ_)?TODO:\s+TODO(?:\(\S*\))? (?=\s*\S)/i.exec(text)?.[0];
    if (lead) return { start: start + lead.length, end: start + lead.length, text: `${keyword} ` };
    at = end;
  }
  return insertLines(doc, at, `${lineWith(settings, doc, keyword)}\n`);
}

/** A change that writes a keyword which the user named. One that Emacs would not read is a Problem. */
export function changeWithKeyword(
  memex: Memex,
  source: OrgSource,
  keyword: string,
  splices: readonly Splice[],
): FileChange {
  rememberNext(memex, source);
  const isKnown =
    keyword === NEXT ? knowsNext(memex, source) : knownKeywords(memex.settings, source.doc).all.includes(keyword);
  if (!isKnown) throw missingKeyword(memex.settings, source, keyword);
  return changeOf(source, splices);
}
