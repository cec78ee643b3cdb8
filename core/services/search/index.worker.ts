// The thread that holds the search index, so that neither building nor querying it delays a hotkey.
import { parentPort, workerData } from "node:worker_threads";
import { lowerPriority } from "../../base/priority.ts";
import { explain, isProblem } from "../../base/problem.ts";
import type { Call, Message } from "./index-thread.ts";
import { IndexService, type IndexSetup } from "./service.ts";

function post(message: Message): void {
  parentPort?.postMessage(message);
}

lowerPriority();
const service = new IndexService(workerData as IndexSetup, (progress) => post({ progress }));

async function answer({ id, method, args }: Call): Promise<void> {
  try {
    post({ id, value: await Reflect.apply(service[method], service, args) });
  } catch (error) {
    const problem = isProblem(error) ? error.toData() : null;
    post({ id, problem, bug: error instanceof Error ? (error.stack ?? "") : explain(error) });
  }
}

parentPort?.on("message", (call: Call) => void answer(call));
