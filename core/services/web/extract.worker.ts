// A thread that reads one page, so that a huge or hostile one can be given up on.
import { parentPort, workerData } from "node:worker_threads";
import { extract, type Page } from "./extract.ts";

parentPort?.postMessage(extract(workerData as Page));
