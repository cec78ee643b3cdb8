import { describe, expect, it } from "vitest";
import { mergeFile } from "../../../core/formats/merge/file.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../../core/formats/org/keywords.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { entry, layout } from "./entries.ts";
import { merge, mergeAll, mergeOnce, privateTitles, REASON } from "./merging.ts";

describe("additions", () => {
  it("keeps both sides' captures, the older first", () => {
    const [a, b, c] = [entry("A", { id: "a" }), entry("Z", { id: "z", at: "10:01" }), entry("C", { at: "10:02" })];
    expect(merge(a, a + c, a + b)).toBe(a + b + c);
  });

  it("keeps two captures of one minute with one title apart", () => {
    const [a, b] = [entry("Idea", { body: "one thing" }), entry("Idea", { body: "quite another" })];
    expect(merge("", a, b)).toBe(a + b);
  });

  it("adds an identical entry once", () => {
    expect(merge("* A\n", "* A\n* B\n* C\n", "* A\n* B\n")).toBe("* A\n* B\n* C\n");
  });

  it("joins a heading that both sides made for their entries", () => {
    expect(merge("", "* 2026\n** A\n", "* 2026\n** B\n")).toBe("* 2026\n** A\n** B\n");
  });

  it("joins a section that both sides started in the knowledge document", () => {
    const section = (at: string, body: string) => ({ [layout.knowledge]: entry("Cooking", { at, body }) });
    const merged = mergeAll({ [layout.knowledge]: "" }, section("10:05", "- Rice"), section("10:01", "- Salt"));
    expect(merged).toEqual(section("10:01", "- Salt\n- Rice"));
  });

  it("keeps two blocks added at one place whole", () => {
    const block = (code: string) => `#+begin_src sh\n${code}\n#+end_src\n`;
    expect(merge("* A\n", `* A\n${block("a")}`, `* A\n${block("b")}`)).toBe(`* A\n${block("a")}${block("b")}`);
  });

  it("unites two versions whose base is unknown", () => {
    const [a, b] = [entry("A", { id: "a" }), entry("B")];
    const longer = entry("A", { id: "a", body: "more" });
    expect(merge("", `#+TITLE: T\n${a}${b}`, `#+TITLE: T\n${longer}`)).toBe(`#+TITLE: T\n${longer}${b}`);
  });

  it("gives a log that both sides created one ID, and remembers the other", () => {
    const log = (id: string, title: string) => `:PROPERTIES:\n:ID:       ${id}\n:END:\n#+TITLE: Day\n\n* ${title}\n`;
    expect(merge("", log("1", "A"), log("2", "B"))).toBe(
      ":PROPERTIES:\n:ID:       1\n:MERGED_ID: 2\n:END:\n#+TITLE: Day\n\n* A\n* B\n",
    );
  });

  it("merges the ledger as a set", () => {
    const ledger = (...digits: number[]) =>
      `#+TITLE: D\n${digits.map((digit) => `${String(digit).repeat(64)}\n`).join("")}`;
    expect(
      merge(ledger(1), ledger(1, 2, 3), ledger(1, 3, 4, 2))
        .split("\n")
        .sort(),
    ).toEqual(ledger(1, 2, 3, 4).split("\n").sort());
  });
});

describe("one entry changed on both sides", () => {
  it("merges state, title, tags, planning, properties and body separately", () => {
    const base = "* TODO Call :a:b:\nSCHEDULED: <2026-04-14 Tue>\n:PROPERTIES:\n:ID: 1\n:X: 1\n:END:\none\ntwo\n";
    const ours = "* NEXT Call :a:\nSCHEDULED: <2026-04-15 Wed>\n:PROPERTIES:\n:ID: 1\n:X: 2\n:END:\nONE\ntwo\n";
    const theirs =
      "* TODO [#A] Ring :a:b:c:\nDEADLINE: <2026-05-01 Fri> SCHEDULED: <2026-04-14 Di.>\n:PROPERTIES:\n:ID: 1\n:X: 1\n:Y: 3\n:END:\none\nTWO\n";
    expect(merge(base, ours, theirs)).toBe(
      "* NEXT [#A] Ring :a:c:\nDEADLINE: <2026-05-01 Fri> SCHEDULED: <2026-04-15 Wed>\n:PROPERTIES:\n:ID: 1\n:X: 2\n:Y: 3\n:END:\nONE\nTWO\n",
    );
  });

  it("merges logbooks as sets, newest first", () => {
    const task = (...times: string[]) =>
      entry("TODO A", { log: times.map((at) => `- Note [2026-04-13 Mon ${at}] \\\\\n  at ${at}`) });
    expect(merge(task("09:00"), task("12:00", "10:00", "09:00"), task("11:00", "09:00"))).toBe(
      task("12:00", "11:00", "10:00", "09:00"),
    );
  });

  it("takes a task that both finished as finished once", () => {
    const done = (at: string) => `* DONE A\nCLOSED: [2026-04-13 Mon ${at}]\n`;
    expect(merge("* TODO A\n", done("11:00"), done("10:00"))).toBe(done("10:00"));
  });

  it("lets a finish overtake a logged promotion", () => {
    const log = ['- State "NEXT"       from "TODO"       [2026-04-13 Mon 11:00]'];
    expect(merge(entry("TODO A"), entry("NEXT A", { log }), entry("DONE A"))).toBe(entry("DONE A", { log }));
  });

  it("keeps a true clash as a second task with no ID and its source's dates", () => {
    const version = (body: string) => `${entry("Plan", { id: "1", body })}** Step\n`;
    const log = ['- State "TODO"       from              [2026-04-13 Mon 10:00]'];
    expect(merge(`${version("May")}* Z\n`, `${version("June")}* Z\n`, `${version("July")}* Z\n`)).toBe(
      `${version("July")}${entry("TODO Plan :conflict:", { log, body: "June" }).replace(":END:", `${REASON}:END:`)}* Z\n`,
    );
  });

  it("records the state that gave way", () => {
    expect(merge("* TODO A\n", "* DONE A\n", "* WAITING A\n")).toBe(
      `* DONE A\n* TODO A :conflict:\n:PROPERTIES:\n:CONFLICT_STATE: WAITING\n${REASON}:END:\n\n`,
    );
  });

  it("flags a clash with a keyword that the file declares", () => {
    const version = (body: string) => `#+TODO: OPEN | SHUT\n* A\n${body}\n`;
    expect(merge(version("x"), version("y"), version("z"))).toContain("* OPEN A :conflict:\n");
  });

  it("copies only the clashing line of a long section", () => {
    const facts = Array.from({ length: 50 }, (_, at) => `- fact ${at}.\n`).join("");
    const version = (fact: string) => `* Facts\n${facts.replace("fact 7.", fact)}`;
    expect(merge(version("old"), version("a"), version("b"))).toBe(
      `${version("a")}* TODO Facts :conflict:\n:PROPERTIES:\n${REASON}:END:\n\n- b\n\n`,
    );
  });

  it("keeps a clash above the first headline from setting keywords twice", () => {
    const merged = merge("#+TITLE: a\n* A\n", "#+TITLE: b\n* A\n", "#+TITLE: c\n* A\n");
    expect(scanOrg(merged).title).toBe("b");
    expect(merged).toMatch(/\* A\n\* TODO .* :conflict:\n[^]*\n\u200B#\+TITLE: c\n/);
  });

  it("follows a new title where there is no ID", () => {
    expect(merge("* TODO Buy milk\n* B\n", "* TODO Buy oat milk\n* B\n", "* DONE Buy milk\n* B\n")).toBe(
      "* DONE Buy oat milk\n* B\n",
    );
  });

  it("asks where an entry may have been either replaced or retitled", () => {
    expect(merge("* TODO Buy milk\n", "* TODO Buy bread\n", "* DONE Buy milk\n")).toMatch(
      /^\* DONE Buy milk\n\* TODO Buy bread :conflict:\n:PROPERTIES:\n:CONFLICT: This may be a new title/,
    );
  });
});

describe("layout", () => {
  it("takes Orgzly's rewriting for no change", () => {
    const emacs = (body: string) => `* TODO A        :x:\n  :PROPERTIES:\n  :ID: a\n  :END:\n${body}\n* TODO B\n`;
    const orgzly = "* TODO A :x:\n:PROPERTIES:\n:ID:       a\n:END:\n\ntext\n\n* DONE B\n";
    expect(merge(emacs("text"), emacs("new text"), orgzly)).toBe(emacs("new text").replace("TODO B", "DONE B"));
  });

  it("lets a delete stand against mere rewriting", () => {
    expect(merge("* A   :x:\ntext\n* B\n", "* B\n", "* A :x:\n\ntext\n\n* B\n")).toBe("* B\n");
  });

  it("follows a change of line endings, and keeps a BOM", () => {
    expect(merge("\uFEFF* A\n* B\n", "\uFEFF* A\r\nx\r\n* B\r\n", "\uFEFF* A\n* B\ny\n")).toBe(
      "\uFEFF* A\r\nx\r\n* B\r\ny\r\n",
    );
  });

  it("adds a line break only where an entry needs one", () => {
    expect(merge("* A", "* A\n* B", "* A\n* C")).toBe("* A\n* B\n* C");
  });
});

describe("moves and deletions", () => {
  it("lets an edit beat a delete, with the parent that it needs", () => {
    expect(merge("* P\n** A\n** B\n* Q\n", "* Q\n", "* P\n** A\nnew\n** B\n* Q\n")).toBe("* P\n** A\nnew\n* Q\n");
  });

  it("brings an edit along with a refile to another file and level", () => {
    const merged = mergeAll(
      { "a.org": "* TODO Fix the door\n** Hinge\n* Stay\n", "b.org": "* House\n" },
      { "a.org": "* Stay\n", "b.org": "* House\n** TODO Fix the door\n*** Hinge\n" },
      { "a.org": "* DONE Fix the door\n** Hinge\n** Lock\n* Stay\n", "b.org": "* House\n" },
    );
    expect(merged).toEqual({ "a.org": "* Stay\n", "b.org": "* House\n** DONE Fix the door\n*** Hinge\n*** Lock\n" });
  });

  it("follows an entry with no ID that was both refiled and given a longer title", () => {
    const merged = merge(
      "* TODO Fix the door\n* House\n",
      "* House\n** TODO Fix the door soon\n",
      "* DONE Fix the door\n* House\n",
    );
    expect(merged).toBe("* House\n** DONE Fix the door soon\n");
  });

  it("keeps one side's reordering and the other's edit", () => {
    expect(merge("* A\n* B\n* C\n", "* C\n* A\n* B\n", "* A\nx\n* B\n* C\n")).toBe("* C\n* A\nx\n* B\n");
  });

  it("keeps two entries that were each moved under the other", () => {
    expect(mergeFile("a.org", "* A\n* B\n", "* A\n** B\n", "* B\n** A\n", keywords)).toBe("* A\n** B\n");
  });

  it("brings back the whole of a deleted file that was edited", () => {
    expect(mergeAll({ "a.org": "* A\n* B\n" }, {}, { "a.org": "* A\nx\n* B\n" })).toEqual({ "a.org": "* A\nx\n* B\n" });
  });

  it("returns an edit of a filed capture to the inbox, and leaves the archive alone", () => {
    const [raw, edited] = [entry("Rice", { id: "1", body: "2 min" }), entry("Rice", { id: "1", body: "3 min" })];
    const merged = mergeAll({ "inbox.org": raw }, { "inbox.org": "", "archive/04.org": raw }, { "inbox.org": edited });
    expect(merged["archive/04.org"]).toBe(raw);
    expect(merged["inbox.org"]).toMatch(/^\* TODO Rice :review:\n[^]*\n3 min\n/);
    expect(merged["inbox.org"]).not.toContain(":ID:");
  });
});

describe("facts that one side moves", () => {
  const notes = (sections: Record<string, string>) =>
    Object.entries(sections)
      .map(([title, facts]) => `* ${title}\n\n${facts.replaceAll(/([^,]+),?/g, "- $1\n")}${facts && "\n"}`)
      .join("");
  const [DOSE, FOOD] = ["The dose is 100 mg", "Pills go with food"];
  const base = notes({ Health: `${DOSE},${FOOD}`, Body: "Stretch", Home: "Oil the gate" });
  const merged = notes({ Body: `Stretch,${DOSE},${FOOD}`, Home: "Oil the gate" });
  const moved = notes({ Health: FOOD, Body: `Stretch,${DOSE}`, Home: "Oil the gate" });

  it.each([
    ["an addition", FOOD, `${FOOD}\n- Honey helps`],
    ["an edit", "100 mg", "150 mg"],
    ["a rewording", DOSE, "Take one and a half tablets"],
    ["a removal", `- ${DOSE}\n`, ""],
    ["a replacement", `- ${DOSE}`, `- Now 50 [[id:2][source]]\n  - Replaced [2026-04-13 Mon]: ${DOSE}`],
  ])("by merging their section take %s along", (_, from, to) => {
    expect(mergeOnce(base, merged, base.replace(from, to))).toBe(merged.replace(from, to));
    const crlf = (text: string) => text.replaceAll("\n", "\r\n");
    expect(mergeOnce(crlf(base), crlf(merged), crlf(base.replace(from, to)))).toBe(crlf(merged.replace(from, to)));
  });

  it("take an edit along, and leave an addition", () => {
    const edit = (text: string) => text.replace("100", "150").replace(FOOD, `${FOOD}\n- Honey helps`);
    expect(merge(base, moved, edit(base))).toBe(edit(moved));
  });

  it("take an edit along to another file", () => {
    const rest = base.replace(`- ${DOSE}\n`, "");
    expect(
      mergeAll(
        { "a.org": base },
        { "a.org": rest, "b.org": `* Pills\n  - ${DOSE}\n` },
        { "a.org": base.replace("100", "150") },
      ),
    ).toEqual({ "a.org": rest, "b.org": "* Pills\n  - The dose is 150 mg\n" });
  });

  it.each([
    ["merges it elsewhere", notes({ Body: "Stretch", Home: `Oil the gate,${DOSE},${FOOD}` })],
    ["merges the other way round", notes({ Health: `${DOSE},${FOOD},Stretch`, Home: "Oil the gate" })],
    ["merges its new home away", notes({ Health: `${DOSE},${FOOD}`, Home: "Oil the gate,Stretch" })],
    ["renames the section", base.replace("Health", "Medicine")],
    ["renames its new home", base.replace("Body", "Sport")],
    ["moves one of them", notes({ Health: FOOD, Body: "Stretch", Home: `Oil the gate,${DOSE}` })],
  ])("stand once when the other side %s", (_, other) => {
    const facts = (text: string) => text.match(/^- .*/gm)!.sort();
    for (const ours of [merged, moved]) {
      const result = mergeOnce(base, ours, other);
      expect(facts(result)).toEqual(facts(base));
    }
  });

  it("are a clash where both sides reworded one", () => {
    const result = mergeFile("a.org", base, moved.replace("100", "50"), base.replace("100", "150"), keywords)!;
    expect(result).toContain("* TODO Body :conflict:");
    expect(result.match(/dose is \d+/g)!.sort()).toEqual(["dose is 150", "dose is 50"]);
  });

  it("stay in a section that the other side made private", () => {
    const tagged = base.replace("Health", "Health :@personal:");
    for (const ours of [merged, moved]) expect(merge(base, ours, tagged)).toBe(tagged);
    expect(merge(base, moved.replace("100", "50"), tagged)).toBe(tagged.replace("100", "50"));
  });

  it("make private the task or note that they became, if the other side made them private", () => {
    const rest = base.replace(`- ${DOSE}\n`, "");
    const result = mergeAll(
      { "a.org": base, "b.org": "* Tasks\n" },
      { "a.org": rest, "b.org": `* Tasks\n** TODO ${DOSE}\n** TODO Sweep\n`, "c.org": `#+TITLE: Dose 100 mg\n` },
      { "a.org": base.replace("Health", "Health :@personal:"), "b.org": "* Tasks\n" },
    );
    expect(privateTitles(result["b.org"]!)).toEqual([DOSE]);
    expect(result["c.org"]).toContain("@personal");
  });
});

describe("encrypted text", () => {
  const armour = (seed: string, length = 30) =>
    `-----BEGIN PGP MESSAGE-----\n\n${Array.from({ length }, (_, at) => `${at % 7 ? seed : "same"}${at}\n`).join("")}-----END PGP MESSAGE-----\n`;
  const crypt = (body: string) => `* Keys :crypt:\n${body}`;

  it.each([
    ["both change it", armour("o"), armour("a"), armour("b")],
    ["both change a short one", armour("o", 2), armour("a", 2), armour("b", 3)],
    ["both start one", "", armour("a"), armour("b")],
    ["one encrypts what the other adds to", "pin\n", armour("a"), "pin\ncode\n"],
    ["one decrypts it", armour("o"), armour("a"), "pin\n"],
  ])("stays whole and alone in its entry when %s", (_, ...bodies) => {
    const doc = scanOrg(merge(crypt(bodies[0]), crypt(bodies[1]), crypt(bodies[2])));
    const found = doc.headlines.map(({ metaEnd, end }) => `${doc.text.slice(metaEnd, end).trim()}\n`);
    expect(found.sort()).toEqual(bodies.slice(1).sort());
    expect(doc.headlines.map(({ tags }) => tags)).toEqual([["crypt"], ["crypt", "conflict"]]);
  });

  it("stays whole in the middle of an entry", () => {
    const version = (seed: string) => `* Mail\nShe wrote:\n${armour(seed)}Regards\n`;
    const result = merge(version("o"), version("a"), version("b"));
    for (const seed of "ab") expect(result).toContain(armour(seed));
  });

  it("takes a new title from one side and a new message from the other", () => {
    const renamed = (text: string) => text.replace("Keys", "Pins");
    expect(mergeOnce(crypt(armour("o")), crypt(armour("a")), renamed(crypt(armour("o"))))).toBe(
      renamed(crypt(armour("a"))),
    );
  });
});

describe("other text", () => {
  it("merges by line, across line endings", () => {
    expect(merge("a\nb\nc\n", "A  \r\nb\r\nc\r\n", "a\nb\nC\n", "a.md")).toBe("A  \r\nb\r\nC\r\n");
  });

  it("gives up on a clash", () => {
    expect(merge("a\n", "b\n", "c\n", "a.md")).toBe("both stay");
  });
});

describe("an entry with no ID that one side rewords while the other finishes it", () => {
  const list = (entry: string) => `* Errands\n** TODO Water the ferns\n${entry}\n** TODO Sweep\n`;

  it.each([
    ["Call the dentist", "Phone the dentist about that crown", ""],
    ["Buy milk", "Get oat milk and a dozen eggs", ""],
    ["Taxes", "File this year's taxes online", ""],
    ["Pay Kim", "Settle the loan", "\nDEADLINE: <2026-05-01 Fri>"],
  ])("stays one: %s, %s", (old, reworded, rest) => {
    const merged = merge(
      list(`** TODO ${old}${rest}`),
      list(`** TODO ${reworded}${rest}`),
      list(`** DONE ${old}${rest}`),
    );
    expect(merged).toBe(list(`** DONE ${reworded}${rest}`));
  });

  it("is not taken for another task that replaced it", () => {
    const merged = merge(list("** TODO Buy milk"), list("** TODO Buy stamps"), list("** DONE Buy milk"));
    expect(merged).toContain("** TODO Buy stamps");
    expect(merged).toContain("** DONE Buy milk");
  });
});

describe("an entry with no ID that one side rewords beyond recognition", () => {
  const base = "* Errands\n** TODO Water the ferns\n** TODO Buy stamps\n** TODO Sweep\n";
  const renamed = base.replace("Buy stamps", "Get postage");

  it.each([
    ["finishes it", renamed, base.replace("TODO Buy", "DONE Buy")],
    [
      "finishes it, and it has moved",
      `${base.replace("** TODO Buy stamps\n", "")}** TODO Get postage\n`,
      base.replace("TODO Buy", "DONE Buy"),
    ],
    [
      "finishes it, and its neighbour is reworded too",
      renamed.replace("Sweep", "Mop"),
      base.replace("TODO Buy", "DONE Buy"),
    ],
    ["adds a step", renamed, base.replace("stamps\n", "stamps\n*** TODO Find coins\n")],
  ])("is flagged if the other side %s", (_, ours, theirs) => {
    expect(merge(base, ours, theirs).match(/.*:conflict:$/gm)).toEqual(["** TODO Get postage :conflict:"]);
  });

  it("is flagged if the other side rewords it too", () => {
    expect(mergeFile("a.org", base, renamed, base.replace("Buy stamps", "Post office"), keywords)).toContain(
      ":conflict:",
    );
  });

  it("is private if the other side made it so", () => {
    expect(privateTitles(merge(base, renamed, base.replace("stamps", "stamps :@personal:")))).toContain("Get postage");
  });

  it("is not flagged if the other side leaves it alone", () => {
    expect(merge(base, renamed, base.replace("TODO Sweep", "DONE Sweep"))).toBe(
      renamed.replace("TODO Sweep", "DONE Sweep"),
    );
  });
});
