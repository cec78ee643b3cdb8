// Finds the facts in Unsorted that belong with a new one, so that a section can be proposed for them.
import { withoutLinks } from "../../formats/org/links.ts";
import { similarities } from "../../formats/text/semantic-similarity.ts";
import { contentWords } from "../../formats/text/terms.ts";
import type { Embed } from "../../formats/text/vectors.ts";
import { holdsCredential } from "../../notes/credentials.ts";
import { guardedFacts } from "../../notes/facts.ts";
import { findSection, UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { factPrivacy } from "../../notes/survey.ts";

const MAX_COMPARED = 60;
const MAX_LENGTH = 400;
const MIN_SIMILARITY = 0.15;
/** With the new one, three. */
const MIN_RELATED = 2;

/** Empty unless there are enough of them. */
export async function relatedUnsorted(memex: Memex, text: string, embed: Embed): Promise<string[]> {
  const { doc } = memex.vault.org(memex.settings.layout.knowledge);
  const section = findSection(memex, doc, UNSORTED);
  if (!section) return [];
  const texts = guardedFacts(await factPrivacy(memex), doc, section.headline)
    .slice(-MAX_COMPARED)
    .flatMap((fact) => (fact.private || fact.text.length > MAX_LENGTH || holdsCredential(doc, fact) ? [] : fact.text));
  if (texts.length < MIN_RELATED) return [];
  const scores = await similarities(
    text,
    texts.map((other) => withoutLinks(other)),
    embed,
  );
  const related = texts.filter((_, at) => (scores[at] ?? 0) >= MIN_SIMILARITY);
  return related.length >= MIN_RELATED ? related : [];
}

/** The word that most of some texts have; null if no two share one. */
export function commonWord(texts: readonly string[]): string | null {
  const bags = texts.map((text) => new Set(contentWords(text)));
  const counts = [...(bags[0] ?? [])].map((word) => ({ word, count: bags.filter((bag) => bag.has(word)).length }));
  const [best] = counts.sort((a, b) => b.count - a.count);
  return best && best.count > 1 ? best.word : null;
}
