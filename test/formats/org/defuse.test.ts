import fc from "fast-check";
import { expect, test } from "vitest";
import { appendEntries } from "../../../core/formats/splices/insert.ts";
import { applySplices } from "../../../core/formats/splices/splice.ts";
import { bodyText, drawers } from "../../../core/formats/org/body.ts";
import { escapeBody, escapeInline, escapeTitle, unescapeOrg } from "../../../core/formats/org/defuse.ts";
import { formatEntry } from "../../../core/formats/org/format.ts";
import { DEFAULT_KEYWORDS } from "../../../core/formats/org/keywords.ts";
import { findLinks, formatLink } from "../../../core/formats/org/links.ts";
import { outline } from "../../../core/formats/org/outline.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { emacs, emacsOutlines } from "../../support/emacs.ts";
import { awkwardText, orgFile } from "../../support/org-arbitraries.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const entryOf = (text: string) =>
  formatEntry({ level: 1, title: text, body: text, properties: { NOTE: text } }, DEFAULT_KEYWORDS);

test("any text, added to any file, yields exactly one plain entry and changes nothing else", () => {
  const oneEntry = fc.property(orgFile, awkwardText, (file, text) => {
    const before = scanOrg(file);
    const after = scanOrg(applySplices(file, [appendEntries(before, entryOf(text))]));
    const { headlines, ...settings } = outline(after);
    expect({ ...settings, headlines: headlines.slice(0, -1) }).toEqual(outline(before));
    expect(after.title).toBe(before.title);
    const added = after.headlines.at(-1)!;
    expect(added).toMatchObject({ level: 1, todo: null, priority: null, commented: false, tags: [], planning: null });
    expect(added.drawer?.properties.map(({ key }) => key)).toEqual(["NOTE"]);
    expect(drawers(after, added)).toEqual([]);
    expect(bodyText(after, added).trim()).toBe(unescapeOrg(escapeBody(text)).trim());
  });
  fc.assert(oneEntry, { seed: 3, numRuns: 1500 });
});

test("defusing adds only escapes, and defusing again adds none", () => {
  const plain = awkwardText.filter((text) => !/[^\P{Cc}\n\t]|\p{Cs}|\u200B/u.test(text));
  const verbatim = fc.property(plain, (text) => {
    expect(unescapeOrg(escapeBody(text))).toBe(text);
    expect(escapeBody(escapeBody(text))).toBe(escapeBody(text));
  });
  fc.assert(verbatim, { seed: 4, numRuns: 500 });
});

test("ordinary writing is left exactly as it is", () => {
  const text =
    "My shell: zsh. Deadline: soon.\n- [ ] a *bold* item\n| a | b |\n# 1 pick\nhttps://example.org/a?b=c#d 10:30";
  expect(escapeBody(text)).toBe(text);
  expect(escapeTitle("TODOS for 9:30:", DEFAULT_KEYWORDS)).toBe("TODOS for 9:30:");
});

test("control characters become visible, so that Emacs and git still see a text file", () => {
  expect(escapeInline("a\0b\u001Bc")).toBe("a␀b␛c");
});

test("no target or label breaks out of its link", () => {
  const oneLink = fc.property(awkwardText, awkwardText, (target, label) => {
    const link = formatLink(`file:x${target}`, label);
    expect(findLinks(link)).toMatchObject([{ start: 0, end: link.length }]);
  });
  fc.assert(oneLink, { seed: 5, numRuns: 1000 });
});

test("real Emacs finds no code, block, drawer, keyword or local variable in defused text", async () => {
  const texts = fc.sample(awkwardText, { seed: 6, numRuns: 300 });
  const box = await testSandbox({
    init: false,
    files: { "all.org": `${texts.map(entryOf).join("")}${entryOf("x\n# Local Variables:\n# mode: text\n# End:")}` },
  });
  const [read] = emacsOutlines([box.path("all.org")]);
  expect(read).toMatchObject({ keywords: DEFAULT_KEYWORDS.all, filetags: [] });
  expect(read!.headlines.map(({ todo, tags, priority }) => [todo, tags, priority])).toEqual(
    Array.from({ length: 301 }, () => [null, [], null]),
  );
  const survey = `(princ (format "%s %s" major-mode (org-element-map (org-element-parse-buffer)
    '(link keyword drawer src-block inline-src-block diary-sexp planning timestamp)
    (lambda (e) (pcase (org-element-type e)
      ('link (car (member (org-element-property :type e) '("elisp" "shell"))))
      ('timestamp (and (eq (org-element-property :type e) 'diary) 'diary))
      (other other))))))`;
  expect(emacs(["-Q", box.path("all.org"), "--eval", survey])).toBe("org-mode nil");
});
