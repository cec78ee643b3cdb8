import { appendFileSync, chmodSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, test } from "vitest";
import { captureBackground } from "../../../core/features/capture/background.ts";
import { entryText } from "../../../core/formats/org/body.ts";
import { captureLog, waitingCaptures } from "../../../core/vault/capture-log.ts";
import { emacs, emacsOutlines } from "../../support/emacs.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

const HEADER = "#+TITLE: Inbox\n#+TODO: TODO NEXT WAITING | DONE CANCELLED\n\n";
const clock = () => new Date(2026, 3, 13, 18, 40);
const titles = (box: Sandbox) => box.memex.vault.org("inbox.org").doc.headlines.map(({ title }) => title);
const lockInbox = (box: Sandbox) => symlinkSync(`me@${hostname()}.${process.pid}`, box.path(".#inbox.org"));

test("a task is written in Orgzly's layout, and real Emacs reads its state, dates, metadata and log", async () => {
  const box = await testSandbox({ clock });
  const text = "NEXT Send the draft on:tomorrow +Book #work\nBody text.";
  const { id } = await box.run("capture", { text, channel: "chat", chatId: "7" });
  expect(box.read("inbox.org")).toBe(`${HEADER}* NEXT Send the draft :work:
SCHEDULED: <2026-04-14 Tue>
:PROPERTIES:
:ID:       ${id}
:CREATED:  [2026-04-13 Mon 18:40]
:AUTHOR:   Tester
:PROJECT:  Book
:CHANNEL:  chat
:CHAT_ID:  7
:END:
:LOGBOOK:
- State "NEXT"       from              [2026-04-13 Mon 18:40]
:END:

Body text.

`);
  const [read] = emacsOutlines([box.path("inbox.org")]);
  expect(read?.headlines).toMatchObject([{ todo: "NEXT", tags: ["work"], scheduled: "<2026-04-14 Tue>" }]);
  const ask = `(progn (goto-char (org-find-entry-with-id "${id}")) (princ (org-entry-get nil "CREATED"))
    (princ (org-element-map (org-element-parse-buffer) 'drawer (lambda (d) (org-element-property :drawer-name d)))))`;
  expect(emacs(["-Q", box.path("inbox.org"), "--eval", ask])).toBe("[2026-04-13 Mon 18:40](LOGBOOK)");
});

test("the capture log keeps the exact input", async () => {
  const box = await testSandbox();
  const text = "  TODO odd\r\n* spacing \0 #tag ";
  await box.run("capture", { text });
  expect(captureLog(box.memex.vault).since(0)[0]?.row).toMatchObject({ text });
});

test("a first line too long for a headline is kept whole in the body", async () => {
  const box = await testSandbox();
  const text = "many words ".repeat(500).trim();
  await box.run("capture", { text });
  const { doc } = box.memex.vault.org("inbox.org");
  expect(doc.headlines[0]!.title.length).toBeLessThan(90);
  expect(entryText(doc, doc.headlines[0]!)).toBe(text);
});

test("a task takes a keyword that the inbox declares", async () => {
  const box = await testSandbox({ files: { "inbox.org": "#+TODO: OPEN | SHUT\r\n" } });
  await box.run("capture", { text: "NEXT call" });
  expect(box.read("inbox.org")).toMatch(/^#\+TODO: OPEN \| SHUT\r\n\r\n\* OPEN call\r\n/);
});

test.each([
  ["", "blank"],
  [" \n\t\u200B", "blank"],
  ["é".repeat(1024 * 1024 + 1), "too-large"],
])("bad input %# is refused and nothing is written", async (text, code) => {
  const box = await testSandbox();
  await expect(box.run("capture", { text })).rejects.toMatchObject({ code });
  expect([box.read("inbox.org"), waitingCaptures(box.memex.vault)]).toEqual([HEADER, []]);
});

describe("a capture waits, says why, and lands once with its own time", () => {
  const latin1 = Buffer.from("#+TITLE: caf\xE9\n", "latin1");
  test.each<[string, string, (box: Sandbox) => void, (box: Sandbox) => void]>([
    ["Emacs holds the inbox", "unsaved changes", lockInbox, (box) => rmSync(box.path(".#inbox.org"))],
    [
      "the folder is missing",
      "does not exist",
      (box) => renameSync(box.dir, `${box.dir}2`),
      (box) => renameSync(`${box.dir}2`, box.dir),
    ],
    ["the folder is read-only", "read-only", (box) => chmodSync(box.dir, 0o555), (box) => chmodSync(box.dir, 0o755)],
    [
      "the inbox is not UTF-8",
      "UTF-8",
      (box) => box.write("inbox.org", latin1),
      (box) => box.write("inbox.org", HEADER),
    ],
  ])("while %s", async (_, reason, spoil, mend) => {
    const box = await testSandbox({ clock });
    spoil(box);
    const first = await box.run("capture", { text: "first" });
    mend(box);
    expect(first).toMatchObject({ waiting: true, reason: expect.stringContaining(reason) });
    expect(await box.cli(["capture", "second"])).toMatchObject({ code: 0 });
    await box.run("capture", { text: "third" });
    expect(titles(box)).toEqual(["first", "second", "third"]);
    expect(box.read("inbox.org")).toContain(`${first.id}\n:CREATED:  [2026-04-13 Mon 18:40]`);
  });
});

test("the agent lands a waiting capture when Emacs lets go", async () => {
  const box = await testSandbox();
  lockInbox(box);
  await box.run("capture", { text: "held" });
  await testAgent(box, { features: [captureBackground], timing: { retry: 20 } });
  rmSync(box.path(".#inbox.org"));
  await eventually(() => expect(titles(box)).toEqual(["held"]));
});

test("a landed capture is never replayed, even after the user deletes it", async () => {
  const box = await testSandbox();
  await box.run("capture", { text: "deleted" });
  box.write("inbox.org", HEADER);
  await box.run("capture", { text: "kept" });
  expect(titles(box)).toEqual(["kept"]);
});

test("a crash that tears the log's last line neither doubles a capture nor spoils the next", async () => {
  const box = await testSandbox();
  await box.run("capture", { text: "first" });
  const { path } = captureLog(box.memex.vault);
  writeFileSync(path, readFileSync(path).subarray(0, -5));
  appendFileSync(path, '\n{"v":1,"id":"torn","te');
  await box.run("capture", { text: "second" });
  expect(titles(box)).toEqual(["first", "second"]);
});

test("a dry run stores nothing", async () => {
  const box = await testSandbox();
  expect((await box.cli(["capture", "x", "--dry-run", "--json"])).json).toMatchObject({ waiting: false });
  expect([box.read("inbox.org"), captureLog(box.memex.vault).since(0)]).toEqual([HEADER, []]);
});
