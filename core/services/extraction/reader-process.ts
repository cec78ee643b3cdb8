import { type ChildProcess, spawn } from "node:child_process";
import { workerFile } from "../../base/package-files.ts";
import { Problem } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import type { Reply, Request } from "./protocol.ts";
import type { DocumentText } from "./text-cache.ts";

/** For one picture or page. It is long, as the process gives way to all else that the computer does. */
const TIMEOUT_MS = 180_000;
const IDLE_MS = 3000;

/** The next message; null if the process ends first. */
function nextReply(child: ChildProcess, signal: AbortSignal): Promise<Reply | null> {
  return new Promise((resolve) => {
    const stop = (): void => void child.kill("SIGKILL");
    const timer = setTimeout(stop, TIMEOUT_MS);
    const settle = (reply: Reply | null): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      child.off("message", settle).off("exit", ended).off("error", ended);
      resolve(reply);
    };
    const ended = (): void => settle(null);
    signal.addEventListener("abort", stop);
    child.on("message", settle).on("exit", ended).on("error", ended);
  });
}

/** The main thread's side of `document-text.worker.ts`, which is started on demand and ended when idle. */
export class ReaderProcess {
  private readonly queue = new SerialQueue();
  private readonly closing = new AbortController();
  private child: ChildProcess | null = null;
  private idle: NodeJS.Timeout | undefined;

  /** Null if the process crashed or ran out of time on it. */
  read(request: Request, cancel: AbortSignal): Promise<DocumentText | null> {
    const signal = AbortSignal.any([cancel, this.closing.signal]);
    return this.queue.run(async () => {
      signal.throwIfAborted();
      clearTimeout(this.idle);
      const child = this.child?.connected ? this.child : await this.start(signal);
      child.send(request, () => {});
      const reply = await nextReply(child, signal);
      if (reply) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
      else this.stop();
      signal.throwIfAborted();
      return reply === "ready" ? null : reply;
    });
  }

  close(): void {
    this.closing.abort();
    this.stop();
  }

  private stop(): void {
    clearTimeout(this.idle);
    this.child?.kill("SIGKILL");
    this.child = null;
  }

  /** WebAssembly does not use Electron's allocator, so the app's own binary serves, and can read its asar. */
  private async start(signal: AbortSignal): Promise<ChildProcess> {
    const child = spawn(process.execPath, [workerFile("document-text")], {
      env: { ...process.env, NODE_OPTIONS: undefined, ELECTRON_RUN_AS_NODE: "1" },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      windowsHide: true,
    });
    this.child = child;
    // An idle reader must not keep a finished command from exiting. While it works, the timeout's timer does.
    for (const handle of [child, child.channel]) handle?.unref();
    if (await nextReply(child, signal)) return child;
    this.stop();
    signal.throwIfAborted();
    throw new Problem("index-failed", "The reader of pictures and PDFs did not start.", "Install Memex again.");
  }
}
