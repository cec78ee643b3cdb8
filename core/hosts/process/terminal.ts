import type { Notice } from "../../base/events.ts";
import type { Progress } from "../../base/job.ts";
import { clockTime } from "../../base/wording.ts";

/** Notes may hold escape sequences, which must not reach a terminal. */
function harmless(text: string): string {
  return text.replaceAll(/[^\P{Cc}\t\n]|\u200B/gu, "");
}

function amount({ done, total, unit }: Progress): string {
  if (done === undefined || !total) return "";
  if (unit === "seconds") return ` ${clockTime(done)} of ${clockTime(total)}`;
  if (unit !== "bytes") return ` ${done}/${total}`;
  return ` ${Math.floor((done / total) * 100)}% of ${Math.ceil(total / 1e6)} MB`;
}

const LOG_EVERY_MS = 60_000;

/** Results go to standard output; progress and errors to standard error. */
export class Terminal {
  private lastProgress = "";
  private readonly logged = new Map<string, number>();
  private progressShown = false;
  private previewRows = 0;

  print(text: string): void {
    this.clearProgress();
    if (this.previewRows > 0) process.stdout.write(`\u001B[${this.previewRows}F\u001B[J`);
    this.previewRows = 0;
    if (text) process.stdout.write(`${harmless(text)}\n`);
  }

  json(value: unknown): void {
    this.clearProgress();
    process.stdout.write(`${JSON.stringify(value)}\n`);
  }

  /** Keeps the carriage returns that a file's format may ask for. */
  file(text: string): void {
    this.clearProgress();
    process.stdout.write(text.split("\r\n").map(harmless).join("\r\n"));
  }

  /** Shows as much of a text as fits on a terminal's screen, until `print` replaces it. */
  preview(text: string): void {
    const { isTTY, columns, rows } = process.stdout;
    if (!isTTY || process.env.TERM === "dumb" || !(columns > 8 && rows > 2)) return;
    this.clearProgress();
    const wrapped = harmless(text).replaceAll(
      new RegExp(`(?![^\\n]{1,${columns}}$)(.{1,${columns - 1}}) `, "gm"),
      "$1\n",
    );
    const lines = wrapped.split("\n").slice(0, rows - 2);
    this.previewRows = lines.length;
    // With the terminal's own wrapping off, each line takes one row however wide its characters are.
    process.stdout.write(`\u001B[?7l${lines.join("\n")}\u001B[?7h\n`);
  }

  warn(text: string): void {
    this.clearProgress();
    // The preview is no longer the last thing on the screen, so it stays.
    this.previewRows = 0;
    process.stderr.write(`memex: ${harmless(text)}\n`);
  }

  notice({ title, body }: Notice): void {
    this.warn(`${title}: ${body}`);
  }

  progress(progress: Progress): void {
    const { isTTY } = process.stderr;
    // A log gets a line for each tenth, and none for work that has no measure.
    const tenth =
      progress.total && progress.total > 9 ? Math.floor(((progress.done ?? 0) / progress.total) * 10) : null;
    const key = isTTY ? progress.label + amount(progress) : `${progress.label} ${tenth}`;
    if (key === this.lastProgress || (!isTTY && tenth === null)) return;
    // Nor does it get the same words again within seconds.
    const last = this.logged.get(progress.label) ?? -Infinity;
    if (!isTTY && progress.unit !== "bytes" && performance.now() - last < LOG_EVERY_MS) return;
    this.logged.set(progress.label, performance.now());
    this.lastProgress = key;
    this.progressShown = isTTY;
    const line = harmless(progress.label + amount(progress));
    process.stderr.write(isTTY ? `\r\u001B[K${line}` : `${line}\n`);
  }

  clearProgress(): void {
    if (this.progressShown) process.stderr.write("\r\u001B[K");
    this.progressShown = false;
  }
}
