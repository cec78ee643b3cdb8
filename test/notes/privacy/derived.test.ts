import { describe, expect, it } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { explain } from "../../../core/base/problem.ts";
import { tools } from "../../../core/hosts/mcp/tools.ts";
import type { Memex } from "../../../core/notes/memex.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { scriptedModels } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const NOTE = (id: string, title: string, source: string, more = "") =>
  `:PROPERTIES:\n:ID: ${id}\n:AUTHOR: Memex\n:END:\n#+TITLE: ${title}\n\n#+begin_quote\n${title}\n#+end_quote\n\nSource: [[${source}][2026-03-01 · Day]]\n${more}`;
const LOG =
  "* Day\n:PROPERTIES:\n:ID: log-1\n:END:\nQuokkas calm me down\n* Shed\n:PROPERTIES:\n:ID: log-2\n:END:\nGlue needs warmth\n";
const ARCHIVE = "* the wombat safe opens with 4471\n:PROPERTIES:\n:ID: capture-1\n:END:\n";
const files = (bullet: string) => ({
  "daily/2026-03-01.org": LOG,
  "archive/2026-03.org": ARCHIVE,
  "notes/calm.org": NOTE("note-1", "Quokkas calm me down", "id:log-1"),
  "notes/glue.org": NOTE("note-2", "Glue needs warmth", "id:log-2", "Related: [[id:note-1][Quokkas calm me down]]\n"),
  "notes/notes.org": `* Home\n\n${bullet}The wombat safe opens with 4471. [[id:capture-1][source]]\n${bullet}The bins go out on Monday.\n`,
});

function makePrivate(sandbox: Sandbox) {
  sandbox.write("daily/2026-03-01.org", LOG.replace("* Day", "* Day :@personal:"));
  sandbox.write("archive/2026-03.org", ARCHIVE.replace("4471", "4471 :@personal:"));
}

async function seenOutside(memex: Memex) {
  const calls = [
    ["search", { query: "wombat safe" }],
    ["search", { query: "quokkas" }],
    ["search", { query: "glue" }],
    ["read", { file: "notes/notes.org" }],
    ["read", { file: "notes/calm.org" }],
    ["read", { file: "notes/glue.org" }],
    ["ask", { question: "What does the safe open with?" }],
    ["forget", { query: "notes/notes.org:1" }],
    ["forget", { query: "notes/glue.org" }],
    ["edit", { query: "safe opens", to: "x" }],
  ] as const;
  const seen = [];
  for (const [name, input] of calls) {
    seen.push(await tools[name].run(memex, tools[name].input.parse(input), createJob()).catch(explain));
  }
  return JSON.stringify(seen);
}

describe.each(["- ", "  * ", "1. "])("with the bullet %j, once a source is private", (bullet) => {
  it("outside tools lose sight of what came from it, in a running process and a new one, until it is public again", async () => {
    const sandbox = await testSandbox({ files: files(bullet) });
    expect(await seenOutside(sandbox.memex)).toMatch(/4471.*Quokkas/);
    await sandbox.run("index", {});
    makePrivate(sandbox);
    for (const memex of [await sandbox.open(), sandbox.memex]) {
      const seen = await seenOutside(memex);
      expect(seen).not.toMatch(/4471|wombat|quokka/i);
      expect(seen).toMatch(/bins go out.*Glue needs warmth/);
    }
    sandbox.write("archive/2026-03.org", ARCHIVE);
    expect(await seenOutside(sandbox.memex)).toContain("4471");
  });

  it("its owner still finds the fact, marked as private, and can withdraw it", async () => {
    const sandbox = await testSandbox({ files: files(bullet) });
    makePrivate(sandbox);
    expect((await sandbox.run("search", { query: "wombat" })).hits).toMatchObject([{ kind: "fact", private: true }]);
    expect((await sandbox.run("withdraw", { apply: true })).items).toMatchObject([{ kind: "note" }, { kind: "fact" }]);
    expect(sandbox.read("notes/notes.org")).toBe(`* Home\n\n${bullet}The bins go out on Monday.\n`);
  });
});

it("a preview and its neighbours mask a note whose source has become private", async () => {
  const sandbox = await testSandbox({
    files: { ...files("- "), "notes/hand.org": "#+TITLE: Down time\nQuokkas calm people.\n" },
  });
  makePrivate(sandbox);
  expect((await sandbox.run("read", { file: "notes/glue.org" })).body).toContain("[[id:note-1][Private note]]");
  const { related } = await sandbox.run("neighbours", { file: "notes/hand.org" });
  expect(related).toContainEqual(
    expect.objectContaining({ file: "notes/calm.org", title: "Private note", snippet: "" }),
  );
});

it("filing shows no model a fact whose capture has become private", async () => {
  const heard: string[] = [];
  const embed = async (texts: readonly string[]) => (heard.push(...texts), texts.map(() => Float32Array.of(1, 0)));
  const embedder = { name: "scripted", fingerprint: "scripted", maxTokens: 128, embed };
  const sandbox = await testSandbox({ files: files("- "), openModels: scriptedModels({ embedder }) });
  makePrivate(sandbox);
  await sandbox.run("note", { text: "The boiler is serviced in May." });
  expect(heard.join("\n")).toContain("bins go out");
  expect(heard.join("\n")).not.toContain("wombat");
});
