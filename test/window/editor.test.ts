import { EditorState, type StateCommand } from "@codemirror/state";
import { expect, test } from "vitest";
import { toggleEmphasis } from "../../renderer/editor/emphasis.ts";
import { continueList, indentItem, toggleBox } from "../../renderer/editor/lists.ts";
import { markup } from "../../renderer/editor/markup.ts";
import { moveInTable } from "../../renderer/editor/tables.ts";
import { inEmacs } from "../support/emacs.ts";
import { testSandbox } from "../support/test-sandbox.ts";

/** `‸` is the caret, and two of them a selection. Null if the command does not apply. */
function after(syntax: "org" | "markdown", command: StateCommand, marked: string): string | null {
  const [anchor, head] = [marked.indexOf("‸"), marked.lastIndexOf("‸")];
  const selection = { anchor, head: head > anchor ? head - 1 : head };
  let state = EditorState.create({ doc: marked.replaceAll("‸", ""), selection, extensions: markup.of(syntax) });
  if (!command({ state, dispatch: (transaction) => (state = transaction.state) })) return null;
  const { from, to } = state.selection.main;
  return `${state.sliceDoc(0, from)}‸${from < to ? `${state.sliceDoc(from, to)}‸` : ""}${state.sliceDoc(to)}`;
}

const COMMANDS = {
  enter: continueList,
  indent: indentItem(1),
  outdent: indentItem(-1),
  tick: toggleBox,
  bold: toggleEmphasis("bold"),
  italic: toggleEmphasis("italic"),
  next: moveInTable("next"),
  previous: moveInTable("previous"),
  down: moveInTable("down"),
};

test.each([
  ["org", "enter", "- [X] a‸", "- [X] a\n- [ ] ‸"],
  ["org", "enter", "1. a‸ b\n2. c", "1. a\n2. ‸b\n3. c"],
  ["org", "enter", "- a\n  wrapped‸", "- a\n  wrapped\n- ‸"],
  ["org", "enter", "- a\n  - ‸", "- a\n- ‸"],
  ["org", "enter", "- a\n- [ ] ‸", "- a\n‸"],
  ["org", "enter", "* Headline‸", null],
  ["markdown", "enter", "* a‸", "* a\n* ‸"],
  ["markdown", "indent", "1. a\n2. b‸\n   more\n3. c", "1. a\n   1. b‸\n      more\n2. c"],
  ["markdown", "indent", "1. a\n   1. x\n2. ‸", "1. a\n   1. x\n   2. ‸"],
  ["org", "indent", "- a\n- ‸b\n- c‸", "- a\n  - ‸b\n  - c‸"],
  ["org", "outdent", "- a\n  * b‸\n    - c", "- a\n- b‸\n  - c"],
  ["org", "tick", "- [ ] a‸", "- [X] a‸"],
  ["markdown", "tick", "‸a", "- [ ] ‸a"],
  ["org", "bold", "a ‸b c ‸d", "a *‸b c‸* d"],
  ["org", "bold", "a *‸b c‸* d", "a ‸b c‸ d"],
  ["org", "bold", "a *bc‸* d", "a *bc*‸ d"],
  ["org", "italic", "a wo‸rd", "a /wo‸rd/"],
  ["markdown", "bold", "‸- a\n- b‸", "- **‸a**\n- **b‸**"],
  ["markdown", "bold", "a **‸**", "a ‸"],
  ["markdown", "italic", "**‸a‸**", "***‸a‸***"],
  ["markdown", "bold", "***‸a‸***", "*‸a‸*"],
  ["org", "next", "|a‸|bb\n|-\n|ccc|", "| a   | ‸bb‸ |\n|-----+----|\n| ccc |    |"],
  ["org", "next", "| a | b‸ |\n|---+---|", "| a | b |\n|---+---|\n| ‸  |   |"],
  ["org", "previous", "| a | b |\n|---+---|\n| ‸c | d |", "| a | ‸b‸ |\n|---+---|\n| c | d |"],
  ["org", "down", "| a | b‸ |\n| c | d |", "| a | b |\n| c | ‸d‸ |"],
  ["markdown", "next", "| a | b‸ |", "| a   | b   |\n| --- | --- |\n| ‸    |     |"],
  ["markdown", "next", "|a‸|b|\n|-|-:|\n|x\\|y|1|", "| a    |   ‸b‸ |\n| ---- | --: |\n| x\\|y |   1 |"],
] as const)("%s, %s: %j", (syntax, command, before, expected) => {
  expect(after(syntax, COMMANDS[command], before)).toBe(expected);
});

test("an Org table is aligned as Emacs aligns it", async () => {
  const table = "  |Part|Length|Note\n  |-\n  |Rafter|180|[[https://example.org][see]]\n  |屋根|7.5|\n  |Příčka||x|";
  const box = await testSandbox({ init: false, files: { "a.org": `${table}\n` } });
  const theirs = inEmacs(
    box.path("a.org"),
    "(progn (font-lock-ensure) (org-table-align) (buffer-substring-no-properties 1 (point-max)))",
  );
  expect(`${after("org", COMMANDS.next, table.replace("Part", "Part‸"))?.replaceAll("‸", "")}\n`).toBe(theirs);
});
