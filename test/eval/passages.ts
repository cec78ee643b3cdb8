// How often the passage that holds the answer to a half-remembered question is among the first 3, 10 and 40.
// EVAL_PERSON names one author; otherwise each is measured.
import { join } from "node:path";
import { createJob } from "../../core/base/job.ts";
import { plainQuery } from "../../core/services/search/query.ts";
import { type Passage, retrieve } from "../../core/services/search/retrieve.ts";
import { note } from "../bench/measure.ts";
import { readRows, withIndexed } from "../support/judged-notes.ts";
import { recordedModels } from "./recorded.ts";

interface Question {
  person: string;
  kind: string;
  question: string;
  keys: string[][];
  files: string[];
}

const DEPTHS = [3, 10, 40];

/** The share of an answer's parts that passages from the right files hold. A list may be found in part. */
function evidenceIn(passages: readonly Passage[], { kind, keys, files }: Question): number {
  const texts = passages
    .filter(({ hit }) => files.includes(hit.file))
    .map(({ hit, path, lead, text }) => [hit.date, ...path, lead, text].join("\n").toLowerCase());
  const share =
    keys.filter((group) => group.some((key) => texts.some((text) => text.includes(key)))).length / keys.length;
  return kind === "list" ? share : Math.floor(share);
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const docs = readRows<{ person: string; file: string; text: string }>(join(dir, "own-notes", "docs.jsonl"));
  const questions = readRows<Question>(join(dir, "own-notes", "ask.jsonl")).filter(({ kind }) => kind !== "absent");
  const { EVAL_PERSON } = process.env;
  for (const person of EVAL_PERSON ? [EVAL_PERSON] : new Set(docs.map((doc) => doc.person))) {
    const files = Object.fromEntries(docs.filter((doc) => doc.person === person).map(({ file, text }) => [file, text]));
    const own = questions.filter((question) => question.person === person);
    await withIndexed({ files, env, openModels: recordedModels() }, async ({ memex }) => {
      for (const wordsOnly of [true, false]) {
        const sums = DEPTHS.map(() => 0);
        for (const question of own) {
          const request = { query: plainQuery(question.question), limit: Math.max(...DEPTHS), wordsOnly };
          const { passages } = await retrieve(memex, request, createJob());
          for (const [at, depth] of DEPTHS.entries()) sums[at]! += evidenceIn(passages.slice(0, depth), question);
        }
        note(
          `${person}, ${own.length} questions, ${wordsOnly ? "keywords" : "hybrid"}: evidence in the first ${DEPTHS.join(", ")}`,
          sums.map((sum) => (sum / own.length).toFixed(2)).join(", "),
        );
      }
    });
  }
}
