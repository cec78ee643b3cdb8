// Makes the LaTeX that people write into the LaTeX that KaTeX reads. KaTeX sees one formula at a time, so what holds
// for a whole note, its macros and the numbers of its equations, is worked out here.

export interface Preamble {
  /** In KaTeX's form. */
  readonly macros: Readonly<Record<string, string>>;
  /** The number that each `\label` stands for. */
  readonly labels: ReadonlyMap<string, string>;
  /** How many equations come before each numbered environment, by `equationKey`. */
  readonly before: ReadonlyMap<string, number>;
}

/** Balanced braces, five deep. */
const BRACED = [1, 2, 3, 4].reduce((inner) => String.raw`(?:[^{}\\]|\\[^]|\{${inner}\}){0,2000}`, "[^{}]{0,2000}");
const DEFINITION = new RegExp(
  String.raw`\\((?:re)?newcommand|providecommand|DeclareMathOperator|g?def)(\*?) *\{?(\\[a-zA-Z]+)\}? *(?:\[\d\]|(?:#\d)*) *\{(${BRACED})\}`,
  "g",
);
const NUMBERED =
  /\\begin\{(equation|align|alignat|flalign|gather|multline|eqnarray)\}((?:(?!\\begin\{\1\})[^]){0,20000}?)\\end\{\1\}/g;
const INNER_ROWS = /\\begin\{(\w+\*?)\}[^]*?\\end\{\1\}|\\substack\{[^]*?\}/g;
/** MathJax takes any sign in these for text. */
const TEXT = /\\text(?:rm|it|bf|sf|tt)?\{[^{}$\\]*\}/g;
const LABEL = /\\label\{([^{}]*)\}/g;

/** Commands of common packages, and of MathJax, which Obsidian uses, that KaTeX lacks. */
const MACROS = {
  "\\mbox": "\\text{#1}",
  "\\textsc": "\\text{#1}",
  "\\ensuremath": "#1",
  "\\mathbbm": "\\mathbb{#1}",
  "\\mathds": "\\mathbb{#1}",
  "\\intertext": "\\text{#1}\\notag\\\\",
  "\\displaylines": "\\begin{gathered}#1\\end{gathered}",
  "\\eqalign": "\\begin{aligned}#1\\end{aligned}",
  "\\qedhere": "",
  "\\qed": "\\square",
  "\\hdots": "\\dots",
  "\\vv": "\\overrightarrow{#1}",
  "\\abs": "\\left|#1\\right|",
  "\\norm": "\\left\\|#1\\right\\|",
  "\\nicefrac": "{}^{#1}\\!/_{#2}",
};

/** Equal however the lines of an environment are indented or quoted. */
function equationKey(tex: string): string {
  return tex.replaceAll(/[\s>\u200B]/g, "");
}

/** `text` is what is shown, and `file` all that may define a macro. */
export function preambleOf(text: string, file: string): Preamble {
  const macros: Record<string, string> = { ...MACROS };
  for (const [, command, star, name = "", body = ""] of file.matchAll(DEFINITION))
    macros[name] = command === "DeclareMathOperator" ? `\\operatorname${star}{${body}}` : body;
  const [labels, before] = [new Map<string, string>(), new Map<string, number>()];
  let count = 0;
  for (const [whole, name = "", body = ""] of text.matchAll(NUMBERED)) {
    if (before.has(equationKey(whole))) continue;
    before.set(equationKey(whole), count);
    const isOne = name === "equation" || name === "multline";
    for (const row of isOne ? [body] : body.replaceAll(INNER_ROWS, "x").split("\\\\")) {
      if (row.trim() === "" || /\\(?:nonumber|notag)/.test(row)) continue;
      const number = /\\tag\*?\{([^{}]*)\}/.exec(row)?.[1] ?? String(++count);
      for (const [, label = ""] of row.matchAll(LABEL)) labels.set(label, number);
    }
  }
  return { macros, labels, before };
}

export function equationsBefore(tex: string, { before }: Preamble): number {
  return before.get(equationKey(tex.match(NUMBERED)?.[0] ?? "")) ?? 0;
}

export function forKatex(tex: string, { labels }: Preamble): string {
  return tex
    .replaceAll(DEFINITION, "")
    .replaceAll(LABEL, "")
    .replaceAll(/\\require\{\w*\}/g, "")
    .replaceAll(TEXT, (text) => text.replaceAll(/(?<!\\)[_&#]/g, "\\$&"))
    .replaceAll(/\\(eq|auto|[cC])?ref\{([^{}]*)\}/g, (_, kind: string | undefined, label: string) => {
      const number = labels.get(label) ?? label.replaceAll(/[_&#%$^~\\]/g, " ");
      return `\\text{${kind ? `(${number})` : number}}`;
    })
    .replaceAll(/\\(?:begin|end)\{(?:displaymath|math|subequations)\}/g, "")
    .replaceAll(/\\begin\{(?:multline|dmath)(\*?)\}/g, "\\begin{equation$1}\\begin{gathered}")
    .replaceAll(/\\end\{(?:multline|dmath)(\*?)\}/g, "\\end{gathered}\\end{equation$1}")
    .replaceAll(/\\begin\{eqnarray\*?\}[^]*?\\end\{eqnarray\*?\}/g, (rows) =>
      rows.replaceAll(/&([^&\n]{0,20})&/g, "&$1 "),
    )
    .replaceAll(/\\(begin|end)\{(?:eqnarray|flalign)(\*?)\}/g, "\\$1{align$2}");
}
