import type { Job } from "../../base/job.ts";
import { searchForm } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Answer, cite } from "./answer.ts";
import { cue } from "./languages.ts";
import { passagesFor } from "./passages.ts";
import type { Question } from "./question.ts";
import { placeOfMax, wordShares } from "./quick-reader.ts";
import { quoteUnit, withDate } from "./quote.ts";
import { wordingFor } from "./wording.ts";

const PASSAGES = { retrieved: 40, shown: 8, anEntry: 2, closest: 3 };
/** A passage is on a topic if it has nearly all of its words and is not far off in meaning, or is close in meaning. */
const ON_TOPIC = { coverage: 0.8, withWords: 0.4, similarity: 1.1 };

/** The X of "What do I have on X?"; null for any other question. */
export function topicOf(question: string): string | null {
  const opening = new RegExp(`^${cue("overview").source}(?= )`).exec(searchForm(question))?.[0];
  if (!opening) return null;
  const topic = question.split(" ").slice(opening.split(" ").length).join(" ");
  return topic.replace(new RegExp(`(?: ${cue("afterTopic").source})?[?.! ]{0,5}$`, "i"), "") || null;
}

/** The main passages on a topic, each quoted by its most telling sentence. */
export async function overviewAnswer(memex: Memex, topic: Question, job: Job): Promise<Answer> {
  const wording = wordingFor(topic.language);
  const found = (await passagesFor(memex, topic.query, PASSAGES.retrieved, job)).filter(({ hit }) => !hit.replaced);
  const onTopic = found.filter(({ coverage, similarity }) =>
    coverage >= ON_TOPIC.coverage ? (similarity ?? 1) >= ON_TOPIC.withWords : (similarity ?? 0) >= ON_TOPIC.similarity,
  );
  if (onTopic.length === 0) {
    const citations = found.slice(0, PASSAGES.closest).map((passage) => cite(passage, "closest"));
    const answer = found.length > 0 ? `${wording.unsure} ${wording.closest}` : wording.nothingFound;
    return { covered: false, answer, citations, kind: found.length > 0 ? "passages" : "none", by: null };
  }
  const main = onTopic
    .filter(({ hit }, at) => {
      const better = onTopic
        .slice(0, at)
        .filter(({ hit: other }) => other.file === hit.file && other.line === hit.line);
      return better.length < PASSAGES.anEntry;
    })
    .slice(0, PASSAGES.shown);
  const quotes = main.map((passage) => quoteUnit(passage, placeOfMax(wordShares(topic, passage)), null));
  const lines = quotes.map((quote) => `- ${withDate(quote, topic)}`);
  return {
    covered: true,
    answer: [wording.onTopic, ...lines, ...(onTopic.length > main.length ? [wording.more] : [])].join("\n"),
    citations: main.map((passage) => cite(passage, "answer")),
    kind: "overview",
    by: null,
  };
}
