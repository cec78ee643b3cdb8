import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { app, BrowserWindow, dialog, Menu, net, powerMonitor } from "electron";
import { rememberApp } from "../core/services/desktop/app-launch.ts";
import { hasShortcutPortal, hasTray } from "../core/services/desktop/session-bus.ts";
import { logBug, logLine } from "../core/base/log.ts";
import { packageFile } from "../core/base/package-files.ts";
import { explain } from "../core/base/problem.ts";
import { userPlaces } from "../core/settings/places.ts";
import { pauseLoops } from "../core/base/pacer.ts";
import type { Desktop } from "./app-calls.ts";
import { APP_ID, launchCommand, startedHidden, startsAtLogin } from "./autostart.ts";
import { linkIn } from "./clipping.ts";
import type { Destination } from "./contract.ts";
import { Hotkeys } from "./hotkeys.ts";
import { serveWindows } from "./ipc.ts";
import { keysLabel } from "./keys-label.ts";
import { adoptLoginShell } from "./login-shell.ts";
import { restoreLayout } from "./layout.ts";
import { guardPermissions } from "./microphone.ts";
import { deliverNotices } from "./notices.ts";
import { showNotification } from "./notifications.ts";
import { openStores } from "./preferences.ts";
import { preloadForCapture } from "./preload-models.ts";
import { withRemoteKey } from "./remote-key.ts";
import { confineWindows } from "./security.ts";
import { Session } from "./session.ts";
import { Status } from "./status.ts";
import { createTray } from "./tray.ts";
import { SystemWarningMonitor } from "./system-warnings.ts";
import { runUnattended } from "./unattended.ts";
import { onWayland } from "./wayland.ts";
import { Windows } from "./windows.ts";

const NETWORK_POLL_MS = 5000;
const OPENING_MS = 100;
/** Every write is logged, so work that will not stop in this time is safe to abandon. */
const QUIT_MS = 8000;

/** The window that `--show capture|voice|search|new|journal` asks for. */
function askedFor(argv: readonly string[]): string | undefined {
  return /(?:^| )--show[ =](capture|voice|search|new|journal)(?: |$)/.exec(argv.join(" "))?.[1];
}

function destinationFor(asked: unknown): Destination {
  if (asked === "new") return { view: "library", note: "new" };
  return asked === "journal" ? { view: "library", note: "today" } : { view: "search" };
}

function createDesktop(): Desktop {
  const stores = openStores();
  const status = new Status(app.getVersion());
  restoreLayout(stores, status);
  const session = new Session(status, (settings) => withRemoteKey(stores, settings));
  const windows = new Windows(stores, () => setTimeout(() => void preloadForCapture(session), OPENING_MS));
  const hotkeys = new Hotkeys(stores, status, (name) => {
    pauseLoops(OPENING_MS);
    windows.push({ type: "hotkey", name });
    if (name === "capture") windows.togglePopup();
    else if (name === "voice") windows.toggleVoice();
    else windows.showMain({ view: "search" });
  });
  status.onChange((state) => windows.push({ type: "state", state }));
  session.events.on("changed", () => windows.push({ type: "changed" }));
  return { session, status, stores, windows, hotkeys, troubles: new SystemWarningMonitor(status) };
}

function followSystem({ session, windows }: Desktop): void {
  powerMonitor.on("resume", () => session.wake());
  powerMonitor.on("on-ac", () => session.wake());
  // The main process has no event for the network's return.
  let online = net.isOnline();
  setInterval(() => {
    if (online !== net.isOnline() && (online = !online)) session.wake();
  }, NETWORK_POLL_MS);
  for (const event of ["uncaughtException", "unhandledRejection"]) {
    process.on(event, (error: unknown) => logBug(session.logPlace, error));
  }
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => app.quit());
  // An editor saves through the session, so that closes last.
  const close = (): Promise<unknown> => Promise.allSettled([windows.flushDrafts().finally(() => session.close())]);
  let closing: Promise<unknown> | undefined;
  app.on("before-quit", (event) => {
    event.preventDefault();
    closing ??= Promise.race([close(), sleep(QUIT_MS)]).then(() => {
      for (const window of BrowserWindow.getAllWindows()) window.destroy();
      app.exit(0);
    });
  });
}

/** Someone who set everything up from the command line needs no first run. */
async function needsSetup({ session, status, stores }: Desktop): Promise<boolean> {
  if (stores.preferences.get("setupDone")) return false;
  if (!status.state.adopted) return true;
  const done = (await session.memex.models.chat()).state !== "unavailable";
  if (done) stores.preferences.set("setupDone", true);
  return !done;
}

/** Electron reports a hotkey as granted on Wayland even where there is no portal to grant it. */
async function askPortal({ status }: Desktop): Promise<void> {
  if (onWayland())
    status.update({ hotkeysFrom: (await hasShortcutPortal(process.env)) === false ? "nowhere" : "portal" });
}

/** Shows that a start with no window has worked. */
async function greet({ status, windows, troubles }: Desktop): Promise<void> {
  const { hotkeys, hotkeysFrom } = status.state;
  const keys = keysLabel(hotkeys.capture.keys, process.platform);
  const obstacle =
    hotkeysFrom === "nowhere"
      ? "This desktop does not let programs register hotkeys. Click to see how to add one."
      : hotkeys.capture.taken && `${keys} is taken. Click to choose another hotkey.`;
  const open = (): void => windows.showMain({ view: obstacle ? "settings" : "search" });
  // With neither a hotkey nor a tray, nothing would lead to the app.
  if (hotkeysFrom === "nowhere" && (await hasTray(process.env)) === false) return open();
  showNotification(
    { title: "Memex is running", body: obstacle || (keys && `Press ${keys} to capture.`) },
    { clicked: open, failed: () => troubles.report("notifications") },
  );
}

async function start(path: Promise<void>): Promise<Desktop> {
  await app.whenReady();
  app.dock?.hide();
  // On macOS, copy and paste work only through a menu.
  Menu.setApplicationMenu(
    process.platform === "darwin" ? Menu.buildFromTemplate([{ role: "appMenu" }, { role: "editMenu" }]) : null,
  );
  const desktop = createDesktop();
  const { session, status, windows, hotkeys } = desktop;
  guardPermissions(windows);
  serveWindows(desktop);
  deliverNotices(desktop);
  followSystem(desktop);
  // A capture that comes before the memex is open waits for it.
  hotkeys.start();
  const hotkeysKnown = askPortal(desktop);
  await session.reload(path);
  logLine(
    session.logPlace,
    `started ${app.getVersion()} on Electron ${process.versions.electron}, ${process.platform}`,
  );
  status.update({ setup: await needsSetup(desktop), startAtLogin: startsAtLogin() });
  createTray(desktop);
  const { executable, args } = launchCommand();
  void runUnattended(session, "`memex show` cannot find the app", async () =>
    rememberApp(process.env, executable, args),
  );

  const asked = askedFor(process.argv);
  const { setup, fault } = status.state;
  const link = linkIn(process.argv);
  if (link) windows.clip(link);
  else if (asked === "capture") windows.showPopup();
  else if (asked === "voice") windows.toggleVoice();
  else if (asked || setup || (fault && !startedHidden())) windows.showMain(destinationFor(asked));
  else if (!startedHidden()) void hotkeysKnown.then(() => greet(desktop));
  return desktop;
}

function launch(): void {
  app.setAppUserModelId(APP_ID);
  // Plain text needs no GPU, and the model wants all of its memory.
  app.disableHardwareAcceleration();
  app.commandLine.appendSwitch("enable-features", "GlobalShortcutsPortal");
  confineWindows(async () => (await started).session.memex.vault);
  const started = start(adoptLoginShell(process.env));
  const show = (asked?: unknown): void =>
    void started.then(({ windows }) => {
      if (asked === "capture") windows.showPopup();
      else if (asked === "voice") windows.toggleVoice();
      else windows.showMain(destinationFor(asked));
    });
  const clip = (link: string): void => void started.then(({ windows }) => windows.clip(link));
  app.on("second-instance", (_event, _argv, _directory, data) => {
    const { show: asked, link } = (data ?? {}) as { show?: unknown; link?: unknown };
    if (typeof link === "string") clip(link);
    else show(asked);
  });
  app.on("open-url", (_event, link) => clip(link));
  app.on("activate", () => show());
  app.on("window-all-closed", () => {});
  started.catch((error: unknown) => {
    dialog.showErrorBox("Memex cannot start", explain(error));
    app.exit(1);
  });
}

/** `Memex --cli ARGS…` is the `memex` command, for packages such as an AppImage that cannot install one. */
function runCli(args: string[]): number {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
  return spawnSync(process.execPath, [packageFile("dist/memex.cjs"), ...args], { env, stdio: "inherit" }).status ?? 1;
}

// The single-instance lock is kept in userData, so there is one app for each set of settings.
app.setPath("userData", join(userPlaces(process.env).config, "app"));
// Whatever comes with a link may have been written by a web page.
if (process.argv.includes("--cli") && !linkIn(process.argv.slice(0, process.argv.indexOf("--cli"))))
  app.exit(runCli(process.argv.slice(process.argv.indexOf("--cli") + 1)));
// Chromium reorders the arguments of a second launch, so what it asks for is sent apart from them.
else if (app.requestSingleInstanceLock({ show: askedFor(process.argv), link: linkIn(process.argv) })) launch();
else app.exit(0);
