import type { Span } from "../org/document.ts";
import { linesIn } from "../org/lines.ts";
import { pattern } from "./language.ts";
import { fold } from "./words.ts";

const BULLET = /^[ \t]*(?:[-+*•]|\d{1,3}[.)])[ \t]+(?:\[[ xX-]\][ \t]+)?/;
const OWN_LINE = /^[ \t]*(?:\||#|```|: )/;
/** A line this long that stops without punctuation was wrapped by an editor. */
const WRAPPED = 55;
// Code and links come first, so that the stops inside them are passed over.
const STOP = /`[^`\n]{1,300}`|\[\[[^\n]{1,600}?\]\]|([.!?…]+|[。！？؟।]+)["'”’“»)\]」』]*/gu;

function isWrapped(above: string, line: string): boolean {
  if (/[、，]$/.test(above)) return true;
  if (above.length < WRAPPED || OWN_LINE.test(above)) return false;
  // Filling breaks a line near column 70 to 100; a longer line is a paragraph of its own.
  return above.length <= 105 ? !/^\s*\p{Lu}\p{Ll}/u.test(line) || above.length >= 62 : above.endsWith(",");
}

/** Paragraphs, list items without their bullets, and the lines of a log that has one thought a line. */
function blocks(text: string): Span[] {
  const found: { start: number; end: number }[] = [];
  // One numbered line makes no list: "17. November" and "3. patro" start with an ordinal.
  const isNumbered = (text.match(/^[ \t]*\d{1,3}\.[ \t]/gm)?.length ?? 0) > 1;
  let above = "";
  for (const line of linesIn(text)) {
    const content = line.text.trimEnd();
    const bullet =
      !isNumbered && /^\d+\./.test(content) && line.start === 0 ? 0 : (BULLET.exec(content)?.[0].length ?? 0);
    const last = found.at(-1);
    const hangs = BULLET.test(above) && /^[ \t]/.test(content);
    if (content && last && !bullet && !OWN_LINE.test(content) && (hangs || isWrapped(above, content))) {
      last.end = line.start + content.length;
    } else if (content) found.push({ start: line.start + bullet, end: line.start + content.length });
    above = content;
  }
  return found;
}

function endsSentence(before: string, stop: string, after: string): boolean {
  if (/^[。！？؟।]/.test(stop)) return true;
  if (!/^\s/.test(after)) return false;
  const next = after.trimStart();
  const capital = /^["'“„«(¿¡]?\p{Lu}/u.test(next);
  if (/^(?:\.\.|…)/.test(stop) || /["”’“»)]$/.test(stop)) return capital;
  if (!stop.startsWith(".")) return true;
  const word = /[\p{L}\p{N}.]*$/u.exec(before)?.[0] ?? "";
  const folded = fold(word);
  if (pattern("whole", "titles").test(folded)) return false;
  if (pattern("whole", "shortForms").test(folded)) return capital || /^(?:also|oh|btw|the|my|i|it)\b/.test(next);
  if (/^(?:\p{L}\.)+\p{L}$/u.test(word)) return false;
  // An initial, unless it is a unit or a letter that names something: "200 C.", "plan B."
  if (/^\p{Lu}$/u.test(word)) return !capital || /(?:\d ?°?|\s\p{Ll}{4,} )\p{Lu}$/u.test(before);
  if (folded === "no" || folded === "c" || folded === "p") return !/^\d/.test(next);
  // An ordinal: "3. ledna", "12. 4.", "am 3. Mai".
  if (/^\d\d?$/.test(word)) {
    const above = /(?:^|\s)(\S+) \d\d?$/.exec(before)?.[1]?.toLowerCase() ?? "";
    const isDate = before === word || /^\d\d?\.$/.test(above) || /^\d\d?\./.test(next);
    return (
      !isDate && !pattern("whole", "beforeOrdinal").test(above) && !pattern("start", "afterOrdinal").test(fold(next))
    );
  }
  return true;
}

/** The sentences of a text, without bullets or surrounding space. Lower case after a full stop starts one too. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  const add = (start: number, end: number): void => {
    const piece = text.slice(start, end);
    if (!/[\p{L}\p{N}]/u.test(piece)) return;
    sentences.push({ start: end - piece.trimStart().length, end: start + piece.trimEnd().length });
  };
  for (const block of blocks(text)) {
    const content = text.slice(block.start, block.end);
    let from = 0;
    for (const match of content.matchAll(STOP)) {
      const end = match.index + match[0].length;
      const before = content.slice(Math.max(from, match.index - 24), match.index);
      if (!match[1] || !endsSentence(before, match[0], content.slice(end, end + 16))) continue;
      add(block.start + from, block.start + end);
      from = end;
    }
    add(block.start + from, block.end);
  }
  return sentences;
}
