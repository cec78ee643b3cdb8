import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const NOTES = "notes/notes.org";
/** Every private text holds this word, and no query does. */
const SECRET = /zanzibar/i;
const FILES = {
  [NOTES]: `* Cooking

- Toast risotto rice for 2 minutes.

** Zanzibar risotto :@personal:long-term:
:PROPERTIES:
:ID:       private-entry
:END:

- Risotto with zanzibar cloves.

*** Inherited risotto from Zanzibar

* Home

- Bins go out on Monday.
`,
  "gtd.org":
    "* TODO Buy risotto rice\nDEADLINE: <2020-01-01 Wed>\n* Zanzibar trip :@Personal:\n** NEXT Book risotto in Zanzibar\n",
  "notes/zanzibar.org": "#+FILETAGS: :@personal:\n#+TITLE: Risotto in Zanzibar\n",
  "diary.md": "Risotto in Zanzibar.\n\n@personal\n",
  ".env": "MEMEX_USER=Zanzibar\n",
};

async function connect() {
  const sandbox = await testSandbox({ files: FILES });
  const client = new Client({ name: "test", version: "1" });
  const env = sandbox.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [packageFile("dist/memex.cjs"), "mcp"], env }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input: object) => {
    const result = await client.callTool({ name, arguments: { ...input } });
    return { failed: result.isError === true, text: JSON.stringify(result), output: result.structuredContent as any };
  };
  return { sandbox, client, call };
}

describe("memex mcp", () => {
  it("reads dates as the command line does, and changes tasks only through confirm", async () => {
    const { sandbox, call } = await connect();
    const text = "remind me on 2 May 2031 at 3pm to buy rice";
    expect((await call("capture", { text })).output.scheduled).toBe("<2031-05-02 Fri 15:00>");
    expect((await call("capture", { text, literal: true })).output.scheduled).toBeNull();

    const change = (tasks: string[], kind: string, to = "") => call("change_tasks", { tasks, change: kind, to });
    const [shown] = (await change(["gtd.org:1"], "deadline", "2 May 2031")).output.candidates;
    const [stale] = (await change(["gtd.org:1"], "delete")).output.candidates;
    expect(shown.after).toBe("* TODO Buy risotto rice\nDEADLINE: <2031-05-02 Fri>");
    expect(sandbox.read("gtd.org")).toBe(FILES["gtd.org"]);
    sandbox.write("gtd.org", `* Above\n${FILES["gtd.org"]}`);
    expect((await call("confirm", { token: shown.token })).output.files).toEqual(["gtd.org"]);
    expect(sandbox.read("gtd.org")).toContain(`* Above\n${shown.after}\n`);
    expect((await call("confirm", { token: stale.token })).text).toContain("have changed since");
    expect((await call("confirm", { token: shown.token })).text).toContain("used already");
  });

  it("neither lists nor changes a private task, nor one that has become private", async () => {
    const { sandbox, call } = await connect();
    sandbox.write("work.org", "* TODO Plan\n** TODO Zanzibar :@personal:\nSCHEDULED: <2020-01-01 Wed>\n");
    const change = (task: string, kind: string, to = "") => call("change_tasks", { tasks: [task], change: kind, to });
    const refused = [
      await change("gtd.org:4", "rename", "x"),
      await change("work.org:1", "delete"),
      await change("gtd.org:1", "move", "gtd.org:3"),
    ];
    expect(refused.map(({ failed }) => failed)).toEqual([true, true, true]);
    const renamed = await change("work.org:1", "rename", "Plot");
    const lists = [await call("tasks", {}), await call("review", {}), await call("agenda", { week: true })];
    for (const { text } of [...refused, renamed, ...lists]) expect(text).not.toMatch(SECRET);
    expect(lists[0]?.output.tasks.map(({ title }) => title)).toEqual(["Buy risotto rice", "Plan"]);
    sandbox.write("work.org", `#+FILETAGS: :@personal:\n${sandbox.read("work.org")}`);
    expect((await call("confirm", { token: renamed.output.candidates[0].token })).failed).toBe(true);
  });

  it("captures, searches, reads and lists the agenda for the official client", async () => {
    const { sandbox, client, call } = await connect();
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      "capture",
      "create_note",
      "search",
      "read",
      "ask",
      "links",
      "page",
      "agenda",
      "tasks",
      "review",
      "change_tasks",
      "forget",
      "edit",
      "confirm",
    ]);

    const { id } = (await call("capture", { text: "Walruses sleep afloat" })).output;
    expect(sandbox.read("inbox.org")).toMatch(/Walruses sleep afloat[^]*:CHANNEL: +mcp/);
    const [hit] = (await call("search", { query: "walrus" })).output.hits;
    expect(hit).toMatchObject({ id, file: "inbox.org" });
    expect((await call("read", { file: hit.file, line: hit.line })).output.text).toContain("Walruses sleep afloat");
    expect((await call("agenda", {})).output.items).toMatchObject([{ group: "overdue", title: "Buy risotto rice" }]);
    expect((await call("ask", { question: "How long is risotto rice toasted?" })).output.citations[0]).toMatchObject({
      role: "closest",
      text: expect.stringContaining("2 minutes"),
      file: NOTES,
      line: 3,
      date: null,
      quote: expect.stringContaining("2 minutes"),
    });
    await call("create_note", { title: "Tusks", text: "* They grow all life long." });
    expect(sandbox.read("notes/tusks.org")).toContain("#+TITLE: Tusks\n\n\u200B* They grow all life long.\n");
    expect((await call("capture", { text: " " })).text).toContain("blank");
    expect((await call("search", { query: 7 })).failed).toBe(true);
  });

  it("changes notes only in two steps", async () => {
    const { sandbox, call } = await connect();
    const [{ token, after }] = (await call("edit", { query: "bins", to: "Bins go out on Friday." })).output.candidates;
    expect([after, sandbox.read(NOTES)]).toEqual(["- Bins go out on Friday.", FILES[NOTES]]);
    expect((await call("confirm", { token })).output.files).toEqual([NOTES]);
    expect(sandbox.read(NOTES)).toContain("Friday");
    expect((await call("confirm", { token })).text).toContain("used already");
  });

  it("lets nothing private out through any tool", async () => {
    const { call } = await connect();
    const lines = Array.from({ length: 14 }, (_, at) => at + 1);
    const queries = [
      "risotto",
      "cloves",
      "cooking",
      "tag:@personal",
      "todo:next",
      "diary.md",
      "diary.md:1",
      ...lines.map((line) => `${NOTES}:${line}`),
    ];
    const calls: [string, object][] = [
      ...queries.flatMap((query): [string, object][] => [
        ["search", { query, hidePrivate: false }],
        ["forget", { query, hidePrivate: false }],
        ["edit", { query, to: "other words" }],
      ]),
      ...lines.map((line): [string, object] => ["read", { file: NOTES, line }]),
      ...[NOTES, "gtd.org", "diary.md", ".env", "notes/../.env"].map((file): [string, object] => ["read", { file }]),
      ["read", { id: "private-entry" }],
      ["agenda", {}],
      ["agenda", { tag: "@Personal" }],
      ...["Which cloves go in risotto?", "What do I have on risotto?", "What are my next tasks?"].map(
        (question): [string, object] => ["ask", { question }],
      ),
    ];
    for (const [name, input] of calls)
      expect((await call(name, input)).text, JSON.stringify([name, input])).not.toMatch(SECRET);
    expect((await call("read", { file: NOTES })).output.text).toContain("Bins go out");
  });

  it("answers for a private file as for a missing one", async () => {
    const { call } = await connect();
    for (const ask of [
      (file: string) => call("read", { file }),
      (file: string) => call("forget", { query: `${file}:1` }),
    ]) {
      expect((await ask("diary.md")).text).toBe((await ask("other.md")).text.replaceAll("other", "diary"));
    }
  });

  it("hides an entry as soon as it is made private, and refuses its earlier token", async () => {
    const { sandbox, call } = await connect();
    const [{ token }] = (await call("forget", { query: "bins" })).output.candidates;
    sandbox.write(NOTES, FILES[NOTES].replace("* Home", "* Home :@personal:"));
    expect((await call("search", { query: "bins" })).output.hits).toEqual([]);
    expect((await call("confirm", { token })).failed).toBe(true);
    expect(sandbox.read(NOTES)).toContain("Bins");
  });

  it("knows no token that was made elsewhere", async () => {
    const { sandbox, call } = await connect();
    const { candidates } = await sandbox.run("forget", { query: "bins" });
    expect((await call("confirm", { token: candidates[0]!.token })).text).toContain("unknown");
    expect(sandbox.read(NOTES)).toBe(FILES[NOTES]);
  });

  it("reaches no file outside the folder, by path or by link", async () => {
    const { sandbox, call } = await connect();
    const outside = join(sandbox.home, "outside.org");
    writeFileSync(outside, "* Walrus in Zanzibar\n");
    symlinkSync(outside, sandbox.path("linked.org"));
    symlinkSync(sandbox.path(".env"), sandbox.path("settings.txt"));
    for (const file of [outside, "../outside.org", "linked.org", "settings.txt", ".git/config"]) {
      expect(await call("read", { file })).toMatchObject({ failed: true, text: expect.not.stringMatching(SECRET) });
    }
    for (const name of ["search", "forget"]) expect((await call(name, { query: "walrus" })).text).not.toMatch(SECRET);
  });

  it("ends when its input closes", async () => {
    const child = (await testSandbox()).spawn(["mcp"]);
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});
