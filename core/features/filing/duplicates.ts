// What is there already: a fact that was noted before, or an entry that a crash or a stale save left in the inbox too.
import { formatDate } from "../../formats/journal/date-pattern.ts";
import { entryText } from "../../formats/org/body.ts";
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { signsOf, whyUnfaithful } from "../../formats/text/faithful.ts";
import { phrases } from "../../formats/text/language.ts";
import { termSet } from "../../formats/text/terms.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import { type Fact, factKey, readFacts } from "../../notes/facts.ts";
import { wordingOf } from "../../notes/identity.ts";
import { archiveFile, type InboxEntry } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";

const MAX_REWORDED_LENGTH = 200;
const HAS_OPPOSITE = new Set(phrases("opposites").split(/[| ]/));

/** Its numbers and its telling words, in any order, with its signs and the small words that have an opposite. */
function gistKey(text: string): string {
  const bounds = wordsOf(fold(text)).filter((word) => HAS_OPPOSITE.has(word));
  return [...(text.match(/\d+(?:[.,:]\d+)*/g) ?? []), ...termSet(text), ...bounds, signsOf(text)].sort().join(" ");
}

/** Returns a search for the fact that says the same as a text. A fact with a number in it may be worded otherwise. */
export function duplicateFinder(facts: readonly Fact[]): (text: string) => Fact | undefined {
  const figures = (text: string): string => (text.match(/\S*\d\S*?(?=[.,;]?(?:\s|$))/g) ?? []).sort().join(" ");
  const covers = (a: string, b: string): boolean => whyUnfaithful({ text: a, core: [a] }, [b]) === null;
  return (text) => {
    const key = factKey(text);
    // Working out every fact's key would take longer than the rest of a filing.
    const rare = (key.match(/[a-z]+/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), "");
    const same = facts.findLast((fact) => fold(fact.text).includes(rare) && factKey(fact.text) === key);
    const own = same || text.length > MAX_REWORDED_LENGTH ? "" : figures(text);
    if (!own) return same;
    const alike = facts.filter(
      (fact) => fact.text.length <= MAX_REWORDED_LENGTH && /\d/.test(fact.text) && figures(fact.text) === own,
    );
    return alike.find(
      (fact) => gistKey(fact.text) === gistKey(text) && covers(text, fact.text) && covers(fact.text, text),
    );
  };
}

/** The facts that are left of an earlier capture with the same words, which a model might word otherwise this time. */
export function earlierFacts(memex: Memex, entry: InboxEntry): Fact[] {
  const { doc } = memex.vault.org(archiveFile(memex, entry));
  const same = doc.headlines.filter(
    (other) => other.title === entry.headline.title && entryText(doc, other) === entry.text,
  );
  const ids = new Set(same.flatMap((other) => property(other, "ID") ?? []));
  if (ids.size === 0) return [];
  return readFacts(memex.vault.org(memex.settings.layout.knowledge).doc).filter(
    ({ source }) => source && ids.has(source),
  );
}

function dates({ planning }: Headline): string {
  return `${planning?.scheduled?.raw} ${planning?.deadline?.raw}`;
}

/**
 * The entry in a file that this one is a second copy of. An entry that came without an ID cannot be told by one, so it
 * is told by its words, unless those are of a task that is finished and may be due again.
 */
export function findDuplicateEntry(doc: OrgDocument, entry: InboxEntry, cameWithoutId: boolean): Headline | undefined {
  const wording = wordingOf(entry.doc, entry.headline);
  const created = property(entry.headline, "CREATED");
  return doc.headlines.find((other) => {
    const same =
      property(other, "ID") === entry.id ||
      (cameWithoutId &&
        other.title === entry.headline.title &&
        (other.todo === null) === (entry.headline.todo === null) &&
        dates(other) === dates(entry.headline) &&
        (!other.done || property(other, "CREATED") === created));
    // In org-journal, a title starts with its time.
    return same && [wording, formatDate("%H:%M ", entry.created) + wording].includes(wordingOf(doc, other));
  });
}
