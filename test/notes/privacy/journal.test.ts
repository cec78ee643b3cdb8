import { expect, it } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { tools } from "../../../core/hosts/mcp/tools.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const logs = (texts, ending = "org") =>
  Object.fromEntries(texts.map((text, at) => [`daily/2020-01-0${at + 1}.${ending}`, text]));
const [WHOLE, ENTRY, OPEN] = ["#+FILETAGS: :@personal:\n* Evening\n", "* Evening :@personal:\n", "* Evening\n"];
const tree = (tag) =>
  `* 2020\n** 2020-01 January\n${[1, 2].map((day) => `*** 2020-01-0${day} Wednesday${tag}\n**** Evening\n`).join("")}`;
const datetree = { MEMEX_DAILY: "journal.org", MEMEX_JOURNAL: "datetree" };

it.each([
  ["every log has a file tag", logs([WHOLE, WHOLE]), true, {}],
  ["most logs have", logs([WHOLE, WHOLE, OPEN]), true, {}],
  ["every entry has a tag", logs([ENTRY, ENTRY, ENTRY]), true, {}],
  ["the logs are private Markdown", logs(["@personal\n", "@personal\n"], "md"), true, {}],
  ["each day of a datetree has a tag", { "journal.org": tree(" :@personal:") }, true, datetree],
  [
    "Denote's logs have a file tag",
    { "daily/20200101T090000--a__journal.org": WHOLE },
    true,
    { MEMEX_JOURNAL: "denote" },
  ],
  ["only the last log is private", logs([OPEN, OPEN, WHOLE]), false, {}],
  ["the only entry is private", logs([ENTRY]), false, {}],
  ["no day of a datetree has a tag", { "journal.org": tree("") }, false, datetree],
])("a journal capture where %s", async (_, files, isPrivate, env) => {
  const sandbox = await testSandbox({ files, env });
  const served = async () =>
    (await tools.search.run(sandbox.memex, tools.search.input.parse({ query: "quokka" }), createJob())).hits.length;
  for (const count of [1, 2]) {
    await sandbox.run("capture", { text: `Argued about quokka ${count}`, journal: true });
    expect(await served()).toBe(isPrivate ? 0 : count);
    await sandbox.run("compile", {});
    expect(sandbox.read("inbox.org")).not.toContain("quokka");
    expect(await served()).toBe(isPrivate ? 0 : count);
  }
});
