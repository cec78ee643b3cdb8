// The commands that take more than one feature.
import { z } from "zod";
import { hidesPrivate } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { captureInput } from "../../features/capture/commands.ts";
import { captureCli, captureFrom, captureRemarks } from "../../features/capture/request.ts";
import { command } from "../../features/command.ts";
import { HOW_TO_ANSWER } from "../../features/distill/report.ts";
import { noFiling } from "../../features/filing/commands.ts";
import { showResult } from "../../features/filing/receipt.ts";
import { quotedLines, SHORT_ID } from "../../features/history/commands.ts";
import type { PendingItem } from "./pending.ts";

function showPending({ kind, id, file, line, title, reason, quote }: PendingItem): string {
  const head = [kind.padEnd(11), line ? `${file}:${line}` : file, id?.slice(0, SHORT_ID)].filter(Boolean).join("  ");
  return [head, ...quotedLines([title, quote && `“${quote}”`, reason].flatMap((text) => text || []))].join("\n");
}

function showAllPending({ items }: { items: readonly PendingItem[] }): string {
  const shown = items.filter(({ inDigest }) => inDigest !== false);
  const more = items.length - shown.length;
  const lines = [
    ...shown.map(showPending),
    shown.some(({ inDigest }) => inDigest) && HOW_TO_ANSWER,
    more > 0 && `\`memex digest --all\` shows ${counted(more, "more suggestion")}.`,
  ];
  return lines.filter(Boolean).join("\n") || "Nothing is waiting.";
}

export const joinedCommands = {
  note: command({
    summary: "Capture a note and file it now",
    input: captureInput,
    writes: true,
    folderless: true,
    cli: captureCli,
    empty: noFiling,
    async run(memex, input, job) {
      const captured = await captureFrom(memex, input);
      const { id, reason } = captured;
      if (!memex.vault.exists()) {
        const cure = "Your text is safe, and goes into the inbox once that is fixed.";
        throw new Problem("no-folder", reason ?? `The memex folder ${memex.vault.dir} does not exist.`, cure);
      }
      const result = await (await import("../../features/filing/awaiting.ts")).fileWithAttachments(memex, job, id);
      return { ...result, remarks: [...captureRemarks(captured), ...result.remarks] };
    },
    show: showResult,
  }),
  pending: command({
    summary: "List what is waiting, suggested, held for review or overwritten",
    input: z.object({}),
    folderless: true,
    run: async (memex) => ({ items: await (await import("./pending.ts")).listPending(memex) }),
    show: showAllPending,
    empty: { items: [] },
  }),
  mend: command({
    summary: "Correct a capture that was filed wrongly or held, in one step that can be undone",
    input: z.object({
      how: z
        .enum(["section", "task", "note", "own-words", "retry", "delete"])
        .describe("section, task, note, own-words, retry or delete"),
      target: z.string().trim().min(1).max(4096).describe("a capture's id, FILE:LINE or FILE"),
      to: z.string().max(500).optional().describe("the section's title; a new one is created"),
      shown: z.string().optional(),
    }),
    writes: true,
    cli: { args: ["how", "target"], hidden: ["shown"] },
    async run(memex, { how, target, to, shown }, job) {
      const { refile, ...mended } = await (
        await import("../../features/change/mending.ts")
      ).mend(memex, target, how, to, shown);
      if (!refile) return mended;
      const result = await (await import("../../features/filing/run.ts")).fileCapture(memex, job, refile);
      // To take back the retry is to take back its filing, which the capture's id names.
      return { ...mended, id: result.filed.length > 0 ? refile : mended.id, message: showResult(result) };
    },
    show: ({ message }) => message,
  }),
  confirm: command({
    summary: "Apply a change that forget, edit, refile or import showed",
    input: z.object({ token: z.string().describe("the token that was shown with it") }),
    writes: true,
    cli: { args: ["token"] },
    run: async (memex, { token }, job) => (await import("./confirm.ts")).confirmToken(memex, token, hidesPrivate(job)),
    show: ({ id, label, files, message }) =>
      [`Done: ${label} (${files.join(", ")}). To undo: memex undo ${id.slice(0, 8)}`, message]
        .filter(Boolean)
        .join("\n"),
  }),
  undo: command({
    summary: "Undo an action, keeping later edits",
    input: z.object({
      id: z
        .string()
        .trim()
        .min(1)
        .optional()
        .describe("the id of an action, a capture or a run of distill; the last action if left out"),
    }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id }) => (await import("./undo.ts")).undo(memex, id),
    show: ({ label, files }) => `${label.replace(/^undo: /, "Undone: ")} (${files.join(", ")})`,
  }),
};
