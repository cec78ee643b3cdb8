// Answers a question from the notes: the passages first, and above them a quote if one is sure to answer.
import type { Job } from "../../base/job.ts";
import type { Chat } from "../../base/model-types.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { announcesChange } from "../../formats/text/change.ts";
import { periodIn, periodWords, withoutPhrase } from "../../formats/dates/periods.ts";
import { fold } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { type Answer, type Citation, cite, isSamePassage } from "./answer.ts";
import { byAge, type Effect, effectByModel, effectByWords, futureDate, laterNotes, successorOf } from "./later.ts";
import { readByModel } from "./model-reader.ts";
import { namedList } from "./named-list.ts";
import { passagesFor } from "./passages.ts";
import { type Question, readQuestion } from "./question.ts";
import { placeOfMax, readQuickly, wordShares } from "./quick-reader.ts";
import { isFactOrTask, type Quote, quoteUnit, withDate } from "./quote.ts";
import { type Candidate, rerank } from "./rerank.ts";
import { wordingFor } from "./wording.ts";

const PASSAGES = { retrieved: 12, shown: 5, leading: 3 };
/** The characters that a chat model reads for one question. Each thousand takes a CPU some seconds. */
const READING_BUDGET = { one: 1800, list: 2700 };
/** The question is read again with each passage, however short. */
const MIN_READING_COST = 360;
/** Prose with less than both of these is not worth that time. */
const WORTH_READING = { similarity: 0.7, coverage: 0.6 };
/** A period in a question narrows it only if a passage from then has this share of its words. */
const IN_PERIOD_COVERAGE = 0.4;

interface Inquiry {
  readonly memex: Memex;
  readonly question: Question;
  readonly passages: readonly Candidate[];
  /** The question is about a period, so later notes change nothing. */
  readonly isHistorical: boolean;
  readonly job: Job;
}

async function inquire(memex: Memex, question: Question, job: Job): Promise<Inquiry> {
  const passages = await passagesFor(memex, question.query, PASSAGES.retrieved, job);
  const plain = { memex, question, passages, isHistorical: false, job };
  const period = periodIn(question.text, memex.clock());
  const [best] = passages;
  // "What expires in March?" may just as well ask for a note's own words.
  if (!period || (best && best.hit.kind !== "journal" && fold(best.text).includes(period.phrase))) return plain;
  const timeless = readQuestion(withoutPhrase(question.text, period));
  const dated = await passagesFor(memex, { ...timeless.query, period }, PASSAGES.retrieved, job);
  if (!dated.some(({ coverage }) => coverage >= IN_PERIOD_COVERAGE)) return plain;
  const isHistorical = new Date(`${period.to}T23:59`) < memex.clock();
  return { ...plain, question: { ...timeless, when: question.when }, passages: dated, isHistorical };
}

/** Some citations, and then the best of the other passages. */
function withClosest({ passages }: Inquiry, cited: readonly (readonly [Passage, Citation])[]): Citation[] {
  const others = passages.filter((passage) => !cited.some(([other]) => isSamePassage(passage, other)));
  const room = Math.max(PASSAGES.shown - cited.length, 0);
  return [...cited.map(([, citation]) => citation), ...others.slice(0, room).map((other) => cite(other, "closest"))];
}

function citing(role: Citation["role"], quotes: readonly Quote[]): (readonly [Passage, Citation])[] {
  return quotes.map(({ passage, marks }) => [passage, cite(passage, role, role === "later" ? [] : marks)]);
}

function newestFirst(quotes: readonly Quote[]): Quote[] {
  return quotes.toSorted((a, b) => byAge(b.passage, a.passage));
}

/** No short answer: the closest passages, and then what came later on the subject of the best. */
async function unsure(inquiry: Inquiry, reason: string): Promise<Answer> {
  const { memex, question, passages, job } = inquiry;
  const leading = passages.slice(0, PASSAGES.leading).map((passage) => [passage, cite(passage, "closest")] as const);
  const best = quoteUnit(passages[0]!, placeOfMax(wordShares(question, passages[0]!)), null);
  const later = (await laterNotes(memex, question, best, job)).filter(
    ({ passage }) => !leading.some(([other]) => isSamePassage(passage, other)),
  );
  return {
    covered: false,
    answer: `${reason} ${wordingFor(question.language).closest}`,
    citations: withClosest(inquiry, [...leading, ...citing("later", newestFirst(later.slice(0, 2)))]),
    kind: "passages",
    by: null,
  };
}

/** Each line quotes the citation at its own place. */
function quoted(lines: readonly string[], citations: Citation[], by: string | null, heading?: string): Answer {
  const claims = lines.map((text, at) => ({ text, citations: [at] }));
  const answer = (heading ? [heading, ...lines.map((line) => `- ${line}`)] : lines).join("\n");
  return { covered: true, answer, citations, claims, kind: "quoted", by };
}

/** A remote model is refused a passage that holds a credential, which is then read on this computer. */
async function orLocally<Result>(byModel: Promise<Result>, locally: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await byModel;
  } catch (error) {
    if (!isProblem(error, "credential")) throw error;
    return locally();
  }
}

/** The quotes that answer. A chat model reads the next passage only when another is wanted. */
async function* quotesFrom({ memex, question, passages, job }: Inquiry, chat: Chat | null): AsyncGenerator<Quote> {
  const quickly = (passage: Candidate): Promise<Quote | null> => readQuickly(memex, question, passage, job.signal);
  if (!chat) {
    for (const passage of passages.slice(0, PASSAGES.shown)) {
      const quote = await quickly(passage);
      if (quote) yield quote;
    }
    return;
  }
  let room = READING_BUDGET[question.list ? "list" : "one"];
  for (const [at, passage] of passages.entries()) {
    const isFar = (passage.similarity ?? 1) < WORTH_READING.similarity && passage.coverage < WORTH_READING.coverage;
    if (isFar && !isFactOrTask(passage) && !passage.answers) continue;
    if (room <= passage.text.length / 2) return;
    room -= Math.max(passage.text.length, MIN_READING_COST);
    job.progress({ label: `Reading passage ${at + 1}` });
    const byRanker = (): Promise<Quote | null> => quickly(passage);
    const quote = await orLocally(readByModel(chat, question, passage, job.signal, byRanker), byRanker);
    if (quote) yield quote;
  }
}

function listed(inquiry: Inquiry, quotes: readonly Quote[]): Answer {
  const lines = quotes.map((quote) => withDate(quote, inquiry.question));
  const citations = withClosest(inquiry, citing("answer", quotes));
  return quoted(lines, citations, quotes[0]!.by, wordingFor(inquiry.question.language).gathered);
}

async function gather(inquiry: Inquiry, chat: Chat | null): Promise<Answer | null> {
  const passages = inquiry.passages.filter(({ hit }) => inquiry.isHistorical || !hit.replaced);
  const found: Quote[] = [];
  for await (const quote of quotesFrom({ ...inquiry, passages }, chat)) found.push(quote);
  return found.length > 0 ? listed(inquiry, newestFirst(found)) : null;
}

/** The first quote that answers, unless it tells of a change to come and another answers too. */
async function firstQuote(inquiry: Inquiry, chat: Chat | null): Promise<Quote | null> {
  let announcement: Quote | null = null;
  for await (const quote of quotesFrom(inquiry, chat)) {
    const future = futureDate(quote, inquiry.memex.clock());
    if (!future?.starts && !(future && !inquiry.question.when && announcesChange("", quote.text))) return quote;
    announcement ??= quote;
  }
  return announcement;
}

/** The later notes on a quote's subject, newest first, each with what it does to the quote. */
async function effectsOn(quote: Quote, inquiry: Inquiry, chat: Chat | null): Promise<(readonly [Effect, Quote])[]> {
  const { memex, question, passages, isHistorical, job } = inquiry;
  const successor = quote.passage.hit.replaced ? successorOf(quote.passage, passages) : undefined;
  const effects: (readonly [Effect, Quote])[] = [];
  if (successor) effects.push([isHistorical ? "none" : "replaces", quoteUnit(successor, 0, quote.by)]);
  for (const later of await laterNotes(memex, question, quote, job)) {
    if (successor && (isSamePassage(later.passage, successor) || byAge(later.passage, successor) < 0)) continue;
    const effect = isHistorical ? "none" : await effectByWords(memex, question, [quote, later], job);
    const byModel = chat && !isHistorical && effectByModel(chat, question, [quote, later], effect, job.signal);
    effects.push(byModel ? await orLocally(byModel, (): [Effect, Quote] => [effect, later]) : [effect, later]);
  }
  return effects.sort(([, a], [, b]) => byAge(b.passage, a.passage));
}

async function answerOne(inquiry: Inquiry, chat: Chat | null): Promise<Answer | null> {
  const { memex, question, isHistorical } = inquiry;
  const quote = await firstQuote(inquiry, chat);
  if (!quote) return null;
  const wording = wordingFor(question.language);
  const effects = await effectsOn(quote, inquiry, chat);
  const changes = effects.filter(([effect]) => effect !== "none");
  const startOf = (later: Quote): ReturnType<typeof futureDate> => futureDate(later, memex.clock());
  const announced = changes.map(([, later]) => later).filter((later) => startOf(later)?.starts);
  const [effect, newest] = changes.find(([, later]) => !announced.includes(later)) ?? ["none", quote];
  const later = effects.map(([, one]) => one);

  // A date to come may be when the change takes effect, or the new value itself.
  const isUnclear = effect === "replaces" && startOf(newest) && !question.when && !periodIn(quote.text, memex.clock());
  const isOrphan = quote.passage.hit.replaced && !isHistorical && changes.length === 0;
  if (effect === "may-replace" || isUnclear || isOrphan) {
    const citations = withClosest(inquiry, [...citing("later", later), ...citing("earlier", [quote])]);
    return { covered: false, answer: wording.mayHaveChanged, citations, kind: "passages", by: null };
  }
  const earlier = newest === quote ? [] : [quote];
  const lines = [
    withDate(newest, question),
    ...announced.map((one) => `${wording.announced} ${periodWords(startOf(one)!, question.language)}: ${one.text}`),
    ...earlier.map((one) => `${wording.earlier}: ${withDate(one, question)}`),
  ];
  const rest = later.filter(
    (one) => one !== newest && !announced.includes(one) && byAge(one.passage, newest.passage) > 0,
  );
  const cited = [
    citing("answer", [newest]),
    citing("later", announced),
    citing("earlier", earlier),
    citing("later", rest),
  ];
  return quoted(lines, withClosest(inquiry, cited.flat()), quote.by);
}

/** With `passagesOnly`, no model reads the passages. */
export async function answerFromNotes(memex: Memex, asked: Question, passagesOnly: boolean, job: Job): Promise<Answer> {
  let inquiry = await inquire(memex, asked, job);
  const wording = wordingFor(asked.language);
  if (inquiry.passages.length === 0)
    return { covered: false, answer: wording.nothingFound, citations: [], kind: "none", by: null };
  job.found(withClosest(inquiry, []));
  if (passagesOnly) return unsure(inquiry, "").then((found) => ({ ...found, answer: wording.closest }));
  const items = asked.list ? await namedList(memex, asked, inquiry.passages, job) : [];
  if (items.length > 0)
    return listed(
      inquiry,
      items.map((item) => quoteUnit(item, 0, null)),
    );
  try {
    inquiry = { ...inquiry, passages: await rerank(memex, inquiry.question, inquiry.passages, job) };
    const chat = await memex.models.chat();
    if (chat.state !== "ready")
      return await unsure(inquiry, chat.state === "none" ? wording.noModel : explain(chat.problem));
    const answer = inquiry.question.list ? gather : answerOne;
    const capable = chat.model.tier === "capable" ? chat.model : null;
    return (await answer(inquiry, capable)) ?? (await unsure(inquiry, wording.unsure));
  } catch (error) {
    if (!isProblem(error)) throw error;
    const notice = { kind: "no-answer", cause: error.code, level: "attention" } as const;
    memex.events.emit("notice", { ...notice, title: "The model gave no answer", body: explain(error) });
    return unsure(inquiry, explain(error));
  }
}
