import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";

export type Remote = NonNullable<Settings["remote"]>;

export interface Completion {
  readonly model?: unknown;
  readonly choices?: readonly {
    readonly message?: { readonly content?: unknown };
    readonly finish_reason?: string;
    readonly logprobs?: {
      readonly content?: readonly { readonly top_logprobs?: readonly { token: string; logprob: number }[] }[];
    };
  }[];
  readonly usage?: { readonly prompt_tokens?: number; readonly completion_tokens?: number };
}

/** Parts of a request that some OpenAI-compatible servers reject, and how their complaints name them. */
const FEATURES = {
  noThinking: /chat_template_kwargs/,
  logprobs: /logprobs/i,
  schema: /response.?format|schema|grammar|structured/i,
  jsonMode: /response.?format|json/i,
  temperature: /temperature/i,
  maxTokens: /max_completion_tokens/,
};
export type Feature = keyof typeof FEATURES;

/** Builds a request, asking before it uses each feature. */
export type Draft = (may: (feature: Feature) => boolean) => object;

const TOO_LONG = /context[ _](length|size|window)|too many tokens|prompt is too long/i;
const BUSY_RETRIES = 2;
const LONGEST_WAIT_S = 10;

interface Answer {
  readonly status: number;
  readonly text: string;
  readonly waitS: number;
}

/** The chat completions of one server. It learns what that server rejects, and does without. */
export class Endpoint {
  readonly host: string;
  private readonly remote: Remote;
  private readonly timeoutMs: number;
  private readonly pending = new Set<AbortController>();
  private rejected: ReadonlySet<Feature> = new Set();

  constructor(remote: Remote, timeoutMs: number) {
    this.remote = remote;
    this.timeoutMs = timeoutMs;
    this.host = new URL(remote.url).host;
  }

  failure(cause: string, cure = "Try again later, or check MEMEX_REMOTE_URL and MEMEX_REMOTE_MODEL."): Problem {
    return new Problem("model-failed", `The remote model at ${this.host} ${cause}.`, cure);
  }

  async complete(draft: Draft, signal?: AbortSignal): Promise<Completion> {
    const rejected = new Set(this.rejected);
    for (let retries = 0; ;) {
      const used: Feature[] = [];
      const body = draft((feature) => !rejected.has(feature) && used.push(feature) > 0);
      const answer = await this.post({ ...(this.remote.model && { model: this.remote.model }), ...body }, signal);
      const { status, text, waitS } = answer;
      if (status < 300) {
        // Only a success shows that it was the features that were wrong.
        this.rejected = rejected;
        return this.parse(text);
      }
      if (status === 413 || (status !== 429 && TOO_LONG.test(text))) {
        throw new Problem(
          "prompt-too-long",
          `The text is too long for the remote model at ${this.host}.`,
          "Use a shorter text.",
        );
      }
      const invalid = status === 400 || status === 422;
      const named =
        invalid || status === 500 || status === 501 ? used.find((feature) => FEATURES[feature].test(text)) : undefined;
      const suspect =
        named ?? (invalid ? used.find((feature) => feature !== "temperature" && feature !== "maxTokens") : undefined);
      if (suspect) rejected.add(suspect);
      else if ((status === 429 || status === 503) && waitS <= LONGEST_WAIT_S && retries++ < BUSY_RETRIES) {
        await this.guarded(signal, (stop) => sleep(waitS * 1000, undefined, { signal: stop }));
      } else throw this.refusal(answer);
    }
  }

  /** Fails the requests that are under way. */
  close(): void {
    for (const request of this.pending) request.abort(this.failure("was not waited for, as Memex is closing", ""));
  }

  private parse(text: string): Completion {
    try {
      return (JSON.parse(text) as Completion | null) ?? {};
    } catch {
      throw this.failure("sent something that is not JSON", "Check that MEMEX_REMOTE_URL is an OpenAI-compatible API.");
    }
  }

  private refusal({ status, text }: Answer): Problem {
    // What a server says about a key often quotes part of it.
    if (status === 401 || status === 403) return this.failure(`refused the key (${status})`, "Check MEMEX_REMOTE_KEY.");
    if (status === 429) return this.failure("is busy or out of quota (429)", "Try again later.");
    const said =
      /"(?:message|error|detail)"\s*:\s*"((?:[^"\\]|\\.)+)"/
        .exec(text.slice(0, 10_000))?.[1]
        ?.replaceAll(/\\(.)/g, "$1") ?? "";
    const safe = this.remote.key ? said.replaceAll(this.remote.key, "…") : said;
    return this.failure(`answered ${status}${safe && `: ${safe.slice(0, 200).replace(/\.$/, "")}`}`);
  }

  private post(body: object, signal: AbortSignal | undefined): Promise<Answer> {
    const { url, key } = this.remote;
    return this.guarded(signal, async (stop) => {
      const response = await fetch(`${url}/chat/completions`, {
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
