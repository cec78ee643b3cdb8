// Platt scaling: a logistic fit from a model's log-odds to how often such answers were right.
import type { Skill } from "../../base/model-types.ts";
import { mean } from "../../formats/text/vectors.ts";

export interface LabelledOdds {
  readonly logOdds: number;
  readonly truth: boolean;
}

/** The area under the ROC curve below which a dozen answers cannot be told from guesses. */
const MIN_AUC = 0.75;
/** On the slope for standardised log-odds. */
const PENALTY = 0.05;
const STEPS = 3000;
const LEARNING_RATE = 1;

/** The targets fall short of 0 and 1, as a few examples prove no certainty. So being always sure earns a model nothing. */
export function fitPlatt(rows: readonly LabelledOdds[]): Omit<Skill, "examples" | "checked"> {
  const oddsOf = (wanted: boolean): number[] => rows.flatMap(({ logOdds, truth }) => (truth === wanted ? logOdds : []));
  const [yes, no] = [oddsOf(true), oddsOf(false)];
  const auc = mean(yes.flatMap((high) => no.map((low) => (1 + Math.sign(high - low)) / 2)));
  const centre = mean([...yes, ...no]);
  const spread = Math.sqrt(mean(rows.map(({ logOdds }) => (logOdds - centre) ** 2))) || 1;
  const points = rows.map(({ logOdds, truth }) => ({
    x: (logOdds - centre) / spread,
    target: truth ? (yes.length + 1) / (yes.length + 2) : 1 / (no.length + 2),
  }));
  let [weight, bias] = [0, 0];
  for (let step = 0; step < STEPS; step++) {
    const errors = points.map(({ x, target }) => ({ x, error: 1 / (1 + Math.exp(-weight * x - bias)) - target }));
    weight -= LEARNING_RATE * (mean(errors.map(({ x, error }) => x * error)) + (PENALTY * weight) / rows.length);
    bias -= LEARNING_RATE * mean(errors.map(({ error }) => error));
  }
  // A model that is reliably wrong is not read backwards.
  const slope = Math.max(0, weight / spread);
  const intercept = bias - slope * centre;
  const right = rows.filter(({ logOdds, truth }) => slope * logOdds + intercept > 0 === truth).length;
  return { asked: rows.length, right, passed: auc >= MIN_AUC && slope > 0, slope, intercept };
}
