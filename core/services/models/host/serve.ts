// What every model's process does: take jobs, let the urgent one go first, and end with its parent. See ModelProcess
// for the other side.
import { type BirpcReturn, createBirpc } from "birpc";
import { explain, isProblem } from "../../../base/problem.ts";
import type {
  HostFunctions,
  HostOptions,
  ModelOperations,
  ModelRequest,
  ModelResponse,
  ParentFunctions,
} from "../protocol.ts";
import { InvalidRequest, type Pause } from "./step.ts";

export type Tasks = {
  readonly [Kind in keyof ModelOperations]?: (
    order: ModelRequest<Kind>,
    pause: Pause,
    signal: AbortSignal,
  ) => Promise<ModelOperations[Kind]["output"]>;
};

export const hostOptions = JSON.parse(process.argv.at(-1) ?? "") as HostOptions;

const running = new Map<number, AbortController>();
let urgentJob: Promise<unknown> | undefined;
let logged = "";
let lastSign = 0;

/** For the engine's errors. The parent reads stderr, which outlasts a crash. */
export function logError(message: string): void {
  logged ||= message.trim();
  console.error(message.trimEnd());
}

async function perform<Kind extends keyof ModelOperations>(
  tasks: Tasks,
  order: ModelRequest<Kind>,
  alive: () => void,
): Promise<ModelResponse> {
  const control = new AbortController();
  const { signal } = control;
  const pause: Pause = async () => {
    while (!order.urgent && urgentJob) await urgentJob;
    if (signal.aborted || !running.has(order.id)) throw new InvalidRequest("The job was cancelled.");
    if (performance.now() - lastSign < 200) return;
    lastSign = performance.now();
    alive();
  };
  running.set(order.id, control);
  logged = "";
  try {
    const task = tasks[order.kind];
    if (!task) throw new InvalidRequest(`This process cannot ${order.kind}.`);
    return { state: "done", output: await task(order, pause, signal) };
  } catch (error) {
    if (isProblem(error)) return { state: "problem", problem: error.toData() };
    if (error instanceof InvalidRequest) return { state: "bug", message: error.message };
    const detail = logged && ` (${logged.slice(0, 200)})`;
    return { state: "failed", cause: `${explain(error).split("\n")[0]?.replace(/\.$/, "")}${detail}` };
  } finally {
    running.delete(order.id);
  }
}

export function serveModels(tasks: Tasks): BirpcReturn<ParentFunctions, HostFunctions> {
  const functions: HostFunctions = {
    run: (order) => {
      const outcome = perform(tasks, order, () => void parent.alive.asEvent());
      if (order.urgent) urgentJob = outcome.then(() => (urgentJob = undefined));
      return outcome;
    },
    cancel: (id) => running.get(id)?.abort(),
  };
  const parent = createBirpc<ParentFunctions, HostFunctions>(functions, {
    post: (message) => process.send?.(message),
    on: (listener) => process.on("message", listener),
  });
  // The channel closes however the parent ends. An orderly exit would wait for the engine to finish its batch.
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  // Ctrl-C reaches the whole process group, and it is for the parent to cancel the job.
  process.on("SIGINT", () => {});
  return parent;
}
