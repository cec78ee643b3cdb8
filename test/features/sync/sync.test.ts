import { chmodSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { entry } from "../../formats/merge/entries.ts";
import { asOrgzlyWrites } from "../../formats/merge/random-edits.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { bareRemote, Clone, devices, hook, subjects } from "./devices.ts";

const LONG = Array.from({ length: 12 }, (_, at) => `Line number ${at} of a longer text.\n`).join("");

describe("two devices", () => {
  it("carries a task finished on the phone back with its successor as NEXT, both logged", async () => {
    const { desk, phone, converge } = await devices({
      "gtd.org": "#+TODO: TODO NEXT | DONE\n* Trip :sequential:\n** NEXT Book\n** TODO Pack\n",
    });
    await desk.run("promote", {});
    phone.push({ "gtd.org": phone.read("gtd.org").replace("NEXT Book", "DONE Book") });
    expect((await desk.cli(["sync", "--json"])).json).toMatchObject({ state: "synced", reason: null });
    phone.pull();
    expect(phone.read("gtd.org")).toMatch(
      /DONE Book\n[^*]*- State "DONE" +from "NEXT"[^*]*\*\* NEXT Pack\n[^*]*- State "NEXT" +from "TODO"/,
    );
    expect((await converge()).received).toEqual([]);
  });

  it("keeps what both append to the inbox in one minute, and shows it in the action log", async () => {
    const { desk, phone, converge } = await devices({}, { clock: () => new Date(2026, 3, 13, 10, 0) });
    phone.push({ "inbox.org": phone.read("inbox.org") + entry("From the phone") });
    await desk.run("capture", { text: "From the desk" });
    const changed: string[] = [];
    desk.memex.events.on("changed", (files) => changed.push(...files));
    expect(await converge()).toMatchObject({ received: ["inbox.org"], flagged: [] });
    expect(
      desk
        .read("inbox.org")
        .match(/^\* .*/gm)
        ?.sort(),
    ).toEqual(["* From the desk", "* From the phone"]);
    const [newest] = desk.memex.actionLog.newestFirst();
    expect([newest?.row.label, changed]).toEqual(["sync: receive 1 file", ["inbox.org"]]);
  });

  it("merges a file that Orgzly has regenerated with an edit to another task", async () => {
    const task = (name: string) =>
      `* TODO ${name}          :home:\n  :PROPERTIES:\n  :ID: ${name}\n  :END:\nAbout ${name}.\n`;
    const { desk, phone, converge } = await devices({ "gtd.org": task("One") + task("Two") });
    phone.push({ "gtd.org": asOrgzlyWrites(phone.read("gtd.org").replace("TODO One", "DONE One")) });
    desk.write("gtd.org", desk.read("gtd.org").replace("About Two", "All about Two"));
    await converge();
    expect(desk.read("gtd.org")).toBe(
      asOrgzlyWrites(task("One").replace("TODO", "DONE")) + task("Two").replace("About", "All about"),
    );
  });

  it("returns a capture that was compiled here and edited there, and files it again once it is released", async () => {
    const { desk, phone, converge } = await devices();
    await desk.run("capture", { text: "Toast the rice for 2 minutes" });
    await converge();
    await desk.run("compile", {});
    const facts = desk.read("notes/notes.org");
    phone.push({ "inbox.org": phone.read("inbox.org").replace("2 minutes", "3 minutes") });
    expect((await converge()).flagged).toEqual(["inbox.org"]);
    expect(desk.read("inbox.org")).toContain("* TODO Toast the rice for 3 minutes :review:\n");
    expect([desk.read("notes/notes.org"), desk.git("grep", "-l", "3 minutes")]).toEqual([facts, "inbox.org\n"]);
    desk.write("inbox.org", desk.read("inbox.org").replace(" :review:", ""));
    await desk.run("compile", {});
    expect(desk.read("notes/notes.org")).toContain("3 minutes");
  });

  it("lets a refile meet an edit, and an edit beat a delete", async () => {
    const { desk, phone, converge } = await devices({
      "a.org": "* Moved\nold\n* Deleted\n",
      "b.org": "* B\n",
      "c.md": "c\n",
    });
    phone.push({ "a.org": "* Moved\nnew\n* Deleted\nedited\n", "c.md": "edited\n" });
    desk.write("a.org", "");
    desk.write("b.org", "* B\n** Moved\nold\n");
    rmSync(desk.path("c.md"));
    await converge();
    expect(["a.org", "b.org", "c.md"].map((file) => desk.read(file))).toEqual([
      "* Deleted\nedited\n",
      "* B\n** Moved\nnew\n",
      "edited\n",
    ]);
  });

  it("keeps both versions of one line, also against CRLF and in an archive file", async () => {
    const { desk, phone, converge } = await devices({ "a.org_archive": "* Plan\nMay\n" });
    phone.push({ "a.org_archive": "* Plan\r\nJune\r\n" });
    desk.write("a.org_archive", "* Plan\nJuly\n");
    expect((await converge()).flagged).toEqual(["a.org_archive"]);
    expect(desk.read("a.org_archive")).toBe(
      "* Plan\r\nJuly\r\n* TODO Plan :conflict:\r\n:PROPERTIES:\r\n:CONFLICT: Two devices changed this. The other version is above.\r\n:END:\r\n\r\nJune\r\n\r\n",
    );
  });

  it("follows a refile from the first of many files to the last", async () => {
    const names = Array.from({ length: 120 }, (_, at) => `n${100 + at}.org`);
    const each = (text) => Object.fromEntries(names.map((name) => [name, text(name)]));
    const { desk, phone, converge } = await devices({
      ...each((name) => `* ${name}\n`),
      "a.org": "* A\n* Moved\nold\n",
    });
    phone.push({ ...each((name) => `* DONE ${name}\n`), "a.org": "* A\n* Moved\nnew\n" });
    for (const name of names) desk.write(name, `* ${name}\nBody.\n`);
    desk.write("a.org", "* A\n");
    desk.write("z.org", "* Moved\nold\n");
    expect((await converge()).flagged).toEqual([]);
    for (const name of names) expect(desk.read(name)).toMatch(new RegExp(`^\\* DONE ${name}\\n[^]*Body\\.\\n$`));
    expect([desk.read("a.org"), desk.read("z.org")]).toEqual(["* A\n", "* Moved\nnew\n"]);
  });

  it("merges with the user's own keywords and private tags", async () => {
    const env = { MEMEX_PRIVATE_TAGS: "secret", MEMEX_TODO_KEYWORDS: "OPEN | SHUT" };
    const { desk, phone, converge } = await devices({ "a.org": "* OPEN Task\n* A\nx\n" }, { env });
    phone.push({ "a.org": "* SHUT Task\n* A\nz secret\n" });
    desk.write("a.org", "* OPEN Task renamed\n* A\ny\n");
    await converge();
    const { doc } = desk.memex.vault.org("a.org");
    expect(doc.headlines.map((each) => [each.title, each.done, desk.memex.privacy.covers(doc, each)])).toEqual([
      ["Task renamed", true, false],
      ["A", false, true],
      ["A", false, true],
    ]);
  });

  it("merges where git itself converts line endings", async () => {
    const { desk, phone, converge } = await devices({ "a.org": "* A\n* B\n" });
    desk.git("config", "core.autocrlf", "true");
    phone.push({ "a.org": "* A\nphone\n* B\n" });
    desk.write("a.org", "* A\r\n* B\r\ndesk\r\n");
    await converge();
    expect([desk.read("a.org"), phone.read("a.org")]).toEqual([
      "* A\r\nphone\r\n* B\r\ndesk\r\n",
      "* A\nphone\n* B\ndesk\n",
    ]);
  });

  it("keeps both versions of an attachment or a Latin-1 file, with a task to choose", async () => {
    const version = (byte: number) => ({
      "scan.png": Buffer.from([137, 0, byte]),
      "old.org": Buffer.from([42, 32, 0xe9, byte]),
    });
    const { desk, phone, converge } = await devices(version(65));
    phone.push(version(66));
    for (const [file, bytes] of Object.entries(version(67))) desk.write(file, bytes);
    const { conflictCopies } = await converge();
    const lastBytes = ["old.org", "scan.png", ...conflictCopies].map((file) => readFileSync(desk.path(file)).at(-1)!);
    expect(lastBytes.sort((a, b) => a - b)).toEqual([66, 66, 67, 67]);
    expect(desk.read("inbox.org")).toContain("* TODO Choose between two versions of scan.png :conflict:\n");
  });

  it("brings edits along with renamed files", async () => {
    const { desk, phone, converge } = await devices({
      "a.org": `#+TITLE: A\n${LONG}`,
      "b.md": LONG.toUpperCase(),
      "c.org": `* C\n${LONG.replaceAll("e", "3")}`,
    });
    phone.git("mv", "b.md", "b2.md");
    phone.git("mv", "c.org", "c1.org");
    phone.push({ "a.org": `${phone.read("a.org")}phone\n` });
    renameSync(desk.path("a.org"), desk.path("notes/a2.org"));
    renameSync(desk.path("c.org"), desk.path("c2.org"));
    desk.write("b.md", `${desk.read("b.md")}desk\n`);
    await converge();
    expect(desk.git("ls-files", "[a-c]*", "notes/a*")).toBe("b2.md\nc1.org\nnotes/a2.org\n");
    expect([desk.read("notes/a2.org"), desk.read("b2.md")]).toEqual([
      `#+TITLE: A\n${LONG}phone\n`,
      `${LONG.toUpperCase()}desk\n`,
    ]);
  });

  it("keeps a file whose name the other side gave to a folder, and a script's mode", async () => {
    const { desk, phone, converge } = await devices();
    phone.write("run.sh", "true\n");
    chmodSync(join(phone.dir, "run.sh"), 0o755);
    phone.push({ "trip/plan.org": "* Plan\n" });
    desk.write("trip", "a file\n");
    const { conflictCopies } = await converge();
    expect([desk.read("trip/plan.org"), desk.read(conflictCopies[0]!)]).toEqual(["* Plan\n", "a file\n"]);
    expect(statSync(desk.path("run.sh")).mode & 0o100).toBe(0o100);
  });

  it("merges Orgzly's merge-* branches once, and no other branch", async () => {
    const { desk, phone, converge, remote } = await devices({ "gtd.org": "* TODO A\n* TODO B\n" });
    desk.write("gtd.org", "* TODO A\n* WAITING B\n");
    await desk.run("sync", {});
    phone.push({ "gtd.org": "* DONE A\n* TODO B\n" }, "HEAD:merge-gtd.org-1a2b3c4-2026-04-13_101500");
    phone.push({ "draft.org": "* Draft\n" }, "HEAD:draft");
    phone.git("reset", "--hard", "HEAD~1");
    await converge();
    expect([desk.read("gtd.org"), desk.has("draft.org")]).toEqual(["* DONE A\n* WAITING B\n", false]);
    const head = remote.git("rev-parse", "main");
    await converge();
    expect(remote.git("rev-parse", "main")).toBe(head);
  });

  it("merges histories that have crossed without bringing back a deleted entry", async () => {
    const { desk, phone, converge } = await devices({ "a.org": "* A\n", "b.org": "* B\n" });
    desk.write("a.org", "* A\n* Gone from a\n");
    await desk.run("sync", {});
    phone.push({ "b.org": "* B\n* Gone from b\n" }, "HEAD:merge-b");
    phone.git("pull", "--no-rebase", "--no-edit");
    await desk.run("sync", {});
    desk.git("push", "--force", "origin", "HEAD:main");
    desk.write("a.org", "* A\n");
    desk.write("b.org", "* B\n");
    phone.push({ "c.org": "* C\n" }, "HEAD:merge-b");
    await converge();
    expect([desk.read("a.org"), desk.read("b.org"), desk.has("c.org")]).toEqual(["* A\n", "* B\n", true]);
  });

  it("lists Syncthing's conflict copies and commits none", async () => {
    const { desk, phone, converge } = await devices();
    const copy = "notes/a.sync-conflict-20260413-101500-ABCDEFG.org";
    desk.write(copy, "* Copy\n");
    expect((await converge()).conflictCopies).toEqual([copy]);
    expect([phone.has(copy), (await desk.run("remote status", {})).conflictCopies]).toEqual([false, [copy]]);
  });

  it("merges again when another device pushes first", async () => {
    const { desk, phone, converge } = await devices();
    phone.write("late.org", "* Late\n");
    phone.git("add", "-A");
    phone.git("commit", "-m", "Late");
    hook(desk.path(".git"), "pre-push", `rm "$0"; env -u GIT_DIR git -C "${phone.dir}" push -q`);
    desk.write("early.org", "* Early\n");
    await converge();
    expect([desk.has("late.org"), phone.has("early.org")]).toEqual([true, true]);
  });

  it("keeps an editor's save that lands between the merge and the write", async () => {
    const { desk, phone, sync, converge } = await devices({ "a.org": "* A\n* B\n" });
    phone.push({ "a.org": "* A\nphone\n* B\n" });
    const { writer } = desk.memex;
    const replace = writer.replace.bind(writer);
    writer.replace = (...args) => {
      writer.replace = replace;
      desk.write("a.org", "* A\n* B\nsaved\n");
      return replace(...args);
    };
    await sync();
    await converge();
    expect(phone.read("a.org")).toBe("* A\nphone\n* B\nsaved\n");
  });
});

describe("setting up", () => {
  it("starts an empty remote so that a clone of it has the notes", async () => {
    const desk = await testSandbox();
    const remote = bareRemote(desk, "master");
    expect(await desk.run("remote test", { url: remote.dir })).toEqual({ ok: true, reason: null, empty: true });
    expect(await desk.run("remote add", { url: remote.dir })).toMatchObject({
      state: "local",
      remote: { url: remote.dir },
    });
    await desk.run("sync", {});
    const phone = new Clone(desk, "phone");
    desk.git("clone", remote.dir, phone.dir);
    expect(phone.has("inbox.org")).toBe(true);
    expect(await desk.run("remote status", {})).toMatchObject({ state: "synced", lastSuccess: expect.any(String) });
    expect(await desk.run("remote remove", {})).toMatchObject({ state: "local", remote: null, lastSuccess: null });
  });

  it("keeps a local main in step with a remote master", async () => {
    const desk = await testSandbox();
    const remote = bareRemote(desk, "master");
    desk.git("push", remote.dir, "main:master");
    desk.git("remote", "add", "home", remote.dir);
    desk.write("a.org", "* A\n");
    await desk.run("sync", {});
    expect([remote.git("branch"), remote.git("show", "master:a.org")]).toEqual(["* master", "* A"]);
  });

  it.each([false, true])("clones onto a second computer (initialised: %s)", async (init) => {
    const { desk, remote, sync } = await devices({ "a.org": "* A\n" });
    const laptop = await testSandbox({ init });
    expect(await laptop.run("clone", { url: remote.dir })).toEqual({ dir: laptop.dir });
    expect([laptop.git("status", "--porcelain"), subjects(laptop)]).toEqual(["", subjects(desk)]);
    await laptop.run("capture", { text: "From the laptop" });
    await laptop.run("sync", {});
    await sync();
    expect(desk.read("inbox.org")).toContain("From the laptop");
  });

  it("refuses to clone over a capture, or from what is no address", async () => {
    const { remote } = await devices();
    const laptop = await testSandbox();
    await expect(laptop.run("clone", { url: "--upload-pack=x" })).rejects.toMatchObject({ code: "usage" });
    await expect(laptop.run("clone", { url: join(laptop.home, "none") })).rejects.toThrow("no git repository");
    await laptop.run("capture", { text: "Mine" });
    await expect(laptop.run("clone", { url: remote.dir })).rejects.toMatchObject({ code: "not-empty" });
    expect(laptop.read("inbox.org")).toContain("Mine");
  });

  it("commits without pushing under MEMEX_SYNC=commit, and does neither when off or in a dry run", async () => {
    const { desk, remote } = await devices();
    desk.write("a.org", "* A\n");
    const before = subjects(desk);
    expect((await desk.cli(["sync", "--json", "--dry-run"])).json.state).toBe("synced");
    expect((await desk.cli(["sync", "--json"], { env: { MEMEX_SYNC: "off" } })).json.state).toBe("local");
    expect(subjects(desk)).toEqual(before);
    expect((await desk.cli(["sync", "--json"], { env: { MEMEX_SYNC: "commit" } })).json.state).toBe("local");
    expect([subjects(desk).length, Number(remote.git("rev-list", "--count", "main"))]).toEqual([
      before.length + 1,
      before.length,
    ]);
  });
});
