import { createServer } from "node:http";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { recordSending } from "../../../core/notes/outbound.ts";
import { pdfOf } from "../../support/pdf.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

async function lockAt(box: Sandbox, file: string, line: number) {
  return (await box.run("privacy locks", { refs: [{ file, line }] })).rows[0]?.lock?.kind ?? null;
}

it("lists what is private and why, and repeats no credential", async () => {
  const files = {
    "a.org": "* Open\n* Rash :@personal:\n[[file:scan.pdf]]\n** Child\n* Router\nThe password is Vq7-plum\n",
    "b.md": "# Diary\n@personal\n",
    "scan.pdf": pdfOf(["Scan"]),
  };
  const box = await testSandbox({ files });
  const { stdout } = await box.cli(["privacy"]);
  expect(stdout).toContain(
    "a.org:2  Rash\n  The tag @personal covers it, at a.org:2.\na.org:6\n  It looks like it holds a password",
  );
  expect(stdout).toContain("b.md  Diary\n");
  expect(stdout).toContain("scan.pdf\n  The private entry at a.org:2 links to it.");
  expect(stdout).not.toContain("Vq7");
  expect((await box.cli(["privacy", "b.md", "--json"])).json.items).toMatchObject([
    { file: "b.md", kind: "tag", whole: true },
  ]);
  expect((await box.cli(["privacy", "none.org"])).stderr).toContain("has no none.org");
  await expect(runCommand(box.memex, "privacy", {}, createJob())).rejects.toMatchObject({ code: "refused" });
});

it.each([
  ["a.org:2", "* Open\n* TODO Ring :home:\nText\n** Child\n", 4],
  ["a.org:1", "\uFEFF* Ring\r\n* Open\r\n", 1],
  ["a.org", ":PROPERTIES:\n:ID: 1\n:END:\n#+TITLE: Note\n\n* Part\n", 6],
  ["a.org:1", "#+TITLE: Note\nText\n", 2],
  ["daily/2026-04-01.org:1", "* Morning\n", 1],
])("sets and clears %s, and leaves the bytes as they were", async (target, text, line) => {
  const [file = ""] = target.split(":");
  const box = await testSandbox({ files: { [file]: text } });
  await box.run("privacy set", { target });
  expect(await lockAt(box, file, line)).toBe("tag");
  expect((await box.run("privacy set", { target })).id).toBeNull();
  expect((await box.run("privacy clear", { target })).message).toBe("It is public now.");
  expect(box.read(file)).toBe(text);
});

it("sets and clears a Markdown file and a PDF from the command line, with undo", async () => {
  const box = await testSandbox({ files: { "a.md": "# One\n# Two\n", "b.pdf": pdfOf(["Scan"]) } });
  for (const [target, file] of [
    ["a.md:2", "a.md"],
    ["b.pdf", "b.pdf"],
  ] as const) {
    expect((await box.cli(["privacy", "set", target])).stdout).toContain("is private now");
    expect(await lockAt(box, file, 1)).not.toBeNull();
    await box.run("privacy clear", { target });
    expect(await lockAt(box, file, 1)).toBeNull();
    await box.run("undo", {});
    expect(await lockAt(box, file, 1)).not.toBeNull();
  }
});

it("makes one filed fact private, and not its section", async () => {
  const box = await testSandbox();
  for (const text of ["The rash is back #home", "The bins go out on Fridays #home"]) await box.run("note", { text });
  const file = "notes/notes.org";
  const [rash = 0, bins = 0] = ["rash", "bins"].map(
    (word) =>
      box
        .read(file)
        .split("\n")
        .findIndex((line) => line.includes(word)) + 1,
  );
  await box.run("privacy set", { target: `${file}:${rash}` });
  expect([await lockAt(box, file, rash), await lockAt(box, file, bins)]).toEqual(["source", null]);
  expect((await runCommand(box.memex, "search", { query: "rash" }, createJob())).hits).toEqual([]);
  const { actions } = await box.run("log", {});
  const filings = actions.filter(({ kind }) => kind === "note").map(({ id }) => ({ action: id }));
  expect((await box.run("privacy locks", { refs: filings })).rows.map((row) => row?.lock?.kind)).toEqual([
    undefined,
    "source",
  ]);
  await box.run("privacy clear", { target: `${file}:${rash}` });
  expect(await lockAt(box, file, rash)).toBeNull();
});

it.each([
  [
    "* A :x:@PERSONAL:y:\nSee @personal the doctor #diary\n@personal\n** B :@personal:\n",
    "* A :x:y:\nSee the doctor\n** B :@personal:\n",
  ],
  ["#+FILETAGS: diary work\n* A\n", "#+FILETAGS: work\n* A\n"],
])("clears every tag of an entry's own in %j", async (before, after) => {
  const box = await testSandbox({ files: { "a.org": before }, env: { MEMEX_PRIVATE_TAGS: "diary" } });
  await box.run("privacy clear", { target: "a.org:1" });
  expect(box.read("a.org")).toBe(after);
});

it.each([
  ["an inherited tag", "* A :@personal:\n** B\n", { target: "a.org:2" }, "inherited"],
  ["the crypt tag", "* A :crypt:\n", { target: "a.org:1" }, "encrypted"],
  ["a word of its text", "* My diary\n", { target: "a.org:1" }, "private"],
  ["a line that has changed", "* A :@personal:\n", { target: "a.org:1", shown: "* B" }, "moved"],
])("refuses to clear %s", async (_, text, input, code) => {
  const box = await testSandbox({ files: { "a.org": text }, env: { MEMEX_PRIVATE_TAGS: "diary" } });
  await expect(box.run("privacy clear", input)).rejects.toMatchObject({ code });
  expect(box.read("a.org")).toBe(text);
});

it("says why a capture will be private", async () => {
  const box = await testSandbox({ files: { "gtd.org": "* Divorce :@personal:\n", "daily/2026-04-01.org.gpg": "x" } });
  const reason = async (input: object) =>
    (await box.run("capture lock", { text: "Ring", journal: false, project: null, ...input })).lock?.reason;
  expect(await reason({})).toBeUndefined();
  expect(await reason({ text: "Ring @personal" })).toContain("@personal");
  expect(await reason({ text: "PIN is 4821" })).toContain("password");
  expect(await reason({ project: "Divorce" })).toContain("project");
  expect(await reason({ journal: true })).toContain("encrypted");
});

it("shows what went to an MCP client and a remote model, from a log that holds none of its text", async () => {
  const server = createServer((request, response) =>
    request
      .resume()
      .on("end", () =>
        response.end(JSON.stringify({ choices: [{ message: { content: "Fact" }, finish_reason: "stop" }] })),
      ),
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const env = {
    MEMEX_MODEL_TIER: "capable",
    MEMEX_REMOTE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
  };
  const files = { "a.org": "* TODO Watch the heron\n* Feed the heron\n* Hide the heron :@personal:\n" };
  const box = await testSandbox({ files, env });
  await box.run("note", { text: "btw the bakery shuts at noon" });
  await box.run("note", { text: "btw the router password is Vq7-plum" });
  const client = new Client({ name: "Desk assistant", version: "1" });
  const args = [packageFile("dist/memex.cjs"), "mcp"];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: box.env as Record<string, string> }),
  );
  onTestFinished(() => client.close());
  await client.callTool({ name: "search", arguments: { query: "heron" } });
  box.write("a.org", "* New\n* DONE Watch the heron :birds:\n");

  const { sent } = await box.run("privacy sent", {});
  expect(sent[0]).toMatchObject({ to: "mcp", name: "Desk assistant", purpose: "search" });
  expect(sent[0]?.entries).toHaveLength(2);
  expect(sent[0]?.entries).toContainEqual({ file: "a.org", line: 2, title: "DONE Watch the heron" });
  expect(sent[0]?.entries).toContainEqual({ file: "a.org", line: null, title: "" });
  expect(sent.slice(1)).toMatchObject([
    { to: "model", purpose: "filing", entries: [{ title: "btw the bakery shuts at noon" }] },
  ]);
  expect((await box.cli(["privacy", "sent", "a.org"])).stdout).toMatch(
    /^\[.*\]  MCP client Desk assistant \(search\)\n(?: {2}a\.org.*\n){2}$/,
  );
  expect(readFileSync(join(box.memex.vault.state, "outbound.jsonl"), "utf8")).not.toMatch(/heron|bakery/);
});

it("reads the log as it is stored, and keeps it bounded", async () => {
  const box = await testSandbox({ files: { "a.org": "* Feed the heron\n".repeat(20_000) } });
  const path = (name: string) => join(box.memex.vault.state, name);
  mkdirSync(box.memex.vault.state, { recursive: true });
  const stored =
    '{"v":1,"time":"2026-04-15T07:12:00.000Z","to":"mcp","name":"Old","purpose":"read","files":{"b.pdf":[[2,"e3b0c442"]]}}';
  writeFileSync(path("outbound.jsonl"), `${stored}\n{"v":1,"ti`);
  expect((await box.run("privacy sent", {})).sent).toMatchObject([
    { name: "Old", entries: [{ file: "b.pdf", line: 2 }] },
  ]);
  const places = Array.from({ length: 20_000 }, (_, at) => ({ file: "a.org", line: at + 1 }));
  for (let call = 0; call < 10; call++)
    recordSending(box.memex, { to: "mcp", name: `Client ${call}`, purpose: "tasks" }, places);
  expect(statSync(path("outbound.jsonl")).size + statSync(path("outbound.1.jsonl")).size).toBeLessThan(3_000_000);
  expect((await box.run("privacy sent", { limit: 1 })).sent[0]?.name).toBe("Client 9");
});
