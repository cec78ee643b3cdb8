import { isAbsolute, posix, relative, sep } from "node:path";
import { hidesPrivate, type Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { extractText } from "../../services/extraction/extract.ts";
import { remarkOn } from "../../services/search/document-entries.ts";
import { isDocument } from "../../vault/listing.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";

export interface FileText {
  file: string;
  /** A blank line parts the pages of a PDF. */
  text: string;
  /** Why it has no text, or not all of it. */
  remark: string | null;
}

/** The text of a picture or a PDF, read now if it has not been. Others than the owner get it from `read`, which hides what is private. */
export async function textOf(memex: Memex, path: string, job: Job): Promise<FileText> {
  if (hidesPrivate(job)) throw new Problem("refused", "Only the owner can have a file read.", "Use `read`.");
  const inFolder = isAbsolute(path) ? relative(canonicalPath(memex.vault.dir), canonicalPath(path)) : path;
  const file = posix.normalize(inFolder.replaceAll(sep, "/"));
  if (!isSafePath(file))
    throw new Problem("not-found", `${path} is not in the memex folder.`, "Attach it with `memex note --attach`.");
  if (!isDocument(file)) throw new Problem("usage", `${path} is not a picture or a PDF.`, "Name one of those.");
  const document = await extractText(memex, file, job);
  const remark = remarkOn(file, document);
  return { file, text: document.pages.filter(Boolean).join("\n\n"), remark: remark && `${file} ${remark}.` };
}
