import { createJob, type Job } from "../../base/job.ts";
import { explain, isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { probeFor } from "../../services/search/embedding.ts";
import type { Evidence } from "../../services/search/evidence.ts";
import { indexOf, updateIndex } from "../../services/search/index-thread.ts";
import { plainQuery, type Query } from "../../services/search/query.ts";
import { agendaAnswer } from "./agenda.ts";
import { type Answer, cite } from "./answer.ts";
import { judge } from "./judge.ts";
import { overviewAnswer, topicOf } from "./overview.ts";
import { type Question, readQuestion } from "./question.ts";
import { quoteAnswer } from "./quote.ts";
import { readTaskQuestion } from "./task-question.ts";
import { type Wording, wordingFor } from "./wording.ts";
import { writeAnswer } from "./write.ts";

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
  return found;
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

async function fromNotes(memex: Memex, question: Question, wording: Wording, job: Job): Promise<Answer> {
  const found = await retrieve(memex, question.query, ENTRIES.question, job);
  const chat = await memex.models.chat();
  if (chat.state !== "ready")
    return passages(found, chat.state === "none" ? wording.noModel : explain(chat.problem), wording);
  const judged = await judge(memex, question, found, { signal: job.signal, urgent: true });
  if (chat.model.tier === "capable" && (judged[0]?.margin ?? UNRELATED) > UNRELATED) {
    try {
      const written = await writeAnswer(memex, chat.model, question, judged, job);
      // A ranker that is sure of a sentence is right more often than a chat model that finds nothing.
      const overruled = judged[0]?.by && judged[0].margin > SURE;
      if (written === "abstained" && !overruled) return uncovered(wording.notCovered);
      if (typeof written === "object") return written;
    } catch (error) {
      if (!isProblem(error)) throw error;
      memex.events.emit("notice", {
        kind: "no-answer",
        cause: error.code,
        level: "attention",
        title: "The chat model gave no answer",
        body: explain(error),
      });
      return quoteAnswer(judged) ?? passages(found, explain(error), wording);
    }
  }
  return quoteAnswer(judged) ?? uncovered(wording.notCovered);
}

async function answer(memex: Memex, typed: string, job: Job): Promise<Answer> {
  const question = readQuestion(typed);
  const { text, language, query } = question;
  const wording = wordingFor(language);
  if (query.words.length === 0) return uncovered(wording.notCovered);
  if (memex.privacy.hasPrivateTag(typed)) {
    return uncovered("This question has a private tag, and Ask never reads private notes. Search finds them.");
  }
  const topic = topicOf(text);
  const aboutTasks = readTaskQuestion(text, memex.clock());
  // "What do I have on Friday?" asks the agenda, and "What do I have on next steps in Go?" the notes.
  if (aboutTasks && (topic === null || aboutTasks.topic.length === 0)) {
    const listed = await agendaAnswer(memex, aboutTasks, wording);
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
export async function ask(memex: Memex, question: string, job: Job = createJob()): Promise<Answer> {
  let streamed = false;
  const stream = (piece: string): void => {
    streamed = true;
    job.stream(piece);
  };
  const result = await answer(memex, question, { ...job, stream });
  job.signal.throwIfAborted();
  if (!streamed) job.stream(result.answer);
  return result;
}
