import { homedir } from "node:os";
import type { Notice } from "../core/base/events.ts";
import type { Progress } from "../core/base/job.ts";
import type { AppState, Layout, Work } from "./contract.ts";

/** Progress can arrive hundreds of times a second, and each change redraws the tray and the windows. */
const PROGRESS_MS = 200;
const MAX_NOTICES = 20;
export const DEFAULT_LAYOUT: Layout = { zoom: 1, panes: {}, hiddenPanes: [], openFolders: [] };

/** The state that the tray and the windows show. */
export class Status {
  state: AppState;
  private readonly listeners: ((state: AppState) => void)[] = [];
  private readonly running = new Map<string, { work: Work; cancel: () => void }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(version: string) {
    const none = { keys: "", taken: false };
    this.state = {
      setup: false,
      fault: null,
      dir: "",
      home: homedir(),
      configFile: "",
      adopted: false,
      auto: false,
      work: [],
      sync: null,
      attention: [],
      hotkeys: { capture: none, search: none, voice: none },
      hotkeysFrom: "system",
      startAtLogin: false,
      hasRemoteKey: false,
      layout: DEFAULT_LAYOUT,
      platform: process.platform,
      version,
    };
  }

  onChange(listener: (state: AppState) => void): void {
    this.listeners.push(listener);
  }

  update(changes: Partial<AppState>): void {
    const state = { ...this.state, ...changes };
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    for (const listener of this.listeners) listener(this.state);
  }

  remember(notice: Notice): void {
    const others = this.state.attention.filter(({ body }) => body !== notice.body);
    this.update({ attention: [notice, ...others].slice(0, MAX_NOTICES) });
  }

  /** Null ends the work. */
  progress({ id, name }: Pick<Work, "id" | "name">, progress: Progress | null, cancel: () => void): void {
    if (progress) this.running.set(id, { work: { ...progress, id, name }, cancel });
    else if (!this.running.delete(id)) return;
    if (this.timer) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.update({ work: Array.from(this.running.values(), ({ work }) => work) });
    }, PROGRESS_MS);
  }

  cancel(id: string): void {
    this.running.get(id)?.cancel();
  }
}
