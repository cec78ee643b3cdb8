// What the user and the log are told when the model's process fails.
import { basename } from "node:path";
import { advise, type Sentences } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import type { Exit } from "./launcher.ts";
import { availableMemory, isOutOfMemory, memoryFor } from "./memory.ts";
import { formatBytes } from "./sizes.ts";

const MAX_LOG_LINES = 12;
const MAX_LINE_LENGTH = 240;
/** llama.cpp starts a line with its function or source file. The rest are the C++ runtime's, V8's and the loader's. */
const NATIVE_LINE =
  /^(?:(?:llama|ggml|gguf|alloc|load|graph|sched|state)_\w+(?=:)|\S+\.(?:cpp|c|h|cu|m):\d+(?=:)|terminate called|what\(\)(?=: +(?:std|vk)::)|FATAL ERROR|CUDA error)/;
/** These parts of llama.cpp quote their input when they fail. */
const MAY_QUOTE = /grammar|token|vocab|unicode|piece|pars|template|jinja|sampl/i;

/** The last lines that llama.cpp printed, less any that could hold a word of a note. */
export function loggableLines(stderr: string): string[] {
  return stderr
    .split("\n")
    .map((line) => line.trim())
    .flatMap((line) => {
      const source = NATIVE_LINE.exec(line)?.[0];
      if (!source) return [];
      return MAY_QUOTE.test(line) ? `${source}: (left out)` : line.slice(0, MAX_LINE_LENGTH);
    })
    .slice(-MAX_LOG_LINES);
}

const SEE_MODELS = advise("list-models", "See `memex model list`.");

function cureFor(gguf: string, cause: string, exit: Exit | undefined): Sentences {
  if (exit?.started === false) return "Reinstall Memex or, in a checkout, run `npm start` again.";
  const [needed, available] = [memoryFor(gguf), availableMemory()];
  const isShort = available < needed;
  // Linux ends a process with SIGKILL when memory runs out, but so does a person.
  if (isOutOfMemory(`${cause}\n${exit?.stderr ?? ""}`) || (exit?.cause === "SIGKILL" && isShort)) {
    const figures = isShort ? `: it needs about ${formatBytes(needed)}, and ${formatBytes(available)} is free` : "";
    return [`Memory ran out${figures}. Close other programs, or choose a smaller model.`, SEE_MODELS];
  }
  return ["Try again. If it repeats, report it with the log, and choose another model.", SEE_MODELS];
}

export function modelFailure(gguf: string, cause: string, exit: Exit | undefined): Problem {
  const message = `The model ${basename(gguf, ".gguf")} failed: ${cause}.`;
  return new Problem("model-failed", message, cureFor(gguf, cause, exit));
}
