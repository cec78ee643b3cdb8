import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer } from "../../core/features/ask/answer.ts";
import { report } from "../bench/measure.ts";
import { type Doc, filesOf, readRows, withIndexed } from "../support/judged-notes.ts";
import { recordedModels } from "./recorded.ts";
import { sampled } from "./sample.ts";

interface Row {
  question: string;
  kind: string;
  answers: string[];
}

interface AskSet {
  name: string;
  files: Record<string, string>;
  rows: Row[];
}

const TARGETS: Record<string, number> = { answerable: 0.8, withheld_article: 0.98, withheld_paragraph: 0.75 };

function squad(dir: string): AskSet {
  const files = filesOf(readRows<Doc>(join(dir, "ask-squad2", "docs.jsonl")));
  return { name: "SQuAD 2.0", files, rows: readRows<Row>(join(dir, "ask-squad2", "ask.jsonl")) };
}

/** A third of the paragraphs are withheld, and every fourth question is asked. */
function xquad(dir: string, language: string): AskSet {
  const docs = readRows<Doc>(join(dir, "retrieval-xquad", `docs.${language}.jsonl`)).filter((_, at) => at % 3 !== 0);
  const queries = readRows<{ text: string; relevant: string[]; answers: string[] }>(
    join(dir, "retrieval-xquad", `queries.${language}.jsonl`),
  );
  const rows = queries
    .filter((_, at) => at % 4 === 0)
    .map(({ text, relevant, answers }) => ({
      question: text,
      answers,
      kind: docs.some(({ id }) => relevant.includes(id)) ? "answerable" : "withheld_paragraph",
    }));
  return { name: `XQuAD ${language}`, files: filesOf(docs), rows };
}

function facts(): AskSet[] {
  const parts = readFileSync(new URL("ask-facts.txt", import.meta.url), "utf8")
    .split(/^= /m)
    .slice(1);
  return parts.map((part) => {
    const [language, ...lines] = part.split("\n");
    const rows = lines.flatMap((line, at): Row[] => {
      if (line.startsWith("!")) return [{ question: line.slice(2), kind: "absent", answers: [] }];
      const fact = lines.slice(0, at).findLast((other) => other.startsWith("-")) ?? "";
      return line.startsWith("?") ? [{ question: line.slice(2), kind: "answerable", answers: [fact.slice(2)] }] : [];
    });
    const notes = lines.filter((line) => /^[-*]/.test(line)).join("\n");
    return { name: `Terse facts, ${language}`, files: { "notes/notes.org": `${notes}\n` }, rows };
  });
}

function askSets(dir: string): AskSet[] {
  return [squad(dir), ...facts(), xquad(dir, "de")];
}

function isRight({ kind, answers }: Row, { covered, answer }: Answer): boolean {
  if (kind !== "answerable") return !covered;
  return covered && answer.length <= 400 && answers.some((one) => answer.toLowerCase().includes(one.toLowerCase()));
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  let [quotes, verbatim] = [0, 0];
  for (const { name, files, rows } of askSets(dir)) {
    if (process.env.EVAL_SET && !name.startsWith(process.env.EVAL_SET)) continue;
    const marks = new Map<string, boolean[]>();
    await withIndexed({ files, env, openModels: recordedModels() }, async (sandbox) => {
      for (const row of sampled(rows)) {
        const result = await sandbox.run("ask", { question: row.question });
        if (process.env.EVAL_SHOW && !isRight(row, result))
          console.log(
            `${row.kind} ${row.question} ${JSON.stringify([row.answers[0], result.covered && result.answer])}`,
          );
        marks.set(row.kind, [...(marks.get(row.kind) ?? []), isRight(row, result)]);
        quotes += result.citations.length;
        verbatim += result.citations.filter(({ file, quote }) => sandbox.read(file).includes(quote)).length;
      }
    });
    for (const [kind, all] of marks) {
      const share = all.filter(Boolean).length / all.length;
      const measure = `${name}, ${kind === "answerable" ? "answered rightly" : `"not covered" for ${kind}`}`;
      const figure = `${share.toFixed(3)} of ${all.length}`;
      const target = name.startsWith("SQuAD") ? TARGETS[kind] : undefined;
      if (target) report(measure, figure, String(target), share >= target);
      else console.log(`        ${measure}: ${figure}`);
    }
  }
  report("Verbatim quotes", `${verbatim} of ${quotes}`, "all", verbatim === quotes);
}
