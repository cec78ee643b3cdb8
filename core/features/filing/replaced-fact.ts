// Finds the fact that a new one replaces or repeats. When in doubt both stay, and the user is asked.
import { posix } from "node:path";
import type { PromptSource } from "../../base/model-types.ts";
import { ancestors, findById, lineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { isLive } from "../../formats/org/standing.ts";
import { isoDay, parseTimestamp } from "../../formats/org/timestamp.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { overlap } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { fold } from "../../formats/text/words.ts";
import { holdsCredential } from "../../notes/credentials.ts";
import { type Fact, guardedFacts } from "../../notes/facts.ts";
import type { Public } from "../../notes/guarded.ts";
import type { InboxEntry } from "../../notes/inbox.ts";
import { UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { factPrivacy } from "../../notes/survey.ts";
import { judgeChange, type ChangeScorers } from "../../services/judge/replacement.ts";
import { isOwnArchive } from "../../notes/archive.ts";
import type { PlacedFact } from "./decision.ts";

/** Longer texts say several things, of which one may still hold. */
const LONGEST = 300;
const MAX_COMPARED = 3;

/** The public facts of one line that share most words with a text, the newest of equals first. */
async function nearest(memex: Memex, doc: OrgDocument, text: string): Promise<Public<Fact>[]> {
  const [terms, privacy] = [termSet(text), await factPrivacy(memex)];
  const mentions = (lines: string): boolean => [...terms].some((term) => lines.includes(term));
  return doc.headlines
    .filter((headline) => isLive(doc, headline) && mentions(fold(doc.text.slice(headline.start, headline.end))))
    .flatMap((headline) => guardedFacts(privacy, doc, headline))
    .flatMap((fact) =>
      !fact.private && fact.text.length <= LONGEST && !/\n\s*[-+*] /.test(fact.text) && mentions(fold(fact.text))
        ? fact
        : [],
    )
    .map((fact) => ({ fact, likeness: overlap(terms, termSet(fact.text)) }))
    .reverse()
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_COMPARED)
    .map(({ fact }) => fact);
}

/** Whether a fact was captured after a time. A phone can deliver an old note late. */
async function isLaterThan({ vault, settings }: Memex, { source }: Fact, time: Date): Promise<boolean> {
  const since = posix.join(settings.layout.archive, isoDay(time).slice(0, 7));
  for (const { file } of (await vault.list(settings.layout.archive)).files) {
    if (!source || file < since || !isOwnArchive(settings.layout, file)) continue;
    const capture = vault.read(file).text.includes(source) && findById(vault.org(file).doc, source);
    if (capture) return (parseTimestamp(property(capture, "CREATED") ?? "")?.date ?? time) > time;
  }
  return false;
}

/** Two facts on one thing belong in one section. Two on one person need not. */
function sharesCommonNoun(one: string, other: string): boolean {
  const lowerCase = termSet(`${one} ${other}`.replaceAll(/\p{Lu}\p{L}*/gu, ""));
  return [...termSet(one)].some((term) => termSet(other).has(term) && lowerCase.has(term));
}

/** Null unless the text repeats or may replace a fact. One that the user wrote by hand is replaced only by them. */
export async function placeByReplacedFact(
  memex: Memex,
  text: string,
  { created, headline }: Pick<InboxEntry, "created" | "headline">,
  scorersFor: (fact: () => PromptSource) => ChangeScorers,
): Promise<(Omit<PlacedFact, "section"> & { section?: string }) | null> {
  if (text.length > LONGEST) return null;
  const replaced: Fact[] = [];
  const doubted: Fact[] = [];
  const { file, doc } = memex.vault.org(memex.settings.layout.knowledge);
  for (const fact of await nearest(memex, doc, text)) {
    const source = (): PromptSource => ({
      file,
      line: lineAt(doc, fact.start),
      credential: holdsCredential(doc, fact),
    });
    const changed = await judgeChange(withoutLinks(fact.text), text, scorersFor(source));
    if (changed === "repeats") return { text: fact.text, section: UNSORTED };
    if (changed === "sure") replaced.push(fact);
    if (changed === "likely") doubted.push(fact);
  }
  const [old] = [...replaced, ...doubted];
  if (!old?.headline) return null;
  const isOlder = !(await isLaterThan(memex, old, created));
  const offer = isOlder ? { doubts: { mayReplace: old.text } } : {};
  const section = plainTitle((ancestors(old.headline)[0] ?? old.headline).title);
  const belongsBeside = section !== UNSORTED && headline.tags.length === 0 && sharesCommonNoun(old.text, text);
  if (replaced.length !== 1) return { text, ...(belongsBeside && { section }), ...offer };
  if (old.source === null || !isOlder) return { text, section, ...offer };
  return { text, section, replaces: { text: old.text, source: old.source } };
}
