import { readFileSync } from "node:fs";
import { uptime } from "node:os";
import { errorCode } from "../base/problem.ts";

/** The fields of /proc/PID/stat after the command's name; null where there is no such file. */
function linuxStat(pid: number): string[] | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return null;
  }
}

export function isAlive(pid: number): boolean {
  if (!Number.isSafeInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
  return linuxStat(pid)?.[0] !== "Z";
}

/** Tells a process from a later one with the same id. It is `0` where the system does not say. */
export function startTimeOf(pid: number): string {
  return linuxStat(pid)?.[19] ?? "0";
}

/** In milliseconds since 1970. */
export function bootTime(): number {
  return Date.now() - uptime() * 1000;
}
