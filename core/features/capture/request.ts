// The capture command less its schema, so that the command line can run it without loading zod.
import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import type { CaptureKind } from "../../vault/capture-log.ts";
import { capture, type CaptureResult } from "../../notes/captures/landing.ts";
import type { Memex } from "../../notes/memex.ts";
import type { CliShape, Presentation } from "../command.ts";

export interface CaptureFields {
  readonly text: string;
  readonly task: boolean;
  readonly journal: boolean;
  readonly channel?: string | undefined;
  readonly chatId?: string | undefined;
  readonly literal?: boolean | undefined;
  readonly keep?: readonly string[] | undefined;
  readonly transcribed?: readonly string[] | undefined;
  readonly attach?: readonly string[] | undefined;
}

/** Of a channel or a chat id. */
export const MAX_ORIGIN_LENGTH = 200;

export const captureCli: CliShape<"text" | "keep" | "transcribed"> = {
  args: ["text"],
  words: true,
  stdin: "text",
  hidden: ["keep", "transcribed"],
};

/** What was read in a capture, so that a wrong date is seen at once. */
export function captureRemarks({ id, scheduled, deadline, repeats, remarks, todos }: CaptureResult): string[] {
  const offer = [
    `It holds ${counted(todos.length, "to-do")}:`,
    ...todos.map((text, at) => `  ${at + 1}. ${text}`),
    `To make tasks of them: memex todos ${id.slice(0, 8)}`,
  ];
  return [
    ...(scheduled ? [`Scheduled for ${scheduled.slice(1, -1)}.`] : []),
    ...(deadline ? [`Due ${deadline.slice(1, -1)}.`] : []),
    ...(repeats ? [`Repeats ${repeats}.`] : []),
    ...remarks,
    ...(todos.length > 0 ? [offer.join("\n")] : []),
  ];
}

export const capturePresentation = {
  writes: true,
  folderless: true,
  cli: captureCli,
  show: (result) => [result.waiting ? "Kept in the capture log." : "Captured.", ...captureRemarks(result)].join("\n"),
} satisfies Presentation<"text" | "keep" | "transcribed", CaptureResult>;

export function kindOf({ task, journal }: CaptureFields): CaptureKind {
  if (task && journal) throw new Problem("usage", "A capture cannot be both a task and a journal entry.", "Pick one.");
  return task ? "task" : journal ? "journal" : "note";
}

export function captureFrom(memex: Memex, input: CaptureFields): Promise<CaptureResult> {
  const { text, channel, chatId, literal, keep, attach, transcribed } = input;
  const reading = { literal: literal || undefined, keep: keep?.length ? keep : undefined };
  return capture(memex, { text, kind: kindOf(input), channel, chatId, attach, transcribed, ...reading });
}

/** Captures, and tells the user if the text has to wait. */
export async function runCapture(memex: Memex, input: CaptureFields): Promise<CaptureResult> {
  const result = await captureFrom(memex, input);
  const body = `${result.reason} Your text is safe, and goes into the inbox once that is fixed.`;
  if (result.waiting && !result.encrypted)
    memex.events.emit("notice", {
      kind: "capture-waiting",
      level: "attention",
      title: "Capture waiting",
      body,
      advice: result.advice,
    });
  return result;
}
