import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";
import { localServer } from "./local-server.ts";
import { inspect } from "./inspect.ts";
import { SAMPLE } from "./sample.ts";

const UNSET = {
  MEMEX_DIR: undefined,
  MEMEX_USER: undefined,
  MEMEX_MODEL: undefined,
  MEMEX_EMBED_MODEL: undefined,
  MEMEX_RANK_MODEL: undefined,
};
const savedSettings = ({ sandbox }: App) => {
  const file = join(sandbox.home, ".config/memex/.env");
  return existsSync(file) ? readFileSync(file, "utf8") : "";
};

/** A model hub that refuses the default model, and sends the start of any other file and then stalls. */
async function stallingHub() {
  const paths: string[] = [];
  const address = await localServer(({ url = "" }, response) => {
    paths.push(url);
    if (url.includes("Qwen")) response.writeHead(403).end();
    else response.write("{");
  });
  return { paths, url: address };
}

test("a first run makes the folder, offers a smaller model for a refused one, and captures during the download", async ({
  launch,
}) => {
  const hub = await stallingHub();
  const app = await launch({ init: false, env: { ...UNSET, HF_ENDPOINT: hub.url } });
  const main = await app.page("main");
  await expect(main.getByLabel("Your name")).toBeFocused();
  await main.keyboard.type("Tester");
  await inspect(main, "setup-folder");
  await main.keyboard.press("Enter");

  await expect(main.getByRole("radio", { name: /qwen3-4b.*2\.5 GB.*8 GB of memory.*Apache/ })).toBeChecked();
  await expect.poll(() => app.sandbox.git("log", "--all", "--format=%s")).toContain("init: ");
  await inspect(main, "setup-model");
  expect(hub.paths).toEqual([]);
  await main.getByRole("checkbox").uncheck();
  await main.getByRole("button", { name: "Download 2.5 GB" }).click();
  await expect(main.getByRole("alert")).toContainText("refused the download of qwen3-4b");
  await inspect(main, "setup-refused");
  await main.getByRole("button", { name: "Use smollm2-360m" }).click();
  await expect(main.getByRole("progressbar", { name: /smollm2-360m/ })).toBeVisible();
  expect(savedSettings(app)).toContain("MEMEX_MODEL=smollm2-360m");

  await app.capture("Typed during the download");
  expect(app.sandbox.read("inbox.org")).toMatch(/Typed during the download[^]*:AUTHOR: +Tester/);
  await expect.poll(() => app.screen.notifications().join()).toContain("once the model has downloaded");
  expect((await app.state()).attention).toEqual([]);
  await expect(main.getByText("It works.")).toBeVisible();
  await main.getByLabel("Start at login").check();
  await expect.poll(() => existsSync(join(app.sandbox.home, ".config/autostart/org.memex.Memex.desktop"))).toBe(true);
  await main.getByText("Do you use Emacs?").click();
  await inspect(main, "setup-hotkey");
  await main.getByRole("button", { name: "Finish" }).click();
  await expect(main.getByRole("navigation").getByRole("progressbar")).toBeVisible();
  await inspect(main, "downloading");
  await main.getByRole("button", { name: /^Cancel: .*smollm2-360m/ }).click();
  await expect(main.getByRole("progressbar")).toHaveCount(0);
});

test("an existing folder is left as it is until the user agrees", async ({ launch }) => {
  const files = {
    ...SAMPLE,
    "inbox.org": "* TODO Typed on the phone\n",
    "talk.org":
      "#+TODO: TODO NEXT | DONE\n* Trip\n:PROPERTIES:\n:ORDERED: t\n:END:\n** DONE Pick dates\n** TODO Book a room\n",
  };
  const app = await launch({ init: false, files });
  const { sandbox } = app;
  const main = await app.page("main");
  await main.getByRole("button", { name: "Continue" }).click();
  await expect(main.getByText("Book a room")).toBeVisible();
  await inspect(main, "setup-adopt");
  await main.getByRole("button", { name: "Not now" }).click();
  await main.getByRole("button", { name: "Continue" }).click();
  await main.getByRole("button", { name: "Finish" }).click();
  await main.getByRole("button", { name: "Review" }).click();
  await expect(main.getByText("Book a room")).toBeVisible();
  for (const [file, text] of Object.entries(files)) expect(sandbox.read(file)).toBe(text);
  expect(sandbox.has(".git")).toBe(false);
  await main.getByRole("button", { name: "Agree and start" }).click();
  await expect.poll(() => sandbox.read("talk.org")).toContain("** NEXT Book a room");
});

test("settings apply without a restart, and a taken hotkey is refused by name", async ({ launch }) => {
  const app = await launch();
  const { sandbox, screen } = app;
  const main = await app.openMain("Settings");
  async function record(keys: string) {
    await main.getByRole("button", { name: /^Capture: / }).click();
    // Until the hotkeys are suspended, the desktop would take one of them from the window.
    await expect.poll(() => app.inMain(({ globalShortcut }) => globalShortcut.isRegistered("Super+Alt+F"))).toBe(false);
    screen.xdotool("key", keys);
  }
  await record("ctrl+alt+shift+F9");
  await expect(main.getByRole("button", { name: "Capture: Ctrl+Alt+Shift+F9" })).toBeVisible();
  await record("super+alt+f");
  await expect(main.getByRole("alert")).toContainText("Super+Alt+F is another of Memex's hotkeys");
  // Openbox holds these keys, so the window could never see them pressed.
  const taken = await main.evaluate(() =>
    (globalThis as any).memex.call({ id: 0, name: "hotkey set", input: { name: "capture", keys: "Super+D" } }),
  );
  expect(taken.fault.message).toBe("Super+D is taken by another program.");

  await main.getByRole("tab", { name: "Folder" }).click();
  await main.getByLabel("Inbox").fill("../outside.org");
  await main.keyboard.press("Enter");
  await expect(main.getByRole("alert")).toContainText("Use a path inside");
  await main.getByLabel("Inbox").fill("in.org");
  await main.keyboard.press("Enter");
  await expect(main.getByRole("alert")).toHaveCount(0);
  await expect.poll(() => savedSettings(app)).toBe("MEMEX_INBOX=in.org\n");

  sandbox.write("../facts.md", "## Birds\n\n- Swifts sleep on the wing.\n");
  await app.inMain(({ dialog }, path) => {
    dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [path] });
  }, sandbox.path("../facts.md"));
  await main.getByRole("button", { name: "Import a Markdown file" }).click();
  await expect(main.getByRole("dialog")).toContainText("Swifts sleep on the wing");
  await main.keyboard.press("Enter");
  await expect.poll(() => sandbox.read("notes/notes.org")).toMatch(/^\* Birds[^]*Swifts sleep/m);

  await app.openPopup("ctrl+alt+shift+F9");
  await app.popup.getByRole("textbox").fill("Into the new inbox");
  screen.xdotool("key", "ctrl+Return");
  await expect.poll(() => sandbox.has("in.org") && sandbox.read("in.org")).toContain("Into the new inbox");
});

test("a remote is tested and connected, syncs on resume, and is cloned onto a second computer", async ({ launch }) => {
  const app = await launch({ files: SAMPLE });
  const remote = join(app.sandbox.home, "remote.git");
  execFileSync("git", ["init", "-q", "--bare", remote]);
  const tray = await app.watchTray();
  const main = await app.openMain("Settings");
  await main.getByRole("tab", { name: "Sync" }).click();
  await main.getByLabel("Remote").fill(remote);
  await main.getByRole("button", { name: "Test the connection" }).click();
  await expect(main.getByText("The remote answers, and is empty.")).toBeVisible();
  await main.getByRole("button", { name: "Connect…" }).click();
  await expect(main.getByRole("dialog")).toContainText("private text included");
  await main.keyboard.press("Enter");
  await expect.poll(tray).toContainEqual(expect.stringMatching(/^Synced \d/));
  await inspect(main, "settings-synced");
  await app.quit();

  const second = await launch({ init: false });
  const setup = await second.page("main");
  await setup.getByLabel("I have a memex on another computer").check();
  await setup.getByLabel("Clone from").fill(remote);
  await inspect(setup, "setup-clone");
  await setup.keyboard.press("Enter");
  await expect(setup.getByRole("heading", { name: "Choose a model" })).toBeVisible();
  expect(second.sandbox.read("gtd.org")).toBe(SAMPLE["gtd.org"]);
  expect(savedSettings(second)).toContain("MEMEX_AUTO=off");
  await second.quit();

  await app.start();
  await expect.poll(async () => (await app.state()).sync?.state).toBe("synced");
  second.sandbox.write("away.org", "* Written on the other computer\n");
  await second.sandbox.run("sync", {});
  await app.inMain(({ powerMonitor }) => powerMonitor.emit("resume"));
  await expect.poll(() => app.sandbox.has("away.org")).toBe(true);
});
