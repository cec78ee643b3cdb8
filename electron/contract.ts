// What crosses between the main process and the windows. Both sides import this, so it imports only types.
import type { Notice, SyncStatus } from "../core/base/events.ts";
import type { FoundPassage, Progress } from "../core/base/job.ts";
import type { ProblemData } from "../core/base/problem.ts";

export const CALL_CHANNEL = "memex:call";
export const PUSH_CHANNEL = "memex:push";

export type View = "library" | "search" | "agenda" | "activity" | "audit" | "settings" | "privacy" | "deleted";
export type SettingsSection = "general" | "folder" | "models" | "sync" | "tasks" | "calendars" | "help";
export type HotkeyName = "capture" | "search" | "voice";

/** A Problem, or a bug in a Problem's shape. */

export interface Hotkey {
  /** An Electron accelerator; empty for none. */
  readonly keys: string;
  /** The system refused it. */
  readonly taken: boolean;
}

export interface Work extends Progress {
  /** Names the work to `app cancel work`. */
  readonly id: string;
  /** The command or background task. */
  readonly name: string;
}

/** How the user has arranged the windows. */
export interface Layout {
  /** 1 is the actual size. */
  readonly zoom: number;
  /** The size of each pane that has been resized. */
  readonly panes: Readonly<Record<string, number>>;
  /** The views whose side pane is hidden. */
  readonly hiddenPanes: string[];
  /** The folders that are expanded in the tree of files. */
  readonly openFolders: string[];
}

export interface AppState {
  /** The first run has not been finished. */
  readonly setup: boolean;
  /** Why Memex cannot work at all: a bad setting or a missing folder. */
  readonly fault: ProblemData | null;
  readonly dir: string;
  readonly home: string;
  readonly configFile: string;
  readonly adopted: boolean;
  readonly auto: boolean;
  readonly work: readonly Work[];
  readonly sync: SyncStatus | null;
  /** Notices that need the user and have not been read, newest first. */
  readonly attention: readonly Notice[];
  readonly hotkeys: Readonly<Record<HotkeyName, Hotkey>>;
  /** On Wayland the desktop grants hotkeys through a portal, and some desktops have none. */
  readonly hotkeysFrom: "system" | "portal" | "nowhere";
  readonly startAtLogin: boolean;
  readonly hasRemoteKey: boolean;
  readonly layout: Layout;
  readonly platform: NodeJS.Platform;
  readonly version: string;
}

export interface NotePlace {
  readonly file: string;
  readonly line?: number | undefined;
}

/** Where a window should turn to. */
export interface Destination {
  readonly view: View;
  /** A note to show over the view, a new one, or today's journal. With `write`, the editor opens at its end. */
  readonly note?: (NotePlace & { readonly write?: boolean }) | "new" | "today";
  /** What to search for. */
  readonly query?: string;
  /** An action to select in Activity. */
  readonly action?: string;
  readonly section?: SettingsSection;
  /** Turn the agenda to today, and ask what to do about a reminder. */
  readonly today?: boolean;
  readonly reminder?: Notice["task"];
}

export interface Request {
  /** Unique in its window. */
  readonly id: number;
  readonly name: string;
  readonly input: unknown;
}

export type Reply = { readonly value: unknown } | { readonly fault: ProblemData };

export type Push =
  | { readonly type: "state"; readonly state: AppState }
  | { readonly type: "found"; readonly id: number; readonly passages: readonly FoundPassage[] }
  /** Notes, or the settings that they are read with, have changed. */
  | { readonly type: "changed" }
  | { readonly type: "shown"; readonly destination?: Destination }
  /** A page was clipped. Its text joins the draft. */
  | { readonly type: "clip" }
  /** The popup is to start or stop a recording; or it has been hidden, and must stop. */
  | { readonly type: "voice" | "hidden" }
  | { readonly type: "hotkey"; readonly name: HotkeyName };

/** All that the preload gives a window. */
export interface Bridge {
  call(request: Request): Promise<Reply>;
  listen(listener: (push: Push) => void): void;
}
