// Leave-one-out scores of the two classifiers on their own examples, from which their thresholds are set.
import { fitQuestion } from "../../core/judge/classifier.ts";
import { readExamples } from "../../core/judge/examples.ts";
import { ASIDE, ASIDE_FROM, TO_DO, TO_DO_FROM } from "../../core/compile/judges.ts";
import { Sandbox } from "../support/sandbox.ts";

export async function evaluate(_dir: string, env: Record<string, string | undefined>): Promise<void> {
  const sandbox = await Sandbox.create({ env });
  try {
    const found = await sandbox.memex.models.embedder();
    const embedders = found.state === "ready" ? [found.model, null] : [null];
    for (const [question, cuts] of [
      [TO_DO, [TO_DO_FROM]],
      [ASIDE, [ASIDE_FROM.doubtful, ASIDE_FROM.sure]],
    ] as const) {
      const labels = readExamples(question.examples).map(([label]) => label);
      for (const embedder of embedders) {
        const { heldOut } = await fitQuestion(question, embedder && ((texts) => embedder.embed(texts)));
        for (const cut of cuts) {
          const rate = (label: string) => {
            const scores = heldOut.filter((_, at) => labels[at] === label);
            return `${(scores.filter((score) => score >= cut).length / scores.length).toFixed(2)} of ${scores.length}`;
          };
          const by = embedder?.name ?? "words alone";
          console.log(`${question.examples} from ${cut}, ${by}: caught ${rate("yes")}, false alarms ${rate("no")}`);
        }
      }
    }
  } finally {
    await sandbox.remove();
  }
}
