import { fork } from "node:child_process";

export interface Launched {
  /** Messages hold typed arrays, so they need the structured clone algorithm. */
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  /** `cause` is for a person: "SIGSEGV", "exit code 1". */
  onExit(listener: (cause: string) => void): void;
  kill(): void;
}

/** Starts the model's process. Its script talks over `process.send`, or over Electron's `process.parentPort`. */
export type Launcher = (script: string, args: string[]) => Launched;

export const forkLauncher: Launcher = (script, args) => {
  const child = fork(script, args, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  // An idle model must not keep a finished command from exiting.
  child.unref();
  child.channel?.unref();
  return {
    // A message that cannot be sent is followed by the exit, which reports it.
    send: (message) => void child.send(message as object, () => {}),
    onMessage: (listener) => void child.on("message", listener),
    onExit: (listener) => {
      child.on("exit", (code, signal) => listener(signal ?? `exit code ${code}`));
      child.on("error", (error) => listener(error.message));
    },
    kill: () => void child.kill("SIGKILL"),
  };
};
