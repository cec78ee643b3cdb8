// An entry's body as paragraphs, list items and table rows, each with what it cannot be understood without.
import { formulasIn } from "../../formats/formulas.ts";
import { BULLET } from "../../formats/org/items.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { type Block, shorten } from "../../notes/entry.ts";
import { isMarkup, plainText } from "./plain-text.ts";

export interface Part {
  readonly kind: "paragraph" | "item" | "row" | "code";
  readonly line: number;
  /** Whole lines of the file. */
  source: string;
  /** How many items it stands under. */
  readonly depth: number;
  /** A list's lead-in and the items above, or a table's header. */
  readonly lead: string;
  /** Parts that no rule or subheading divides share one. */
  readonly division: Division;
}

export interface Division {
  /** The underlined or bold line above, which is a heading to the reader though not to the outline. */
  readonly title: string;
}

const MAX_LEAD_LENGTH = 200;
const LEAD_ITEMS = 3;
const MAX_SUBHEADING_LENGTH = 120;
const RULE = /^[ \t]*(?:(?:[-*_][ \t]*){3,}|={3,}[ \t]*)$/;
const BOLD_LINE = /^[ \t]*(\*\*|__)(?=\S)[^*_]+\1:?[ \t]*$/;
const ORG_BOLD_LINE = /^[ \t]*\*(?=\S)[^*]+\*:?[ \t]*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*--)[-+|: \t]+$/;
const ORG_BLOCK = /^[ \t]*#\+(begin|end)_(\S+)/i;
const FIXED_WIDTH = /^[ \t]*:(?: |\r?$)/;
const OPENS_FORMULA = /\$\$|\\\[|\\begin\{/;
const MAX_FORMULA_LINES = 40;
const CODE_BLOCKS = new Set(["src", "example"]);
const UNREAD_BLOCKS = new Set(["comment", "export"]);

interface BodyLine extends Block {
  readonly isCode: boolean;
}

/** How many lines, from the first, hold a displayed formula that starts on it. None if no formula does. */
function formulaLines(lines: readonly Block[]): number {
  const text = lines.map((line) => line.text).join("\n");
  const first = lines[0]!.text.length;
  const last = formulasIn(text).findLast(({ start }) => start < first);
  return last ? text.slice(0, last.end).split("\n").length : 0;
}

/** Neighbours as one, with the blank lines that were between them. */
function joined(lines: readonly Block[]): string {
  return lines.map(({ line, text }, at) => "\n".repeat(line - (lines[at - 1]?.line ?? line)) + text).join("");
}

/** Without markup and metadata. A displayed formula is one line. Code is kept whatever it looks like. */
function* contentLines(blocks: readonly Block[], isOrg: boolean): Generator<BodyLine> {
  const all = blocks.flatMap(({ line, text }) => text.split("\n").map((own, at) => ({ line: line + at, text: own })));
  const edges = all.map(({ text }) => {
    const [, edge, name = ""] = ORG_BLOCK.exec(text.toLowerCase()) ?? [];
    if (edge) return { opens: edge === "begin", name };
    if (/^[ \t]*<!--(?!.*-->)/.test(text)) return { opens: true, name: "comment" };
    return /^(?!.*<!--).*-->\s*$/.test(text) ? { opens: false, name: "comment" } : null;
  });
  const lastEnds = new Map(edges.flatMap((edge, at) => (edge && !edge.opens ? [[edge.name, at] as const] : [])));
  let inside = "";
  for (let at = 0; at < all.length; at++) {
    const [line, edge] = [all[at]!, edges[at]];
    const isCode = isOrg && FIXED_WIDTH.test(line.text);
    const opensFormula = !inside && !edge && !isCode && OPENS_FORMULA.test(line.text);
    const count = opensFormula ? formulaLines(all.slice(at, at + MAX_FORMULA_LINES)) : 0;
    if (inside && edge?.name === inside && !edge.opens) inside = "";
    else if (CODE_BLOCKS.has(inside)) yield { ...line, isCode: true };
    else if (inside) continue;
    else if (count > 0) {
      yield { line: line.line, text: joined(all.slice(at, at + count)), isCode };
      at += count - 1;
    } else if (edge?.opens) {
      const isRaw = CODE_BLOCKS.has(edge.name) || UNREAD_BLOCKS.has(edge.name);
      if (isRaw && (lastEnds.get(edge.name) ?? -1) > at) inside = edge.name;
    } else if (!isMarkup(line.text.trim(), isOrg)) yield { ...line, isCode };
  }
}

function lastSentence(source: string): string {
  const text = plainText(source.slice(-2000));
  return text.slice(splitSentences(text).at(-1)?.start ?? 0);
}

export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replaceAll(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map(plainText);
}

export function partsOf(blocks: readonly Block[], isOrg: boolean): Part[] {
  const lines = [...contentLines(blocks, isOrg)];
  const parts: Part[] = [];
  let division: Division = { title: "" };
  /** The items that a line may stand under, outermost first. */
  let items: { indent: number; part: Part; words?: string }[] = [];
  let [leadIn, header, reached] = ["", "", -1];
  const add = (kind: Part["kind"], { line, text }: BodyLine, ...leads: string[]): Part => {
    const lead = leads.filter(Boolean).join("\n");
    parts.push({ kind, line, source: text, depth: items.length, lead, division });
    return parts.at(-1)!;
  };
  const above = (): string[] => [
    leadIn,
    ...items
      .slice(-LEAD_ITEMS)
      .map((item) => (item.words ??= shorten(plainText(item.part.source.replace(BULLET, "")), MAX_LEAD_LENGTH))),
  ];
  const divide = (title: string): void => {
    [division, items, leadIn, header, reached] = [{ title }, [], "", "", -1];
  };

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const text = line.text.trimEnd();
    const last = parts.at(-1)?.division === division ? parts.at(-1) : undefined;
    const adjoins = line.line === reached + 1;
    const next = lines[at + 1]?.line === line.line + 1 ? lines[at + 1]!.text.trimEnd() : "";
    const indent = text.search(/\S/);
    const isRow = text[indent] === "|" || (text.includes("|") && (TABLE_RULE.test(next) || (adjoins && header !== "")));
    const mayBeTitle = text.length <= MAX_SUBHEADING_LENGTH && (indent === 0 || items.length === 0);
    reached = line.line + text.split("\n").length - 1;
    if (!isRow || !adjoins) header = "";
    if (last?.kind === "paragraph" && items.length === 0 && (isRow || line.isCode || BULLET.test(text)))
      leadIn = shorten(lastSentence(last.source), MAX_LEAD_LENGTH);

    if (line.isCode) {
      if (adjoins && last?.kind === "code") last.source += `\n${line.text}`;
      else add("code", line, ...above());
    } else if (RULE.test(text)) divide("");
    else if (TABLE_RULE.test(text)) {
      // Only a table goes on past a rule.
      if (!header && last?.kind !== "row") reached = -1;
    } else if (isRow) {
      const startsTable = !header && !(adjoins && last?.kind === "row");
      if (startsTable && TABLE_RULE.test(next) && lines[at + 2]?.line === line.line + 2)
        header = cellsOf(text).join(" | ");
      else add("row", line, ...above(), shorten(header, 2 * MAX_LEAD_LENGTH));
    } else if (BULLET.test(text)) {
      items = items.filter((item) => item.indent < indent);
      const part = add("item", line, ...above());
      items.push({ indent, part });
    } else if (!isOrg && !adjoins && mayBeTitle && /^(?:-{3,}|={3,})$/.test(next)) {
      divide(plainText(text));
      at++;
    } else if (mayBeTitle && !(adjoins && last?.kind !== "item") && (isOrg ? ORG_BOLD_LINE : BOLD_LINE).test(text)) {
      divide(plainText(text).replace(/:$/, ""));
    } else if (adjoins && (last?.kind === "paragraph" || (last?.kind === "item" && indent > items.at(-1)!.indent))) {
      last.source += `\n${line.text}`;
    } else {
      items = items.filter((item) => item.indent < indent);
      if (items.length === 0) leadIn = "";
      add("paragraph", line, ...above());
    }
  }
  return parts;
}
