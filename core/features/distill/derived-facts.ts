import { bodyLines } from "../../formats/org/body.ts";
import { undefuse } from "../../formats/org/defuse.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import { indentAt } from "../../formats/org/lines.ts";
import { findLinks, withoutLinks } from "../../formats/org/links.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import type { Part } from "../../notes/generated-notes.ts";
import type { PrivateSources } from "../../notes/private-sources.ts";

const ITEM = /^[ \t]*(?:[-+]|\d+[.)])[ \t]+/;
const SOURCE_LINK = /\s*\[\[id:[^\]]+\]\[source\]\]/g;

/** The list items of the knowledge document, with all that hangs under them, whose every source is private. */
export function privateFacts(doc: OrgDocument, privacy: Privacy, sources: PrivateSources): Part[] {
  const facts: Part[] = [];
  for (const headline of [null, ...doc.headlines]) {
    if (privacy.covers(doc, headline)) continue;
    const lines = bodyLines(doc, headline);
    const depthAt = (at: number): number => (lines[at]?.text.trim() ? indentAt(lines[at].text, 0).length : -1);
    for (const [at, line] of lines.entries()) {
      if (!ITEM.test(line.text) || line.start < (facts.at(-1)?.end ?? 0)) continue;
      let end = at + 1;
      while (depthAt(end) > depthAt(at)) end++;
      const item = lines.slice(at, end).map(({ text }) => text);
      // An editor may have wrapped the fact; the items under it are facts of their own, unless it is removed.
      const nested = item.findIndex((text, index) => index > 0 && ITEM.test(text));
      const own = item
        .slice(0, nested < 0 ? undefined : nested)
        .map((text) => text.trim())
        .join(" ");
      const ids = findLinks(own.match(SOURCE_LINK)?.join("") ?? "").map(({ target }) => target.slice(3));
      if (ids.length === 0 || !ids.every((id) => sources.hasId(id))) continue;
      const text = undefuse(withoutLinks(own.replace(ITEM, "").replaceAll(SOURCE_LINK, "")));
      facts.push({ start: line.start, end: lines[end - 1]?.end ?? line.end, text });
    }
  }
  return facts;
}
