// Underlines the words in view that no dictionary on this computer has.
import { type Line, StateEffect } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { call } from "../ui/bridge.ts";
import type { Action } from "../ui/keys.ts";
import { linesInView } from "./styling.ts";

interface Word {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

const PAUSE_MS = 400;
const MISSPELT = Decoration.mark({ class: "misspelt" });
const checked = StateEffect.define();
/** Links, addresses, code, maths, tags, stamps, and anything with a digit or that looks like a path. */
const NOT_PROSE =
  /\[\[.{0,2000}?\]\]|\]\(\S{0,2000}\)|`[^`]{1,500}`|(?<!\S)([=~$])\S.{0,500}?\1|[<[]\d{4}-[^\]>]{0,40}|(?<!\S)[#:]\S+|(?<![^\s(])(?=\S{0,300}(?:[\d@\\]|\w[_./:]\w))\S+/g;
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]+(?:['’][\p{sc=Latin}\p{M}]+)*/gu;
const KEYWORD_LINE = /^[ \t]*(?:#\+(?!title)|:[\w+-]+:|- State )/i;
/** Where more of the words are unknown than this, the text is in a language that has no dictionary here. */
const FOREIGN_SHARE = 0.5;
const MIN_FOREIGN_WORDS = 4;

function wordsIn({ from, text }: Line): Word[] {
  if (KEYWORD_LINE.test(text) || text.length > 20_000) return [];
  const prose = text.replaceAll(NOT_PROSE, (found) => " ".repeat(found.length));
  return Array.from(prose.matchAll(WORD))
    .filter(([word]) => word.length > 1 && word.length <= 60 && !/.\p{Lu}/u.test(word))
    .map(({ 0: word, index }) => ({ from: from + index, to: from + index + word.length, text: word }));
}

class Checker {
  decorations: DecorationSet = Decoration.none;
  readonly verdicts = new Map<string, boolean>();
  private readonly view: EditorView;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The word that is being typed is not wrong yet. */
  private typingAt = -1;

  constructor(view: EditorView) {
    this.view = view;
    this.checkSoon();
  }

  update({ docChanged, viewportChanged, selectionSet, changes, transactions, state }: ViewUpdate): void {
    this.decorations = this.decorations.map(changes);
    if (transactions.some(({ effects }) => effects.some((effect) => effect.is(checked))))
      this.decorations = this.marks();
    if (docChanged || viewportChanged || (selectionSet && this.typingAt >= 0)) this.checkSoon();
    if (docChanged || selectionSet) this.typingAt = docChanged ? state.selection.main.head : -1;
  }

  destroy(): void {
    clearTimeout(this.timer);
  }

  checkSoon(): void {
    clearTimeout(this.timer);
    // With no dictionary, the editor only has no underlines.
    this.timer = setTimeout(() => void this.check().catch(() => {}), PAUSE_MS);
  }

  private lines(): Word[][] {
    return Array.from(linesInView(this.view), ({ line, code }) => (code ? [] : wordsIn(line)));
  }

  private async check(): Promise<void> {
    const words = [...new Set(this.lines().flatMap((line) => line.map(({ text }) => text)))].filter(
      (word) => !this.verdicts.has(word),
    );
    const unknown = new Set(words.length > 0 ? await call("spelling check", { words }) : []);
    for (const word of words) this.verdicts.set(word, !unknown.has(word));
    this.view.dispatch({ effects: checked.of(null) });
  }

  private marks(): DecorationSet {
    const lines = this.lines();
    const wrongIn = (words: Word[]): Word[] => words.filter(({ text }) => this.verdicts.get(text) === false);
    const isForeign = (words: Word[]): boolean =>
      wrongIn(words).length >= MIN_FOREIGN_WORDS && wrongIn(words).length > words.length * FOREIGN_SHARE;
    const wrong = isForeign(lines.flat()) ? [] : lines.flatMap((line) => (isForeign(line) ? [] : wrongIn(line)));
    return Decoration.set(wrong.flatMap(({ from, to }) => (to === this.typingAt ? [] : MISSPELT.range(from, to))));
  }
}

export const spelling = ViewPlugin.fromClass(Checker, { decorations: (checker) => checker.decorations });

/** The underlined word at an offset. */
export function misspeltAt(view: EditorView, at: number): Word | undefined {
  let word: Word | undefined;
  view.plugin(spelling)?.decorations.between(at, at, (from, to) => {
    word = { from, to, text: view.state.sliceDoc(from, to) };
  });
  return word;
}

export async function corrections(view: EditorView, { from, to, text }: Word): Promise<Action[]> {
  const replace = (insert: string) => (): void => {
    if (view.state.sliceDoc(from, to) === text) view.dispatch({ changes: { from, to, insert }, userEvent: "input" });
  };
  const learn = async (): Promise<void> => {
    await call("spelling learn", { word: text });
    view.plugin(spelling)?.verdicts.clear();
    view.plugin(spelling)?.checkSoon();
  };
  const suggestions = await call("spelling suggest", { word: text });
  return [
    ...suggestions.map((label) => ({ label, keys: "", section: "suggestions", run: replace(label) })),
    { label: `Add “${text}” to the dictionary`, keys: "", section: "dictionary", run: learn },
  ];
}
