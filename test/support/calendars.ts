import { spawnSync } from "node:child_process";
import { packageFile } from "../../core/base/package-files.ts";
import { missing } from "./programs.ts";

/** An iCalendar text. Each part is lines, or several components. */
export function calendar(...parts: string[]): string {
  return ["BEGIN:VCALENDAR", "VERSION:2.0", ...parts, "END:VCALENDAR", ""].join("\n").replaceAll("\n", "\r\n");
}

export function vevent(summary: string, ...lines: string[]): string {
  const uid = lines.some((line) => line.startsWith("UID:")) ? [] : [`UID:${summary}`];
  return ["BEGIN:VEVENT", ...uid, `SUMMARY:${summary}`, ...lines, "END:VEVENT"].join("\n");
}

/** `START TITLE` for each occurrence from one year up to another, by a reader that shares no code with ical.js or Memex. */
export function pythonOccurrences(text: string, from: number, to: number): string[] {
  const args = [packageFile("test/support/calendar-reader.py"), String(from), String(to)];
  // Debian's modules are for Debian's Python, whichever is first on the path.
  const { error, status, stdout, stderr } = spawnSync("/usr/bin/python3", args, { input: text, maxBuffer: 1 << 28 });
  if (error || /No module named/.test(String(stderr))) missing("python3-recurring-ical-events");
  if (status !== 0) throw new Error(String(stderr));
  return (JSON.parse(String(stdout)) as string[][])
    .map((row) => row.join(" "))
    .filter((row) => row >= String(from) && row < String(to))
    .sort();
}
