// How a publisher's Llama, SmolLM3, BERT or RoBERTa checkpoint maps to llama.cpp's metadata and tensors.
import type { Metadata, Tensor } from "./gguf-writer.ts";
import { inChunks, type SourceTensor } from "./safetensors.ts";
import { withSpanHead } from "./span-head.ts";

export interface Config {
  readonly model_type: "llama" | "smollm3" | "bert" | "roberta" | "xlm-roberta";
  readonly architectures: readonly string[];
  readonly num_hidden_layers: number;
  readonly max_position_embeddings: number;
  readonly hidden_size: number;
  readonly intermediate_size: number;
  readonly num_attention_heads: number;
  readonly num_key_value_heads: number;
  readonly vocab_size: number;
  readonly type_vocab_size: number;
  readonly rope_theta: number;
  readonly rms_norm_eps: number;
  readonly layer_norm_eps: number;
  readonly bos_token_id: number;
  readonly eos_token_id: number;
  readonly pad_token_id: number;
}

export interface Tokenizer {
  readonly added_tokens: readonly { readonly id: number; readonly content: string; readonly special: boolean }[];
  readonly normalizer: { readonly precompiled_charsmap?: string } | null;
  readonly model: {
    /** Token to ID; for a Unigram model, tokens and their scores in order. */
    readonly vocab: Record<string, number> | [string, number][];
    readonly merges?: readonly (string | string[])[];
  };
}

export interface Converted {
  readonly metadata: Metadata;
  readonly tensors: Tensor[];
}

const TOKEN = { normal: 1, unknown: 2, control: 3, userDefined: 4 };
const POOLING = { mean: 1, cls: 2, rank: 4 };

const TENSOR_NAMES: Readonly<Record<string, string>> = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
  "embeddings.word_embeddings": "token_embd",
  "embeddings.position_embeddings": "position_embd",
  "embeddings.token_type_embeddings": "token_types",
  "embeddings.LayerNorm": "token_embd_norm",
  "attention.self.query": "attn_q",
  "attention.self.key": "attn_k",
  "attention.self.value": "attn_v",
  "attention.output.dense": "attn_output",
  "attention.output.LayerNorm": "attn_output_norm",
  "intermediate.dense": "ffn_up",
  "output.dense": "ffn_down",
  "output.LayerNorm": "layer_output_norm",
  "pooler.dense": "cls",
  classifier: "cls.output",
};

function rename(source: SourceTensor, matrixType: Tensor["type"]): Tensor {
  const [, layer, stem = "", suffix] =
    /^(?:(?:ro)?berta?\.)?(?:\w+\.layers?\.(\d+)\.)?(.+)\.(\w+)$/.exec(source.name) ?? [];
  const target = TENSOR_NAMES[stem];
  if (!target) throw new Error(`The tensor ${source.name} has no place in a GGUF.`);
  const exact = source.shape.length === 1 || /^(position_embd|token_types|cls)/.test(target);
  return {
    name: `${layer ? `blk.${layer}.` : ""}${target}.${suffix}`,
    shape: source.shape,
    type: exact ? "F32" : matrixType,
    chunks: () => inChunks(source),
  };
}

function tokensById(vocab: Tokenizer["model"]["vocab"]): string[] {
  if (Array.isArray(vocab)) return vocab.map(([token]) => token);
  return Object.entries(vocab)
    .sort((a, b) => a[1] - b[1])
    .map(([token]) => token);
}

function tokenTypes(count: number, tokenizer: Tokenizer): Int32Array {
  const types = new Int32Array(count).fill(TOKEN.normal);
  for (const { id, special } of tokenizer.added_tokens) types[id] = special ? TOKEN.control : TOKEN.userDefined;
  return types;
}

/** `splitter` names the rule that cuts a text into words first. */
export function bytePairTokenizer(tokenizer: Tokenizer, splitter: string): Metadata {
  const tokens = tokensById(tokenizer.model.vocab);
  for (const { id, content } of tokenizer.added_tokens) tokens[id] = content;
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": splitter,
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": tokenTypes(tokens.length, tokenizer),
    "tokenizer.ggml.merges": (tokenizer.model.merges ?? []).map((merge) => [merge].flat().join(" ")),
  };
}

/** llama.cpp rotates neighbouring pairs of a head's rows, where transformers pairs its two halves. */
function* interleaveHeads(source: SourceTensor, heads: number): Generator<Float32Array> {
  const [height = 0, width = 0] = source.shape;
  const rows = height / heads;
  for (const head of inChunks(source, rows)) {
    const out = new Float32Array(head.length);
    for (let row = 0; row < rows; row++) {
      const from = (row >> 1) + ((row & 1) * rows) / 2;
      out.set(head.subarray(from * width, (from + 1) * width), row * width);
    }
    yield out;
  }
}

export function llama(config: Config, tokenizer: Tokenizer, sources: SourceTensor[], template: string): Converted {
  const kind = config.model_type;
  const tensors = sources.map((source): Tensor => {
    // Four bits make a 3B model fit and run on a laptop; a smaller one has no accuracy to spare.
    const type = kind === "smollm3" && source.name.includes(".layers.") ? "Q4_0" : "Q8_0";
    const projection = /\.([qk])_proj\./.exec(source.name)?.[1];
    const heads = projection === "q" ? config.num_attention_heads : config.num_key_value_heads;
    return { ...rename(source, type), ...(projection && { chunks: () => interleaveHeads(source, heads) }) };
  });
  const metadata: Metadata = {
    [`${kind}.attention.head_count_kv`]: config.num_key_value_heads,
    [`${kind}.rope.freq_base`]: { float: config.rope_theta },
    [`${kind}.attention.layer_norm_rms_epsilon`]: { float: config.rms_norm_eps },
    ...bytePairTokenizer(tokenizer, kind === "smollm3" ? "llama-bpe" : "smollm"),
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": template,
  };
  return { metadata, tensors };
}

interface Vocabulary {
  readonly tokens: string[];
  readonly ids: readonly [first: number, last: number, unknown: number];
  readonly metadata: Metadata;
}

function bertVocabulary(config: Config, tokenizer: Tokenizer): Vocabulary {
  const { vocab } = tokenizer.model;
  const tokens = tokensById(vocab);
  if (config.model_type === "roberta")
    return { tokens, ids: [0, 2, 3], metadata: bytePairTokenizer(tokenizer, "roberta-bpe") };
  if (!Array.isArray(vocab)) {
    const special = new Set(tokenizer.added_tokens.map(({ id }) => id));
    return {
      tokens: tokens.map((token, id) =>
        special.has(id) ? token : token.startsWith("##") ? token.slice(2) : `▁${token}`,
      ),
      ids: [tokens.indexOf("[CLS]"), tokens.indexOf("[SEP]"), tokens.indexOf("[UNK]")],
      metadata: { "tokenizer.ggml.model": "bert" },
    };
  }
  // The embedding matrix has more rows than there are tokens.
  while (tokens.length < config.vocab_size) tokens.push(`[PAD${tokens.length - vocab.length}]`);
  const metadata: Metadata = {
    "tokenizer.ggml.model": "t5",
    "tokenizer.ggml.scores": Float32Array.from(tokens, (_, id) => vocab[id]?.[1] ?? -1e4),
    "tokenizer.ggml.add_space_prefix": true,
    "tokenizer.ggml.remove_extra_whitespaces": true,
    "tokenizer.ggml.precompiled_charsmap": Buffer.from(tokenizer.normalizer?.precompiled_charsmap ?? "", "base64"),
  };
  return { tokens, ids: [0, 2, 3], metadata };
}

/** llama.cpp has no segment IDs, so a second copy of the vocabulary carries the second segment's embedding. */
function* bothSegments(words: SourceTensor, segments: SourceTensor): Generator<Float32Array> {
  const [first, second] = [segments.read(0, 1), segments.read(1, 1)];
  yield* inChunks(words);
  for (const chunk of inChunks(words)) {
    yield chunk.map(
      (value, i) => Math.fround(value + (second[i % first.length] ?? 0)) - (first[i % first.length] ?? 0),
    );
  }
}

function withoutFirstRows(source: SourceTensor, rows: number): SourceTensor {
  const [height = 0, width = 0] = source.shape;
  return { ...source, shape: [height - rows, width], read: (first, count) => source.read(first + rows, count) };
}

/** How a sentence-transformers checkpoint makes one vector of a text's tokens. */
export interface Pooling {
  readonly pooling_mode_cls_token?: boolean;
}

export function bert(config: Config, tokenizer: Tokenizer, sources: SourceTensor[], pooling: Pooling): Converted {
  const isRoberta = config.model_type.endsWith("roberta");
  // RoBERTa numbers positions from after its padding token, and llama.cpp from zero.
  const unusedPositions = isRoberta ? config.pad_token_id + 1 : 0;
  const ranks = config.architectures.includes("BertForSequenceClassification");
  const segments = sources.find(({ name }) => name.includes("token_type"));
  const spanHead = sources.find(({ name }) => name === "qa_outputs.weight");
  const tensors = sources
    .filter(({ name }) => (ranks || !name.includes("pooler.")) && !name.startsWith("qa_outputs."))
    .map((source) => (source.name.includes("position_embeddings") ? withoutFirstRows(source, unusedPositions) : source))
    .map((source): Tensor => {
      // Eight bits make an embedder's layers half again as fast, and its vectors keep a cosine over 0.999.
      // Two thirds of XLM-RoBERTa is its vocabulary.
      const tensor = rename(source, !ranks && (isRoberta || source.name.includes("encoder.layer.")) ? "Q8_0" : "F16");
      if (!ranks || !segments || !source.name.includes("word_embeddings")) return tensor;
      const [rows = 0, width = 0] = source.shape;
      return { ...tensor, shape: [rows * 2, width], chunks: () => bothSegments(source, segments) };
    });
  const vocabulary = bertVocabulary(config, tokenizer);
  const [first, last, unknown] = vocabulary.ids;
  const tokens = ranks ? [...vocabulary.tokens, ...vocabulary.tokens.map((_, id) => `[B${id}]`)] : vocabulary.tokens;
  const metadata: Metadata = {
    "bert.context_length": config.max_position_embeddings - unusedPositions,
    "bert.attention.layer_norm_epsilon": { float: config.layer_norm_eps },
    "bert.attention.causal": false,
    "bert.block_count": config.num_hidden_layers + (spanHead ? 1 : 0),
    "bert.pooling_type": ranks || spanHead ? POOLING.rank : pooling.pooling_mode_cls_token ? POOLING.cls : POOLING.mean,
    "tokenizer.ggml.token_type_count": config.type_vocab_size,
    ...vocabulary.metadata,
    // With no end token, node-llama-cpp builds a ranker's input as [CLS] query [SEP] document.
    ...(!ranks && { "tokenizer.ggml.eos_token_id": last, "tokenizer.ggml.add_eos_token": true }),
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": tokenTypes(tokens.length, tokenizer).with(unknown, TOKEN.unknown),
    "tokenizer.ggml.bos_token_id": first,
    // The misspelling is the format's.
    "tokenizer.ggml.seperator_token_id": last,
    "tokenizer.ggml.unknown_token_id": unknown,
    "tokenizer.ggml.add_bos_token": true,
    "tokenizer.ggml.add_sep_token": true,
  };
  return { metadata, tensors: spanHead ? withSpanHead(tensors, spanHead, config) : tensors };
}
