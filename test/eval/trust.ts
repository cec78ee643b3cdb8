// Has the chat model take its check, and prints the result. With EVAL_ODDS, that of a model that is always sure.
import { Sandbox } from "../support/sandbox.ts";
import { recordedModels, showWork, type Work } from "./recorded.ts";
import { report } from "./sample.ts";

export async function evaluate(_dir: string, env: Record<string, string | undefined>): Promise<void> {
  const work: Work = new Map();
  const sandbox = await Sandbox.create({ env, openModels: recordedModels(work) });
  try {
    const { summary, skills } = await sandbox.run("model check", { again: true });
    const rows = skills.map(({ label, right, asked, trusted }) => [
      label,
      `${right} of ${asked}${trusted ? "" : ", failed"}`,
    ]);
    report(summary, Object.fromEntries(rows));
    showWork(work, 1, "check");
  } finally {
    await sandbox.remove();
  }
}
