import { sha256 } from "../../vault/source.ts";
import { type Completion, didThink, estimateTokens, textOf, thoughtOf, wasCutOff } from "./completion.ts";
import { type RequestDraft, Endpoint, type Remote, REMOTE_CONTEXT } from "./endpoint.ts";
import type {
  CallOptions,
  Chat,
  GenerateRequest,
  JsonSchema,
  Reply,
  Turn,
  ChoiceProbabilities,
} from "../../base/model-types.ts";
import type { Problem } from "../../base/problem.ts";

/** What a model that cannot be kept from thinking gets for that, beyond the tokens of its reply. */
const THINKING_TOKENS = 4096;
/** Some servers refuse a lower limit. */
const MIN_LIMIT_TOKENS = 16;

/** The same schema in the dialect of OpenAI's strict mode. */
function strict(schema: JsonSchema): object {
  if ("enum" in schema) return schema;
  if ("oneOf" in schema) return { anyOf: schema.oneOf.map(strict) };
  if (schema.type === "array") return { ...schema, items: strict(schema.items) };
  if (schema.type !== "object") return schema;
  const properties = Object.fromEntries(Object.entries(schema.properties).map(([key, value]) => [key, strict(value)]));
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

function instruct(turns: readonly Turn[], instruction: string): Turn[] {
  return turns.map((turn, index) =>
    index === turns.length - 1 ? { ...turn, text: `${turn.text}\n\n${instruction}` } : turn,
  );
}

/** Servers do not agree on how to continue a reply that has been begun, so its start is taken out. */
function withoutStart(turns: readonly Turn[]): [turns: readonly Turn[], start: string] {
  const last = turns.at(-1);
  return last?.role === "assistant" ? [turns.slice(0, -1), last.text] : [turns, ""];
}

function draft(turns: readonly Turn[], maxTokens: number, schema?: JsonSchema, logprobs = false): RequestDraft {
  return (may) => {
    const noThinking = may("noThinking") && { chat_template_kwargs: { enable_thinking: false } };
    // llama.cpp and vLLM heed the first; Ollama, LM Studio and OpenAI this one, though not every model takes "none".
    const effort = may("noEffort") ? "none" : may("lowEffort") && "low";
    const enforced = schema &&
      may("schema") && { type: "json_schema", json_schema: { name: "reply", strict: true, schema: strict(schema) } };
    const described = schema && !enforced;
    const format = described && "properties" in schema && may("jsonMode") ? { type: "json_object" } : enforced;
    const told = described
      ? instruct(turns, `Reply with only JSON that fits this schema: ${JSON.stringify(strict(schema))}`)
      : turns;
    return {
      messages: told.map(({ role, text }) => ({ role, content: text })),
      ...noThinking,
      ...(effort && { reasoning_effort: effort }),
      ...(format && { response_format: format }),
      ...(logprobs && may("logprobs") && { logprobs: true, top_logprobs: may("manyLogprobs") ? 20 : 5 }),
      ...(may("temperature") && { temperature: 0 }),
      [may("maxTokens") ? "max_tokens" : "max_completion_tokens"]:
        maxTokens >= MIN_LIMIT_TOKENS || may("shortReply") ? maxTokens : MIN_LIMIT_TOKENS,
    };
  };
}

function parses(candidate = ""): boolean {
  try {
    JSON.parse(candidate);
    return true;
  } catch {
    return false;
  }
}

/** A server that enforces no schema may wrap its JSON in a code fence or a sentence. */
function bareJson(text: string): string {
  const candidates = [
    text,
    /```(?:json)?([^]*?)```/.exec(text)?.[1],
    text.slice(text.search(/[{[]/), Math.max(text.lastIndexOf("}"), text.lastIndexOf("]")) + 1),
  ];
  return (candidates.find(parses) ?? text).trim();
}

function promptTokensOf(completion: Completion, turns: readonly Turn[]): number {
  return completion.usage?.prompt_tokens ?? estimateTokens(turns.map((turn) => turn.text).join(""));
}

/** A model behind an OpenAI-compatible API. Its reply comes whole, not piece by piece. */
export class RemoteChat implements Omit<Chat, "tier" | "trust"> {
  readonly name: string;
  readonly fingerprint: string;
  /** A server with less says so, which becomes `prompt-too-long`. */
  readonly contextSize = REMOTE_CONTEXT;
  /** It has been seen to think although it was told not to. */
  thinks = false;
  private readonly endpoint: Endpoint;

  constructor(remote: Remote, timeoutMs: number) {
    this.endpoint = new Endpoint(remote, timeoutMs);
    this.name = `${remote.model ?? "the remote model"} at ${this.endpoint.host}`;
    this.fingerprint = sha256(`${remote.url} ${remote.model}`).slice(0, 16);
  }

  get server(): Endpoint["server"] {
    return this.endpoint.server;
  }

  async countTokens(text: string): Promise<number> {
    return estimateTokens(text);
  }

  async generate(request: GenerateRequest): Promise<Reply> {
    await request.beforeRemote?.(this.name);
    const [given, start] = withoutStart(request.turns);
    const schema = request.grammar === undefined ? request.schema : undefined;
    const turns = start && !schema ? instruct(given, `Begin your reply with: ${start}`) : given;
    const tokens = request.maxTokens + estimateTokens(start);
    const completion = await this.complete((room) => draft(turns, tokens + room, schema), request.signal);
    // LM Studio holds a thinking model's thought to the schema, and then has no reply.
    const whole = textOf(completion) || (schema && parses(thoughtOf(completion)) ? thoughtOf(completion) : "");
    if (!whole.trim()) throw this.silence(completion);
    const text = schema ? bareJson(whole) : whole.slice(whole.startsWith(start) ? start.length : 0);
    request.onText?.(text);
    return {
      text,
      truncated: wasCutOff(completion),
      by: this.name,
      promptTokens: promptTokensOf(completion, turns),
      generatedTokens: completion.usage?.completion_tokens ?? estimateTokens(whole),
    };
  }

  /** From the first token's logprobs where the server gives them; else the option that it chooses gets all the weight. */
  async weigh(
    given: readonly Turn[],
    options: readonly string[],
    call: CallOptions = {},
  ): Promise<ChoiceProbabilities> {
    await call.beforeRemote?.(this.name);
    const plain = (text: string): string =>
      text
        .replace(/^[\s"'*`]+/, "")
        .trimEnd()
        .toLowerCase();
    const words = options.map(plain);
    const turns = instruct(
      withoutStart(given)[0],
      `Reply with exactly one of: ${options.map((option) => option.trim()).join(", ")}`,
    );
    const completion = await this.complete((room) => draft(turns, 16 + room, undefined, true), call.signal);
    // After a thought, the first token is the thought's.
    const likely = didThink(completion) ? [] : (completion.choices?.[0]?.logprobs?.content?.[0]?.top_logprobs ?? []);
    const reply = plain(textOf(completion));
    const [chosen] = words.filter((word) => reply.startsWith(word)).sort((a, b) => b.length - a.length);
    // A token that begins several options counts for the one that the reply went on to.
    const meant = (token: string): string | undefined => {
      const begun = token === "" ? [] : words.filter((word) => word.startsWith(token));
      return begun.length === 1
        ? begun[0]
        : (begun.find((word) => word === chosen) ?? begun.find((word) => word === token));
    };
    const odds = words.map((word) =>
      likely.reduce((sum, { token, logprob }) => sum + (meant(plain(token)) === word ? Math.exp(logprob) : 0), 0),
    );
    const total = odds.reduce((sum, value) => sum + value, 0);
    const work = { by: this.name, promptTokens: promptTokensOf(completion, turns) };
    if (total > 0) return { ...work, measured: true, shares: odds.map((value) => value / total) };
    if (!reply) throw this.silence(completion);
    const shares = words.map((word) => (chosen === undefined ? 1 / words.length : Number(word === chosen)));
    return { ...work, measured: false, shares };
  }

  close(): void {
    this.endpoint.close();
  }

  /** A reply that thought left no room for is asked for again with room for both, as are all after it. */
  private async complete(
    drafted: (room: number) => RequestDraft,
    signal: AbortSignal | undefined,
  ): Promise<Completion> {
    const hadRoom = this.thinks;
    const completion = await this.endpoint.complete(drafted(hadRoom ? THINKING_TOKENS : 0), signal);
    const thought = didThink(completion) || (wasCutOff(completion) && textOf(completion) === "");
    this.thinks ||= thought;
    return thought && !hadRoom && wasCutOff(completion) ? this.complete(drafted, signal) : completion;
  }

  private silence(completion: Completion): Problem {
    if (!didThink(completion)) return this.endpoint.failure("sent an empty reply");
    const cure = "Turn its thinking off on the server, or choose a model that does not think.";
    return this.endpoint.failure("only thought, and sent an empty reply", cure);
  }
}
