import { linesIn } from "../formats/org/lines.ts";
import { type Block, dayIn, type Entry, type EntryKind, fileTitle, pathBelow } from "./entry.ts";

type Growing = { -readonly [Key in keyof Entry]: Key extends "blocks" ? Block[] : Entry[Key] };

const FRONT_MATTER = /^\uFEFF?---\r?\n([^]{0,10000}?)\r?\n(?:---|\.\.\.)(?:\r?\n|$)/;

/** One key of YAML front matter: a plain value, or the items of a list. */
function frontValue(matter: string, key: string): string {
  const value = new RegExp(`^${key}:(.*(?:\\r?\\n[ \\t]*- .*)*)`, "im").exec(matter)?.[1] ?? "";
  return value.trim().replace(/^(["'])(.*)\1$/, "$2");
}

/** A Markdown file's headings, each with its own text. A text file is one entry. */
export function textEntries(file: string, text: string, plain: EntryKind, hidden: boolean): Entry[] {
  const markdown = /\.(?:md|markdown)$/i.test(file);
  const [front = "", matter = ""] = (markdown && FRONT_MATTER.exec(text)) || [];
  const top: Growing = {
    kind: plain === "entry" ? "note" : plain,
    line: 1,
    start: 0,
    end: text.length,
    subtreeEnd: text.length,
    id: null,
    heading: frontValue(matter, "title"),
    path: [],
    todo: null,
    done: false,
    tags: frontValue(matter, "tags").match(/[\p{L}\p{N}_@][\p{L}\p{N}_@/-]*/gu) ?? [],
    time: dayIn(frontValue(matter, "(?:date|created)")) ?? dayIn(plain === "journal" ? file : fileTitle(file)),
    private: hidden,
    blocks: [],
    asides: matter.replaceAll(/^[\w-]+:/gm, ""),
  };
  const entries = [top];
  const open: { level: number; entry: Growing }[] = [];
  let fence: string | null = null;
  let block: { line: number; start: number } | null = null;
  let number = front.split("\n").length - 1;

  for (const line of linesIn(text, front.length || (text.startsWith("\uFEFF") ? 1 : 0))) {
    number++;
    const current = entries.at(-1) ?? top;
    const mark = markdown ? /^ {0,3}(`{3,}|~{3,})/.exec(line.text)?.[1] : undefined;
    const edge = mark !== undefined && (fence === null || mark.startsWith(fence));
    if (edge) fence = fence === null ? mark : null;
    const level = markdown && fence === null ? (/^#{1,6}(?=[ \t])/.exec(line.text)?.[0].length ?? 0) : 0;
    if (level > 0 || edge || line.text.trim() === "") block = null;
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
      heading: line.text
        .slice(level)
        .trim()
        .replace(/ #{1,6}$/, ""),
      path: pathBelow(parent.path, parent.heading),
      blocks: [],
      asides: "",
    };
    entries.push(entry);
    open.push({ level, entry });
  }
  return entries;
}
