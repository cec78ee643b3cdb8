// Moves through a table and keeps its columns aligned, as Emacs and Obsidian do.
import type { EditorState, Line, StateCommand } from "@codemirror/state";
import { withoutLinks } from "../../core/formats/org/links.ts";
import { markup } from "./markup.ts";

interface Row {
  readonly cells: string[];
  readonly isRule: boolean;
}

type Alignment = "left" | "center" | "right";

export const TABLE_ROW = /^[ \t]*\|/;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/gu;
const NUMBER = /^[<>]?[-+^.\d]*\d[-+^.\deEdDx()%:]*$/;

/** Org has no escape for a bar. */
function cellsOf(text: string, isOrg: boolean): string[] {
  return text.split(isOrg ? "|" : /(?<!\\)\|/).slice(1);
}

function rowOf({ text }: Line, at: number, isOrg: boolean): Row {
  const cells = cellsOf(text, isOrg).map((cell) => cell.trim());
  if (cells.length > 1 && cells.at(-1) === "") cells.pop();
  const isRule = isOrg ? /^[ \t]*\|-/.test(text) : at === 1 && cells.every((cell) => /^:?-+:?$/.test(cell));
  return { cells: isOrg && isRule ? [] : cells, isRule };
}

/** In columns of a fixed-width font. Emacs shows a link as its words. */
function widthOf(cell: string, isOrg: boolean): number {
  const shown = (isOrg ? withoutLinks(cell) : cell).replaceAll(/[\p{M}\u200B]/gu, "");
  return Array.from(shown).length + (shown.match(WIDE)?.length ?? 0);
}

function alignmentOf(rows: readonly Row[], column: number, isOrg: boolean): Alignment {
  const cells = rows.flatMap(({ cells: all, isRule }) => (isRule === isOrg ? [] : all[column] || []));
  if (!isOrg) return cells[0]?.endsWith(":") ? (cells[0].startsWith(":") ? "center" : "right") : "left";
  const cookie = cells.map((cell) => /^<([lcr])\d*>$/.exec(cell)?.[1]).find(Boolean);
  if (cookie) return cookie === "l" ? "left" : cookie === "c" ? "center" : "right";
  return cells.length > 0 && cells.filter((cell) => NUMBER.test(cell)).length * 2 >= cells.length ? "right" : "left";
}

function aligned(rows: readonly Row[], columns: number, indent: string, isOrg: boolean): string[] {
  const layout = Array.from({ length: columns }, (_, column) => ({
    alignment: alignmentOf(rows, column, isOrg),
    width: rows.reduce(
      (most, { cells, isRule }) => (isRule ? most : Math.max(most, widthOf(cells[column] ?? "", isOrg))),
      isOrg ? 1 : 3,
    ),
  }));
  return rows.map(({ cells, isRule }) => {
    if (isRule && isOrg) return `${indent}|${layout.map(({ width }) => "-".repeat(width + 2)).join("+")}|`;
    const padded = layout.map(({ width, alignment }, column) => {
      const cell = cells[column] ?? "";
      if (isRule) return (cell.startsWith(":") ? ":" : "-") + "-".repeat(width - 2) + (cell.endsWith(":") ? ":" : "-");
      const room = width - widthOf(cell, isOrg);
      const before = alignment === "right" ? room : alignment === "center" ? Math.floor(room / 2) : 0;
      return " ".repeat(before) + cell + " ".repeat(room - before);
    });
    return `${indent}| ${padded.join(" | ")} |`;
  });
}

function tableAround({ doc }: EditorState, line: Line): Line[] {
  let [first, last] = [line.number, line.number];
  while (first > 1 && TABLE_ROW.test(doc.line(first - 1).text)) first--;
  while (last < doc.lines && TABLE_ROW.test(doc.line(last + 1).text)) last++;
  return Array.from({ length: last - first + 1 }, (_, at) => doc.line(first + at));
}

/** Past the last row, a new one is added. Enter in an empty last row leaves the table. */
export function moveInTable(direction: "next" | "previous" | "down"): StateCommand {
  return ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const [line, isOrg] = [state.doc.lineAt(from), state.facet(markup) === "org"];
    if (!TABLE_ROW.test(line.text) || to > line.to || state.facet(markup) === "text") return false;
    const before = line.text.slice(0, from - line.from);
    if (direction === "down" && (from === line.to || before.trim() === "")) return false;
    const lines = tableAround(state, line);
    const rows = lines.map((each, at) => rowOf(each, at, isOrg));
    const columns = rows.reduce((most, { cells }) => Math.max(most, cells.length), 1);
    let row = line.number - lines[0]!.number;
    if (direction === "down" && row === rows.length - 1 && row > 0 && rows[row]!.cells.every((cell) => cell === "")) {
      dispatch(state.update({ changes: { from: line.from, to: line.to }, userEvent: "delete" }));
      return true;
    }
    const step = direction === "previous" ? -1 : 1;
    let column = Math.min(cellsOf(before, isOrg).length - 1, columns) + (direction === "down" ? 0 : step);
    if (direction === "down" || rows[row]!.isRule || column < 0 || column >= columns) {
      do row += step;
      while (rows[row]?.isRule);
      if (direction !== "down") column = step > 0 ? 0 : columns - 1;
    }
    if (row < 0) [row, column] = [rows.findIndex(({ isRule }) => !isRule), 0];
    if (row < 0) return true;
    // Markdown has no table without a rule under its first row.
    if (!isOrg && rows.length === 1 && row === 1) row = rows.push({ cells: [], isRule: true });
    if (row === rows.length) rows.push({ cells: [], isRule: false });
    column = Math.min(column, columns - 1);
    const texts = aligned(rows, columns, /^[ \t]*/.exec(lines[0]!.text)![0], isOrg);
    const cells = cellsOf(texts[row]!, isOrg);
    const cell = cells[column] ?? "";
    const start = texts[row]!.indexOf("|") + 1 + cells.slice(0, column).reduce((sum, each) => sum + each.length + 1, 0);
    const anchor =
      lines[0]!.from +
      texts.slice(0, row).reduce((sum, text) => sum + text.length + 1, 0) +
      start +
      Math.max(1, cell.search(/\S/));
    const changes = lines.flatMap((each, at) => {
      const insert = at === lines.length - 1 ? texts.slice(at).join("\n") : texts[at]!;
      return insert === each.text ? [] : { from: each.from, to: each.to, insert };
    });
    const selection = { anchor, head: anchor + cell.trim().length };
    dispatch(state.update({ changes, selection, scrollIntoView: true, userEvent: "input" }));
    return true;
  };
}
