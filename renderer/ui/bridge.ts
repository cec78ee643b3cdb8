import type { z } from "zod";
import type { CommandName, InputOf, OutputOf } from "../../core/app/command-table.ts";
import type { FoundPassage } from "../../core/base/job.ts";
import { Problem } from "../../core/base/problem.ts";
import type { appCalls } from "../../electron/app-calls.ts";
import type { Bridge, Push } from "../../electron/contract.ts";

declare global {
  interface Window {
    readonly memex: Bridge;
    /** The main process calls this before it quits. */
    saveDraft?: () => Promise<void>;
  }
}

type AppCalls = typeof appCalls;
type Name = CommandName | keyof AppCalls;
type Input<N extends Name> = N extends CommandName
  ? InputOf<N>
  : N extends keyof AppCalls
    ? z.input<AppCalls[N]["input"]>
    : never;
export type Output<N extends Name> = N extends CommandName
  ? OutputOf<N>
  : N extends keyof AppCalls
    ? Awaited<ReturnType<AppCalls[N]["run"]>>
    : never;

interface CallOptions {
  readonly signal?: AbortSignal;
  readonly onFound?: (passages: readonly FoundPassage[]) => void;
}

const listeners = new Set<(push: Push) => void>();
window.memex.listen((push) => listeners.forEach((listener) => listener(push)));

/** Returns a function that stops listening. */
export function onPush<Type extends Push["type"]>(
  type: Type,
  listener: (push: Push & { type: Type }) => void,
): () => void {
  const filtered = (push: Push): void => {
    if (push.type === type) listener(push as Push & { type: Type });
  };
  listeners.add(filtered);
  return () => void listeners.delete(filtered);
}

let lastId = 0;

/** Runs a command or one of the app's calls in the main process. It rejects with a Problem. */
export async function call<N extends Name>(
  name: N,
  input: Input<N>,
  { signal, onFound }: CallOptions = {},
): Promise<Output<N>> {
  const id = ++lastId;
  const cancel = (): void => void window.memex.call({ id, name: "cancel", input: null });
  const stopFound = onFound && onPush("found", (push) => push.id === id && onFound(push.passages));
  signal?.addEventListener("abort", cancel);
  try {
    const reply = await window.memex.call({ id, name, input });
    if ("fault" in reply) throw Problem.from(reply.fault);
    return reply.value as Output<N>;
  } finally {
    stopFound?.();
    signal?.removeEventListener("abort", cancel);
  }
}
