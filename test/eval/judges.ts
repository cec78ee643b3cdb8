// Leave-one-out scores of the cheap judges on their own examples, from which their thresholds are set.
import { TO_DO_THRESHOLD } from "../../core/features/filing/to-dos.ts";
import { CHATTER_THRESHOLD } from "../../core/features/filing/trim.ts";
import { fitQuestion } from "../../core/services/judge/classifier.ts";
import { readExamples } from "../../core/services/judge/examples.ts";
import { IDEA_THRESHOLD } from "../../core/features/distill/select.ts";
import { Sandbox } from "../support/sandbox.ts";
import { recordedModels } from "./recorded.ts";
import { share } from "./share.ts";

export async function evaluate(_dir: string, env: Record<string, string | undefined>): Promise<void> {
  const sandbox = await Sandbox.create({ env, openModels: recordedModels() });
  try {
    const found = await sandbox.memex.models.embedder();
    for (const [question, cuts] of [
      ["todos", [TO_DO_THRESHOLD]],
      ["asides", Object.values(CHATTER_THRESHOLD)],
      ["ideas", [IDEA_THRESHOLD.sure, IDEA_THRESHOLD.suggested]],
    ] as const) {
      const labels = readExamples(question).map(([label]) => label);
      for (const embedder of found.state === "ready" ? [found.model, null] : [null]) {
        const { heldOut } = await fitQuestion(question, embedder && ((texts) => embedder.embed(texts)));
        for (const cut of cuts) {
          const rate = (label: string) =>
            share(heldOut.filter((_, at) => labels[at] === label).map((score) => score >= cut));
          console.log(
            `${question} from ${cut}, ${embedder?.name ?? "words alone"}: caught ${rate("yes")}, false alarms ${rate("no")}`,
          );
        }
      }
    }
  } finally {
    await sandbox.remove();
  }
}
