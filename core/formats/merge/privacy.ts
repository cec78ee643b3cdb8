// Which entries must come out of a merge private.
import { groupBy } from "../../base/group-by.ts";
import { property } from "../org/document.ts";
import type { Privacy } from "../org/privacy.ts";
import { isMarksFile } from "../org/privacy-marks.ts";
import { sourceIds, withoutSourceLinks } from "../org/source-link.ts";
import { plainTitle } from "../org/titles.ts";
import { countShared } from "../text/similarity.ts";
import { wordsOf } from "../text/tokenize.ts";
import { fold } from "../text/words.ts";
import { blocksOf } from "./blocks.ts";
import type { Evidence } from "./evidence.ts";
import { type Entry, type MatchedEntry, otherSide, SIDES } from "./versions.ts";

/** The share of the shorter text's terms from which two texts are taken to say the same. */
const MIN_SHARED = 0.6;
/** Texts are compared by way of each shared term. One that more texts have leaves the finding to rarer terms. */
const MAX_A_TERM = 50;

export function isPrivate(entry: Entry | null, privacy: Privacy): boolean {
  return entry !== null && privacy.covers(entry.doc, entry.headline);
}

/** Whether a side made an entry private, or wrote in it while it was. The other side cannot have made that public. */
export function isPrivateNews(entry: Entry | null, base: Entry | null, privacy: Privacy, isEdited: boolean): boolean {
  return isPrivate(entry, privacy) && (isEdited || !isPrivate(base, privacy));
}

function subtreeOf({ doc, headline }: Entry): string {
  return headline ? doc.text.slice(headline.start, headline.subtreeEnd) : doc.text;
}

/** Whether one side made an entry private and then deleted it, while the other changed it or what is under it, and so keeps it. */
function returnsAfterHiding({ base, sides }: MatchedEntry, evidence: Evidence): boolean {
  const kept = sides.filter((entry) => entry !== null);
  if (!base || kept.length !== 1 || subtreeOf(kept[0]!) === subtreeOf(base)) return false;
  return evidence.wentAsPrivate(base.file, base.headline?.title ?? "");
}

function textsOf(entry: Entry | null): string[] {
  if (entry && isMarksFile(entry.file)) return [];
  const title = entry?.headline ? entry.title : entry?.doc.title;
  return [...(title ? [title] : []), ...blocksOf(entry).map(({ key }) => key)];
}

/** The writer merges too, so a capture would have to load the real stemmers. */
function roughStems(text: string): Set<string> {
  return new Set(
    wordsOf(fold(text)).flatMap((word) =>
      /^[a-z]{1,3}$/.test(word) ? [] : word.replace(/(?<=^\p{L}{5})\p{L}+$/u, ""),
    ),
  );
}

interface Gist {
  readonly sources: readonly string[];
  readonly terms: ReadonlySet<string>;
}

/** The title and blocks that one version has and another lacks. */
function gistsOnlyIn(entry: Entry | null, other: Entry | null): Gist[] {
  if (entry?.text === other?.text) return [];
  const known = new Set(textsOf(other));
  const own = textsOf(entry).filter((text) => !known.has(text));
  return own.map((text) => ({ sources: sourceIds(text), terms: roughStems(withoutSourceLinks(text)) }));
}

/** Returns a test of whether a text has the source of one of `known`, or says the same. */
function likenessTest(known: readonly Gist[]): (gist: Gist) => boolean {
  const sources = new Set(known.flatMap((gist) => gist.sources));
  const byTerm = groupBy(
    known.flatMap((gist) => [...gist.terms].map((term) => ({ term, gist }))),
    ({ term }) => term,
  );
  const saysTheSame = (a: Gist, b: Gist): boolean => {
    const sizes = [a.terms.size, b.terms.size];
    return countShared(a.terms, b.terms) >= Math.max(Math.min(2, Math.max(...sizes)), MIN_SHARED * Math.min(...sizes));
  };
  return (gist) =>
    gist.sources.some((id) => sources.has(id)) ||
    [...gist.terms].some((term) =>
      byTerm
        .get(term)
        ?.slice(0, MAX_A_TERM)
        .some((other) => saysTheSame(gist, other.gist)),
    );
}

/** For each side, tests of whether a text that it wrote comes from what the other side made private meanwhile. */
export type PrivateOrigins = readonly ({
  moved: (gist: Gist) => boolean;
  copied: (gist: Gist) => boolean;
  titles: ReadonlySet<string>;
} | null)[];

/** Call it before any block is taken out of the base. */
export function privateOrigins(matches: readonly MatchedEntry[], privacy: Privacy): PrivateOrigins {
  return SIDES.map((side) => {
    const hidden = matches.filter(
      ({ base, sides }) => base && isPrivateNews(sides[otherSide(side)], base, privacy, false),
    );
    if (hidden.length === 0) return null;
    let copied: ReturnType<typeof likenessTest> | undefined;
    return {
      titles: new Set(hidden.flatMap(({ base }) => (base?.headline ? plainTitle(base.headline.title) : []))),
      moved: likenessTest(hidden.flatMap(({ base, sides }) => gistsOnlyIn(base, sides[side]))),
      copied: (gist) => (copied ??= likenessTest(hidden.flatMap(({ base }) => gistsOnlyIn(base, null))))(gist),
    };
  });
}

/** As a task that was made out of a fact, or the copy that an earlier merge made of an entry. */
function hasPrivateOrigin({ base, sides }: MatchedEntry, origins: PrivateOrigins): boolean {
  return SIDES.some((side) => {
    const [entry, origin] = [sides[side], origins[side]];
    if (!entry || !origin) return false;
    // An archived task names the headings that it stood under.
    const path = entry.text === base?.text ? null : entry.headline && property(entry.headline, "ARCHIVE_OLPATH");
    if (path && [path, ...path.split("/")].some((title) => origin.titles.has(title))) return true;
    return gistsOnlyIn(entry, base).some(entry.held && !base ? origin.copied : origin.moved);
  });
}

export function privateMatches(
  matches: readonly MatchedEntry[],
  origins: PrivateOrigins,
  privacy: Privacy,
  evidence: Evidence,
): Set<MatchedEntry> {
  const found = matches.filter(({ base, sides }) => {
    const versions = sides.filter((entry) => entry !== null).filter((entry) => isPrivate(entry, privacy));
    if (versions.length === 0) return false;
    const isUndisputed = sides.every((entry) => entry === null || versions.includes(entry));
    return isUndisputed || versions.some((entry) => isPrivateNews(entry, base, privacy, entry.differsFrom(base)));
  });
  return new Set([
    ...found,
    ...matches.filter((matched) => hasPrivateOrigin(matched, origins) || returnsAfterHiding(matched, evidence)),
  ]);
}
