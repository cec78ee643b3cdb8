import { expect } from "@playwright/test";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

const FILES = {
  "notes/notes.org":
    "* People\n- Priya works at Wise.\n- Priya is allergic to nuts.\n* Personal :@personal:\n- Priya is between jobs.\n",
  "gtd.org": "* Tasks\n** TODO Call Priya about the lease\n",
  "daily/2026-01-05.org": "* Lunch\nI had lunch with Priya Shah in Lisbon, and we talked about the flat.\n",
  "daily/2026-03-02.org": "* Camping\nI borrowed a tent from Pri.\n* Flights\nThe flight to Lisbon is booked.\n",
};

test("a page is found by search and on its shelf, merged, split and saved", async ({ launch }) => {
  const app = await launch({ files: FILES });
  const main = await app.openMain("Search");
  const preview = main.getByRole("region", { name: "Preview" });
  await main.getByRole("combobox").fill("priya");
  await expect(preview).toContainText(/Facts.*Wise.*Open tasks.*lease.*Timeline.*lunch/s);
  await inspect(main, "page-in-search");

  await preview.getByRole("button", { name: "Lunch" }).click();
  await expect(main.getByRole("button", { name: "Edit", exact: true })).toBeVisible();

  await main.keyboard.press("Control+0");
  await main.getByRole("button", { name: "Pages" }).click();
  await expect(preview).toContainText("allergic");
  await inspect(main, "pages");
  await main.getByRole("combobox").fill("Pri");
  await main
    .getByRole("main")
    .getByRole("option", { name: /^Pri\b/ })
    .click();
  await expect(preview).toContainText("tent");
  await main.keyboard.press("Control+m");
  await main.getByRole("dialog").getByRole("option", { name: "Priya", exact: true }).click();
  await expect(preview).toContainText(/Also Pri.*tent/s);

  await main.keyboard.press("Control+Shift+s");
  await expect(main.getByRole("dialog")).toContainText("Priya Shah");
  await inspect(main, "page-split");
  await main.keyboard.press("Enter");
  await expect(preview).not.toContainText("tent");

  await main.keyboard.press("Control+s");
  await expect(main.getByText("The copy is private")).toBeVisible();
});
