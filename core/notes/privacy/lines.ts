// Follows private text by its words, where its entry may change around it.
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { BULLET } from "../../formats/org/items.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import { withoutSourceLinks } from "../../formats/org/source-link.ts";

/** The prose of an entry, or with null of the top of a file, with no bullets, tags or source links. */
export function proseLines(doc: OrgDocument, headline: Headline | null): string[] {
  return withoutSourceLinks(doc.text.slice(headline?.lineEnd ?? 0, headline?.end ?? doc.preambleEnd))
    .split("\n")
    .filter((line) => !/^\s*(?::[\w-]+:|#\+)/.test(line))
    .map((line) =>
      line
        .replace(BULLET, "")
        .replaceAll(/ @personal\b/gi, "")
        .trim(),
    )
    .filter((line) => /\p{L}/u.test(line));
}

/** For each line of prose, whether it stands only where a tag makes it private. */
export function privacyOfLines(privacy: Privacy, doc: OrgDocument): Map<string, boolean> {
  const lines = new Map<string, boolean>();
  for (const headline of [null, ...doc.headlines]) {
    const isPrivate = privacy.covers(doc, headline);
    for (const line of proseLines(doc, headline)) lines.set(line, isPrivate && lines.get(line) !== false);
  }
  return lines;
}
