// Half-remembered questions on one person's real logs. EVAL_PLAIN=1 gives them to one plain prompt instead of Ask.
import { join } from "node:path";
import { readRows, withIndexed } from "../support/judged-notes.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { openPlain } from "./plain.ts";
import { recordedModels, showWork, type Work } from "./recorded.ts";
import { report, sampled } from "./sample.ts";
import { share } from "./share.ts";

interface Row {
  id: string;
  person: string;
  kind: string;
  question: string;
  keys: string[][];
  files: string[];
}

interface Reply {
  covered: boolean;
  answer: string;
  citations: readonly { file: string; text: string; matchLine?: number }[];
}

const LONGEST_ANSWER = 900;
/** What the plain prompt's context holds, in characters. */
const PLAIN_LOGS = 8000;

function shareOfKeys({ keys }: Row, text: string): number {
  const has = (group: string[]): boolean => group.some((key) => text.toLowerCase().includes(key));
  return keys.filter(has).length / (keys.length || 1);
}

/** A list scores its share of the keys, and any other answer needs them all. */
function scoreOf(row: Row, text: string): number {
  return row.kind === "list" ? shareOfKeys(row, text) : Number(shareOfKeys(row, text) === 1);
}

/** The best logs, whole, in one prompt. */
async function askPlainly(
  sandbox: Sandbox,
  plain: Awaited<ReturnType<typeof openPlain>>,
  question: string,
): Promise<Reply> {
  const { hits } = await sandbox.run("search", { query: question, limit: 20 });
  let room = PLAIN_LOGS;
  const citations = [...new Set(hits.map(({ file }) => file))]
    .slice(0, 3)
    .map((file) => ({ file, text: sandbox.read(file).slice(0, PLAIN_LOGS) }))
    .filter(({ text }) => (room -= text.length) >= 0);
  const answer = await plain.answer(citations.map(({ file, text }) => `${file}\n${text}`).join("\n\n"), question);
  return { covered: answer !== "", answer, citations };
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const docs = readRows<{ person: string; file: string; text: string }>(join(dir, "own-notes/docs.jsonl"));
  const person = [...new Set(docs.map((doc) => doc.person))].sort()[Number(process.env.EVAL_ASIDE === "1")];
  const files = Object.fromEntries(docs.filter((doc) => doc.person === person).map(({ file, text }) => [file, text]));
  const rows = sampled(readRows<Row>(join(dir, "own-notes/ask.jsonl")).filter((row) => row.person === person));
  const lastDay = /\d{4}-\d\d-\d\d/.exec(Object.keys(files).sort().at(-1) ?? "")?.[0];
  const now = new Date(new Date(`${lastDay}T12:00`).getTime() + 30 * 86_400_000);
  const work: Work = new Map();
  const plain = process.env.EVAL_PLAIN === "1" ? await openPlain(env) : null;
  const outcomes: { row: Row; given: boolean; score: number; misleads: boolean; evidence: number; seconds: number }[] =
    [];
  await withIndexed({ files, env, clock: () => now, openModels: recordedModels(work) }, async (sandbox) => {
    for (const row of rows) {
      const started = performance.now();
      const { covered, answer, citations } = plain
        ? await askPlainly(sandbox, plain, row.question)
        : await sandbox.run("ask", { question: row.question });
      const seconds = (performance.now() - started) / 1000;
      const said = covered ? answer : "";
      const first = citations.slice(0, 3).filter(({ file }) => row.files.includes(file));
      // A date is in the name of its log.
      const evidence = scoreOf(row, [said, ...first.map(({ file, text }) => `${file} ${text}`)].join("\n"));
      const score = said.length <= LONGEST_ANSWER ? scoreOf(row, said) : 0;
      const misleads = covered && shareOfKeys(row, said) === 0;
      outcomes.push({ row, given: covered, score, misleads, evidence, seconds });
      if (!process.env.EVAL_SHOW) continue;
      const verdict = misleads ? "MISLEADS" : covered ? `right ${score.toFixed(2)}` : "no answer";
      const source = `${citations[0]?.file}:${citations[0]?.matchLine ?? 1}`;
      console.log(
        `${row.id} | ${verdict} | evidence ${evidence.toFixed(2)} | ${seconds.toFixed(0)} s | ${source} | ${row.question}`,
      );
      console.log(`    ${JSON.stringify(answer)}`);
    }
  });
  await plain?.close();
  const answerable = outcomes.filter(({ row }) => row.kind !== "absent");
  const mean = (values: number[]): string => (values.reduce((a, b) => a + b, 0) / values.length).toFixed(2);
  report(`${person}: ${answerable.length} answerable questions of ${rows.length}`, {
    "Evidence in the first three": mean(answerable.map(({ evidence }) => evidence)),
    "The answer is right": mean(answerable.map(({ score }) => score)),
    "Given, and not misleading": share(outcomes.filter(({ given }) => given).map(({ misleads }) => !misleads)),
    "Unanswerable, and not answered": share(
      outcomes.filter(({ row }) => row.kind === "absent").map(({ given }) => !given),
    ),
    "Seconds a question, unless replayed": mean(outcomes.map(({ seconds }) => seconds)),
  });
  showWork(work, rows.length, "question");
}
