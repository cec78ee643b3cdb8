import type { ZodType } from "zod";
import { isSupported, mayRephrase } from "../../services/judge/odds.ts";
import { readJson } from "../../services/judge/read-json.ts";
import type { Chat, GenerateRequest, PromptSource, Reply, Turn, ChoiceProbabilities } from "../../base/model-types.ts";
import { isProblem } from "../../base/problem.ts";

/**
 * The chat model, as the filing of one note uses it. Filing can do without any one answer, so each is null when the
 * prompt is too long or the gate refuses it, or the reply is cut short.
 */
export class FilingModel {
  readonly capable: boolean;
  /** Code can check a rewrite that only leaves words out, so a large model need not have taken its own check for that. */
  readonly mayTrim: boolean;
  readonly chat: Chat;
  /** In tokens. */
  readonly room: number;
  /** The model that answered last. */
  by: string | undefined;
  private readonly signal: AbortSignal;

  constructor(chat: Chat, signal: AbortSignal) {
    this.chat = chat;
    this.signal = signal;
    this.capable = mayRephrase(chat);
    this.mayTrim = chat.tier === "capable";
    this.room = chat.contextSize;
  }

  weigh(
    turns: readonly Turn[],
    options: readonly string[],
    sources: readonly PromptSource[] = [],
  ): Promise<ChoiceProbabilities | null> {
    return this.credited(
      this.chat.weigh(turns, options, { signal: this.signal, about: { purpose: "filing", sources } }),
    );
  }

  async write(request: GenerateRequest): Promise<Reply | null> {
    const reply = await this.credited(this.chat.generate({ ...request, signal: this.signal }));
    return reply?.truncated ? null : reply;
  }

  async json<Answer>(request: GenerateRequest, shape: ZodType<Answer>): Promise<Answer | null> {
    const reply = await this.write(request);
    return reply && readJson(reply, shape, "Memex will try again, and after three tries files your own words.");
  }

  supports(source: string, statement: string): Promise<boolean | null> {
    return orNull(isSupported(this.chat, source, statement, this.signal));
  }

  private async credited<Answer extends { by: string }>(call: Promise<Answer>): Promise<Answer | null> {
    const answer = await orNull(call);
    this.by = answer?.by ?? this.by;
    return answer;
  }
}

function orNull<Answer>(call: Promise<Answer>): Promise<Answer | null> {
  return call.catch((error: unknown) => {
    if (isProblem(error, "prompt-too-long", "private", "credential")) return null;
    throw error;
  });
}
