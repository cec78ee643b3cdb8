// "What is on my shopping list?" is answered by the items under that title, with no model.
import type { Job } from "../../base/job.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Memex } from "../../notes/memex.ts";
import { plainQuery } from "../../services/search/query.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { cue } from "./languages.ts";
import { passagesFor } from "./passages.ts";
import type { Question } from "./question.ts";

const MAX_ITEMS = 50;

/** Small words count too: "Which books have I read?" does not ask for "Books to read". */
function asksFor({ text }: Question, title: string): boolean {
  const wordsIn = (words: string): string[] => tokenize(tokenize(words).join(" ").replaceAll(cue("aroundList"), ""));
  const [asked, named] = [wordsIn(text), wordsIn(plainTitle(title))];
  const isNamed = named.length > 0 && named.every((word) => asked.includes(word));
  return isNamed && contentWords(asked.filter((word) => !named.includes(word)).join(" ")).length === 0;
}

/** In the file's order. None unless one of the passages `found` is an item of a list that the question asks for. */
export async function namedList(
  memex: Memex,
  question: Question,
  found: readonly Passage[],
  job: Job,
): Promise<Passage[]> {
  const item = found.find(({ hit, path }) => hit.kind === "fact" && asksFor(question, path.at(-1) ?? ""));
  if (!item || question.past) return [];
  return (await passagesFor(memex, plainQuery(item.path.at(-1)!), MAX_ITEMS, job))
    .filter(({ hit, path }) => hit.file === item.hit.file && !hit.replaced && path.join() === item.path.join())
    .sort((a, b) => a.line - b.line);
}
