import { setTimeout as sleep } from "node:timers/promises";
import {
  app,
  BrowserWindow,
  type BrowserWindowConstructorOptions,
  Menu,
  nativeTheme,
  screen,
  type WebContents,
} from "electron";
import { packageFile } from "../core/base/package-files.ts";
import { clipText } from "../core/notes/captures/clip.ts";
import { type Destination, type NotePlace, type Push, PUSH_CHANNEL } from "./contract.ts";
import { storedLayout } from "./layout.ts";
import type { Stores } from "./preferences.ts";
import { APP_ORIGIN, SAFE_PREFERENCES } from "./security.ts";
import { onWayland } from "./wayland.ts";

const POPUP = { width: 640, height: 150, tallest: 480 };
/** A closed main window is kept this long for a quick return, and then its memory is given back. */
const LINGER_MS = 5 * 60_000;
/** Wayland takes the focus away for an instant when a keyboard or an input method joins. */
const REFOCUS_MS = 200;
/** The editor keeps a draft before it saves, so a save that takes longer is safe to leave. */
const SAVE_MS = 3000;
const isMac = process.platform === "darwin";

function createWindow(page: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    show: false,
    icon: packageFile("dist/icons/window.png"),
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#1c1c21" : "#ffffff",
    webPreferences: SAFE_PREFERENCES,
    ...options,
  });
  const load = (): void => void window.loadURL(`${APP_ORIGIN}/${page}.html`).catch(() => {});
  // The pause keeps a page that crashes as it loads from spinning.
  window.webContents.on("render-process-gone", () => setTimeout(() => window.isDestroyed() || load(), 500));
  window.webContents.on("context-menu", (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (["cut", "copy", "paste", "selectAll"] as const) : (["copy"] as const);
    if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  load();
  return window;
}

/** Resolves once a window has saved the last keys of its draft. */
async function saveDraftOf(window: BrowserWindow | null): Promise<void> {
  if (!window || window.isDestroyed()) return;
  await Promise.race([window.webContents.executeJavaScript("window.saveDraft?.()").catch(() => {}), sleep(SAVE_MS)]);
}

async function saveAndDestroy(window: BrowserWindow): Promise<void> {
  await saveDraftOf(window);
  if (!window.isDestroyed()) window.destroy();
}

/** The capture popup, which is always loaded, and the main window and those of single notes, which are made on demand. */
export class Windows {
  /** Where a main window that is still loading should open. */
  private destination: Destination = { view: "search" };
  /** Clipped pages that the popup has yet to take. It may still be loading. */
  readonly clips: string[] = [];
  /** The popup stays while another program has the focus, so that a file can be dragged from there. */
  pinned = false;
  /** The popup may use the microphone, and so stays in sight. */
  recording = false;
  /** A recording was asked for, and the popup has yet to take that up. It may still be loading. */
  voiceAsked = false;
  /** A capture is being saved, and the popup is to hide once it is. Asking for the popup meanwhile keeps it for the next. */
  private isClosing = false;
  private readonly popup: BrowserWindow;
  private main: BrowserWindow | null = null;
  private readonly notes = new Map<BrowserWindow, NotePlace>();
  private readonly stores: Stores;
  private linger: NodeJS.Timeout | undefined;

  constructor(stores: Stores, onPopupShown: () => void) {
    this.stores = stores;
    this.popup = createWindow("capture", {
      width: POPUP.width,
      height: POPUP.height,
      frame: false,
      resizable: false,
      maximizable: false,
      fullscreenable: false,
      skipTaskbar: true,
      alwaysOnTop: true,
      ...(isMac && { type: "panel" }),
      webPreferences: { ...SAFE_PREFERENCES, backgroundThrottling: false },
    });
    this.popup.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    const left = (): void => {
      if (!this.pinned && !this.recording) this.hidePopup();
    };
    let leaving: NodeJS.Timeout | undefined;
    const stay = (): void => clearTimeout(leaving);
    this.popup.on("focus", stay).on("show", stay).on("show", onPopupShown);
    this.popup.on("blur", () => {
      stay();
      if (onWayland() && this.popup.isVisible())
        leaving = setTimeout(() => this.popup.isDestroyed() || left(), REFOCUS_MS);
      else left();
    });
    this.popup.on("close", (event) => {
      event.preventDefault();
      this.hidePopup();
    });
  }

  /** Which of the app's windows this is, if any. */
  nameOf(contents: WebContents): "popup" | "main" | "note" | null {
    if (this.noteWindowOf(contents)) return "note";
    return contents === this.popup.webContents ? "popup" : contents === this.main?.webContents ? "main" : null;
  }

  /** Where a window opens. A main window that is loaded again after a crash does not make another note. */
  destinationOf(contents: WebContents | undefined): Destination {
    const window = this.noteWindowOf(contents);
    if (window) return { view: "library", note: this.notes.get(window)! };
    const { destination } = this;
    if (contents === this.main?.webContents) this.destination = { view: destination.view };
    return destination;
  }

  push(push: Push): void {
    // A hidden main window catches up when it is shown.
    const listening = [
      this.popup,
      (push.type !== "changed" || this.main?.isVisible()) && this.main,
      ...this.notes.keys(),
    ];
    for (const window of listening) if (window && !window.isDestroyed()) window.webContents.send(PUSH_CHANNEL, push);
  }

  showPopup(): void {
    this.isClosing = false;
    // Each undoes a step that was taken to give the focus back.
    if (this.popup.isMinimized()) this.popup.restore();
    if (isMac && app.isHidden()) app.show();
    // Wayland tells no program where the pointer is, and places each window itself.
    if (!onWayland()) {
      const area = screen.getDisplayNearestPoint(screen.getCursorScreenPoint()).workArea;
      this.popup.setPosition(
        Math.round(area.x + (area.width - this.popup.getBounds().width) / 2),
        Math.round(area.y + area.height / 5),
      );
    }
    this.popup.show();
    this.popup.focus();
    this.popup.webContents.send(PUSH_CHANNEL, { type: "shown" } satisfies Push);
  }

  /** A link from outside only fills the popup in. Saving is for the user. */
  clip(link: string): void {
    const text = clipText(link);
    if (text === null) return;
    this.clips.push(text);
    this.popup.webContents.send(PUSH_CHANNEL, { type: "clip" } satisfies Push);
    this.showPopup();
  }

  /** Starts a recording, or stops the one that is running. */
  toggleVoice(): void {
    this.voiceAsked = true;
    this.showPopup();
    this.popup.webContents.send(PUSH_CHANNEL, { type: "voice" } satisfies Push);
  }

  isPopupShown(): boolean {
    return this.popup.isVisible();
  }

  hidePopup(): void {
    [this.pinned, this.recording] = [false, false];
    if (!this.popup.isVisible()) return;
    // Windows gives focus back to the previous program only after a minimise.
    if (process.platform === "win32") this.popup.minimize();
    this.popup.hide();
    this.popup.webContents.send(PUSH_CHANNEL, { type: "hidden" } satisfies Push);
  }

  togglePopup(): void {
    if (this.popup.isVisible() && this.popup.isFocused() && !this.isClosing) this.hidePopup();
    else this.showPopup();
  }

  beginSave(): void {
    this.isClosing = true;
  }

  /** The popup stays if the save failed, or if more was typed meanwhile. */
  endSave(isEmpty: boolean): void {
    if (this.isClosing && isEmpty) this.hidePopup();
    this.isClosing = false;
  }

  /** `height` is in the page's own pixels, which grow with the zoom. */
  fitPopup(height: number): void {
    const { zoom } = storedLayout(this.stores);
    const fitting = Math.min(Math.max(height, POPUP.height), POPUP.tallest);
    this.popup.setBounds({ width: Math.ceil(POPUP.width * zoom), height: Math.ceil(fitting * zoom) });
  }

  showMain(destination: Destination): void {
    clearTimeout(this.linger);
    this.destination = destination;
    if (!this.main) return void (this.main = this.createMain());
    this.main.webContents.send(PUSH_CHANNEL, { type: "shown", destination } satisfies Push);
    this.raise(this.main);
  }

  showNote(place: NotePlace): void {
    const window = createWindow("note", { width: 760, height: 720, minWidth: 480, minHeight: 360 });
    this.notes.set(window, place);
    this.raiseWhenReady(window);
    window.on("close", (event) => {
      event.preventDefault();
      window.hide();
      void saveAndDestroy(window);
    });
    window.on("closed", () => this.notes.delete(window));
  }

  /** Closes the window of a note, or else hides the main one. */
  hide(contents: WebContents | undefined): void {
    const window = this.noteWindowOf(contents);
    if (window) window.close();
    else this.hideMain();
  }

  private hideMain(): void {
    if (!this.main?.isVisible()) return;
    this.stores.preferences.set("bounds", this.main.getNormalBounds());
    this.main.hide();
    if (isMac && this.notes.size === 0) app.hide();
    this.linger = setTimeout(() => void (this.main && saveAndDestroy(this.main)), LINGER_MS);
  }

  async flushDrafts(): Promise<void> {
    await Promise.all([this.popup, this.main, ...this.notes.keys()].map(saveDraftOf));
  }

  private noteWindowOf(contents: WebContents | undefined): BrowserWindow | undefined {
    return [...this.notes.keys()].find((window) => !window.isDestroyed() && window.webContents === contents);
  }

  private raiseWhenReady(window: BrowserWindow): void {
    // `ready-to-show` never comes on Wayland (electron/electron#48859), and may not once the zoom is set (#51972).
    window.webContents.once("did-finish-load", () => this.raise(window));
  }

  private raise(window: BrowserWindow): void {
    if (window.isMinimized()) window.restore();
    window.show();
    if (isMac) app.focus({ steal: true });
    window.focus();
  }

  private createMain(): BrowserWindow {
    const saved = this.stores.preferences.get("bounds");
    const area = saved && screen.getDisplayMatching(saved).workArea;
    const onScreen =
      area &&
      saved.x < area.x + area.width &&
      saved.x + saved.width > area.x &&
      saved.y >= area.y &&
      saved.y < area.y + area.height;
    const window = createWindow("main", {
      width: 1000,
      height: 660,
      minWidth: 760,
      minHeight: 480,
      ...(onScreen && saved),
    });
    this.raiseWhenReady(window);
    window.on("close", (event) => {
      event.preventDefault();
      this.hideMain();
    });
    window.on("closed", () => (this.main = null));
    return window;
  }
}
