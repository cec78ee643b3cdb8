// The link that ends a fact, and leads to the capture that it came from.
import { formatLink } from "./links.ts";

/** An editor that fills lines may have put the link on one of its own. */
const SOURCE_LINK = /(?:\r?\n[ \t]{0,80}| )?\[\[id:([^[\]\s]{1,200})\]\[source\]\]/g;

export function sourceLink(id: string): string {
  return formatLink(`id:${id}`, "source");
}

/** In the text's order. */
export function sourceIds(text: string): string[] {
  return text.includes("[source]]") ? Array.from(text.matchAll(SOURCE_LINK), ([, id = ""]) => id) : [];
}

export function withoutSourceLinks(text: string): string {
  return text.replaceAll(SOURCE_LINK, "");
}
