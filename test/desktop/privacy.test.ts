import { expect, type Page } from "@playwright/test";
import { recordSending } from "../../core/notes/outbound.ts";
import { POPUP_TITLE, test } from "./app.ts";
import { inspect } from "./inspect.ts";

const chosen = (page: Page) => page.getByRole("main").getByRole("option", { selected: true });
const lockOn = (page: Page, text: string) => page.getByRole("option").filter({ hasText: text }).getByRole("img");

const files = {
  "gtd.org": "* Tasks\n** NEXT Paint the fence\n* Divorce :@personal:\n** NEXT Ring the lawyer about the fence\n",
  "notes/notes.org": "* Home\n\n- The fence gate code is 4821.\n- The fence is larch.\n",
  "daily/2026-04-01.org.gpg": "x",
};

test("a lock shows on each row with its reason, one key sets and clears it, and the Privacy view lists all", async ({
  launch,
}) => {
  const app = await launch({ files });
  const main = await app.openMain();
  await main.getByRole("combobox").fill("fence");
  await expect(lockOn(main, "Ring the lawyer")).toHaveAccessibleName(
    "Private. The tag @personal covers it, at gtd.org:3.",
  );
  await expect(lockOn(main, "gate code")).toHaveAccessibleName(/password or key/);
  await expect(lockOn(main, "larch")).toHaveCount(0);
  await main.getByRole("option").filter({ hasText: "Ring the lawyer" }).click();
  await expect(main.getByRole("region", { name: "Preview" })).toContainText("The tag @personal covers it");
  await inspect(main, "privacy-search");
  await main.keyboard.press("Control+Shift+L");
  await expect(main.getByRole("dialog")).toContainText("Make gtd.org:3 public?");
  await main.keyboard.press("Escape");

  await main.keyboard.press("Control+2");
  await main.getByRole("combobox").fill("paint");
  await expect(chosen(main)).toContainText("Paint the fence");
  await main.keyboard.press("Control+Shift+L");
  await expect(lockOn(main, "Paint the fence")).toBeVisible();
  expect(app.sandbox.read("gtd.org")).toContain("Paint the fence :@personal:");
  await inspect(main, "privacy-agenda");
  await main.keyboard.press("Control+Shift+L");
  await expect(lockOn(main, "Paint the fence")).toHaveCount(0);
  await expect.poll(() => app.sandbox.read("gtd.org")).toBe(files["gtd.org"]);

  recordSending(app.sandbox.memex, { to: "mcp", name: "Desk assistant", purpose: "search" }, [
    { file: "notes/notes.org", line: 4 },
  ]);
  await main.keyboard.press("Control+6");
  await expect(chosen(main)).toContainText("Divorce");
  await expect(lockOn(main, "A password or key in")).toBeVisible();
  await inspect(main, "privacy-list");
  await main.keyboard.press("Alt+2");
  await expect(main.getByRole("group", { name: /MCP client Desk assistant · search/ })).toContainText(
    "The fence is larch.",
  );
  await inspect(main, "privacy-sent");
});

test("the popup shows its lock, and an entry for an encrypted journal is offered back in Activity", async ({
  launch,
}) => {
  const app = await launch({ files });
  await app.openPopup();
  const popup = await app.page("capture");
  const field = popup.getByRole("textbox");
  await field.fill("The rash is back");
  await popup.keyboard.press("Control+Shift+L");
  await expect(field).toHaveValue("The rash is back @personal");
  await expect(popup.getByRole("status")).toContainText("It has the tag @personal.");
  await inspect(popup, "privacy-popup");
  await popup.keyboard.press("Control+Shift+L");
  await expect(field).toHaveValue("The rash is back");
  await popup.keyboard.press("Shift+Tab");
  await expect(popup.getByRole("status")).toContainText("Your journal is encrypted");
  await popup.keyboard.press("Enter");
  await expect.poll(() => app.screen.focused()).not.toBe(POPUP_TITLE);

  const main = await app.openMain("Activity");
  await main.getByRole("option").filter({ hasText: "The rash is back" }).click();
  await expect(lockOn(main, "The rash is back")).toBeVisible();
  await inspect(main, "privacy-activity");
  await main.keyboard.press("Enter");
  await expect(main.getByText("Copied.")).toBeVisible();
  expect(app.sandbox.read("inbox.org")).not.toContain("rash");
  await main.keyboard.press("Control+D");
  await main
    .getByRole("dialog")
    .getByRole("button", { name: /^Dismiss/ })
    .click();
  await expect(main.getByRole("option").filter({ hasText: "The rash is back" })).toHaveCount(0);
});
