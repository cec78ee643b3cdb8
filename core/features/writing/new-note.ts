// Creates a note, in the format that the folder's notes have.
import { posix } from "node:path";
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import { fillTemplate } from "../../formats/journal/template.ts";
import { isMarkdownFile } from "../../formats/links/find.ts";
import { setFrontTitle } from "../../formats/markdown/title.ts";
import { escapeBody, escapeInline } from "../../formats/org/defuse.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { toLf } from "../../formats/org/lines.ts";
import type { FileChange } from "../../formats/splices/plan.ts";
import { applySplices } from "../../formats/splices/splice.ts";
import { fileTitle, oneLine } from "../../notes/entry.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import { linkedFileHeader } from "../../notes/headers.ts";
import type { Memex } from "../../notes/memex.ts";
import { obsidianSettings } from "../../notes/obsidian.ts";
import { privateTag } from "../../notes/operations/keep-private.ts";
import { isRecord, parseNote } from "../../notes/targets/target.ts";
import { CURSOR, listTemplates, readTemplate, standingTemplate, withHeader } from "../../notes/templates.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { isListed } from "../../vault/listing.ts";
import { isSafePath } from "../../vault/paths.ts";
import { sourceOf } from "../../vault/source.ts";

export type Ending = ".org" | ".md";

export interface Created extends Receipt {
  file: string;
  /** Absolute. */
  path: string;
  /** Where the caret starts. */
  offset: number;
}

export interface NewNote {
  readonly title: string;
  readonly text?: string | undefined;
  readonly template?: string | undefined;
  readonly folder?: string | undefined;
}

export interface NoteRecipe {
  readonly file: string;
  readonly title: string;
  readonly id: string;
  readonly text?: string | undefined;
  readonly template?: string | null | undefined;
  readonly isPrivate: boolean;
}

export const CREATING = { kind: "edit", label: "edit: create a note", summary: "Created" } as const;

/** Where Obsidian is set to put new notes, or else Memex's folder for notes. */
export function folderForNew({ vault, settings }: Memex): string {
  const shape = z.object({ newFileLocation: z.literal("folder"), newFileFolderPath: z.string() });
  const set = obsidianSettings(vault, "app", shape)?.newFileFolderPath.replaceAll(/^\/+|\/+$/g, "");
  return set && isSafePath(set) ? set : settings.layout.notes;
}

/** Markdown in an Obsidian vault, and else what most notes in the folder are, or in all the memex if it has none. */
export async function endingIn(memex: Memex, folder: string): Promise<Ending> {
  const { vault, settings } = memex;
  if (obsidianSettings(vault, "app", z.object({}))) return ".md";
  const { inbox, gtd, knowledge } = settings.layout;
  for (const under of [folder, ""]) {
    const notes = (await vault.list(under)).files
      .map(({ file }) => file)
      .filter((file) => ![inbox, gtd, knowledge].includes(file) && !isRecord(memex, file) && !/^readme\./i.test(file));
    const [markdown, org] = [notes.filter(isMarkdownFile).length, notes.filter(isOrgFile).length];
    if (markdown + org > 0) return markdown > org ? ".md" : ".org";
  }
  return ".org";
}

/** The change that makes a note, and where the caret starts in it. */
export function noteFrom(memex: Memex, recipe: NoteRecipe): { change: FileChange; offset: number } {
  const { file, title, id, text = "", isPrivate } = recipe;
  const isOrg = isOrgFile(file);
  const template = recipe.template ?? standingTemplate(memex.vault, "note", isOrg ? ".org" : ".md") ?? "";
  // No template or title holds this, as both are made printable or are one line.
  const mark = "\0";
  const marked = template.replaceAll(mark, "").replace(new RegExp(CURSOR.source, "i"), mark).replaceAll(CURSOR, "");
  const filled = fillTemplate(marked, { title: isOrg ? escapeInline(title) : title, date: memex.clock() });
  let note = isOrg
    ? withHeader(linkedFileHeader(memex, title, { ID: id, AUTHOR: memex.settings.user }), filled)
    : applySplices(filled, fileTitle(file) === title ? [] : setFrontTitle(filled, title, true));
  const body = (isOrg ? escapeBody(text) : toLf(text).replaceAll(mark, "")).trim();
  if (note.includes(mark)) note = note.replace(mark, () => body + mark);
  else note += `${note === "" || note.endsWith("\n") ? "" : "\n"}${body && `${body}\n`}${mark}`;
  const { doc } = parseNote(memex, sourceOf(file, Buffer.from(note)));
  if (isPrivate && !memex.privacy.covers(doc, null)) note = applySplices(note, [privateTag(file, doc, null)]);
  const splices = [{ start: 0, end: 0, text: note.replace(mark, "") }];
  return { change: { file, expected: null, splices }, offset: note.indexOf(mark) };
}

async function findTemplate(memex: Memex, name: string): Promise<{ text: string; ending: Ending }> {
  const templates = await listTemplates(memex.vault);
  const key = name.normalize("NFC").toLowerCase();
  const found = templates.find((each) =>
    [each.name, each.file, each.name + posix.extname(each.file)].some(
      (known) => known.normalize("NFC").toLowerCase() === key,
    ),
  );
  if (!found)
    throw new Problem("not-found", `There is no template called ${name}.`, "List them with `memex templates`.");
  return { text: readTemplate(memex.vault, found.file), ending: isOrgFile(found.file) ? ".org" : ".md" };
}

export async function createNote(
  memex: Memex,
  { title: typed, text, template: name, folder: given }: NewNote,
): Promise<Created> {
  const { vault, privacy } = memex;
  const folder = given === undefined ? folderForNew(memex) : posix.normalize(given).replace(/^\.$|\/+$/, "");
  if (!isSafePath(posix.join(folder, "a.org")) || !isListed(posix.join(folder, "a.org")))
    throw new Problem("bad-path", `${given} is not a folder of notes.`, "Give a path relative to the memex folder.");
  const template = name === undefined ? null : await findTemplate(memex, name);
  const ending = template?.ending ?? (await endingIn(memex, folder));
  const title = oneLine(typed.replaceAll(/\p{Cc}/gu, " ").replaceAll(/(?<!\S)#?@personal(?!\S)/gi, "")) || "Untitled";
  const used = template?.text ?? standingTemplate(vault, "note", ending);
  const isPrivate = [typed, text ?? "", used ?? ""].some((each) => privacy.hasPrivateTag(each));
  let made = { file: "", offset: 0 };
  const action = await memex.writer.apply(() => {
    const file = freeNotePath(memex, isPrivate ? "Private note" : title, folder, [], ending);
    const isNumbered = !isPrivate && fileTitle(file).replace(/ \d+$/, "") === title;
    const recipe = {
      file,
      title: isNumbered ? fileTitle(file) : title,
      id: memex.newId(),
      text,
      template: used,
      isPrivate,
    };
    const { change, offset } = noteFrom(memex, recipe);
    made = { file, offset };
    return { ...CREATING, changes: [change], words: [title] };
  });
  return { ...receiptOf(action!), ...made, path: vault.path(made.file) };
}
