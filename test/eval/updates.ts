// Files the earlier capture of each pair, then the later, and asks. EVAL_SHOW=1 prints each answer.
import { readFileSync } from "node:fs";
import { isoDay } from "../../core/formats/org/timestamp.ts";

import { join } from "node:path";
import { fold } from "../../core/formats/text/words.ts";
import { readRows } from "../support/judged-notes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { recordedModels } from "./recorded.ts";
import { report, sampled } from "./sample.ts";
import { share } from "./share.ts";

interface Row {
  earlier: { date: string; text: string };
  later: { date: string; text: string };
  relation: "replaces" | "repeats" | "both-hold";
  question: string;
  answer: string;
  stale: string | null;
}

/** Model-written pairs on other subjects, which show whether a gain on the shared ones carries over. */
function ownRows(): Row[] {
  const lines = readFileSync(join(import.meta.dirname, "own-updates.tsv"), "utf8")
    .split("\n")
    .filter(Boolean);
  return lines.map((line, at) => {
    const [relation, earlier = "", later = "", question = "", answer = "", stale] = line.split("\t");
    const on = (month: number) => isoDay(new Date(2026, month, 1 + at));
    return {
      earlier: { date: on(0), text: earlier },
      later: { date: on(4), text: later },
      relation: relation as Row["relation"],
      question,
      answer,
      stale: stale || null,
    };
  });
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const sets = {
    ordinary: readRows<Row>(join(dir, "updates/pairs.jsonl")),
    hard: readRows<Row>(join(dir, "updates/hard-pairs.jsonl")),
    own: ownRows(),
  };
  for (const [name, rows] of Object.entries(sets)) {
    if (process.env.EVAL_SET?.split(",").includes(name) === false) continue;
    // Odd rows were used for development, and even ones kept aside.
    await measure(
      name,
      rows.filter((_, at) => at % 2 === Number(process.env.EVAL_ASIDE === "1")),
      env,
    );
  }
}

async function measure(name: string, rows: Row[], env: Record<string, string | undefined>): Promise<void> {
  let now = new Date();
  // Filing with models takes far longer than asking, and links few pairs.
  let hasModels = process.env.EVAL_FILING === "1";
  const sandbox = await Sandbox.create({
    env: { ...env, MEMEX_SYNC: "off" },
    clock: () => now,
    openModels: (settings) => {
      const models = recordedModels()(settings);
      return {
        ...models,
        chat: async () => (hasModels ? models.chat() : { state: "none" }),
        embedder: async () => (hasModels ? models.embedder() : { state: "none" }),
      };
    },
  });
  try {
    const replaced = new Map<Row, boolean>();
    for (const side of ["earlier", "later"] as const) {
      for (const row of rows.toSorted((a, b) => a[side].date.localeCompare(b[side].date))) {
        now = new Date(`${row[side].date}T12:00`);
        const { filed } = await sandbox.run("note", { text: row[side].text });
        const old = filed.flatMap((fact) =>
          "replaces" in fact && fact.replaces ? `${fact.text} <- ${JSON.stringify(fact.replaces)}` : [],
        );
        if (process.env.EVAL_SHOW) for (const line of old) console.log(`${side} ${row.relation}: ${line}`);
        replaced.set(row, old.length > 0);
      }
    }
    [hasModels, now] = [true, new Date(now.getFullYear(), now.getMonth() + 2, 1)];
    await sandbox.run("index", {});
    const stored = (await sandbox.memex.vault.list()).files.map(({ file }) => sandbox.read(file)).join("\n");
    const outcomes: { row: Row; right: boolean; stale: boolean; cited: boolean; covered: boolean }[] = [];
    for (const row of sampled(rows.filter(({ relation }) => (process.env.EVAL_RELATION ?? relation) === relation))) {
      const { answer, covered, citations } = await sandbox.run("ask", { question: row.question });
      const place = (value: string | null) =>
        covered && value ? fold(answer).indexOf(fold(value)) >>> 0 : 2 ** 32 - 1;
      const [current, stale] = [place(row.answer), place(row.stale)];
      // "It went from 18 to 23" is one fact, which leads with the current value.
      const first = fold(answer.split("\n", 1).join(""));
      const isLater =
        covered && first.includes(fold(row.answer)) && fold(row.later.text).includes(fold(row.stale ?? "\0"));
      const right = isLater || (current < stale && first.includes(fold(row.answer)));
      const cited = citations
        .slice(0, 4)
        .some(({ date, text }) => date === row.later.date && fold(text).includes(fold(row.answer)));
      outcomes.push({ row, right, stale: !isLater && stale < current, cited, covered });
      if (process.env.EVAL_SHOW)
        console.log(
          `${right ? "ok  " : "MISS"} ${cited ? "cited" : "     "} ${row.relation} ${row.question} ${JSON.stringify(answer)}`,
        );
    }
    const of = (relation: string) => outcomes.filter(({ row }) => row.relation === relation);
    report(`${rows.length} ${name} pairs`, {
      "Leads with the current value": share(of("replaces").map(({ right }) => right)),
      "Does not lead with the stale one": share(of("replaces").map(({ stale }) => !stale)),
      "The newer is in four citations": share(of("replaces").map(({ cited }) => cited)),
      "Both hold, and the other does not lead": share(of("both-hold").map(({ right, covered }) => right || !covered)),
      "Both hold, and the asked one leads": share(of("both-hold").map(({ right }) => right)),
      "A repeat is answered": share(of("repeats").map(({ right }) => right)),
      "Both captures are stored": share(
        rows.map(({ earlier, later }) => [earlier, later].every(({ text }) => stored.includes(text))),
      ),
      "Filing linked a replacement": share(of("replaces").map(({ row }) => replaced.get(row) ?? false)),
      "Filing linked two that both hold": share(of("both-hold").map(({ row }) => replaced.get(row) ?? false)),
    });
  } finally {
    await sandbox.remove();
  }
}
