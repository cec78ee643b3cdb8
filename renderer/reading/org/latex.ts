// LaTeX in Org's prose: maths between delimiters, and commands that stand alone.
import { characterEntitiesHtml4 } from "character-entities-html4";
import type { PhrasingContent } from "mdast";
import { type Maths, textNode } from "../nodes.ts";

// The bounds keep a text of many unclosed formulas linear.
const DELIMITED = /\\\(([^]{0,5000}?)\\\)|\\\[([^]{0,20000}?)\\\]|\$\$([^]{1,20000}?)\$\$/y;
/** Emacs wants a space or punctuation after it. Scholars also write `$n$-gram`, and Chinese has no spaces. */
const DOLLARS = /(?<![$\\])\$(?![\s,.;$])((?:[^$\\]|\\[^]){1,2000})(?<![\s,.])\$(?![\p{Cased}\p{N}$_])/uy;
const COMMAND = /\\(?:_( +)|(there4|sup[123]|frac[13][24]|[a-zA-Z]+))/y;
const ARGUMENTS = /\*?(?:\[[^[\]\n{}]{0,200}\]|\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,1000}\})*/y;

/** Org has the names of HTML 4, LaTeX's symbols, which KaTeX draws, and these for signs that would be its syntax. */
const ENTITIES = new Map(
  Object.entries({
    ...characterEntitiesHtml4,
    vert: "|",
    vbar: "|",
    ast: "*",
    star: "*",
    slash: "/",
    under: "_",
    equal: "=",
    plus: "+",
    tilde: "~",
    dollar: "$",
    USD: "$",
    EUR: "€",
    backslash: "\\",
    asciicirc: "^",
    dots: "…",
    to: "→",
    check: "✓",
    checkmark: "✓",
    smiley: "☺",
    zwsp: "",
  }),
);

export function mathsAt(source: string, at: number): [Maths, number] | null {
  DELIMITED.lastIndex = DOLLARS.lastIndex = at;
  const [whole, inline, ...displayed] = DELIMITED.exec(source) ?? DOLLARS.exec(source) ?? [];
  const value = (inline ?? displayed.join("")).replaceAll("\r", "\n");
  return whole ? [{ type: "maths", value, display: inline === undefined }, at + whole.length] : null;
}

export function commandAt(source: string, at: number): [PhrasingContent, number] | null {
  COMMAND.lastIndex = at;
  const [whole, spaces, name = ""] = COMMAND.exec(source) ?? [];
  if (!whole) return null;
  const end = at + whole.length;
  const sign = spaces ? "\u2002".repeat(spaces.length) : ENTITIES.get(name);
  if (sign !== undefined) return [textNode(sign), source.startsWith("{}", end) ? end + 2 : end];
  ARGUMENTS.lastIndex = end;
  const value = whole + (ARGUMENTS.exec(source)?.[0] ?? "");
  return [{ type: "latexCommand", value }, at + value.length];
}
