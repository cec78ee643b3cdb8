import { createJob, hidesPrivate, type Job } from "../../base/job.ts";
import type { CallOptions, Chat } from "../../base/model-types.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { drawingOn } from "../../base/prompt-sources.ts";
import { periodIn, withoutPhrase } from "../../formats/text/periods.ts";
import { fold } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import type { ChangeScorers } from "../../services/judge/replacement.ts";
import { probeFor } from "../../services/search/embedding.ts";
import type { Evidence } from "../../services/search/evidence.ts";
import { indexOf, updateIndex } from "../../services/search/index-thread.ts";
import { plainQuery, type Query } from "../../services/search/query.ts";
import { embedCached } from "../../services/search/vector-cache.ts";
import { agendaAnswer } from "./agenda.ts";
import { type Answer, cite } from "./answer.ts";
import { newestAnswer, withDate } from "./dated.ts";
import { judge } from "./judge.ts";
import { overviewAnswer, topicOf } from "./overview.ts";
import { periodAnswer, periodAsked } from "./period.ts";
import { type Question, readFollowUp, readQuestion } from "./question.ts";
import { quoteAnswer } from "./quote.ts";
import { readTaskQuestion } from "./task-question.ts";
import { type Wording, wordingFor } from "./wording.ts";
import { sourcesOf, writeAnswer } from "./write.ts";

const ENTRIES = { question: 12, overview: 80, passages: 3 };
/** Below this margin a sentence is plainly about something else, and not worth a capable model's time. */
const UNRELATED = -11;
const SURE = 2;

function uncovered(answer: string): Answer {
  return { covered: false, answer, citations: [], kind: "none", by: null };
}

async function retrieve(memex: Memex, query: Query, limit: number, job: Job): Promise<Evidence[]> {
  if (!indexOf(memex).ready) await updateIndex(memex, job.progress, false);
  const probe = await probeFor(memex, query.text, job);
  const found = await indexOf(memex).call("evidence", { query, limit, hidePrivate: true, filedOnly: true }, probe);
  job.signal.throwIfAborted();
  return found.filter(({ credential }) => !(credential && hidesPrivate(job)));
}

function passages(found: readonly Evidence[], reason: string, wording: Wording): Answer {
  const citations = found.flatMap((evidence) => {
    const [sentence] = evidence.sentences.toSorted((a, b) => b.coverage - a.coverage);
    return sentence ? [cite(evidence, sentence)] : [];
  });
  return {
    covered: false,
    answer: `${reason} ${citations.length > 0 ? wording.closest : wording.notCovered}`,
    citations: citations.slice(0, ENTRIES.passages),
    kind: "passages",
    by: null,
  };
}

/** With a period, from the entries that belong to it, if any of those bears on the question. */
async function evidenceFor(memex: Memex, question: Question, job: Job): Promise<[Question, Evidence[]]> {
  const period = periodIn(question.text, memex.clock());
  const timeless = period && { ...readQuestion(withoutPhrase(question.text, period)), when: question.when };
  const dated = timeless ? await retrieve(memex, { ...timeless.query, period }, ENTRIES.question, job) : [];
  const found = await retrieve(memex, question.query, ENTRIES.question, job);
  // "What expires in March?" may just as well ask for a note's own words.
  const literal = found.filter(({ sentences }) =>
    sentences.some(({ text }) => period && fold(text).includes(period.phrase)),
  );
  const isLiteral = literal[0] !== undefined && literal[0] === found[0] && literal[0].hit.kind !== "journal";
  return timeless && !isLiteral && dated.some(({ coverage }) => coverage >= 0.4)
    ? [timeless, dated]
    : [question, found];
}

function changeScorersOf(memex: Memex, chat: Chat, call: CallOptions): ChangeScorers {
  const orNull = (error: unknown): null => {
    if (!isProblem(error)) throw error;
    return null;
  };
  return {
    async embed(texts) {
      const found = await memex.models.embedder();
      return found.state === "ready" ? embedCached(memex, found.model, texts, call).catch(orNull) : null;
    },
    weigh: async (turns, options) => (chat.tier === "capable" ? chat.weigh(turns, options, call).catch(orNull) : null),
  };
}

async function fromNotes(memex: Memex, asked: Question, wording: Wording, job: Job): Promise<Answer> {
  const [question, found] = await evidenceFor(memex, asked, job);
  const chat = await memex.models.chat();
  if (chat.state !== "ready")
    return passages(found, chat.state === "none" ? wording.noModel : explain(chat.problem), wording);
  const call = { signal: job.signal, urgent: true };
  const judged = await judge(memex, question, found, call);
  const newest = await newestAnswer(
    question,
    judged,
    (compared) => changeScorersOf(memex, drawingOn(chat.model, "ask", sourcesOf(compared)), call),
    wording,
  );
  if (newest) return newest;
  const plain = quoteAnswer(question, judged);
  const quoted = plain && withDate(plain, question, judged);
  // A date is worked out here, which no model may be trusted to do.
  if (quoted !== plain && quoted && question.when) return quoted;
  if (chat.model.tier === "capable" && (judged[0]?.margin ?? UNRELATED) > UNRELATED) {
    try {
      job.found(judged.slice(0, ENTRIES.passages).map(({ evidence, sentence }) => cite(evidence, sentence)));
      const written = await writeAnswer(memex, chat.model, question, judged, job);
      // A ranker that is sure of a sentence is right more often than a chat model that finds nothing.
      const overruled = judged[0]?.by && judged[0].margin > SURE;
      if (written === "abstained" && !overruled) return uncovered(wording.notCovered);
      if (typeof written === "object") return written;
    } catch (error) {
      if (!isProblem(error)) throw error;
      if (error.code === "credential") return quoted ?? passages(found, error.message, wording);
      memex.events.emit("notice", {
        kind: "no-answer",
        cause: error.code,
        level: "attention",
        title: "The chat model gave no answer",
        body: explain(error),
      });
      return quoted ?? passages(found, explain(error), wording);
    }
  }
  return quoted ?? uncovered(wording.notCovered);
}

async function answer(memex: Memex, typed: string, previous: string | undefined, job: Job): Promise<Answer> {
  const question = readFollowUp(typed, previous && !memex.privacy.hasPrivateTag(previous) ? previous : undefined);
  const { text, language, query } = question;
  const wording = wordingFor(language);
  if (query.words.length === 0) return uncovered(wording.notCovered);
  if (memex.privacy.hasPrivateTag(typed)) {
    return uncovered("This question has a private tag, and Ask never reads private notes. Search finds them.");
  }
  const period = periodAsked(question, memex.clock());
  if (period) return periodAnswer(memex, period, question, wording, job);
  const topic = topicOf(text);
  const aboutTasks = readTaskQuestion(text, memex.clock());
  // "What do I have on Friday?" asks the agenda, and "What do I have on next steps in Go?" the notes.
  if (aboutTasks && (topic === null || aboutTasks.topic.length === 0)) {
    const listed = await agendaAnswer(memex, aboutTasks, wording, job);
    if (listed) return listed;
  }
  if (topic === null) return fromNotes(memex, question, wording, job);
  return (
    overviewAnswer(await retrieve(memex, plainQuery(topic), ENTRIES.overview, job), wording) ??
    uncovered(wording.notCovered)
  );
}

/**
 * Answers from the notes, logs and tasks, and never from anything private. The answer also comes through `job.stream`.
 * If a written answer fails its check part-way, what was streamed is void, and the returned one stands.
 */
export async function ask(memex: Memex, question: string, job: Job = createJob(), previous?: string): Promise<Answer> {
  let streamed = false;
  const stream = (piece: string): void => {
    streamed = true;
    job.stream(piece);
  };
  const result = await answer(memex, question, previous, { ...job, stream });
  job.signal.throwIfAborted();
  if (!streamed) job.stream(result.answer);
  return previous && readFollowUp(question, previous).text !== readQuestion(question).text
    ? { ...result, followsUp: true }
    : result;
}
