// How OpenAI's Whisper checkpoints map to transcribe.cpp's metadata and tensors.
import { bytePairTokenizer, type Converted, type Tokenizer } from "./architectures.ts";
import type { Metadata, Tensor } from "./gguf-writer.ts";
import { inChunks, type SourceTensor } from "./safetensors.ts";

type Half = "encoder" | "decoder";

export type WhisperConfig = Readonly<Record<`${Half}_${"layers" | "attention_heads" | "ffn_dim"}`, number>> & {
  readonly model_type: "whisper";
  readonly d_model: number;
  readonly vocab_size: number;
  readonly max_source_positions: number;
  readonly max_target_positions: number;
  readonly activation_function: string;
};

export interface Generation {
  readonly eos_token_id: number;
  readonly decoder_start_token_id: number;
  readonly no_timestamps_token_id: number;
  readonly prev_sot_token_id: number;
  readonly task_to_id: { readonly transcribe: number; readonly translate: number };
  /** By token, such as `<|en|>`. */
  readonly lang_to_id: Readonly<Record<string, number>>;
  readonly suppress_tokens: readonly number[];
  readonly begin_suppress_tokens: readonly number[];
}

export interface Preprocessor {
  readonly sampling_rate: number;
  readonly n_fft: number;
  readonly hop_length: number;
  readonly chunk_length: number;
  readonly n_samples: number;
  readonly nb_max_frames: number;
  readonly mel_filters: readonly (readonly number[])[];
}

const TENSOR_NAMES: Readonly<Record<string, string>> = {
  conv1: "conv.0",
  conv2: "conv.1",
  embed_tokens: "token_embd",
  embed_positions: "pos_emb",
  layer_norm: "final_norm",
  final_layer_norm: "norm_ffn",
  encoder_attn_layer_norm: "norm_cross",
  encoder_attn: "cross_attn",
  fc1: "ffn.fc1",
  fc2: "ffn.fc2",
};
const SELF_ATTENTION: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  enc: { self_attn: "attn", self_attn_layer_norm: "norm_attn" },
  dec: { self_attn: "self_attn", self_attn_layer_norm: "norm_self" },
};

function rename(source: SourceTensor): Tensor {
  const [, half = "", layer, stem = "", projection, suffix] =
    /^model\.(enc|dec)oder\.(?:layers\.(\d+)\.)?(\w+)\.(?:(\w+)_proj\.)?(\w+)$/.exec(source.name) ?? [];
  const target = SELF_ATTENTION[half]?.[stem] ?? TENSOR_NAMES[stem];
  if (!target) throw new Error(`The tensor ${source.name} has no place in a GGUF.`);
  const isExact = source.shape.length === 1 || target === "pos_emb";
  return {
    name: [half, layer && `blocks.${layer}`, target, projection, suffix].filter(Boolean).join("."),
    shape: source.shape,
    // A convolution's rows are three values long, which is less than a quantized block.
    type: isExact ? "F32" : source.shape.length === 3 ? "F16" : "Q8_0",
    chunks: () => inChunks(source),
  };
}

function frontEndTensors({ mel_filters: filters, n_fft: size }: Preprocessor): Tensor[] {
  const hann = Float32Array.from({ length: size }, (_, at) => Math.sin((Math.PI * at) / size) ** 2);
  const bank = Float32Array.from(filters.flat());
  return [
    { name: "frontend.mel_filterbank", shape: [filters.length, size / 2 + 1], type: "F32", chunks: () => [bank] },
    { name: "frontend.window", shape: [size], type: "F32", chunks: () => [hann] },
  ];
}

function under(prefix: string, values: Metadata): Metadata {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]));
}

export function whisper(
  config: WhisperConfig,
  generation: Generation,
  audio: Preprocessor,
  tokenizer: Tokenizer,
  sources: SourceTensor[],
): Converted {
  const sizes = (half: Half): Metadata => ({
    n_layers: config[`${half}_layers`],
    n_heads: config[`${half}_attention_heads`],
    ffn_dim: config[`${half}_ffn_dim`],
    d_model: config.d_model,
    activation: config.activation_function,
  });
  const metadata: Metadata = {
    "general.languages": Object.keys(generation.lang_to_id).map((token) => token.slice(2, -2)),
    "stt.capability.lang_detect": true,
    "stt.capability.timestamps": true,
    ...bytePairTokenizer(tokenizer, "gpt2"),
    "tokenizer.ggml.bos_token_id": generation.eos_token_id,
    "tokenizer.ggml.eos_token_id": generation.eos_token_id,
    ...under("stt.whisper.encoder", {
      ...sizes("encoder"),
      num_mel_bins: audio.mel_filters.length,
      max_source_positions: config.max_source_positions,
    }),
    ...under("stt.whisper.decoder", {
      ...sizes("decoder"),
      vocab_size: config.vocab_size,
      max_target_positions: config.max_target_positions,
      tie_word_embeddings: true,
    }),
    ...under("stt.whisper", {
      decoder_start_token_id: generation.decoder_start_token_id,
      sot_token_id: generation.decoder_start_token_id,
      prev_sot_token_id: generation.prev_sot_token_id,
      no_timestamps_token_id: generation.no_timestamps_token_id,
      transcribe_token_id: generation.task_to_id.transcribe,
      translate_token_id: generation.task_to_id.translate,
      suppress_tokens: Int32Array.from(generation.suppress_tokens),
      begin_suppress_tokens: Int32Array.from(generation.begin_suppress_tokens),
    }),
    ...under("stt.frontend", {
      type: "mel",
      num_mels: audio.mel_filters.length,
      sample_rate: audio.sampling_rate,
      n_fft: audio.n_fft,
      win_length: audio.n_fft,
      hop_length: audio.hop_length,
      chunk_length: audio.chunk_length,
      n_samples: audio.n_samples,
      nb_max_frames: audio.nb_max_frames,
      window: "hann_periodic",
      normalize: "whisper_logmel",
      mel_norm: "slaney",
      pad_mode: "reflect",
      center: true,
      dither: { float: 0 },
      pre_emphasis: { float: 0 },
      f_min: { float: 0 },
      f_max: { float: audio.sampling_rate / 2 },
    }),
  };
  return { metadata, tensors: [...frontEndTensors(audio), ...sources.map(rename)] };
}
