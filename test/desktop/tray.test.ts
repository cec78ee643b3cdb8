import { expect } from "@playwright/test";
import { test } from "./app.ts";
import { EDITOR } from "./sample.ts";

const FIRST_NEXT_ACTION = 12;

test("the tray's menu is reused until it is opened, and a click opens the task that it names now", async ({
  launch,
}) => {
  // Background work, a sync included, would add items, and so menus of other shapes.
  const app = await launch({ files: { "gtd.org": "" }, env: { ...EDITOR, MEMEX_AUTO: "off", MEMEX_SYNC: "off" } });
  const { sandbox } = app;
  const tray = await app.watchTray();
  const nextIs = async (step: number) => {
    sandbox.write("gtd.org", `${"\n".repeat(step - 1)}* NEXT Step ${step}\n`);
    await expect.poll(tray).toContain(`Step ${step}`);
  };
  const opened = () => (sandbox.has(".opened") ? sandbox.read(".opened").trim() : "");

  await nextIs(1);
  const before = await app.trayMenus();
  for (const step of [2, 3, 4]) await nextIs(step);
  expect(await app.trayMenus()).toBe(before);
  await app.chooseInTray(FIRST_NEXT_ACTION);
  await expect.poll(opened).toBe(`${sandbox.path("gtd.org")}:4`);

  // This tray closes a menu that is replaced and reports no opening, so the menu is shown as other systems show it.
  await app.inMain(async ({ BrowserWindow }) => {
    const menu = (globalThis as any).trayMenus.at(-1);
    const shown = new Promise((resolve) => menu.once("menu-will-show", resolve));
    menu.popup({ window: BrowserWindow.getAllWindows()[0] });
    await shown;
    menu.closePopup();
  });
  await nextIs(5);
  expect(await app.trayMenus()).toBe(before + 1);
  const earlier = await app.inMain(() => (globalThis as any).trayMenus.at(-2).items.map(({ label }: any) => label));
  expect(earlier).toContain("Step 4");
});
