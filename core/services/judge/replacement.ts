import { CHANGE_OPTIONS, changeTurns } from "../../../models/prompts/questions.ts";
import type { Turn } from "../../base/model-types.ts";
import { announcesChange, type Changed, hasChanged, supersedes } from "../../formats/text/change.ts";
import { whyUnfaithful } from "../../formats/text/faithful.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { dot, type Embed } from "../../formats/text/vectors.ts";

export interface ChangeScorers {
  readonly embed: Embed;
  /** The chat model's calibrated log-odds of "replaces", and its probability of "repeats". Null if it is not trusted with that. */
  readonly weigh: (
    turns: readonly Turn[],
    options: readonly string[],
  ) => Promise<{ evidence: number; repeats: number } | null>;
}

/** The evidence from which a likely change is sure, and below which a sure one is doubted, or a likely one dropped. */
const EVIDENCE = { raises: 1, lowers: -1, rulesOut: -2 };
const MIN_SHARED = 0.5;
const REPEAT_THRESHOLD = 0.9;

/**
 * Whether a later statement takes the place of an earlier one. `likely` is for the user to decide. The model is asked
 * only where the words allow a change, and is never enough for `sure`: it takes a second reading for a correction.
 */
export async function judgeChange(
  earlier: string,
  later: string,
  { embed, weigh }: ChangeScorers,
): Promise<Changed | "repeats"> {
  const [a, b] = (await embed([earlier, later])) ?? [];
  const changed = hasChanged(earlier, later, a && b ? dot(a, b) : null);
  // Two facts on one subject are the rule, and no reason to ask anybody.
  const isAlike = announcesChange(earlier, later) || coverage(termSet(earlier), termSet(later)) >= MIN_SHARED;
  if (changed === "no" || !isAlike) return "no";
  const { evidence = 0, repeats = 0 } = (await weigh(changeTurns(earlier, later), CHANGE_OPTIONS)) ?? {};
  const addsNothing =
    coverage(termSet(later), termSet(earlier)) === 1 && !whyUnfaithful({ text: later, core: [later] }, [earlier]);
  if (repeats > REPEAT_THRESHOLD && addsNothing) return "repeats";
  if (supersedes(earlier, later) && evidence >= EVIDENCE[changed === "sure" ? "lowers" : "raises"]) return "sure";
  return changed === "likely" && evidence < EVIDENCE.rulesOut ? "no" : "likely";
}
