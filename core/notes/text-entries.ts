import { frontValues } from "../formats/markdown/front-matter.ts";
import { frontMatter, headingText, markdownLines } from "../formats/markdown/lines.ts";
import { dayIn, midnightOf } from "../formats/org/timestamp.ts";
import { type Block, type Entry, type EntryKind, fileTitle, pathBelow } from "./entry.ts";

type Growing = { -readonly [Key in keyof Entry]: Key extends "blocks" ? Block[] : Entry[Key] };

/** A Markdown file's headings, each with its own text. A text file is one entry. */
export function textEntries(file: string, text: string, plain: EntryKind, hidden: boolean): Entry[] {
  const markdown = /\.(?:md|markdown)$/i.test(file);
  const matter = markdown ? frontMatter(text).yaml : "";
  const values = frontValues(matter);
  const front = (...keys: string[]): string => values(...keys).join(" ");
  const top: Growing = {
    kind: plain === "entry" ? "note" : plain,
    line: 1,
    start: 0,
    end: text.length,
    subtreeEnd: text.length,
    id: null,
    heading: front("title"),
    path: [],
    todo: null,
    done: false,
    tags: front("tags").match(/[\p{L}\p{N}_@][\p{L}\p{N}_@/-]*/gu) ?? [],
    time: midnightOf(dayIn(front("date", "created"), plain === "journal" ? file : fileTitle(file))),
    private: hidden,
    blocks: [],
    asides: matter.replaceAll(/^[\w-]+:/gm, ""),
  };
  const entries = [top];
  const open: { level: number; entry: Growing }[] = [];
  let block: { line: number; start: number } | null = null;
  for (const line of markdownLines(text, markdown)) {
    const [{ level, number, role }, current] = [line, entries.at(-1) ?? top];
    if ((role !== "text" && role !== "code") || line.text.trim() === "") block = null;
    else {
      if (block) current.blocks.pop();
      block ??= { line: number, start: line.start };
      current.blocks.push({ line: block.line, text: text.slice(block.start, line.start + line.text.length) });
    }
    if (level === 0) continue;
    current.end = line.start;
    while ((open.at(-1)?.level ?? 0) >= level) open.pop()!.entry.subtreeEnd = line.start;
    const parent = open.at(-1)?.entry ?? top;
    const entry: Growing = {
      ...top,
      kind: level === 1 && entries.length === 1 ? top.kind : plain,
      line: number,
      start: line.start,
      end: text.length,
      heading: headingText(line).replace(/ #{1,6}$/, ""),
      path: pathBelow(parent.path, parent.heading),
      blocks: [],
      asides: "",
    };
    entries.push(entry);
    open.push({ level, entry });
  }
  return entries;
}
