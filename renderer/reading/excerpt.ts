// A title, a snippet or a passage as it reads in a row: its words and its formulas, with no other markup.
import type { Nodes } from "mdast";
import { DISPLAY_ENVIRONMENT, formulasIn, replaceFormulas } from "../../core/formats/formulas.ts";
import { isMarkdownFile } from "../../core/formats/links/find.ts";
import { isOrgFile } from "../../core/formats/org/file-names.ts";
import type { Range } from "../../core/services/search/highlight.ts";
import { stampWords } from "../ui/dates.ts";
import { citationWords } from "./cite.ts";
import { markdownInline } from "./markdown/blocks.ts";
import { wordFinder } from "./marks.ts";
import { orgDefinitions } from "./org/definitions.ts";
import { orgInline } from "./org/inline.ts";
import { plainText } from "./plain-text.ts";

type Piece = { text: string } | { tex: string };
export type ExcerptPart = { text: string; ranges: Range[] } | { tex: string };

const MARKUP = /[*_=~$\\^`]|\[(?:fn:|cite|@)|(?<!\S)[/+]\S|<[a-z]|[<[]\d{4}-/;
const ENVIRONMENT_EDGE = new RegExp(String.raw`\\(?:begin|end)\{${DISPLAY_ENVIRONMENT}\}`, "g");
/** A formula that the text ends within. */
const CUT_OFF = /(?:\\begin\{|\\[[(]|\$\$|(?<!\S)\$(?=[^\s\d])).*…$/;
const NO_DEFINITIONS = orgDefinitions("", new Map());

/** A displayed formula has its rows side by side, and no number. */
function inlineTex(tex: string): string {
  const rows = tex.replaceAll(ENVIRONMENT_EDGE, "").replaceAll(/\\tag\*?\{[^{}]*\}|\\no(?:number|tag)/g, "");
  if (!rows.includes("\\begin")) return rows.replaceAll(/(?<!\\)&/g, "").replaceAll(/\\\\(?:\[\d\w*\])?/g, "\\quad ");
  return tex.search(ENVIRONMENT_EDGE) < 0 ? rows : `\\begin{aligned}${rows}\\end{aligned}`;
}

function piecesOf(node: Nodes): Piece[] {
  if (node.type === "maths") return [{ tex: node.value }];
  if (node.type === "footnoteReference" || node.type === "inlineFootnote") return [];
  if (node.type === "timestamp") return [{ text: node.value.split("--").map(stampWords).join(" – ") }];
  if (node.type === "citation") return [{ text: citationWords(node, {}) }];
  if (node.type === "subscript" || node.type === "superscript")
    return [{ text: `${node.type === "subscript" ? "_" : "^"}${plainText(node)}` }];
  return "children" in node ? node.children.flatMap(piecesOf) : [{ text: plainText(node) }];
}

function markupPieces(text: string, isOrg: boolean): Piece[] {
  const line = replaceFormulas(text, (typed) => (typed.startsWith("\\begin") ? `$$${typed}$$` : typed));
  if (isOrg) return orgInline(line, NO_DEFINITIONS).flatMap(piecesOf);
  // A snippet may be from a block of code, where `a*b*c` is a product.
  const escaped = line.replaceAll(/\$[^$]+\$|`[^`]+`|(?<=\w)\*(?=\w)/g, (typed) => (typed === "*" ? "\\*" : typed));
  return markdownInline(escaped.replaceAll(/\[\^[^\s\]]+\]:?/g, "")).flatMap(piecesOf);
}

function formulaPieces(text: string): Piece[] {
  const formulas = formulasIn(text);
  const before = (at: number): Piece => ({ text: text.slice(formulas[at - 1]?.end ?? 0, formulas[at]?.start) });
  return [...formulas.flatMap(({ tex }, at) => [before(at), { tex }]), before(formulas.length)];
}

function withoutCutFormula(text: string): string {
  const tail = text.endsWith("…") ? (formulasIn(text).at(-1)?.end ?? 0) : text.length;
  return text.slice(0, tail) + text.slice(tail).replace(CUT_OFF, "…");
}

/** `file` tells the syntax. With none, the text has lost its markup already, and what looks like some may be code. */
export function excerptParts(whole: string, ranges: readonly Range[], file = ""): ExcerptPart[] {
  const text = withoutCutFormula(whole);
  const hasMarkup = (isOrgFile(file) || isMarkdownFile(file)) && MARKUP.test(text);
  let reached = 0;
  return (hasMarkup ? markupPieces(text, isOrgFile(file)) : formulaPieces(text)).map((piece) => {
    const typed = "tex" in piece ? piece.tex : piece.text;
    const at = text.indexOf(typed, reached);
    if (at >= 0) reached = at + typed.length;
    if ("tex" in piece) return { tex: inlineTex(typed) };
    // It had an escape or an entity, so only its words can be found again.
    if (at < 0) return { text: typed, ranges: wordFinder(ranges.map((range) => text.slice(...range)))(typed) };
    const own = ranges.map(([start, end]): Range => [Math.max(0, start - at), Math.min(typed.length, end - at)]);
    return { text: typed, ranges: own.filter(([start, end]) => start < end) };
  });
}
