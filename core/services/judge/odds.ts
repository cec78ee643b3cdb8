// Reads a chat model's answer to a narrow question as evidence, which the caller weighs against the cheap judge's.
import { SUPPORT_OPTIONS, supportTurns } from "../../../models/prompts/questions.ts";
import type { Chat, ChoiceProbabilities } from "../../base/model-types.ts";

/** Some models are far surer of everything than others. Past this, they all count the same. */
const SUREST = 5;
/** `npm run eval -- DIR questions` cross-validates it. */
export const SUPPORT_THRESHOLD = 0.5;

/** The log-odds of the first option. */
export function logOddsOf({ shares: [share = 0] }: Pick<ChoiceProbabilities, "shares">): number {
  return Math.min(Math.max(Math.log(share / (1 - share)), -SUREST), SUREST);
}

/** Whether a source says all that a statement says. A server that will not say counts as a no. */
export async function isSupported(
  chat: Chat,
  source: string,
  statement: string,
  signal: AbortSignal,
): Promise<boolean> {
  return logOddsOf(await chat.weigh(supportTurns(source, statement), SUPPORT_OPTIONS, { signal })) > SUPPORT_THRESHOLD;
}
