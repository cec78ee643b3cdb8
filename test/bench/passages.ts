// From a question to its passages at 10,000 files. The embedder is real for questions; the notes get random vectors.
import { devModels } from "../../build/dev-models.ts";
import { startAgent } from "../../core/app/agent/start.ts";
import { createJob } from "../../core/base/job.ts";
import { centre } from "../../core/formats/text/vectors.ts";
import { searchBackground } from "../../core/features/search/background.ts";
import { indexOf } from "../../core/services/search/index-thread.ts";
import { plainQuery } from "../../core/services/search/query.ts";
import { retrieve } from "../../core/services/search/retrieve.ts";
import { vectorPath } from "../../core/services/search/vector-cache.ts";
import { VectorFile, vectorKey } from "../../core/services/search/vector-file.ts";
import { Sandbox } from "../support/sandbox.ts";
import { generateMemex, Prose } from "./generate.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";

export async function bench(): Promise<void> {
  const box = await Sandbox.create({ env: await devModels() });
  const { memex } = box;
  generateMemex(box.dir, "large");
  const found = await memex.models.embedder();
  if (found.state !== "ready") throw new Error("The embedder is missing.");
  const prose = new Prose(3);
  const [sample = new Float32Array()] = await found.model.embed(["A sample."]);
  const vectors = Array.from({ length: 5000 }, () => centre([sample.map(() => prose.random() - 0.5)]));
  const path = vectorPath(memex, found.model);
  const { texts } = await indexOf(memex).call("backlog", path, 1e6);
  for (let from = 0; from < texts.length; from += vectors.length)
    new VectorFile(path).append(
      texts.slice(from, from + vectors.length).map((text, at) => [vectorKey(text), vectors[at]!]),
    );

  const agent = startAgent(memex, { features: [searchBackground] });
  await agent.ready;
  const ask = async (): Promise<void> => {
    const { passages, meaning } = await retrieve(memex, { query: plainQuery(prose.words(10)), limit: 40 }, createJob());
    if (!meaning || passages.length === 0) throw new Error("Meaning did not count.");
  };
  const [first = NaN] = await timeRuns(1, ask);
  note(`The first question, which loads ${texts.length} vectors`, `${first.toFixed(0)} ms`);
  const samples = await timeRuns(20, ask);
  const p95 = percentile(samples, 0.95);
  const figure = `${p95.toFixed(0)} ms; median ${percentile(samples, 0.5).toFixed(0)} ms`;
  report("A question's 40 best passages, slowest of 20", figure, "1 s", p95 <= 1000);
  await agent.stop();
  await box.remove();
}
