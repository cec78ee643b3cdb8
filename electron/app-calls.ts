// What windows may ask of the app itself, beside the command table.
import { existsSync } from "node:fs";
import { app, clipboard, dialog, type WebContents } from "electron";
import * as z from "zod";
import { logFile, logLine } from "../core/base/log.ts";
import { updateEnvFile } from "../core/settings/env-file.ts";
import { SETTING_KEYS } from "../core/settings/types.ts";
import { setStartAtLogin, startsAtLogin } from "./autostart.ts";
import { handleLinks } from "./clipping.ts";
import { addDraftFile, draftFiles, removeDraftFiles } from "./draft-files.ts";
import { HOTKEY_NAMES, type Hotkeys } from "./hotkeys.ts";
import { openFile, openWithSystem } from "./open-file.ts";
import { saveCapture } from "./save-capture.ts";
import { JOBS } from "./jobs.ts";
import { changeLayout, layoutShape } from "./layout.ts";
import { nextTasks } from "./next-tasks.ts";
import { NO_DRAFT, type Stores } from "./preferences.ts";
import { preloadForQuestion } from "./preload-models.ts";
import { printPage, savePageAsPdf } from "./printing.ts";
import { appendToRecording } from "./recording-file.ts";
import { saveRemoteKey } from "./remote-key.ts";
import { openLink } from "./security.ts";
import type { Session } from "./session.ts";
import type { Status } from "./status.ts";
import type { SystemWarningMonitor } from "./system-warnings.ts";
import {
  cancelTranscription,
  downloadSpeechModel,
  speechStanding,
  spokenFiles,
  startRecording,
  stopRecording,
  transcribeDraftFile,
} from "./voice.ts";
import type { Windows } from "./windows.ts";

export interface Desktop {
  readonly session: Session;
  readonly status: Status;
  readonly stores: Stores;
  readonly windows: Windows;
  readonly hotkeys: Hotkeys;
  readonly troubles: SystemWarningMonitor;
}

export interface AppCall<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  readonly input: Input;
  /** `sender` is the window that called. The tray has none. */
  run(desktop: Desktop, input: z.output<Input>, sender?: WebContents): Output;
}

function call<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  run: AppCall<z.ZodObject<Shape>, Output>["run"],
): AppCall<z.ZodObject<Shape>, Output> {
  return { input: z.object(shape), run };
}

const draft = {
  text: z.string(),
  kind: z.enum(["note", "task", "journal"]),
  keep: z.array(z.string()).default([]),
  clipped: z.boolean().default(false),
  transcribed: z.array(z.string()).default([]),
};

const word = z.string().regex(/^\S{1,100}$/u);
const MAX_TITLE_LENGTH = 120;

export const appCalls = {
  "app start": call({}, ({ status, windows }, _, sender) => ({
    state: status.state,
    destination: windows.destinationOf(sender),
  })),
  "app quit": call({}, () => app.quit()),
  "app hide": call({}, ({ windows }, _, sender) => windows.hide(sender)),
  "app clipboard": call({ role: z.enum(["cut", "copy", "paste"]) }, (_, { role }, sender) => sender?.[role]()),
  "app retry": call({}, ({ session }) => session.reload()),
  "app cancel work": call({ id: z.string() }, ({ status }, { id }) => status.cancel(id)),
  "app read notices": call({}, ({ status }) => status.update({ attention: [] })),
  "layout set": call(layoutShape.partial().shape, ({ stores, status }, changes) =>
    changeLayout(stores, status, changes),
  ),

  "popup show": call({}, ({ windows }) => windows.showPopup()),
  "popup hide": call({}, ({ windows }) => windows.hidePopup()),
  "popup saved": call({ isEmpty: z.boolean() }, ({ windows }, { isEmpty }) => windows.endSave(isEmpty)),
  "popup fit": call({ height: z.int() }, ({ windows }, { height }) => windows.fitPopup(height)),
  "draft read": call({}, async ({ stores, windows }) => {
    // If the disk refuses, the recording that a crash left stays for the next try.
    await stopRecording(windows).catch(() => {});
    return { ...stores.draft.store, files: draftFiles() };
  }),
  "draft clips": call({}, ({ windows }) => windows.clips.splice(0)),
  "draft attach": call({ name: z.string(), bytes: z.instanceof(Uint8Array) }, (_, { name, bytes }) =>
    addDraftFile(name, bytes),
  ),
  "draft detach": call({ name: z.string() }, (_, { name }) => removeDraftFiles([name])),
  "popup pin": call({ on: z.boolean() }, ({ windows }, { on }) => void (windows.pinned = on)),
  "draft keep": call(draft, ({ stores }, typed) => stores.draft.set(typed)),
  "draft capture": call({ ...draft, now: z.boolean(), todos: z.array(z.int()).default([]) }, async (desktop, typed) => {
    desktop.windows.beginSave();
    const files = draftFiles();
    await saveCapture(desktop, { ...typed, ...spokenFiles(desktop.session, files, typed) });
    try {
      removeDraftFiles(files);
      desktop.stores.draft.set(NO_DRAFT);
    } catch {
      // The capture is saved, so a disk that has just filled must not make it look failed.
    }
  }),
  /** What is in the popup becomes the new note, its first line the title. Files that are attached there stay there. */
  "draft to note": call({ text: z.string() }, async ({ session, stores, windows }, { text }) => {
    const [first = "", ...rest] = text.trim().split("\n");
    const [title, body] = first.length > MAX_TITLE_LENGTH ? ["", text] : [first, rest.join("\n")];
    const made = text.trim() ? await session.run("new", { title, text: body }) : null;
    if (made) stores.draft.set(NO_DRAFT);
    windows.hidePopup();
    windows.showMain({ view: "library", note: made ? { file: made.file, write: true } : "new" });
  }),
  "search show": call({ query: z.string().max(1000) }, ({ windows }, { query }) =>
    windows.showMain({ view: "search", query }),
  ),
  "journal show": call({}, ({ windows }) => {
    windows.hidePopup();
    windows.showMain({ view: "library", note: "today" });
  }),
  "note window": call({ file: z.string().max(4096) }, ({ windows }, place) => windows.showNote(place)),
  "spelling check": call({ words: z.array(word).max(20_000) }, async (_, { words }) =>
    (await import("./spelling.ts")).unknownWords(words),
  ),
  "spelling suggest": call({ word }, async (_, input) => (await import("./spelling.ts")).suggestionsFor(input.word)),
  "spelling learn": call({ word }, async (_, input) => (await import("./spelling.ts")).learnWord(input.word)),
  "voice asked": call({}, ({ windows }) => {
    const asked = windows.voiceAsked;
    windows.voiceAsked = false;
    return asked;
  }),
  "recording start": call({}, ({ session, windows }) => startRecording(session, windows)),
  "recording append": call({ bytes: z.instanceof(Uint8Array) }, (_, { bytes }) => appendToRecording(bytes)),
  "recording stop": call({}, ({ windows }) => stopRecording(windows)),
  "draft transcribe": call({ name: z.string() }, ({ session }, { name }) => transcribeDraftFile(session, name)),
  "draft transcribe cancel": call({}, () => cancelTranscription()),
  "speech standing": call({}, ({ session }) => speechStanding(session)),
  "speech download": call({}, ({ session }) => downloadSpeechModel(session)),
  "capture now": call({ text: z.string() }, (desktop, { text }) =>
    saveCapture(desktop, { text, kind: "note", now: true }),
  ),
  "job run": call(
    { name: z.enum(["compile", "distill", "sync"]), again: z.boolean().optional() },
    async ({ session }, { name, again }) => (await JOBS[name].run(session, again)).text,
  ),
  "question typed": call({ text: z.string().max(200) }, ({ session }, { text }) => preloadForQuestion(session, text)),
  "next tasks": call({}, async ({ session }) => (await nextTasks(session)).slice(0, 20)),
  "note sections": call({}, async ({ session: { memex } }) => {
    const { readSections } = await import("../core/notes/knowledge.ts");
    return { sections: readSections(memex.vault.org(memex.settings.layout.knowledge).doc).map(({ title }) => title) };
  }),
  copy: call({ text: z.string() }, (_, { text }) => clipboard.writeText(text)),
  "page print": call({}, (_desktop, _input, sender) => printPage(sender!)),
  "page save pdf": call({ title: z.string() }, (_, { title }, sender) => savePageAsPdf(sender!, title)),
  "clipping set up": call({}, handleLinks),

  "open note": call({ file: z.string(), line: z.int().min(1) }, ({ session: { memex } }, { file, line }) =>
    openFile(memex.settings, memex.vault.path(file), line),
  ),
  "open link": call({ url: z.string() }, (_, { url }) => openLink(url)),
  "open folder": call({}, ({ session }) => openWithSystem(session.memex.vault.dir)),
  "open log": call({}, ({ session }) => {
    logLine(session.logPlace, "log opened");
    return openWithSystem(logFile(session.logPlace));
  }),
  "open settings file": call({}, ({ session }) => {
    if (!existsSync(session.configFile)) updateEnvFile(session.configFile, {});
    return openWithSystem(session.configFile);
  }),

  "choose path": call({ kind: z.enum(["folder", "gguf", "markdown"]) }, async ({ status }, { kind }) => {
    const filters = {
      folder: [],
      gguf: [{ name: "GGUF models", extensions: ["gguf"] }],
      markdown: [{ name: "Markdown", extensions: ["md", "markdown", "txt"] }],
    }[kind];
    const { filePaths } = await dialog.showOpenDialog({
      defaultPath: status.state.home,
      filters,
      properties: kind === "folder" ? ["openDirectory", "createDirectory"] : ["openFile"],
    });
    return filePaths[0] ?? null;
  }),

  /** It works with no memex open, which is when a bad value needs it. */
  "setting reset": call({ key: z.enum(SETTING_KEYS) }, ({ session }, { key }) => {
    updateEnvFile(session.configFile, { [key]: null });
    return session.reload();
  }),
  "remote key set": call({ key: z.string().max(4096) }, async ({ session, stores }, { key }) => {
    await saveRemoteKey(stores, session.memex.settings, key.trim());
    return session.reload();
  }),
  "hotkey set": call({ name: z.enum(HOTKEY_NAMES), keys: z.string().max(80) }, ({ hotkeys }, { name, keys }) =>
    hotkeys.set(name, keys),
  ),
  "hotkey record": call({ on: z.boolean() }, ({ hotkeys }, { on }) => (on ? hotkeys.suspend() : hotkeys.start())),
  "login set": call({ on: z.boolean() }, ({ status }, { on }) => {
    setStartAtLogin(on);
    status.update({ startAtLogin: startsAtLogin() });
  }),
  "setup finish": call({}, ({ status, stores }) => {
    stores.preferences.set("setupDone", true);
    status.update({ setup: false });
  }),
};

/** The popup is always loaded, so it may do no more than it needs to. */
export const POPUP_CALLS: ReadonlySet<string> = new Set([
  "app start",
  "cancel",
  "capture preview",
  "capture completions",
  "capture lock",
  "draft read",
  "draft keep",
  "draft clips",
  "draft attach",
  "draft detach",
  "popup pin",
  "draft capture",
  "draft to note",
  "journal show",
  "popup hide",
  "popup saved",
  "popup fit",
  "app cancel work",
  "voice asked",
  "recording start",
  "recording append",
  "recording stop",
  "draft transcribe",
  "draft transcribe cancel",
  "speech standing",
  "speech download",
]);
