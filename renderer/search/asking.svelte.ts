import type { ListItem, Paragraph, Root } from "mdast";
import type { FoundPassage } from "../../core/base/job.ts";
import { explain } from "../../core/base/problem.ts";
import type { Answer } from "../../core/features/ask/answer.ts";
import { call } from "../ui/bridge.ts";

/** One question, and its answer as it arrives. */
export class Asking {
  readonly question: string;
  passages: readonly FoundPassage[] = $state.raw([]);
  answer: Answer | null = $state.raw(null);
  error: string | null = $state(null);
  stopped = $state(false);
  readonly running = $derived(!this.answer && !this.error && !this.stopped);
  /** The closest passages stand in until the answer comes, and stay if it is stopped. */
  readonly citations: readonly FoundPassage[] = $derived(this.answer?.citations ?? this.passages);
  private readonly control = new AbortController();

  constructor(question: string, previous?: string) {
    this.question = question;
    const { signal } = this.control;
    call(
      "ask",
      { question, previous },
      {
        signal,
        onFound: (found) => (this.passages = found),
      },
    ).then(
      (answer) => signal.aborted || (this.answer = answer),
      (error: unknown) => signal.aborted || (this.error = explain(error)),
    );
  }

  /** The answer with its sources, to be copied. */
  tree(): Root {
    const paragraph = (value: string): Paragraph => ({ type: "paragraph", children: [{ type: "text", value }] });
    const { answer = "", citations = [], covered } = this.answer ?? {};
    const sources = new Set(
      citations
        .filter(({ role }) => !covered || role !== "closest")
        .map(({ title, file, page }) => `${title} (${file}${page ? `, page ${page}` : ""})`),
    );
    const items = Array.from(sources, (source): ListItem => ({ type: "listItem", children: [paragraph(source)] }));
    return { type: "root", children: [paragraph(answer), { type: "list", spread: false, children: items }] };
  }

  stop(): void {
    this.stopped = this.running;
    this.control.abort();
  }
}
