import type { ReadFile } from "../../notes/entries.ts";
import { type Entry, fileTitle } from "../../notes/entry.ts";
import { isPdf } from "../../vault/listing.ts";
import type { DocumentText } from "../extraction/text-cache.ts";

/** Chinese and Japanese break their lines inside words. */
const UNSPACED_BREAK = /(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])\n(?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])/gu;
const NO_TEXT = "has no text that can be read: it is blank, or a scan with no print in Latin letters";

/** Why a file has no text, or not all of it, in words that follow its name. A picture with no words is usual, and has none. */
export function remarkOn(file: string, { pages, unread, remark }: DocumentText): string | null {
  return remark ?? (isPdf(file) && unread.length === 0 && !pages.some(Boolean) ? NO_TEXT : null);
}

/** An entry for each page of a PDF, whose line is its number, or one for a picture. With no text, one that says why. */
export function documentEntries(file: string, document: DocumentText, hidden: boolean): ReadFile {
  const remark = remarkOn(file, document);
  const hasText = document.pages.some(Boolean);
  const pages = hasText ? document.pages : remark ? [""] : [];
  const headingOf = (text: string, page: number): string => {
    if (!isPdf(file) || !hasText) return document.title || fileTitle(file);
    return text ? `${fileTitle(file)}, page ${page}` : "";
  };
  let at = 0;
  const entries = pages.map((text, place): Entry => {
    const [start, line] = [at, place + 1];
    at += text.length + 2;
    const body =
      document.title && text.startsWith(`${document.title}\n`) ? text.slice(document.title.length + 1) : text;
    return {
      kind: "page",
      line,
      start,
      end: at,
      subtreeEnd: at,
      id: null,
      heading: headingOf(text, line),
      path: [],
      todo: null,
      done: false,
      tags: [],
      time: null,
      private: hidden,
      // All of a page is on one line, which is its number.
      blocks: text ? [{ line, text: body.replaceAll(UNSPACED_BREAK, "").replaceAll("\n", " ") }] : [],
      asides: "",
      remark: remark && `This ${isPdf(file) ? "PDF" : "picture"} ${remark}.`,
    };
  });
  return { text: pages.map((text) => `${text}\n\n`).join(""), entries };
}
