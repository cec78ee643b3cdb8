import type { FoundPassage } from "../../core/base/job.ts";
import { explain } from "../../core/base/problem.ts";
import type { Answer } from "../../core/features/ask/answer.ts";
import { call } from "../ui/bridge.ts";

/** One question, and its answer as it arrives. */
export class Asking {
  readonly question: string;
  streamed = $state("");
  passages: readonly FoundPassage[] = $state.raw([]);
  answer: Answer | null = $state.raw(null);
  error: string | null = $state(null);
  stopped = $state(false);
  readonly running = $derived(!this.answer && !this.error && !this.stopped);
  private readonly control = new AbortController();

  constructor(question: string, previous?: string) {
    this.question = question;
    const { signal } = this.control;
    call(
      "ask",
      { question, previous },
      {
        signal,
        onText: (text) => signal.aborted || (this.streamed += text),
        onFound: (found) => (this.passages = found),
      },
    ).then(
      (answer) => signal.aborted || (this.answer = answer),
      (error: unknown) => signal.aborted || (this.error = explain(error)),
    );
  }

  stop(): void {
    this.stopped = this.running;
    this.control.abort();
  }
}
