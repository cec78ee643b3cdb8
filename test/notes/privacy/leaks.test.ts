// Plants a marker word in every private position, uses the whole product, and looks for the markers wherever text goes.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import type { Tier } from "../../../core/base/model-types.ts";
import { tools } from "../../../core/hosts/mcp/tools.ts";
import { findLinks } from "../../../core/formats/org/links.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { explain, isProblem } from "../../../core/base/problem.ts";
import { articlePage, servePages } from "../../support/pages.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { embedder, ranker, reply, SAYING } from "./eager-models.ts";
import { overhear } from "./overhear.ts";

const MARKERS = /zq[a-z]+/gi;
const drawer = (id: string) => `:PROPERTIES:\n:ID: ${id}\n:END:\n`;

/** Entries that are private in each way that there is. Their markers start with `zq` and the place. */
function secrets(place: string, stars = "*", todo = "") {
  const entry = (name: string, tags: string, body = "", level = stars) =>
    `${level} ${todo}Heron zq${place}${name}title ${tags}\n${body}${SAYING}, says zq${place}${name}body.\n`;
  return [
    entry("tag", ":@personal:", drawer(`${place}-id`)),
    entry("child", "", "", `${stars}*`),
    entry("grandchild", "", "", `${stars}**`),
    entry("odd", ":@personal:long-term:"),
    entry("case", ":@PERSONAL:"),
    entry("inline", "", "Marked @personal here.\n\n"),
    entry("inlinechild", "", "", `${stars}*`),
    `${entry("last", "")}\nOnly the last line says @personal\n`,
    entry("drawer", "", ":PROPERTIES:\n:WHO: @personal\n:END:\n"),
    entry("crypt", ":crypt:"),
    entry("custom", ":diary:"),
  ].join("");
}

function plantedFiles(url: (path: string) => string) {
  const whole = (place: string) => `* Heron zq${place}title\n${SAYING}, says zq${place}body.\n`;
  return {
    "inbox.org": `${secrets("inbox")}* Heron link :@personal:\n${url("/zqurl")}\n* Open heron entry\n${SAYING}.\n** Part :@personal:\nzqinboxpart ${url("/zqparturl")}\n${secrets("inboxtask", "*", "TODO ")}`,
    "gtd.org": `* Tasks\n** NEXT Watch the heron\n${secrets("task", "**", "NEXT ")}* Heron hide\n** DONE Buy planks\n${secrets("step", "**", "DONE ")}* Heron zqproject :@personal:\n:PROPERTIES:\n:ORDERED: t\n:END:\n** DONE Heron zqdone\n** TODO Heron zqpromoted\n** TODO Heron zqlater\n`,
    "notes/notes.org": `* Birds\n\n- A heron stands still to fish.\n\n${secrets("sub", "**")}${secrets("section")}`,
    "notes/open.org": `${drawer("open")}#+TITLE: The heron\n\n${SAYING} at dawn.\n\n${secrets("note")}`,
    "notes/untitled.org": `${drawer("untitled")}${secrets("first")}`,
    "notes/zqfilename.org": `${drawer("tagged")}#+TITLE: The heron zqfiletitle\n#+FILETAGS: :@personal:\n\n${SAYING}.\n${whole("filetags")}`,
    "notes/late.org": `${whole("latetags")}* More\n#+FILETAGS: @personal\n`,
    "notes/plain.md": `# Heron zqmarkdowntitle\n${SAYING}.\n\n# Later\n@personal\n`,
    "daily/2026-04-10.org": `* Pond :idea:\n${SAYING} and in calm weather.\n${secrets("logchild", "**")}${secrets("log")}`,
    "daily/2026-04-11.org": `Today is @personal\n${whole("preamble")}`,
    "daily/2026-04-12.md": `# Heron zqlogmarkdown\n${SAYING}.\n\n# Later\n@personal\n`,
    "daily/2026-04-13.txt": `${SAYING}, says zqlogtext.\n\n@Personal\n`,
    "archive/2026-03.org": secrets("archive"),
  };
}

function orRefusal(work: Promise<unknown>) {
  return work.catch((error: unknown) => {
    if (!isProblem(error)) throw error;
    return explain(error);
  });
}

/** Calls of each MCP tool that reads, aimed at every line of every file. */
function toolCalls(sandbox: Sandbox, files: readonly string[]): [string, Record<string, unknown>][] {
  const places = files.flatMap((file) =>
    sandbox.memex.vault.org(file).doc.headlines.map(({ line }) => ({ file, line })),
  );
  const queries = [
    "heron",
    "heron in:archive",
    "heron in:inbox",
    "tag:@personal",
    "tag:crypt",
    "todo:NEXT",
    "shallow water",
  ];
  return [
    ...queries.map((query) => ["search", { query, limit: 100 }]),
    ...[...files.map((file) => ({ file })), ...places, { id: "log-id" }, { id: "tagged" }].map((place) => [
      "read",
      place,
    ]),
    ...["heron", "fishes shallow water", ...places.slice(0, 30).map(({ file, line }) => `${file}:${line}`)].flatMap(
      (query) => [
        ["forget", { query }],
        ["edit", { query, to: "Other words" }],
      ],
    ),
    ...["Where does the heron fish?", "What do I have on herons?", "What are my next tasks?"].map((question) => [
      "ask",
      { question },
    ]),
    ["agenda", { days: 999 }],
    ["agenda", { tag: "@personal" }],
  ] as [string, Record<string, unknown>][];
}

function markersIn(texts: readonly unknown[]) {
  return [...new Set(JSON.stringify(texts).match(MARKERS))];
}

it.each<Tier>(["small", "capable"])(
  "no private word leaves by any road in the %s tier",
  { timeout: 300_000 },
  async (tier) => {
    const pages = await servePages({ "/open": articlePage() });
    onTestFinished(() => pages.close());
    const heard: string[] = [];
    const ranked: string[] = [];
    const models = scriptedModels({
      chat: scriptedChat(reply, { tier }),
      embedder,
      ranker: { ...ranker, rank: (query, passages) => (ranked.push(query), ranker.rank(query, passages)) },
    });
    const files = plantedFiles((path) => pages.url(path));
    const env = { MEMEX_PRIVATE_TAGS: "diary", MEMEX_FETCH: "all" };
    const sandbox = await testSandbox({ files, env, openModels: () => overhear(models(), heard) });

    for (const kind of [{}, { task: true }, { journal: true }]) {
      await sandbox.run("capture", {
        text: `Heron zqcapture\n${SAYING}. ${pages.url("/zqcaptureurl")} @personal`,
        ...kind,
      });
    }
    await sandbox.run("capture", { text: "Heron zqhashtag #diary" });
    await sandbox.run("capture", { text: 'Heron zqjoins +"Heron zqproject" @personal', task: true });
    await sandbox.run("capture", { text: `${SAYING} near reeds.` });
    await sandbox.run("capture", { text: pages.url("/open") });
    await sandbox.run("index", {});
    await sandbox.run("compile", {});
    const distilled = await sandbox.run("distill", {});
    const { promoted } = await sandbox.run("promote", {});
    for (const { line } of sandbox.memex.vault.org("gtd.org").doc.headlines) {
      await orRefusal(sandbox.run("project draft", { project: `gtd.org:${line}` }));
    }
    await sandbox.run("state", { target: `gtd.org:${promoted.at(-1)!.line}`, keyword: "DONE" });
    await sandbox.run("undo", {});
    await sandbox.run("index", {});
    await sandbox.run("neighbours", { file: "notes/zqfilename.org", line: 1 });
    await sandbox.run("ask", { question: "Is zqquestion a heron? @personal" }).catch(explain);
    await sandbox.run("search", { query: "zqquery @personal" });

    const replies: unknown[] = [];
    const all = (await sandbox.memex.vault.list()).files.map(({ file }) => file);
    for (const [name, input] of toolCalls(sandbox, all)) {
      const tool = tools[name]!;
      const answer = await orRefusal(tool.run(sandbox.memex, tool.input.parse(input), createJob()));
      replies.push(JSON.stringify(answer).replaceAll(String(input.file), ""));
    }

    const { candidates } = await sandbox.run("forget", { query: "zqsectiontagbody" });
    await sandbox.run("confirm", { token: candidates[0]!.token });
    await sandbox.run("undo", {});
    await sandbox.run("audit", { fix: true });
    await sandbox.run("sync", {});
    const links = all.flatMap((file) => findLinks(sandbox.read(file)));

    expect({
      models: markersIn(heard),
      requests: markersIn(pages.requests.map(({ url }) => url)),
      replies: markersIn(replies),
      links: markersIn(links),
      commits: markersIn([sandbox.git("log", "--format=%B")]),
    }).toEqual({ models: [], requests: [], replies: [], links: [], commits: [] });

    // Each road was really travelled, and the private text is still there for its owner.
    expect(distilled).toMatchObject({ waiting: 0, ...(tier === "capable" && { notes: [{ source: { line: 1 } }] }) });
    for (const words of ["near reeds", "in calm weather", "at dawn", "Buy planks"])
      expect(heard.join("\n")).toContain(words);
    expect(ranked.length > 0 || tier === "capable").toBe(true);
    expect(pages.requests.map(({ url }) => url)).toEqual(["/open"]);
    expect(JSON.stringify(replies)).toContain("Watch the heron");
    expect((await sandbox.run("search", { query: "zqlogtagbody", keyword: true })).hits).not.toEqual([]);
  },
);

it("the MCP server hides an entry from the moment that it is made private", async () => {
  const sandbox = await testSandbox({ files: { "notes/bird.org": `* Heron zqlate\n${SAYING}.\n` } });
  const client = new Client({ name: "test", version: "1" });
  const env = sandbox.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [packageFile("dist/memex.cjs"), "mcp"], env }),
  );
  onTestFinished(() => client.close());
  const replies = async () => [
    await client.callTool({ name: "search", arguments: { query: "heron" } }),
    await client.callTool({ name: "read", arguments: { file: "notes/bird.org" } }),
    await client.callTool({ name: "forget", arguments: { query: "heron" } }),
  ];
  expect(markersIn(await replies())).toEqual(["zqlate"]);
  sandbox.write("notes/bird.org", `${sandbox.read("notes/bird.org")}@personal\n`);
  expect(markersIn(await replies())).toEqual([]);
});
