import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { uptime } from "node:os";
import { errorCode } from "../base/problem.ts";

/** The unit of times in /proc. */
const TICK_MS = 10;
/** `ps` gives whole seconds. */
const GRAIN_MS = 2000;
/** Asking the system takes a program's start, which on Windows is half a second. So it is done late and seldom. */
const ASK_AFTER_MS = 10_000;
const ASK_AGAIN_MS = 5 * 60_000;

const asked = new Map<number, { at: number; started: number | null }>();

function fromProc(file: string): string | null {
  try {
    return process.platform === "linux" ? readFileSync(`/proc/${file}`, "utf8") : null;
  } catch {
    return null;
  }
}

/** The fields of /proc/PID/stat after the command's name; null where there is no such file. */
function linuxStat(pid: number): string[] | null {
  const stat = fromProc(`${pid}/stat`);
  return stat ? stat.slice(stat.lastIndexOf(")") + 2).split(" ") : null;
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

/** Tells a process from a later one with the same id, until the next restart. It is `0` where the system does not say. */
export function startTimeOf(pid: number): string {
  return linuxStat(pid)?.[19] ?? "0";
}

/** Null where the system does not say. */
export function nameOf(pid: number): string | null {
  return fromProc(`${pid}/comm`);
}

/** In milliseconds since 1970. */
export function bootTime(): number {
  return Date.now() - uptime() * 1000;
}

function askStart(pid: number): number | null {
  const created = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CreationDate.ToUniversalTime().ToString('s')`;
  const [program, ...args] =
    process.platform === "win32"
      ? (["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", created] as const)
      : (["ps", "-o", "lstart=", "-p", String(pid)] as const);
  try {
    const env = { ...process.env, LC_ALL: "C", TZ: "UTC0" };
    const said = execFileSync(program, args, {
      env,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 5000,
      windowsHide: true,
    });
    return Date.parse(said.trim() + (program === "ps" ? " UTC" : "Z")) || null;
  } catch {
    return null;
  }
}

/** Whether the process that has an id now was plainly started after `time`, and so is not the one that had it then. */
export function startedAfter(pid: number, time: number): boolean {
  const ticks = linuxStat(pid)?.[19];
  if (ticks) return bootTime() + Number(ticks) * TICK_MS > time + GRAIN_MS;
  if (Date.now() - time < ASK_AFTER_MS) return false;
  let answer = asked.get(pid);
  if (!answer || performance.now() - answer.at > ASK_AGAIN_MS) {
    asked.set(pid, (answer = { at: performance.now(), started: askStart(pid) }));
  }
  return answer.started !== null && answer.started > time + GRAIN_MS;
}

function bootId(): string | undefined {
  return fromProc("sys/kernel/random/boot_id")?.slice(0, 8);
}

/**
 * With its id and `startTimeOf`, this tells the present process from any later one. On Linux it names the boot, which
 * no change of the clock can upset. Elsewhere it is a time by which the process had started.
 */
export function currentBootStamp(): string {
  const boot = bootId();
  return boot ? `b${boot}` : `t${Math.ceil(Math.max(Date.now(), performance.timeOrigin))}`;
}

/** Whether an id has passed to another process since its owner noted `era`. */
export function isPidReused(pid: number, era: string): boolean {
  if (era.startsWith("t")) return startedAfter(pid, Number(era.slice(1)));
  const boot = bootId();
  return boot !== undefined && era !== `b${boot}`;
}
