import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { distillSandbox } from "./scripted-distiller.ts";

const THINGS = ["Wet rope", "Dry wood", "Old paint", "New shoes", "Raw milk", "Hot tar", "Thin ice", "Soft lead"];
const entries = (things: readonly string[]) =>
  things.map((thing) => `* Day\n${thing} often needs some care.\n`).join("");
/** The later in the list, the likelier. */
const judge = (sentence: string) => 0.6 + 0.03 * THINGS.findIndex((thing) => sentence.startsWith(thing));

async function withSuggestions(things: readonly string[]) {
  const time = { now: new Date(2026, 3, 14, 9) };
  const sandbox = await distillSandbox(
    { "daily/2026-04-13.org": entries(things) },
    { judge },
    { clock: () => time.now },
  );
  await sandbox.distill();
  const digest = async (all = false) => {
    const { items, more } = await sandbox.run("digest", { all });
    return { things: items.map(({ title }) => title.split(" ", 2).join(" ")), more };
  };
  return { sandbox, digest, nextDay: () => (time.now = new Date(time.now.getTime() + 86_400_000)) };
}

it("the digest has the best five, and the rest are a step away", async () => {
  const { sandbox, digest } = await withSuggestions(THINGS);
  expect(await digest()).toEqual({ things: THINGS.toReversed().slice(0, 5), more: 3 });
  expect(await digest(true)).toEqual({ things: THINGS.toReversed(), more: 0 });
  expect(sandbox.notices).toMatchObject([{ kind: "suggested", level: "info", title: "Today’s digest: 5 suggestions" }]);
  expect((await sandbox.run("pending", {})).items).toHaveLength(8);
  for (const command of ["pending", "digest"]) {
    const { stdout } = await sandbox.cli([command]);
    expect(stdout).toMatch(/Soft lead[^]*digest --all` shows 3 more/);
    expect(stdout).not.toContain("Wet rope");
  }
});

it("an answer brings no other suggestion in its place", async () => {
  const { sandbox, digest } = await withSuggestions(THINGS);
  for (const { id } of (await sandbox.run("digest", {})).items) await sandbox.run("dismiss", { id });
  expect(await digest()).toEqual({ things: [], more: 3 });
});

it("unanswered suggestions are never announced again, and their logs can be searched", async () => {
  const { sandbox, nextDay } = await withSuggestions(THINGS);
  nextDay();
  await sandbox.distill();
  expect(sandbox.notices).toHaveLength(1);
  expect((await sandbox.run("search", { query: "tar" })).hits).toMatchObject([{ file: "daily/2026-04-13.org" }]);
});

it("what is found later in the day is listed at once, and announced the next day", async () => {
  const { sandbox, digest, nextDay } = await withSuggestions(THINGS.slice(0, 1));
  sandbox.write("daily/2026-04-14.org", entries(["Dry wood"]));
  await sandbox.distill();
  expect([await digest(), sandbox.notices.length]).toEqual([{ things: ["Dry wood", "Wet rope"], more: 0 }, 1]);
  nextDay();
  await sandbox.distill();
  expect(await digest()).toEqual({ things: ["Dry wood"], more: 1 });
  expect(sandbox.notices[1]).toMatchObject({ body: "Dry wood often needs" });
});

it("a stored digest is not announced twice", async () => {
  const clock = () => new Date(2026, 3, 14, 9);
  const sandbox = await distillSandbox({ "daily/2026-04-13.org": entries(["Wet rope"]) }, {}, { clock });
  cpSync(packageFile("test/fixtures/digest"), sandbox.memex.vault.state, { recursive: true });
  expect((await sandbox.distill()).suggestions).toHaveLength(1);
  expect(sandbox.notices).toEqual([]);
});
