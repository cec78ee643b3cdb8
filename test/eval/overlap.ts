// Fails when one of Memex's examples is close to a row of an evaluation set, whose figures would then flatter it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Turn } from "../../core/base/model-types.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { splitSentences } from "../../core/formats/text/sentences.ts";
import { lengthOf, wordsOf } from "../../core/formats/text/tokenize.ts";
import { dot } from "../../core/formats/text/vectors.ts";
import { fold } from "../../core/formats/text/words.ts";
import { readExamples } from "../../core/services/judge/examples.ts";
import { notePrompt, topicPrompt } from "../../models/prompts/distill.ts";
import { answersTurns, newerTurns } from "../../models/prompts/ask.ts";
import { filingTurns, pointsTurns } from "../../models/prompts/filing.ts";
import { sameIdeaTurns, sentenceKindTurns, supportTurns } from "../../models/prompts/questions.ts";
import { readRows } from "../support/judged-notes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { readOwnCaptures } from "./capture-sets.ts";
import { recordedModels } from "./recorded.ts";

/** By the default embedder, a paraphrase reaches this, and another sentence on the same subject seldom does. */
const PARAPHRASE = 0.75;
/** A shorter text is a stock phrase, which any two people may both have used. */
const SHORTEST = 20;
const SHARED_RUN = 6;

function sentencesOf(text: string): string[] {
  return splitSentences(text).map(({ start, end }) => text.slice(start, end).replaceAll(/\s+/g, " "));
}

function evaluationTexts(dir: string): string[] {
  const rows = (file: string) => readRows<any>(join(dir, file));
  const captures = [...rows("captures/captures.jsonl"), ...readOwnCaptures().rows].map(({ text }) => text as string);
  const prose = [
    ...captures,
    ...rows("journal/journal.jsonl").map(({ body }) => body),
    ...rows("real-logs/logs.jsonl").map(({ text }) => text),
    ...rows("same-idea/pairs.jsonl").flatMap(({ a, b }) => [a, b]),
    ...rows("faithful/claims.jsonl").map(({ claim }) => claim),
  ];
  return [...prose.flatMap(sentencesOf), ...captures.flatMap((text) => text.split(/[,.:] /))];
}

function exampleTexts(): (readonly [where: string, text: string])[] {
  const tables = readdirSync(packageFile("models/examples")).filter((file) => file !== "themes.tsv");
  const prompts: readonly (readonly Turn[])[] = [
    filingTurns(""),
    pointsTurns("", [], 1),
    sentenceKindTurns(""),
    sameIdeaTurns("", ""),
    supportTurns("", ""),
    answersTurns("", "", ""),
    newerTurns("", "", ""),
    ...[notePrompt("", ""), topicPrompt("")].map(({ turns }) => turns),
  ];
  const asked = prompts.flat().filter(({ role }) => role === "user");
  return [
    ...tables.flatMap((file) =>
      readExamples(file.replace(/\.tsv$/, ""))
        .flat()
        .map((text) => [file, text] as const),
    ),
    ...asked.flatMap(({ text }) => sentencesOf(text).map((sentence) => ["a prompt", sentence] as const)),
  ];
}

function runsOf(text: string): string[] {
  const words = wordsOf(fold(text));
  return words.slice(SHARED_RUN - 1).map((_, at) => words.slice(at, at + SHARED_RUN).join(" "));
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const openModels = recordedModels();
  const sandbox = await Sandbox.create({ env: { ...env, MEMEX_EMBED_MODEL: "minilm-multilingual" }, openModels });
  try {
    const found = await sandbox.memex.models.embedder();
    if (found.state !== "ready") throw new Error("The overlap check needs the default embedder.");
    const rows = [...new Set(evaluationTexts(dir))].filter((text) => lengthOf(text) >= SHORTEST);
    const examples = exampleTexts().filter(([, text]) => lengthOf(text) >= SHORTEST);
    const [theirs, ours] = [await found.model.embed(rows), await found.model.embed(examples.map(([, text]) => text))];
    const runs = new Set(rows.flatMap(runsOf));
    const close = examples.flatMap(([where, text], at) => {
      const cosine = theirs.reduce((most, vector) => Math.max(most, dot(vector, ours[at] ?? [])), 0);
      const copied = runsOf(text).some((run) => runs.has(run));
      return cosine >= PARAPHRASE || copied ? `  ${cosine.toFixed(2)} in ${where}: ${text}` : [];
    });
    // The rows themselves are not printed, so that one that is kept aside stays unread.
    console.log(
      [`${close.length} of ${examples.length} examples are close to an evaluation row.`, ...close].join("\n"),
    );
    if (close.length > 0) process.exitCode = 1;
  } finally {
    await sandbox.remove();
  }
}
