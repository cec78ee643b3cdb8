// A fact that has been replaced stands under its successor, as `- Replaced [2026-04-12 Sun]: …`.
import { activeStamp } from "./timestamp.ts";

const MARK = /^Replaced \[(\d{4}-\d\d-\d\d)[^\]\n]{0,30}\]:[ \t]*/;

export function replacedMark(when: Date): string {
  return `Replaced [${activeStamp(when).slice(1, -1)}]: `;
}

/** Reads an item's text after its bullet: the day on which it was replaced, if it was, and its own words. */
export function readReplaced(text: string): { replaced: string | null; words: string } {
  const [mark = "", replaced = null] = MARK.exec(text) ?? [];
  return { replaced, words: text.slice(mark.length) };
}
