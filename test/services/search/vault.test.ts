import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const FILES = {
  "films/Heat.md": '---\ndirector: "[[Michael Mann]]"\nyear: 1995\ncover: "[[heat.png]]"\n---\n',
  "people/Michael Mann.md":
    "\uFEFF--- \r\naliases: [Mike, Der Mann]\r\nborn: Chicago\r\nwork:\r\n  - [[Heat]]\r\n---\r\n# Life\r\n\r\nDirects. ^job\r\n\r\n## Early films\r\n\r\nThief. #film/crime\r\n",
  "people/Empty.md": "",
  "Essay.md":
    "Heat heat heat, and Mike, Mike. An empty room. `#code` #1984 [[Essay #top]]\n\n> [!warning]- Spoilers\n> The ==ending== is [[der mann|his]]. %%check the quibble%%\n",
  "refs/a.md": "| [[People/michael mann#Early films\\|source]] |\n",
  "refs/b.md": "![[Michael Mann#^job]] and [[Re:Make]]\n",
  "refs/c.md": "```\n[[Michael Mann]]\n```\n",
  "refs/Re:Make.md": "Again.\n",
  "Index.md": "Root.\n",
  "refs/Index.md": "Beside.\n",
  "refs/deep/Topic.md": "Below.\n",
  "x/Topic.md": "Elsewhere.\n",
  "files/pictures/heat.png": "png",
};

test("a vault is searched as it is written", async () => {
  const box = await testSandbox({ files: FILES, env: { MEMEX_SYNC: "off" } });
  const hits = async (query) => (await box.run("search", { query })).hits;
  expect((await hits("heat"))[0]).toMatchObject({
    file: "films/Heat.md",
    title: "Heat",
    snippet: "director: Michael Mann · year: 1995 · cover: heat.png",
  });
  expect((await hits("Empty"))[0].file).toBe("people/Empty.md");
  for (const query of ["Michael Mann", "mike", "chicago"])
    expect((await hits(query))[0]).toMatchObject({ file: "people/Michael Mann.md", title: "Life" });
  for (const query of ["tag:film", "tag:#Film/Crime"])
    expect((await hits(query)).map(({ title }) => title)).toEqual(["Early films"]);
  for (const query of ["tag:code", "tag:1984", "tag:top"]) expect(await hits(query)).toEqual([]);
  expect((await hits("spoilers"))[0].snippet).toBe("Spoilers: The ending is his.");
});

test("of names that read alike, the one that was typed comes first", async () => {
  const names = ["C", "C++", "🏠 Home", "Home", "📚", "Čaj", "Caj", "Tasks"];
  const files = Object.fromEntries(names.map((name) => [`${name}.md`, `${names.join(" ")}\n`]));
  const box = await testSandbox({ files, env: { MEMEX_SYNC: "off" } });
  for (const query of names) expect((await box.run("search", { query })).hits[0]?.file).toBe(`${query}.md`);
});

test("code in a list item or a callout ends where it does, and its links are none", async () => {
  const files = {
    "a.md": "- ```sh\n  [[b]]\n  ```\n\n> ```\n> [[b]]\n\n# Head\n\n````\n```\n[[b]]\n````\n[[c]]\n",
    "b.md": "",
    "c.md": "",
  };
  const box = await testSandbox({ files, env: { MEMEX_SYNC: "off" } });
  expect((await box.run("links", { target: "b.md" })).backlinks).toEqual([]);
  expect((await box.run("links", { target: "c.md" })).backlinks).toMatchObject([{ title: "Head" }]);
});

test("rows and passages have whole formulas, and no comments", async () => {
  const sum = String.raw`\sum_{i=1}^n a_i * b_i * c_i - d`.padEnd(160, " + x");
  const files = {
    "a.md": `# Otter %%one%%\n\n> [!tip] Otter [[Holt#Door]] %%two%% digs. ^a1b2c3\n\n%%\n# three\n\n- [ ] four 📅 2026-04-15\n%%\n\n- [ ] Feed <!-- five --> him 📅 2026-04-15\n\n\`%%code%%\`\n`,
    "b.org": `* Otter\nThe otter swims 100%% and 50%% by\n\\begin{align}\n${sum}. A \\\\\n- y \\label{a}\n\\end{align}\nwhere it is upstream.${" More.".repeat(30)}\n`,
  };
  const box = await testSandbox({ files, env: { MEMEX_SYNC: "off" } });
  const passages = (await box.run("ask", { question: "otter" })).citations.map(({ text }) => text).join("\n");
  expect(passages).toContain("Otter Holt > Door digs.\n- [ ] Feed him 📅 2026-04-15\n%%code%%");
  expect(passages).toContain(`50%% by \\begin{align} ${sum}. A \\\\ - y \\label{a} \\end{align} where`);
  expect((await box.run("search", { query: "upstream" })).hits[0].snippet).toMatch(/^…where it is upstream/);
  const { hits } = await box.run("search", { query: "three" });
  expect(hits).toMatchObject([{ title: "Otter", snippet: expect.not.stringMatching(/one|two|three|four|five/) }]);
  const agenda = JSON.stringify(await box.run("agenda", {}));
  expect([agenda.includes('"Feed him"'), agenda.includes("four")]).toEqual([true, false]);
});

test("wiki links lead where Obsidian takes them, and are backlinks", async () => {
  const box = await testSandbox({ files: FILES, env: { MEMEX_SYNC: "off" } });
  const around = async (target, side) => (await box.run("links", { target }))[side].map(({ file }) => file).sort();
  expect(await around("people/Michael Mann.md", "backlinks")).toEqual([
    "Essay.md",
    "films/Heat.md",
    "refs/a.md",
    "refs/b.md",
  ]);
  expect(await around("people/Michael Mann.md:11", "backlinks")).toEqual(["refs/a.md"]);
  expect(await around("people/Michael Mann.md:7", "links")).toEqual(["films/Heat.md"]);
  expect(await around("refs/Re:Make.md", "backlinks")).toEqual(["refs/b.md"]);
  const resolve = (link, wiki = true) => box.run("resolve", { link, from: "refs/a.md", wiki });
  expect((await resolve("Index")).place.file).toBe("Index.md");
  expect((await resolve("Index.md", false)).place.file).toBe("refs/Index.md");
  expect((await resolve("topic")).place.file).toBe("refs/deep/Topic.md");
  expect((await resolve("Heat.png")).file).toBe("files/pictures/heat.png");
});

test("a private tag counts in properties and comments, and covers what the note embeds", async () => {
  const files = {
    "a.md": '---\ntags: ["@personal"]\naliases: [Zanzibar]\n---\n',
    "b.md": "Zanzibar [[Open]] ![[Other name#Part]]\n%% #health/teeth %%\n",
    "x/c.md": "---\nalias: Other name\n---\n# Part\nZanzibar [[Open]]\n",
    "Open.md": "Public.\n",
  };
  const box = await testSandbox({ files, env: { MEMEX_SYNC: "off", MEMEX_PRIVATE_TAGS: "health" } });
  const outside = (name, input) => runCommand(box.memex, name, input, createJob({ audience: "outside" }));
  expect((await box.run("search", { query: "zanzibar" })).hits).toHaveLength(3);
  expect((await outside("search", { query: "zanzibar" })).hits).toEqual([]);
  expect((await outside("links", { target: "Open.md" })).backlinks).toEqual([]);
});

test("a rename keeps the links in properties, and the YAML around them", async () => {
  const note = (name, quoted) =>
    `---\na: '[[${quoted}]]'\nb: ["[[${name}|x]]"]\n---\n| ![[p/${name}#^id\\|source]] |\n`;
  const files = { "p/Ann's.md": "Text. ^id\n", "a.md": note("Ann's", "Ann''s") };
  const box = await testSandbox({ files, env: { MEMEX_SYNC: "off" } });
  await box.run("rename", { file: "p/Ann's.md", title: "Bob's day" });
  expect(box.read("a.md")).toBe(note("Bob's day", "Bob''s day"));
});
