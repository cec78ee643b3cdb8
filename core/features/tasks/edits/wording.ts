// Changes to what a task says: its priority, tags and notes.
import { Problem } from "../../../base/problem.ts";
import { bodyLines } from "../../../formats/org/body.ts";
import { escapeBody } from "../../../formats/org/defuse.ts";
import { type Headline, inheritedTags, type OrgDocument } from "../../../formats/org/document.ts";
import { trimLines } from "../../../formats/org/format.ts";
import { type Line, linesIn, skipBlanks, toLf } from "../../../formats/org/lines.ts";
import { priorityOf, type PriorityRange, priorityValue } from "../../../formats/org/priority.ts";
import { TAG_CHARACTERS } from "../../../formats/org/scan-headline.ts";
import { setTags } from "../../../formats/splices/headline.ts";
import { insertLines } from "../../../formats/splices/insert.ts";
import type { Splice } from "../../../formats/splices/splice.ts";

const MAX_NUMERIC_PRIORITY = 64;
const TAG = new RegExp(`^[${TAG_CHARACTERS}]+$`, "u");

/** Where priorities are letters, 1 to 3 stand for A to C. A file's `#+PRIORITIES` sets the bounds, as in Emacs. */
export function typedPriority(
  typed: string,
  range: PriorityRange | null = null,
  current: string | null = null,
): string | null {
  if (/^(?:none|-)$/i.test(typed)) return null;
  const word = /^(?:\[?#|p|!)?([a-z]|\d\d?)\]?$/i.exec(typed)?.[1]?.toUpperCase() ?? "";
  const usesNumbers = /^\d/.test(range?.highest ?? current ?? "");
  const priority = !/^\d/.test(word) ? word : usesNumbers ? String(Number(word)) : "ABC"[Number(word) - 1];
  const value = priority ? priorityValue(priority) : NaN;
  const isAllowed = range
    ? value >= priorityValue(range.highest) && value <= priorityValue(range.lowest)
    : /^[A-Z]/.test(priority ?? "") || value <= MAX_NUMERIC_PRIORITY;
  if (priority && isAllowed) return priority;
  const choices = range
    ? `${range.highest} to ${range.lowest}`
    : usesNumbers
      ? `a number up to ${MAX_NUMERIC_PRIORITY}`
      : "A, B, C";
  throw new Problem(
    "usage",
    `“${typed}” is not a priority${range ? " in this file" : ""}.`,
    `Give ${choices} or none.`,
  );
}

export function setPriority(doc: OrgDocument, headline: Headline, priority: string | null): Splice[] {
  const start = skipBlanks(doc.text, headline.todoStart + (headline.todo?.length ?? 0));
  const hasCookie = priorityOf(headline) !== null && doc.text.startsWith("[#", start);
  const end = hasCookie ? skipBlanks(doc.text, doc.text.indexOf("]", start + 3) + 1) : start;
  return [{ start, end, text: priority ? `[#${priority}] ` : "" }];
}

/** `work`, `+work` and `#work` add a tag, and `-work` takes it off. */
export function changeTags(doc: OrgDocument, headline: Headline, typed: string): Splice[] {
  const tags = new Set(headline.tags);
  for (const word of typed.normalize("NFC").match(/[^\s,:]+/g) ?? []) {
    const tag = word.replace(/^[-+]?#?/, "").replaceAll("-", "_");
    if (!TAG.test(tag)) throw new Problem("usage", `“${word}” is not a valid tag.`, "Use letters, digits, _ and @.");
    if (!word.startsWith("-")) tags.add(tag);
    else if (!tags.delete(tag) && inheritedTags(doc, headline).includes(tag)) {
      throw new Problem("inherited", `The tag ${tag} comes from a heading above, or the file.`, "Remove it there.");
    }
  }
  return [...tags].join() === headline.tags.join() ? [] : [setTags(doc, headline, [...tags])];
}

/** The lines of an entry's notes, without the blank ones around them. */
export function noteLines(doc: OrgDocument, headline: Headline): Line[] {
  const lines = bodyLines(doc, headline);
  const isWritten = ({ text }: Line): boolean => text.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(isWritten)), lines.findLastIndex(isWritten) + 1);
}

export function addNote(doc: OrgDocument, headline: Headline, typed: string): Splice[] {
  const text = trimLines(escapeBody(typed));
  if (!text) throw new Problem("usage", "The note is blank.", "Type something first.");
  const last = [...linesIn(doc.text, headline.start, headline.end)].findLast((line) => line.text.trim() !== "");
  const at = last?.end ?? headline.end;
  return [insertLines(doc, at, `\n${text}\n${at === headline.end && at < doc.text.length ? "\n" : ""}`)];
}

/** Drawers and log lines stay. A line that was there already keeps its markup; a new one is text. */
export function replaceNotes(doc: OrgDocument, headline: Headline, typed: string): Splice[] {
  const lines = noteLines(doc, headline);
  const [first, ...rest] = lines;
  const wanted = trimLines(toLf(typed));
  if (!first) return wanted ? addNote(doc, headline, wanted) : [];
  const known = new Set(lines.map(({ text }) => text));
  const text = wanted.split("\n").map((line) => (known.has(line) ? line : escapeBody(line)));
  const ending = doc.text.slice(0, lines.at(-1)?.end).endsWith("\n") && wanted ? "\n" : "";
  return [
    { start: first.start, end: first.end, text: (text.join("\n") + ending).replaceAll("\n", doc.eol) },
    ...rest.map(({ start, end }) => ({ start, end, text: "" })),
  ];
}
