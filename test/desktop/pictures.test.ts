import { expect } from "@playwright/test";
import { asJpeg, pngOf, printed } from "../support/pictures.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

test("a picture's text is found and copied, and a photo in the drop folder becomes a titled note", async ({
  launch,
}) => {
  const plate = await pngOf("Vaillant service record", "The flue was replaced in October");
  const app = await launch({
    files: { "house.org": "* Boiler\n[[file:img/plate #1.png]]\n", "img/plate #1.png": plate },
  });
  const clipboard = () => app.inMain((electron) => electron.clipboard.readText());
  const main = await app.openMain("Search");
  const preview = main.getByRole("region", { name: "Preview" });

  await main.getByRole("combobox").fill("flue");
  await expect(main.getByRole("option", { name: /Vaillant service record/ })).toBeVisible({ timeout: 60_000 });
  await main.getByRole("combobox").fill("flue replaced");
  await expect(preview.getByRole("heading", { level: 2 })).toHaveText("Vaillant service record");
  await expect(preview.getByRole("img")).toHaveJSProperty("naturalHeight", plate.readUInt32BE(20));
  await inspect(main, "picture");
  await preview.getByRole("button", { name: "Copy the text" }).click();
  await expect.poll(clipboard).toBe("Vaillant service record\nThe flue was replaced in October");

  await app.inMain((electron) => electron.clipboard.clear());
  await preview.getByRole("button", { name: "Go to its note" }).click();
  await expect(preview.getByRole("heading", { level: 2 })).toHaveText("Boiler");
  await preview.getByRole("img").click({ button: "right" });
  await main.getByRole("menuitem", { name: "Copy the text in this picture" }).click();
  await expect.poll(clipboard).toContain("The flue was replaced");
  await app.inMain((electron) => electron.clipboard.clear());
  await main.keyboard.press("Control+Shift+t");
  await expect.poll(clipboard).toContain("The flue was replaced");

  await main.getByRole("button", { name: "Settings" }).click();
  await main.getByRole("tab", { name: "Sync" }).click();
  await main.getByRole("button", { name: "Make it" }).scrollIntoViewIfNeeded();
  await inspect(main, "drop-folder");
  await main.getByRole("button", { name: "Make it" }).click();
  await expect(main.getByText("This computer turns each file")).toBeVisible();
  app.sandbox.write("drop/IMG_0042.jpg", await asJpeg(await printed(["Harbour parking permit", "Valid until March"])));
  await expect
    .poll(() => app.sandbox.read("inbox.org") + app.sandbox.read("notes/notes.org"), { timeout: 60_000 })
    .toMatch(/^\*+ Harbour parking permit :ATTACH:/m);
  await expect.poll(() => app.sandbox.has("drop/IMG_0042.jpg")).toBe(false);
});
