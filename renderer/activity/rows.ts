import type { PendingItem } from "../../core/app/joins/pending.ts";
import type { ActionCategory } from "../../core/base/action.ts";
import type { Notice } from "../../core/base/events.ts";
import { ENCRYPTED } from "../../core/features/privacy/lock.ts";
import { counted } from "../../core/base/wording.ts";
import type { LogRow } from "../../core/features/history/actions.ts";
import { inAppWords } from "../../electron/app-words.ts";
import { editNote, editorAction, isNoteName, openPlace } from "../note/open.ts";
import type { Subject } from "../privacy/locks.svelte.ts";
import { copy } from "../reading/copy.ts";
import { captureActions } from "../reading/note-actions.ts";
import { call } from "../ui/bridge.ts";
import { dayWords } from "../ui/dates.ts";
import { confirm, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import type { Row } from "../ui/selection.svelte.ts";
import { say, sayDone, undo } from "../ui/toast.svelte.ts";
import { rowTitle } from "./words.ts";

/** A notice, something that waits, or something that was done, in one shape. */
export interface ActivityRow extends Row {
  readonly badge: string;
  readonly tone?: "warn" | "accent";
  readonly title: string;
  readonly summary: string;
  /** Above the detail, where that is not the summary. */
  readonly heading?: string;
  /** What a suggested note would say. */
  readonly statement?: string;
  /** The note that it would be added to. */
  readonly into?: PendingItem["into"];
  /** The exact words. */
  readonly words: readonly string[];
  readonly explanation?: string | null;
  readonly files: readonly string[];
  readonly time?: string;
  readonly undone?: boolean;
  readonly subject?: Subject;
  /** Its actions are answers, which get buttons, and a double click gives none of them. */
  readonly asks?: boolean;
  readonly actions: Action[];
}

const DONE: Record<ActionCategory, string> = {
  capture: "Captured",
  note: "Filed",
  distill: "Distilled",
  gtd: "Task",
  audit: "Fixed",
  edit: "Edited",
  forget: "Forgot",
  undo: "Undid",
  restore: "Restored",
  import: "Imported",
  init: "Set up",
  sync: "Synced",
};

const WAITING: Record<PendingItem["kind"], [badge: string, heading: string]> = {
  capture: ["Waiting", "Safe, but not in the inbox yet"],
  encrypted: ["Journal", "Kept for your encrypted journal"],
  inbox: ["Inbox", "Not filed yet"],
  review: ["Review", "Held for your review"],
  conflict: ["Clash", "Two devices changed this"],
  locked: ["Locked", "Waiting for your editor"],
  suggestion: ["Idea", "Suggested note"],
  merge: ["Merge", "Suggested merge"],
  overwritten: ["Lost save", "An editor’s save overwrote this"],
};

export function noticeRow({ title, body }: Notice): ActivityRow {
  return {
    key: `notice ${body}`,
    group: "Needs attention",
    badge: "Notice",
    tone: "warn",
    title,
    summary: body,
    words: [],
    explanation: body,
    files: [],
    actions: [],
  };
}

const DIGEST = "Today’s digest";

function suggestionRow(item: PendingItem): ActivityRow {
  const { kind, id, file, line, title, statement = "", quote = "", into, inDigest } = item;
  const key = id ?? "";
  const accept = async (own?: string): Promise<void> =>
    sayDone("Written.", await call("accept", { id: key, title: own }));
  const merge = async (): Promise<void> => sayDone("Merged.", await call("merge", { what: key }));
  const dismiss = (said: string) => async (): Promise<void> => sayDone(said, await call("dismiss", { id: key }));
  const open = (): Promise<void> => openPlace({ file, line: line ?? undefined });
  const retitle = async (): Promise<void> => {
    const own = await prompt({ title: "Title of the note", verb: "Accept", text: title, note: statement || quote });
    if (own !== null) await accept(own);
  };
  const row = {
    key,
    group: inDigest ? DIGEST : "Other suggestions",
    badge: WAITING[kind][0],
    tone: "accent",
    title,
    heading: title,
    statement,
    into,
    words: [quote],
    asks: true,
    files: into ? [file, into.file] : [file],
  } as const;
  if (kind === "merge") {
    return {
      ...row,
      summary: `Into “${into?.title}”`,
      explanation: "A merge makes it an insight of that note. Nothing is lost, and undo takes it back.",
      actions: [
        { label: "Merge", keys: "Enter", run: merge },
        { label: "Keep both", keys: "Mod+D", run: dismiss("Both are kept.") },
        { label: "Open", keys: "Mod+O", run: open },
      ],
    };
  }
  return {
    ...row,
    summary: rowTitle(quote),
    explanation: "Nothing is written until you accept it.",
    actions: [
      { label: into?.certain ? "Add to that note" : "Accept", keys: "Enter", run: () => accept() },
      ...(into && !into.certain ? [{ label: "Add to that note", keys: "Mod+Enter", run: merge }] : []),
      { label: "Retitle…", keys: "Mod+E", run: retitle },
      { label: "Dismiss", keys: "Mod+D", run: dismiss("Dismissed.") },
      { label: "Open the log", keys: "Mod+O", run: open },
    ],
  };
}

/** Stands for the suggestions that the digest leaves out. */
export function moreSuggestionsRow(count: number, hasDigest: boolean, show: () => void): ActivityRow {
  const explanation = "These can wait for as long as you like. Their logs are searchable all the same.";
  return {
    key: "more suggestions",
    group: hasDigest ? DIGEST : "Other suggestions",
    badge: "More",
    title: counted(count, "other suggestion"),
    summary: explanation,
    words: [],
    explanation,
    files: [],
    actions: [{ label: "Show them", keys: "Enter", run: show }],
  };
}

function encryptedActions(id: string): Action[] {
  const copyText = async (): Promise<void> => {
    const found = (await call("encrypted", {})).captures.find((capture) => capture.id === id);
    if (found) await copy([found.text, ...found.attachments].join("\n"));
  };
  const dismiss = async (): Promise<void> => {
    const note = "Do this once it is in your journal. Memex will not offer it again.";
    if (await confirm({ title: "Dismiss this entry?", verb: "Dismiss", note })) await call("encrypted dismiss", { id });
  };
  return [
    { label: "Copy", keys: "Enter", run: copyText },
    { label: "Dismiss…", keys: "Mod+D", run: dismiss },
  ];
}

export function pendingRow(item: PendingItem): ActivityRow {
  const { kind, id, file, line, title, reason } = item;
  if (kind === "suggestion" || kind === "merge") return suggestionRow(item);
  const place = kind === "capture" || kind === "encrypted" ? null : { file, line: line ?? undefined };
  const actions: Action[] = place ? [{ label: "Open", keys: "Enter", run: () => openPlace(place) }] : [];
  if (id && kind === "inbox") {
    const fileNow = async (): Promise<void> => {
      const { waiting, held } = await call("compile", { id });
      const why = [...waiting, ...held][0];
      say({ text: why ? inAppWords(why.reason, why.advice) : "Filed.", failed: !!why });
    };
    actions.push(
      { label: "File now", keys: "Mod+Enter", run: fileNow },
      { label: "Cancel capture", keys: "Mod+D", run: async () => sayDone("Cancelled.", await call("undo", { id })) },
      ...captureActions(id, (how) => how === "section" || how === "task" || how === "note"),
    );
  }
  if (id && kind === "encrypted") actions.push(...encryptedActions(id));
  if (id && kind === "review") actions.push(...captureActions(id, (how) => how !== "own-words"));
  else if (line && (kind === "conflict" || kind === "review" || (kind === "inbox" && !id))) {
    actions.push({ label: "Edit", keys: "Mod+E", run: () => editNote({ file, line }) });
  }
  if (id && kind === "overwritten") {
    actions.push(
      { label: "Restore", keys: "Mod+Enter", run: async () => sayDone("Restored.", await call("restore", { id })) },
      { label: "Dismiss", keys: "Mod+D", run: () => call("restore", { id, dismiss: true }) },
    );
  }
  if (place) actions.push(editorAction(place));
  const [badge, summary] = WAITING[kind];
  const tone = kind === "inbox" ? undefined : "warn";
  return {
    key: `${kind} ${id ?? file}`,
    group: "Waiting",
    badge,
    tone,
    title: rowTitle(title),
    summary,
    words: [title],
    explanation: reason && inAppWords(reason, item.advice),
    files: kind === "encrypted" ? [] : [file],
    subject:
      kind === "encrypted"
        ? { lock: ENCRYPTED }
        : line !== null
          ? { file, line }
          : kind === "capture" && id
            ? { id }
            : null,
    actions,
  };
}

export function logRow({
  id,
  kind,
  summary,
  time,
  words,
  files,
  undone,
  undoable,
  dismisses,
  run,
  capture,
}: LogRow): ActivityRow {
  const date = new Date(time);
  const notes = files.filter(isNoteName);
  const file = notes.find((name) => !/(?:^|\/)(?:archive\/|inbox\.org$)/.test(name)) ?? notes[0];
  // A capture that has since been deleted has no place, but its file is still worth seeing.
  const open = async (fallback: string): Promise<void> =>
    openPlace((capture && (await call("capture place", { id: capture }).catch(() => null))) || { file: fallback });
  return {
    key: id,
    group: date.toDateString() === new Date().toDateString() ? "Today" : dayWords(date),
    badge: dismisses ? "Dismissed" : DONE[kind],
    tone: kind === "note" || kind === "distill" ? "accent" : undefined,
    title: words[0] ? rowTitle(words[0]) : summary,
    summary,
    words,
    files: notes,
    time,
    undone,
    subject: capture ? { id: capture } : { action: id },
    actions: [
      ...(file ? [{ label: "Open", keys: "Enter", run: () => open(file) }] : []),
      ...(undoable && !undone ? [{ label: "Undo", keys: "Mod+Z", run: () => undo(id) }] : []),
      ...(capture && !undone ? captureActions(capture) : []),
      ...(run && !undone ? [{ label: "Undo the whole run", keys: "Mod+Shift+Z", run: () => undo(run) }] : []),
      ...(file ? [editorAction({ file })] : []),
    ],
  };
}
