import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addLogLines, setKeyword, setProperties, setTags } from "../../../core/formats/splices/headline.ts";
import { subtreeText } from "../../../core/formats/splices/insert.ts";
import { applySplices, invertSplices, spliceBetween } from "../../../core/formats/splices/splice.ts";
import { checkEdit, findSideEffect } from "../../../core/formats/splices/verify.ts";
import { drawers } from "../../../core/formats/org/body.ts";
import { property } from "../../../core/formats/org/document.ts";
import { stateLine } from "../../../core/formats/org/format.ts";
import { DEFAULT_KEYWORDS } from "../../../core/formats/org/keywords.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { hunksOf } from "../../../core/vault/action-log.ts";
import { editedSource, sourceOf } from "../../../core/vault/source.ts";
import { awkwardText, orgFile } from "../../support/org-arbitraries.ts";

const logLine = stateLine("DONE", "NEXT", new Date(2026, 3, 14, 9, 2));

test("splices and their inverse restore any text", () => {
  const restores = fc.property(awkwardText, fc.array(fc.nat()), awkwardText, (text, numbers, insert) => {
    const cuts = numbers.map((number) => number % (text.length + 1)).sort((a, b) => a - b);
    const splices = cuts.flatMap((end, at) => (at % 2 ? [{ start: cuts[at - 1]!, end, text: insert.slice(at) }] : []));
    expect(applySplices(applySplices(text, splices), invertSplices(text, splices))).toBe(text);
  });
  fc.assert(restores, { seed: 7, numRuns: 1000 });
});

test("the splice between two texts turns one into the other", () => {
  const turns = fc.property(awkwardText, awkwardText, awkwardText, (shared, a, b) => {
    const [before, after] = [shared + a + shared, shared + b + shared];
    expect(applySplices(before, spliceBetween(before, after))).toBe(after);
  });
  fc.assert(turns, { seed: 8, numRuns: 1000 });
});

test("an edit to an entry changes only its own bytes, whatever the BOM, line endings, indentation or last line", () => {
  const ownBytes = fc.property(orgFile, fc.nat(), awkwardText, (text, pick, value) => {
    const doc = scanOrg(text);
    const at = pick % doc.headlines.length;
    const headline = doc.headlines[at]!;
    const splices = [
      setKeyword(doc, headline, "WAITING"),
      setTags(doc, headline, [...headline.tags, "new"]),
      ...setProperties(doc, headline, { ADDED: value }),
      addLogLines(doc, headline, [logLine]),
    ];
    const written = applySplices(text, splices);
    const after = scanOrg(written);
    const edited = after.headlines[at]!;
    expect(findSideEffect(doc, after, splices)).toBeNull();
    expect(edited).toMatchObject({ todo: "WAITING", title: headline.title, tags: [...headline.tags, "new"] });
    expect(property(edited, "ADDED")).not.toBeNull();
    expect(drawers(after, edited).map(({ name }) => name)).toEqual(["LOGBOOK"]);

    expect(written.slice(0, edited.start)).toBe(text.slice(0, headline.start));
    expect(written.slice(edited.end)).toBe(text.slice(headline.end));
    expect(written.endsWith("\n")).toBe(text.endsWith("\n"));
    const lines = written.slice(edited.lineEnd, edited.end).split(doc.eol);
    expect(lines.join("")).not.toMatch(/[\r\n]/);
    const kept = text.slice(headline.lineEnd, headline.end).split(doc.eol).filter(Boolean);
    expect(kept.filter((line) => !lines.includes(line))).toEqual([]);
    expect(applySplices(written, invertSplices(text, splices))).toBe(text);
  });
  fc.assert(ownBytes, { seed: 9, numRuns: 1500 });
});

test("new lines take the indentation of the entry's drawer, and the newest log line goes first", () => {
  const doc = scanOrg("* NEXT a\n  :properties:\n  :ID: 1\n  :end:\n  :LOGBOOK:\n  - older\n  :END:\n");
  const headline = doc.headlines[0]!;
  const splices = [
    ...setProperties(doc, headline, { ID: "2", AUTHOR: "Tester" }),
    addLogLines(doc, headline, [logLine]),
  ];
  expect(applySplices(doc.text, splices)).toBe(
    '* NEXT a\n  :properties:\n  :ID:       2\n  :AUTHOR:   Tester\n  :end:\n  :LOGBOOK:\n  - State "DONE"       from "NEXT"       [2026-04-14 Tue 09:02]\n  - older\n  :END:\n',
  );
});

test("a moved subtree keeps its text and its shape", () => {
  const doc = scanOrg("* a\r\n** b\r\n*bold*\r\n*** c");
  expect(subtreeText(doc, doc.headlines[1]!, 1)).toBe("* b\n*bold*\n** c\n");
});

test.each([
  ["* TODO a\n* b\n", { start: 9, end: 9, text: "#+TODO: X | Y\n" }, "keywords"],
  [":PROPERTIES:\n:ID: 1\n:END:\n", { start: 0, end: 0, text: "text\n" }, "drawer"],
  ["* a\ntext\n* b\n", { start: 8, end: 9, text: "" }, "line 3"],
])("a splice with a side effect on %j is noticed", (text, splice, effect) => {
  expect(findSideEffect(scanOrg(text), scanOrg(applySplices(text, [splice])), [splice])).toContain(effect);
});

const inserted = fc.oneof(awkwardText, fc.constantFrom("", "\n", "*", "\n#+TODO: A\n", "\n#+begin_src\n", ":END:\n"));
const editedFile = fc
  .tuple(orgFile, fc.array(fc.tuple(fc.nat(), fc.nat(40), inserted), { minLength: 1, maxLength: 2 }))
  .map(([text, chosen]) => {
    let floor = 0;
    const splices = chosen.map(([place, length, added]) => {
      const start = floor + (place % (text.length - floor + 1));
      floor = Math.min(start + length, text.length);
      return { start, end: floor, text: added };
    });
    return { text, splices, after: applySplices(text, splices) };
  });

test("reading only the entries near an edit finds the same side effects as reading the whole file", () => {
  const agrees = fc.property(editedFile, ({ text, splices, after }) => {
    const whole = findSideEffect(scanOrg(text), scanOrg(after), splices);
    expect(checkEdit(text, DEFAULT_KEYWORDS, { splices })).toBe(whole);
  });
  fc.assert(agrees, { seed: 11, numRuns: 5000 });
});

test("what is remembered of an edited file is what reading it would give", () => {
  const agrees = fc.property(editedFile, ({ text, splices, after }) => {
    // Spreading reads the hash, as the writer has by then.
    const remembered = editedSource({ ...sourceOf("a.org", Buffer.from(text)) }, splices);
    expect({ ...remembered }).toEqual({ ...sourceOf("a.org", Buffer.from(after)) });
  });
  fc.assert(agrees, { seed: 12, numRuns: 2000 });
});

test("a hash that is carried through appends is that of the whole file, and the older ones stay as they were", () => {
  const agrees = fc.property(orgFile, fc.array(inserted, { maxLength: 4 }), (start, additions) => {
    const versions = [sourceOf("a.org", Buffer.from(start))];
    for (const text of additions) {
      const last = { ...versions.at(-1) };
      if (!last.unwritable)
        versions.push(editedSource(last, [{ start: last.text.length, end: last.text.length, text }]));
    }
    for (const { hash, bytes } of versions) expect(hash).toBe(createHash("sha256").update(bytes).digest("hex"));
  });
  fc.assert(agrees, { seed: 14, numRuns: 1000 });
});

test("a journal's hunks quote the edited text at their place", () => {
  const quotes = fc.property(editedFile, ({ text, splices, after }) => {
    const hunks = hunksOf(text, splices);
    for (const { at, lead, added, trail } of hunks) {
      expect(lead + added + trail).toBe(after.slice(Math.max(0, at - 200), at + added.length + 200));
    }
    const undoing = hunks.map(({ at, added, removed }) => ({ start: at, end: at + added.length, text: removed }));
    expect(applySplices(after, undoing)).toBe(text);
  });
  fc.assert(quotes, { seed: 13, numRuns: 2000 });
});
