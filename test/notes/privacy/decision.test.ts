import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { tools } from "../../../core/hosts/mcp/tools.ts";
import { clearingChanges, marksForRemoval } from "../../../core/notes/privacy/marks.ts";
import { describeReason } from "../../../core/notes/privacy/reason.ts";
import { recordMarks, surveyFolder } from "../../../core/notes/survey.ts";
import { atEntry } from "../../support/emacs.ts";
import { pdfOf } from "../../support/pdf.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const MARKS = "archive/memex-privacy.org";
const drawer = (...lines) => `:PROPERTIES:\n${lines.join("\n")}\n:END:\n`;

async function served(memex, query = "quokka") {
  const { hits } = await tools.search.run(memex, tools.search.input.parse({ query }), createJob());
  return hits.map(({ file }) => file);
}

/** The same folder with no state, as after deleting the caches or on another computer. */
const elsewhere = (sandbox) => sandbox.open({}, { MEMEX_STATE_DIR: join(sandbox.home, crypto.randomUUID()) });
const reason = async ({ memex }, file, line = 1) => (await surveyFolder(memex)).privacy.reasonAt(file, line);

async function apply({ memex }, changesOf) {
  const { privacy } = await surveyFolder(memex);
  await memex.writer.apply(() => ({ kind: "edit", label: "edit: marks", changes: changesOf(privacy) }));
}

describe("a file that a private entry owns or links to", () => {
  it.each([
    ["[[file:~/memex/scans/lab.txt]]", "scans/lab.txt"],
    ["[[DIR/scans/lab.txt][result]]", "scans/lab.txt"],
    ["[[file:/Users/ann/org/scans/lab.txt]]", "scans/lab.txt"],
    ["docview:../scans/lab.pdf::1", "scans/lab.pdf"],
    ["<file:../scans/my lab.md>", "scans/my lab.md"],
    ["[[file:../scans/]]", "scans/deep/lab.txt"],
    ["[[denote:20240102T090000]]", "20240102T090000--lab.txt"],
    ["# file:../scans/lab.txt", "scans/lab.txt"],
    ['#+INCLUDE: "../scans/lab.org"', "scans/lab.org"],
    [drawer(":SCAN: [[file:../scans/lab.txt]]"), "scans/lab.txt"],
    [drawer(":DIR: ~/memex/clinic/"), "clinic/lab.org"],
    [drawer(":DIR: /home/other/org/clinic"), "clinic/lab.txt"],
    [drawer(":ID: clinic-visit"), "notes/data/cl/inic-visit/lab.txt"],
    [drawer(":ID: x"), "notes/data/__/x/x/lab.txt"],
  ])("by %j stays private when the entry is deleted by hand", async (body, file) => {
    const content = file.endsWith(".pdf") ? pdfOf(["quokka"]) : "quokka\n";
    const sandbox = await testSandbox({ files: { [file]: content, "other.txt": "quokka\n" } });
    vi.stubEnv("HOME", sandbox.home);
    sandbox.write("notes/health.org", `* Clinic :@personal:\n${body.replace("[[DIR", `[[${sandbox.dir}`)}\n`);
    expect(await served(sandbox.memex)).toEqual(["other.txt"]);
    expect(await reason(sandbox, file)).toMatchObject({ file: "notes/health.org", line: 1 });
    rmSync(sandbox.path("notes/health.org"));
    expect(await served(await elsewhere(sandbox))).toEqual(["other.txt"]);
    expect(describeReason(await reason(sandbox, file))).toContain(MARKS);
    vi.unstubAllEnvs();
  });

  it.each(["ts", "org"])("is private with org-id-method %s, also if its entry went unseen", async (method) => {
    const sandbox = await testSandbox({ files: { "a.org": "* Lab :@personal:\n" } });
    writeFileSync(join(sandbox.home, "lab.txt"), "quokka");
    const attach = `(progn (require 'org-attach) (setq org-id-method '${method} org-id-track-globally nil)
      (org-attach-attach "../lab.txt" nil 'cp) (save-buffer))`;
    atEntry(sandbox.path("a.org"), "Lab", attach);
    expect(await served(sandbox.memex)).toEqual([]);
    expect(sandbox.has(MARKS)).toBe(false);
    sandbox.write("a.org", sandbox.read("a.org").replace("@personal:", ""));
    expect(await served(sandbox.memex)).toHaveLength(1);
    sandbox.write("a.org", "");
    expect(await served(await elsewhere(sandbox))).toEqual([]);
  });

  it("is public again when the tag is removed, and not when only the link is, or the file moves", async () => {
    const entry = "* Clinic :@personal:\n[[./lab.txt]]\n";
    const sandbox = await testSandbox({ files: { "a.org": entry, "lab.txt": "quokka" } });
    expect(await served(sandbox.memex)).toEqual([]);
    sandbox.write("a.org", entry.replace(" :@personal:", ""));
    expect(await served(sandbox.memex)).toEqual(["lab.txt"]);
    expect(sandbox.read(MARKS)).not.toContain("lab.txt");
    sandbox.write("a.org", entry);
    await recordMarks(sandbox.memex);
    sandbox.write("a.org", "* Clinic\n* Other\n[[./lab.txt]]\n");
    renameSync(sandbox.path("lab.txt"), sandbox.path("notes/lab.txt"));
    expect(await served(sandbox.memex)).toEqual([]);
    await apply(sandbox, (privacy) => clearingChanges(privacy, { file: "notes/lab.txt", line: 1 }));
    expect(await served(sandbox.memex)).toEqual(["notes/lab.txt"]);
  });

  it("includes what is embedded or attached by a symbolic link, and not the notes that it refers to", async () => {
    const sandbox = await testSandbox({
      files: {
        "a.org": `* Clinic :@personal:ATTACH:\n${drawer(":DIR: own")}[[./peer.org]] [[./]]\n`,
        "b.md": "@personal [[Peer]] ![[Shown]] [[lab.txt]]",
        ...Object.fromEntries(
          ["peer.org", "Peer.md", "x/Shown.md", "x/lab.txt", "real.txt"].map((file) => [file, "quokka"]),
        ),
      },
    });
    mkdirSync(sandbox.path("own"));
    symlinkSync("../real.txt", sandbox.path("own/alias.txt"));
    expect((await served(sandbox.memex)).sort()).toEqual(["Peer.md", "peer.org"]);
  });
});

describe("a note that was distilled", () => {
  const note = (link) =>
    `${drawer(":ID: note", ":AUTHOR: Memex")}#+TITLE: Calm\n\n#+begin_quote\nA quokka calms me\n#+end_quote\n\nSource: [[${link}][2026-03-01 · Therapy]]\n`;
  const [LOG, NOTE] = ["daily/2026-03-01.org", "notes/calm.org"];
  const lunch = "* Lunch\nSoup.\n";
  const forms = [
    [`file:../${LOG}::*Therapy`, "", ""],
    ["id:entry", "", drawer(":ID: entry")],
    ["id:log", drawer(":ID: log"), ""],
  ];

  it.each(forms)("from %s is private once its source has gone, until the user clears it", async (link, top, own) => {
    const sandbox = await testSandbox({
      files: { [LOG]: `${top}* Therapy\n${own}A quokka calms me\n${lunch}`, [NOTE]: note(link) },
    });
    expect(await served(sandbox.memex)).toContain(NOTE);
    sandbox.write(LOG, top + lunch);
    expect(await served(sandbox.memex)).toEqual([]);
    expect(await reason(sandbox, NOTE)).toEqual({ kind: "source-gone" });
    expect((await sandbox.run("withdraw", {})).items).toEqual([]);
    await apply(sandbox, (privacy) => clearingChanges(privacy, { file: NOTE, line: 1 }));
    expect(await served(sandbox.memex)).toEqual([NOTE]);
  });

  it.each(
    forms.flatMap((form) => [
      [...form, ""],
      [...form, " :@personal:"],
    ]),
  )("from %s%s%s%s keeps its privacy when Memex removes the source", async (link, top, own, tag) => {
    const entry = `* Therapy${tag}\n${own}A quokka calms me\n`;
    const twin = tag && "* Therapy again\nFine.\n";
    const sandbox = await testSandbox({ files: { [LOG]: top + entry + twin, [NOTE]: note(link) } });
    await apply(sandbox, (privacy) =>
      marksForRemoval(privacy, { file: LOG, removed: [{ start: top.length, end: (top + entry).length }] }),
    );
    sandbox.write(LOG, top + twin);
    expect(await served(await elsewhere(sandbox))).toEqual(tag ? [] : [NOTE]);
    expect((await sandbox.run("withdraw", {})).items).toHaveLength(tag ? 1 : 0);
  });

  it("follows a source that was refiled out of the journal", async () => {
    const entry = `* Therapy\n${drawer(":ID: entry")}Calm\n`;
    const sandbox = await testSandbox({ files: { "health.org": entry, [NOTE]: note("id:entry") } });
    expect(await served(sandbox.memex)).toEqual([NOTE]);
    sandbox.write("health.org", `#+FILETAGS: @personal\n${entry}`);
    expect(await served(sandbox.memex)).toEqual([]);
  });
});

describe("an archived capture", () => {
  const facts = ["- A quokka smiles. [[id:one][source]]\n", "- The code is 31. [[id:one][source]]\n"];
  const files = {
    "archive/2026-03.org": `* a quokka smiles, and the code is 31\n${drawer(":ID: one")}`,
    "notes/notes.org": `* Zoo\n${facts[0]}* Home\n${facts[1]}`,
  };
  const archived = (memex) => served(memex, "quokka in:archive");

  it("is served only while all its facts are in the notes", async () => {
    const sandbox = await testSandbox({ files });
    expect(await archived(sandbox.memex)).toHaveLength(1);
    sandbox.write("notes/notes.org", "");
    expect(await archived(sandbox.memex)).toEqual([]);
    sandbox.write("notes/notes.org", files["notes/notes.org"]);
    const start = files["notes/notes.org"].indexOf(facts[1]);
    await apply(sandbox, (privacy) =>
      marksForRemoval(privacy, { file: "notes/notes.org", removed: [{ start, end: start + facts[1].length }] }),
    );
    sandbox.write("notes/notes.org", `* Zoo\n${facts[0]}`);
    expect(await archived(await elsewhere(sandbox))).toEqual([]);
    expect(await served(sandbox.memex)).toEqual(["notes/notes.org"]);
    expect((await sandbox.run("search", { query: "code in:archive" })).hits).toHaveLength(1);
  });

  it("is private with one of its facts, also once that is deleted by hand", async () => {
    const sandbox = await testSandbox({ files });
    sandbox.write("notes/notes.org", files["notes/notes.org"].replace("Home", "Home :@personal:"));
    expect(await archived(sandbox.memex)).toEqual([]);
    sandbox.write("notes/notes.org", `* Zoo\n${facts[0]}`);
    expect(await archived(await elsewhere(sandbox))).toEqual([]);
  });

  it("takes a task or a note that was made of its fact with it", async () => {
    const sandbox = await testSandbox({
      files: {
        ...files,
        "gtd.org": "* TODO Pet a quokka\n[[id:one][source]]\n",
        "notes/q.org": "#+TITLE: Quokka\n\n[[id:one][source]]\n",
      },
    });
    expect(await served(sandbox.memex)).toHaveLength(3);
    sandbox.write("archive/2026-03.org", files["archive/2026-03.org"].replace("31", "31 :@personal:"));
    expect(await served(sandbox.memex)).toEqual([]);
  });
});

describe("a setup file outside the folder", () => {
  it("gives its tags and keywords, as they change, and nothing else", async () => {
    const sandbox = await testSandbox({ files: { "a.org": "#+SETUPFILE: ../my.setup\n* SEE quokka\n" } });
    writeFileSync(join(sandbox.home, "my.setup"), "#+TODO: SEE | SEEN\n#+ARCHIVE: far.org::\n");
    expect(sandbox.memex.vault.org("a.org").doc).toMatchObject({ archive: null, headlines: [{ todo: "SEE" }] });
    expect(await served(sandbox.memex)).toEqual(["a.org"]);
    writeFileSync(join(sandbox.home, "my.setup"), "#+FILETAGS: :@personal:\n");
    expect(await served(sandbox.memex)).toEqual([]);
  });

  it.each(["https://example.org/theme.setup", "~/missing.setup", "gone.setup", "notes"])(
    "makes its file private while %s cannot be read, until the user decides",
    async (name) => {
      const text = `#+SETUPFILE: ${name}\n* quokka\n`;
      const sandbox = await testSandbox({ files: { "a.org": text, "b.org": text } });
      expect(await served(sandbox.memex)).toEqual([]);
      expect(await reason(sandbox, "a.org", 2)).toEqual({ kind: "setup-file", name });
      await apply(sandbox, (privacy) => clearingChanges(privacy, { file: "a.org", line: 2 }));
      expect((await served(sandbox.memex)).sort()).toEqual(["a.org", "b.org"]);
    },
  );
});

it("a task that is private through another file is named in no agenda, calendar or commit", async () => {
  const task = "* TODO Pet a quokka\nSCHEDULED: <2020-01-01 Wed>\n";
  const sandbox = await testSandbox({
    files: {
      "archive/2020-01.org": `* Zoo :@personal:\n${drawer(":ID: one")}`,
      "gtd.org": `${task}[[id:one][source]]\n* Clinic :@personal:\n${drawer(":DIR: clinic")}* TODO Buy milk\nSCHEDULED: <2020-01-01 Wed>\n`,
      "clinic/plan.org": task,
    },
  });
  const calendar = (await sandbox.cli(["agenda", "--ics"])).stdout;
  const agenda = JSON.stringify(await tools.agenda.run(sandbox.memex, tools.agenda.input.parse({}), createJob()));
  expect(calendar + agenda).not.toContain("quokka");
  for (const seen of [calendar, agenda]) expect(seen).toContain("milk");
  for (const target of ["gtd.org:1", "clinic/plan.org:1"]) await sandbox.cli(["task", "priority", target, "--to", "A"]);
  expect(sandbox.git("log", "--format=%B").match(/a private entry|quokka/g)).toEqual([
    "a private entry",
    "a private entry",
  ]);
});

it("reads every kind of stored mark, and shows the file to no outside tool", async () => {
  const sandbox = await testSandbox({
    files: {
      [MARKS]: readFileSync(new URL("../../fixtures/privacy/memex-privacy.org", import.meta.url)),
      ...Object.fromEntries(["clinic/a.txt", "scans/lab [1].txt", "scans/open.txt"].map((file) => [file, "quokka"])),
      "themed.org": "#+SETUPFILE: https://example.org/theme.setup\n* quokka\n",
      "archive/2026-03.org": `* quokka\n${drawer(":ID: kept")}`,
      "notes/notes.org": "* Zoo\n- A quokka [[id:gone][source]]\n- A wombat [[id:kept][source]]\n",
    },
  });
  expect((await served(sandbox.memex)).sort()).toEqual(["scans/open.txt", "themed.org"]);
  expect(await served(sandbox.memex, "quokka in:archive")).toEqual([]);
  expect(await served(sandbox.memex, "wombat")).toEqual(["notes/notes.org"]);
  await expect(tools.read.run(sandbox.memex, { file: MARKS }, createJob())).rejects.toThrow("There is no note");
});
