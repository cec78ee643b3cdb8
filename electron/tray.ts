import { app, type NativeImage, nativeImage, Tray } from "electron";
import { systemClock } from "../core/base/clock.ts";
import { packageFile } from "../core/base/package-files.ts";
import type { Desktop } from "./app-calls.ts";
import { MenuPool } from "./menu-pool.ts";
import { type DueTask, dueTasks, trayTasks } from "./next-tasks.ts";
import { type TrayState, trayStateOf, workWords } from "./status-words.ts";
import { type NextTask, trayMenu } from "./tray-menu.ts";

/** Edits come in bursts, and each look at the agenda costs a little. */
const AGENDA_MS = 500;
/** Linux sees a change only in a new menu. A state shorter than this is not worth one. */
const SETTLE_MS = 1500;

const DAY_POLL_MS = 30_000;

const TIPS: Record<TrayState, string> = {
  idle: "Memex",
  working: "Memex is working",
  offline: "Memex is offline",
  attention: "Memex needs attention",
};

function iconOf(mood: TrayState): NativeImage {
  const template = process.platform === "darwin" ? "Template" : "";
  return nativeImage.createFromPath(packageFile(`dist/icons/tray-${mood}${template}.png`));
}

export function createTray(desktop: Desktop): void {
  const { session, status, windows } = desktop;
  let mood = trayStateOf(status.state);
  const tray = new Tray(iconOf(mood));
  const menus = new MenuPool();
  let next: readonly NextTask[] = [];
  let due: readonly DueTask[] = [];
  let [shown, wanted, tip] = ["", "", ""];
  let settling: NodeJS.Timeout | undefined;
  let reading: NodeJS.Timeout | undefined;

  function setMenu(): void {
    // A new menu would close the one that the user is choosing from, and the click would be lost.
    if (menus.isOpen()) return void (settling = setTimeout(setMenu, AGENDA_MS));
    shown = wanted;
    if (!tray.isDestroyed()) tray.setContextMenu(menus.menuFor(trayMenu(desktop, next, due)));
  }

  function draw(): void {
    if (tray.isDestroyed()) return;
    if (mood !== trayStateOf(status.state)) tray.setImage(iconOf((mood = trayStateOf(status.state))));
    const count = due.length > 0 ? [`${due.length} due today`] : [];
    const words = [TIPS[mood], ...count, ...status.state.work.map((work) => workWords(work, 1))].join("\n");
    if (words !== tip) tray.setToolTip((tip = words));
    const signature = JSON.stringify([trayMenu(desktop, next, due), next, due]);
    if (signature === wanted) return;
    wanted = signature;
    clearTimeout(settling);
    if (shown === "") setMenu();
    else if (wanted !== shown) settling = setTimeout(setMenu, SETTLE_MS);
  }

  async function readAgenda(): Promise<void> {
    reading = undefined;
    // The status line already says what is wrong with the folder.
    next = await trayTasks(session).catch(() => []);
    due = await dueTasks(session).catch(() => []);
    if (process.platform === "darwin" && !tray.isDestroyed()) tray.setTitle(due.length > 0 ? String(due.length) : "");
    draw();
  }

  const agendaSoon = (): void => void (reading ??= setTimeout(() => void readAgenda(), AGENDA_MS));
  status.onChange(draw);
  session.events.on("changed", agendaSoon);
  let day = new Date().toDateString();
  setInterval(() => day !== (day = systemClock().toDateString()) && agendaSoon(), DAY_POLL_MS);
  if (process.platform !== "darwin") tray.on("click", () => windows.showMain({ view: "search" }));
  app.on("quit", () => tray.destroy());
  draw();
  void session.launched.then(agendaSoon);
}
