import { utilityProcess } from "electron";
import type { Launcher } from "../core/services/models/launcher.ts";

export const utilityLauncher: Launcher = (script, args) => {
  const child = utilityProcess.fork(script, args, { serviceName: "Memex model", stdio: "ignore" });
  // `kill` does nothing until the process has started, and its SIGTERM would wait for llama.cpp's batch.
  const kill = (): void => {
    if (child.pid === undefined) return void child.once("spawn", kill);
    try {
      process.kill(child.pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  };
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => void child.on("message", listener),
    onExit: (listener) => void child.on("exit", (code) => listener(`exit code ${code}`)),
    kill,
  };
};
