// Creates the note that a link names, so that the link leads to it.
import { posix } from "node:path";
import { Problem } from "../../base/problem.ts";
import { linksIn, type NoteLink } from "../../formats/links/find.ts";
import { parseTarget } from "../../formats/links/target.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { formatLink, percentDecoded } from "../../formats/org/links.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { fileTitle, oneLine } from "../../notes/entry.ts";
import { freeNotePath, literalName } from "../../notes/file-name.ts";
import { isInFolder, placePath } from "../../notes/links/paths.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { namedNote } from "../../notes/targets/named-note.ts";
import { readNote } from "../../notes/targets/target.ts";
import { receiptOf } from "../../vault/action-log.ts";
import { isListed } from "../../vault/listing.ts";
import { existingSpelling } from "../../vault/paths.ts";
import { type Created, CREATING, folderForNew, noteFrom } from "./new-note.ts";

export interface MissingLink {
  readonly link: string;
  readonly from: string;
}

interface Missing {
  readonly file: string;
  readonly title: string;
  readonly id: string;
  readonly isPrivate: boolean;
  /** Where the link stands in its file. */
  readonly uses: readonly NoteLink[];
  /** What a use must become in order to lead there, if it would not as it is. */
  readonly relink: ((label: string | null) => string) | null;
}

const NOTE_ENDING = /\.(?:org|md|markdown)$/i;
const OTHER_ENDING =
  /\.(?:png|jpe?g|gif|webp|svg|avif|bmp|pdf|mp[34]|m4a|wav|ogg|opus|webm|mov|base|canvas|html?|txt|csv|zip)$/i;

/** Null if the link names no note that could be made: a picture, a place in its own file, or a path outside the folder. */
export async function findMissing(memex: Memex, { link, from: given }: MissingLink): Promise<Missing | null> {
  const from = namedNote(memex, given);
  const [survey, source] = [await surveyFolder(memex), readNote(memex, from)];
  const uses = linksIn(source.text, from).filter(({ target, inert }) => target.trim() === link.trim() && !inert);
  const syntax = uses[0]?.syntax ?? (isOrgFile(from) ? "bracket" : "wiki");
  const { kind, name = "", search = "" } = parseTarget({ target: link, syntax }, from) ?? {};
  const reasonIn = survey.privacy.reasonsIn(from, source.doc);
  // A title that stands only in private text is private. If the link is not saved yet, any private text there counts.
  const spans = uses.length > 0 ? uses : [{ start: 0, end: source.text.length }];
  const isPrivate = spans.every((span) => reasonIn(span) !== null);
  const known = { id: kind === "id" ? name : memex.newId(), isPrivate, uses, relink: null };
  const label = oneLine(uses[0]?.label ?? "");
  const titled = (title: string): Missing => {
    const file = freeNotePath(memex, isPrivate ? "private note" : title);
    return { ...known, file, title };
  };
  if (name !== "" && survey.links.resolve({ target: link, syntax }, from)) return null;
  if (kind === "roam" || kind === "id")
    return (kind === "roam" ? name : label) && isOrgFile(from) ? titled(kind === "id" ? label : name) : null;
  if (kind === "file" && name === "" && isOrgFile(from) && /^[^*#(/\d]|^\d+\D/.test(search))
    return { ...titled(oneLine(search)), relink: (words) => formatLink(`id:${known.id}`, words ?? search) };
  if ((kind !== "file" && kind !== "wiki") || name === "" || OTHER_ENDING.test(name)) return null;
  const path = kind === "wiki" ? name : percentDecoded(name);
  if (isOrgFile(from) && !NOTE_ENDING.test(path)) return null;
  const [ending = ".md"] = NOTE_ENDING.exec(path) ?? [];
  const stem = posix.basename(path, ending);
  const base = literalName(stem) + ending;
  const folder = posix.dirname(path);
  const file =
    kind === "wiki" && !/^\.\.?\//.test(path)
      ? existingSpelling(
          memex.vault.dir,
          posix.join(folder === "." ? folderForNew(memex) : folder.replace(/^\/+/, ""), base),
        )
      : placePath(memex.vault, posix.join(folder, base), from);
  const isRenamed = literalName(stem) !== stem.normalize("NFC");
  if (!isInFolder(file) || !isListed(file) || memex.vault.stat(file) || (isRenamed && kind !== "wiki")) return null;
  const title = isOrgFile(file) ? label || stem.replaceAll("_", " ") : fileTitle(file);
  const relink = (words: string | null): string =>
    `[[${posix.join(folder, fileTitle(file))}${search}|${words ?? stem}]]`;
  return { ...known, file, title, relink: isRenamed ? relink : null };
}

/** `link` in the result is what the link should read now, if it must change. With `relink`, it is changed in its file. */
export async function createMissing(
  memex: Memex,
  given: MissingLink & { relink: boolean },
): Promise<Created & { link: string | null }> {
  const from = readNote(memex, namedNote(memex, given.from));
  const missing = await findMissing(memex, given);
  if (!missing)
    throw new Problem("exists", "No note can be made for that link, or there is one already.", "Follow it again.");
  const { file, title, uses, relink } = missing;
  const { change, offset } = noteFrom(memex, missing);
  const splices =
    relink && given.relink ? uses.map(({ start, end, label }) => ({ start, end, text: relink(label) })) : [];
  const action = await memex.writer.apply(() => {
    if (memex.vault.stat(file) || (splices.length > 0 && memex.vault.read(from.file).hash !== from.hash))
      throw new Problem("moved", "That link has changed since it was shown.", "Follow it again.");
    return { ...CREATING, changes: [change, ...(splices.length > 0 ? [changeOf(from, splices)] : [])], words: [title] };
  });
  return { ...receiptOf(action!), file, path: memex.vault.path(file), offset, link: relink?.(null) ?? null };
}
