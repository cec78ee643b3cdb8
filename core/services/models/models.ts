import { join } from "node:path";
import type { Role } from "../../../models/catalogue.ts";
import type { Settings } from "../../settings/types.ts";
import { REMOTE_MS } from "./endpoint.ts";
import { withFallback } from "./fallback.ts";
import { locate, type ModelFile, tierOf } from "./installed.ts";
import { forkLauncher, type Launcher } from "./launcher.ts";
import { ModelProcess, type ModelTimeouts } from "./model-process.ts";
import type { Weights } from "./protocol.ts";
import { RemoteChat } from "./remote-chat.ts";
import { schemaGrammar } from "./schema-grammar.ts";
import type { Availability, Chat, Embedder, Models, Ranker } from "../../base/model-types.ts";

export type { Launcher } from "./launcher.ts";

type ModelSettings = Pick<Settings, "models" | "modelsDir" | "tier" | "threads" | "remote">;

const CHAT_CONTEXT = 8192;
// BERT has 512 positions, and node-llama-cpp keeps one back.
const PASSAGE_TOKENS = 511;
// Other jobs get their turn between slices of a long list.
const SLICE = 64;
const TIMEOUTS: ModelTimeouts = { idleMs: 5 * 60_000, hangMs: 10 * 60_000, remoteMs: REMOTE_MS };

function weightsOf(file: ModelFile, most: number): Weights {
  return { path: file.path, fingerprint: file.fingerprint, contextSize: Math.min(file.contextLength ?? most, most) };
}

async function inSlices<T>(texts: readonly string[], work: (slice: string[]) => Promise<T[]>): Promise<T[]> {
  const results: T[] = [];
  for (let start = 0; start < texts.length; start += SLICE)
    results.push(...(await work(texts.slice(start, start + SLICE))));
  return results;
}

function localChat(file: ModelFile, host: ModelProcess, { tier, modelsDir }: ModelSettings): Chat {
  const weights = { ...weightsOf(file, CHAT_CONTEXT), promptsDir: join(modelsDir, "fitted", "prompts") };
  return {
    name: file.name,
    tier: tierOf(file.parameters, tier),
    contextSize: weights.contextSize,
    // Counting takes no time, and whoever asks may be about to make an urgent call.
    countTokens: (text) => host.run("countTokens", weights, text, { urgent: true }),
    generate: async (request) => {
      const { turns, maxTokens, schema, copies = "", onText } = request;
      const grammar = request.grammar ?? (schema && schemaGrammar(schema));
      const reply = await host.run(
        "generate",
        weights,
        { turns, maxTokens, grammar, copies, stream: !!onText },
        request,
      );
      return { ...reply, by: file.name };
    },
    weigh: async (turns, options, call) => ({
      ...(await host.run("weigh", weights, { turns, options }, call)),
      measured: true,
      by: file.name,
    }),
  };
}

function localEmbedder(file: ModelFile, host: ModelProcess): Embedder {
  const weights = weightsOf(file, file.published?.passageTokens ?? PASSAGE_TOKENS);
  return {
    name: file.name,
    fingerprint: file.fingerprint,
    maxTokens: weights.contextSize,
    embed: (texts, call) => inSlices(texts, (slice) => host.run("embed", weights, slice, call)),
  };
}

function localRanker(file: ModelFile, host: ModelProcess): Ranker {
  const weights = weightsOf(file, PASSAGE_TOKENS);
  return {
    name: file.name,
    rank: (query, all, call) => inSlices(all, (passages) => host.run("rank", weights, { query, passages }, call)),
  };
}

/** The user's models. Nothing starts or loads until one of them is called. */
export function openModels(
  settings: ModelSettings,
  launch: Launcher = forkLauncher,
  timeouts: Partial<ModelTimeouts> = {},
): Models {
  const waits = { ...TIMEOUTS, ...timeouts };
  const host = new ModelProcess(launch, settings.threads, waits);
  const remote =
    settings.remote && new RemoteChat(settings.remote, settings.tier === "small" ? "small" : "capable", waits.remoteMs);
  const find = async <Model>(role: Role, make: (file: ModelFile) => Model): Promise<Availability<Model>> => {
    const found = locate(role, settings.models[role], settings.modelsDir);
    return found.state === "ready" ? { state: "ready", model: make(found.model) } : found;
  };
  return {
    chat: async () => {
      const local = await find("chat", (file) => localChat(file, host, settings));
      if (!remote) return local;
      return { state: "ready", model: local.state === "ready" ? withFallback(local.model, remote) : remote };
    },
    embedder: () => find("embedder", (file) => localEmbedder(file, host)),
    ranker: () => find("ranker", (file) => localRanker(file, host)),
    device: async () => host.gpu.device,
    onNotice: (listener) => void (host.gpu.onNotice = listener),
    close: () => {
      remote?.close();
      return host.close();
    },
  };
}
