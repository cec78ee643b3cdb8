import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applySplices, type Splice, spliceBetween } from "../../../core/formats/splices/splice.ts";
import { replay } from "../../../core/features/history/replay.ts";
import { hunksOf } from "../../../core/vault/action-log.ts";
import { sha256 } from "../../../core/vault/source.ts";

const RUNS = { seed: 7, numRuns: 400 };

function write(before: string, splices: Splice[]) {
  const after = applySplices(before, splices);
  const written = {
    file: "a.org",
    before: sha256(before),
    after: sha256(after),
    hunks: hunksOf(before, splices),
  };
  const run = (direction: "undo" | "redo", text: string) => {
    const found = replay(written, direction, text);
    return found && applySplices(text, found);
  };
  return { after, undo: (text: string) => run("undo", text), redo: (text: string) => run("redo", text) };
}

const change = (before: string, after: string) => write(before, spliceBetween(before, after));

type Sections = { title: string; facts: string[] }[];

const DRAWER = ":PROPERTIES:\n:CREATED:  [2026-04-13 Mon 18:41]\n:END:\n";
const render = (sections: Sections, eol = "\n") =>
  `#+TITLE: Notes\n\n${sections
    .map(({ title, facts }) => `* ${title}\n${DRAWER}\n${facts.map((fact) => `- ${fact}\n`).join("")}\n`)
    .join("")}`.replaceAll("\n", eol);

const sectionsOf = (sizes: number[]): Sections =>
  sizes.map((size, at) => ({ title: `Topic ${at}`, facts: Array.from({ length: size }, (_, n) => `fact ${at}.${n}`) }));

const step = fc.record({
  op: fc.constantFrom("add", "drop", "reword", "section", "unsection"),
  at: fc.nat(),
  n: fc.nat(),
});

/** One change to the section at `index`. `name` keeps the action's new lines apart from the user's. */
function changed(sections: Sections, index: number, { op, n }: { op: string; n: number }, name: string): Sections {
  return sections.flatMap((section, at) => {
    if (at !== index) return [section];
    const { title, facts } = section;
    if (op === "section") return [section, { title: `New ${name}`, facts: [`first of ${name}`] }];
    if (op === "unsection") return [];
    const replacement = op === "drop" ? [] : [`words of ${name}`];
    return [{ title, facts: facts.toSpliced(n % facts.length, op === "add" ? 0 : 1, ...replacement) }];
  });
}

const lines = (text: string | null) => text?.split(/\r?\n/).flatMap((line) => line.trim().replace(/\s+/, " ") || []);

describe("a write and its inverse", () => {
  it("restore any text exactly, for any splices, and the write can be made again", () => {
    const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r\n", "* ", "é", "😀", "\uFEFF"), maxLength: 60 });
    fc.assert(
      fc.property(text, fc.array(fc.tuple(fc.nat(8), fc.nat(8), text), { maxLength: 4 }), (before, cuts) => {
        let at = 0;
        const splices = cuts.map(([skip, length, added]) => {
          const start = Math.min(before.length, at + skip);
          return { start, end: (at = Math.min(before.length, start + length)), text: added };
        });
        const { after, undo, redo } = write(before, splices);
        expect(undo(after)).toBe(before);
        expect(redo(before)).toBe(after);
      }),
      RUNS,
    );
  });

  const sizes = fc.array(fc.integer({ min: 2, max: 5 }), { minLength: 2, maxLength: 6 });

  it("keep a later edit to another section, with either line ending", () => {
    fc.assert(
      fc.property(sizes, step, step, fc.constantFrom("\n", "\r\n"), (counts, ours, theirs, eol) => {
        const base = sectionsOf(counts);
        const mine = ours.at % base.length;
        const other = (mine + 1 + (theirs.at % (base.length - 1))) % base.length;
        const edit = (sections: Sections) =>
          changed(
            sections,
            sections.findIndex(({ title }) => title === `Topic ${other}`),
            theirs,
            "the user",
          );
        const written = changed(base, mine, ours, "Memex");
        const start = render(base.slice(0, mine)).replaceAll("\n", eol).length;
        const [before, after] = [render(base, eol), render(written, eol)];
        const tail = render(base.slice(mine + 1), eol).length - render([], eol).length;
        const { undo, redo } = write(before, [
          { start, end: before.length - tail, text: after.slice(start, after.length - tail) },
        ]);
        // Two new sections at one place may come in either order.
        const sorted = (text: string | null) => text?.split(/^(?=\* )/m).sort();
        expect(sorted(undo(render(edit(written), eol)))).toEqual(sorted(render(edit(base), eol)));
        expect(sorted(redo(render(edit(base), eol)))).toEqual(sorted(render(edit(written), eol)));
      }),
      RUNS,
    );
  });

  it("find their lines again after Orgzly has laid the file out anew", () => {
    const churn = (text: string) => text.replaceAll("\n\n", "\n").replaceAll(/^:/gm, "  :").replaceAll(":  [", ": [");
    fc.assert(
      fc.property(sizes, step, (counts, ours) => {
        const base = sectionsOf(counts);
        const { after, undo } = change(render(base), render(changed(base, ours.at % base.length, ours, "Memex")));
        expect(lines(undo(churn(after)))).toEqual(lines(render(base)));
      }),
      RUNS,
    );
  });
});

describe("undoing in a file that has changed", () => {
  it("refuses when the written line was reworded", () => {
    const { undo } = change("* A\n- one\n", "* A\n- one\n- two\n");
    expect(undo("* A\n- one\n- two or three\n")).toBeNull();
  });

  it("never takes a twin of the written line for it", () => {
    const { undo } = change("* A\n- milk\n* B\n- eggs\n", "* A\n- milk\n* B\n- eggs\n- milk\n");
    expect(undo("* A\n- milk\n* B\n- eggs\n- oat milk\n")).toBeNull();
    expect(undo("* Z\n* A\n- milk\n* B\n- eggs\n- milk\n")).toBe("* Z\n* A\n- milk\n* B\n- eggs\n");
  });

  it("follows a fact with a source link to the section that the user moved it to", () => {
    const fact = "- two [[id:0b0e6c7e-5a55][source]]\n";
    const { undo } = change("* A\n- one\n* B\n- three\n", `* A\n- one\n${fact}* B\n- three\n`);
    expect(undo(`* A\n- one\n* B\n- three\n${fact}`)).toBe("* A\n- one\n* B\n- three\n");
  });

  it("keeps a new section's headline when something else has been put under it", () => {
    const { after, undo } = change("* A\n- one\n\n", `* A\n- one\n\n* B\n${DRAWER}\n- two\n\n`);
    expect(undo(after.replace("- two\n", "- two\n- mine\n"))).toBe(`* A\n- one\n\n* B\n${DRAWER}\n- mine\n\n`);
  });

  it("keeps a drawer that has gained a line, and refuses an item or a block that has", () => {
    const drawn = change("* A\n", `* A\n${DRAWER}`);
    expect(drawn.undo(drawn.after.replace(":END:", ":ID: mine\n:END:"))).toBe("* A\n:PROPERTIES:\n:ID: mine\n:END:\n");
    expect(change("- one\n", "- one\n- two\n").undo("- one\n- two\n  - mine\n")).toBeNull();
    const coded = change("* A\n", "* A\n#+begin_src sh\nls\n#+end_src\n");
    expect(coded.undo(coded.after.replace("ls\n", "ls\npwd\n"))).toBeNull();
  });

  it("puts a section back after what was since added to the one above it", () => {
    const { undo } = change("* A\n- one\n* B\n- two\n* C\n", "* A\n- one\n* C\n");
    expect(undo("* A\n- one\n- mine\n** Mine\n* C\n")).toBe("* A\n- one\n- mine\n** Mine\n* B\n- two\n* C\n");
  });

  it("does not put a fact into another section when its own is gone", () => {
    const { undo } = change("* A\n- one\n* B :@personal:\n- secret\n* C\n", "* A\n- one\n* B :@personal:\n* C\n");
    expect(undo("* A\n- one\n* C\n")).toBeNull();
  });

  it("takes back a change in the middle of a very long line", () => {
    const before = `* A\n${"left ".repeat(90)}old${" right".repeat(90)}\n`;
    const at = before.indexOf("old");
    const { after, undo } = write(before, [{ start: at, end: at + 3, text: "new" }]);
    expect(undo(`${after}* B\n`)).toBe(`${before}* B\n`);
  });

  it("keeps a byte order mark and a missing final newline", () => {
    const { undo } = change("\uFEFF- one\n- two", "\uFEFF- one\n");
    expect(undo("\uFEFF- zero\n- one")).toBe("\uFEFF- zero\n- one\n- two");
  });
});
