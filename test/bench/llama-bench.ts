import { execFileSync } from "node:child_process";
import { llamaProgram } from "../support/llama-server.ts";
import { percentile } from "./measure.ts";

/** Tokens a second, as llama.cpp's own benchmark measures them: the median of three runs. */
export function llamaBench(
  gguf: string,
  threads: number,
  tokens: { prompt: number; generated: number },
): { prompt: number; generation: number } {
  const args = [
    "-m",
    gguf,
    "-t",
    `${threads}`,
    "-p",
    `${tokens.prompt}`,
    "-n",
    `${tokens.generated}`,
    "-r",
    "3",
    "-o",
    "json",
  ];
  const rows = JSON.parse(execFileSync(llamaProgram("llama-bench"), args, { encoding: "utf8", stdio: "pipe" })) as {
    samples_ts: number[];
  }[];
  const [prompt = NaN, generation = NaN] = rows.map(({ samples_ts }) => percentile(samples_ts, 0.5));
  return { prompt, generation };
}
