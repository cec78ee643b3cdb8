// A credential may reach local search and a local model, and nothing else.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { Problem } from "../../../core/base/problem.ts";
import { draftNextAction } from "../../../core/features/tasks/next-action.ts";
import { withFallback } from "../../../core/services/models/fallback.ts";
import { openModels } from "../../../core/services/models/models.ts";
import { servePages } from "../../support/pages.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { readExamples } from "../../../core/services/judge/examples.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { overhear } from "./overhear.ts";

const SECRETS = /zq\w+/gi;
const IDEA = "Routers always work better when they stand high up and away from thick walls.";
const files = {
  "notes/notes.org":
    "* Home\n\n- The router stands in the hall.\n- The router password is zq7fact99.\n\n* Passwords\n\n- Old router: zq7listed99\n",
  "notes/router.org": `#+TITLE: Routers work better high up\n\n${IDEA} Its password is zq7note99.\n* Router admin password\nzq7body99\n* Router cable\nIt is blue.\n`,
  "notes/router.md": "# Router\nIt hums.\n\n# Router account\nAPI_KEY=zq7markdown99\n",
  "daily/2026-04-10.org": `* Set the router password to zq7title99\n${IDEA}\n* Evening\nThe router password is zq7log99. ${IDEA} I typed zq7log99 twice before it was always accepted.\n`,
  "gtd.org":
    "* Tasks\n** NEXT Dust the router\n** NEXT Tell Tom the router password: zq7task99\n** NEXT Restart the router\nPIN is 4821 zq7taskbody\n* Move the router\nThe password is zq7project99\n** DONE Set password to zq7step99\n",
};

async function remoteModel() {
  const sent: string[] = [];
  const server = createServer((request, response) => {
    let body = "";
    request.on("data", (piece) => (body += piece));
    request.on("end", () => {
      sent.push(body);
      const reply = {
        evidence: [],
        answer: "",
        facts: [],
        statement: IDEA,
        title: "Routers work better high up",
      };
      const word = body.includes("exactly one of: knowledge") ? "knowledge" : "Buy a shelf";
      const content = /json/i.test(body) ? JSON.stringify(reply) : word;
      response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
    });
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { sent, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
}

const crash = () => Promise.reject(new Problem("model-failed", "The model crashed.", ""));

describe.each(["chosen", "the fallback of a failing local model"])("a remote model that is %s", (role) => {
  async function setUp() {
    const { sent, url } = await remoteModel();
    const sandbox = await testSandbox({
      files,
      env: { MEMEX_REMOTE_URL: url, MEMEX_MODEL_TIER: "capable", MEMEX_FETCH: "all" },
      async openModels(settings) {
        const models = openModels(settings);
        const remote = await models.chat();
        if (role === "chosen" || remote.state !== "ready") return models;
        const model = withFallback(scriptedChat(crash, { weigh: crash }), remote.model);
        return { ...models, chat: async () => ({ state: "ready", model }) };
      },
    });
    return { sandbox, sent, leaked: () => sent.join().match(SECRETS) };
  }

  it("gets no credential from filing, which files the words as typed and fetches no link", async () => {
    const { sandbox, sent, leaked } = await setUp();
    let fetched = 0;
    const pages = await servePages({ "/admin": (_, response) => void response.end(String(++fetched)) });
    onTestFinished(() => pages.close());
    for (const text of [
      "btw the shed password is zq7capture99",
      `Changed the alarm today. Its password is zq7second99, see ${pages.url("/admin")}`,
      "Printer password\nzq7below99",
    ]) {
      const { filed, remarks } = await sandbox.run("note", { text });
      expect(filed.map((row) => row.text)).toEqual([text]);
      expect(remarks.join()).toContain("password or key");
    }
    expect([fetched, sent]).toEqual([0, []]);
    await sandbox.run("note", { text: "Old router: now in the attic" });
    expect(sent.join()).toContain("attic");
    expect(leaked()).toBeNull();
  });

  it("distills the rest of an entry", async () => {
    const { sandbox, sent, leaked } = await setUp();
    const { read, waiting, notes } = await sandbox.run("distill", {});
    expect({ read, waiting }).toEqual({ read: 2, waiting: 0 });
    expect(sent.join()).toContain("thick walls");
    expect(leaked()).toBeNull();
    expect(notes.length).toBeGreaterThan(0);
    for (const { file } of notes) expect(sandbox.read(file).match(SECRETS)).toBeNull();
  });

  it("is left out of an answer that is a credential, and answers other questions without them", async () => {
    const { sandbox, sent, leaked } = await setUp();
    const { citations } = await sandbox.run("ask", { question: "What is the router password?" });
    expect(citations[0]?.quote).toMatch(SECRETS);
    await sandbox.run("ask", { question: "Is the router password zq7asked99?" });
    await sandbox.run("ask", { question: "Which router stands in the hall?" });
    expect(sent.join()).toContain("hall");
    expect(leaked()).toBeNull();
  });

  it("drafts a next action without a project's credentials", async () => {
    const { sandbox, leaked } = await setUp();
    expect((await draftNextAction(sandbox.memex, { target: "gtd.org:6" }, createJob())).text).toBe("Buy a shelf");
    expect(leaked()).toBeNull();
  });
});

it("checks a remote model on every example, none being held back as a credential", async () => {
  const { sent, url } = await remoteModel();
  const sandbox = await testSandbox({ env: { MEMEX_REMOTE_URL: url } });
  await sandbox.run("model check", {});
  const texts = readExamples("check").map(([, , text = ""]) => JSON.stringify(text).slice(1, -1));
  expect(texts.length).toBeGreaterThan(50);
  expect(texts.filter((text) => !sent.some((body) => body.includes(text)))).toEqual([]);
});

it("lets a local model and search read a credential", async () => {
  const heard: string[] = [];
  const local = scriptedModels({ chat: scriptedChat(() => '{"evidence":[],"answer":""}') });
  const sandbox = await testSandbox({ files, openModels: () => overhear(local(), heard) });
  await sandbox.run("ask", { question: "What is the router password?" });
  expect(heard.join()).toContain("zq7fact99");
  expect((await sandbox.run("search", { query: "zq7fact99" })).hits[0]?.title).toContain("zq7fact99");
});

it("serves no credential over MCP, and all the rest", async () => {
  const sandbox = await testSandbox({ files });
  await sandbox.run("capture", { text: "The router token is zq7inbox99abcdef" });
  const client = new Client({ name: "test", version: "1" });
  const env = sandbox.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [packageFile("dist/memex.cjs"), "mcp"], env }),
  );
  onTestFinished(() => client.close());
  const places = [...Object.keys(files), "inbox.org"].flatMap((file) =>
    sandbox
      .read(file)
      .split("\n")
      .map((_, at) => ({ file, line: at + 1 })),
  );
  const calls: [string, Record<string, unknown>][] = [
    ...["router", "password", "old", "in:notes"].flatMap((query): typeof calls => [
      ["search", { query, limit: 100 }],
      ["forget", { query }],
      ["edit", { query, to: "Other" }],
    ]),
    ...[
      "What is the router password?",
      "What do I have on routers?",
      "What should I do next?",
      "What did I do in April 2026?",
    ].map((question): (typeof calls)[0] => ["ask", { question }]),
    ...["agenda", "tasks", "review"].map((name): (typeof calls)[0] => [name, {}]),
    ...places.flatMap(({ file, line }): typeof calls => [
      ["read", { file, line }],
      ["links", { target: `${file}:${line}` }],
      ["forget", { query: `${file}:${line}` }],
      ["change_tasks", { tasks: [`${file}:${line}`], change: "state", to: "DONE" }],
    ]),
  ];
  let replies = "";
  for (const [name, input] of calls) {
    const reply = JSON.stringify(await client.callTool({ name, arguments: input }));
    expect(reply.match(SECRETS), `${name} ${JSON.stringify(input)}`).toBeNull();
    replies += reply;
  }
  expect(replies).not.toContain("because of a bug");
  for (const words of ["stands in the hall", "It is blue", "It hums", "Dust the router"])
    expect(replies).toContain(words);
});
