import { isUtf8 } from "node:buffer";
import { Readability } from "@mozilla/readability";
import { decodeBuffer } from "encoding-sniffer";
import { parseHTML } from "linkedom";
import { findAccessBarrier, isChallengeTitle, isVeryShort, type AccessBarrier } from "./access-barriers.ts";

export interface Page {
  readonly body: Uint8Array;
  readonly contentType: string;
}

export interface Extracted {
  readonly title: string | null;
  readonly paragraphs: readonly string[];
  readonly wall: AccessBarrier | "binary" | null;
  /** Where a page with nothing to read sends the browser at once. */
  readonly refresh: string | null;
}

/** As much of the DOM as is used here; core is compiled without the browser's types. */
interface DomNode {
  readonly nodeType: number;
  readonly localName?: string;
  readonly textContent: string | null;
  readonly childNodes: Iterable<DomNode>;
  getAttribute(name: string): string | null;
  querySelector(selector: string): DomNode | null;
  querySelectorAll(selector: string): DomNode[];
  remove(): void;
}

const TEXT_NODE = 3;
const TITLE_LENGTH = 200;
const BLOCK =
  /^(p|div|h\d|li|dd|dt|tr|blockquote|section|article|main|header|footer|aside|nav|form|button|figure|caption|summary|hr|ul|ol|table)$/;
const NOT_TEXT = "script, style, template, svg, iframe, select, textarea, [hidden], sup.reference, .mw-editsection, rt";
const BANNER =
  /cookie[-_]?(banner|consent|notice|bar|law|popup|wall|modal|dialog)|consent|onetrust|didomi|cookiebot|gdpr/i;
const ACCEPT =
  /^(i )?(accept|agree|allow all|alle akzeptieren|akzeptieren|zustimmen|souhlasím|přijmout|tout accepter|accepter|aceptar)/i;
const ERROR_TITLE =
  /^(error )?(\d{3}\b\W*)?(error|forbidden|unauthori[sz]ed|authorization required|payment required|(page )?not found|gone)?$/i;

function visibleText(text: string | null | undefined): string {
  return (text ?? "")
    .replaceAll(/[\u00ad\u200b]/g, "")
    .replaceAll(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

function blocksOf(root: DomNode): string[] {
  const blocks: string[] = [];
  let line = "";
  const flush = (): void => {
    blocks.push(visibleText(line));
    line = "";
  };
  const visit = (node: DomNode): void => {
    const name = node.localName?.toLowerCase() ?? "";
    if (node.nodeType === TEXT_NODE) line += node.textContent;
    else if (name === "br") {
      // Old pages end a paragraph with two of these.
      if (line.trimEnd().endsWith("\0")) flush();
      else line += "\0";
    } else if (name === "pre") {
      flush();
      blocks.push((node.textContent ?? "").split("\n").map(visibleText).filter(Boolean).join("\n"));
    } else if (name !== "title") {
      if (BLOCK.test(name)) flush();
      if ((name === "td" || name === "th") && line.trim()) line += " | ";
      for (const child of node.childNodes) visit(child);
      if (BLOCK.test(name)) flush();
    }
  };
  visit(root);
  flush();
  return blocks.filter(Boolean);
}

/** HTML may leave out its html, head and body tags, and linkedom does not supply them. */
function parse(html: string): DomNode {
  const inner = html.replaceAll(/<!doctype[^<>]*>|<\?xml[^<>]*>|<\/?(?:html|head|body)(?:\s[^<>]*)?>/gi, "");
  return (parseHTML(`<html><head></head><body>${inner}</body></html>`) as unknown as { document: DomNode }).document;
}

function meta(document: DomNode, name: string): string {
  const named = (tag: DomNode): boolean =>
    ["property", "name", "itemprop", "http-equiv"].some((key) => tag.getAttribute(key)?.toLowerCase() === name);
  return visibleText(document.querySelectorAll("meta").find(named)?.getAttribute("content"));
}

function isLocked(document: DomNode): boolean {
  const data = document.querySelectorAll('script[type="application/ld+json"]');
  return (
    data.some((script) => /"isAccessibleForFree"\s*:\s*"?false/i.test(script.textContent ?? "")) ||
    meta(document, "isaccessibleforfree").toLowerCase() === "false" ||
    meta(document, "article:content_tier") === "locked"
  );
}

function removeBanners(document: DomNode): void {
  for (const node of document.querySelectorAll("div, section, aside, dialog, form")) {
    const banner = BANNER.test(`${node.getAttribute("id")} ${node.getAttribute("class")}`);
    // A wrapper of the whole page may carry such a class too.
    if (banner && !node.querySelector("article, main, h1")) node.remove();
  }
}

/** "Headline | Site" becomes "Headline", when the page shows that much as its heading or names the site. */
function shortTitle(title: string, heading: string, site: string): string {
  const [, head = "", tail] = /^(.+) [|·•–—»-] (.+)$/.exec(title) ?? [];
  return head && (head === heading || tail === site) ? head : title;
}

function asTitle(text: string): string | null {
  if (ERROR_TITLE.test(text)) return null;
  const letters = Array.from(text.slice(0, TITLE_LENGTH * 4));
  return letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH).join("").trimEnd()}…` : text;
}

function fromHtml(html: string): Extracted {
  const document = parse(html);
  const locked = isLocked(document);
  const refresh = /^[0-5](?:\.\d*)? ?[;,] ?(?:url ?= ?)?['"]?([^'"]+)/i.exec(meta(document, "refresh"))?.[1] ?? null;
  const unseen = document
    .querySelectorAll("[style]")
    .filter((node) => /display\s*:\s*none/i.test(node.getAttribute("style") ?? ""));
  for (const node of [...document.querySelectorAll(NOT_TEXT), ...unseen]) node.remove();
  const heading = visibleText(document.querySelector("h1")?.textContent);
  const named = meta(document, "og:title") || visibleText(document.querySelector("title")?.textContent) || heading;
  const title = shortTitle(named.slice(0, 1000), heading, meta(document, "og:site_name"));
  const blocks = blocksOf(document);
  removeBanners(document);
  const passwordField = document
    .querySelectorAll("input")
    .some((input) => input.getAttribute("type")?.toLowerCase() === "password");
  const acceptButton = document
    .querySelectorAll("button, input")
    .some((button) => ACCEPT.test(visibleText(button.textContent || button.getAttribute("value"))));
  const content = new Readability<DomNode>(document as never, {
    serializer: (node) => node as unknown as DomNode,
  }).parse()?.content;
  const paragraphs = (content ? blocksOf(content) : []).filter((block, index) => index > 0 || block !== title);
  const wall = findAccessBarrier({ title, paragraphs, blocks, locked, passwordField, acceptButton });
  const useless = wall === "challenge" && isChallengeTitle(title);
  return { title: useless ? null : asTitle(title), paragraphs, wall, refresh: wall === "short" ? refresh : null };
}

function fromText(text: string): Extracted {
  const paragraphs = text
    .replaceAll(/\r\n?/g, "\n")
    .split(/\n[^\S\n]*\n/)
    .map(visibleText)
    .filter(Boolean);
  const [first = "", ...rest] = paragraphs;
  const titled = first.length <= 100 && rest.length > 0;
  return {
    title: titled ? asTitle(first.replace(/^#+ /, "")) : null,
    paragraphs: titled ? rest : paragraphs,
    wall: isVeryShort(paragraphs) ? "short" : null,
    refresh: null,
  };
}

/** As a browser does. */
export function decodePage(bytes: Buffer, contentType: string): string {
  return decodeBuffer(bytes, {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1],
    defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252",
    maxBytes: 1 << 16,
  });
}

/** The readable text of a page. No script runs and nothing more is fetched. */
export function extract({ body, contentType }: Page): Extracted {
  const text = decodePage(Buffer.from(body.buffer, body.byteOffset, body.length), contentType);
  if (text.startsWith("%PDF-") || text.slice(0, 512).includes("\0"))
    return { title: null, paragraphs: [], wall: "binary", refresh: null };
  const html = /html/i.test(contentType) || /^\s*<(!doctype html|html|head|body|title|\?xml)/i.test(text);
  return html ? fromHtml(text) : fromText(text);
}
