import fc from "fast-check";
import type { Nodes } from "mdast";
import { expect, test } from "vitest";
import { linksIn, markdownOf, nodesIn, plainText, treeOf } from "../../renderer/reading/tree.ts";

function outline(node: Nodes): string {
  const inner = "children" in node ? node.children.map(outline).join("") : "value" in node ? node.value : "";
  const box = node.type === "listItem" && typeof node.checked === "boolean" ? `[${node.checked}]` : "";
  return node.type === "text" || node.type === "root" ? inner : `${node.type}${box}(${inner})`;
}
const org = (body: string) => treeOf(body, "org");

test.each([
  ["Some *bold* and ~code~.", "paragraph(Some strong(bold) and inlineCode(code).)"],
  ["a*b* 2 * 3 * 4 and /usr/bin/env", "paragraph(a*b* 2 * 3 * 4 and /usr/bin/env)"],
  ["/see [[https://a.org/x/][a *b*]]/", "paragraph(emphasis(see link(a *b*)))"],
  [
    "- [X] one\n  - inner\n- two",
    "list(listItem[true](paragraph(one)list(listItem(paragraph(inner))))listItem(paragraph(two)))",
  ],
  ["|a| |\n|-+-|\n|b|c|", "table(tableRow(tableCell(a)tableCell())tableRow(tableCell(b)tableCell(c)))"],
  ["  #+begin_src py\n  if a:\n      go()\n\n  ,* end\n  #+end_src", "code(if a:\n    go()\n\n* end)"],
  ["- run\n  #+BEGIN_SRC sh\n    a\n      b\n  #+END_SRC", "list(listItem(paragraph(run)code(a\n  b)))"],
  ["#+begin_quote\nSaid.\n#+end_quote", "blockquote(paragraph(Said.))"],
  ["#+html: <b>x</b>", "paragraph(#+html: <b>x</b>)"],
  [`${"word ".repeat(13)}and\nmore\nshort`, `paragraph(${"word ".repeat(13)}and more\nshort)`],
  [`${"word ".repeat(13)}end\nRelated: x`, `paragraph(${"word ".repeat(13)}end\nRelated: x)`],
  ["Run:\n: make all", "paragraph(Run:)code(make all)"],
  ["[[attachment:a.PNG]] [[https://a.org/a.png]]", "paragraph(image() link(https://a.org/a.png))"],
])("%j is rendered", (body, expected) => {
  expect(outline(org(body))).toBe(expected);
});

test("links keep their whole target, and bare addresses become links", () => {
  const tree = org("[[file:a.org::*Head][there]], [[id:12]] and https://example.org/a_b.");
  expect(linksIn(tree).map(({ link }) => link)).toEqual(["file:a.org::*Head", "id:12", "https://example.org/a_b"]);
});

test("Markdown is rendered, and so is Org of any length", () => {
  expect(outline(treeOf("# Title\r\n*word* [a][b]\n\n[b]: c.md", "markdown"))).toBe(
    "heading(Title)paragraph(emphasis(word) link(a))definition()",
  );
  expect(org("** TODO A task\n".repeat(2000)).children).toHaveLength(2000);
});

test.each(["org", "markdown"])("in %s, each checkbox is known by its line and its turn", (format) => {
  const boxes = [...nodesIn(treeOf("- [ ] a\n  - [X] b\n- [ ] a", format))].flatMap((node) =>
    node.type === "listItem" ? [[node.data?.line, node.data?.nth]] : [],
  );
  expect(boxes).toEqual([
    ["[ ] a", 0],
    ["[X] b", 0],
    ["[ ] a", 1],
  ]);
});

test("a copy is plain text or Markdown, with no ID in it", () => {
  const tree = org(
    "*Rest* it, says [[id:12][Ann]] at [[https://a.org][a]].\n- [X] one\n#+begin_src sh\n  ls\n    -l\n#+end_src",
  );
  expect(plainText(tree)).toBe("Rest it, says Ann at a.\n\n- ☑ one\n\nls\n  -l");
  expect(markdownOf(tree)).toBe("**Rest** it, says Ann at [a](https://a.org).\n\n- [x] one\n\n```sh\nls\n  -l\n```");
});

test("no word is lost, whatever syntax stands around it", () => {
  const bits = [
    "- ",
    "  - ",
    "| ",
    "[[",
    "]]",
    "*",
    "\n",
    "\n\n",
    " word ",
    "#+begin_quote\n",
    "#+end_quote\n",
    "[fn:1] ",
    "** ",
    ":a:\n",
    "1. ",
    "```\n",
  ];
  const before = fc.array(fc.constantFrom(...bits), { maxLength: 14 }).map((parts) => parts.join(""));
  const keeps = fc.property(before, (text) => {
    const shown = plainText(org(`${text}\n\n\nThe end`));
    expect(shown).toContain("The end");
    expect(shown.match(/word/g)?.length).toBe(text.match(/word/g)?.length);
  });
  fc.assert(keeps, { seed: 1, numRuns: 1500 });
});

test("wiki links, and Org links with no brackets, can be followed", () => {
  expect(linksIn(treeOf("Ask [[people/Ines|her]], see ![[beds.png]], not `[[code]]`.", "markdown"))).toEqual([
    { link: "people/Ines", label: "her" },
    { link: "beds.png", label: "beds.png" },
  ]);
  expect(linksIn(treeOf("See id:bees and <file:my map.org>, not =id:code=.", "org")).map(({ link }) => link)).toEqual([
    "id:bees",
    "file:my map.org",
  ]);
});
