import { join } from "node:path";
import { REFERENCE_EMBEDDER, type Role } from "../../../models/catalogue.ts";
import { logLine } from "../../base/log.ts";
import type { Settings } from "../../settings/types.ts";
import { REMOTE_TIMEOUT_MS } from "./endpoint.ts";
import { withFallback } from "./fallback.ts";
import { locate, type ModelFile, tierBySize } from "./installed.ts";
import { nodeLauncher, type Launcher } from "./launcher.ts";
import { availableMemory, memoryFor } from "./memory.ts";
import { type HostScript, ModelProcess, type ModelTimeouts } from "./model-process.ts";
import type { Weights } from "./protocol.ts";
import { RemoteChat } from "./remote-chat.ts";
import { schemaGrammar } from "./schema-grammar.ts";
import { standingOf } from "./trust.ts";
import type { Availability, Chat, Embedder, Models, Ranker, Transcriber } from "../../base/model-types.ts";

type ModelSettings = Pick<Settings, "models" | "modelsDir" | "tier" | "threads" | "remote" | "stateDir">;

const CHAT_CONTEXT = 8192;
// BERT has 512 positions, and node-llama-cpp keeps one back.
const PASSAGE_TOKENS = 511;
// Other jobs get their turn between slices of a long list.
const SLICE = 64;
const TIMEOUTS: ModelTimeouts = { idleMs: 5 * 60_000, hangMs: 10 * 60_000, remoteMs: REMOTE_TIMEOUT_MS };

function weightsOf(role: Role, file: ModelFile, { modelsDir }: ModelSettings): Weights {
  const limit = role === "chat" ? CHAT_CONTEXT : (file.published?.passageTokens ?? PASSAGE_TOKENS);
  return {
    path: file.path,
    fingerprint: file.fingerprint,
    contextSize: Math.min(file.contextLength ?? limit, limit),
    ...(role === "chat" && { promptsDir: join(modelsDir, "fitted", "prompts") }),
  };
}

async function inSlices<T>(texts: readonly string[], work: (slice: string[]) => Promise<T[]>): Promise<T[]> {
  const results: T[] = [];
  for (let start = 0; start < texts.length; start += SLICE)
    results.push(...(await work(texts.slice(start, start + SLICE))));
  return results;
}

function localChat(file: ModelFile, weights: Weights, host: ModelProcess, settings: ModelSettings): Chat {
  return {
    name: file.name,
    ...standingOf(settings, file.fingerprint, tierBySize(file.parameters)),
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

function remoteChat(server: RemoteChat, settings: ModelSettings): Chat {
  return {
    name: server.name,
    ...standingOf(settings, server.fingerprint, "capable"),
    contextSize: server.contextSize,
    countTokens: (text) => server.countTokens(text),
    generate: (request) => server.generate(request),
    weigh: (turns, options, call) => server.weigh(turns, options, call),
  };
}

function localEmbedder(file: ModelFile, weights: Weights, host: ModelProcess): Embedder {
  return {
    name: file.name,
    fingerprint: file.fingerprint,
    maxTokens: weights.contextSize,
    needsCalibration: file.published?.name !== REFERENCE_EMBEDDER,
    embed: (texts, call) =>
      inSlices(texts, async (slice) =>
        (await host.run("embed", weights, slice, call)).map((vector) => Float32Array.from(vector)),
      ),
  };
}

function localRanker(file: ModelFile, weights: Weights, host: ModelProcess): Ranker {
  return {
    name: file.name,
    abstains: file.published?.abstains,
    rank: (query, all, call) => inSlices(all, (passages) => host.run("rank", weights, { query, passages }, call)),
  };
}

function localTranscriber(file: ModelFile, weights: Weights, host: ModelProcess): Transcriber {
  return {
    name: file.name,
    transcribe: (path, { languages = [], likely = [], ...call } = {}) =>
      host.run("transcribe", weights, { path, languages, likely }, call),
  };
}

/** The user's models. Nothing starts or loads until one of them is called. */
export function openModels(
  settings: ModelSettings,
  launch: Launcher = nodeLauncher,
  timeouts: Partial<ModelTimeouts> = {},
): Models {
  const waits = { ...TIMEOUTS, ...timeouts };
  const supervise = (script: HostScript): ModelProcess =>
    new ModelProcess(script, launch, settings.threads, waits, (text) => logLine(settings, text));
  const [host, speechHost] = [supervise("model-host"), supervise("speech-host")];
  const server = settings.remote && new RemoteChat(settings.remote, waits.remoteMs);
  const find = async <Model>(
    role: Role,
    make: (file: ModelFile, weights: Weights) => Model,
  ): Promise<Availability<Model>> => {
    const found = locate(role, settings.models[role], settings.modelsDir);
    return found.state === "ready"
      ? { state: "ready", model: make(found.model, weightsOf(role, found.model, settings)) }
      : found;
  };
  return {
    chat: async () => {
      const local = await find("chat", (file, weights) => localChat(file, weights, host, settings));
      if (!server) return local;
      const remote = remoteChat(server, settings);
      return { state: "ready", model: local.state === "ready" ? withFallback(local.model, remote) : remote };
    },
    embedder: () => find("embedder", (file, weights) => localEmbedder(file, weights, host)),
    ranker: () => find("ranker", (file, weights) => localRanker(file, weights, host)),
    speech: () => find("speech", (file, weights) => localTranscriber(file, weights, speechHost)),
    load: async (role, { ifRoom = false, ...call } = {}) => {
      const found = locate(role, settings.models[role], settings.modelsDir);
      if (found.state !== "ready" || (ifRoom && availableMemory() < memoryFor(found.model.path))) return;
      await (role === "speech" ? speechHost : host).run("load", weightsOf(role, found.model, settings), role, call);
    },
    device: async () => host.gpu.device,
    onNotice: (listener) => void (host.gpu.onNotice = listener),
    close: async () => {
      server?.close();
      await Promise.all([host.close(), speechHost.close()]);
    },
  };
}
