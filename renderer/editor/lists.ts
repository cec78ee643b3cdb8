// Continues, indents and ticks list items.
import { indentUnit } from "@codemirror/language";
import { type ChangeSpec, countColumn, type EditorState, type Line, type StateCommand } from "@codemirror/state";
import { markup } from "./markup.ts";

interface Item {
  readonly line: Line;
  readonly indent: string;
  /** `-`, `+`, `*`, `1.` or `1)`. */
  readonly bullet: string;
  /** Where its box, or else its text, starts in the line. */
  readonly boxStart: number;
  readonly textStart: number;
}

const ITEM = /^([ \t]*)([-+*]|\d{1,9}[.)])([ \t]+)(\[[ Xx/-]\](?:[ \t]+|$))?/;

export function itemAt(state: EditorState, line: Line): Item | null {
  const [whole, indent = "", bullet = "", gap = ""] = ITEM.exec(line.text) ?? [];
  if (!whole || (bullet === "*" && indent === "" && state.facet(markup) === "org")) return null;
  return { line, indent, bullet, boxStart: indent.length + bullet.length + gap.length, textStart: whole.length };
}

function depthOf({ tabSize }: EditorState, text: string): number {
  return countColumn(/^[ \t]*/.exec(text)![0], tabSize);
}

/** The last line of an item, with all that hangs under it. */
export function lastLineOf(state: EditorState, { line, indent }: Item): Line {
  const depth = depthOf(state, indent);
  let last = line;
  for (let number = line.number + 1; number <= state.doc.lines && number <= last.number + 2; number++) {
    const next = state.doc.line(number);
    if (next.text.trim() === "") continue;
    if (depthOf(state, next.text) <= depth) break;
    last = next;
  }
  return last;
}

/** The nearest item above a line that is no deeper than `depth`, within the same list. */
function itemAbove(state: EditorState, line: Line, depth: number): Item | null {
  for (let number = line.number - 1; number >= 1; number--) {
    const above = state.doc.line(number);
    if (above.text.trim() !== "" && depthOf(state, above.text) <= depth) return itemAt(state, above);
  }
  return null;
}

function nextBullet(bullet: string, by = 1): string {
  return bullet.replace(/^\d+/, (number) => String(Number(number) + by));
}

function renumbered(state: EditorState, item: Item, by: number): ChangeSpec[] {
  const changes: ChangeSpec[] = [];
  for (let previous = item; /^\d/.test(item.bullet);) {
    const number = lastLineOf(state, previous).number + 1;
    const next = number <= state.doc.lines ? itemAt(state, state.doc.line(number)) : null;
    if (next?.indent !== item.indent || next.bullet !== nextBullet(previous.bullet)) break;
    const from = next.line.from + next.indent.length;
    changes.push({ from, to: from + next.bullet.length, insert: nextBullet(next.bullet, by) });
    previous = next;
  }
  return changes;
}

/** Moves the selected items, with what hangs under them, below the item above or out from under their parent. */
export function indentItem(direction: 1 | -1): StateCommand {
  return ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const item = itemAt(state, state.doc.lineAt(from));
    if (!item) return false;
    const depth = depthOf(state, item.indent);
    const above = itemAbove(state, item.line, direction > 0 ? depth : depth - 1);
    const usesTabs = state.facet(indentUnit) === "\t";
    const step = usesTabs ? "\t" : " ".repeat((above ?? item).bullet.length + 1);
    const indent = direction > 0 ? item.indent + step : (above?.indent ?? "");
    // At the margin, Org reads a star as a headline.
    const plain = item.bullet === "*" && indent === "" && state.facet(markup) === "org" ? "-" : item.bullet;
    const sibling = direction > 0 ? itemAbove(state, item.line, depthOf(state, indent)) : above;
    const number = sibling?.indent === indent && /^\d/.test(sibling.bullet) ? nextBullet(sibling.bullet) : null;
    const bullet = /^\d/.test(plain) ? (number ?? plain.replace(/^\d+/, "1")) : plain;
    const end = state.doc.lineAt(to > from && state.doc.lineAt(to).from === to ? to - 1 : to);
    const last = Math.max(lastLineOf(state, itemAt(state, end) ?? item).number, end.number);
    const changes: ChangeSpec[] = [];
    for (let at = item.line.number; at <= last; at++) {
      const line = state.doc.line(at);
      if (line.text.trim() === "" || !line.text.startsWith(item.indent)) continue;
      const isFirst = at === item.line.number;
      const old = item.indent + (isFirst ? item.bullet : "");
      changes.push({ from: line.from, to: line.from + old.length, insert: indent + (isFirst ? bullet : "") });
    }
    if (direction > 0 && end.number === item.line.number) changes.push(renumbered(state, item, -1));
    dispatch(state.update({ changes, userEvent: direction > 0 ? "input.indent" : "delete.dedent" }));
    return true;
  };
}

/** Enter in an item starts the next one. In an empty item it goes a level up, or ends the list. */
export const continueList: StateCommand = (target) => {
  const { state, dispatch } = target;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const isWrapped = /^[ \t]+\S/.test(line.text) && head === line.to && !itemAt(state, line);
  const item = isWrapped ? itemAbove(state, line, depthOf(state, line.text) - 1) : itemAt(state, line);
  if (!empty || !item || (!isWrapped && head < line.from + item.textStart)) return false;
  if (!isWrapped && line.text.slice(item.textStart).trim() === "") {
    if (item.indent !== "" && itemAbove(state, line, depthOf(state, item.indent) - 1)) return indentItem(-1)(target);
    dispatch(state.update({ changes: { from: line.from, to: line.to }, userEvent: "delete" }));
    return true;
  }
  const insert = `\n${item.indent}${nextBullet(item.bullet)} ${item.textStart > item.boxStart ? "[ ] " : ""}`;
  const to = head + /^ */.exec(line.text.slice(head - line.from))![0].length;
  dispatch(
    state.update({
      changes: [{ from: head, to, insert }, renumbered(state, item, 1)],
      selection: { anchor: head + insert.length },
      scrollIntoView: true,
      userEvent: "input",
    }),
  );
  return true;
};

/** Ticks or unticks the box of the line at an offset. A line with none gets one. */
export function toggleBox({ state, dispatch }: Parameters<StateCommand>[0], at = state.selection.main.head): boolean {
  const line = state.doc.lineAt(at);
  const [item, isOrg] = [itemAt(state, line), state.facet(markup) === "org"];
  if (/^(?:\*+ |#+[ +]|[ \t]*\|)/.test(line.text) && !item) return true;
  const from = line.from + (item?.boxStart ?? /^[ \t]*/.exec(line.text)![0].length);
  const mark = /x/i.test(state.sliceDoc(from + 1, from + 2)) ? " " : isOrg ? "X" : "x";
  const changes = state.changes(
    item && item.textStart > item.boxStart
      ? { from: from + 1, to: from + 2, insert: mark }
      : { from, insert: item ? "[ ] " : "- [ ] " },
  );
  dispatch(state.update({ changes, selection: state.selection.map(changes, 1), userEvent: "input" }));
  return true;
}
