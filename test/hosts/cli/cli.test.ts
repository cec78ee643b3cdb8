import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { rememberApp } from "../../../core/services/desktop/app-launch.ts";
import { parseCapture } from "../../../core/hosts/cli/quick-capture.ts";
import { logBug, logFile } from "../../../core/base/log.ts";
import { entryText } from "../../../core/formats/org/body.ts";
import { property } from "../../../core/formats/org/document.ts";
import { captureLog } from "../../../core/vault/capture-log.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testSandbox } from "../../support/test-sandbox.ts";

function inbox(box: Sandbox) {
  const { doc } = box.memex.vault.org("inbox.org");
  return doc.headlines.map((headline) => entryText(doc, headline));
}

test("init creates the folder and its repository, and a second run changes nothing", async () => {
  const box = await testSandbox({ init: false });
  expect((await box.cli(["init", "--json"])).json).toMatchObject({ dir: box.dir });
  expect(box.git("ls-files").split("\n")).toEqual(expect.arrayContaining(["gtd.org", "inbox.org", "notes/notes.org"]));
  const head = box.git("rev-parse", "HEAD");
  expect((await box.cli(["init"])).code).toBe(0);
  expect([box.git("rev-parse", "HEAD"), box.git("status", "--porcelain")]).toEqual([head, ""]);
});

test("a capture's text comes from words, a file or standard input, however it was saved", async () => {
  const box = await testSandbox();
  writeFileSync(join(box.home, "windows.txt"), "\uFEFFčaj\r\nsecond line\r\n");
  writeFileSync(join(box.home, "utf16.txt"), Buffer.from("\uFEFFčaj\r\nsecond line", "utf16le"));
  await box.cli(["capture", "loose", "words", "$(true)"]);
  await box.cli(["capture", "--", "-5 degrees"]);
  await box.cli(["capture", "--file", "windows.txt"]);
  await box.cli(["capture", "--file", "utf16.txt"]);
  await box.cli(["capture"], { input: "čaj\nsecond line\n" });
  expect(inbox(box)).toEqual(["loose words $(true)", "-5 degrees", ...Array(3).fill("čaj\nsecond line")]);
});

test("the quick way to a capture reads its arguments as the full program does", async () => {
  const box = await testSandbox();
  writeFileSync(join(box.home, "a.txt"), "from a file");
  const forms = [
    ["one", "--task", "two"],
    ["--journal", "--channel", "phone", "--chat-id=7", "--channel=mail", "-"],
    ["--", "--task", "--json", "-5"],
    ["--file", "a.txt", "--channel="],
    ["preview"],
    [],
  ];
  for (const form of forms) {
    expect(parseCapture(["capture", ...form]), form.join(" ")).not.toBeNull();
    // A flag before the command's name is left to the full program.
    for (const args of [
      ["capture", "--json"],
      ["--json", "capture"],
    ]) {
      expect((await box.cli([...args, ...form], { input: "piped" })).json).toEqual({
        id: expect.any(String),
        waiting: false,
        reason: null,
        scheduled: null,
        deadline: null,
        remarks: [],
        todos: [],
      });
    }
    const rows = captureLog(box.memex.vault).since(0);
    const [quick, full] = rows.flatMap(({ row }) => ("id" in row ? [{ ...row, id: "", time: "" }] : [])).slice(-2);
    expect(quick).toEqual(full);
  }
  const unusual = [["--help"], ["--dry-run"], ["-5"], ["--task=1"], ["--channel"], ["--chat-id", "7".repeat(201)]];
  for (const form of unusual) expect(parseCapture(["capture", "x", ...form])).toBeNull();
});

test.each<[string[], string | Buffer, number, string]>([
  [["capture", "  "], "", 1, "blank"],
  [["capture"], Buffer.alloc(3 * 1024 * 1024, "x"), 1, "2 MB"],
  [["capture"], Buffer.from("caf\xE9", "latin1"), 1, "UTF-8"],
  [["capture", "--file", "absent.txt"], "", 1, "absent.txt"],
  [["capture", "x", "--task", "--journal"], "", 2, "both"],
  [["capture", "x", "--nonsense"], "", 2, "--nonsense"],
  [["nonsense"], "", 2, "unknown command"],
  [["show", "nonsense"], "", 2, "capture, voice, search"],
  [["show", "capture"], "", 1, "Start it once"],
])("memex %j fails with its cause and writes nothing", async (args, input, code, cause) => {
  const box = await testSandbox();
  expect(await box.cli(args, { input })).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(cause) });
  expect(inbox(box)).toEqual([]);
});

test("a failure still prints JSON, and a bad setting is named", async () => {
  const box = await testSandbox();
  const result = await box.cli(["capture", "x", "--json"], { env: { MEMEX_SYNC: "sometimes" } });
  expect(result.code).toBe(1);
  expect(result.json.error).toEqual({
    code: "bad-setting",
    message: expect.stringContaining("MEMEX_SYNC in the environment"),
  });
});

test("outline prints a line a file, and goes on past one that is missing", async () => {
  const box = await testSandbox({ files: { "a.org": "* NEXT a :b:\n" } });
  const { code, stdout } = await box.cli(["outline", "absent.org", "a.org"]);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { file: "absent.org", error: expect.stringContaining("does not exist") },
    { file: "a.org", headlines: [{ line: 1, todo: "NEXT", title: "a", tags: ["b"] }] },
  ]);
  expect(code).toBe(1);
});

test("show starts the app as it was last started", async () => {
  const box = await testSandbox();
  const started = join(box.home, "started");
  const script = `require("fs").writeFileSync(${JSON.stringify(started)}, process.argv.slice(1).join(" "))`;
  rememberApp(box.env, process.execPath, ["-e", script, "--"]);
  expect((await box.cli(["show", "search"])).code).toBe(0);
  await eventually(() => expect(readFileSync(started, "utf8")).toBe("--show search"));
});

test("40 captures at once, during a compile, all arrive exactly once", async () => {
  const box = await testSandbox();
  const earlier = Array.from({ length: 30 }, (_, at) => `TODO earlier job ${at}`);
  for (const text of earlier) await box.run("capture", { text });
  const texts = Array.from({ length: 40 }, (_, at) => `TODO racing job ${at}`);
  const [compiled, ...captures] = await Promise.all([
    box.cli(["compile"]),
    ...texts.map((text) => box.cli(["capture", text, "--json"])),
  ]);
  expect([compiled, ...captures].map(({ code }) => code)).toEqual(Array(41).fill(0));
  expect((await box.cli(["compile"])).code).toBe(0);
  const tasks = box.memex.vault.org("gtd.org").doc.headlines.filter(({ todo }) => todo);
  expect(tasks.map(({ title }) => `TODO ${title}`).sort()).toEqual([...earlier, ...texts].sort());
  expect(tasks.map((task) => property(task, "ID"))).toEqual(
    expect.arrayContaining(captures.map(({ json }) => json.id)),
  );
  expect([inbox(box), box.git("status", "--porcelain")]).toEqual([[], ""]);
});

test("watch promotes the successor of a task finished in an editor, and stops when interrupted", async () => {
  const project = "#+TODO: TODO NEXT | DONE\n* Trip :sequential:\n** NEXT Book\n** TODO Pack\n";
  const box = await testSandbox({ files: { "trip.org": project } });
  const watch = box.spawn(["watch", "--json"]);
  onTestFinished(() => void watch.kill("SIGKILL"));
  let events = "";
  watch.stdout.on("data", (chunk) => (events += chunk));
  await once(watch.stderr, "data");
  box.write("trip.org", project.replace("NEXT Book", "DONE Book"));
  await eventually(() => expect(box.git("show", "HEAD:trip.org")).toContain("** NEXT Pack"));
  watch.kill("SIGINT");
  expect(await once(watch, "close")).toEqual([0, null]);
  expect(events).toContain('"event":"action"');
});

test("watch takes up changed settings by itself", async () => {
  const box = await testSandbox({
    files: { "later.org": "#+TODO: TODO NEXT | DONE\n* Trip\n** DONE Book\n** TODO Pack\n" },
  });
  const watch = box.spawn(["watch"]);
  onTestFinished(() => void watch.kill("SIGKILL"));
  await once(watch.stderr, "data");
  await box.cli(["settings", "set", "MEMEX_SEQUENTIAL", "all"]);
  await eventually(() => expect(box.read("later.org")).toContain("** NEXT Pack"));
  watch.kill("SIGTERM");
  await once(watch, "close");
});

test("doctor passes a sound memex, and names each fault with its cure", async () => {
  const box = await testSandbox();
  expect((await box.cli(["doctor"])).code).toBe(0);
  box.write("old.org", Buffer.from("caf\xE9", "latin1"));
  mkdirSync(box.path(".git/rebase-merge"));
  const { code, json } = await box.cli(["doctor", "--json"], { env: { MEMEX_MODEL: "smollm2-360m" } });
  expect(code).toBe(1);
  expect(json.checks).toEqual(
    expect.arrayContaining([
      { name: "files", state: "note", detail: expect.stringMatching(/old\.org.*Save it as UTF-8/) },
      { name: "git", state: "problem", detail: expect.stringMatching(/rebase.*Finish or abort/) },
      { name: "chat", state: "problem", detail: expect.stringContaining("memex model pull") },
    ]),
  );
});

test("the log has an error's stack but not its message, which may quote a note", async () => {
  const { settings } = (await testSandbox()).memex;
  logBug(settings, new TypeError("my diary\n    at home:1:2"));
  const log = readFileSync(logFile(settings), "utf8");
  expect(log).toMatch(/TypeError\n {4}at .*cli\.test\.ts/);
  expect(log).not.toMatch(/diary|at home/);
});
