// Runs a command line that has been parsed, and prints what comes of it.
import type { Job } from "../../base/job.ts";
import { explain, isProblem, Problem } from "../../base/problem.ts";
import type { CliShape, Presentation } from "../../features/command.ts";
import { captureTooLarge, landCaptures, MAX_CAPTURE_BYTES } from "../../notes/captures/landing.ts";
import type { Memex } from "../../notes/memex.ts";
import { readText } from "../../vault/text-input.ts";
import { type Invocation, withMemex } from "../process/invocation.ts";

type Fields = Record<string, unknown>;

export interface Flags extends Fields {
  json?: boolean;
  dryRun?: boolean;
  file?: string;
  queries?: string;
}

export interface Parsed {
  /** One for each of the command's `args`. */
  readonly values: readonly unknown[];
  readonly flags: Flags;
}

const MAX_QUERIES_BYTES = 20 * 1024 * 1024;

/** The inputs to run the command with: one, or one a line of `--queries`. */
async function gather(shape: CliShape<string>, values: readonly unknown[], flags: Flags): Promise<Fields[]> {
  const input: Fields = { ...flags };
  for (const [index, field] of (shape.args ?? []).entries()) {
    const value = values[index];
    if (!Array.isArray(value)) input[field] = value;
    else if (value.length > 0) input[field] = shape.words ? value.join(" ") : value;
  }
  const source = shape.stdin ?? shape.queries;
  const path = shape.stdin ? flags.file : flags.queries;
  if (source && path !== undefined && input[source] !== undefined) {
    throw new Problem("usage", `Both the ${source} and a file were given.`, "Give one of them.");
  }
  // An attachment is enough by itself, and a script that gives only that may have left its standard input open.
  if (shape.stdin && flags.attach && path === undefined) input[shape.stdin] ??= "";
  if (shape.stdin && input[shape.stdin] === undefined) {
    if (path === undefined && process.stdin.isTTY) {
      throw new Problem("usage", "No text was given.", "Put it after the command, use --file, or pipe it in.");
    }
    input[shape.stdin] = await readText(path ?? "-", MAX_CAPTURE_BYTES, captureTooLarge);
  }
  if (!shape.queries || path === undefined) return [input];
  const tooLarge = (): Problem => new Problem("too-large", `${path} is over the 20 MB limit.`, "Split it up.");
  const lines = (await readText(path, MAX_QUERIES_BYTES, tooLarge)).split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines.map((line) => ({ ...input, [shape.queries ?? ""]: line }));
}

/** Runs one command and prints its output. Returns the exit code. */
export async function execute(
  invocation: Invocation,
  row: Presentation,
  { values, flags }: Parsed,
  run: (memex: Memex, input: Fields, job: Job) => Promise<unknown>,
): Promise<number> {
  const { terminal } = invocation;
  const json = flags.json === true || flags.queries !== undefined;
  try {
    const inputs = await gather(row.cli || {}, values, flags);
    return await withMemex(invocation, flags.dryRun === true, async (memex, job) => {
      memex.events.on("notice", (notice) => notice.level === "attention" && terminal.notice(notice));
      if (row.writes && !row.folderless) await landCaptures(memex);
      const found: Job["found"] = (passages) => {
        if (!json && row.showFound) terminal.preview(row.showFound(passages));
      };
      let failed = false;
      for (const input of inputs) {
        job.signal.throwIfAborted();
        const output = await run(memex, input, { ...job, found });
        const file = json ? undefined : row.file?.(output);
        if (file !== undefined) terminal.file(file);
        else if (row.lines) for (const line of row.lines(output)) terminal.json(line);
        else if (json || !row.show) terminal.json(output);
        else terminal.print(row.show(output));
        failed ||= row.failed?.(output) ?? false;
      }
      if (flags.dryRun) terminal.warn("This was a dry run: nothing was written.");
      return failed ? 1 : 0;
    });
  } catch (thrown) {
    const cancelled = thrown instanceof Error && thrown.name === "AbortError";
    const error = cancelled ? new Problem("cancelled", "Cancelled.", "What was already done is kept.") : thrown;
    const code = isProblem(error) ? error.code : "bug";
    if (json) terminal.json({ ...(row.empty as Fields | undefined), error: { code, message: explain(error) } });
    if (!isProblem(error)) throw error;
    terminal.warn(explain(error));
    return code === "usage" ? 2 : 1;
  }
}
