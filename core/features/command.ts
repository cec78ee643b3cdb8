import type { z, ZodObject } from "zod";
import type { FoundPassage, Job } from "../base/job.ts";
import type { Memex } from "../notes/memex.ts";

/** How the command line fills a command's input. Fields that are not `args` become flags: `chatId` is `--chat-id`. */
export interface CliShape<Field extends string> {
  /** Positional fields, in order. An array field takes all remaining words. */
  readonly args?: readonly Field[];
  /** The last of `args` is a text, so unquoted words are joined into it. */
  readonly words?: boolean;
  /** The field may come from `--file` or standard input instead. */
  readonly stdin?: Field;
  /** `--queries FILE` runs the command once a line, with that line in this field. */
  readonly queries?: Field;
  /** Fields that only windows use. */
  readonly hidden?: readonly Field[];
}

/** How a host treats a command and its output. */
export interface Presentation<Field extends string = string, Output = unknown> {
  /** It changes notes, so it takes `--dry-run`. */
  readonly writes?: boolean;
  /** It makes sense without the memex folder. Others fail with `no-folder`. */
  readonly folderless?: boolean;
  /** False for a command that only windows use. */
  readonly cli?: CliShape<Field> | false;
  /** The output for a person. */
  show?(output: Output): string;
  /** What `job.found` gave, for a person who waits for the output. */
  showFound?(passages: readonly FoundPassage[]): string;
  /** The output as the exact text of a file, where it is one. */
  file?(output: Output): string | undefined;
  /** The output as JSON lines, for a command that prints one a file. */
  lines?(output: Output): readonly unknown[];
  /** Whether the output counts as a failure (exit 1). */
  failed?(output: Output): boolean;
  /** Fields that `--json` has even when the command fails, such as empty lists. */
  readonly empty?: Partial<NoInfer<Output>>;
}

/** One row of the command table, which serves the windows, the CLI and MCP. */
export interface Command<Input extends ZodObject = ZodObject, Output = unknown> extends Presentation<
  keyof z.input<Input> & string,
  Output
> {
  /** One line for `--help`. Describe each field with zod's `describe`. */
  readonly summary: string;
  readonly input: Input;
  /** Import heavy modules inside, so that every other command starts without them. The output is plain JSON. */
  run(memex: Memex, input: z.output<Input>, job: Job): Promise<Output>;
}

export function command<Input extends ZodObject, Output>(row: Command<Input, Output>): Command<Input, Output> {
  return row;
}
