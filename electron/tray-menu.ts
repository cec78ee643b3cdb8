import { app, type MenuItemConstructorOptions as Item } from "electron";
import { appCalls, type Desktop } from "./app-calls.ts";
import type { Hotkey, SettingsSection, View } from "./contract.ts";
import { keysLabel } from "./keys-label.ts";
import { syncWords, workWords } from "./status-words.ts";
import { JOBS, runJob } from "./jobs.ts";
import type { DueTask } from "./next-tasks.ts";
import { runUnattended } from "./unattended.ts";

export interface NextTask {
  readonly file: string;
  readonly line: number;
  readonly title: string;
}

const MAX_NEXT = 6;
const MAX_LABEL_LENGTH = 48;
const SEPARATOR: Item = { type: "separator" };

/** A menu reads a single ampersand as the mark of a shortcut letter. */
function asLabel(text: string): string {
  const letters = Array.from(text.slice(0, 4 * MAX_LABEL_LENGTH));
  const short = letters.length > MAX_LABEL_LENGTH ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join("")}…` : text;
  return short.replaceAll("&", "&&");
}

/** GTK shows no shortcut in a tray menu, and prints an error for each. */
function shortcut({ keys, taken }: Hotkey): Item {
  return keys && !taken && process.platform !== "linux" ? { accelerator: keys, registerAccelerator: false } : {};
}

function statusItems({ status, windows }: Desktop): Item[] {
  const { setup, fault, adopted, auto, attention, sync, work, hotkeys, platform } = status.state;
  const leads = (label: string, view: View, section?: SettingsSection): Item => ({
    label: asLabel(label),
    click: () => windows.showMain({ view, section }),
  });
  if (setup && (fault || !adopted)) return [leads("Finish setting up…", "search")];
  if (fault)
    return [leads(fault.code === "no-folder" ? "The memex folder is missing…" : "A setting needs fixing…", "search")];
  const items = work.map((job): Item => {
    const stop = { label: "Cancel", id: job.id, click: (): void => status.cancel(job.id) };
    return { label: asLabel(workWords(job, 25)), submenu: [stop] };
  });
  if (attention[0]) items.push(leads(`${attention[0].title}…`, "activity"));
  for (const { keys, taken } of Object.values(hotkeys)) {
    if (taken) items.push(leads(`The hotkey ${keysLabel(keys, platform)} is taken…`, "settings"));
  }
  if (!adopted) items.push(leads("Automation waits for your agreement…", "settings", "folder"));
  else if (!auto) items.push(leads("Automation is paused", "settings"));
  if (sync && adopted) items.push(leads(syncWords(sync), "settings", "sync"));
  return items.length > 0 ? items : [{ label: "Ready", enabled: false }];
}

/** The fixed commands come first, so that each is always in the same place. */
export function trayMenu(desktop: Desktop, next: readonly NextTask[], due: readonly DueTask[]): Item[] {
  const { session, status, windows } = desktop;
  const { hotkeys, fault } = status.state;
  const view = (label: string, name: View): Item => ({ label, click: () => windows.showMain({ view: name }) });
  const job = (label: string, failed: string, work: () => Promise<unknown>): Item => ({
    label,
    enabled: !fault,
    click: () => void runUnattended(session, failed, work),
  });
  const tasks = next
    .slice(0, MAX_NEXT)
    .map((task) => job(asLabel(task.title), "Not opened", () => appCalls["open note"].run(desktop, task)));
  if (next.length > MAX_NEXT) tasks.push(view(`${next.length - MAX_NEXT} more…`, "agenda"));
  const today = (label: string, reminder?: DueTask["task"]): Item => ({
    label: asLabel(label),
    click: () => windows.showMain({ view: "agenda", today: true, reminder }),
  });
  const dueItems = due.slice(0, MAX_NEXT).map(({ label, task }) => today(label, task));
  if (due.length > MAX_NEXT) dueItems.push(today(`${due.length - MAX_NEXT} more…`));
  return [
    { label: "Capture", ...shortcut(hotkeys.capture), click: () => windows.showPopup() },
    { label: "New note", enabled: !fault, click: () => windows.showMain({ view: "library", note: "new" }) },
    { label: "Today’s journal", enabled: !fault, click: () => windows.showMain({ view: "library", note: "today" }) },
    { label: "Capture by voice", ...shortcut(hotkeys.voice), click: () => windows.toggleVoice() },
    { ...view("Search", "search"), ...shortcut(hotkeys.search) },
    view("Agenda", "agenda"),
    view("Activity", "activity"),
    SEPARATOR,
    job(JOBS.distill.label, "Not distilled", () => runJob(session, "distill")),
    job(JOBS.compile.label, "Not filed", () => runJob(session, "compile")),
    job(JOBS.sync.label, "Not synced", () => runJob(session, "sync")),
    job("Open folder", "Not opened", () => appCalls["open folder"].run(desktop, {})),
    SEPARATOR,
    ...(due.length > 0 ? [{ label: "Due today", enabled: false }, ...dueItems, SEPARATOR] : []),
    ...(tasks.length > 0 ? [{ label: "Next actions", enabled: false }, ...tasks, SEPARATOR] : []),
    ...statusItems(desktop),
    SEPARATOR,
    view("Library", "library"),
    view("Audit", "audit"),
    view("Settings", "settings"),
    { label: "Quit", click: () => app.quit() },
  ];
}
