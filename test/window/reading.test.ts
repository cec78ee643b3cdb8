import { readFileSync } from "node:fs";
import fc from "fast-check";
import katex from "katex";
import type { Nodes } from "mdast";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../core/base/package-files.ts";
import { referencesIn } from "../../core/formats/bibtex.ts";
import { citationAt } from "../../core/formats/citations.ts";
import { citationWords } from "../../renderer/reading/cite.ts";
import { NoteDocument } from "../../renderer/reading/document.ts";
import { excerptParts } from "../../renderer/reading/excerpt.ts";
import { Footnotes } from "../../renderer/reading/footnotes.ts";
import { linksOf } from "../../renderer/reading/links.ts";
import { forKatex, preambleOf } from "../../renderer/reading/maths/tex.ts";
import { nodesIn } from "../../renderer/reading/nodes.ts";
import { plainText } from "../../renderer/reading/plain-text.ts";
import { propertiesOf } from "../../renderer/reading/properties.ts";
import { markdownOf } from "../../renderer/reading/to-markdown.ts";
import { foundByEmacs, foundByReader, KINDS, lacking } from "../support/org-elements.ts";

function outline(node: Nodes): string {
  const inner = "children" in node ? node.children.map(outline).join("") : "value" in node ? node.value.trim() : "";
  if (node.type === "text") return node.value;
  if (node.type === "root" || node.type === "group") return inner;
  const box = node.type === "listItem" && typeof node.checked === "boolean" ? `[${node.checked}]` : "";
  const name = node.type === "maths" && node.display ? "display" : ((node as any).data?.callout?.kind ?? node.type);
  return `${name}${box}(${inner})`;
}
const org = (text: string, context = "") => new NoteDocument({ text, format: "org", context });
const markdown = (text: string) => new NoteDocument({ text, format: "markdown" });
const urls = (note: NoteDocument) => linksOf(note).map(({ url }) => url);
const fixture = (name: string) => packageFile(`test/fixtures/reader/${name}`);

describe("Org", () => {
  test.each([
    ["Some *bold* and ~code~.", "paragraph(Some strong(bold) and inlineCode(code).)"],
    ["a*b* 2 * 3 * 4 and /usr/bin/env", "paragraph(a*b* 2 * 3 * 4 and /usr/bin/env)"],
    ["/see [[https://a.org/x/][a *b*]]/", "paragraph(emphasis(see link(a strong(b))))"],
    [
      "- [X] one\n  - inner\n- two",
      "list(listItem[true](paragraph(one)list(listItem(paragraph(inner))))listItem(paragraph(two)))",
    ],
    ["|a| |\n|-+-|\n|b|c|", "table(tableRow(tableCell(a)tableCell())tableRow(tableCell(b)tableCell(c)))"],
    ["  #+begin_src py\n  if a:\n      go()\n\n  ,* end\n  #+end_src", "code(if a:\n    go()\n\n* end)"],
    ["- run\n  #+BEGIN_SRC sh\n    a\n      b\n  #+END_SRC", "list(listItem(paragraph(run)code(a\n  b)))"],
    ["\u200B#+begin_src sh\nls\n\u200B#+end_src\n\u200B#+title: typed", "code(ls)paragraph(#+title: typed)"],
    ["#+begin_quote\nSaid.\n#+end_quote", "blockquote(paragraph(Said.))"],
    ["#+html: <b>x</b>\n# A comment\n<b>y</b>", "paragraph(<b>y</b>)"],
    [`${"word ".repeat(13)}and\nmore\nshort`, `paragraph(${"word ".repeat(13)}and more\nshort)`],
    [`${"word ".repeat(13)}end\nRelated: x`, `paragraph(${"word ".repeat(13)}end\nRelated: x)`],
    [
      "\\begin{theorem}[Ann]\\label{a} If $x$:\n\\begin{enumerate}\n \\item one\n\\end{enumerate}\n\\end{theorem}",
      "theorem(paragraph(Theorem (Ann))paragraph(If maths(x):)list(listItem(paragraph(one))))",
    ],
    ["Run:\n: make all", "paragraph(Run:)code(make all)"],
    ["[[attachment:a.PNG]] [[https://a.org/a.png]]", "paragraph(image() link(https://a.org/a.png))"],
    [
      "\\alpha{}-rays, C:\\Users, snake_case, x^2",
      "paragraph(α-rays, C:latexCommand(\\Users), snake_case, xsuperscript(2))",
    ],
    ["* DONE [#A] Go :a:\n:PROPERTIES:\n:ID: 1\n:END:", "heading(state(DONE) state(A) Go tag(a))"],
    ["#+macro: hi Hello, *$1*\n{{{hi(you)}}}", "paragraph(Hello, strong(you))"],
  ])("%j is read", (text, expected) => {
    expect(outline(org(text).tree)).toBe(expected);
  });

  test.each([
    ["$a *b* c$ and \\(x /y/ _z_\\)", "maths(a *b* c) and maths(x /y/ _z_)"],
    ["*see $a* b$ here*", "strong(see maths(a* b) here)"],
    ["a +b \\(c+ d\\)", "a +b maths(c+ d)"],
    ["an $n$-gram for $5 or $10", "an maths(n)-gram for $5 or $10"],
    ["$ \\alpha $ and $x $", "$ α $ and $x $"],
    ["=$a$= and $HOME, $PATH", "inlineCode($a$) and $HOME, $PATH"],
    ["\\[\na\n- b\n| c |\n\\]", "display(a\n- b\n| c |)"],
  ])("in %j maths and emphasis are told apart", (text, expected) => {
    expect(outline(org(text).tree)).toBe(`paragraph(${expected})`);
  });

  test("the links, maths, tables, blocks and items are those that Emacs finds", () => {
    const [emacs = []] = foundByEmacs([fixture("heat.org")]);
    const reader = foundByReader(readFileSync(fixture("heat.org"), "utf8"));
    expect(new Set(emacs.map(([kind]) => kind))).toEqual(new Set(KINDS));
    expect({ missed: lacking(emacs, reader), added: lacking(reader, emacs) }).toEqual({ missed: [], added: [] });
  });

  test("links keep their whole target, with or without brackets", () => {
    const note = org("[[file:a.org::*Head][there]], id:bees, <file:my map.org>, https://a.org/a_b. Not =id:code=.");
    expect(urls(note)).toEqual(["file:a.org::*Head", "id:bees", "file:my map.org", "https://a.org/a_b"]);
  });
});

describe("Markdown", () => {
  test.each([
    ["# Title\r\n*word* [a][b]\n\n[b]: c.md", "heading(Title)paragraph(emphasis(word) link(a))definition()"],
    ["[[a_b_ *c*]] [[N#H]] `[[code]]`", "paragraph(link(a_b_ *c*) link(N > H) inlineCode([[code]]))"],
    ["![[a.png|30]]![[N]]![x](b.mp3)", "paragraph(image()embed()embed())"],
    ["#a/b x#y #1 `#z`", "paragraph(tag(a/b) x#y #1 inlineCode(#z))"],
    ["==a *b*== and x == y == z", "paragraph(highlight(a emphasis(b)) and x == y == z)"],
    ["a %%b%% c ^id\n\n%%\nd\n\ne\n%%\n100%% sure", "paragraph(a hidden() c hidden())hidden()paragraph(100%% sure)"],
    ["$a_1 * b_1 * c$, \\$x$, $5 or $10", "paragraph(maths(a_1 * b_1 * c), $x$, $5 or $10)"],
    ["$ \\alpha $ and $x $", "paragraph($ \\alpha $ and $x $)"],
    ["So\n$$a\n- b\n\n= c$$\nthen", "paragraph(So)display(a\n- b\n\n= c)paragraph(then)"],
    ["So $$\na\n$$\nand\n$$\nb\n$$", "paragraph(So display(a)\nand)display(b)"],
    ["> $$\n> a\n> b\n> $$\n> $c\n> d$", "blockquote(display(a\nb)paragraph(maths(c\nd)))"],
    ["- $$\n  a\t+ b\n  $$\n- $$ open", "list(listItem(display(a\t+ b))listItem(paragraph($$ open)))"],
    ["> [!TIP]- A *b*\n> c", "tip(paragraph(A emphasis(b))paragraph(c))"],
    ["> [!note]\n> > [!bug] In", "note(paragraph(Note)bug(paragraph(In)))"],
    [
      "- [/] a\n- [ ]\n- [1] b",
      "list(listItem[false](paragraph(a))listItem[false](paragraph())listItem(paragraph([1] b)))",
    ],
    ["<div align=x>\nH<sub>2</sub>O<br>*a*\n</div>", "paragraph(Hsubscript(2)O\nemphasis(a))"],
    ["<script>a()</script> <b onclick=x>b</b> <i>c", "paragraph(<script>a()</script> strong(b) <i>c)"],
    ["[@a, p. 3] [me@a.org] [@b](c)", "paragraph(citation() [link(me@a.org)] link(@b))"],
  ])("%j is read", (text, expected) => {
    expect(outline(markdown(text).tree)).toBe(expected);
  });

  test("properties have their links, and empty ones are left out", () => {
    const note = markdown('\uFEFF---\r\nby: "[[Ann|her]]"\r\nnone:\r\nsee: [a_b_, https://a.org]\r\n---\r\n- [ ] go');
    const shown = propertiesOf(note).map(({ name, values }) => [
      name,
      ...values.map((value) => value.map(outline).join("")),
    ]);
    expect(shown).toEqual([
      ["by", "link(her)"],
      ["see", "a_b_", "link(a.org)"],
    ]);
    expect(urls(note)).toEqual(["Ann", "https://a.org"]);
  });
});

test.each([org, markdown])("each checkbox is known by its line and its turn", (read) => {
  const note = read("A stray\rreturn\n```\n- [ ] a\n```\n- [ ] a\n  - [X] b\n- [ ] a");
  const boxes = [...nodesIn(note.tree)].flatMap((node) =>
    node.type === "listItem" ? note.checkbox(node.data!.line!) : [],
  );
  expect(boxes).toEqual([
    { text: "[ ] a", nth: 1 },
    { text: "[X] b", nth: 0 },
    { text: "[ ] a", nth: 2 },
  ]);
});

test.each([
  org("One[fn:z] two[fn::Inline.] three[fn:z] none[fn:x]", "* Footnotes\n[fn:z] Last,\nwrapped.[fn:y]\n[fn:y] Inner."),
  markdown(`One[^Z] two^[Inline.] three[^z]\n\n${"Filler.\n\n".repeat(3000)}[^y]: Inner.\n[^z]: Last,\nwrapped.[^y]`),
])("footnotes are numbered as they are met, wherever they are defined", (note) => {
  const texts = new Footnotes(note).all.map(({ blocks }) => blocks.map(plainText).join(""));
  expect(texts).toEqual(["Last,\nwrapped.[y]", "Inline.", "Inner."]);
});

test.each([
  ["[cite:see @fourier1822 p. 12; @unknown]", "(see Fourier 1822, p. 12; unknown)"],
  ["[cite/t:@dvorak2019]", "Dvořák and van Dyke (2019)"],
  ["citep:fourier1822,dvorak2019.", "(Fourier 1822; Dvořák and van Dyke 2019)"],
  ["[[cite:&fourier1822 ch. 2]]", "(Fourier 1822, ch. 2)"],
  ["[[citet:fourier1822][p. 4]]", "Fourier (1822, p. 4)"],
  ["\\cite[see][p.~4]{fourier1822}", "(see Fourier 1822, p. 4)"],
  ["[-@fourier1822, p. 4; also @constructor]", "(Fourier 1822, p. 4; also constructor)"],
])("%s reads as %s", (typed, words) => {
  const references = referencesIn(readFileSync(fixture("library.bib"), "utf8"), new Set(["fourier1822", "dvorak2019"]));
  expect(citationWords(citationAt(typed, 0)!, Object.fromEntries(references))).toBe(words);
});

test("KaTeX draws a note's formulas with its macros, and references have their equation's number", () => {
  const more = String.raw`
\begin{eqnarray} a &=& b \nonumber \\ c &=& \mbox{d} \label{c} \end{eqnarray}
\begin{multline*} \newcommand{\N}{n} \N \\ + 1 \end{multline*}`;
  const note = org(readFileSync(fixture("heat.org"), "utf8") + more);
  const preamble = preambleOf(note.text, note.file);
  const formulas = [...nodesIn(note.tree)].filter((node) => node.type === "maths");
  expect(formulas.length).toBeGreaterThan(12);
  for (const { value, display } of formulas)
    katex.renderToString(forKatex(value, preamble), {
      displayMode: display,
      macros: { ...preamble.macros },
      strict: false,
    });
  expect(forKatex(String.raw`\eqref{eq:heat} \ref{eq:rate} \ref{c}`, preamble)).toBe(
    String.raw`\text{(1)} \text{3} \text{4}`,
  );
});

test.each([
  ["a.org", "On *big* \\(x\\)[fn:1], \\begin{align} a &= b \\end{align} and \\[ c…", "On [big] <x>, <a = b> and …"],
  ["a.md", "A **big** $c$, big for $5[^1]", "A [big] <c>, big for $5"],
  ["a.md", "A big *sum* of a*b*c", "A [big] sum of a*b*c"],
  [undefined, "a*b*c is big\n- $$x \\tag{1}$$ in $HOME/$DIR", "a*b*c is [big]\n- <x> in $HOME/$DIR"],
])("a row of %s shows words, formulas and its match, and no markup", (file, text, expected) => {
  const at = text.indexOf("big");
  const parts = excerptParts(text, [[at, at + 3]], file).map((part) => {
    if ("tex" in part) return `<${part.tex.trim()}>`;
    const [start, end] = part.ranges[0] ?? [];
    return end ? `${part.text.slice(0, start)}[${part.text.slice(start, end)}]${part.text.slice(end)}` : part.text;
  });
  expect(parts.join("")).toBe(expected);
});

test("what MathJax draws in a vault, KaTeX draws too", () => {
  const preamble = preambleOf("", "");
  for (const tex of [String.raw`\displaylines{a \\ b}`, String.raw`\require{cancel}\cancel{\text{max_size & #2}}`])
    expect(() => katex.renderToString(forKatex(tex, preamble), { macros: { ...preamble.macros } })).not.toThrow();
});

test("the data of a drawing, in a comment too long for one piece, is not shown", () => {
  const note = markdown(
    `Words\n\n%%\n# Drawing\n\`\`\`json\n${'{ "x": 1 },\n'.repeat(20_000)}\`\`\`\n%%\n\n- [ ] After`,
  );
  expect(plainText(note.tree)).toBe("Words\n\n- ☐ After");
});

test("a picture keeps its width, and thousands of nested quotes are text", () => {
  const pictures = [...nodesIn(markdown("![[a.png|30]] ![A|40x20](b.png)").tree)].filter(
    (node) => node.type === "image",
  );
  expect(pictures.map(({ alt, data }) => [alt, data?.width, data?.wiki])).toEqual([
    ["", 30, true],
    ["A", 40, undefined],
  ]);
  expect(plainText(markdown(`${"> ".repeat(10_000)}deep`).tree)).toContain("deep");
});

test("a copy is plain text or Markdown, with no ID in it", () => {
  const { tree } = org(
    "*Rest* $a_1$, says [[id:12][Ann]] at [[https://a.org][a]].\n- [X] one\n#+begin_src sh\n  ls\n    -l\n#+end_src",
  );
  expect(plainText(tree)).toBe("Rest $a_1$, says Ann at a.\n\n- ☑ one\n\nls\n  -l");
  expect(markdownOf(tree)).toBe("**Rest** $a_1$, says Ann at [a](https://a.org).\n\n- [x] one\n\n```sh\nls\n  -l\n```");
  const copied = markdownOf(markdown(readFileSync(fixture("Sourdough.md"), "utf8")).tree);
  expect(copied).toContain("==twice a **day**== with Flour or rye. #baking/bread");
  expect(copied).toContain("\n\n> [!tip] Keep it *warm*\n");
  expect(copied).not.toContain("Not for the reader");
});

test.each([
  [org, ["#+begin_quote\n", "#+end_quote\n", "[fn:1] ", "** ", ":a:\n", "\\[", "\\]", "[fn::", "{{{m(", ")}}}"]],
  [markdown, ["> ", "> [!note] ", "==", "^[", "<b>", "</b>", "\t", "$$\n", "## "]],
])("no word is lost, whatever syntax stands around it", (read, own) => {
  const bits = ["- ", "  - ", "| ", "[[", "]]", "*", "\n", "\n\n", " word ", "1. ", "\n```\n", "$", "$$", ...own];
  const before = fc.array(fc.constantFrom(...bits), { maxLength: 14 }).map((parts) => parts.join(""));
  const keeps = fc.property(before, (text) => {
    const shown = plainText(read(`${text}\n\n\nThe end`).tree);
    expect(shown).toContain("The end");
    expect(shown.match(/word/g)?.length).toBe(text.match(/word/g)?.length);
  });
  fc.assert(keeps, { seed: 1, numRuns: 500 });
});

test.each([
  [org, readFileSync(fixture("heat.org"), "utf8").replace(/[^]*\* Derivation/, "* Derivation")],
  [markdown, readFileSync(fixture("Sourdough.md"), "utf8").replace(/[^]*# Sourdough/, "# Sourdough")],
])("a long note, which is parsed in pieces, reads as its parts do", (read, part) => {
  const long = read(`${part}\n`.repeat(30));
  expect(long.pieces.length).toBeGreaterThan(3);
  expect(outline(long.tree)).toBe(outline(read(part).tree).repeat(30));
});

test.each([org, markdown])(
  "a huge table or block of code is cut to be drawn, and is whole when it is copied",
  (read) => {
    const row = `| ${"cell ".repeat(40)}|\n`;
    const note = read(`| a |\n|---|\n${row.repeat(400)}\n\`\`\`\n${row.repeat(400)}\`\`\`\n`);
    expect(note.pieces.length).toBeGreaterThan(2);
    const [table, code, ...rest] = note.tree.children as any[];
    expect([table.children.length, code.value.split("\n").length, rest]).toEqual([401, 400, []]);
  },
);
