// The short check on labelled examples that a chat model takes once. It reads none of the user's text.
import { filingTurns, KIND_OPTIONS, NO_SECTION, sectionTurns } from "../../../models/prompts/filing.ts";
import {
  CHANGE_OPTIONS,
  changeTurns,
  SAME_IDEA_OPTIONS,
  sameIdeaTurns,
  SENTENCE_KINDS,
  sentenceKindTurns,
  SUPPORT_OPTIONS,
  supportTurns,
} from "../../../models/prompts/questions.ts";
import type { Job } from "../../base/job.ts";
import { type Chat, JUDGED_QUESTIONS, type JudgedQuestion, type Turn } from "../../base/model-types.ts";
import { Problem } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { measuredTier, readTrust, saveTrust } from "../models/trust.ts";
import { readExamples } from "./examples.ts";
import { logOddsOf } from "./odds.ts";
import { fitPlatt, type LabelledOdds } from "./platt.ts";

type Prompt = readonly [turns: readonly Turn[], options: readonly string[]];

interface CheckPart {
  readonly question: JudgedQuestion;
  readonly rows: readonly { readonly prompt: Prompt; readonly truth: boolean }[];
  /** Changes with the prompt or the examples, and that part is then taken again. */
  readonly examples: string;
}

/** The prompts are those of the real work, so the evaluation of their prefixes serves that too. */
const PROMPTS: Record<JudgedQuestion, (first: string, ...others: string[]) => Prompt> = {
  todo: (note) => [filingTurns(note), KIND_OPTIONS],
  section: (note, ...titles) => [sectionTurns(note, titles), [...titles, NO_SECTION]],
  change: (earlier, later = "") => [changeTurns(earlier, later), CHANGE_OPTIONS],
  support: (source, statement = "") => [supportTurns(source, statement), SUPPORT_OPTIONS],
  idea: (sentence) => [sentenceKindTurns(sentence), SENTENCE_KINDS],
  same: (idea, other = "") => [sameIdeaTurns(idea, other), SAME_IDEA_OPTIONS],
};

function checkParts(): CheckPart[] {
  const table = readExamples("check");
  return JUDGED_QUESTIONS.map((question) => {
    const rows = table
      .filter(([name]) => name === question)
      .map(([, label, first = "", ...others]) => ({
        prompt: PROMPTS[question](first, ...others),
        truth: label === "yes",
      }));
    return { question, rows, examples: sha256(JSON.stringify(rows)).slice(0, 16) };
  });
}

function checkQueue(): SerialQueue {
  return new SerialQueue();
}

async function takeCheck(memex: Memex, chat: Chat, model: string, again: boolean, job: Job): Promise<void> {
  const { settings } = memex;
  const known = again ? {} : readTrust(settings, model).skills;
  const due = memex.shared(checkParts).filter(({ question, examples }) => known[question]?.examples !== examples);
  const total = due.reduce((sum, { rows }) => sum + rows.length, 0);
  const call = { signal: job.signal, examplesOnly: true, about: { purpose: "check", sources: [] } };
  let done = 0;
  for (const { question, rows, examples } of due) {
    const answers: LabelledOdds[] = [];
    for (const { prompt, truth } of rows) {
      if (job.savesPower()) return;
      job.progress({ label: `Checking ${chat.name}, once`, done: done++, total, unit: "items" });
      const answer = await chat.weigh(...prompt, call);
      if (answer.by !== chat.name) {
        throw new Problem(
          "model-failed",
          `${chat.name} failed to answer, so it is not checked.`,
          "Run `memex doctor`.",
        );
      }
      answers.push({ logOdds: logOddsOf(answer), truth });
    }
    const skill = { ...fitPlatt(answers), examples, checked: memex.clock().toISOString() };
    saveTrust(settings, { model, skills: { ...readTrust(settings, model).skills, [question]: skill } });
  }
}

/**
 * Has the chat model take the parts of the check that it has not taken. Each is stored as it ends, so a cancel or a
 * move to battery power loses little. Ask `memex.models` for the model again afterwards.
 */
export async function ensureChecked(memex: Memex, job: Job, again = false): Promise<void> {
  const found = await memex.models.chat();
  if (found.state !== "ready" || !found.model.trust) return;
  const { model } = found.model.trust;
  // A job that waits behind the background check must not look dead.
  if (!job.automatic && measuredTier(found.model.trust) === null) job.progress({ label: "Checking the model" });
  await memex.shared(checkQueue).run(() => takeCheck(memex, found.model, model, again, job), job.signal);
}
