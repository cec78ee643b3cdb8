// Takes what distill wrote back out of a note. What the user wrote there, and other passages, stay.
import type { Headline, OrgDocument, Span } from "../../formats/org/document.ts";
import { propertyLine } from "../../formats/org/format.ts";
import { lineFrom } from "../../formats/org/lines.ts";
import { findLinks } from "../../formats/org/links.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, type Splice, spliceBetween } from "../../formats/splices/splice.ts";
import { type Passage, passagesOf } from "../../notes/generated-notes.ts";
import type { Memex } from "../../notes/memex.ts";
import type { OrgSource } from "../../vault/source.ts";

/** Whether a stretch of a note is distill's to remove. */
export type IsGenerated = (text: string) => boolean;

const TITLE_LINE = /^#\+title:.*(?:\r?\n|$)/im;

/** Removes whole lines, and a blank one after them if one is above as well. */
function cut({ text }: OrgDocument, { start, end }: Span): Splice {
  const next = lineFrom(text, end);
  const padded = next.text.trim() === "" && /\n\r?\n$/.test(text.slice(Math.max(0, start - 3), start));
  return { start, end: padded ? next.end : end, text: "" };
}

/** Sets one line of a drawer, or with null removes it. */
function reassign(doc: OrgDocument, owner: OrgDocument | Headline, key: string, value: string | null): Splice[] {
  const line = owner.drawer?.properties.find((known) => known.key === key);
  const at = owner.drawer?.closeStart;
  if (at === undefined) return [];
  return [
    { start: line?.start ?? at, end: line?.end ?? at, text: value === null ? "" : propertyLine(key, value) + doc.eol },
  ];
}

function withoutPassage({ settings }: Memex, doc: OrgDocument, passage: Passage, isOurs: IsGenerated): string | null {
  const { headline, statement, quotes, source, related } = passage;
  const ours = [statement, ...quotes].flatMap((part) =>
    part && isOurs(doc.text.slice(part.start, part.end)) ? part : [],
  );
  const owner = headline ?? doc;
  const [start, end] = headline ? [headline.metaEnd, headline.subtreeEnd] : [doc.drawer?.end ?? 0, doc.preambleEnd];
  const heir = headline ? undefined : passagesOf(doc, settings).find((other) => other.headline && other.source);
  if (heir?.headline && heir.source) {
    // The note lives on for its insights, and now rests on the first of them.
    const sourceId = heir.target.startsWith("id:") ? heir.target.slice(3) : null;
    const line = doc.text.slice(heir.source.start, heir.source.end).trimEnd() + doc.eol;
    const repointed = source ? [{ start: source.start, end: source.end, text: line }] : [];
    return applySplices(doc.text, [
      ...ours.map((part) => cut(doc, part)),
      ...repointed,
      ...reassign(doc, doc, "SOURCE_ID", sourceId),
    ]);
  }
  const links = [source, related].flatMap((part) => (part && (part === source || isOurs(part.text)) ? part : []));
  const cuts = [...ours, ...links].map((part) => cut(doc, part));
  const shrunk = cuts.reduce((sum, splice) => sum + splice.end - splice.start, 0);
  const left = applySplices(doc.text, cuts).slice(start, headline ? end - shrunk : undefined);
  if ((headline ? left : left.replace(TITLE_LINE, "")).trim() === "") {
    if (!headline) return null;
    const kept = doc.text.slice(0, headline.start);
    // The blank line that was put above a last entry goes with it.
    return end === doc.text.length ? kept.replace(/(?<=\n)\r?\n$/, "") : kept + doc.text.slice(end);
  }
  // All that is left is the user's own.
  const handedOver = [...reassign(doc, owner, "AUTHOR", settings.user), ...reassign(doc, owner, "SOURCE_ID", null)];
  return applySplices(doc.text, [...cuts, ...handedOver]);
}

/** A note's text without the passages that `isDoomed` picks; null when nothing is left of it. */
export function withoutPassages(
  memex: Memex,
  text: string,
  isDoomed: (passage: Passage) => boolean,
  isOurs: IsGenerated,
): string | null {
  const { keywords } = memex.vault;
  const first = passagesOf(scanOrg(text, keywords), memex.settings);
  // The last goes first, so that the others keep their places, and the head is judged when its insights are settled.
  const places = first.flatMap((passage, at) => (isDoomed(passage) ? at : [])).reverse();
  let rest: string | null = text;
  for (const at of places) {
    const doc = scanOrg(rest ?? "", keywords);
    const passages = passagesOf(doc, memex.settings);
    const [passage, head] = [passages[at], passages[0]];
    if (!passage) continue;
    rest = withoutPassage(memex, doc, passage, isOurs);
    // A head that only pointed at this insight has nothing to stand on.
    const bare = at > 0 && head?.headline === null && head.quotes.length === 0 && head.label === passage.label;
    if (bare && rest !== null && !places.includes(0)) {
      const after = scanOrg(rest, keywords);
      rest = withoutPassage(memex, after, passagesOf(after, memex.settings)[0] as Passage, (part) =>
        part.startsWith("Related:"),
      );
    }
  }
  return rest;
}

export function retitled(text: string, title: string): string {
  return text.replace(TITLE_LINE, (line) => line.replace(/:.*/, () => `: ${title}`));
}

/** Drops the links that `isGone` picks from the `Related:` lines of a generated note. */
export function withoutRelated(memex: Memex, text: string, isGone: (target: string) => boolean): string {
  const doc = scanOrg(text, memex.vault.keywords);
  const splices = passagesOf(doc, memex.settings).flatMap(({ related }) => {
    if (!related) return [];
    let line = text.slice(related.start, related.end);
    for (const { target, start, end } of findLinks(line).reverse()) {
      if (!isGone(target)) continue;
      const [before, after] = [line.slice(0, start), line.slice(end)];
      line = after.startsWith(", ") ? before + after.slice(2) : before.replace(/, $/, "") + after;
    }
    return { start: related.start, end: related.end, text: line.trim() === "Related:" ? "" : line };
  });
  return applySplices(text, splices);
}

/** The change from a note as it was read to a new text, or with null to no file. */
export function rewrite(source: OrgSource, text: string | null): FileChange[] {
  if (text === source.text) return [];
  return [
    text === null ? { ...changeOf(source, []), remove: true } : changeOf(source, spliceBetween(source.text, text)),
  ];
}
