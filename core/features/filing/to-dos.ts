// Whether a note is something to do once. A fact that is taken for a task is lost from the notes, so doubt means no.
import { filingTurns, KIND_OPTIONS } from "../../../models/prompts/filing.ts";
import { pattern } from "../../formats/text/language.ts";
import { fold } from "../../formats/text/words.ts";
import type { Scorer } from "../../services/judge/classifier.ts";
import { evidenceFor, isTrusted } from "../../services/judge/odds.ts";
import type { FilingModel } from "./filing-model.ts";
import { type Corrections, TASKS } from "./corrections.ts";
import { isReport } from "./report.ts";
import type { Trimmed } from "./trim.ts";

interface Judges {
  readonly toDos: Scorer;
  readonly corrections: Corrections;
  readonly filingModel: FilingModel;
}

/** `npm run eval -- DIR judges` prints what it gives on the examples. */
export const TO_DO_THRESHOLD = 0.15;
/** What a unit of the chat model's calibrated log-odds counts beside the cheap judge's score. */
const WEIGHT = 0.25;
/** Below this the chat model is not asked. */
const PLAINLY_A_FACT = -0.5;
/** One undone task outweighs the judges for a note in nearly the same words. */
const CORRECTION_WEIGHT = 15;

/** The note says that it is a to-do, so no model is needed to tell. */
export function isExplicitTask(text: string): boolean {
  return pattern("start", "toDo").test(fold(text));
}

/** A note is a to-do only if each of its statements is. */
export async function isTask({ facts, asked }: Trimmed, { toDos, corrections, filingModel }: Judges): Promise<boolean> {
  if (isReport(asked)) return false;
  const taught = (await corrections.scoreAdjustments(asked)).get(TASKS) ?? 0;
  const score = Math.min(...(await toDos(facts.map((fact) => fact.replace(/\.$/, ""))))) + CORRECTION_WEIGHT * taught;
  if (score < PLAINLY_A_FACT) return false;
  const { chat } = filingModel;
  const answer = isTrusted(chat, "todo") ? await filingModel.weigh(filingTurns(asked), KIND_OPTIONS) : null;
  return score + WEIGHT * (answer ? evidenceFor(chat, "todo", answer) : 0) >= TO_DO_THRESHOLD;
}
