import { cpSync } from "node:fs";
import { test } from "./app.ts";
test("shots", async ({ launch }) => {
  const app = await launch({ env: { MEMEX_AUTO: "off" } }, (s) =>
    cpSync("/tmp/w/mouse-x/corpus", s.path("."), { recursive: true }),
  );
  const main = await app.openMain("Audit");
  const shot = async (n: string, colorScheme: any = "light") => {
    await main.emulateMedia({ colorScheme });
    await main.waitForTimeout(1200);
    await main.screenshot({ path: `/tmp/w/mouse-x/s-${n}.png` });
  };
  await main.getByRole("option").first().waitFor();
  await shot("1");
  await main.getByRole("option").last().click({ button: "right" });
  await shot("2", "dark");
  await main.keyboard.press("Escape");
  await main.keyboard.press("Control+2");
  await main.getByRole("option").first().waitFor();
  await shot("3");
  await main.keyboard.press("Alt+4");
  await shot("4");
  await main.keyboard.press("Control+1");
  await main.keyboard.type("clock table");
  await main.getByText("matches").waitFor();
  await shot("5");
  await app.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .find((w) => w.getTitle() === "Memex")!
      .setSize(760, 480),
  );
  await main.keyboard.press("Control+0");
  await main.keyboard.press("Alt+5");
  await main.getByRole("treeitem", { name: /^worg/ }).click();
  await main.getByRole("treeitem", { name: /^exporters/ }).click();
  await main
    .getByRole("treeitem", { name: /^index.org/ })
    .first()
    .click();
  await shot("6", "dark");
});
