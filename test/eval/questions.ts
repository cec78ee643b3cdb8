// Cross-validates the calibrated log-odds from which a chat model's answer to a narrow question is a yes.
import { join } from "node:path";
import { evidenceFor, SUPPORT_THRESHOLD } from "../../core/services/judge/odds.ts";
import type { Chat, JudgedQuestion, Turn } from "../../core/base/model-types.ts";
import { SAME_IDEA_THRESHOLD } from "../../core/features/distill/matcher.ts";
import { SAME_IDEA_OPTIONS, sameIdeaTurns, SUPPORT_OPTIONS, supportTurns } from "../../models/prompts/questions.ts";
import { readRows } from "../support/judged-notes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { crossValidate, steps } from "./cross-validation.ts";
import { recordedModels } from "./recorded.ts";
import { report, sampled } from "./sample.ts";
import { share } from "./share.ts";

interface Asked {
  turns: Turn[];
  truth: boolean;
}

const FOLDS = 5;

async function measure(
  chat: Chat,
  name: JudgedQuestion,
  questions: Asked[],
  options: readonly string[],
  inUse: number,
) {
  const rows: { truth: boolean; odds: number }[] = [];
  for (const { turns, truth } of sampled(questions))
    rows.push({ truth, odds: evidenceFor(chat, name, await chat.weigh(turns, options)) });
  const right = (some: readonly (typeof rows)[number][], cut: number) =>
    some.filter(({ truth, odds }) => odds > cut === truth).length;
  const { cutFor, summary } = crossValidate(rows, (_, at) => at % FOLDS, steps(-3, 3, 0.25), right);
  const passing = (wanted: boolean) =>
    share(rows.filter(({ truth }) => truth === wanted).map(({ odds }) => odds > inUse));
  report(`${name}. In use: ${inUse}. Best: ${summary}`, {
    "Right, by the other folds' threshold": share(rows.map((row) => row.odds > cutFor(row) === row.truth)),
    "True ones passed, as in use": passing(true),
    "False ones passed, as in use": passing(false),
  });
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const pairs = readRows<{ a: string; b: string; same: boolean }>(join(dir, "same-idea/pairs.jsonl"));
  const claims = readRows<{ source: string; claim: string; label: string }>(join(dir, "faithful/claims.jsonl"));
  const sandbox = await Sandbox.create({ env, openModels: recordedModels() });
  try {
    await sandbox.run("model check", {});
    const chat = await sandbox.memex.models.chat();
    if (chat.state !== "ready") throw new Error("These questions need a chat model.");
    const same = pairs.map(({ a, b, same: truth }) => ({ turns: sameIdeaTurns(a, b), truth }));
    await measure(chat.model, "same", same, SAME_IDEA_OPTIONS, SAME_IDEA_THRESHOLD);
    const supported = claims.map(({ source, claim, label }) => ({
      turns: supportTurns(source, claim),
      truth: label === "supports",
    }));
    await measure(chat.model, "support", supported, SUPPORT_OPTIONS, SUPPORT_THRESHOLD);
  } finally {
    await sandbox.remove();
  }
}
