import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { PublishedFile } from "../../../models/catalogue.ts";
import { errorCode, fileProblem, isProblem, Problem } from "../../base/problem.ts";
import { networkFault } from "../web/faults.ts";
import { proxyAwareFetch, type Response } from "../web/fetch.ts";

export interface Download {
  readonly url: string;
  readonly file: PublishedFile;
  readonly path: string;
  readonly signal: AbortSignal;
  /** How long the server may stay silent. */
  readonly stallMs: number;
  /** Sent only once the server has limited requests: it refuses an outdated token even for a public file. */
  readonly token: string | undefined;
  readonly onBytes: (onDisk: number) => void;
  readonly onWait: (seconds: number, onDisk: number) => void;
}

/** The network keeps the file from us, and another try now would not help. */
class Blocked extends Problem {}

/** The server has had too many requests from this address, which a whole office shares. */
class Limited extends Error {
  readonly seconds: number;

  constructor({ headers }: Response) {
    super();
    // Hugging Face sends `RateLimit: "resolvers";r=0;t=55`. Retry-After is seconds or a date.
    const after = /;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? headers.get("retry-after") ?? "";
    const seconds = /^\d+$/.test(after) ? Number(after) : Math.ceil((Date.parse(after) - Date.now()) / 1000);
    this.seconds = Number.isNaN(seconds) ? USUAL_WAIT_S : Math.max(seconds, 0);
  }
}

const ATTEMPTS = 3;
/** Hugging Face counts requests in windows of five minutes. */
const MAX_WAIT_S = 300;
const USUAL_WAIT_S = 60;
export const HF_TOKEN_HINT = "With a Hugging Face token in HF_TOKEN, you get a limit of your own.";
const RESUME = "Try again: the download resumes where it stopped.";

export function sizeOnDisk(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function interrupted(download: Download, cause: string, cure = "Check the connection.", Kind = Problem): Problem {
  const message = `Cannot download ${download.file.name} from ${new URL(download.url).host}: ${cause}.`;
  return new Kind("offline", message, `${cure} ${RESUME}`);
}

function limited({ url, file }: Download, signed: boolean): Problem {
  const message = `Cannot download ${file.name}: ${new URL(url).host} is limiting requests from your network (429).`;
  const own = signed ? "" : ` ${HF_TOKEN_HINT}`;
  return new Blocked("offline", message, `Try again later: the download resumes where it stopped.${own}`);
}

async function append(download: Download, signed: boolean, signal: AbortSignal, heard: () => void): Promise<void> {
  const { url, file, path } = download;
  let size = sizeOnDisk(path);
  const headers = {
    "accept-encoding": "identity",
    ...(size > 0 && { range: `bytes=${size}-` }),
    // fetch drops it at a redirect to another host.
    ...(signed && { authorization: `Bearer ${download.token}` }),
  };
  const response = await proxyAwareFetch(url, { headers, signal });
  if (response.status === 429) throw new Limited(response);
  if (response.status === 401 && signed) {
    const message = `${new URL(url).host} is limiting requests from your network, and refused HF_TOKEN.`;
    throw new Blocked("offline", message, "Renew the token, or unset it and try again later.");
  }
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
async function request(download: Download, signed: boolean): Promise<void> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const stall = setTimeout(abort, download.stallMs);
  download.signal.addEventListener("abort", abort);
  try {
    await append(download, signed, stop.signal, () => stall.refresh());
  } catch (error) {
    download.signal.throwIfAborted();
    if (stop.signal.aborted) throw interrupted(download, "it stopped sending");
    const fault = error instanceof TypeError && networkFault(error, new URL(download.url));
    if (fault) throw interrupted(download, fault.cause, fault.cure, fault.lasting ? Blocked : Problem);
    // Only the code is shown, since fetch's own messages can quote the token.
    if (error instanceof TypeError)
      throw interrupted(download, `the connection failed (${errorCode(error.cause) ?? "no reason was given"})`);
    throw fileProblem(error, "write", download.path);
  } finally {
    clearTimeout(stall);
    download.signal.removeEventListener("abort", abort);
    abort();
  }
}

async function complete(download: Download): Promise<void> {
  let [signed, waits] = [false, 0];
  const wait = async ({ seconds }: Limited): Promise<void> => {
    if (download.token && !signed) return void (signed = true);
    if (seconds > MAX_WAIT_S || ++waits > ATTEMPTS) throw limited(download, signed);
    download.onWait(seconds, sizeOnDisk(download.path));
    await sleep(seconds * 1000, null, { signal: download.signal }).catch(() => {});
  };
  for (let failures = 0, furthest = 0; sizeOnDisk(download.path) < download.file.bytes;) {
    download.signal.throwIfAborted();
    try {
      await request(download, signed);
    } catch (error) {
      if (error instanceof Limited) {
        await wait(error);
        continue;
      }
      // A poor connection that still makes headway is given as many tries as it needs.
      failures = sizeOnDisk(download.path) > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, sizeOnDisk(download.path));
      if (!isProblem(error, "offline") || error instanceof Blocked || failures === ATTEMPTS) throw error;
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
