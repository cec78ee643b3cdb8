// Where a Markdown note states its title.
import type { Splice } from "../splices/splice.ts";
import { frontValues } from "./front-matter.ts";
import { frontMatter, headingText, markdownLines } from "./lines.ts";

export function frontTitle(text: string): string | undefined {
  return frontValues(frontMatter(text).yaml)("title")[0] || undefined;
}

function titleLine(title: string): string {
  const isPlain = /^\p{L}[\p{L}\p{N} .,'()-]*$/u.test(title) && !/^(?:true|false|null|yes|no|on|off)$/i.test(title);
  return `title: ${isPlain ? title : JSON.stringify(title)}`;
}

/** Sets the `title` property. With `add`, a note that has none gets one. */
export function setFrontTitle(text: string, title: string, add: boolean): Splice[] {
  const { length } = frontMatter(text);
  const line = /^title:.*(?:\r?\n[ \t]+\S.*)*/im.exec(text.slice(0, length));
  if (line) return [{ start: line.index, end: line.index + line[0].length, text: titleLine(title) }];
  if (!add) return [];
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const at = length > 0 ? text.indexOf("\n") + 1 : Number(text.startsWith("\uFEFF"));
  const lines = length > 0 ? [titleLine(title)] : ["---", titleLine(title), "---"];
  return [{ start: at, end: at, text: lines.join(eol) + eol }];
}

/** The first heading, if it is of level 1 and nothing but properties stands above it. */
export function openingHeading(text: string): { words: string; start: number; end: number } | null {
  const first = markdownLines(text).find((line) => line.role !== "matter" && line.text.trim() !== "");
  if (first?.level !== 1) return null;
  const words = headingText(first);
  const start = first.start + first.text.indexOf(words, 1);
  return { words, start, end: start + words.length };
}
