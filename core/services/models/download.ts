import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { PublishedFile } from "../../../models/catalogue.ts";
import { errorCode, fileProblem, isProblem, Problem } from "../../base/problem.ts";

export interface Download {
  readonly url: string;
  readonly file: PublishedFile;
  readonly path: string;
  readonly signal: AbortSignal;
  /** How long the server may stay silent. */
  readonly stallMs: number;
  readonly onBytes: (onDisk: number) => void;
}

const ATTEMPTS = 3;
const RESUME = "Try again: the download resumes where it stopped.";

export function sizeOnDisk(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function interrupted(download: Download, cause: string): Problem {
  const message = `Cannot download ${download.file.name} from ${new URL(download.url).host}: ${cause}.`;
  return new Problem("offline", message, `Check the connection. ${RESUME}`);
}

async function append(download: Download, signal: AbortSignal, heard: () => void): Promise<void> {
  const { url, file, path } = download;
  let size = sizeOnDisk(path);
  const headers = { "accept-encoding": "identity", ...(size > 0 && { range: `bytes=${size}-` }) };
  const response = await fetch(url, { headers, signal });
  if ([401, 403, 404, 410, 451].includes(response.status)) {
    throw new Problem("model-refused", `${new URL(url).host} answered ${response.status}`, "");
  }
  const from = Number(/^bytes (\d+)-/.exec(response.headers.get("content-range") ?? "")?.[1] ?? 0);
  if (response.status === 416 || (response.ok && from !== size)) {
    await rm(path, { force: true });
    size = 0;
  }
  if (!response.ok || !response.body || from !== size) throw interrupted(download, `it answered ${response.status}`);
  const handle = await open(path, "a", 0o600);
  try {
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      await handle.writeFile(chunk);
      size += chunk.length;
      heard();
      download.onBytes(Math.min(size, file.bytes));
      // The checksum refuses an overlong file; stopping here spares the disk.
      if (size > file.bytes) break;
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
  if (size < file.bytes) throw interrupted(download, "the file ended early");
}

/** One request for the rest of the file. Network faults become an `offline` Problem. */
async function request(download: Download): Promise<void> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const stall = setTimeout(abort, download.stallMs);
  download.signal.addEventListener("abort", abort);
  try {
    await append(download, stop.signal, () => stall.refresh());
  } catch (error) {
    download.signal.throwIfAborted();
    if (stop.signal.aborted) throw interrupted(download, "it stopped sending");
    if (error instanceof TypeError)
      throw interrupted(download, `the connection failed (${errorCode(error.cause) ?? error.message})`);
    throw fileProblem(error, "write", download.path);
  } finally {
    clearTimeout(stall);
    download.signal.removeEventListener("abort", abort);
    abort();
  }
}

async function complete(download: Download): Promise<void> {
  for (let failures = 0, furthest = 0; sizeOnDisk(download.path) < download.file.bytes;) {
    download.signal.throwIfAborted();
    try {
      await request(download);
    } catch (error) {
      // A poor connection that still makes headway is given as many tries as it needs.
      failures = sizeOnDisk(download.path) > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, sizeOnDisk(download.path));
      if (!isProblem(error, "offline") || failures === ATTEMPTS) throw error;
      await sleep(Math.min(failures * 1000, download.stallMs));
    }
  }
}

async function sha256(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    signal.throwIfAborted();
    hash.update(chunk as Buffer);
  }
  return hash.digest("hex");
}

/** Brings `path` to the published bytes, going on from whatever is there. A file that fails its checksum is removed. */
export async function download(job: Download): Promise<void> {
  const resumed = sizeOnDisk(job.path) > 0;
  await complete(job);
  job.onBytes(job.file.bytes);
  if ((await sha256(job.path, job.signal)) === job.file.sha256) return;
  await rm(job.path);
  // The fault may lie in the part kept from an earlier run.
  if (resumed) return download(job);
  const message = `${job.file.name} from ${new URL(job.url).host} does not match its SHA-256, so it was deleted.`;
  throw new Problem(
    "bad-checksum",
    message,
    "Try again; if it repeats, something on the network is changing the file.",
  );
}
