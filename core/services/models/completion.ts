// The parts of OpenAI's chat completions that Memex uses, and how to tell a reply from the thought before it.

export interface ChatRequest {
  readonly model?: string;
  readonly messages: readonly { readonly role: string; readonly content: string }[];
  readonly reasoning_effort?: "none" | "low";
  readonly response_format?: { readonly type: string; readonly json_schema?: { readonly schema: object } };
  readonly logprobs?: boolean;
  readonly top_logprobs?: number;
  readonly temperature?: number;
  readonly max_tokens?: number;
  readonly max_completion_tokens?: number;
}

export interface TokenLogprobs {
  readonly top_logprobs?: readonly { token: string; logprob: number }[];
}

export interface Completion {
  readonly system_fingerprint?: unknown;
  readonly choices?: readonly {
    readonly message?: {
      readonly content?: unknown;
      readonly reasoning?: unknown;
      readonly reasoning_content?: unknown;
    };
    readonly finish_reason?: string;
    readonly logprobs?: { readonly content?: readonly TokenLogprobs[] };
  }[];
  readonly usage?: {
    readonly prompt_tokens?: number;
    readonly completion_tokens?: number;
    readonly completion_tokens_details?: { readonly reasoning_tokens?: number };
  };
}

/** A template may have opened the tag already, in the prompt. */
const THOUGHT = /^\s*<think>[^]*?(?:<\/think>\s*|$)|^(?![^]*<think>)[^]*?\n<\/think>\s*/;

const asText = (value: unknown): string => (typeof value === "string" ? value : "");

export function textOf(completion: Completion): string {
  return asText(completion.choices?.[0]?.message?.content).replace(THOUGHT, "");
}

/** Ollama calls it `reasoning`; LM Studio and llama.cpp, `reasoning_content`; others leave it in the reply. */
export function thoughtOf(completion: Completion): string {
  const { content, reasoning, reasoning_content } = completion.choices?.[0]?.message ?? {};
  const inline = THOUGHT.exec(asText(content))?.[0].replaceAll(/<\/?think>/g, "");
  return (asText(reasoning) || asText(reasoning_content) || (inline ?? "")).trim();
}

/** OpenAI shows no thought, and only counts it. */
export function didThink(completion: Completion): boolean {
  return thoughtOf(completion) !== "" || !!completion.usage?.completion_tokens_details?.reasoning_tokens;
}

export function wasCutOff(completion: Completion): boolean {
  return completion.choices?.[0]?.finish_reason === "length";
}

/** Errs on the high side: few tokenizers give less than three bytes a token. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}
