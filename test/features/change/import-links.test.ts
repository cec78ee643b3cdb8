import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { emacsLinks } from "../../support/emacs.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const VAULT = {
  ".obsidian/app.json": "{}",
  "pages/img/my beds (1).png": "",
  "Attachments/pond.png": "",
  "People/Ines Vogt.md": "# Ines\n\n## Rye bread\n",
  "pages/garden.md": `## Garden

- Beds: ![plan](img/my%20beds%20(1).png) and ![again](<img/my beds (1).png>)
- Pond: ![[pond.png|300]]
- Ask [[Ines Vogt#Rye bread|the baker]], [her][ines] or [here](/People/Ines%20Vogt.md#rye-bread)
- Nobody wrote [[Nowhere]]

[ines]: ../People/Ines%20Vogt.md
`,
};

async function imported(sandbox, path) {
  await sandbox.run("confirm", { token: (await sandbox.run("import", { path })).candidates[0].token });
  return sandbox.read("notes/notes.org");
}

it.each(["memex/old", "elsewhere"])("the links of a file imported from %s open in Emacs", async (folder) => {
  const sandbox = await testSandbox();
  for (const [file, text] of Object.entries(VAULT)) {
    mkdirSync(dirname(join(sandbox.home, folder, file)), { recursive: true });
    writeFileSync(join(sandbox.home, folder, file), text);
  }
  expect(await imported(sandbox, join(sandbox.home, folder, "pages/garden.md"))).toContain("[[Nowhere]]");
  const names = ["my beds (1).png", "my beds (1).png", "pond.png", "Ines Vogt.md", "Ines Vogt.md", "Ines Vogt.md"];
  expect(emacsLinks(sandbox.path("notes/notes.org"))).toEqual(names.map((name) => `opens ${name}`));
});

it("a private file of the memex is private in every section that it is imported into", async () => {
  const sandbox = await testSandbox({
    files: { "a.md": "## Doses\n- One at night\n## Clinic\n- On Monday @personal\n" },
  });
  expect(await imported(sandbox, sandbox.path("a.md"))).toContain("* Doses :@personal:");
});
