// Reads a chat model's answer to a narrow question as evidence, which the caller weighs against the cheap judge's.
// How much it counts depends on how the model did in its check.
import { SUPPORT_OPTIONS, supportTurns } from "../../../models/prompts/questions.ts";
import type { Chat, ChoiceProbabilities, JudgedQuestion } from "../../base/model-types.ts";
import { measuredTier } from "../models/trust.ts";

type Judge = Pick<Chat, "name" | "tier" | "trust">;

/** A server that tells no odds gives 0 or 1, which has to be a number too. */
const MAX_LOG_ODDS = 12;
/** No answer counts as surer than about 92 in 100: the check is too short to show more. */
const MAX_EVIDENCE = 2.5;
/** `npm run eval -- DIR questions` cross-validates it. */
export const SUPPORT_THRESHOLD = 0.5;

function clamp(value: number, limit: number): number {
  return Math.min(Math.max(value, -limit), limit);
}

/** The log-odds of the first option, as the model gave them. */
export function logOddsOf({ shares: [share = 0] }: Pick<ChoiceProbabilities, "shares">): number {
  return clamp(Math.log(share / (1 - share)), MAX_LOG_ODDS);
}

/** False until the model has passed that part of its check. Its answer then counts for nothing, so need not be asked for. */
export function isTrusted({ tier, trust }: Judge, question: JudgedQuestion): boolean {
  return trust ? trust.skills[question]?.passed === true : tier === "capable";
}

/** From 0 for a guess to 1 for a model that was never wrong: the weight of an answer among many options. */
export function trustIn(chat: Judge, question: JudgedQuestion): number {
  if (!isTrusted(chat, question)) return 0;
  const skill = chat.trust?.skills[question];
  return skill ? Math.max(0, (2 * skill.right) / skill.asked - 1) : 1;
}

/** The calibrated log-odds of the first option. A remote model that stood in for this one has not taken its check. */
export function evidenceFor(chat: Judge, question: JudgedQuestion, answer: ChoiceProbabilities): number {
  if (!isTrusted(chat, question) || (chat.trust && answer.by !== chat.name)) return 0;
  const { slope = 1, intercept = 0 } = chat.trust?.skills[question] ?? {};
  return clamp(slope * logOddsOf(answer) + intercept, MAX_EVIDENCE);
}

/** Whether a model's own wording may be written unasked. */
export function mayRephrase({ tier, trust }: Judge): boolean {
  return (trust ? measuredTier(trust) : tier) === "capable";
}

/** Whether a source says all that a statement says. A model that cannot tell, or will not say, counts as a no. */
export async function isSupported(
  chat: Chat,
  source: string,
  statement: string,
  signal: AbortSignal,
): Promise<boolean> {
  if (!isTrusted(chat, "support")) return false;
  const answer = await chat.weigh(supportTurns(source, statement), SUPPORT_OPTIONS, { signal });
  return evidenceFor(chat, "support", answer) > SUPPORT_THRESHOLD;
}
