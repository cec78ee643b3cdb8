import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { packageFile } from "../../core/base/package-files.ts";
import { textOfPdf } from "../support/pdf.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

/** Two seconds of silence, at 8 kHz and 8 bits. */
function wav(): Buffer {
  const bytes = Buffer.alloc(44 + 16_000, 128);
  bytes.write("RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data", "latin1");
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(16_000, 40);
  return bytes;
}

const FIXTURES = packageFile("test/fixtures/reader");
const section = (number: number) =>
  `## Chapter ${number}\n\n${"Plain words fill the page. ".repeat(60)}\n\n- [ ] Reread\n\n`;
const FILES = {
  "media/crumb.png": readFileSync(packageFile("dist/icons/window.png")),
  "media/crust.wav": wav(),
  "notes/Diary.md": "@personal\n\nThe safe is behind the clock.\n",
  "notes/Saga.md": `[[#Chapter 299]] ![[Diary]]\n\n${Array.from({ length: 300 }, (_, at) => section(at)).join("")}`,
  "notes/Handout.md": "For the guests.\n\n![[Diary]]\n\n> [!note]- Folded\n> Unfolded on paper.\n",
};

async function show(main: Page, query: string, title: string) {
  await main.getByRole("combobox").fill(query);
  await expect(main.getByRole("region", { name: "Preview" }).getByRole("heading", { level: 2 })).toHaveText(title);
}

test("maths, footnotes, citations, embeds and recordings are shown, a long note is drawn in pieces, and notes print", async ({
  launch,
}) => {
  const app = await launch({ files: FILES, env: { MEMEX_AUTO: "off" } });
  const main = await app.openMain("Library");
  const refusals: string[] = [];
  main.on("console", (message) => /Content Security/.test(message.text()) && refusals.push(message.text()));
  const preview = main.getByRole("region", { name: "Preview" });
  const pdf = join(app.sandbox.dir, "..", "note.pdf");
  async function printed(name: string): Promise<string> {
    const filePath = pdf.replace("note", name);
    await app.inMain(({ dialog }, chosen) => void (dialog.showSaveDialog = async () => chosen as any), { filePath });
    await main.keyboard.press("Control+Shift+p");
    await expect(main.getByText(`${name}.pdf.`)).toBeVisible();
    expect(existsSync(filePath)).toBe(true);
    return textOfPdf(readFileSync(filePath));
  }

  await main.keyboard.press("Alt+2");
  await show(main, "handout", "Handout");
  await expect(preview).toContainText("behind the clock");
  const handout = await printed("handout");
  expect(handout).toMatch(/Handout\sFor the guests.\sPrivate note\sFolded\sUnfolded on paper/);
  expect(handout).not.toMatch(/clock|Library/);
  expect(await main.evaluate("[...document.fonts].length")).toBe(0);

  for (const name of readdirSync(FIXTURES))
    app.sandbox.write(`notes/${name}`, readFileSync(join(FIXTURES, name), "utf8"));
  await show(main, "heat equation", "The heat equation");
  await expect(preview.locator(".katex-display")).toHaveCount(3);
  await expect(preview.locator(".failed")).toHaveCount(0);
  await expect.poll(() => main.evaluate("[...document.fonts].some(({ status }) => status === 'loaded')")).toBe(true);
  await expect(preview.locator("cite")).toHaveText(["(see Fourier 1822, p. 12)", "Dvořák and van Dyke (2019)"]);
  await expect(preview.getByRole("list", { name: "References" })).toContainText("Théorie analytique de la chaleur");
  await expect(preview.locator(".hljs-keyword").first()).toHaveText("for");
  await expect(preview).not.toContainText(/#\+|\[fn:|:ID:|Not for the reader/);
  await preview.getByRole("button", { name: "Footnote 1" }).click();
  await expect(preview.getByRole("note").filter({ hasText: "The rod is thin" })).toBeVisible();
  await inspect(main, "reader-org");
  await main.keyboard.press("Escape");
  await expect(preview.locator(":popover-open")).toHaveCount(0);
  expect(await printed("heat")).toMatch(/The heat equation[^]*∇[^]*The rod is thin/);

  await show(main, "sourdough", "Sourdough");
  await expect(preview).toContainText("Rye ferments faster");
  await expect(preview).toContainText("Always sieve it first.");
  await expect(preview).not.toContainText(/Spelt tears|\[\[|\[!|%%|==|\^sieve|Not for the reader/);
  await preview.getByRole("img", { name: "crumb.png" }).scrollIntoViewIfNeeded();
  await expect
    .poll(() => preview.getByRole("img", { name: "crumb.png" }).evaluate((image: any) => image.naturalWidth))
    .toBeGreaterThan(0);
  const player = preview.locator("audio");
  await expect.poll(() => player.evaluate((audio: any) => audio.duration)).toBe(2);
  await player.evaluate((audio: any) => ((audio.currentTime = 1.8), audio.play()));
  await expect.poll(() => player.evaluate((audio: any) => audio.ended)).toBe(true);
  await preview.getByRole("checkbox", { name: "Find a warm shelf" }).click();
  await expect(preview.getByRole("checkbox", { name: "Find a warm shelf" })).toBeChecked();
  expect(app.sandbox.read("notes/Sourdough.md")).toContain("> - [x] Find a warm shelf");
  await inspect(main, "reader-markdown");
  await preview.getByRole("link", { name: "The flour book" }).click();
  await expect(preview).toContainText("Spelt tears");

  await show(main, "saga", "Saga");
  await preview.getByRole("link", { name: "Chapter 299" }).click();
  await expect(preview.getByRole("heading", { name: "Chapter 299" })).toBeInViewport();
  expect(await preview.getByRole("heading", { name: /Chapter/ }).count()).toBeLessThan(40);
  await preview.getByRole("checkbox").last().click();
  await expect.poll(() => app.sandbox.read("notes/Saga.md")).toMatch(/^[^x]*- \[x\] Reread\n\n$/);

  await show(main, "sourdough", "Sourdough");
  await preview.getByRole("link", { name: "#baking/bread" }).last().click();
  await expect(main.getByRole("combobox")).toHaveValue("tag:baking/bread ");
  await app.inMain(({ webContents }) => {
    for (const contents of webContents.getAllWebContents())
      contents.print = (_options, done) => done?.(false, "No printer is set up");
  });
  await main.getByRole("option").filter({ hasText: "twice a day" }).click();
  await expect(preview).toContainText("Feed the starter");
  await main.keyboard.press("Control+p");
  await expect(main.getByText("The note was not printed: No printer is set up.")).toBeVisible();
  await expect(main.locator(".paper")).toHaveCount(0);
  expect(refusals).toEqual([]);
});
