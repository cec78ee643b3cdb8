// Two computers that both distill one log entry each write a note or an insight for the same idea. One of the two goes.
import { groupBy } from "../../base/group-by.ts";
import type { Evidence } from "../../formats/merge/evidence.ts";
import { redirectLinks } from "../../formats/merge/filed-twice.ts";
import type { Files } from "../../formats/merge/versions.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import type { Keywords } from "../../formats/org/keywords.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { applySplices } from "../../formats/splices/splice.ts";
import { type Authors, type Passage, passagesOf, provenanceOf } from "../../notes/generated-notes.ts";
import { lettersOf } from "../../notes/identity.ts";

export interface DistillContext {
  readonly keywords: Keywords;
  readonly authors: Authors;
  readonly privacy: Privacy;
  readonly evidence: Evidence;
}

/** A note's head, or an insight, that one side added. */
interface NewPassage {
  readonly files: Map<string, string>;
  readonly file: string;
  readonly doc: OrgDocument;
  readonly passage: Passage;
  readonly id: string;
  readonly text: string;
  readonly quotes: readonly string[];
}

function newPassages(base: Files, files: Map<string, string>, { keywords, authors }: DistillContext): NewPassage[] {
  const idsIn = (text: string): string[] => text.match(/(?<=^[ \t]*:ID: +)\S+/gm) ?? [];
  const known = new Set([...base.values()].flatMap((text) => (text.includes("Source:") ? idsIn(text) : [])));
  return [...files].flatMap(([file, whole]) => {
    if (whole === base.get(file) || !whole.includes("Source:")) return [];
    const doc = scanOrg(whole, keywords);
    return passagesOf(doc, authors).flatMap((passage) => {
      const { id, headline } = passage;
      const text = whole.slice(headline?.start ?? 0, headline?.subtreeEnd ?? doc.preambleEnd);
      const quotes = provenanceOf(passage).quotes.map(lettersOf).filter(Boolean);
      return id === null || known.has(id) ? [] : { files, file, doc, passage, id, text, quotes };
    });
  });
}

/** Two models may draw the quote of one idea a sentence wider or narrower. */
function isSameIdea(a: NewPassage, b: NewPassage): boolean {
  return a.quotes.some((ours) => b.quotes.some((theirs) => ours.includes(theirs) || theirs.includes(ours)));
}

function mayGo(going: NewPassage, staying: NewPassage, { privacy, evidence }: DistillContext): boolean {
  const isPrivate = ({ doc, passage }: NewPassage): boolean => privacy.covers(doc, passage.headline);
  if (isPrivate(going) && !isPrivate(staying)) return false;
  // A head gives way to another head, whose file takes over what stands under it.
  const hasEntries = !going.passage.headline && going.doc.headlines.length > 0;
  if (hasEntries && (staying.passage.headline || (staying.file !== going.file && going.files.has(staying.file))))
    return false;
  return evidence.isGenerated(going.text);
}

function drop(going: NewPassage, staying: NewPassage, keywords: Keywords): void {
  const { files, file, text, passage } = going;
  const rest = (files.get(file) ?? "").replace(text, "");
  if (passage.headline) return void files.set(file, rest);
  files.delete(file);
  if (rest.trim() === "") return;
  const head = scanOrg(staying.text, keywords);
  files.set(staying.file, applySplices(head.text, [appendEntries(head, rest)]));
}

/** Both sides' files with each idea once, and with links to what went leading to what stayed. */
export function withoutRepeatedNotes(base: Files, ours: Files, theirs: Files, context: DistillContext): [Files, Files] {
  const sides: [Map<string, string>, Map<string, string>] = [new Map(ours), new Map(theirs)];
  const others = groupBy(newPassages(base, sides[1], context), ({ passage }) => passage.label);
  const pairs: [going: NewPassage, staying: NewPassage][] = [];
  for (const first of others.size > 0 ? newPassages(base, sides[0], context) : []) {
    const candidates = others.get(first.passage.label) ?? [];
    const at = candidates.findIndex((other) => isSameIdea(first, other));
    const [second] = at < 0 ? [] : candidates.splice(at, 1);
    if (!second || second.id === first.id) continue;
    // A note of its own stays before an insight; otherwise the IDs decide, alike on every device.
    const rank = ({ passage, id }: NewPassage): string => `${passage.headline ? 1 : 0}${id}`;
    const [early, late] = rank(first) < rank(second) ? [first, second] : [second, first];
    if (mayGo(late, early, context)) pairs.push([late, early]);
    else if (mayGo(early, late, context)) pairs.push([early, late]);
  }
  // Insights first, as a head that goes takes those that are left to another file.
  pairs.sort(([a], [b]) => Number(!a.passage.headline) - Number(!b.passage.headline));
  for (const [going, staying] of pairs) drop(going, staying, context.keywords);
  const ids = new Map(pairs.map(([going, staying]) => [going.id, staying.id]));
  for (const files of ids.size > 0 ? sides : [])
    for (const [file, text] of files) files.set(file, redirectLinks(text, ids));
  return sides;
}
