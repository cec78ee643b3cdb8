import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";
import { networkFault } from "../web/faults.ts";
import { proxyAwareFetch } from "../web/fetch.ts";
import { type ChatRequest, type Completion, estimateTokens } from "./completion.ts";
import { fromOllama, isFromOllama, ollamaUrl, toOllama, wasPromptTruncated } from "./ollama.ts";

export type Remote = NonNullable<Settings["remote"]>;

/** Parts of a request that some OpenAI-compatible servers reject, and how their complaints name them, narrowest first. */
const FEATURES = {
  noThinking: /chat_template_kwargs/,
  noEffort: /reasoning|think/i,
  lowEffort: /reasoning|think/i,
  manyLogprobs: /top_logprobs/i,
  logprobs: /logprobs/i,
  schema: /response.?format|schema|grammar|structured/i,
  jsonMode: /response.?format|json/i,
  temperature: /temperature/i,
  shortReply: /max_\w*tokens.*(?:below|minimum|at least|greater than)/i,
  maxTokens: /max_completion_tokens/,
};
export type ServerFeature = keyof typeof FEATURES;

const ONLY_IF_NAMED: ReadonlySet<ServerFeature> = new Set(["temperature", "shortReply", "maxTokens"]);

/** Builds a request, asking before it uses each feature. */
export type RequestDraft = (may: (feature: ServerFeature) => boolean) => ChatRequest;

const TOO_LONG = /context[ _](length|size|window)|too many tokens|prompt is too long/i;
/** OpenAI answers so, with 400, when a reasoning model has spent the whole limit on its thought. */
const OUT_OF_TOKENS = /could not finish the message|output limit was reached/i;
const CUT_OFF: Completion = { choices: [{ finish_reason: "length" }] };
const NO_SUCH_API = new Set([301, 302, 307, 308, 401, 403, 404, 405]);
const BUSY_RETRIES = 2;
const MAX_WAIT_S = 10;
/** What a remote model is taken to read, as the API does not tell. */
export const REMOTE_CONTEXT = 8192;
export const REMOTE_TIMEOUT_MS = 2 * 60_000;
/** The least that any Ollama gives a model unasked. */
const OLLAMA_CONTEXT = 2048;

interface Answer {
  readonly status: number;
  readonly text: string;
  readonly waitS: number;
}

function tokensOf({ messages, max_tokens, max_completion_tokens }: ChatRequest): number {
  return estimateTokens(messages.map(({ content }) => content).join("")) + (max_tokens ?? max_completion_tokens ?? 0);
}

/** The feature to do without in the next try. */
function suspectOf({ status, text }: Answer, used: readonly ServerFeature[]): ServerFeature | undefined {
  // OpenAI's reasoning models refuse logprobs with the status of a bad key.
  if (status === 403) return used.find((feature) => feature === "logprobs" && FEATURES.logprobs.test(text));
  const invalid = status === 400 || status === 422;
  if (!invalid && status !== 500 && status !== 501) return undefined;
  const candidates = (Object.keys(FEATURES) as ServerFeature[]).filter((feature) => used.includes(feature));
  const named = candidates.find((feature) => FEATURES[feature].test(text));
  return named ?? (invalid ? candidates.find((feature) => !ONLY_IF_NAMED.has(feature)) : undefined);
}

/** The chat completions of one server. It learns what that server rejects, and does without. */
export class Endpoint {
  readonly host: string;
  /** Known from the first reply. Behind a gateway, Ollama's own API is out of reach. */
  server: "openai" | "ollama" | "gateway" = "openai";
  private readonly remote: Remote;
  private readonly timeoutMs: number;
  private readonly pending = new Set<AbortController>();
  private rejected: ReadonlySet<ServerFeature> = new Set();
  /** Ollama has been asked for a larger context. Going back would make it load the model once more. */
  private widened = false;

  constructor(remote: Remote, timeoutMs: number) {
    this.remote = remote;
    this.timeoutMs = timeoutMs;
    this.host = new URL(remote.url).host;
  }

  failure(cause: string, cure = "Try again later, or check MEMEX_REMOTE_URL and MEMEX_REMOTE_MODEL."): Problem {
    return new Problem("model-failed", `The remote model at ${this.host} ${cause}.`, cure);
  }

  async complete(draft: RequestDraft, signal?: AbortSignal): Promise<Completion> {
    const rejected = new Set(this.rejected);
    for (let retries = 0; ;) {
      const used: ServerFeature[] = [];
      const drafted = draft((feature) => !rejected.has(feature) && used.push(feature) > 0);
      const request = { ...(this.remote.model && { model: this.remote.model }), ...drafted };
      const native = this.server === "ollama";
      this.widened ||= native && tokensOf(request) > OLLAMA_CONTEXT;
      const { widened } = this;
      const answer = await (native
        ? this.post(ollamaUrl(this.remote.url), toOllama(request, widened ? REMOTE_CONTEXT : undefined), signal)
        : this.post(`${this.remote.url}/chat/completions`, request, signal));
      const { status, text, waitS } = answer;
      const parsed = status < 300 ? this.parse(text, native) : null;
      if (native && (status < 300 ? !parsed : NO_SUCH_API.has(status))) {
        this.server = "gateway";
        continue;
      }
      if (parsed && !native && this.server !== "gateway" && isFromOllama(parsed)) {
        // This reply may be to a prompt that was cut.
        this.server = "ollama";
        continue;
      }
      if (parsed && (this.server === "openai" || !wasPromptTruncated(request, parsed))) {
        // Only a success shows that it was the features that were wrong.
        this.rejected = rejected;
        return parsed;
      }
      if (parsed || status === 413 || (status !== 429 && TOO_LONG.test(text))) {
        if (!native || widened) throw this.tooLong();
        this.widened = true;
        continue;
      }
      if (status === 400 && OUT_OF_TOKENS.test(text)) {
        this.rejected = rejected;
        return CUT_OFF;
      }
      const suspect = suspectOf(answer, used);
      if (suspect) rejected.add(suspect);
      else if ((status === 429 || status === 503) && waitS <= MAX_WAIT_S && retries++ < BUSY_RETRIES) {
        await this.guarded(signal, (stop) => sleep(waitS * 1000, undefined, { signal: stop }));
      } else throw this.refusal(answer);
    }
  }

  /** Fails the requests that are under way. */
  close(): void {
    for (const request of this.pending) request.abort(this.failure("was cancelled, as Memex is closing", ""));
  }

  private tooLong(): Problem {
    const where = this.server === "gateway" ? "OLLAMA_CONTEXT_LENGTH" : "the model's context length on the server";
    const cure = `Use a shorter text, or raise ${where} to ${REMOTE_CONTEXT} if it is less.`;
    return new Problem("prompt-too-long", `The text is too long for the remote model at ${this.host}.`, cure);
  }

  /** Null if what was taken for Ollama's own API is something else. */
  private parse(text: string, native: boolean): Completion | null {
    try {
      const reply = (JSON.parse(text) as object | null) ?? {};
      return native ? ("message" in reply ? fromOllama(reply as object) : null) : reply;
    } catch {
      if (native) return null;
      throw this.failure("sent something that is not JSON", "Check that MEMEX_REMOTE_URL is an OpenAI-compatible API.");
    }
  }

  private refusal({ status, text }: Answer): Problem {
    // What a server says about a key often quotes part of it.
    if (status === 401) return this.failure("refused the key (401)", "Check MEMEX_REMOTE_KEY.");
    if (status === 403)
      return this.failure("refused the key (403)", "Check MEMEX_REMOTE_KEY, and that it may use MEMEX_REMOTE_MODEL.");
    if (status === 429) return this.failure("is busy or out of quota (429)", "Try again later.");
    const said =
      /"(?:message|error|detail)"\s*:\s*"((?:[^"\\]|\\.)+)"/
        .exec(text.slice(0, 10_000))?.[1]
        ?.replaceAll(/\\(.)/g, "$1") ?? "";
    const safe = this.remote.key ? said.replaceAll(this.remote.key, "…") : said;
    return this.failure(`answered ${status}${safe && `: ${safe.slice(0, 200).replace(/\.$/, "")}`}`);
  }

  private post(url: string, body: object, signal: AbortSignal | undefined): Promise<Answer> {
    const { key } = this.remote;
    return this.guarded(signal, async (stop) => {
      const response = await proxyAwareFetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify(body),
        // Notes go to the address that the user gave, and to no other.
        redirect: "manual",
        signal: stop,
      });
      return {
        status: response.status,
        text: await response.text(),
        waitS: Number(response.headers.get("retry-after") ?? 1),
      };
    });
  }

  private async guarded<T>(signal: AbortSignal | undefined, work: (stop: AbortSignal) => Promise<T>): Promise<T> {
    signal?.throwIfAborted();
    const request = new AbortController();
    const abort = (): void => request.abort(signal?.reason);
    const deadline = setTimeout(
      () => request.abort(this.failure(`did not answer within ${this.timeoutMs / 1000} s`)),
      this.timeoutMs,
    );
    signal?.addEventListener("abort", abort);
    this.pending.add(request);
    try {
      return await work(request.signal);
    } catch (error) {
      request.signal.throwIfAborted();
      const fault = networkFault(error, new URL(this.remote.url));
      if (fault) throw this.failure(`cannot be reached: ${fault.cause}`, fault.cure);
      // Only the code is shown, since fetch's own messages can quote a header.
      const code = error instanceof Error ? errorCode(error.cause) : undefined;
      throw this.failure(
        `cannot be reached${code ? ` (${code})` : ""}`,
        "Check the connection, MEMEX_REMOTE_URL and MEMEX_REMOTE_KEY.",
      );
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", abort);
      this.pending.delete(request);
    }
  }
}
