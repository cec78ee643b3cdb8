// What each surviving entry says.
import type { Keywords } from "../org/keywords.ts";
import { mergeEntry } from "./entry.ts";
import { cause, clashCopy } from "./flags.ts";
import { canonicalForm, headOf, type Parts, renderParts } from "./parts.ts";
import type { Entry, MatchedEntry } from "./versions.ts";

export interface Content {
  /** After the stars. */
  readonly text: string;
  /** The line ending that `text` is written with. */
  readonly eol: string;
  readonly parts: () => Parts;
}

/** For each side, every flagged entry that it has added, by its `cause`. */
export type Flagged = readonly [ReadonlyMap<string, Entry>, ReadonlyMap<string, Entry>];

export function madeFrom(parts: Parts): Content {
  return { text: renderParts(parts), eol: "\n", parts: () => parts };
}

export function takenFrom(entry: Entry): Content {
  return { text: entry.text, eol: entry.doc.eol, parts: () => entry.parts };
}

/** The one version that stands as it is, if the other says nothing new. */
function prevailing(base: Entry | null, first: Entry, second: Entry): Entry | null {
  if (first.text === base?.text) return second;
  if (second.text === base?.text || !second.differsFrom(base)) return first;
  if (!first.differsFrom(base)) return second;
  return first.differsFrom(second) ? null : first;
}

/** An entry's merged text, and after a true clash the copy that keeps the other version. */
export function mergeContent(
  { base, sides }: MatchedEntry,
  flagged: Flagged,
  keywords: Keywords,
): { content: Content; copy: Content | null } {
  const [first, second] = [sides[0] ?? sides[1] ?? base, sides[1] ?? sides[0] ?? base];
  if (!first || !second) throw new RangeError("A match has at least one entry.");
  const whole = first === second ? first : prevailing(base, first, second);
  if (whole) return { content: takenFrom(whole), copy: null };

  // A side may have changed the file's keywords, and the versions must be read alike.
  const known = { has: (word: string): boolean => [base, first, second].some((entry) => entry?.keywords.has(word)) };
  const read = ({ doc, headline, parts }: Entry): Parts => ({ ...parts, head: headOf(doc, headline, known) });
  const old = base && read(base);
  function keeping(winner: Entry, loser: Entry): { parts: Parts; copy: Parts | null; copied: boolean } {
    const other = read(loser);
    const { parts, clashed, clashing } = mergeEntry(old, read(winner), other, keywords.done);
    const copy = clashed ? clashCopy(other, parts, clashing, keywords) : null;
    return { parts, copy, copied: copy !== null && flagged[winner === first ? 0 : 1].has(cause(copy)) };
  }
  // The order comes from the texts alone, so that any device that meets this clash settles it the same way.
  const [winner, loser] = first.essence < second.essence ? [first, second] : [second, first];
  const usual = keeping(winner, loser);
  const reversed = usual.copy && !usual.copied ? keeping(loser, winner) : null;
  const { parts, copy, copied } = reversed?.copied ? reversed : usual;
  const merged = canonicalForm(parts);
  const unchanged = [first, second].find((entry) => entry.essence === merged);
  return { content: unchanged ? takenFrom(unchanged) : madeFrom(parts), copy: copy && !copied ? madeFrom(copy) : null };
}
