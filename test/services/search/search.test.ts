import { readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { searchBackground } from "../../../core/features/search/background.ts";
import { search } from "../../../core/services/search/search.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

const files = {
  "notes/notes.org": `#+TITLE: Notes

* Cooking :home:
:PROPERTIES:
:CREATED:  [2026-04-01 Wed 10:00]
:END:

- Toast risotto rice for 2 minutes before adding stock. [[id:cap-1][source]]
- Bread needs a long, cold rise
  in the fridge.
* Zahrada
- Rajčata se zalévají ke kořenům, ne na listy.
- Kočka spí v hrnku.
* Personal :@personal:
** Therapy plans
- Risotto makes me sad.
`,
  "archive/2026-04.org": `* so toast the risotto rice first\n:PROPERTIES:\n:ID: cap-1\n:CREATED: [2026-04-13 Mon 18:40]\n:END:\n`,
  "archive/old_letters.org": "* A letter about walruses\n",
  "gtd.org": `* Tasks
** NEXT Send the draft :work:
:LOGBOOK:
- State "NEXT"       from "TODO"       [2026-04-14 Tue 09:02]
- Note taken on [2026-04-14 Tue 09:03] \\\\
  ask Quentin first
:END:
** DONE Print the draft
`,
  "daily/2026-04-12.org":
    "* Spanish\nFirst line.\n\nSpaced repetition beats cramming.\n* Travel\n東京の天気は晴れです。\n",
  "guide.md":
    "---\ntitle: Guide\ntags: [work, howto]\n---\nIntro.\n\n## Install\n```sh\n# not a heading\n```\nUse the <script>installer</script>.\n",
  "plain.txt": "Die Häuser der Stadt sind alt, und die Straße ist eng.",
  "latin.org": Buffer.from("* Café au lait\n", "latin1"),
};

async function finder(extra = {}) {
  const sandbox = await testSandbox({ files: { ...files, ...extra } });
  const hits = async (query) => (await sandbox.run("search", { query })).hits;
  const places = async (query) => (await hits(query)).map(({ file, line }) => `${file}:${line}`);
  return { sandbox, hits, places };
}

describe("keywords", () => {
  test("words are found by their forms, without accents, by their start and despite a typo", async () => {
    const { places } = await finder();
    const expected = {
      "toasted ": "notes/notes.org:8",
      "RAJCATA ": "notes/notes.org:12",
      "kořeny ": "notes/notes.org:12",
      "hrnek ": "notes/notes.org:13",
      "kočce ": "notes/notes.org:13",
      "haus ": "plain.txt:1",
      strasse: "plain.txt:1",
      repet: "daily/2026-04-12.org:1",
      cramimng: "daily/2026-04-12.org:1",
      repetitoin: "daily/2026-04-12.org:1",
      天気: "daily/2026-04-12.org:5",
      晴: "daily/2026-04-12.org:5",
      "cafe ": "latin.org:1",
      "letters ": "archive/old_letters.org:1",
      plain: "plain.txt:1",
      quentin: "gtd.org:2",
      "fridge unheardof": "notes/notes.org:9",
    };
    for (const [query, place] of Object.entries(expected)) expect(await places(query), query).toEqual([place]);
    for (const query of ["京都", "the zebra", "logbook ", "source "]) expect(await places(query), query).toEqual([]);
  });

  test("a phrase must stand word for word, and filters narrow a search or make one", async () => {
    const { places } = await finder();
    const expected = {
      '"risotto rice"': ["notes/notes.org:8"],
      '"rice risotto"': [],
      '"rise in the fridge"': ["notes/notes.org:9"],
      '"東京の天気"': ["daily/2026-04-12.org:5"],
      "draft tag:WORK": ["gtd.org:2"],
      "risotto tag:home": ["notes/notes.org:8"],
      "tag:work tag:howto installer": ["guide.md:7"],
      "todo:next": ["gtd.org:2"],
      "todo:open": ["gtd.org:2"],
      "draft todo:DONE": ["gtd.org:8"],
      "first in:daily": ["daily/2026-04-12.org:1"],
      "draft in:daily": [],
      "intro in:guide": ["guide.md:1"],
      "risotto in:archive": ["archive/2026-04.org:1"],
      "walruses tag:": ["archive/old_letters.org:1"],
    };
    for (const [query, found] of Object.entries(expected)) expect(await places(query), query).toEqual(found);
  });

  test("a hit says what it is, where it stands and what matched", async () => {
    const { hits } = await finder();
    const [fact] = await hits("toast rice");
    expect(fact).toMatchObject({
      kind: "fact",
      title: "Toast risotto rice for 2 minutes before adding stock.",
      path: ["Cooking"],
      date: "2026-04-13",
      tags: ["home"],
      private: false,
    });
    expect(fact.highlights.title.map((range) => fact.title.slice(...range))).toEqual(["Toast", "rice"]);
    expect((await hits("cramming"))[0]).toMatchObject({ kind: "journal", line: 1, matchLine: 4, date: "2026-04-12" });
    expect((await hits("installer"))[0]).toMatchObject({ title: "Install", path: ["Guide"] });
    expect((await hits("cooking"))[0]).toMatchObject({ kind: "section", line: 3 });
  });

  test("private entries are found locally, and do not exist for an outside tool", async () => {
    const { sandbox, hits } = await finder({ "diary.txt": "Risotto again. @Personal" });
    expect((await hits("risotto")).filter((hit) => hit.private)).toHaveLength(2);
    for (const query of ["risotto", "therapy", "therapi", "tag:@personal", "in:notes", ""]) {
      const guarded = await search(sandbox.memex, query, { recent: true });
      expect(JSON.stringify(guarded), query).not.toMatch(/therapy|sad|diary|personal/i);
    }
  });

  test("a blank query gives recent notes to a window and nothing to the command line", async () => {
    const { sandbox } = await finder();
    await sandbox.run("capture", { text: "Newest of all" });
    expect((await sandbox.run("search", { query: " ", recent: true })).hits[0].title).toBe("Newest of all");
    expect(await sandbox.cli(["search", "", "--json"])).toMatchObject({ code: 0, json: { hits: [] } });
    expect((await sandbox.cli(["search", "toast"])).stdout).toContain("notes/notes.org:8  ·  Cooking  ·  2026-04-13");
  });

  test("any query is harmless", async () => {
    const { hits } = await finder();
    for (const query of [
      "?!…",
      '"',
      '""',
      "tag:",
      "\0\u0001tag:work\uD800",
      "(".repeat(1e6),
      "qz ".repeat(1e6),
      "x".repeat(1e6),
    ]) {
      expect(Array.isArray(await hits(query))).toBe(true);
    }
    const pieces = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('"', " ", "in:", "todo:", "rice")));
    const property = fc.asyncProperty(pieces, async (parts) => {
      for (const hit of await hits(parts.join(""))) expect(hit.line).toBeGreaterThan(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe("the index", () => {
  test("follows edits, renames and removals that the agent reports", async () => {
    const { sandbox, places } = await finder();
    await testAgent(sandbox, { features: [searchBackground] });
    expect(await places("pelican")).toEqual([]);
    sandbox.write("birds.org", "* Gull\n* Pelican\n");
    await eventually(async () => expect(await places("pelican")).toEqual(["birds.org:2"]));
    renameSync(sandbox.path("birds.org"), sandbox.path("sea.org"));
    await eventually(async () => expect(await places("pelican")).toEqual(["sea.org:2"]));
    // No waiting here: a hit is checked against its file, whatever the watcher has said.
    sandbox.write("sea.org", "* Pelican @personal\n");
    expect((await search(sandbox.memex, "pelican")).hits).toEqual([]);
    rmSync(sandbox.path("sea.org"));
    expect(await places("pelican")).toEqual([]);
  });

  test("gives the same hits after any edits as one that is built afresh", async () => {
    const { sandbox, hits } = await finder();
    const text = fc.array(fc.constantFrom("\n* ", "owl ", "owls ", "night ", "flying ", "rice "), { maxLength: 20 });
    const edits = fc.sample(fc.tuple(fc.constantFrom("a.org", "b.org", "c.md"), text, fc.boolean()), {
      seed: 2,
      numRuns: 30,
    });
    for (const [file, parts, compact] of edits) {
      sandbox.write(file, parts.join(""));
      await (compact ? sandbox.run("index", {}) : hits("owl"));
    }
    const rows = (found) => found.map((hit) => `${hit.file}:${hit.line} ${hit.score.toFixed(3)}`).sort();
    const fresh = await sandbox.open({}, { MEMEX_STATE_DIR: join(sandbox.home, "other") });
    for (const query of ["owl night", "fly", '"owls night"', "rice"]) {
      expect(rows(await hits(query))).toEqual(
        rows((await runCommand(fresh, "search", { query }, createJob({ audience: "owner" }))).hits),
      );
    }
  });

  test("is cached, and a damaged or outdated cache is rebuilt", async () => {
    const { sandbox } = await finder();
    const cache = join(sandbox.memex.vault.state, "cache", "words.bin");
    const found = async (env = {}) => (await sandbox.cli(["search", "fridge", "--json"], { env })).json.hits;
    const first = await found();
    const written = statSync(cache);
    expect(written.mode & 0o077).toBe(0);
    expect(await found()).toEqual(first);
    expect(statSync(cache).ino).toBe(written.ino);
    const bytes = readFileSync(cache);
    for (const damaged of [bytes.subarray(0, 900), Buffer.from(bytes).fill(7, 1500, 1504), Buffer.alloc(0)]) {
      writeFileSync(cache, damaged);
      expect(await found()).toEqual(first);
    }
    expect((await found({ MEMEX_PRIVATE_TAGS: "home" }))[0].private).toBe(true);
    expect(readdirSync(join(cache, ".."))).toEqual(["words.bin"]);
  });

  test("has a capture that is still waiting for the inbox", async () => {
    const { sandbox, hits } = await finder();
    symlinkSync(`me@${hostname()}.${process.pid}`, sandbox.path(".#inbox.org"));
    const { id, waiting } = await sandbox.run("capture", { text: "Buy oolong\nthe smoky one" });
    expect(waiting).toBe(true);
    expect(await hits("oolong")).toMatchObject([{ file: "inbox.org", kind: "capture", waiting: true, id }]);
    expect((await sandbox.run("read", { id })).text).toBe("Buy oolong\nthe smoky one");
    rmSync(sandbox.path(".#inbox.org"));
    await sandbox.run("capture waiting", {});
    expect(await hits("oolong")).toMatchObject([{ waiting: false, id }]);
  });

  test("reports a file that it cannot read, and goes on", async () => {
    const { sandbox, places } = await finder({ "huge.org": Buffer.alloc(51 * 1024 * 1024, "a") });
    expect((await sandbox.run("index", {})).problems).toMatchObject([{ file: "huge.org" }]);
    expect(await places("fridge")).toHaveLength(1);
  });
});
