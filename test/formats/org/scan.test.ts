import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bodyText, drawers, entryText } from "../../../core/formats/org/body.ts";
import { descendants } from "../../../core/formats/org/document.ts";
import { findLinks } from "../../../core/formats/org/links.ts";
import { outline } from "../../../core/formats/org/outline.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { parseTimestamp } from "../../../core/formats/org/timestamp.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { sourceOf } from "../../../core/vault/source.ts";
import { emacsOutlines } from "../../support/emacs.ts";
import { orgFile } from "../../support/org-arbitraries.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const cases = packageFile("test/fixtures/org-cases");
const read = (path: string) => outline(scanOrg(sourceOf(path, readFileSync(path)).text));

async function expectEmacsToAgree(texts: readonly (string | Buffer)[]) {
  const box = await testSandbox({
    init: false,
    files: Object.fromEntries(texts.map((text, at) => [`${at}.org`, text])),
  });
  const paths = texts.map((_, at) => box.path(`${at}.org`));
  const references = emacsOutlines(paths);
  for (const [at, path] of paths.entries()) expect(read(path), JSON.stringify(texts[at])).toEqual(references[at]);
}

describe("the scanner reads what Emacs reads", () => {
  test.each(readdirSync(cases))("in the case %s", (name) => {
    const {
      org: _org,
      coding: _coding,
      ...expected
    } = JSON.parse(readFileSync(`${cases}/${name}/expected.json`, "utf8"));
    expect(read(`${cases}/${name}/input.org`)).toEqual(expected);
  });

  test("in further forms of each kind of fault", () =>
    expectEmacsToAgree([
      "",
      "no headline",
      "* \n*\n** :a:\n* TODO [#B]\n*\ttab\n *  indented\n*bold* text\n",
      "* a\n#+SEQ_TODO: A(a) B(b@/!) | C(c!)\n* A x\n#+typ_todo: Ann Bob Gone\n* Gone y\n#+todo: P Q\n* Q z\n* TODO w\n",
      "#+TODO: A B |\n* B x\n",
      "#+TODO: | Z\n#+TODO: ÚKOL | HOTOVO\n* ÚKOL x\n* HOTOVO y\n* Z z\n",
      "#+TODO:\n* TODO x\n",
      "#+begin_src org\n#+TODO: A | B\n#+FILETAGS: :no:\n#+end_src\n* A x\n",
      "#+begin_quote\n#+TODO: A | B\n#+end_quote\n* A x\n",
      "#+begin_example\n#+TODO: A | B\n* A x\n#+end_example\n",
      "#+BEGIN_SRC\n#+end_example\n#+TODO: A | B\n#+END_SRC \n  #+FILETAGS: a b:c\n#+filetags: :a:\n* A x :b:\n** y :a:\n*** z\n",
      "# comment\n#\n:PROPERTIES:\n:ID: x\n:END:\n* a\n",
      "\n:PROPERTIES:\n:ID: x\n:END:\n* a\n",
      "#+TITLE: t\n:PROPERTIES:\n:ID: x\n:END:\n",
      "* a\n\n:PROPERTIES:\n:ID: x\n:END:\n* b\n:PROPERTIES:\nstray\n:END:\n* c\n:PROPERTIES:\n:ID: x\n* d\n:END:\n",
      "* a\n:PROPERTIES:\n:A+: 1\n:a:b: c: d  \n:EMPTY:\n:BLANK:  \n:A: 2\n:END:\n* b\n:PROPERTIES:\n:K:\tv\n:END:\n",
      "* a\n:PROPERTIES:\n:END:\nSCHEDULED: <2026-01-02 Fri>\n* b\n\nDEADLINE: <2026-01-02 Fri>\n",
      "* a\n CLOSED: [2026-01-02 Fri 10:00] SCHEDULED:<2026-01-02 金 9:00-10:30 .+1d>\n* b\nSCHEDULED: soon\n:PROPERTIES:\n:A: 1\n:END:\n",
      "* a\nSCHEDULED: <2026-01-02 Fri>--<2026-01-04 Sun> DEADLINE: [2026-01-09]\n* b\nSCHEDULED: <%%(diary-float t 4 2)>\n",
      "* b\nDEADLINE: <tomorrow>\n* c\nSCHEDULED: <2026-01-02> SCHEDULED: <2026-01-03>\n",
      "* [#1] a\n* [#a] b\n* [#AB] c\n* TODO [#A]d\n* [#A] TODO e\n* TODO COMMENT f\n* COMMENT\n* todo g\n* TODO\th\n",
      "* a :b: c\n* a:b:\n* a\t:b:\t\n* a :b::c:\n* a :::\n* a :é:ß:я:हिन्दी:\n* a :🌱:\n* a :b: :c:\n* a\u00A0:b:\n* a :x:x:\n",
      "*** deep :a:\n* top :b:\n**** skip :c:\n** back\n",
      "* TODO a :b:\r* c\r",
      Buffer.from("\uFEFF* TODO é :a:\r\n", "utf16le"),
    ]));

  test("in generated files", () => expectEmacsToAgree(fc.sample(orgFile, { seed: 1, numRuns: 150 })));
});

test("an outline nested thousands deep is read without overflowing the stack", () => {
  const doc = scanOrg(Array.from({ length: 4000 }, (_, at) => `${"*".repeat(at + 1)} TODO x\n`).join(""));
  expect(descendants(doc.headlines[0]!)).toHaveLength(3999);
});

test("an entry's text leaves out drawers, clocks and log lines, but not their likeness inside a block", () => {
  const block = "#+begin_src org\n:NOTE:\n:END:\n#+end_src";
  const doc = scanOrg(
    `#+TITLE: t\n# note\nloose\n* Title\n:LOGBOOK:\n- x\n:END:\n- State "DONE"  from "TODO"  [2026-01-01]\n\nBody\n${block}\n`,
  );
  expect(bodyText(doc, null)).toBe("loose");
  expect(entryText(doc, doc.headlines[0]!)).toBe(`Title\nBody\n${block}`);
  expect(drawers(doc, doc.headlines[0]!).map(({ name }) => name)).toEqual(["LOGBOOK"]);
});

test.each(["Mon", "Po", "lun.", "月", "пн", ""])("a timestamp is read with the day name '%s'", (day) => {
  const stamp = parseTimestamp(`[2026-04-13 ${day} 18:40]`.replace("  ", " "));
  expect(stamp).toEqual({
    date: new Date(2026, 3, 13, 18, 40),
    hasTime: true,
    active: false,
    at: Date.UTC(2026, 3, 13, 18, 40),
    rest: "",
    repeater: null,
  });
});

test("a date that does not exist is no timestamp", () => {
  expect(["[2026-02-30 Mon]", "[2026-13-01]", "2026-01-01", "[2026-01-01 Thu 25:00]"].map(parseTimestamp)).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test("a link is found when it wraps over lines", () => {
  expect(findLinks("see [[https://example.org][a long\n  label]] and [[id:1]]")).toMatchObject([
    { target: "https://example.org", label: "a long label" },
    { target: "id:1", label: null },
  ]);
});
