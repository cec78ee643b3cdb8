import { cpSync, readdirSync, readFileSync, renameSync, symlinkSync, truncateSync, utimesSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { arrivalsIn } from "../../../core/features/drop/arrivals.ts";
import { dropBackground } from "../../../core/features/drop/background.ts";
import { takeArrivals } from "../../../core/features/drop/take.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { pdfOf } from "../../support/pdf.ts";
import { HEIC, pngOf } from "../../support/pictures.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

async function withDropFolder() {
  const box = await testSandbox();
  await box.run("drop", { here: true });
  return box;
}

function save(box: Sandbox, name: string, content: string | Buffer, time = "2026-04-13T09:00") {
  box.write(`drop/${name}`, content);
  utimesSync(box.path(`drop/${name}`), new Date(time), new Date(time));
}

const take = (box: Sandbox, restMs = -1000) =>
  takeArrivals(box.memex, arrivalsIn(box.memex.vault, "drop"), createJob(), restMs);
const titles = (box: Sandbox) => scanOrg(box.read("inbox.org")).headlines.map(({ title }) => title);
const dropped = (box: Sandbox) =>
  readdirSync(box.path("drop"))
    .filter((name) => !/^\.?memex-/.test(name))
    .sort();

function attached(box: Sandbox, name: string) {
  const files = readdirSync(box.path("data"), { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(name),
  );
  return files.map((file) => readFileSync(box.path(`data/${file}`)));
}

test("a text becomes a capture dated when it was saved, and any other file one with its attachment", async () => {
  const box = await withDropFolder();
  const files = { "bill.pdf": pdfOf(["Bill"]), "IMG_1.HEIC": HEIC, "latin.txt": Buffer.from("caf\xe9", "latin1") };
  for (const [name, bytes] of Object.entries(files)) save(box, name, bytes, "2026-04-13T10:00");
  save(box, "a.txt", "remind me to ring the vet tomorrow at 10:00\n");
  save(box, "b.md", "\uFEFF# Gift ideas\r\n* DONE not a headline\r\n");
  save(box, "c.txt", Buffer.from("\uFEFFŽluťoučký kůň", "utf16le"));
  expect((await take(box)).left).toEqual([]);
  expect(titles(box)).toEqual(["ring the vet", "Gift ideas", "Žluťoučký kůň", "bill.pdf", "IMG_1.HEIC", "latin.txt"]);
  expect(box.read("inbox.org")).toContain("SCHEDULED: <2026-04-14 Tue 10:00>");
  for (const [name, bytes] of Object.entries(files)) expect(attached(box, name)).toEqual([bytes]);
  expect(dropped(box)).toEqual([]);
});

test("a text with no first line for a title goes by its name, and an Org outline is attached whole", async () => {
  const box = await withDropFolder();
  save(box, "Shopping.md", "- [ ] eggs\r\n- [x] milk\r\n");
  save(box, "Trip ideas.md", "---\ntags: [travel]\n---\nLisbon\n");
  save(box, "one.org", "* TODO Oil the gate\nIt squeaks.\n");
  const outline = Buffer.from("* Passport\n** Photos\n");
  save(box, "two.org", outline);
  await take(box);
  expect(titles(box).sort()).toEqual(["Oil the gate", "Shopping", "Trip ideas", "two.org"]);
  expect(box.read("inbox.org")).toContain("\n- [ ] eggs\n- [x] milk\n");
  expect(attached(box, "two.org")).toEqual([outline]);
});

test("what is temporary, unfinished, empty, too large or a link stays, and is taken once it is whole", async () => {
  const box = await withDropFolder();
  const photo = await pngOf("Parking permit");
  const temporary = [
    ".syncthing.a.jpg.tmp",
    "~syncthing~a.jpg.tmp",
    ".pending-1-a.jpg",
    "a.jpg.part",
    "a.jpg.1f2e.partial",
    "a.jpg.!sync",
    "Thumbs.db",
  ];
  for (const name of temporary) save(box, name, photo);
  save(box, "half.png", photo.subarray(0, -20));
  save(box, "new.md", "");
  save(box, "video.mov", "x");
  truncateSync(box.path("drop/video.mov"), 26 * 2 ** 20);
  symlinkSync(box.path("gtd.org"), box.path("drop/link.org"));
  const before = dropped(box);
  expect((await take(box)).left.map(({ reason }) => reason)).toEqual([
    "drop/half.png has not all arrived, or is damaged.",
    "drop/new.md is empty.",
    expect.stringContaining("drop/video.mov is over the 25 MB limit"),
  ]);
  save(box, "typing.txt", "Half a sen");
  expect((await take(box, Infinity)).left).toContainEqual(
    expect.objectContaining({ file: "drop/typing.txt", resting: true }),
  );
  expect([titles(box), dropped(box)]).toEqual([[], [...before, "typing.txt"].sort()]);
  save(box, "half.png", photo);
  await take(box);
  expect(attached(box, "half.png")).toEqual([photo]);
});

test("a crash before the file is removed, or a second delivery, gives no second capture; the same words another day do", async () => {
  const box = await withDropFolder();
  const pdf = pdfOf(["Ticket"]);
  save(box, "note.txt", "Buy milk");
  const locked = box.memex.writer.locked.bind(box.memex.writer);
  const crash = vi
    .spyOn(box.memex.writer, "locked")
    .mockImplementationOnce(locked)
    .mockRejectedValueOnce(new Error("crash"));
  await expect(take(box)).rejects.toThrow("crash");
  crash.mockRestore();
  expect([titles(box), dropped(box)]).toEqual([["Buy milk"], ["note.txt"]]);
  save(box, "ticket.pdf", pdf);
  expect((await take(box)).taken.map(({ repeated }) => repeated)).toEqual([true, false]);
  save(box, "note.txt", "Buy milk", "2026-04-20T09:00");
  save(box, "ticket.pdf", pdf, "2026-04-20T09:00");
  await take(box);
  expect([titles(box), dropped(box)]).toEqual([["Buy milk", "ticket.pdf", "Buy milk"], []]);
});

test("a file whose capture was undone can be dropped again", async () => {
  const box = await withDropFolder();
  save(box, "ticket.pdf", pdfOf(["Ticket"]));
  await take(box);
  await box.run("undo", {});
  expect([titles(box), attached(box, "ticket.pdf").length]).toEqual([[], 1]);
  save(box, "ticket.pdf", pdfOf(["Ticket"]), "2026-04-14T09:00");
  await take(box);
  expect(titles(box)).toEqual(["ticket.pdf"]);
});

test("of two computers that sync the folder, only the one that was chosen last takes a file", async () => {
  const [desk, laptop] = [await withDropFolder(), await testSandbox()];
  save(desk, "bill.pdf", pdfOf(["Bill"]));
  cpSync(desk.path("drop"), laptop.path("drop"), { recursive: true });
  expect(await laptop.run("drop", {})).toMatchObject({ folders: [{ here: false, files: 1 }], captured: [] });
  const { captured } = await laptop.run("drop", { here: true });
  expect((await laptop.run("log", {})).actions.map(({ summary }) => summary)).toContain(
    "This computer now empties drop/ into the inbox",
  );
  expect(captured).toHaveLength(1);
  // Had the desk taken it before it heard, the entry would have the same ID, by which sync merges the two.
  await take(desk);
  expect(desk.read("inbox.org")).toContain(captured[0]?.id);
  cpSync(laptop.path("drop"), desk.path("drop"), { recursive: true });
  expect((await desk.run("drop", {})).folders).toMatchObject([{ here: false }]);
});

test("a folder of the user's is never emptied, whatever it is called", async () => {
  const box = await testSandbox({ files: { "drop/essay.org": "* Mine\n" } });
  expect((await box.cli(["drop"])).stdout).toContain("There is no drop folder");
  await expect(box.run("drop", { here: true })).rejects.toThrow("drop/ already holds 1 file");
  await expect(box.run("drop", { here: true, folder: "notes" })).rejects.toThrow("keeps notes");
  await expect(box.run("drop", { here: true, folder: "../out" })).rejects.toThrow("not a plain name");
  await box.run("drop", { here: true, folder: "phone" });
  renameSync(box.path("phone/memex-drop.conf"), box.path("drop/memex-drop.conf"));
  expect(await box.run("drop", {})).toEqual({ folders: [], captured: [], waiting: [] });
  expect(box.read("drop/essay.org")).toBe("* Mine\n");
});

test("a private tag in a file's name or its folder's makes the capture private", async () => {
  const box = await withDropFolder();
  save(box, "@personal/a.txt", "Blood test on Monday");
  save(box, "scan @personal.pdf", pdfOf(["Blood count"]));
  save(box, "@personal/b.pdf", pdfOf(["Blood group"]));
  save(box, "@personal/c.org", "#+TITLE: Results\n* Blood sugar\n");
  await take(box);
  await box.run("compile", {});
  const { hits } = await box.run("search", { query: "blood" });
  expect(hits.map((hit) => hit.private)).toEqual([true, true, true, true]);
});

test("emptying a drop folder that git tracks is no mass deletion", async () => {
  const box = await withDropFolder();
  for (let at = 0; at < 20; at++) save(box, `${at}.txt`, `Thought number ${at}`);
  box.git("add", "-A");
  box.git("commit", "-m", "From the phone");
  await take(box);
  await box.run("sync", {});
  expect(box.git("ls-files", "drop").trim()).toBe("drop/memex-drop.conf");
});

test("the app takes files by itself, and names one that it cannot take", async () => {
  const box = await testSandbox();
  const notices: string[] = [];
  box.memex.events.on("notice", ({ body }) => notices.push(body));
  await testAgent(box, { features: [dropBackground], timing: { retry: 50, heartbeat: 200, quiet: 100 } });
  await box.run("drop", { here: true });
  save(box, "a.txt", "Seen by the app");
  save(box, "cut.pdf", "%PDF-1.4 and no more");
  await eventually(() =>
    expect([titles(box), notices]).toEqual([["Seen by the app"], ["drop/cut.pdf has not all arrived, or is damaged."]]),
  );
});

test("a stored marker names this computer, also after a sync tool has changed its line ends", async () => {
  const marker = readFileSync(packageFile("test/fixtures/drop/memex-drop.conf"), "utf8");
  const box = await testSandbox({ files: { "phone/memex-drop.conf": `\uFEFF${marker.replaceAll("\n", "\r\n")}` } });
  cpSync(packageFile("test/fixtures/drop/computer.json"), `${box.memex.vault.state}/computer.json`);
  expect((await box.run("drop", {})).folders).toEqual([{ folder: "phone", computer: "desk", here: true, files: 0 }]);
});
