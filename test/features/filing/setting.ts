import { symlinkSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { posix } from "node:path";
import { planUndoFiling, planUndoHold } from "../../../core/features/filing/undo.ts";
import type { Chat, Embedder, GenerateRequest } from "../../../core/base/model-types.ts";
import type { Sandbox, SandboxOptions } from "../../support/sandbox.ts";
import { scriptedChat, scriptedModels, scriptedWeights } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

export const NOTES = "notes/notes.org";
export const ARCHIVE = "archive/2026-04.org";
export const SECTIONS = "* Cooking\n\n- Basmati rice needs rinsing.\n\n* Bike\n\n- The chain is 11-speed.\n";

/** A memex without git, on 13 April 2026, that has two sections. */
export function memexWith(options: SandboxOptions & { chat?: Chat; embedder?: Embedder } = {}): Promise<Sandbox> {
  return testSandbox({
    clock: () => new Date(2026, 3, 13, 18, 40),
    openModels: scriptedModels(options),
    ...options,
    env: { MEMEX_SYNC: "off", ...options.env },
    files: { [NOTES]: SECTIONS, ...options.files },
  });
}

export function question({ turns }: GenerateRequest): string {
  return turns.findLast(({ role }) => role === "user")?.text ?? "";
}

/** A capable model that takes every note for a fact, rewrites it as these facts, and is sure of each one's section. */
export function proposing(...facts: [text: string, section: string][]): Chat {
  const sectionOf = (asked: string) => (facts.find(([text]) => asked.startsWith(text)) ?? facts[0])![1];
  return scriptedChat(
    (request) =>
      request.turns.at(-1)?.role === "assistant"
        ? facts.map(([text]) => ` ${text}`).join("\nFact:")
        : sectionOf(question(request)),
    {
      weigh: scriptedWeights((asked, options) =>
        ["Fact", "yes", sectionOf(asked), "Other"].find((option) => options.includes(option)),
      ),
    },
  );
}

export function titles(sandbox: Sandbox, file: string): string[] {
  return sandbox.memex.vault.org(file).doc.headlines.map(({ title }) => title);
}

/** As Emacs marks a file that has unsaved changes. Returns the mark's path. */
export function lockInEmacs(sandbox: Sandbox, file: string): string {
  const mark = sandbox.path(posix.join(posix.dirname(file), `.#${posix.basename(file)}`));
  symlinkSync(`${userInfo().username}@${hostname()}.${process.pid}`, mark);
  return mark;
}

/** Undoes the newest filing, or the one so many before it. */
export async function undoFiling({ memex }: Sandbox, back = 0): Promise<void> {
  const action = [...memex.actionLog.newestFirst()].filter(({ row }) => row.kind === "filing" || row.kind === "hold")[
    back
  ]!.row;
  const plan = action.kind === "hold" ? planUndoHold : planUndoFiling;
  await memex.writer.apply(() => ({ ...plan(memex, action), kind: "undo", undoes: [] }));
}

export function edit(sandbox: Sandbox, file: string, from: string | RegExp, to: string): void {
  sandbox.write(file, sandbox.read(file).replace(from, to));
}
