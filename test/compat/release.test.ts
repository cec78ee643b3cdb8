// The two promises: what every release stored still opens, and what the last one offered is still offered.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text as bodyOf } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import type { Sandbox } from "../support/sandbox.ts";
import { storedMemex, SURFACE } from "./release.ts";

const NOTES = "notes/notes.org";
const REVIEWS = "notes/short_daily_reviews_stick_better.org";

/** A server with one reply for every prompt, and no logprobs. */
async function standInModel() {
  const asked: string[] = [];
  const content = JSON.stringify({
    ideas: [{ topic: "knives", sentences: [1], kind: "lesson" }],
    statement: "Sharp knives slip less than blunt ones.",
    title: "Sharp knives slip less",
  });
  const server = createServer((request, response) => {
    void bodyOf(request).then((body) => {
      asked.push(body);
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { asked, env: { MEMEX_REMOTE_URL: url } };
}

describe("what release 8b29006 stored", () => {
  it("keeps its settings, history, held items, tasks and consent", async () => {
    const { json, manifest } = await storedMemex("8b29006");
    const { settings } = await json("settings list");
    expect(Object.fromEntries(settings.map(({ key, value }) => [key, value]))).toMatchObject({
      MEMEX_USER: "Dana",
      MEMEX_PRIVATE_TAGS: "@health",
      MEMEX_EDITOR: "emacs",
      MEMEX_ASSISTANT: "Scribe",
    });
    const { actions } = await json("log", ["--limit", "500"]);
    for (const { id, undone, undoable } of manifest.actions) {
      expect(actions.find((action) => action.id === id)).toMatchObject({ undone, ...(undoable && { undoable }) });
    }
    const pending = JSON.stringify(await json("pending"));
    for (const words of ["asdfgh", "spare key"]) expect(pending).toContain(words);
    expect((await json("agenda")).items).toContainEqual(
      expect.objectContaining({ title: "Order the boards", todo: "NEXT" }),
    );
    expect(JSON.stringify(await json("project list"))).toContain("Bookshelf");
    expect((await json("audit")).findings).toEqual([]);
    expect((await json("doctor")).checks.map(({ detail }) => detail).join()).not.toContain("adopt");
  });

  it("is found by search, and its waiting capture is filed once", async () => {
    const { json, manifest, text } = await storedMemex("8b29006");
    await json("pending");
    for (const [query, file] of Object.entries({
      risotto: NOTES,
      '"45 minutes"': NOTES,
      "kavarna zizkov": NOTES,
      "locker 4471": NOTES,
      zolpidem: NOTES,
      "passport tag:admin": "gtd.org",
      "todo:DONE alcove": "gtd.org",
      parcel: "daily/2026-12-27.org",
      "daily reviews": REVIEWS,
      "in:archive tyres": "archive/2026-12.org",
      plumber: "inbox.org",
    })) {
      expect((await json("search", [query])).hits, query).toContainEqual(expect.objectContaining({ file }));
    }
    expect((await json("compile")).filed).toContainEqual(expect.objectContaining({ id: manifest.waiting }));
    expect(text("gtd.org").match(/Ring the plumber/g)).toHaveLength(1);
    expect(text("inbox.org").match(/\n\* /g)).toHaveLength(2);
  });

  it("is not distilled a second time, and what was private stays so", async () => {
    const [{ json, mcp }, model] = [await storedMemex("8b29006"), await standInModel()];
    expect([(await json("distill", [], model.env)).read, model.asked]).toEqual([0, []]);
    const { call } = await mcp();
    const served = [await call("read", { file: NOTES }), await call("search", { query: "risotto locker zolpidem" })];
    expect(JSON.stringify(served)).toContain("risotto");
    expect(JSON.stringify(served)).not.toMatch(/4471|Zolpidem/);
  });

  it("has tokens that still confirm, once", async () => {
    const { json, manifest, text } = await storedMemex("8b29006");
    expect((await json("confirm", [manifest.tokens.used])).error.code).toBe("used-token");
    for (const [name, words, present] of [
      ["edit", "5 bar", true],
      ["forget", "Kavárna", false],
      ["import", "Prune roses", true],
      ["refile", "* Rice", true],
    ] as const) {
      expect((await json("confirm", [manifest.tokens[name]])).id, name).toBeTruthy();
      expect(text(NOTES).includes(words), name).toBe(present);
    }
  });

  it("has actions of every kind that can still be undone", async () => {
    const { json, manifest, text } = await storedMemex("8b29006");
    for (const [label, file, words, present] of [
      ["undo: note", NOTES, "spare key", true],
      ["edit:", NOTES, "30 minutes", true],
      ["gtd: promote", "gtd.org", "TODO Order the boards", true],
      ["gtd: mark", "gtd.org", "NEXT Measure the alcove", true],
      ["distill: Short", REVIEWS, "reviews", false],
      ["note: file a private", NOTES, "Zolpidem", false],
      ["gtd: add a task to Tasks", "inbox.org", "Renew the passport", true],
      ["note: file under Cycling", "inbox.org", "Bike tyres", true],
    ] as const) {
      const { id } = manifest.actions.find((action) => action.label.startsWith(label));
      expect((await json("undo", [id])).id, label).toBeTruthy();
      expect(text(file).includes(words), label).toBe(present);
    }
  });
});

describe("what release ce85415 stored", () => {
  it("keeps its history, replaced and private facts, and attachments", async () => {
    const { json, manifest } = await storedMemex("ce85415");
    const { actions } = await json("log", ["--limit", "99"]);
    expect(actions.map(({ id }) => id)).toEqual(expect.arrayContaining(manifest.log));
    const hits = async (query: string) => (await json("search", [query])).hits;
    expect(JSON.stringify((await hits("gate code"))[0])).toContain("9921");
    expect((await hits("4471")).some(({ replaced }) => replaced)).toBe(true);
    expect((await hits("blood pressure"))[0].private).toBe(true);
    expect((await hits("Michaelmas"))[0].file).toMatch(/lease\.txt$/);
  });

  it("has task edits and mends that can still be undone", async () => {
    const { json, manifest, text } = await storedMemex("ce85415");
    for (const [name, file, words, present] of [
      ["delete", "gtd.org", "Oil the hinges", true],
      ["archive", "gtd.org", "Post the form", true],
      ["rename", "gtd.org", "Service the boiler", true],
      ["mend", NOTES, "* Garden", false],
    ] as const) {
      expect((await json("undo", [manifest.undo[name]])).id, name).toBeTruthy();
      expect(text(file).includes(words), name).toBe(present);
    }
  });
});

/** Each command with its flags, from `--help`. */
async function commandsOf(sandbox: Sandbox, above: string[] = []): Promise<Record<string, string[]>> {
  const [own = "", below = ""] = (await sandbox.cli([...above, "--help"])).stdout.split("\nCommands:");
  const flags = own.split("\nGlobal Options:")[0]!.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm);
  const found = { [above.join(" ") || "(global)"]: Array.from(flags, ([, flag]) => flag!) };
  for (const [, name] of below.matchAll(/^ {2}([a-z][\w-]*)/gm)) {
    if (name !== "help") Object.assign(found, await commandsOf(sandbox, [...above, name!]));
  }
  return found;
}

/** Runs every command and tool that has JSON, and returns the key paths that each gave. */
async function fieldsGiven() {
  const fields = new Map<string, string[]>();
  const first = await storedMemex("8b29006", fields);
  const { tokens, actions, waiting } = first.manifest;
  for (const command of ["settings list", "log", "pending", "project list", "doctor"]) await first.json(command);
  for (const query of ["risotto", "locker 4471", "passport tag:admin", "todo:DONE alcove", "parcel", "daily reviews"]) {
    await first.json("search", [query]);
  }
  await first.json("agenda");
  await first.json("compile");
  await first.json("note", ["--journal", "Sharp knives slip less than blunt ones."]);
  await first.json("distill", [], (await standInModel()).env);
  const { call } = await first.mcp();
  await call("read", { file: NOTES });
  await call("search", { query: "risotto" });
  await call("capture", { text: "Figs ripen in August" });
  await call("agenda");
  await call("ask", { question: "What do I have on risotto?" });
  await call("forget", { query: "risotto" });
  const { candidates } = await call("edit", { query: "risotto", to: "Toast risotto rice briefly" });
  await call("confirm", { token: candidates[0].token });
  for (const token of [tokens.used, tokens.forget]) await first.json("confirm", [token]);
  await first.json("undo", [actions.find(({ label }) => label.startsWith("distill: Short")).id]);

  const { json, sandbox, text } = await storedMemex("8b29006", fields);
  const bare = join(sandbox.home, "remote.git");
  sandbox.git("init", "-q", "--bare", bare);
  writeFileSync(join(sandbox.home, "more.md"), "## Garden\n\n- Water at dawn\n");
  sandbox.write(
    "hand.org",
    "#+TODO: TODO NEXT | DONE\n* Trip\n:PROPERTIES:\n:ORDERED:  t\n:END:\n** DONE Book\n** TODO Pack\nDEADLINE: <2020-01-01 Wed>\n",
  );
  sandbox.write("daily/2026-12-27.org", text("daily/2026-12-27.org").replace("one long session.", "$& @personal"));
  const runs = `init; init|--adopt; index; capture|Figs ripen in August; note|Plums ripen in July #garden; note|qwerty;
    capture|???; compile; promote; agenda; audit; audit|--fix; withdraw; withdraw|--apply; ask|What do I have on risotto?;
    ask|How long do I toast risotto rice?; forget|risotto; edit|risotto|--to|Rice; refile|risotto|--to|Rice; import|more.md;
    project add|Bookshelf|Buy screws; project sequential|Bookshelf|--off; state|${waiting}|WAITING; move|${waiting}|House;
    outline|memex/gtd.org; model list; model use|none|--role|ranker; settings set|MEMEX_AUTO|off; remote add|${bare};
    remote test; sync; remote status; remote remove`;
  for (const [command, ...args] of runs.split(/;\s+/).map((run) => run.split("|"))) await json(command!, args);
  await json("clone", [bare], { MEMEX_DIR: join(sandbox.home, "clone") });
  const before = text("gtd.org");
  await json("note", ["TODO Oil the hinges"]);
  sandbox.write("gtd.org", `${before}* Typed in a stale buffer\n`);
  await json("pending");
  await json("restore");
  return Object.fromEntries(fields);
}

/** The items of each list in `old` that the list of the same name in `now` lacks. */
function lost(old: Record<string, string[]>, now: Record<string, string[]>) {
  return Object.entries(old).flatMap(([name, items]) =>
    now[name] ? items.filter((item) => !now[name]!.includes(item)).map((item) => `${name} ${item}`) : name,
  );
}

describe("what release ce85415 offered", () => {
  it("has every command, flag and setting", async () => {
    const { sandbox, json } = await storedMemex("8b29006");
    expect(lost(SURFACE.commands, await commandsOf(sandbox))).toEqual([]);
    const keys = (await json("settings list")).settings.map(({ key }) => key);
    expect(keys).toEqual(expect.arrayContaining(SURFACE.settings));
  });

  it("has every JSON field", async () => {
    expect(lost(SURFACE.json, await fieldsGiven())).toEqual([]);
  });

  it("has every MCP tool, and each takes all that it took", async () => {
    const { tools } = await (await storedMemex("8b29006")).mcp();
    for (const [name, old] of Object.entries<any>(SURFACE.mcp)) {
      const now: any = tools.find((tool) => tool.name === name)?.inputSchema;
      expect(old.required ?? [], name).toEqual(expect.arrayContaining(now.required ?? []));
      for (const [field, was] of Object.entries<any>(old.properties ?? {})) {
        const [is, what] = [now.properties[field], `${name}.${field}`];
        expect(is.type, what).toBe(was.type);
        if (is.enum) expect(is.enum, what).toEqual(expect.arrayContaining(was.enum));
        for (const most of ["maximum", "maxLength"]) {
          expect(is[most] ?? Infinity, what).toBeGreaterThanOrEqual(was[most] ?? Infinity);
        }
        for (const least of ["minimum", "minLength"]) {
          expect(is[least] ?? -Infinity, what).toBeLessThanOrEqual(was[least] ?? -Infinity);
        }
      }
    }
  });
});
