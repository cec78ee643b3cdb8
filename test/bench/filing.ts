// From Enter to filed and committed, with real models and the agent running, less the time spent in the models.
import { setTimeout as sleep } from "node:timers/promises";
import { devModels } from "../../build/dev-models.ts";
import { startAgent } from "../../core/app/agent/start.ts";
import { filingBackground } from "../../core/features/filing/background.ts";
import { historyBackground } from "../../core/features/history/background.ts";
import { openModels } from "../../core/services/models/models.ts";
import type { Availability, Models } from "../../core/base/model-types.ts";
import { syncBackground } from "../../core/features/sync/background.ts";
import { tasksBackground } from "../../core/features/tasks/background.ts";
import { everydayNote, generatedSandbox } from "./generate.ts";
import { percentile, report } from "./measure.ts";

const RUNS = 20;
// Without search, whose backlog of embeddings would take the cores for an hour.
const features = [tasksBackground, filingBackground, historyBackground, syncBackground];

function timed(models: Models, spent: { ms: number }): Models {
  const clocked = async <Result>(call: Promise<Result>): Promise<Result> => {
    const start = performance.now();
    return call.finally(() => (spent.ms += performance.now() - start));
  };
  async function wrap<Model extends object>(role: Promise<Availability<Model>>): Promise<Availability<Model>> {
    const found = await role;
    if (found.state !== "ready") return found;
    const get = (model: Model, key: string | symbol): unknown => {
      const member: unknown = Reflect.get(model, key);
      return typeof member === "function" ? (...args: unknown[]) => clocked(member.apply(model, args)) : member;
    };
    return { ...found, model: new Proxy(found.model, { get }) };
  }
  return { ...models, chat: () => wrap(models.chat()), embedder: () => wrap(models.embedder()) };
}

export async function bench(): Promise<void> {
  const spent = { ms: 0 };
  const box = await generatedSandbox("large", {
    env: await devModels(),
    openModels: (settings) => timed(openModels(settings), spent),
  });
  const agent = startAgent(box.memex, { features });
  try {
    await agent.ready;
    for (let warm = 0; warm < 3; warm++) await box.run("note", { text: everydayNote(RUNS + warm) });
    await sleep(10_000);
    const [ours, theirs]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      await sleep(1000);
      spent.ms = 0;
      const start = performance.now();
      const { filed } = await box.run("note", { text: everydayNote(run) });
      ours.push(performance.now() - start - spent.ms);
      theirs.push(spent.ms);
      if (filed.length === 0 || box.git("status", "--porcelain")) throw new Error("A note is not filed and committed.");
    }
    const [median, p95] = [percentile(ours, 0.5), percentile(ours, 0.95)];
    const figure = `${median.toFixed(0)} ms more (p95 ${p95.toFixed(0)}) than the models' ${percentile(theirs, 0.5).toFixed(0)} ms`;
    report("Enter to filed and committed, large memex, median", figure, "300 ms more", median <= 300);
  } finally {
    await agent.stop();
    await box.remove();
  }
}
