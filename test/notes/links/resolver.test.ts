import { describe, expect, it } from "vitest";
import { linksIn } from "../../../core/formats/links/find.ts";
import { attachmentFolders } from "../../../core/notes/links/attachments.ts";
import { relocate } from "../../../core/notes/links/relocate.ts";
import { surveyFolder } from "../../../core/notes/survey.ts";
import { atEntry, emacsLinks } from "../../support/emacs.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const drawer = (...lines) => `:PROPERTIES:\n${lines.join("\n")}\n:END:\n`;
const FILES = {
  "notes/bees.org": `${drawer(":ID: bees", ':ROAM_ALIASES: "Honey bees" Apis')}#+title: Beekeeping\n* Mites [1/2]\n${drawer(":ID: mites", ":CUSTOM_ID: varroa")}* Smoke\n<<fuel>>\n`,
  "people/Ines Vogt.md": "---\naliases:\n  - The baker\n---\n# Ines\n## Rye bread\nSour. ^sour\n",
  "old/deep/Ines Vogt.md": "Another.\n",
  "20240102T090000--kiln__clay.md": "Hot.\n",
  "scans/lab (1).pdf": "",
  "data/ab/cdef/map.txt": "Map.\n",
};

async function follow(sandbox, from, text) {
  sandbox.write(from, text);
  const { links } = await surveyFolder(sandbox.memex);
  return linksIn(text, from)
    .filter(({ inert }) => !inert)
    .map((link) => {
      const to = links.resolve(link, from);
      return to && `${to.file}:${links.anchorOf(to)?.line}`;
    });
}

describe("the resolver", () => {
  it("follows every form that Emacs writes", async () => {
    const sandbox = await testSandbox({ files: FILES });
    const forms = {
      "[[id:mites][a]]": "notes/bees.org:6",
      "see id:bees.": "notes/bees.org:1",
      "<id:bees::*Smoke>": "notes/bees.org:11",
      "[[roam:Honey bees]]": "notes/bees.org:1",
      "[[roam:Mites]]": "notes/bees.org:6",
      "[[file:notes/bees.org::*mites]]": "notes/bees.org:6",
      "[[./notes/bees.org::#varroa]]": "notes/bees.org:6",
      "file:notes/bees.org::fuel": "notes/bees.org:12",
      [`[[file://${sandbox.dir}/notes/bees.org::11]]`]: "notes/bees.org:11",
      "[[file:../memex/notes/bees.org]]": "notes/bees.org:1",
      "[[docview:scans/lab (1).pdf::3]]": "scans/lab (1).pdf:3",
      "[[file+sys:scans/lab%20(1).pdf]]": "scans/lab (1).pdf:1",
      "[[denote:20240102T090000][kiln]]": "20240102T090000--kiln__clay.md:1",
      "#+LINK: n file:notes/%s.org\n[[n:bees]]": [null, "notes/bees.org:1"],
      '#+INCLUDE: "notes/bees.org::*Smoke"': "notes/bees.org:11",
      [`* A\n${drawer(":NOTER_DOCUMENT: scans/lab (1).pdf")}`]: "scans/lab (1).pdf:1",
      [`* A\n${drawer(":ID: abcdef")}** B\n[[attachment:map.txt]]`]: "data/ab/cdef/map.txt:1",
      "=[[id:bees]]=\n# id:bees\n#+begin_src org\n[[id:bees]]\n#+end_src": [],
    };
    for (const [text, to] of Object.entries(forms))
      expect(await follow(sandbox, "a.org", text), text).toEqual([to].flat());
  });

  it("follows every form that a Markdown vault writes", async () => {
    const sandbox = await testSandbox({ files: FILES });
    const ines = (line) => `people/Ines Vogt.md:${line}`;
    const forms = {
      "[[ines vogt]]": ines(1),
      "[[deep/Ines Vogt|her]]": "old/deep/Ines Vogt.md:1",
      "| [[people/Ines Vogt\\|her]] |": ines(1),
      "![[Ines Vogt#Rye bread]]": ines(6),
      "[[Ines Vogt#^sour]]": ines(7),
      "[[The baker]]": ines(1),
      '---\nwho: "[[Ines Vogt]]"\n---\n': ines(1),
      '[her](../people/Ines%20Vogt.md#rye-bread "title")': ines(6),
      "[her](</people/Ines Vogt.md>)": ines(1),
      "[her][I]\n\n[i]: ../people/Ines%20Vogt.md": [ines(1), ines(1)],
      "[[lab (1).pdf#page=2]]": "scans/lab (1).pdf:2",
      "[the oven](denote:20240102T090000)": "20240102T090000--kiln__clay.md:1",
      "`[[Ines Vogt]]`\n```\n[[Ines Vogt]]\n```\n": [],
    };
    for (const [text, to] of Object.entries(forms))
      expect(await follow(sandbox, "in/a.md", text), text).toEqual([to].flat());
  });

  it.each(["uuid", "ts", "org"])("finds the folder that Emacs attaches to with the ID method %s", async (method) => {
    const sandbox = await testSandbox({ files: { "notes/a.org": "* Lab\n", "x.txt": "x" } });
    const attach = `(progn (require 'org-attach) (setq org-id-method '${method} org-id-track-globally nil)
      (org-attach-attach "../x.txt" nil 'cp) (save-buffer) (org-attach-dir))`;
    const folder = atEntry(sandbox.path("notes/a.org"), "Lab", attach);
    const { doc } = sandbox.memex.vault.org("notes/a.org");
    const found = attachmentFolders(sandbox.memex.vault, "notes/a.org", doc, doc.headlines[0]);
    expect(found.map((each) => sandbox.path(each))).toEqual([folder]);
  });
});

it("a moved entry's own links and attachments still open in Emacs", async () => {
  const child = `** Child\n${drawer(":SEE: [[./x.txt]]")}file:x.txt <file:x.txt> [[./x.txt]] [[attachment:up.txt]] [[*Parent]]
*** Own\n${drawer(":ID: 20240102T090000.123456")}[[attachment:own.txt]]\n`;
  const parent = `* Parent\n${drawer(":DIR: shared")}`;
  const files = {
    "a.org": parent + child,
    "x.txt": "",
    "shared/up.txt": "",
    "data/202401/02T090000.123456/own.txt": "",
  };
  const sandbox = await testSandbox({ files });
  const { vault } = sandbox.memex;
  const moved = relocate(vault, child, "a.org", "far/away/b.org", {
    doc: vault.org("a.org").doc,
    start: parent.length,
  });
  sandbox.write("far/away/b.org", moved);
  expect(emacsLinks(sandbox.path("far/away/b.org"))).toEqual(
    ["x.txt", "x.txt", "x.txt", "up.txt", "a.org", "own.txt"].map((name) => `opens ${name}`),
  );
  expect(moved).toContain(":SEE: [[../../x.txt]]");
});
