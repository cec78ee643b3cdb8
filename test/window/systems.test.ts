// What only macOS, Windows or Electron 45 does, played by a stand-in for Electron that follows its documentation.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { setStartAtLogin, startedHidden, startsAtLogin } from "../../electron/autostart.ts";
import { Hotkeys } from "../../electron/hotkeys.ts";
import { adoptLoginShell } from "../../electron/login-shell.ts";
import { saveRemoteKey, withRemoteKey } from "../../electron/remote-key.ts";
import { Status } from "../../electron/status.ts";
import { SystemWarningMonitor } from "../../electron/system-warnings.ts";
import { pretendToBe, writePrograms } from "../support/systems.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const system = vi.hoisted(() => ({}) as { held: string[]; packaged: boolean; login: any; scheme: string });

vi.mock("electron", () => ({
  app: {
    commandLine: { getSwitchValue: () => "x11", hasSwitch: () => false },
    runningUnderARM64Translation: true,
    get isPackaged() {
      return system.packaged;
    },
    getAppPath: () => "/checkout",
    getLoginItemSettings: () => system.login,
    setLoginItemSettings({ openAtLogin }: any) {
      if (system.login.status !== "requires-approval") system.login.openAtLogin = openAtLogin;
    },
  },
  globalShortcut: { register: (keys: string) => !system.held.includes(keys), unregisterAll() {} },
  safeStorage: {
    isAsyncEncryptionAvailable: async () => true,
    encryptStringAsync: async (text: string) => Buffer.from(system.scheme + Buffer.from(text).toString("hex")),
    decryptStringAsync: async (sealed: Buffer) => ({
      result: Buffer.from(sealed.toString().slice(3), "hex").toString(),
      shouldReEncrypt: !sealed.toString().startsWith(system.scheme),
    }),
  },
}));

beforeEach(
  () =>
    void Object.assign(system, {
      held: [],
      packaged: true,
      login: { openAtLogin: false, wasOpenedAtLogin: false },
      scheme: "v11",
    }),
);

function stores(saved: object = {}, isNew = false): any {
  return { isNew, preferences: new Map(Object.entries(saved)) };
}

describe.runIf(process.platform !== "darwin")("the capture hotkey", () => {
  const [N, J] = ["Super+Alt+N", "Super+Alt+J"];
  test.each([
    ["win32", "a new user", stores({}, true), [], J],
    ["win32", "a user for whom it works", stores(), [], N],
    ["win32", "a user with OneNote", stores(), [N], J],
    ["win32", "a user who chose it", stores({ hotkeys: { capture: N } }), [N], N],
    ["linux", "a new user", stores({}, true), [], N],
  ] as const)("on %s for %s", (platform, _, kept, held, keys) => {
    pretendToBe(platform);
    const start = (given: any) => {
      const status = new Status("0");
      new Hotkeys(given, status, () => {}).start();
      return status.state.hotkeys.capture.keys;
    };
    system.held = [...held];
    expect(start(kept)).toBe(keys);
    system.held = [];
    expect(start({ ...kept, isNew: false })).toBe(keys);
  });
});

test("the app tells of a trouble when it is new, and doctor names it for as long as it lasts", async () => {
  pretendToBe("darwin");
  const box = await testSandbox();
  vi.stubEnv("HOME", box.home).stubEnv("XDG_CONFIG_HOME", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const doctor = async () => JSON.stringify(await box.run("doctor", {}));
  const [first, second] = [new Status("0"), new Status("0")];
  for (const status of [first, second]) new SystemWarningMonitor(status);
  expect([first, second].map(({ state }) => state.attention.map(({ cause }) => cause))).toEqual([["translated"], []]);

  const hotkeys = new Hotkeys(stores({ hotkeys: { capture: "F9" } }), second, () => {});
  system.held = ["F9"];
  hotkeys.start();
  expect(await doctor()).toMatch(/Install the arm64 package.*Another program has the hotkey F9/);
  hotkeys.set("capture", "F10");
  expect(await doctor()).not.toContain("hotkey F9");
});

describe("a login item on macOS", () => {
  beforeEach(() => pretendToBe("darwin"));

  test("starts the app quietly, though it passes no arguments", () => {
    setStartAtLogin(true);
    expect([startsAtLogin(), startedHidden()]).toEqual([true, false]);
    system.login.wasOpenedAtLogin = true;
    expect(startedHidden()).toBe(true);
  });

  test("is refused to a checkout, and says when it needs approval", () => {
    system.packaged = false;
    expect(() => setStartAtLogin(true)).toThrow(/only an installed app/);
    expect(startsAtLogin()).toBe(false);
    Object.assign(system, { packaged: true, login: { status: "requires-approval" } });
    expect(() => setStartAtLogin(true)).toThrow(/approval/);
  });
});

describe("the asynchronous keychain", () => {
  const settings: any = { remote: { url: "http://127.0.0.1:1/v1", key: null }, warnings: [] };

  test("keeps a key, and seals it again when asked to", async () => {
    const kept = stores();
    await saveRemoteKey(kept, settings, "open-sesame");
    system.scheme = "v12";
    expect((await withRemoteKey(kept, settings)).remote?.key).toBe("open-sesame");
    expect(atob(kept.preferences.get("remoteKey").sealed)).toMatch(/^v12/);
  });

  test("is refused on Linux when it falls back to Chromium's fixed password", async () => {
    const kept = stores();
    system.scheme = "v10";
    pretendToBe("linux");
    await expect(saveRemoteKey(kept, settings, "open-sesame")).rejects.toMatchObject({ code: "no-keychain" });
    expect(kept.preferences.size).toBe(0);
  });
});

test.each([
  [undefined, "/empty", "/empty"],
  ["/desktop", "/full", "/full"],
  ["/desktop", "/empty", "/desktop"],
])("from a launcher with the agent %s and a profile with %s, the app uses %s", async (given, exported, used) => {
  const { home } = await testSandbox({ init: false });
  const bin = writePrograms(join(home, "bin"), { "ssh-add": '[ "$SSH_AUTH_SOCK" = /full ]' });
  writePrograms(home, {
    ".profile": `export PATH=${bin}:$PATH SSH_AUTH_SOCK=${exported} https_proxy=shell NO_PROXY=shell`,
  });
  const SHELL = execFileSync("which", ["bash"], { encoding: "utf8" }).trim();
  const env = { HOME: home, SHELL, PATH: "/usr/bin:/bin", SSH_AUTH_SOCK: given, NO_PROXY: "desktop" };
  await adoptLoginShell(env);
  expect([env.PATH.split(":")[0], env.SSH_AUTH_SOCK]).toEqual([bin, used]);
  expect(env).toMatchObject({ https_proxy: "shell", NO_PROXY: "desktop" });
});
