import { rmSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findViolations } from "../../../core/features/audit/entry-rules.ts";
import { repairFile } from "../../../core/features/audit/repair.ts";
import { applySplices } from "../../../core/formats/splices/splice.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { sourceOf } from "../../../core/vault/source.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { headlines, logbook, logLine, NOW, org, propertyOf, taskSandbox } from "../tasks/fixtures.ts";

const drawer = (...lines: string[]): string => [":PROPERTIES:", ...lines, ":END:"].join("\n");
const dated = (...lines: string[]): string => drawer(`:CREATED:  ${NOW}`, ...lines);
const LOG = logbook(logLine("TODO", null));

async function found(sandbox: Sandbox): Promise<string[]> {
  return (await sandbox.run("audit", {})).findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`).sort();
}

const ONE_OF_EACH = {
  "a.org": org("* No drawer"),
  "b.org": org("* Bad", drawer(":CREATED: [2026-02-30 Mon]")),
  "c.org": org("* TODO No log", dated()),
  "d.org": org("* TODO Log first", LOG, dated()),
  "e.org": org("* Assigned", dated(":ASSIGNED: Tester")),
  "f.org": org("* TODO From another", dated(":AUTHOR: Memex"), LOG),
  "g.org": org("* One", dated(":ID: same"), "* Two", dated(":ID: same")),
  "h.org": org("* Link", dated(), "See [[id:gone][this", "note]]."),
  "notes/2026-04-13 Idea.org": org(dated(":AUTHOR: Memex"), "Source: [[id:same]]"),
  "notes/orphan.org": org(dated(":AUTHOR: Memex"), "#+TITLE: Orphan"),
};
const EACH = [
  "a.org:1 missing-created",
  "b.org:1 bad-created",
  "c.org:1 missing-logbook",
  "d.org:1 drawer-order",
  "e.org:1 missing-author",
  "f.org:1 missing-assigned",
  "g.org:6 duplicate-id",
  "h.org:5 broken-link",
  "notes/2026-04-13 Idea.org:1 note-filename",
  "notes/orphan.org:1 missing-source",
];

test.each<[string, (text: string) => string]>([
  ["clean files", (text) => text],
  ["a BOM, CRLF and no final newline", (text) => `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`],
  ["indented, lower-case drawers", (text) => text.replaceAll(/^:\w+:/gm, (key) => `  ${key.toLowerCase()}`)],
  ["other day names", (text) => text.replaceAll(" Mon", " 月")],
])("each rule finds its fault and no other in %s", async (_name, saved) => {
  const sandbox = await taskSandbox(
    Object.fromEntries(Object.entries(ONE_OF_EACH).map(([file, text]) => [file, saved(text)])),
  );
  expect(await found(sandbox)).toEqual(EACH);
  const { findings } = await sandbox.run("audit", { fix: true });
  expect(findings.map(({ rule }) => rule).sort()).toEqual([
    "broken-link",
    "duplicate-id",
    "missing-author",
    "missing-source",
    "note-filename",
  ]);
});

test("what is in order is not reported", async () => {
  const sandbox = await taskSandbox({
    "a.org": org(
      "* TODO Logged outside a drawer [0/1]",
      dated(":AUTHOR: tester", ":CUSTOM_ID: mine"),
      logLine("TODO", null),
      "[[*Logged outside a drawer]] [[#mine]] [[file:notes/%C4%8Daj.org]] [[file:notes/čaj.org]] [[./notes/]]",
      "[[file:~/elsewhere.pdf]] [[https://example.org]] =[[id:an-example]]=",
      "#+begin_src org\n:PROPERTIES:\n:END:\n[[id:quoted]]\n#+end_src",
      "DEADLINE: <2026-04-13 Mon>",
    ),
    "notes/c\u030Caj.org": org(dated(":AUTHOR: Memex"), "Source: [[file:../a.org::*Logged outside a drawer]]"),
    "notes/My Own Note.org": org(dated(":ID: mine"), "#+TITLE: By hand"),
  });
  expect(await found(sandbox)).toEqual([]);
});

test("a memex that Memex alone wrote passes", async () => {
  const sandbox = await taskSandbox({});
  const texts = [
    "TODO Dig +garden due:fri",
    "NEXT Sow +garden",
    "TODO Call",
    "Rice needs salt",
    "Mine @personal",
    "???",
  ];
  for (const text of texts) await sandbox.run("note", { text });
  await sandbox.run("note", { text: "A walk", journal: true });
  await sandbox.run("project add", { project: "garden", text: "Rake", drafted: true });
  const { target } = (await sandbox.run("agenda", {})).items.find(({ title }) => title === "Dig")!;
  await sandbox.run("state", { target, keyword: "DONE" });
  await sandbox.run("capture", { text: "TODO Still in the inbox" });
  expect(await found(sandbox)).toEqual([]);
});

test("links to a missing file or heading are broken", async () => {
  const sandbox = await taskSandbox({
    "a.org": org("[[file:b.org]]", "[[file:gtd.org::*Gone]]", "[[file:gtd.org::*Tasks]]"),
  });
  expect(await found(sandbox)).toEqual(["a.org:1 broken-link", "a.org:2 broken-link"]);
});

test("fixes put drawers in order, lose no text, and are exactly what the preview showed", async () => {
  const sandbox = await taskSandbox({
    "a.org": org("* TODO Late drawer", LOG, "SCHEDULED: <2026-04-14 Tue>", drawer(":ID: 1"), "Body"),
    "b.org": org("* ISO", drawer(":CREATED: 2025-01-02T03:04"), "* Words", drawer(":CREATED: last spring")),
    "c.org": org("* DONE Old", "CLOSED: [2020-01-02 Thu 10:00]"),
    "notes/d.org": org("#+TITLE: Displaced", dated(":ID: 2")),
  });
  const preview = await sandbox.run("audit preview", {});
  expect(await sandbox.run("audit", { fix: true })).toMatchObject({ findings: [], fixes: preview.fixes });
  expect(sandbox.read("a.org")).toBe(
    org("* TODO Late drawer", "SCHEDULED: <2026-04-14 Tue>", drawer(":ID: 1", `:CREATED:  ${NOW}`), LOG, "Body"),
  );
  expect(sandbox.read("b.org")).toBe(
    org("* ISO", drawer(":CREATED:  [2025-01-02 Thu 03:04]"), "* Words", dated(":CREATED_WAS: last spring")),
  );
  const closed = "[2020-01-02 Thu 10:00]";
  expect(sandbox.read("c.org")).toBe(
    org("* DONE Old", `CLOSED: ${closed}`, drawer(`:CREATED:  ${closed}`), logbook(logLine("DONE", null, closed))),
  );
  expect(sandbox.read("notes/d.org")).toBe(org(dated(":ID: 2"), "#+TITLE: Displaced"));
});

test("a damaged or doubled drawer is reported and left for a person", async () => {
  const text = org("* Damaged", drawer("not a property"), "* Doubled", dated(), dated(), "* Unclosed", ":PROPERTIES:");
  const sandbox = await taskSandbox({ "a.org": text });
  const { findings } = await sandbox.run("audit", { fix: true });
  expect(findings.map(({ title, rule }) => `${title} ${rule}`)).toEqual([
    "Damaged drawer-order",
    "Doubled drawer-order",
    "Unclosed drawer-order",
  ]);
  expect(sandbox.read("a.org")).toBe(text);
});

test("CREATED is when the headline first appeared in git, through state changes and a rename", async () => {
  const sandbox = await taskSandbox({}, { env: { MEMEX_SYNC: "commit" } });
  const commit = (file: string, text: string, date: string): void => {
    sandbox.write(file, text);
    sandbox.git("add", "-A");
    sandbox.git("commit", "-m", "edit", "--date", date);
  };
  commit("old name.org", "\uFEFF* TODO Fix the gate\r\n", "2019-05-06T07:08:00");
  commit("old name.org", "* NEXT [#A] Fix the gate :home:\n* Paint it\n", "2020-01-02T03:04:00");
  rmSync(sandbox.path("old name.org"));
  commit("dům.org", org("* Paint it", "** DONE Fix the gate"), "2021-01-01T00:00:00");
  sandbox.write("dům.org", `${sandbox.read("dům.org")}* Uncommitted\n`);
  await sandbox.run("audit", { fix: true, rule: ["missing-created"] });
  const text = sandbox.read("dům.org");
  const created = ["Fix the gate", "Paint it", "Uncommitted"].map((title) => propertyOf(text, title, "CREATED"));
  expect(created).toEqual(["[2019-05-06 Mon 07:08]", "[2020-01-02 Thu 03:04]", NOW]);
  expect(text).not.toContain("LOGBOOK");
});

test("daily logs are reported but never fixed, and do not fail the audit", async () => {
  const sandbox = await taskSandbox({ "daily/2026-04-12.org": org("* Walk"), "a.org": org("* Note") });
  const dry = await sandbox.cli(["audit", "--fix", "--dry-run"]);
  expect(dry.stdout).toMatch(/^a\.org:1: Note\n {2}\+ :PROPERTIES:/);
  expect((await sandbox.cli(["audit"])).code).toBe(1);
  const { code, json } = await sandbox.cli(["audit", "--fix", "--json"]);
  expect([code, json.findings]).toMatchObject([
    0,
    [{ file: "daily/2026-04-12.org", line: 1, rule: "missing-created" }],
  ]);
  expect(sandbox.read("daily/2026-04-12.org")).toBe(org("* Walk"));
});

test("files that cannot be written are named, and the rest are still fixed", async () => {
  const sandbox = await taskSandbox({
    "latin.org": Buffer.from("* café\n", "latin1"),
    "huge.org": Buffer.alloc(51 << 20, "* x\n"),
    "open.org": org("* In Emacs"),
    "fine.org": org("* Fine"),
  });
  symlinkSync(`me@${hostname()}.${process.pid}`, sandbox.path(".#open.org"));
  const { problems, actions } = await sandbox.run("audit", { fix: true });
  expect(problems.map(({ file }) => file)).toEqual(["huge.org", "open.org"]);
  expect(actions).toMatchObject([{ files: ["fine.org"] }]);
  expect(await found(sandbox)).toEqual(["latin.org:1 encoding", "open.org:1 missing-created"]);
});

test("repairing any arrangement of lines keeps every line, and leaves nothing more to repair", async () => {
  const { memex } = await taskSandbox({});
  const parts = [
    "* TODO a",
    "** b",
    "",
    "text",
    LOG,
    drawer(":ID: 1"),
    dated(":AUTHOR: Memex"),
    "  SCHEDULED: <2026-04-14 Tue>",
    "#+TITLE: t",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 9 }), fc.constantFrom("\n", "\r\n"), (chosen, eol) => {
      const text = ["# top", "# more", ...chosen].join("\n").replaceAll("\n", eol);
      const source = Object.assign(sourceOf("notes/a.org", Buffer.from(text)), { doc: scanOrg(text) });
      const after = applySplices(
        text,
        repairFile(
          memex,
          source,
          () => 0,
          () => true,
        ).splices,
      );
      const left = after.split(eol);
      for (const line of text.split(eol).filter(Boolean)) expect(left.splice(left.indexOf(line), 1)).toEqual([line]);
      expect(headlines(after)).toEqual(headlines(text));
      expect(findViolations(memex.settings, "notes/a.org", scanOrg(after)).filter(({ fixable }) => fixable)).toEqual(
        [],
      );
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("what is broken comes first, and a mass of missing metadata is counted until it is asked for", async () => {
  const old = org(...Array.from({ length: 30 }, (_, at) => `* Note ${at}`));
  const sandbox = await taskSandbox({ "a.org": old, "z.org": org("* Link", dated(), "See [[file:gone.org]].") });
  const { stdout, code } = await sandbox.cli(["audit"]);
  expect([code, ...stdout.split("\n").slice(0, 5)]).toEqual([
    1,
    "z.org:5: broken-link: The link to file:gone.org is broken",
    "",
    "1 thing is broken: 1 broken-link.",
    "30 findings are only about Memex's metadata: 30 missing-created.",
    "List those too with `memex audit --all`.",
  ]);
  expect((await sandbox.cli(["audit", "--all"])).stdout.match(/^a\.org/gm)).toHaveLength(30);
  const { findings } = await sandbox.run("audit", {});
  expect(findings.map(({ broken }) => broken)).toEqual([true, ...Array.from({ length: 30 }, () => false)]);
});
