import { CHANGE_OPTIONS, changeTurns } from "../../../models/prompts/questions.ts";
import type { Turn, ChoiceProbabilities } from "../../base/model-types.ts";
import { announcesChange, type Changed, hasChanged } from "../../formats/text/change.ts";
import { whyUnfaithful } from "../../formats/text/faithful.ts";
import { dot, type Embed } from "../../formats/text/vectors.ts";
import { logOddsOf } from "./odds.ts";

export interface ChangeScorers {
  readonly embed: Embed;
  /** A capable model's odds; null where there is none, or it gives no answer. */
  readonly weigh: (turns: readonly Turn[], options: readonly string[]) => Promise<ChoiceProbabilities | null>;
}

/** The log-odds of "replaces" from which a likely change is sure, and below which a sure one, or a likely one, is doubted. */
const ODDS = { raises: 1.5, lowers: -1.5, rulesOut: -3 };

/** Whether a later statement takes the place of an earlier one. The model is asked only where their words allow it. */
export async function judgeChange(
  earlier: string,
  later: string,
  { embed, weigh }: ChangeScorers,
  question?: string,
): Promise<Changed | "repeats"> {
  const [a, b] = (await embed([earlier, later])) ?? [];
  const changed = hasChanged(earlier, later, a && b ? dot(a, b) : null, question);
  const answer = changed === "no" ? null : await weigh(changeTurns(earlier, later), CHANGE_OPTIONS);
  if (!answer?.measured) return changed;
  const odds = logOddsOf(answer);
  if ((answer.shares.at(-1) ?? 0) > 0.9 && !whyUnfaithful({ text: later, core: [later] }, [earlier])) return "repeats";
  if (changed === "sure") return odds < ODDS.lowers ? "likely" : "sure";
  // A model takes a second reading, or another firm's price, for a correction as readily as a true one.
  if (odds >= ODDS.raises && announcesChange(earlier, later)) return "sure";
  return odds < ODDS.rulesOut ? "no" : "likely";
}
