// Where the lines that are open in the editor stand in their file, after others have changed it.
import { lineSplices, spanAfter } from "../../formats/merge/difference.ts";
import type { Headline, OrgDocument, Span } from "../../formats/org/document.ts";
import { matchHeadlines } from "../../formats/splices/match-headlines.ts";
import type { Memex } from "../../notes/memex.ts";
import { findPinned, pinOf } from "../../notes/targets/pin.ts";
import { isEntry, type Target, targetsIn } from "../../notes/targets/target.ts";
import type { OrgSource } from "../../vault/source.ts";

export function isWholeFile({ text }: Pick<OrgSource, "text">, { start, end }: Span): boolean {
  return start <= Number(text.startsWith("\uFEFF")) && end === text.length;
}

/** The fact or entry that some lines are; undefined for a whole file, or a section of one that is not Org. */
export function partTarget(memex: Memex, source: OrgSource, { start, end }: Span): Target | undefined {
  if (isWholeFile(source, { start, end })) return undefined;
  return targetsIn(memex, source).find((target) => target.start === start && target.end === end);
}

function bodyOf(doc: OrgDocument, headline: Headline | null): Span {
  return headline ? { start: headline.metaEnd, end: headline.end } : { start: 0, end: doc.preambleEnd };
}

/** Empty, at the place where they stood, if they have gone: a neighbour that has changed too never stands in for them. */
export function followPart(memex: Memex, base: OrgSource, now: OrgSource, { start, end }: Span): Span {
  if (base.text === now.text) return { start, end };
  if (isWholeFile(base, { start, end })) return { start: now.doc.start, end: now.text.length };
  const target = partTarget(memex, base, { start, end });
  if (!target) return spanAfter(base.text, now.text, { start, end });
  const same = findPinned(memex, now, pinOf(memex, target));
  if (same) return { start: same.start, end: same.end };
  const pairs = matchHeadlines(base.doc, now.doc, lineSplices(base.text, now.text, now.doc.eol));
  const holder = target.headline && pairs.get(target.headline);
  if (holder === undefined) {
    const next = base.doc.headlines.find((headline) => headline.start >= end && pairs.has(headline));
    const at = (next && pairs.get(next)?.start) ?? now.text.length;
    return { start: at, end: at };
  }
  if (holder && isEntry(target)) return { start: holder.start, end: holder.subtreeEnd };
  const [old, fresh] = [bodyOf(base.doc, target.headline), bodyOf(now.doc, holder)];
  const span = spanAfter(base.text.slice(old.start, old.end), now.text.slice(fresh.start, fresh.end), {
    start: start - old.start,
    end: end - old.start,
  });
  return { start: fresh.start + span.start, end: fresh.start + span.end };
}
