// Puts a fact in another's place, and takes it out again. The other's words are only ever moved.
import type { OrgDocument } from "../formats/org/document.ts";
import { BULLET } from "../formats/org/items.ts";
import { indentAt } from "../formats/org/lines.ts";
import { readReplaced, replacedMark } from "../formats/org/replaced.ts";
import type { Splice } from "../formats/splices/splice.ts";
import type { Fact } from "./facts.ts";

function indented(lines: string, indent: string): string {
  return lines.replaceAll(/[^\r\n]+/g, (line) => indent + line);
}

/** `item` is from `formatFact`. */
export function replaceFact(doc: OrgDocument, old: Fact, item: string, now: Date): Splice {
  const own = doc.text.slice(old.start, old.earlier[0]?.start ?? old.end);
  const [bullet = "- "] = BULLET.exec(own) ?? [];
  const indent = indentAt(own, 0);
  const under = " ".repeat(bullet.length - indent.length);
  const successor = indented(item, indent)
    .replace(/^[ \t]*- /, () => bullet)
    .replaceAll("\n", doc.eol);
  const marked = indented(`${indent}- ${replacedMark(now)}${own.slice(bullet.length)}`, under);
  return { start: old.start, end: old.start + own.length, text: successor + marked };
}

/** Removes a fact. The one that it replaced, if any, takes its place again. */
export function removeFact(doc: OrgDocument, { start, end, earlier: [previous] }: Fact): Splice {
  if (!previous) return { start, end, text: "" };
  const [bullet = "- "] = BULLET.exec(doc.text.slice(start, end)) ?? [];
  const lines = doc.text.slice(previous.start, previous.end);
  const depth = indentAt(lines, 0).length - indentAt(bullet, 0).length;
  const { words } = readReplaced(lines.replace(BULLET, ""));
  return {
    start,
    end: previous.end,
    text: bullet + words.replaceAll(new RegExp(`(?<=\\n)[ \\t]{0,${depth}}`, "g"), ""),
  };
}
