import type { Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";
import { filesInEditor } from "../../vault/open-editors.ts";
import { agendaAnswer } from "./agenda.ts";
import type { Answer, Citation } from "./answer.ts";
import { answerFromNotes } from "./from-notes.ts";
import { pageAnswer } from "./from-page.ts";
import { overviewAnswer, topicOf } from "./overview.ts";
import { withUnbrokenQuote } from "./passages.ts";
import { periodAnswer, periodAsked } from "./period.ts";
import { type Question, readFollowUp, readQuestion } from "./question.ts";
import { readTaskQuestion } from "./task-question.ts";
import { wordingFor } from "./wording.ts";

interface AskInput {
  readonly question: string;
  readonly previous?: string | undefined;
  /** Only the passages are wanted, with no short answer. */
  readonly passages?: boolean | undefined;
}

function unanswered(answer: string): Answer {
  return { covered: false, answer, citations: [], kind: "none", by: null };
}

async function route(memex: Memex, question: Question, passagesOnly: boolean, job: Job): Promise<Answer> {
  const wording = wordingFor(question.language);
  if (question.query.words.length === 0) return unanswered(wording.nothingFound);
  const period = periodAsked(question, memex.clock());
  if (period) return periodAnswer(memex, period, question, wording, job);
  const fromPage = passagesOnly ? null : await pageAnswer(memex, question.text, wording, job);
  if (fromPage) return fromPage;
  const topic = topicOf(question.text);
  const aboutTasks = readTaskQuestion(question.text, memex.clock());
  // "What do I have on Friday?" asks the agenda, and "What do I have on next steps in Go?" the notes.
  if (aboutTasks && (topic === null || aboutTasks.topic.length === 0)) {
    const listed = await agendaAnswer(memex, aboutTasks, wording, job);
    if (listed) return listed;
  }
  if (topic === null) return answerFromNotes(memex, question, passagesOnly, job);
  return overviewAnswer(memex, { ...readQuestion(topic), language: question.language }, job);
}

/**
 * Answers from the notes, logs and tasks, and never from anything private. The closest passages come through
 * `job.found` before any model reads them.
 */
export async function ask(memex: Memex, { question: typed, previous, passages }: AskInput, job: Job): Promise<Answer> {
  const question = readFollowUp(typed, previous && !memex.privacy.hasPrivateTag(previous) ? previous : undefined);
  const verbatim = (citations: readonly Citation[]): Citation[] =>
    citations.map((one) => withUnbrokenQuote(memex, one));
  const found: Job["found"] = (citations) => job.found(verbatim(citations));
  const result = memex.privacy.hasPrivateTag(typed)
    ? unanswered("This question has a private tag, and Ask never reads private notes. Search finds them.")
    : await route(memex, question, passages ?? false, { ...job, found });
  job.signal.throwIfAborted();
  if (!result.covered && filesInEditor(memex.vault).size > 0)
    result.answer += ` ${wordingFor(question.language).inEditor}`;
  job.stream(result.answer);
  const followsUp = question.text !== readQuestion(typed).text;
  return { ...result, citations: verbatim(result.citations), ...(followsUp && { followsUp }) };
}
