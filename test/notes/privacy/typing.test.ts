// The editor saves text before its private tag is typed.
import { cpSync, mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { filesInEditor } from "../../../core/vault/open-editors.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { embedder, ranker, reply, SAYING } from "./eager-models.ts";
import { overhear } from "./overhear.ts";

const TYPED = {
  "notes/bird.org": `${SAYING}, says zqnote.\n`,
  "notes/pond.md": `${SAYING}, says zqmarkdown.\n`,
  "notes/notes.org": `- ${SAYING}, says zqfact.\n`,
  "gtd.org": "** TODO Heron zqtask\n",
  "inbox.org": `* ${SAYING}, says zqinbox.\n`,
};
const FILES = {
  "notes/bird.org": ":PROPERTIES:\n:ID: bird\n:END:\n#+TITLE: The heron\n\n",
  "notes/pond.md": "# Heron pond\n",
  "notes/notes.org": "* Birds\n\n- A heron stands still to fish.\n",
  "notes/other.org": `#+TITLE: Reeds\n\n${SAYING} at dawn.\n`,
  "gtd.org": "#+TODO: TODO NEXT | DONE\n* NEXT Count eggs\n* Heron hide :sequential:\n** DONE Buy planks\n",
  "daily/2026-04-10.org": `* Pond :idea:\n${SAYING} and in calm weather.\n`,
};

const markersIn = (value: unknown) => [...new Set(JSON.stringify(value).match(/zq[a-z]+/g))].sort();

it("what is being typed reaches no model, MCP client or commit message until its editor closes", async () => {
  const heard: string[] = [];
  const models = scriptedModels({ chat: scriptedChat(reply, { tier: "capable" }), embedder, ranker });
  const box = await testSandbox({ files: FILES, openModels: () => overhear(models(), heard) });
  const client = new Client({ name: "test", version: "1" });
  const env = box.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [packageFile("dist/memex.cjs"), "mcp"], env }),
  );
  onTestFinished(() => client.close());
  const calls = [
    ["search", { query: "heron", limit: 50 }],
    ["ask", { question: "Where does the heron fish?" }],
    ["page", { name: "heron" }],
    ["tasks", {}],
    ["forget", { query: "heron" }],
    ...Object.keys(TYPED).map((file) => ["read", { file }] as const),
  ] as const;
  async function useEverything() {
    for (const name of ["index", "compile", "distill", "promote", "sync"]) await box.run(name, {});
    await box.run("ask", { question: "Where does the heron fish?" });
    const replies = [];
    for (const [name, input] of calls) replies.push(await client.callTool({ name, arguments: input }));
    return replies;
  }

  await box.run("capture", { text: `${SAYING} near reeds.` });
  const ids: Record<string, string> = {};
  for (const [file, typed] of Object.entries(TYPED)) {
    const { id, text } = await box.run("editor open", { file, inUse: Object.values(ids) });
    await box.run("editor save", { id, text: text + typed, on: "request" });
    ids[file] = id;
  }
  const replies = await useEverything();
  await box.run("editor save", { id: ids["inbox.org"], text: box.read("inbox.org").replace(TYPED["inbox.org"], "") });
  const { waiting } = await box.run("compile", {});
  expect(waiting).toMatchObject([{ reason: expect.stringContaining("notes.org is open") }]);
  expect(markersIn([heard, replies, box.git("log", "--format=%B")])).toEqual([]);
  expect(box.read("gtd.org")).toContain("NEXT Heron zqtask");
  expect(heard.join()).toContain("at dawn");
  expect(replies[0].structuredContent).toMatchObject({ leftOut: expect.any(String) });
  expect((await box.run("ask", { question: "xylophone" })).answer).toContain("open in the editor was left out");
  expect((await box.run("search", { query: "zqnote", keyword: true })).hits).toMatchObject([{ private: false }]);

  await box.run("editor save", { id: ids["notes/bird.org"], text: `${box.read("notes/bird.org")}@personal\n` });
  for (const file of ["notes/pond.md", "notes/notes.org", "gtd.org"]) await box.run("editor save", { id: ids[file] });
  const shown = ["zqfact", "zqmarkdown", "zqtask"];
  expect([markersIn(await useEverything()), markersIn(heard)]).toEqual([shown, shown]);
  expect(box.read("inbox.org")).not.toContain("near reeds");
});

it("an editor that was left open, or crashed, holds its note for half an hour", async () => {
  const { vault } = (await testSandbox({})).memex;
  const record = join(vault.state, "drafts", "a.open.json");
  mkdirSync(join(vault.state, "drafts"), { recursive: true });
  cpSync(packageFile("test/fixtures/open-editor.json"), record);
  const after = (minutes: number) => {
    utimesSync(record, new Date(), new Date(Date.now() - minutes * 60_000));
    return [...filesInEditor(vault)];
  };
  expect([after(25), after(35)]).toEqual([["notes/shed.org", "data/plan.png"], []]);
});
