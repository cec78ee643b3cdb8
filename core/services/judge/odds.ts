// Reads a chat model's answer to a narrow question as evidence, which the caller weighs against the cheap judge's.
import { SUPPORT_OPTIONS, supportTurns } from "../../../models/prompts/questions.ts";
import type { Chat, Weighing } from "../../base/model-types.ts";

/** Some models are far surer of everything than others. Past this, they all count the same. */
const SUREST = 5;
/** `npm run eval -- DIR questions` cross-validates it. */
export const SUPPORTED_FROM = 0.5;

/** The log-odds of the first option. */
export function logOddsOf({ shares: [share = 0] }: Pick<Weighing, "shares">): number {
  return Math.min(Math.max(Math.log(share / (1 - share)), -SUREST), SUREST);
}

/** Whether a source says all that a statement says. A server that will not say counts as a no. */
export async function isSupported(
  chat: Chat,
  source: string,
  statement: string,
  signal: AbortSignal,
): Promise<boolean> {
  return logOddsOf(await chat.weigh(supportTurns(source, statement), SUPPORT_OPTIONS, { signal })) > SUPPORTED_FROM;
}
