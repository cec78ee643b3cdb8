// What can be done to a note from any list. Each is one step, which Undo takes back.
import type { Mend } from "../../core/features/change/mending.ts";
import type { Reading } from "../../core/services/search/reader.ts";
import { editor } from "../editor/editor.svelte.ts";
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
  const edit = async (): Promise<void> => editor.open(await call("capture place", { id }));
  return [{ label: "Edit", keys: "Mod+E", run: edit }, ...mendActions({ target: id }, allowed)];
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

export function noteActions({ part, ...note }: Reading & { part: Part }): Action[] {
  const { kind, format, text, body, title, path, todo } = note;
  if (kind === "page" || note.waiting) return [];
  const edit = { label: "Edit", keys: "Mod+E", run: () => editor.open(part) };
  const isWhole =
    part.line === undefined || (format === "org" && note.line === 1 && !/^\uFEFF?(?:\*+|\s*-) /.test(text));
  const subject = isWhole
    ? { target: part.file }
    : { target: `${part.file}:${part.line}`, shown: text.split(/\r?\n/, 1)[0] };
  const isSection = kind === "section" && path.length === 0;
  if (!isWhole && format !== "org") return [edit];
  if (isWhole || isSection) {
    const remove = async (): Promise<void> => {
      const what = {
        title: `Delete “${title}”, with all that is in it?`,
        verb: "Delete",
        note: "Activity can undo it later.",
      };
      if (await confirm(what)) await mend(subject, "delete");
    };
    return [edit, ...(isSection ? sectionActions(title) : []), { label: "Delete…", keys: "Mod+D", run: remove }];
  }
  const isFiled = kind === "fact" ? body.includes("[source]]") : /:AUTHOR:/.test(text) && note.id !== null;
  const allowed = (how: Mend): boolean =>
    how === "own-words"
      ? kind === "fact" && isFiled
      : how === "retry"
        ? isFiled
        : how !== "task" || !todo || kind === "capture";
  return [edit, ...mendActions(subject, allowed)];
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
