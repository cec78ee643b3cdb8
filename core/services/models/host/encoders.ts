import type { LlamaEmbeddingContext, LlamaModel, LlamaRankingContext, Token } from "node-llama-cpp";
import type { ModelOperations, Weights } from "../protocol.ts";
import type { Pause } from "./step.ts";
import type { ThreadGovernor } from "./thread-governor.ts";

// libuv runs four native calls at a time.
const MAX_CONTEXTS = 4;
/**
 * llama.cpp keeps room for logits that an encoder never gives: with a multilingual vocabulary, a megabyte for each
 * token of the longest text that a context has read. So longer texts than this share one context, which is then freed.
 */
const SHORT_TOKENS = 128;

/** Pieces of nearly equal length, so that none is a meaningless stub. Always at least one. */
function split(tokens: Token[], most: number): Token[][] {
  const count = Math.max(1, Math.ceil(tokens.length / most));
  const edge = (piece: number): number => Math.round((piece * tokens.length) / count);
  return Array.from({ length: count }, (_, piece) => tokens.slice(edge(piece), edge(piece + 1)));
}

/**
 * Contexts over one model that each read their own passages. A passage is too little work to share well between
 * threads, and node-llama-cpp can read back only one sequence of a batch.
 */
class Team<Context> {
  private readonly contexts: Promise<Context>[] = [];
  private readonly size: number;
  private readonly create: () => Promise<Context>;

  constructor(model: LlamaModel, threads: ThreadGovernor, create: (threads: number) => Promise<Context>) {
    this.size = model.gpuLayers > 0 ? 1 : Math.min(threads.limit, MAX_CONTEXTS);
    this.create = () => threads.createContext(() => create(Math.floor(threads.limit / this.size)));
  }

  async each<Item>(items: Item[], pause: Pause, work: (context: Context, item: Item) => Promise<void>): Promise<void> {
    const queue = items.values();
    const members = Array.from({ length: Math.min(this.size, items.length) }, async (_, member) => {
      const context = await (this.contexts[member] ??= this.create());
      for (const item of queue) {
        await pause();
        await work(context, item);
      }
    });
    await Promise.all(members);
  }
}

export class Encoder {
  readonly model: LlamaModel;
  private readonly room: number;
  private readonly team: Team<LlamaEmbeddingContext>;
  private readonly createLongContext: () => Promise<LlamaEmbeddingContext>;

  constructor(model: LlamaModel, { contextSize: passageTokens }: Weights, governor: ThreadGovernor) {
    this.model = model;
    const contextSize = Math.min(passageTokens + 1, model.trainContextSize);
    // The start and end tokens count too.
    this.room = contextSize - 3;
    const create = (threads: number): Promise<LlamaEmbeddingContext> =>
      model.createEmbeddingContext({ contextSize, batchSize: contextSize, threads });
    this.team = new Team(model, governor, create);
    this.createLongContext = () => governor.createContext(() => create(governor.limit));
  }

  async embed(texts: readonly string[], pause: Pause): Promise<number[][]> {
    const { bos, eos, shouldPrependBosToken } = this.model.tokens;
    // node-llama-cpp omits the start token for a Unigram vocabulary, and vectors then drift without a sign.
    const start = shouldPrependBosToken && bos !== null ? [bos] : [];
    const sums = texts.map((text) => ({ text, vector: [] as number[] }));
    const pieces = sums.flatMap(({ text, vector }) =>
      split(this.model.tokenize(text), this.room).map((tokens) => ({ tokens, vector })),
    );
    const read = async (context: LlamaEmbeddingContext, { tokens, vector }: (typeof pieces)[number]): Promise<void> => {
      const input = [...start, ...tokens];
      const piece = (await context.getEmbeddingFor(input.length === 0 && eos !== null ? [eos] : input)).vector;
      const length = Math.hypot(...piece) || 1;
      for (const [i, value] of piece.entries()) vector[i] = (vector[i] ?? 0) + value / length;
    };
    await this.team.each(
      pieces.filter(({ tokens }) => tokens.length <= SHORT_TOKENS),
      pause,
      read,
    );
    const long = pieces.filter(({ tokens }) => tokens.length > SHORT_TOKENS);
    const context = long.length > 0 ? await this.createLongContext() : null;
    try {
      for (const piece of long) {
        await pause();
        await read(context!, piece);
      }
    } finally {
      await context?.dispose();
    }
    return sums.map(({ vector }) => {
      const length = Math.hypot(...vector);
      if (!(length > 0)) throw new Error("it gave an empty vector");
      return vector.map((value) => value / length);
    });
  }
}

export class CrossEncoder {
  readonly model: LlamaModel;
  private readonly room: number;
  private readonly team: Team<LlamaRankingContext>;
  /** Where the vocabulary's second copy begins, in a ranker that Memex converted. It stands for BERT's second segment. */
  private readonly offset: number;

  constructor(model: LlamaModel, { contextSize: pairTokens }: Weights, governor: ThreadGovernor) {
    this.model = model;
    const contextSize = Math.min(pairTokens + 1, model.trainContextSize);
    this.offset = Math.max(model.fileInfo.metadata.tokenizer.ggml.tokens.indexOf("[B0]"), 0);
    // Another ranker may wrap the pair in a template.
    this.room = contextSize - (this.offset > 0 ? 4 : 100);
    this.team = new Team(model, governor, (threads) =>
      model.createRankingContext({ contextSize, batchSize: contextSize, threads }),
    );
  }

  /** A long passage scores as its best piece. A query gets half of the room at most. */
  async rank({ query, passages }: ModelOperations["rank"]["input"], pause: Pause): Promise<number[]> {
    const { sep } = this.model.tokens;
    const question = this.model.tokenize(query).slice(0, this.room / 2);
    const best = passages.map(() => -Infinity);
    const pieces = passages.flatMap((text, index) =>
      split(this.model.tokenize(text), this.room - question.length).map((tokens) => ({ tokens, index })),
    );
    await this.team.each(pieces, pause, async (context, { tokens, index }) => {
      const document =
        this.offset > 0 && sep !== null ? [...tokens, sep].map((token) => (token + this.offset) as Token) : tokens;
      const chance = Math.min(Math.max(await context.rank(question, document), 1e-15), 1 - 1e-15);
      best[index] = Math.max(best[index] ?? -Infinity, Math.log(chance / (1 - chance)));
    });
    return best;
  }
}
