import { readdirSync, readFileSync } from "node:fs";

export interface Usage {
  /** Megabytes of PSS. */
  memory: number;
  /** The part of that which maps no file, and so does not move with what other programs share or the system drops. */
  allocated: number;
  /** Seconds. */
  cpu: number;
  /** Open files, file watches and threads. */
  handles: number;
}

function handlesOf(pid: string): number {
  const watches = readdirSync(`/proc/${pid}/fdinfo`).map(
    (fd) => readFileSync(`/proc/${pid}/fdinfo/${fd}`, "utf8").split("\ninotify ").length,
  );
  return watches.reduce((sum, count) => sum + count, readdirSync(`/proc/${pid}/task`).length);
}

/** What a process group uses, on Linux, or `only` one of its processes. */
export function usage(group: number, only?: number): Usage {
  const total = { memory: 0, allocated: 0, cpu: 0, handles: 0 };
  for (const pid of only ? [String(only)] : readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ")
        .map(Number);
      if (fields[2] !== group) continue;
      total.cpu += fields.slice(11, 15).reduce((sum, ticks) => sum + ticks) / 100;
      const sizes = readFileSync(`/proc/${pid}/smaps_rollup`, "utf8");
      total.memory += Number(/^Pss: +(\d+)/m.exec(sizes)?.[1] ?? 0) / 1024;
      total.allocated += Number(/^Pss_Anon: +(\d+)/m.exec(sizes)?.[1] ?? 0) / 1024;
      total.handles += handlesOf(pid);
    } catch {
      // It ended meanwhile.
    }
  }
  return total;
}
