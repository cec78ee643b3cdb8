// Stores a picture or any other file that was pasted or dropped into the editor.
import { dirname, posix } from "node:path";
import * as z from "zod";
import { formatDate } from "../../formats/journal/date-pattern.ts";
import { markdownDestination } from "../../formats/links/rewrite.ts";
import { mediaType } from "../../formats/media-types.ts";
import { attachmentName, freeName, idFolder } from "../../formats/org/attachments.ts";
import { headlineAt, property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { formatLink } from "../../formats/org/links.ts";
import { attachmentTooLarge } from "../../notes/captures/attachments.ts";
import { pathFrom } from "../../notes/links/paths.ts";
import type { Memex } from "../../notes/memex.ts";
import { obsidianSettings } from "../../notes/obsidian.ts";
import { isListed } from "../../vault/listing.ts";
import { markOpen } from "../../vault/open-editors.ts";
import { existingSpelling, namesIn } from "../../vault/paths.ts";
import { MAX_ATTACHMENT_BYTES } from "../../vault/source.ts";
import { type DraftBase, noteOf, readDraftBase } from "./drafts.ts";
import { isWholeFile } from "./following.ts";
import { BY_HAND, sittingOf } from "./saving.ts";

/** In org-attach's folder where there is an ID, so that it is private, and is deleted, with its note or entry. */
function folderFor(memex: Memex, base: DraftBase): string {
  const { attachments } = memex.vault;
  if (!isOrgFile(base.file)) {
    // Obsidian's setting is a folder from the vault's root, or with `./` from the note.
    const set = obsidianSettings(memex.vault, "app", z.object({ attachmentFolderPath: z.string() }));
    const own = set?.attachmentFolderPath ?? "./attachments";
    const folder = posix.join(own.startsWith("./") ? posix.dirname(base.file) : ".", own);
    return isListed(posix.join(folder, "a.md")) ? folder : posix.dirname(base.file);
  }
  const { doc } = noteOf(memex, base);
  const id = property((!isWholeFile(base, base) && headlineAt(doc, base.start)) || doc, "ID");
  if (id && /^[\w.-]{3,}$/.test(id)) return idFolder(id, base.file, attachments);
  return posix.join(attachments.startsWith("/") ? "." : posix.dirname(base.file), attachments);
}

/** The file joins the draft's action, so one undo removes it with its link. */
export async function storePasted(
  memex: Memex,
  { id, name: given, bytes }: { id: string; name: string; bytes: Uint8Array },
): Promise<{ file: string; link: string }> {
  const { vault } = memex;
  if (bytes.length > MAX_ATTACHMENT_BYTES) throw attachmentTooLarge(given);
  const base = readDraftBase(memex, id);
  // The clipboard calls every picture the same.
  const name = attachmentName(given.replace(/^image(?=\.\w+$)/, formatDate("pasted-%Y%m%d-%H%M%S", memex.clock())));
  const folder = existingSpelling(vault.dir, folderFor(memex, base));
  let file = "";
  await memex.writer.apply(
    () => {
      const place = dirname(vault.path(posix.join(folder, name)));
      file = posix.join(folder, freeName(name, namesIn(place)));
      markOpen(vault, id, file);
      return { ...BY_HAND, changes: [{ file, expected: null, splices: [], bytes }] };
    },
    { continuing: sittingOf(id, base.file) },
  );
  const [path, isPicture] = [pathFrom(vault, base.file, file), mediaType(file)?.startsWith("image")];
  if (isOrgFile(base.file)) return { file, link: formatLink(`file:${path}`, isPicture ? undefined : name) };
  return { file, link: `${isPicture ? "![" : `[${name}`}](${markdownDestination(path)})` };
}
