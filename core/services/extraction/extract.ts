// Reading a picture or a PDF, in steps that are each kept, so that a long scan can be stopped and taken up again.
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { ReaderProcess } from "./reader-process.ts";
import { cacheFor, type DocumentText, knownText, noText } from "./text-cache.ts";

const FAILED = { ...noText("has no text that can be read: it is damaged, or takes over three minutes"), failed: true };

function openReader(): ReaderProcess {
  return new ReaderProcess();
}

/** What a page has as text was drawn too, and so was read a second time. */
function withScan(known: DocumentText, page: number, scanned: DocumentText | null): DocumentText {
  const bare = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");
  const own = known.pages[page] ?? "";
  const added = (scanned?.pages[0] ?? "").split("\n").filter((line) => !bare(own).includes(bare(line)));
  return {
    ...known,
    pages: known.pages.with(page, [...added, own].filter(Boolean).join("\n")),
    unread: known.unread.filter((other) => other !== page),
    ...(!scanned && { remark: `has a scan on page ${page + 1} that cannot be read`, failed: true }),
  };
}

/** Reads a picture, or a PDF's own text, or else its next scanned page. Null if the file has gone or changed meanwhile. */
export async function extractMore(memex: Memex, file: string, signal: AbortSignal): Promise<DocumentText | null> {
  const { vault } = memex;
  const info = vault.stat(file);
  const before = info && knownText(vault, info);
  if (!info || before?.unread.length === 0) return before;
  const cache = await cacheFor(vault, info);
  const known = cache.read(vault);
  const page = known?.unread[0];
  if (known && page === undefined) return known;
  const read = await memex.shared(openReader).read({ path: vault.path(file), page }, signal);
  if (vault.stat(file)?.stamp !== info.stamp) return null;
  // Another process may have read further pages meanwhile.
  const latest = cache.read(vault) ?? known;
  const text = latest && page !== undefined ? withScan(latest, page, read) : (latest ?? read ?? FAILED);
  cache.write(vault, text);
  return text;
}

/** All the text of a picture or a PDF in the folder, read now if need be. One that failed is tried again. */
export async function extractText(memex: Memex, file: string, { signal, progress }: Job): Promise<DocumentText> {
  const info = memex.vault.stat(file);
  if (info && knownText(memex.vault, info)?.failed) (await cacheFor(memex.vault, info)).remove(memex.vault);
  for (let total = 0; ;) {
    const text = await extractMore(memex, file, signal);
    if (!text && !memex.vault.stat(file))
      throw new Problem("not-found", `There is no file ${file.slice(0, 300)}.`, "It may have been moved or removed.");
    // A dry run keeps no step, so it could not go on from one.
    if (text && (text.unread.length === 0 || memex.dryRun)) return text;
    const left = text?.unread.length ?? 0;
    total = Math.max(total, left);
    progress({ label: "Reading a scan", done: total - left, total, unit: "items" });
  }
}
