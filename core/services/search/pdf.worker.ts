// Reads the text of one PDF. A damaged or hostile file can take any time and memory, so it has a thread to itself.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { getDocumentProxy } from "unpdf";
import { lowerPriority } from "../../base/priority.ts";
import type { PdfText } from "./pdf-text.ts";

const MAX_PAGES = 2000;
const MAX_CHARACTERS = 5_000_000;

async function read(path: string): Promise<PdfText> {
  const pdf = await getDocumentProxy(new Uint8Array(readFileSync(path)), { verbosity: 0 });
  const pages: string[] = [];
  for (let room = MAX_CHARACTERS; pages.length < Math.min(pdf.numPages, MAX_PAGES) && room > 0;) {
    const { items } = await (await pdf.getPage(pages.length + 1)).getTextContent();
    const lines = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
    // A word that was broken at the end of a line is one word.
    const text = lines
      .replaceAll(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, "")
      .replaceAll(/[\s\p{Cc}]+/gu, " ")
      .trim();
    pages.push(text.slice(0, room));
    room -= text.length;
  }
  if (!pages.some(Boolean)) return { pages: [], remark: "has no text: it is probably a scan" };
  return { pages, remark: pages.length < pdf.numPages ? `is searched only up to page ${pages.length}` : null };
}

lowerPriority();
void read(workerData as string)
  .catch((error: unknown): PdfText => {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    return {
      pages: [],
      remark: `has no text that can be read: it is ${isLocked ? "locked with a password" : "damaged"}`,
    };
  })
  .then((text) => parentPort?.postMessage(text));
