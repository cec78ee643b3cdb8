// The place in an Org file that the end of a link names.
import { escapeRegExp } from "../../base/regexp.ts";
import { type Headline, lineAt, type OrgDocument, property } from "../org/document.ts";
import { percentDecoded } from "../org/links.ts";
import { plainTitle } from "../org/titles.ts";

/** As Emacs compares titles: whatever their case, spacing, cookies or links. */
export function titleKey(title: string): string {
  return plainTitle(title).normalize("NFC").toLowerCase();
}

const titles = new WeakMap<OrgDocument, Map<string, Headline>>();

function firstTitled(doc: OrgDocument, title: string): Headline | undefined {
  const known = titles.get(doc) ?? new Map(doc.headlines.toReversed().map((each) => [titleKey(each.title), each]));
  titles.set(doc, known);
  return known.get(titleKey(title));
}

/** A line from 1, and the headline on it if the search names that by its title. */
export interface Anchor {
  readonly line: number;
  readonly titled?: Headline;
}

/** Follows `org-link-search`. */
function searchOrg(doc: OrgDocument, search: string): Anchor | null {
  if (search.startsWith("#")) {
    const wanted = search.slice(1).toLowerCase();
    const owner = [doc, ...doc.headlines].find((each) => property(each, "CUSTOM_ID")?.toLowerCase() === wanted);
    return owner ? { line: "line" in owner ? owner.line : 1 } : null;
  }
  if (!search.startsWith("*")) {
    const words = search
      .trim()
      .split(/\s+/)
      .map(escapeRegExp)
      .join(String.raw`\s+`);
    const places = [`<<${words}>>`, String.raw`^[ \t]*#\+name:[ \t]+${words}[ \t]*\r?$`];
    const at = places.map((place) => doc.text.search(new RegExp(place, "im"))).find((offset) => offset >= 0);
    if (at !== undefined) return { line: lineAt(doc, at) };
  }
  const titled = firstTitled(doc, search.replace(/^\*+/, ""));
  return titled ? { line: titled.line, titled } : null;
}

/** Null if the search finds nothing. */
export function orgAnchor(doc: OrgDocument, search: string): Anchor | null {
  if (/^\d*$/.test(search)) return { line: Math.max(1, Number(search)) };
  return searchOrg(doc, search) ?? (search.includes("%") ? searchOrg(doc, percentDecoded(search)) : null);
}
