import { isBlank, skipBlanks, trimBlanks } from "./lines.ts";

/** Offsets are within the line. */
export interface HeadlineParts {
  readonly level: number;
  readonly todo: string | null;
  readonly priority: string | null;
  readonly commented: boolean;
  readonly title: string;
  readonly tags: readonly string[];
  readonly todoStart: number;
  readonly titleStart: number;
}

export type KeywordSet = Pick<ReadonlySet<string>, "has">;

/** The characters that Emacs allows in a tag, as the inside of a regex class. */
export const TAG_CHARACTERS = "\\p{L}\\p{M}\\p{Nd}\\p{Nl}_@#%";

const TAG_GROUP = new RegExp(`^:[${TAG_CHARACTERS}:]+:$`, "u");
const PRIORITY = /\[#([^\n])\][ \t]*/uy;
const COMMENT = /COMMENT(?=[ \t]|$)/y;
const NO_TAGS: readonly string[] = [];

/** Where the group of tags starts, or -1. */
function tagGroupStart(line: string, end: number): number {
  if (line.charCodeAt(end - 1) !== 58) return -1;
  let start = end;
  while (start > 0 && !isBlank(line.charCodeAt(start - 1))) start--;
  return TAG_GROUP.test(line.slice(start, end)) ? start : -1;
}

/** Splits a line that starts with stars and a space. */
export function scanHeadline(line: string, keywords: KeywordSet): HeadlineParts {
  const level = line.indexOf(" ");
  const todoStart = skipBlanks(line, level);
  const space = line.indexOf(" ", todoStart);
  const word = space < 0 ? "" : line.slice(todoStart, space);
  const todo = keywords.has(word) ? word : null;
  let at = todo ? skipBlanks(line, space) : todoStart;

  PRIORITY.lastIndex = at;
  const priority = PRIORITY.exec(line)?.[1] ?? null;
  if (priority) at = PRIORITY.lastIndex;
  COMMENT.lastIndex = at;
  const commented = COMMENT.test(line);
  if (commented) at = skipBlanks(line, COMMENT.lastIndex);

  let end = line.length;
  while (end > at && isBlank(line.charCodeAt(end - 1))) end--;
  const group = end > at ? tagGroupStart(line, end) : -1;
  const tagged = group >= at;
  const tags = tagged ? line.slice(group + 1, end - 1).split(":") : NO_TAGS;
  const title = trimBlanks(line.slice(at, tagged ? group : end));
  return { level, todo, priority, commented, title, tags, todoStart, titleStart: at };
}
