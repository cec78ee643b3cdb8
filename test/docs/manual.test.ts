import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commands } from "../../core/app/command-table.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { SETTING_KEYS } from "../../core/settings/types.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const read = (page: string) => readFileSync(packageFile(page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(packageFile("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** Each `$ memex …` in a page's console blocks, with the lines that it is shown to print first. */
function steps(page: string) {
  const blocks = read(page).match(/(?<=^```console\n)[^]*?(?=^```)/gm) ?? [];
  return blocks.flatMap((block) =>
    block
      .split(/^\$ memex /m)
      .slice(1)
      .map((step) => {
        const [command = "", ...output] = step.trimEnd().split("\n");
        return { args: (command.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', "")), output };
      }),
  );
}

test("the walkthrough prints what the manual shows", async () => {
  const box = await testSandbox({ init: false });
  const walkthrough = steps("docs/daily-use.md");
  expect(walkthrough.length).toBeGreaterThan(10);
  for (const { args, output } of walkthrough) {
    const shown = output.join("\n").replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    const stdout = expect.stringMatching(new RegExp(`^${shown.replaceAll("…", ".*")}\n`));
    expect(await box.cli(args), args.join(" ")).toMatchObject({ code: 0, stdout });
  }
});

test.each(pages)("every link in %s leads to a file and a heading", (page) => {
  const prose = read(page).replaceAll(/^```[^]*?^```|`[^`\n]*`/gm, "");
  const broken = (prose.match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).filter((link) => {
    const [file = "", anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(packageFile(target))) return true;
    const anchors = () =>
      (read(target).match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
        title
          .toLowerCase()
          .replaceAll(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    return anchor !== undefined && !anchors().includes(anchor);
  });
  expect(broken).toEqual([]);
});

test("the reference names every command and every setting", () => {
  const names = Object.entries(commands).flatMap(([name, row]) => (row.cli === false ? [] : name));
  expect(names.filter((name) => !read("docs/cli.md").includes(`\`${name}`))).toEqual([]);
  expect(SETTING_KEYS.filter((key) => !read("docs/settings.md").includes(key))).toEqual([]);
});
