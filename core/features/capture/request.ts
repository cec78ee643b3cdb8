// The capture command less its schema, so that the command line can run it without loading zod.
import { Problem } from "../../base/problem.ts";
import type { CaptureKind } from "../../notes/capture-log.ts";
import { capture, type CaptureResult } from "../../notes/captures/landing.ts";
import type { Memex } from "../../notes/memex.ts";
import type { CliShape, Presentation } from "../command.ts";

export interface CaptureFields {
  readonly text: string;
  readonly task: boolean;
  readonly journal: boolean;
  readonly channel?: string | undefined;
  readonly chatId?: string | undefined;
}

/** Of a channel or a chat id. */
export const MAX_ORIGIN_LENGTH = 200;

export const captureCli: CliShape<"text"> = { args: ["text"], words: true, stdin: "text" };

export const capturePresentation = {
  writes: true,
  folderless: true,
  cli: captureCli,
  show: ({ waiting }) => (waiting ? "Kept in the capture log." : "Captured."),
} satisfies Presentation<"text", CaptureResult>;

export function kindOf({ task, journal }: CaptureFields): CaptureKind {
  if (task && journal) throw new Problem("usage", "A capture cannot be both a task and a journal entry.", "Pick one.");
  return task ? "task" : journal ? "journal" : "note";
}

export function captureFrom(memex: Memex, input: CaptureFields): Promise<CaptureResult> {
  return capture(memex, { text: input.text, kind: kindOf(input), channel: input.channel, chatId: input.chatId });
}

/** Captures, and tells the user if the text has to wait. */
export async function runCapture(memex: Memex, input: CaptureFields): Promise<CaptureResult> {
  const result = await captureFrom(memex, input);
  const body = `${result.reason} Your text is safe, and lands in the inbox once that is put right.`;
  if (result.waiting)
    memex.events.emit("notice", { kind: "capture-waiting", level: "attention", title: "Capture waiting", body });
  return result;
}
