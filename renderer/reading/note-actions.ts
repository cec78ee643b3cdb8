// What can be done to a note from any list. Each is one step, which Undo takes back.
import type { Mend } from "../../core/features/change/mending.ts";
import { mediaKind } from "../../core/formats/media.ts";
import { attachmentLinks } from "../../core/formats/org/links.ts";
import type { Reading } from "../../core/services/search/reader.ts";
import { fileActions, remove } from "../note/file-actions.ts";
import { editNote, openNote } from "../note/open.ts";
import { call } from "../ui/bridge.ts";
import { confirm, pick, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { say, sayDone } from "../ui/toast.svelte.ts";
import type { Part } from "./preview.svelte.ts";

interface Subject {
  /** A capture's id, `FILE:LINE` or `FILE`, and the line that was shown there. */
  readonly target: string;
  readonly shown?: string | undefined;
}

async function pickSection(title: string, except?: string, create = true): Promise<string | null> {
  const { sections } = await call("note sections", {});
  return pick({
    title,
    choices: sections.filter((name) => name !== except).map((name) => ({ label: name, value: name })),
    create: create ? (name) => ({ label: name, note: "New section", value: name }) : undefined,
  });
}

async function mend(subject: Subject, how: Mend): Promise<void> {
  const to = how === "section" ? await pickSection("Move to the section…") : undefined;
  if (to === null) return;
  const mended = await call("mend", { ...subject, how, to });
  sayDone(mended.message, mended);
}

const MENDING: readonly (readonly [Mend, label: string, keys: string])[] = [
  ["section", "Move to a section…", "Mod+M"],
  ["task", "Make it a task", "Mod+T"],
  ["note", "Make it a note of its own", "Mod+Shift+N"],
  ["own-words", "Restore my own words", "Mod+Shift+U"],
  ["retry", "File it again", "Mod+R"],
  ["delete", "Delete", "Mod+D"],
];

function mendActions(subject: Subject, allowed: (how: Mend) => boolean): Action[] {
  return MENDING.filter(([how]) => allowed(how)).map(([how, label, keys]) => ({
    label,
    keys,
    run: () => mend(subject, how),
  }));
}

/** For a capture, wherever it has got to. */
export function captureActions(id: string, allowed: (how: Mend) => boolean = () => true): Action[] {
  const edit = async (): Promise<void> => editNote(await call("capture place", { id }));
  return [{ label: "Edit", keys: "Mod+E", run: edit }, ...mendActions({ target: id }, allowed)];
}

function recordingActions(subject: Subject, text: string): Action[] {
  const transcribe = async (): Promise<void> => {
    const done = await call("transcribe", subject);
    if (done.id) sayDone("Added the transcript.", { id: done.id });
    else say({ text: done.message });
  };
  const hasRecording = attachmentLinks(text).some((name) => mediaKind(name) === "recording");
  return hasRecording ? [{ label: "Transcribe its recording", keys: "Mod+Shift+R", run: transcribe }] : [];
}

function sectionActions(section: string): Action[] {
  const merge = async (into: string | null): Promise<void> => {
    const merged = into === null ? null : await call("section merge", { section, into });
    if (merged) sayDone(merged.message, merged);
  };
  const rename = async (): Promise<void> => {
    const to = await prompt({ title: "Rename the section", verb: "Rename", text: section });
    const renamed = to === null ? null : await call("section rename", { section, to });
    if (renamed) sayDone(renamed.message, renamed);
  };
  return [
    { label: "Rename…", keys: "Mod+R", run: rename },
    {
      label: "Merge into…",
      keys: "Mod+M",
      run: async () => merge(await pickSection(`Merge ${section} into…`, section, false)),
    },
  ];
}

/** `opens`: the list has its own action that opens the note. */
export function noteActions({ part, ...note }: Reading & { part: Part }, opens = false): Action[] {
  const { kind, format, text, body, title, path, todo } = note;
  if (kind === "page" || note.waiting) return [];
  const isWhole =
    part.line === undefined || (format === "org" && note.line === 1 && !/^\uFEFF?(?:\*+|\s*-) /.test(text));
  const subject = isWhole
    ? { target: part.file }
    : { target: `${part.file}:${part.line}`, shown: text.split(/\r?\n/, 1)[0] };
  const isSection = kind === "section" && path.length === 0;
  // A Markdown note is found by its first heading.
  const isNote = isWhole || (format !== "org" && kind === "note");
  const place = isNote ? { file: part.file } : part;
  const opening = [
    { label: "Open at full width", keys: "Mod+Shift+O", unlisted: opens, run: () => openNote(place) },
    { label: "Edit", keys: "Mod+E", run: () => editNote(place) },
  ];
  const deleting = {
    label: "Delete…",
    keys: "Mod+D",
    section: "note",
    run: () => remove(isNote ? { target: part.file } : subject, title),
  };
  if (isNote) return [...opening, ...fileActions(part.file, title), deleting];
  if (format !== "org") return opening;
  if (isSection) return [...opening, ...sectionActions(title), deleting];
  const isFiled = kind === "fact" ? body.includes("[source]]") : /:AUTHOR:/.test(text) && note.id !== null;
  const allowed = (how: Mend): boolean =>
    how === "own-words"
      ? kind === "fact" && isFiled
      : how === "retry"
        ? isFiled
        : how !== "task" || !todo || kind === "capture";
  return [...opening, ...recordingActions(subject, text), ...mendActions(subject, allowed)];
}

export async function importMarkdown(): Promise<void> {
  const path = await call("choose path", { kind: "markdown" });
  const [found] = path ? (await call("import", { path })).candidates : [];
  if (path && !found) say({ text: "Your notes already have all that is in that file." });
  if (!found) return;
  const changes = [{ ...found, place: [found.file, found.place].filter(Boolean).join(" › ") }];
  const note = "Nothing has changed yet. Activity can undo it later.";
  if (await confirm({ title: "Add these to your notes?", verb: "Import", changes, note })) {
    sayDone("Imported.", await call("confirm", { token: found.token }));
  }
}
