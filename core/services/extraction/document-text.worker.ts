// Reads pictures and PDFs. It is a process so that it has a low priority on every system, a damaged file can cost only
// itself, and the memory of WebAssembly, which never shrinks, is given back.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { lowerPriority } from "../../base/priority.ts";
import { isPdf } from "../../vault/listing.ts";
import type { Pdf } from "./pdf.ts";
import type { Reply, Request } from "./protocol.ts";
import { type DocumentText, noText } from "./text-cache.ts";

const MAX_PAGES = 2000;
const MAX_CHARACTERS = 5_000_000;

async function readPicture(path: string): Promise<DocumentText> {
  const picture = await (await import("./decode-picture.ts")).decodePicture(readFileSync(path), extname(path).slice(1));
  if (typeof picture === "string") return noText(picture);
  const { text, title } = await (await import("./ocr.ts")).readPrint(picture);
  return { pages: [text], unread: [], title, remark: null };
}

function readTextLayer(pdf: Pdf): DocumentText {
  const [pages, unread] = [[] as string[], [] as number[]];
  for (let room = MAX_CHARACTERS; pages.length < Math.min(pdf.pageCount, MAX_PAGES) && room > 0;) {
    const { text, isScan } = pdf.read(pages.length);
    if (isScan) unread.push(pages.length);
    pages.push(text.slice(0, room));
    room -= text.length;
  }
  const remark = pages.length < pdf.pageCount ? `is searched only up to page ${pages.length}` : null;
  return { pages, unread, title: "", remark };
}

async function readPdf({ path, page }: Request): Promise<DocumentText> {
  const pdf = await (await import("./pdf.ts")).Pdf.open(readFileSync(path));
  if (typeof pdf === "string")
    return noText(`has no text that can be read: it is ${pdf === "locked" ? "locked with a password" : "damaged"}`);
  try {
    if (page === undefined) return readTextLayer(pdf);
    const { text } = await (await import("./ocr.ts")).readPrint(pdf.draw(page));
    return { pages: [text], unread: [], title: "", remark: null };
  } finally {
    pdf.close();
  }
}

function send(reply: Reply): void {
  process.send?.(reply);
}

lowerPriority();
// A terminal or a shutdown signals the whole group. To end first would look like a failure of the file.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
// An error ends the process, as an engine may be left unusable. The other side takes that for this file's failure.
process.on("message", (request: Request) => {
  void (isPdf(request.path) ? readPdf(request) : readPicture(request.path)).then(send);
});
process.on("disconnect", () => process.exit());
send("ready");
