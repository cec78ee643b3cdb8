import { mkdirSync, rmSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CATALOGUE,
  type CatalogueModel,
  downloadBytes,
  findModel,
  SUBSTITUTE_CHAT_MODELS,
} from "../../../models/catalogue.ts";
import { advise } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import { fileProblem, isProblem, Problem } from "../../base/problem.ts";
import { renameFile } from "../../base/file-operations.ts";
import { startThread } from "../../base/threads.ts";
import { tryLock } from "../../vault/lock.ts";
import type { Conversion } from "./convert/convert.worker.ts";
import { download, sizeOnDisk } from "./download.ts";
import { installedPath, isInstalled } from "./installed.ts";
import { formatBytes } from "./sizes.ts";

export interface PullOptions {
  /** A mirror of huggingface.co; by default `HF_ENDPOINT`, as for Hugging Face's own clients. */
  readonly endpoint?: string;
  readonly stallMs?: number;
}

// A download must not take the room that the user's notes need.
const SPARE_BYTES = 200e6;

export function catalogueModel(name: string): CatalogueModel {
  const model = findModel(name);
  if (model) return model;
  const names = CATALOGUE.map((known) => known.name).join(", ");
  throw new Problem("usage", `The catalogue has no model named "${name}".`, `Choose from ${names}.`);
}

function needsConversion(model: CatalogueModel): boolean {
  return !model.files[0].name.endsWith(".gguf");
}

/** What to offer in place of a model whose download was refused: never a larger download. */
export function smallerModels(model: CatalogueModel): string[] {
  const isSmaller = (other?: CatalogueModel): boolean => !!other && downloadBytes(other) < downloadBytes(model);
  return model.role === "chat" ? SUBSTITUTE_CHAT_MODELS.filter((name) => isSmaller(findModel(name))) : [];
}

function refusal(model: CatalogueModel, cause: string): Problem {
  const others = smallerModels(model);
  const [first] = others;
  const cure = first
    ? advise(
        "choose-model",
        `Use another model instead, ${others.join(" or else ")}: run \`memex model use ${first}\`, then \`memex model pull\`.`,
      )
    : "Try another network, or set HF_ENDPOINT to a mirror.";
  return new Problem("model-refused", `The download of ${model.name} was refused: ${cause}.`, cure);
}

function checkSpace(model: CatalogueModel, folder: string, modelsDir: string): void {
  const present = model.files.reduce((sum, file) => sum + sizeOnDisk(join(folder, file.name)), 0);
  const needed = downloadBytes(model) - present + (needsConversion(model) ? model.installedBytes : 0) + SPARE_BYTES;
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network file systems report no size at all.
  if (blocks === 0 || bavail * bsize >= needed) return;
  const message = `${model.name} needs ${formatBytes(needed)} in ${modelsDir}, which has ${formatBytes(bavail * bsize)} free.`;
  throw new Problem("disk-full", message, "Free some space, or set MEMEX_MODELS_DIR to another disk.");
}

/** Reports bytes at most ten times a second, and always the end. */
function reporter(job: Job, label: string, total: number): (done: number) => void {
  let last = -Infinity;
  return (done) => {
    if (done < total && performance.now() - last < 100) return;
    last = performance.now();
    job.progress({ label, done, total, unit: "bytes" });
  };
}

/** Where models are downloaded from. */
export function hubAddress(chosen = process.env.HF_ENDPOINT || "https://huggingface.co"): string {
  const endpoint = chosen.replace(/\/+$/, "");
  if (/^https?:\/\//i.test(endpoint) && URL.canParse(endpoint)) return endpoint;
  throw new Problem("bad-setting", `HF_ENDPOINT is "${endpoint}", which is not valid.`, "Use an http(s) address.");
}

export function fileAddress(hub: string, { repository, revision }: CatalogueModel, file: string): string {
  return `${hub}/${repository}/resolve/${revision}/${file}`;
}

async function fetchFiles(model: CatalogueModel, folder: string, job: Job, options: PullOptions): Promise<void> {
  const endpoint = hubAddress(options.endpoint);
  const report = reporter(job, `Downloading ${model.name}`, downloadBytes(model));
  let finished = 0;
  // Small files go first, so that a refusal of any comes before the long wait.
  for (const file of model.files.toReversed()) {
    mkdirSync(dirname(join(folder, file.name)), { recursive: true, mode: 0o700 });
    await download({
      url: fileAddress(endpoint, model, file.name),
      file,
      path: join(folder, file.name),
      signal: job.signal,
      stallMs: options.stallMs ?? 120_000,
      token: process.env.HF_TOKEN?.trim(),
      onBytes: (bytes) => report(finished + bytes),
      onWait: (seconds, done) =>
        job.progress({
          label: `Waiting ${seconds} s for ${new URL(endpoint).host}, which limits requests`,
          done: finished + done,
          total: downloadBytes(model),
          unit: "bytes",
        }),
    });
    finished += file.bytes;
  }
}

async function convert(model: CatalogueModel, folder: string, out: string, job: Job): Promise<void> {
  job.signal.throwIfAborted();
  const report = reporter(job, `Converting ${model.name}`, model.installedBytes);
  const workerData: Conversion = { folder, out, name: model.repository.replace(/^.*\//, "") };
  const worker = startThread("convert", workerData);
  const stop = (): void => void worker.terminate();
  job.signal.addEventListener("abort", stop);
  worker.on("message", (share: number) => report(Math.round(share * model.installedBytes)));
  const code = await new Promise((resolve, reject) => worker.on("exit", resolve).on("error", reject)).finally(() =>
    job.signal.removeEventListener("abort", stop),
  );
  job.signal.throwIfAborted();
  if (code !== 0) throw new Error(`The conversion of ${model.name} stopped early.`);
}

async function install(model: CatalogueModel, modelsDir: string, job: Job, options: PullOptions): Promise<void> {
  // Another process may have finished just before the lock came free.
  if (isInstalled(model, modelsDir)) return;
  const folder = join(modelsDir, `${model.name}.partial`);
  const converted = join(folder, "converted.gguf");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    rmSync(converted, { force: true });
    checkSpace(model, folder, modelsDir);
    await fetchFiles(model, folder, job, options);
    if (needsConversion(model)) await convert(model, folder, converted, job);
    renameFile(needsConversion(model) ? converted : join(folder, model.files[0].name), installedPath(model, modelsDir));
  } finally {
    const resumable = model.files.some((file) => sizeOnDisk(join(folder, file.name)) > 0);
    rmSync(resumable && !isInstalled(model, modelsDir) ? converted : folder, { recursive: true, force: true });
  }
}

/**
 * Installs a catalogue model unless it is there and whole, and returns its path. The GGUF appears all at once; a
 * stopped pull resumes. A second process that wants the same model waits for the first.
 */
export async function pullModel(
  wanted: string | CatalogueModel,
  modelsDir: string,
  job: Job,
  options: PullOptions = {},
): Promise<string> {
  const model = typeof wanted === "string" ? catalogueModel(wanted) : wanted;
  try {
    while (!isInstalled(model, modelsDir)) {
      job.signal.throwIfAborted();
      const release = tryLock(modelsDir, model.name);
      if (release) {
        await install(model, modelsDir, job, options).finally(release);
        break;
      }
      job.progress({ label: `Waiting for another download of ${model.name}` });
      await sleep(200);
    }
    return installedPath(model, modelsDir);
  } catch (error) {
    throw isProblem(error, "model-refused") ? refusal(model, error.message) : fileProblem(error, "write", modelsDir);
  }
}
