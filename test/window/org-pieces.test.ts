import fc from "fast-check";
import { expect, test } from "vitest";
import { linksIn, type Piece, previewPieces } from "../../renderer/search/org-pieces.ts";

function outline(pieces: readonly Piece[]): string {
  return pieces
    .map((piece) =>
      typeof piece === "string"
        ? piece
        : "link" in piece
          ? `@${piece.label}`
          : `${piece.tag}(${outline(piece.children)})`,
    )
    .join("");
}

test.each([
  ["Some *bold* and ~code~.", "p(Some b(bold) and code(code).)"],
  ["- [X] one\n  - inner\n- two", "ul(li(☑ oneul(li(inner)))li(two))"],
  ["1. first\n2. second", "ol(li(first)li(second))"],
  ["|a| |\n|-+-|\n|b|c|", "table(tr(td(a)td( ))tr(td(b)td(c)))"],
  ["#+begin_src js\nif (a < b) go()\n#+end_src", "pre(if (a < b) go())"],
  ["#+html: <b>x</b>", "p(#+html: <b>x</b>)"],
  [`${"word ".repeat(13)}and\nmore\nshort`, `p(${"word ".repeat(13)}and more\nshort)`],
  [`${"word ".repeat(13)}end\nRelated: x`, `p(${"word ".repeat(13)}end\nRelated: x)`],
  ["Run:\n: make all", "p(Run:\n: make all)"],
])("%j is rendered", (body, expected) => {
  expect(outline(previewPieces(body, "org"))).toBe(expected);
});

test("links keep their whole target, and bare addresses become links", () => {
  const pieces = previewPieces("[[file:a.org::*Head][there]], [[id:12]] and https://example.org/a_b.", "org");
  expect(linksIn(pieces).map(({ link }) => link)).toEqual(["file:a.org::*Head", "id:12", "https://example.org/a_b"]);
});

test("Markdown, and Org that is too long for orga, are shown whole as text", () => {
  expect(outline(previewPieces("# Title\n*word*", "markdown"))).toBe("p(# Title\n*word*)");
  const long = "** TODO A task\n".repeat(2000).trim();
  expect(outline(previewPieces(long, "org"))).toBe(`p(${long})`);
});

test("a last paragraph is shown whatever syntax comes before it", () => {
  const bits = [
    "- ",
    "  - ",
    "| ",
    "[[",
    "]]",
    "*",
    "\n",
    "\n\n",
    "word ",
    "#+begin_quote\n",
    "#+end_quote\n",
    "[fn:1] ",
    "** ",
    ":a:\n",
  ];
  const before = fc.array(fc.constantFrom(...bits), { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(before, (text) => {
      expect(outline(previewPieces(`${text}\n\n\nThe end`, "org"))).toContain("The end");
    }),
    { seed: 1, numRuns: 150 },
  );
});
