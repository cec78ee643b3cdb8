import fc from "fast-check";
import { expect, it } from "vitest";
import { mergeFile } from "../../../core/formats/merge/file.ts";
import { mergeOrgFiles } from "../../../core/formats/merge/org.ts";
import { drawers } from "../../../core/formats/org/body.ts";
import { property } from "../../../core/formats/org/document.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../../core/formats/org/keywords.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { seededRandom } from "../../support/random.ts";
import { Editor, type Folder, wordsIn } from "./random-edits.ts";

const merge = (base: Folder, a: Folder, b: Folder) => mergeOrgFiles(base, a, b, { keywords }).files;

function edited(folder: Folder, editor: Editor, count: number): Folder {
  const copy = new Map(folder);
  for (let done = 0; done < count; done++) editor.edit(copy);
  return copy;
}

function law(check: (base: Folder, ours: Folder, theirs: Folder, merged: Folder) => void) {
  const edits = fc.integer({ min: 1, max: 8 });
  const holds = fc.property(fc.nat(), edits, edits, (seed, ourEdits, theirEdits) => {
    const random = seededRandom(seed);
    const empty = new Map(["a.org", "b.org"].map((file) => [file, "#+TITLE: Notes\n"]));
    const base = edited(empty, new Editor("o", random), 20);
    const [ours, theirs] = [
      edited(base, new Editor("a", random), ourEdits),
      edited(base, new Editor("b", random), theirEdits),
    ];
    check(base, ours, theirs, merge(base, ours, theirs));
  });
  fc.assert(holds, { seed: 5, numRuns: 300 });
}

function entriesIn(folder: Folder) {
  return [...folder.values()].flatMap((text) => {
    const doc = scanOrg(text);
    return doc.headlines.map((headline) => ({ doc, headline, text: text.slice(headline.start, headline.end) }));
  });
}

it("loses nothing that either side typed, or that both kept", () => {
  law((base, ours, theirs, merged) => {
    const [old, a, b, found] = [wordsIn(base), wordsIn(ours), wordsIn(theirs), wordsIn(merged)];
    const due = [...a, ...b].filter((word) => !old.has(word) || (a.has(word) && b.has(word)));
    expect(due.filter((word) => !found.has(word))).toEqual([]);
  });
});

it("doubles no ID, and no entry that has one or has kept its title", () => {
  law((base, ours, theirs, merged) => {
    const ids = entriesIn(merged).flatMap(({ headline }) => property(headline, "ID") ?? []);
    expect(ids).toEqual([...new Set(ids)]);
    const titles = (folder: Folder) =>
      entriesIn(folder).flatMap(({ headline }) => (headline.tags.includes("conflict") ? [] : [headline.title]));
    expect(titles(merged)).toEqual([...new Set(titles(merged))]);
    const known = new Set([base, ours, theirs].flatMap(titles));
    expect(titles(merged).filter((title) => !known.has(title))).toEqual([]);
  });
});

it("writes valid Org: every drawer is closed and in its place, with one line ending", () => {
  law((_base, _ours, _theirs, merged) => {
    for (const { doc, headline, text } of entriesIn(merged)) {
      expect(drawers(doc, headline).map(({ name }) => name)).toEqual(text.includes(":LOGBOOK:") ? ["LOGBOOK"] : []);
      expect(headline.drawer !== null).toBe(text.includes(":PROPERTIES:"));
      expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([doc.eol]));
    }
  });
});

it("gives the same result on both devices", () => {
  law((base, ours, theirs, merged) => expect(merge(base, theirs, ours)).toEqual(merged));
});

it("changes nothing when merged again", () => {
  law((base, ours, theirs, merged) => {
    expect(merge(base, merged, merged)).toEqual(merged);
    for (const side of [ours, theirs]) expect(merge(side, side, merged)).toEqual(merged);
  });
});

it("leaves private whatever was typed into a private entry", () => {
  const privacy = new Privacy([]);
  const wordsWhere = (folder: Folder, secret: boolean) =>
    wordsIn(
      new Map(
        entriesIn(folder).flatMap(({ doc, headline, text }) =>
          privacy.covers(doc, headline) === secret ? [[text, text]] : [],
        ),
      ),
    );
  law((base, ours, theirs, merged) => {
    const typed = [ours, theirs]
      .flatMap((side) => [...wordsWhere(side, true)])
      .filter((word) => !wordsIn(base).has(word));
    expect(typed.filter((word) => wordsWhere(merged, false).has(word))).toEqual([]);
  });
});

it("keeps the bytes of one side when the other changed only a new last entry", () => {
  law((base, ours) => {
    const [old, text] = [base.get("a.org")!, ours.get("a.org")!];
    const merged = mergeFile(
      "a.org",
      `${old}* End${scanOrg(old).eol}`,
      `${text}* End${scanOrg(text).eol}`,
      `${old}* DONE End${scanOrg(old).eol}`,
      keywords,
    );
    expect(merged).toBe(`${text}* DONE End${scanOrg(text).eol}`);
  });
});

it("loses no word of any text, however little it is like Org", () => {
  const syntax = [
    "* ",
    "** ",
    "*** TODO ",
    "",
    "- ",
    ":PROPERTIES:",
    ":LOGBOOK:",
    ":END:",
    ":ID: 1",
    "#+begin_src",
    "#+end_src",
    "DEADLINE: ",
    ":K: ",
    "CLOSED: [2026-01-01] ",
    " ",
  ];
  const lines = fc.array(fc.record({ text: fc.constantFrom(...syntax), keep: fc.nat(7) }), { maxLength: 30 });
  const holds = fc.property(lines, (rows) => {
    const version = (bit: number) =>
      rows.map(({ text, keep }, at) => (keep & bit ? `${text}${text.endsWith(" ") ? `wa${at}x` : ""}\n` : "")).join("");
    const merged = mergeFile("a.org", version(1), version(2), version(4), keywords)!;
    const due = rows.flatMap(({ text, keep }, at) =>
      text.endsWith(" ") && [2, 4, 6, 7].includes(keep) ? [`wa${at}x`] : [],
    );
    expect(due.filter((word) => !merged.includes(word))).toEqual([]);
  });
  fc.assert(holds, { seed: 5, numRuns: 2000 });
});
