// Ollama's OpenAI API cuts a long prompt without a word, and cannot be told not to. Its own API can, so requests are
// translated to that, and replies back.
import type { ChatRequest, Completion, TokenLogprobs } from "./completion.ts";

interface OllamaReply {
  readonly message?: { readonly content?: unknown; readonly thinking?: unknown };
  readonly done_reason?: string;
  readonly logprobs?: readonly TokenLogprobs[];
  readonly prompt_eval_count?: number;
  readonly eval_count?: number;
}

export function isFromOllama(completion: Completion): boolean {
  return completion.system_fingerprint === "fp_ollama";
}

export function ollamaUrl(v1: string): string {
  return `${v1.replace(/\/v1$/, "")}/api/chat`;
}

/** Without a `contextSize` the server keeps its own, and so need not load the model again. */
export function toOllama(request: ChatRequest, contextSize: number | undefined): object {
  const { model, messages, response_format: format, reasoning_effort: effort, logprobs, top_logprobs } = request;
  return {
    model,
    messages,
    stream: false,
    truncate: false,
    shift: false,
    think: effort === "none" ? false : effort,
    format: format && (format.json_schema?.schema ?? "json"),
    logprobs,
    top_logprobs,
    options: {
      temperature: request.temperature,
      // A rewrite is meant to repeat its source.
      repeat_penalty: 1,
      num_predict: request.max_tokens ?? request.max_completion_tokens,
      num_ctx: contextSize,
    },
  };
}

export function fromOllama({ message, done_reason, logprobs, prompt_eval_count, eval_count }: OllamaReply): Completion {
  return {
    choices: [
      {
        message: { content: message?.content, reasoning: message?.thinking },
        finish_reason: done_reason,
        logprobs: { content: logprobs },
      },
    ],
    usage: { prompt_tokens: prompt_eval_count, completion_tokens: eval_count },
  };
}

/**
 * For an Ollama that is too old to be told, or is behind a gateway. Every word is a token at least, so fewer tokens than
 * words prove a cut. One that leaves more passes unseen.
 */
export function wasPromptTruncated({ messages }: ChatRequest, { usage }: Completion): boolean {
  const words = messages.reduce((sum, { content }) => sum + (content.match(/\S+/g)?.length ?? 0), 0);
  return !!usage?.prompt_tokens && usage.prompt_tokens < words;
}
