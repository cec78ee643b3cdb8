import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { activeStamp } from "../../core/formats/org/timestamp.ts";
import { type App, POPUP_TITLE } from "../desktop/app.ts";
import { inspect } from "../desktop/inspect.ts";
import { missing } from "../support/programs.ts";
import { Sway, test } from "./desktops.ts";

const doctor = async ({ sandbox, screen }: App) => (await sandbox.cli(["doctor"], { env: screen.env })).stdout;

test("with no portal, `memex show capture` opens a floating popup, and the tray's menu works", async ({ rig }) => {
  const sway = await rig.desktop(Sway);
  await sway.startTray();
  await sway.startNotifier();
  const app = await rig.launch(sway);
  await expect.poll(() => sway.notifications().join()).toContain("This desktop does not let programs register hotkeys");
  expect(await doctor(app)).toMatch(/no portal for hotkeys.*memex show capture/);
  expect(await doctor(app)).not.toContain("no StatusNotifier");

  for (const text of ["Rest the dough for an hour", "Leeks like sun"]) {
    await app.sandbox.cli(["show", "capture"], { env: sway.env });
    await app.focusIs(POPUP_TITLE);
    expect(sway.windows()).toMatchObject([{ type: "floating_con", app_id: "org.memex.Memex" }]);
    await expect.poll(() => app.popup.evaluate("document.hasFocus()")).toBe(true);
    sway.run("wtype", "-s", "200", text);
    await expect(app.popup.getByRole("textbox")).toHaveValue(text);
    sway.run("wtype", "-s", "200", "-k", "Return");
    await expect.poll(() => sway.windows()).toEqual([]);
    await expect.poll(() => app.sandbox.read("notes/notes.org")).toContain(text);
  }

  await expect.poll(() => sway.trayItems()).toHaveLength(1);
  const owner = sway.trayItems()[0]!.split("/")[0]!;
  const item = ["string:org.kde.StatusNotifierItem", "string:Menu"];
  const itemPath = sway.trayItems()[0]!.slice(owner.length);
  const menu = /object path "(.*)"/.exec(
    sway.dbus(owner, itemPath, "org.freedesktop.DBus.Properties.Get", ...item),
  )![1]!;
  const ask = (method: string, ...args: string[]) =>
    sway.dbus(owner, menu, `com.canonical.dbusmenu.${method}`, ...args);
  const layout = () => ask("GetLayout", "int32:0", "int32:-1", "array:string:label");
  for (const title of ["Pick dates", "Book a room"]) {
    app.sandbox.write("gtd.org", `* NEXT ${title}\n`);
    await expect.poll(layout).toContain(title);
  }
  const settings = /int32 (\d+)\s+array \[\s+dict entry\(\s+string "label"\s+variant\s+string "Settings"/.exec(
    layout(),
  )![1];
  ask("Event", `int32:${settings}`, "string:clicked", "variant:int32:0", "uint32:0");
  await app.focusIs("Memex");
  const main = await app.page("main");
  await expect(main.getByText("This desktop does not let programs register hotkeys.")).toBeVisible();
  await inspect(main, "settings-wayland");
});

test("with neither a portal nor a tray, the window opens, and doctor names both", async ({ rig }) => {
  const app = await rig.launch(await rig.desktop(Sway));
  await app.focusIs("Memex");
  expect(await doctor(app)).toMatch(/no portal for hotkeys.*no StatusNotifier tray/);
});

test("a reminder that cannot be shown waits in Activity, and doctor says why", async ({ rig }) => {
  const soon = activeStamp(new Date(Date.now() + 1_800_000), true);
  const files = { "gtd.org": `* TODO Ring the dentist\nSCHEDULED: ${soon}\n:PROPERTIES:\n:APPT_WARNTIME: 60\n:END:\n` };
  const app = await rig.launch(await rig.desktop(Sway), { files }, "--hidden");
  await expect.poll(async () => JSON.stringify((await app.state()).attention)).toContain("Ring the dentist");
  expect(await doctor(app)).toContain("The system refused a notification");
  await app.startAgain();
  const main = await app.page("main");
  await main.getByRole("navigation").getByText("Activity").click();
  await expect(main.getByText("Notifications cannot be shown").first()).toBeVisible();
  await inspect(main, "activity-no-notifications");
});

test("through a portal, a hotkey works, can be changed, and the old keys then do nothing", async ({ rig }) => {
  const sway = await rig.desktop(Sway);
  if (!sway.run("/usr/bin/python3", "-c", "import dbus, gi; print(1)")) missing("python3-dbus and python3-gi");
  const portal = sway.spawn("/usr/bin/python3", [fileURLToPath(new URL("shortcut-portal.py", import.meta.url))]);
  let bound = "";
  portal.stdout.on("data", (text) => (bound += text));
  await expect.poll(() => bound).toBe("{}\n");
  const app = await rig.launch(sway, {}, "--hidden");
  await expect.poll(() => bound).toMatch(/ALT\+LOGO\+n/);
  expect((await app.state()).hotkeysFrom).toBe("portal");
  await app.popup.evaluate(
    "window.heard = []; memex.listen(({ type, name }) => type === 'hotkey' && heard.push(name))",
  );
  const press = async (key: string, ...heard: string[]) => {
    portal.stdin.write(`${key}\n`);
    await expect.poll(() => app.popup.evaluate("heard")).toEqual(heard);
  };
  await press("+N", "capture");
  await app.focusIs(POPUP_TITLE);
  await press("+F", "capture", "search");
  const main = await app.page("main");
  await main.evaluate("memex.call({ id: 0, name: 'hotkey set', input: { name: 'capture', keys: 'Control+Alt+K' } })");
  await expect.poll(() => bound).toContain("CTRL+ALT+k");
  await press("+N +F", "capture", "search", "search");
  await press("+K", "capture", "search", "search", "capture");
});
