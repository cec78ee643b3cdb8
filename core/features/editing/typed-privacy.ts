// What typing must not make public by accident.
import { headlineAt } from "../../formats/org/document.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { matchHeadlines } from "../../formats/splices/match-headlines.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import type { Memex } from "../../notes/memex.ts";
import { privateTag } from "../../notes/operations/keep-private.ts";
import { privacyOfLines } from "../../notes/privacy/lines.ts";
import type { OrgSource } from "../../vault/source.ts";
import { type DraftBase, noteOf, slice } from "./drafts.ts";
import { partTarget } from "./following.ts";

/** Text that takes the place of another's version keeps a tag that came meanwhile, or gets one if its entry has gone. */
export function stillPrivate(
  memex: Memex,
  opened: OrgSource,
  base: DraftBase,
  current: DraftBase,
  typed: string,
): string {
  const { privacy } = memex;
  const wasCovered = current.start === current.end && privacy.covers(opened.doc, headlineAt(opened.doc, base.start));
  const isUntagged = [slice(base), typed].every((text) => !privacy.hasPrivateTag(text));
  if (!typed.trim() || !isUntagged || !(wasCovered || privacy.hasPrivateTag(slice(current)))) return typed;
  const { doc } = noteOf(memex, { file: base.file, text: typed });
  // An entry takes the tag among its own; a fact, at the end of its first line.
  if (doc.preambleEnd > 0 && partTarget(memex, opened, base)) return typed.replace(/\S.*/, `$& ${PERSONAL_TAG}`);
  const tops = doc.preambleEnd > 0 ? [null] : doc.headlines.filter(({ parent }) => !parent);
  return applySplices(
    typed,
    tops.map((headline) => privateTag(base.file, doc, headline)),
  );
}

/** Whether some splices take a private tag off text that stays, or put such text where the tag does not reach. */
export function exposes(memex: Memex, before: OrgSource, splices: readonly Splice[]): boolean {
  const { privacy } = memex;
  if (!privacy.hasPrivateTag(before.text)) return false;
  const after = noteOf(memex, { file: before.file, text: applySplices(before.text, splices) });
  if (privacy.covers(after.doc, null)) return false;
  if (privacy.covers(before.doc, null)) return true;
  const pairs = [...matchHeadlines(before.doc, after.doc, splices)];
  if (pairs.some(([old, now]) => privacy.covers(before.doc, old) && !privacy.covers(after.doc, now))) return true;
  const was = privacyOfLines(privacy, before.doc);
  return [...privacyOfLines(privacy, after.doc)].some(([line, isPrivate]) => !isPrivate && was.get(line));
}
