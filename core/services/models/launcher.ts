import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { onRealNode } from "./node-runtime.ts";

export interface Exit {
  /** False if Node itself could not be started. */
  readonly started: boolean;
  /** For a person: "SIGSEGV", "exit code 1". */
  readonly cause: string;
  /** The end of what the process printed. It may quote a note. */
  readonly stderr: string;
}

export interface Launched {
  readonly pid: number | undefined;
  /** Messages travel as JSON. The two sides may have different V8s, whose structured clones need not agree. */
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: (exit: Exit) => void): void;
  kill(): void;
}

/** Starts the model's process. Its script talks over `process.send`, and ends when that channel closes. */
export type Launcher = (script: string, args: string[], env?: NodeJS.ProcessEnv) => Launched;

const MAX_STDERR_LENGTH = 16_384;

export const nodeLauncher: Launcher = (worker, args, env) => {
  const { executable, script } = onRealNode(worker);
  const child = spawn(executable, [script, ...args], {
    // A fuse keeps NODE_OPTIONS from running code in the app, and that must hold for its child too.
    env: { ...process.env, ...env, NODE_OPTIONS: undefined, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    // It takes effect only while no stream is inherited.
    windowsHide: true,
  });
  let stderr = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-MAX_STDERR_LENGTH)));
  // An idle model must not keep a finished command from exiting.
  for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.unref();
  const exited = new Promise<Exit>((resolve) => {
    child.on("close", (code, signal) => resolve({ started: true, cause: signal ?? `exit code ${code}`, stderr }));
    child.on("error", (error) => resolve({ started: child.pid !== undefined, cause: error.message, stderr }));
  });
  return {
    pid: child.pid,
    // A message that cannot be sent is followed by the exit, which reports it.
    send: (message) => {
      if (child.connected) child.send(message as object, () => {});
    },
    onMessage: (listener) => void child.on("message", listener),
    onExit: (listener) => void exited.then(listener),
    kill: () => void child.kill("SIGKILL"),
  };
};
