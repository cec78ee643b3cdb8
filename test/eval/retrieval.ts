import { join } from "node:path";
import { report } from "../bench/measure.ts";
import { type Doc, docOf, filesOf, readRows, withIndexed } from "../support/judged-notes.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { recordedModels } from "./recorded.ts";

interface Judged {
  text: string;
  relevant: string[];
}

/** nDCG@10 of SQLite FTS5's BM25, as given with the sets. */
const FTS5 = { scifact: 0.841, en: 0.959, de: 0.93, es: 0.954, ro: 0.939, ru: 0.883 };

async function ndcg(
  sandbox: Sandbox,
  docs: readonly Doc[],
  queries: readonly Judged[],
  keyword: boolean,
): Promise<number> {
  const gain = (rank: number): number => 1 / Math.log2(rank + 2);
  let sum = 0;
  for (const { text, relevant } of queries) {
    const { hits } = await sandbox.run("search", { query: text, limit: 10, keyword });
    const found = hits.reduce(
      (total, hit, rank) => total + (relevant.includes(docOf(docs, hit.file)?.id ?? "") ? gain(rank) : 0),
      0,
    );
    sum += found / relevant.slice(0, 10).reduce((total, _, rank) => total + gain(rank), 0);
  }
  return sum / queries.length;
}

function atLeast(measure: string, figure: number, target: number): void {
  report(`${measure}, nDCG@10`, figure.toFixed(3), target.toFixed(3), figure >= target);
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const xquad = <Row>(name: string): Row[] => readRows<Row>(join(dir, "retrieval-xquad", `${name}.jsonl`));
  for (const language of ["en", "de", "es", "ro", "ru"] as const) {
    const docs = xquad<Doc>(`docs.${language}`);
    const figure = await withIndexed({ files: filesOf(docs) }, (sandbox) =>
      ndcg(sandbox, docs, xquad(`queries.${language}`), true),
    );
    atLeast(`XQuAD ${language}, keywords (FTS5 ${FTS5[language]})`, figure, FTS5[language] - 0.01);
  }

  const english = xquad<Doc>("docs.en");
  await withIndexed({ files: filesOf(english), env, openModels: recordedModels() }, async (sandbox) => {
    atLeast("German questions on English notes, hybrid", await ndcg(sandbox, english, xquad("queries.de"), false), 0.8);
  });

  const docs = readRows<Doc>(join(dir, "retrieval-scifact", "docs.jsonl"));
  const queries = readRows<Judged>(join(dir, "retrieval-scifact", "queries.jsonl"));
  await withIndexed({ files: filesOf(docs), env, openModels: recordedModels() }, async (sandbox) => {
    atLeast(`SciFact, keywords (FTS5 ${FTS5.scifact})`, await ndcg(sandbox, docs, queries, true), FTS5.scifact - 0.01);
    atLeast("SciFact, hybrid", await ndcg(sandbox, docs, queries, false), FTS5.scifact + 0.02);
  });
}
