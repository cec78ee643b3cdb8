// Decides which sentences answer a question. The ranker knows English only; the embedder judges the rest.
import { isFactOrTask, type Judged } from "./answer.ts";
import type { CallOptions, Embedder, Ranker } from "../../base/model-types.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isForm } from "../../formats/text/similarity.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { dot } from "../../formats/text/vectors.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Evidence } from "../../services/search/evidence.ts";
import { embedCached } from "../../services/search/vector-cache.ts";
import type { Question } from "./question.ts";
import { bySpeaker } from "./speakers.ts";

type SentenceCandidate = Pick<Judged, "evidence" | "sentence">;

/** Sentences are taken from the best entries until there are this many. */
const BUDGET = 20;
/** Logs are long and loose, so they get as many again, from wherever in them the likeliest are. */
const FROM_LOGS = 24;
/** What a model's score and the matching words must add up to. The ranker scores terse facts lower than prose, even those with every word of the question. */
const BAR = { ranker: 6.5, fact: 5.6, whole: 2, turn: 2.5, embedder: 11, translated: 6.3 };
const SECOND_LOOK = { from: -5.5, weight: 0.5, neutral: 3 };

/** A sentence often says "it", and a fact leaves its subject to its section. */
function withSubject({ evidence: { hit, heading }, sentence }: SentenceCandidate): string {
  if (sentence.speaker) return sentence.text;
  const subject = hit.kind === "fact" || sentence.quote === heading || !heading ? hit.path.at(-1) : hit.title;
  return subject && /\p{L}/u.test(subject) ? `${subject.slice(0, 80)}: ${sentence.text}` : sentence.text;
}

/** An entry's language; null if it is too terse to tell. */
function languageOf({ sentences }: Evidence): string | null {
  return detectLanguage(sentences.map(({ text }) => text).join(" "));
}

export function isForeign({ language }: Question, evidence: Evidence): boolean {
  return language !== null && (languageOf(evidence) ?? language) !== language;
}

/** The share of a question's capitalised words that an entry lacks. An embedder hardly tells one name from another. */
function missingNames({ text }: Question, { hit, sentences }: Evidence): number {
  const names = tokenize(text.match(/(?<=[^.!?] )\p{Lu}\p{L}{2,}/gu)?.join(" ") ?? "");
  const words = tokenize([...hit.path, hit.title, ...sentences.map((sentence) => sentence.text)].join(" "));
  const isPart = (part: string, whole: string): boolean => part.length > 4 && whole.includes(part);
  const has = (name: string): boolean =>
    words.some((word) => isForm(name, word) || isPart(name, word) || isPart(word, name));
  return names.filter((name) => !has(name)).length / (names.length || 1);
}

function isEnglish(question: Question, evidence: Evidence): boolean {
  if (question.language === null && /(?![a-z])\p{Ll}/u.test(question.text)) return false;
  return (question.language ?? "en") === "en" && (languageOf(evidence) ?? "en") === "en";
}

async function byRanker(
  ranker: Ranker,
  question: Question,
  candidates: SentenceCandidate[],
  call: CallOptions,
): Promise<Judged[]> {
  if (candidates.length === 0) return [];
  const logits = await ranker.rank(question.text, candidates.map(withSubject), call);
  const judged = candidates.map((candidate, at) => {
    const words = 2 * candidate.sentence.coverage + 4 * candidate.evidence.coverage;
    const { kind } = candidate.evidence.hit;
    const isWhole =
      isFactOrTask(candidate) && candidate.sentence.coverage === 1 && candidate.evidence.sentences.length === 1;
    const bar = isWhole
      ? BAR.whole
      : candidate.sentence.speaker
        ? BAR.turn
        : kind === "fact" || kind === "journal"
          ? BAR.fact
          : BAR.ranker;
    return { ...candidate, margin: logits[at]! + words - bar, by: ranker.name };
  });
  // A sentence can seem to answer only for want of its context, so the best is read again with its neighbours.
  const { evidence, sentence, margin } = judged.reduce((best, other) => (other.margin > best.margin ? other : best));
  const around = candidates.filter(
    (other) => other.evidence === evidence && Math.abs(other.sentence.place - sentence.place) <= 1,
  );
  if (around.length < 2 || sentence.speaker || margin < SECOND_LOOK.from) return judged;
  const text = around.map((other) => other.sentence.text).join(" ");
  const [logit = 0] = await ranker.rank(
    question.text,
    [withSubject({ evidence, sentence: { ...sentence, text } })],
    call,
  );
  return judged.map((one) => ({ ...one, margin: one.margin + SECOND_LOOK.weight * (logit - SECOND_LOOK.neutral) }));
}

async function byEmbedder(
  memex: Memex,
  embedder: Embedder,
  question: Question,
  candidates: SentenceCandidate[],
  call: CallOptions,
): Promise<Judged[]> {
  if (candidates.length === 0) return [];
  const [asked] = await embedder.embed([question.text], call);
  const vectors = await embedCached(memex, embedder, candidates.map(withSubject), call);
  return candidates.map((candidate, at) => {
    const cosine = dot(vectors[at]!, asked!);
    const { evidence, sentence } = candidate;
    // Across languages, only names and numbers can match as words.
    const margin = isForeign(question, evidence)
      ? 10 * cosine + 3 * sentence.coverage - BAR.translated
      : 10 * cosine +
        5 * sentence.coverage +
        7 * evidence.coverage -
        3 * missingNames(question, evidence) -
        BAR.embedder;
    // A cosine falls less steeply than a logit, and would put what is unrelated before the ranker's near misses.
    return {
      ...candidate,
      margin: margin < -1 && isForeign(question, evidence) ? 4 * margin + 3 : margin,
      by: embedder.name,
    };
  });
}

function byWords(candidate: SentenceCandidate): Judged {
  return { ...candidate, margin: 12 * (candidate.sentence.coverage - 0.65), by: null };
}

/** The sentences of the best entries, likeliest first. */
export async function judge(
  memex: Memex,
  question: Question,
  found: readonly Evidence[],
  call: CallOptions,
): Promise<Judged[]> {
  const candidates: SentenceCandidate[] = [];
  const fromLogs: SentenceCandidate[] = [];
  for (const evidence of found) {
    const isLog = evidence.hit.kind === "journal" || evidence.sentences.some(({ speaker }) => speaker);
    if (isLog || candidates.length < BUDGET)
      (isLog ? fromLogs : candidates).push(...evidence.sentences.map((sentence) => ({ evidence, sentence })));
  }
  const likeliest = new Set(fromLogs.toSorted((a, b) => b.sentence.promise - a.sentence.promise).slice(0, FROM_LOGS));
  candidates.push(...fromLogs.filter((candidate) => likeliest.has(candidate)));
  const safe = candidates.filter((candidate) => !memex.privacy.hasPrivateTag(withSubject(candidate)));
  const [ranker, embedder] = [await memex.models.ranker(), await memex.models.embedder()];
  const english = new Set(ranker.state === "ready" ? found.filter((evidence) => isEnglish(question, evidence)) : []);
  const [ranked, others] = [true, false].map((wanted) =>
    safe.filter(({ evidence }) => english.has(evidence) === wanted),
  );
  const judged = [
    ...(ranker.state === "ready" ? await byRanker(ranker.model, question, ranked!, call) : []),
    ...(embedder.state === "ready"
      ? await byEmbedder(memex, embedder.model, question, others!, call)
      : others!.map(byWords)),
  ];
  return bySpeaker(
    question,
    judged.sort((a, b) => b.margin - a.margin),
  );
}
