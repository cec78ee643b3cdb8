// Finds the formulas in a piece of Org or Markdown, so that a snippet or a passage keeps each whole. The reader's parsers
// have each format's exact rules.
import type { Span } from "./org/document.ts";

export interface Formula extends Span {
  /** Without delimiters, but with any environment. */
  readonly tex: string;
}

/** The names of the environments that are displayed formulas in themselves. */
export const DISPLAY_ENVIRONMENT = String.raw`(?:equation|align|flalign|gather|multline|eqnarray|displaymath)\*?`;

// The bounds keep a text of many unclosed formulas linear.
const FORMULA = new RegExp(
  [
    String.raw`\$\$([^]{1,2000}?)\$\$`,
    String.raw`(?<!\\)\\\[([^]{1,2000}?)\\\]`,
    String.raw`\\\(([^]{1,1000}?)\\\)`,
    String.raw`(\\begin\{${DISPLAY_ENVIRONMENT}\}[^]{1,2000}?\\end\{${DISPLAY_ENVIRONMENT}\})`,
    String.raw`(?<![$\\])\$(?![\s,.;$])((?:[^$\\\x60]|\\[^]){1,1000})(?<!\s)\$(?![\p{Cased}\p{N}$_{(])`,
  ].join("|"),
  "gu",
);

/** Markdown escapes brackets as Org opens a formula, and a price may stand at each end of a phrase. */
function isProse(tex: string): boolean {
  return !/[\\=^]/.test(tex) && /\p{L}{3} \p{L}{2}/u.test(tex);
}

/** In order. */
export function formulasIn(text: string): Formula[] {
  return (/[$\\]/.test(text) ? [...text.matchAll(FORMULA)] : [])
    .map((match) => ({ start: match.index, end: match.index + match[0].length, tex: match.slice(1).join("") }))
    .filter(({ tex }) => !isProse(tex));
}

/** The formula that a cut at an offset would go through. */
export function formulaAround(text: string, offset: number): Formula | undefined {
  return formulasIn(text).find(({ start, end }) => start < offset && offset < end);
}

export function replaceFormulas(text: string, replace: (typed: string) => string): string {
  let [result, at] = ["", 0];
  for (const { start, end } of formulasIn(text)) {
    result += text.slice(at, start) + replace(text.slice(start, end));
    at = end;
  }
  return result + text.slice(at);
}
