import { spawn } from "node:child_process";
import { once } from "node:events";
import { _electron, test as base, type ElectronApplication, expect, type Page } from "@playwright/test";
import { rootArgs } from "../../build/electron.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { Sandbox, type SandboxOptions } from "../support/sandbox.ts";
import { inMainOf } from "./in-main.ts";
import { missingPackages, Screen } from "./screen.ts";

export const POPUP_TITLE = "Memex capture";
/** Its place in the tray's menu. */
export const DISTILL_NOW = 8;

/** The app from the checkout, or the packaged executable that MEMEX_TEST_APP names. */
function command(): { executable: string; args: string[] } {
  const { MEMEX_TEST_APP, ELECTRON_UNDER_TEST = "" } = process.env;
  if (MEMEX_TEST_APP) return { executable: MEMEX_TEST_APP, args: rootArgs() };
  return { executable: ELECTRON_UNDER_TEST, args: [...rootArgs(), packageFile(".")] };
}

/** The real app on a Screen, with a home directory of its own. */
export class App {
  readonly screen: Screen;
  readonly sandbox: Sandbox;
  electron!: ElectronApplication;
  popup!: Page;
  /** Uncaught errors in the windows. */
  readonly errors: string[] = [];
  /** For every start. */
  args: string[] = [];

  constructor(screen: Screen, sandbox: Sandbox) {
    this.screen = screen;
    this.sandbox = sandbox;
  }

  private get env() {
    return {
      ...this.sandbox.env,
      ...this.screen.env,
      LANG: "en_GB.UTF-8",
      TERM: "xterm",
      ELECTRON_RUN_AS_NODE: undefined,
    } as any;
  }

  async start(...extra: string[]): Promise<this> {
    const { executable, args } = command();
    this.electron = await _electron.launch({
      executablePath: executable,
      args: [...args, ...this.args, ...extra],
      env: this.env,
      colorScheme: null,
      // Playwright would otherwise turn the sandbox off for every user.
      chromiumSandbox: true,
      timeout: 120_000,
    });
    this.electron.context().setDefaultTimeout(60_000);
    this.electron.context().on("weberror", (error) => this.errors.push(String(error.error().stack)));
    this.popup = await this.page("capture");
    await this.popup.getByRole("textbox").waitFor();
    await expect.poll(async () => (await this.state()).configFile).not.toBe("");
    return this;
  }

  /** Starts the app once more while it is running, and gives that process's exit code and output. */
  async startAgain(...extra: string[]) {
    const { executable, args } = command();
    const child = spawn(executable, [...args, ...extra], { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    let stdout = "";
    child.stdout.on("data", (text) => (stdout += text));
    const [code] = await once(child, "close");
    return { code, stdout };
  }

  get inMain(): ElectronApplication["evaluate"] {
    return inMainOf(this.electron);
  }

  async page(name: "capture" | "main" | "note"): Promise<Page> {
    const find = () => this.electron.windows().find((page) => page.url().endsWith(`/${name}.html`));
    await expect.poll(() => !!find()).toBe(true);
    return find() as Page;
  }

  state(): Promise<any> {
    return this.popup.evaluate(
      async () => (await (globalThis as any).memex.call({ id: 0, name: "app start", input: {} })).value.state,
    );
  }

  /** The ID of the model's process, while there is one. */
  modelProcess(): number | undefined {
    return Number(this.screen.run("pgrep", "-P", `${this.electron.process().pid}`, "-f", "model-host")) || undefined;
  }

  async focusIs(title: string): Promise<void> {
    await expect.poll(() => this.screen.focused()).toBe(title);
  }

  async openPopup(keys = "super+alt+n"): Promise<void> {
    this.screen.xdotool("key", keys);
    await this.focusIs(POPUP_TITLE);
  }

  /** Presses the hotkey, types and presses Enter, all through the X server. */
  async capture(text: string, enter = "Return"): Promise<void> {
    await this.openPopup();
    this.screen.xdotool("type", "--delay", "4", text);
    await expect(this.popup.getByRole("textbox")).toHaveValue(text);
    this.screen.xdotool("key", enter);
    await expect.poll(() => this.screen.focused()).not.toBe(POPUP_TITLE);
  }

  /** Opens the main window with its hotkey, and turns to a view. */
  async openMain(view = "Search"): Promise<Page> {
    this.screen.xdotool("key", "super+alt+f");
    const main = await this.page("main");
    await this.focusIs("Memex");
    await main.getByRole("navigation").waitFor();
    await main.keyboard.press(
      `Control+${["Library", "Search", "Agenda", "Activity", "Audit", "Settings"].indexOf(view)}`,
    );
    return main;
  }

  /** Opens the real tray menu with a right click. */
  private async openTray(): Promise<void> {
    const { screen } = this;
    const windows = () => screen.xdotool("search", "--onlyvisible", "--maxdepth", "1", "--name", "").split("\n");
    const before = windows();
    // The height tells the menu from a tooltip or a notification.
    const isMenu = (id: string) =>
      !before.includes(id) && /X=\d\d?\n[^]*HEIGHT=[2-9]\d\d/.test(screen.xdotool("getwindowgeometry", "--shell", id));
    await expect(async () => {
      screen.xdotool("mousemove", "12", "12", "click", "3");
      await expect.poll(() => windows().some(isMenu), { timeout: 10_000 }).toBe(true);
    }).toPass();
  }

  /** Picks the nth enabled item of the tray's menu, from 1. */
  async chooseInTray(nth: number): Promise<void> {
    await this.openTray();
    this.screen.xdotool("key", "--delay", "30", ...Array.from({ length: nth }, () => "Down"), "Return");
  }

  /** The labels of the tray's menu, from its next change on. */
  async watchTray(): Promise<() => Promise<string[]>> {
    await this.inMain(({ Tray }) => {
      const set = Reflect.get(Tray.prototype, "setContextMenu");
      Tray.prototype.setContextMenu = function (menu) {
        ((globalThis as any).trayMenus ??= []).push(menu);
        (globalThis as any).trayLabels = menu?.items.map(({ label }) => label).filter(Boolean);
        set.call(this, menu);
      };
    });
    return () => this.inMain(() => (globalThis as any).trayLabels ?? []);
  }

  /** How many different menus the tray has had since `watchTray`. */
  trayMenus(): Promise<number> {
    return this.inMain(() => new Set((globalThis as any).trayMenus).size);
  }

  /** Stands in for the keyring that this desktop lacks, through the calls of Electron 45. */
  async useStandInKeychain(): Promise<void> {
    await this.inMain(({ safeStorage }) => {
      Object.assign(safeStorage, {
        isAsyncEncryptionAvailable: async () => true,
        encryptStringAsync: async (text: string) => Buffer.from(text).reverse(),
        decryptStringAsync: async (sealed: Buffer) => ({ result: String(sealed.reverse()), shouldReEncrypt: false }),
      });
    });
  }

  async crash(): Promise<void> {
    const closed = this.electron.waitForEvent("close");
    process.kill(await this.inMain(() => process.pid), "SIGKILL");
    await closed;
  }

  async quit(): Promise<void> {
    await this.electron.close();
  }
}

type Launch = (options?: SandboxOptions & { args?: string[] }, prepare?: (sandbox: Sandbox) => unknown) => Promise<App>;

export const test = base.extend<{ launch: Launch }, { display: Screen }>({
  display: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      base.skip(missingPackages().length > 0, "This machine lacks the packages for a test desktop.");
      const screen = await Screen.start();
      await use(screen);
      screen.stop();
    },
    { scope: "worker" },
  ],
  launch: async ({ display: screen }, use) => {
    const apps: App[] = [];
    screen.clearNotifications();
    await use(async (options, prepare) => {
      const app = new App(screen, await Sandbox.create(options));
      app.args = options?.args ?? [];
      apps.push(app);
      await prepare?.(app.sandbox);
      return app.start();
    });
    for (const app of apps) {
      await app.quit();
      await app.sandbox.remove();
    }
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },
});
