import { unescapeOrg } from "./defuse.ts";
import { withoutLinks } from "./links.ts";

export const COOKIE = /\[\d*(?:%|\/\d*)\]/g;

/** A title as it reads: no cookies, link targets or escapes. */
export function plainTitle(title: string): string {
  return unescapeOrg(withoutLinks(title)).replaceAll(COOKIE, "").replaceAll(/\s+/g, " ").trim();
}

/** Equal for names that differ only in case, accents, cookies, or `_` and `-` for a space. */
export function nameKey(title: string): string {
  // Only Latin, Greek and Cyrillic accents go: in other scripts a mark is part of the letter.
  const bare = plainTitle(title)
    .normalize("NFD")
    .replaceAll(/[\u0300-\u036F]/g, "");
  return bare
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, " ")
    .trim();
}
