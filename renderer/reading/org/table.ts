import type { AlignType, Table } from "mdast";
import { orgInline } from "./inline.ts";
import { type ElementParser, outdented, runEnd } from "./lines.ts";

/** `<r>` or `<l10>`: a row of them sets the columns' alignment and width, and is not shown. */
const COOKIE = /^<([lcr])?\d*>$/;
const NUMBER = /^[<>~$€£]?[-+−]?[\d.,: ]*\d(?:e[-+]?\d+)?\s?[%€]?$/i;
const ALIGNMENTS: Readonly<Record<string, AlignType>> = { l: "left", c: "center", r: "right" };
/** In the first column these mark rows for the spreadsheet. */
const MARK = /^[#*!$^_/]?$/;
export const GRID_RULE = /^[ \t]*\+(?:-+\+)+[ \t]*$/;

/** As in Emacs, a column that is mostly numbers is set to the right. */
function alignmentOf(cells: readonly string[], cookie = ""): AlignType {
  const filled = cells.filter(Boolean);
  const isNumeric = filled.filter((cell) => NUMBER.test(cell)).length * 2 >= Math.max(1, filled.length);
  return ALIGNMENTS[COOKIE.exec(cookie)?.[1] ?? ""] ?? (isNumeric ? "right" : null);
}

export const table: ElementParser = ({ lines, definitions }, at) => {
  const end = runEnd(lines, at, (line) => /^[ \t]*\|/.test(line));
  if (end === at) return null;
  let rows: string[][] = [];
  let cookies: string[] = [];
  const rules: number[] = [];
  for (const line of lines.slice(at, end).map((each) => each.trim())) {
    const cells = line
      .replace(/(?<=.)\|$/, "")
      .split("|")
      .slice(1)
      .map((cell) => cell.trim());
    if (line.startsWith("|-")) rules.push(rows.length);
    else if (cells.some(Boolean) && cells.every((cell) => cell === "" || COOKIE.test(cell))) cookies = cells;
    else if (cells[0] !== "/") rows.push(cells);
  }
  if (rows.every(([first = ""]) => MARK.test(first)) && rows.some(([first]) => first === "#"))
    [rows, cookies] = [rows.map((cells) => cells.slice(1)), cookies.slice(1)];
  const inside = rules.filter((row) => row > 0 && row < rows.length);
  const columns = Array.from({ length: rows.reduce((most, cells) => Math.max(most, cells.length), 0) }, (_, n) => n);
  const node: Table = {
    type: "table",
    align: columns.map((column) =>
      alignmentOf(
        rows.map((cells) => cells[column] ?? ""),
        cookies[column],
      ),
    ),
    children: rows.map((cells) => ({
      type: "tableRow",
      children: cells.map((cell) => ({ type: "tableCell", children: orgInline(cell, definitions) })),
    })),
    data: { headless: inside[0] !== 1, rules: inside },
  };
  return [[node], end];
};

/** table.el's cells span rows and columns, which its own drawing shows best. */
export const gridTable: ElementParser = ({ lines }, at) => {
  const end = GRID_RULE.test(lines[at]!) ? runEnd(lines, at, (line) => /^[ \t]*[|+]/.test(line)) : at;
  if (end - at < 2 || !GRID_RULE.test(lines[end - 1]!)) return null;
  return [[{ type: "code", value: outdented(lines.slice(at, end)).join("\n"), data: { block: "table.el" } }], end];
};
