import { isMarkdownFile } from "../formats/links/find.ts";
import { type ShownLine, shownLines } from "../formats/markdown/comments.ts";
import { type FrontProperty, frontProperties, valuesOf } from "../formats/markdown/front-matter.ts";
import { frontMatter, headingText, markdownLines } from "../formats/markdown/lines.ts";
import { inlineTags } from "../formats/markdown/prose.ts";
import { aliasesIn, tagsOfProperty } from "../formats/markdown/vault-syntax.ts";
import { dayIn, midnightOf } from "../formats/org/timestamp.ts";
import { type Block, type Entry, type EntryKind, fileTitle, MAX_TAGS, pathBelow } from "./entry.ts";

type Growing = { -readonly [Key in keyof Entry]: Key extends "blocks" ? Block[] : Entry[Key] };

/** An entry has these as its heading and its tags. */
const SHOWN_ELSEWHERE = /^(?:title|tags?)$/i;

/** A shorter one may be a power. */
const BLOCK_NAME = /(?:^| )\^[A-Za-z\d-]{4,100}[ \t]*$/;

/** Web addresses come last, as a snippet has room only for the first few. */
function propertyLines(properties: readonly FrontProperty[]): string {
  const isAddress = ({ values }: FrontProperty): number => Number(/^https?:/.test(values[0] ?? ""));
  return properties
    .toSorted((a, b) => isAddress(a) - isAddress(b))
    .filter(({ key, values }) => values.length > 0 && !SHOWN_ELSEWHERE.test(key))
    .map(({ key, values }) => `${key}: ${values.join(", ")}`)
    .join("\n");
}

/** The top of the file, unless all that it holds is front matter above a title, or nothing at all above a heading. */
function entryForNote(entries: readonly Growing[], firstLevel: number): Growing {
  const [top, first] = entries;
  const isBare = first && !top!.heading && top!.blocks.length === 0;
  return isBare && (firstLevel === 1 || first.line === 1) ? first : top!;
}

/** A Markdown file's headings, each with its own text. A text file is one entry. `day` is a log's own. */
export function textEntries(
  file: string,
  text: string,
  plain: EntryKind,
  hidden: boolean,
  day: string | null,
): Entry[] {
  const markdown = isMarkdownFile(file);
  const { yaml } = frontMatter(markdown ? text : "");
  const properties = frontProperties(yaml);
  const front = (...keys: string[]): string[] => valuesOf(properties, ...keys);
  const top: Growing = {
    kind: plain === "entry" ? "note" : plain,
    line: 1,
    start: 0,
    end: text.length,
    subtreeEnd: text.length,
    id: null,
    heading: front("title").join(" "),
    path: [],
    todo: null,
    done: false,
    tags: tagsOfProperty(front("tags", "tag")).slice(0, MAX_TAGS),
    time: midnightOf(day ?? dayIn(front("date").join(), front("created").join(), fileTitle(file))),
    private: hidden,
    blocks: [],
    asides: "",
  };
  const entries = [top];
  const open: { level: number; entry: Growing }[] = [];
  let block: { line: number; text: string } | null = null;
  let firstLevel = 0;
  const lines = markdownLines(text, markdown);
  const shown: ShownLine[] = markdown ? shownLines(lines) : lines;
  for (const line of shown) {
    const { level, number, role } = line;
    let current = entries.at(-1) ?? top;
    const words = markdown && role === "text" ? line.text.replace(BLOCK_NAME, "") : line.text;
    if ((role !== "text" && role !== "code") || words.trim() === "") block = null;
    else if (block) block.text += (text[line.start - 2] === "\r" ? "\r\n" : "\n") + words;
    else current.blocks.push((block = { line: number, text: words }));
    if (level > 0) {
      firstLevel ||= level;
      current.end = line.start;
      while ((open.at(-1)?.level ?? 0) >= level) open.pop()!.entry.subtreeEnd = line.start;
      const parent = open.at(-1)?.entry ?? top;
      current = {
        ...top,
        kind: level === 1 && entries.length === 1 ? top.kind : plain,
        line: number,
        start: line.start,
        end: text.length,
        heading: headingText(line).replace(/ #{1,6}$/, ""),
        path: pathBelow(parent.path, parent.heading),
        tags: parent.tags,
        blocks: [],
        comments: "",
      };
      entries.push(current);
      open.push({ level, entry: current });
    }
    if (line.hidden) current.comments = `${current.comments ?? ""}${line.hidden}\n`;
    const tags = markdown && (role === "text" || role === "heading") ? inlineTags(lines[number - 1]!.text) : [];
    if (tags.length > 0)
      current.tags = [...new Set([...current.tags, ...tags.map(({ name }) => name)])].slice(0, MAX_TAGS);
  }
  if (markdown)
    Object.assign(entryForNote(entries, firstLevel), {
      names: [fileTitle(file), ...aliasesIn(front("aliases", "alias"))],
      // What stands between two rules at the top is not always YAML.
      asides: properties.length > 0 ? propertyLines(properties) : yaml,
    });
  return entries;
}
