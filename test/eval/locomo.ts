// Asks about months of conversations, one memex a person and one log a day. EVAL_SHOW=1 prints each answer.
import { join } from "node:path";
import { casual } from "chrono-node/en";
import type { Answer } from "../../core/features/ask/answer.ts";
import { isoDay } from "../../core/formats/org/timestamp.ts";
import { coverage } from "../../core/formats/text/similarity.ts";
import { termsOf } from "../../core/formats/text/terms.ts";
import { readRows } from "../support/judged-notes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { recordedModels } from "./recorded.ts";
import { report, sampled } from "./sample.ts";
import { share } from "./share.ts";

interface Log {
  person: string;
  date: string;
  time: string;
  turns: { speaker: string; text: string }[];
}

interface Row {
  person: string;
  question: string;
  kind: string;
  answers?: (string | number)[];
  when?: unknown;
}

const KINDS = {
  single: "Answer in one note",
  multi: "Answer across several",
  temporal: "When",
  adversarial: "False premise declined",
};

function filesOf(logs: readonly Log[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const { date, time, turns } of logs) {
    const lines = turns.map(({ speaker, text }) => `${speaker}: ${text.replaceAll(/\s+/g, " ")}\n`);
    files[`daily/${date}.org`] = `${files[`daily/${date}.org`] ?? ""}* ${time} Conversation\n${lines.join("")}`;
  }
  return files;
}

/** An answer of at most 450 characters is right if it has most of the telling words of the one given, or its date. */
function isRight({ kind, answers = [], when }: Row, { covered, answer }: Answer): boolean {
  if (kind === "adversarial") return !covered;
  if (!covered || answer.length > 450) return false;
  const [from, to = from] = JSON.stringify(when ?? "").match(/\d{4}-\d\d-\d\d/g) ?? [];
  if (kind === "temporal" && from && to) {
    const [first] = casual.parse(answer).filter(({ start }) => start.isCertain("year") && /\d{4}/.test(answer));
    const day = first ? isoDay(first.start.date()) : /\b(?:19|20)\d\d\b/.exec(answer)?.[0];
    const length = !first ? 4 : first.start.isCertain("day") ? 10 : 7;
    const isCoarser = (length === 7 && to.slice(8) < "28") || (length === 4 && !to.endsWith("12-31"));
    return (
      !!day &&
      !isCoarser &&
      day.slice(0, length) >= from.slice(0, length) &&
      day.slice(0, length) <= to.slice(0, length)
    );
  }
  const words = (text: string) => new Set([...termsOf(text), ...(text.match(/\d+/g) ?? [])]);
  return answers.some((gold) => coverage(words(String(gold)), words(answer)) >= (kind === "multi" ? 0.75 : 0.5));
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const logs = readRows<Log>(join(dir, "memory-locomo/logs.jsonl"));
  const all = readRows<Row>(join(dir, "memory-locomo/ask.jsonl"));
  const rows = Object.keys(KINDS).flatMap((kind) => sampled(all.filter((row) => row.kind === kind)));
  const right = new Map<Row, boolean>();
  for (const person of new Set(rows.map((row) => row.person))) {
    const files = filesOf(logs.filter((log) => log.person === person));
    const sandbox = await Sandbox.create({ env: { ...env, MEMEX_SYNC: "off" }, files, openModels: recordedModels() });
    try {
      await sandbox.run("index", {});
      for (const row of rows.filter((one) => one.person === person)) {
        const answer = await sandbox.run("ask", { question: row.question });
        right.set(row, isRight(row, answer));
        const shown = [
          right.get(row) ? "ok  " : "MISS",
          row.kind,
          row.question,
          row.answers,
          answer.kind,
          answer.answer,
        ];
        if (process.env.EVAL_SHOW) console.log(shown.join(" | ").replaceAll("\n", " / "));
      }
    } finally {
      await sandbox.remove();
    }
  }
  const figure = (kind: string) => share(rows.filter((row) => row.kind === kind).map((row) => right.get(row) ?? false));
  report(
    `${rows.length} questions`,
    Object.fromEntries(Object.entries(KINDS).map(([kind, name]) => [name, figure(kind)])),
  );
}
