// A fact is a list item of the knowledge document.
import { escapeBody, escapeInline, unescapeOrg } from "../formats/org/defuse.ts";
import { descendants, type Headline, type OrgDocument, type Span } from "../formats/org/document.ts";
import { BULLET, itemsUnder, type TextBlock } from "../formats/org/items.ts";
import { toLf } from "../formats/org/lines.ts";
import { readReplaced } from "../formats/org/replaced.ts";
import { sourceIds, sourceLink, withoutSourceLinks } from "../formats/org/source-link.ts";
import { findUrls } from "../formats/text/urls.ts";
import { fold, wordSet } from "../formats/text/words.ts";
import { guard, type Guarded } from "./guarded.ts";
import type { FolderPrivacy } from "./privacy/decision.ts";

const WEIGHTLESS = wordSet("the a an is are my our so oh btw fyi lol haha actually basically");

/** Equal for facts that differ only in case, accents, punctuation, articles and filler. Word order counts. */
export function factKey(text: string): string {
  const [link] = text.startsWith("[[") ? findUrls(text) : [];
  // An article is the same one whatever its key points, but a link that could not be read does not stand for it.
  if (link?.start === 2) return `${link.url}${text.includes("⚠") ? " ⚠" : ""}`;
  const tokens = text.split(/\s+/).map((token) => token.replace(/^[("“„`]{1,3}/, "").replace(/[.,;:!)"”“`]{1,4}$/, ""));
  const plain = tokens.map((token) => (/^[\p{L}\p{M}'’]+$/u.test(token) ? fold(token) : token));
  // A last "A" names something, as in "plan A".
  const kept = plain.filter((word, at) => word && (!WEIGHTLESS.has(word) || (at > 0 && tokens[at] === "A")));
  return kept.join(" ").replaceAll(/(?<=\d) (?=\p{L})/gu, "") || text;
}

/** The span is whole lines: the item and all that hangs under it. */
export interface Fact extends Span {
  /** As it reads: no bullet, source link or escapes. */
  readonly text: string;
  /** The ID of the capture that it came from; null for a fact written by hand. */
  readonly source: string | null;
  /** The entry that holds it; null above the first headline. */
  readonly headline: Headline | null;
  /** The facts that it replaced, newest first. They are its last sub-items, and no part of `text`. */
  readonly earlier: readonly Span[];
}

export interface NewFact {
  /** Plain text; it is defused here. */
  readonly text: string;
  /** Plain text for the items under it. */
  readonly points?: readonly string[];
}

/** Reads one list item, bullet and all. */
export function readItem(lines: string): Pick<Fact, "text" | "source"> {
  const item = toLf(lines).replace(BULLET, "");
  return { text: unescapeOrg(withoutSourceLinks(item)).trim(), source: sourceIds(item).at(-1) ?? null };
}

/** Filing asks several times for the facts of one reading. */
const read = new WeakMap<Headline | OrgDocument, readonly Fact[]>();

/** The outermost list items in one entry's own text, or (for null) above the first headline. */
export function factsUnder(doc: OrgDocument, headline: Headline | null): readonly Fact[] {
  const facts = read.get(headline ?? doc) ?? parseFacts(doc, headline);
  read.set(headline ?? doc, facts);
  return facts;
}

function parseFacts(doc: OrgDocument, headline: Headline | null): Fact[] {
  const items = itemsUnder(doc, headline);
  const earlier = new Map<TextBlock | null, Span[]>();
  for (const { start, end, parent } of items) {
    const isReplaced = parent && readReplaced(doc.text.slice(start, end).replace(BULLET, "")).replaced;
    if (isReplaced) earlier.set(parent, [...(earlier.get(parent) ?? []), { start, end }]);
  }
  return items.flatMap((item) => {
    const [{ start, end, parent }, before = []] = [item, earlier.get(item)];
    return parent
      ? []
      : { start, end, ...readItem(doc.text.slice(start, before[0]?.start ?? end)), headline, earlier: before };
  });
}

/** Every fact of the document, or of one subtree, in file order. */
export function readFacts(doc: OrgDocument, within?: Headline): Fact[] {
  const entries = within ? [within, ...descendants(within)] : [null, ...doc.headlines];
  return entries.flatMap((headline) => factsUnder(doc, headline));
}

/** A checkbox, a counter or a log line would make the item something other than text. */
function itemText(text: string): string {
  return escapeInline(text).replace(/^(?=\[[ xX-]\]|\[@|State +")/, "\u200B");
}

/** One list item, ending in a line break. */
export function formatFact({ text, points = [] }: NewFact, source: string): string {
  const [first = "", ...rest] = text.trim().split("\n");
  const more = rest.filter((line, at) => line.trim() || rest[at - 1]?.trim() !== "");
  const lines = [`- ${itemText(first)}`, ...more.map((line) => `  ${escapeBody(line)}`.trimEnd())];
  const under = points.map((point) => `  - ${itemText(point)}\n`);
  return `${lines.join("\n")} ${sourceLink(source)}\n${under.join("")}`;
}

/** The facts in one entry's own text in the knowledge document. */
export function guardedFacts(privacy: FolderPrivacy, doc: OrgDocument, headline: Headline | null): Guarded<Fact>[] {
  const reasonIn = privacy.reasonsIn(privacy.folder.layout.knowledge, doc);
  return factsUnder(doc, headline).map((fact) => guard({ ...fact, private: reasonIn(fact) !== null }));
}
