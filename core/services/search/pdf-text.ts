// The text of the folder's PDFs, page by page. Each is read once, and kept until its file changes.
import { once } from "node:events";
import * as z from "zod";
import { startThread } from "../../base/threads.ts";
import type { ReadFile } from "../../notes/entries.ts";
import { type Entry, fileTitle } from "../../notes/entry.ts";
import type { FileInfo } from "../../vault/listing.ts";
import { MAX_ATTACHMENT_BYTES, sha256 } from "../../vault/source.ts";
import { StateFolder } from "../../vault/state-file.ts";
import type { Vault } from "../../vault/vault.ts";

/** `remark` follows the file's name in a sentence. */
const shape = z.object({ pages: z.array(z.string()), remark: z.string().nullable() });
export type PdfText = z.output<typeof shape>;

const CACHE = new StateFolder("cache/pdf/*.json", shape);
const MAX_MS = 30_000;

function cacheName({ file, stamp }: FileInfo): string {
  return sha256(`${file}\n${stamp}`).slice(0, 32);
}

/** Null if it has not been read yet. */
export function knownText(vault: Vault, info: FileInfo): PdfText | null {
  if (info.size > MAX_ATTACHMENT_BYTES)
    return { pages: [], remark: "is over the 25 MB limit, so its text is not read" };
  return CACHE.file(cacheName(info)).read(vault);
}

export async function readPdf(vault: Vault, info: FileInfo): Promise<void> {
  const worker = startThread("pdf", vault.path(info.file));
  const text = await once(worker, "message", { signal: AbortSignal.timeout(MAX_MS) }).then(
    ([message]) => message as PdfText,
    (): PdfText => ({ pages: [], remark: "has no text that can be read within 30 seconds and 1 GB of memory" }),
  );
  await worker.terminate();
  CACHE.file(cacheName(info)).write(vault, text);
}

/** The text of a PDF that was deleted must not stay behind. */
export function forgetOtherPdfs(vault: Vault, present: readonly FileInfo[]): void {
  const wanted = new Set(present.map(cacheName));
  for (const name of CACHE.ids(vault)) if (!wanted.has(name)) CACHE.file(name).remove(vault);
}

/** An entry for each page, whose line is its number. One with no text is a single entry that says so. */
export function pdfEntries(file: string, { pages, remark }: PdfText, hidden: boolean): ReadFile {
  let at = 0;
  const entries = (pages.length > 0 ? pages : [""]).map((text, place): Entry => {
    const [start, line] = [at, place + 1];
    at += text.length + 2;
    return {
      kind: "page",
      line,
      start,
      end: at,
      subtreeEnd: at,
      id: null,
      heading: pages.length > 0 ? (text ? `${fileTitle(file)}, page ${line}` : "") : fileTitle(file),
      path: [],
      todo: null,
      done: false,
      tags: [],
      time: null,
      private: hidden,
      blocks: text ? [{ line, text }] : [],
      asides: "",
      remark: remark && `This PDF ${remark}.`,
    };
  });
  return { text: pages.map((text) => `${text}\n\n`).join(""), entries };
}
