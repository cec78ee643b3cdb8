import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applySplices } from "../../../core/formats/splices/splice.ts";
import { formatBlocks, readMarkdown } from "../../../core/formats/markdown/to-org.ts";
import { mergeSections } from "../../../core/features/change/import-sections.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { emacsOutlines } from "../../support/emacs.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const NOTES = "notes/notes.org";
const KNOWLEDGE =
  "* Cooking\n\n- Toast risotto rice for 2 minutes. [[id:0b0e6c7e][source]]\n\n* Home\n\n- Bins go out on Monday\n";
const MARKDOWN = `# What I know

Started in 2024.

## 🍳 cooking

* Toast **risotto** rice for 2 minutes
    * Use a wide pan
* Rest steak for 5 minutes

### Bread

1. Mix
2. Wait

## Shell

Use \`ls -l\`, says [the manual](https://example.org/ls).

\`\`\`sh
## not a section
* not a headline
\`\`\`

| Key | Does |
|-----|------|
| C-r | search |

- bins go out on Monday.
`;

const org = (markdown: string) => formatBlocks(readMarkdown(markdown).blocks).replaceAll("\u200B", "");
const withoutDrawers = (text: string) => text.replaceAll(/:PROPERTIES:\n[^]*?:END:\n/g, "");

function preview(sandbox: Sandbox, content: string | Buffer) {
  const path = join(sandbox.home, "knowledge.md");
  writeFileSync(path, content);
  return sandbox.run("import", { path });
}

async function imported(sandbox: Sandbox, content: string | Buffer) {
  await sandbox.run("confirm", { token: (await preview(sandbox, content)).candidates[0]!.token });
  return withoutDrawers(sandbox.read(NOTES));
}

describe("import", () => {
  it("merges sections, repeats no fact and keeps every other line", async () => {
    const sandbox = await testSandbox({ files: { [NOTES]: KNOWLEDGE } });
    const { candidates } = await preview(sandbox, MARKDOWN);
    expect(candidates).toMatchObject([{ file: NOTES, after: expect.stringContaining("- Rest steak for 5 minutes") }]);
    expect(sandbox.read(NOTES)).toBe(KNOWLEDGE);
    expect(await imported(sandbox, MARKDOWN)).toBe(`* Cooking

- Toast risotto rice for 2 minutes. [[id:0b0e6c7e][source]]
  - Use a wide pan
- Rest steak for 5 minutes

** Bread

1. Mix
2. Wait

* Home

- Bins go out on Monday

* What I know

Started in 2024.

* Shell

Use ~ls -l~, says [[https://example.org/ls][the manual]].

#+begin_src sh
## not a section
,* not a headline
#+end_src

| Key | Does |
|---+---|
| C-r | search |

`);
    const [outline] = emacsOutlines([sandbox.path(NOTES)]);
    expect(outline?.headlines.map(({ title }) => title)).toEqual(["Cooking", "Bread", "Home", "What I know", "Shell"]);
    expect((await preview(sandbox, MARKDOWN)).candidates).toEqual([]);
  });

  it("can be undone, keeping a fact that was since added to an imported section", async () => {
    const sandbox = await testSandbox({ files: { [NOTES]: KNOWLEDGE } });
    await imported(sandbox, MARKDOWN);
    sandbox.write(NOTES, `${sandbox.read(NOTES)}- mine\n`);
    await sandbox.run("undo", {});
    expect(withoutDrawers(sandbox.read(NOTES)).replaceAll(/\n+/g, "\n")).toBe(
      `${KNOWLEDGE}* Shell\n- mine\n`.replaceAll(/\n+/g, "\n"),
    );
  });

  it("reads Windows line ends, a BOM, UTF-16 and tabs like a clean file", async () => {
    const windows = `\uFEFF${MARKDOWN.replaceAll("\n", "\r\n").replace("    *", "\t*")}`;
    const sandbox = await testSandbox();
    const shown = async (content: string | Buffer) => (await preview(sandbox, content)).candidates[0]?.after;
    const clean = await shown(MARKDOWN);
    expect([await shown(windows), await shown(Buffer.from(windows, "utf16le"))]).toEqual([clean, clean]);
  });

  it("keeps a private section apart from a public one of the same name", async () => {
    const sandbox = await testSandbox({ files: { [NOTES]: KNOWLEDGE } });
    const text = await imported(sandbox, "## Home\n- The safe code is 9911\n- Do not share @personal\n");
    expect(text).toBe(`${KNOWLEDGE}\n* Home :@personal:\n\n- The safe code is 9911\n- Do not share @personal\n\n`);
  });

  it("refuses a token once the import would add something else than it showed", async () => {
    const sandbox = await testSandbox({ files: { [NOTES]: KNOWLEDGE } });
    const { candidates } = await preview(sandbox, MARKDOWN);
    sandbox.write(NOTES, "* Cooking\n");
    await expect(sandbox.run("confirm", { token: candidates[0]!.token })).rejects.toMatchObject({
      code: "stale-token",
    });
  });

  it("names what is wrong with a file that it cannot take", async () => {
    const sandbox = await testSandbox();
    await expect(sandbox.run("import", { path: join(sandbox.home, "none.md") })).rejects.toMatchObject({
      code: "missing",
    });
    await expect(preview(sandbox, Buffer.from("caf\xE9", "latin1"))).rejects.toMatchObject({ code: "encoding" });
    await expect(preview(sandbox, "a\0b")).rejects.toMatchObject({ code: "not-markdown" });
    await expect(preview(sandbox, "a".repeat(6e6))).rejects.toMatchObject({ code: "too-large" });
    expect((await preview(sandbox, "")).candidates).toEqual([]);
  });

  it("loses no word and makes no Org syntax, whatever the lines are", async () => {
    const { memex } = await testSandbox({ init: false });
    const lead = fc.constantFrom(
      "",
      "",
      "- ",
      "  * ",
      "\t+ ",
      "1. ",
      "- [x] ",
      "> ",
      "## ",
      "### TODO ",
      "    ",
      "| ",
      "#+TODO: ",
      "** ",
      "```",
      "- ```",
      ":ID: ",
    );
    const odd = fc.constantFrom("", "---", "|---|", "```", "===", ":END:", "#+end_src", "[[shell:ls]]", "[x](elisp:y)");
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.tuple(lead), odd), { maxLength: 14 }), (parts) => {
        const lines = parts.map((part, at) => (typeof part === "string" ? part : `${part[0]}w${at}w`));
        const root = readMarkdown(lines.join("\n"));
        const base = scanOrg("* Old\n");
        const sections = [{ ...root, title: root.title || "Top", children: [] }, ...root.children];
        const doc = scanOrg(applySplices(base.text, mergeSections(memex, base, sections, false).splices));
        for (const word of lines.join(" ").match(/w\d+w/g) ?? []) expect(doc.text).toContain(word);
        expect(doc.declaresKeywords).toBe(false);
        expect(
          doc.headlines.slice(1).every(({ todo, drawer }) => todo === null && drawer?.properties.length === 1),
        ).toBe(true);
        expect(doc.text).not.toMatch(/\[\[(?:shell|elisp):/);
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});

describe("Markdown", () => {
  it.each([
    ["*soft* and __hard one__, ~~gone~~", "/soft/ and *hard one*, +gone+\n"],
    ["snake_case_name, 2 * 3 * 4, __init__ and \\*stars\\*", "snake_case_name, 2 * 3 * 4, __init__ and *stars*\n"],
    ["https://example.org/a_b_c and <https://example.org>", "https://example.org/a_b_c and https://example.org\n"],
    ["![a cat](img/cat%201.png) [run](javascript:go)", "[[file:img/cat 1.png][a cat]] run (javascript:go)\n"],
    ["[docs][d]\n\n[d]: https://example.org", "[[https://example.org][docs]]\n\n[d]: https://example.org\n"],
    ["- a fact that\nwraps\n- [x] done", "- a fact that wraps\n- [X] done\n"],
    ["- code:\n  ```\n  a\n  ```", "- code:\n  #+begin_example\n  a\n  #+end_example\n"],
    [
      "|a|b|\n|-|-|\n|`ls \\| wc`|[[Pipes\\|see pipes]]|\n|x \\| y||",
      "| a | b |\n|---+---|\n| ~ls ∣ wc~ | [[Pipes][see pipes]] |\n| x \\vert{} y |  |\n",
    ],
    ["> quoted\n> twice", "#+begin_quote\nquoted\ntwice\n#+end_quote\n"],
    ["---\ntags: [a]\n---\ntext", "#+begin_example\ntags: [a]\n#+end_example\n\ntext\n"],
  ])("%j reads as Org", (markdown, expected) => {
    expect(org(markdown)).toBe(expected);
  });

  it("takes underlined, closed and unspaced headings as sections", () => {
    const { title, children } = readMarkdown("Title\n=====\n\nOne\n---\n\n## Two ##\n##Three\n#hashtag\n");
    expect([title, ...children.map((child) => child.title)]).toEqual(["Title", "One", "Two", "Three"]);
  });
});
