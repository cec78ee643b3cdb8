// A thread that converts a folder of published files to one GGUF, and posts how far it has come (0 to 1).
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { bert, type Config, type Converted, llama, type Pooling, type Tokenizer } from "./architectures.ts";
import { writeGguf } from "./gguf-writer.ts";
import { readSafetensors } from "./safetensors.ts";
import { type Generation, type Preprocessor, whisper, type WhisperConfig } from "./whisper.ts";

export interface Conversion {
  readonly folder: string;
  readonly name: string;
  readonly out: string;
}

const { folder, name, out } = workerData as Conversion;
const files = readdirSync(folder).sort();
const readText = (file: string): string => readFileSync(join(folder, file), "utf8");
const readJson = (file: string): unknown => JSON.parse(readText(file));
const chatTemplate = (): string =>
  files.includes("chat_template.jinja")
    ? readText("chat_template.jinja")
    : (readJson("tokenizer_config.json") as { chat_template: string }).chat_template;

const tokenizer = readJson("tokenizer.json") as Tokenizer;
const shards = files.filter((file) => file.endsWith(".safetensors")).map((file) => openSync(join(folder, file), "r"));
const sources = shards.flatMap((shard) => readSafetensors(shard));

function textModel(config: Config): Converted {
  const pooling = files.includes("1_Pooling") ? (readJson("1_Pooling/config.json") as Pooling) : {};
  const architecture = config.model_type.endsWith("roberta") ? "bert" : config.model_type;
  const { metadata, tensors } =
    architecture === "bert"
      ? bert(config, tokenizer, sources, pooling)
      : llama(config, tokenizer, sources, chatTemplate());
  const general = {
    "general.architecture": architecture,
    "general.name": name,
    [`${architecture}.block_count`]: config.num_hidden_layers,
    [`${architecture}.context_length`]: config.max_position_embeddings,
    [`${architecture}.embedding_length`]: config.hidden_size,
    [`${architecture}.feed_forward_length`]: config.intermediate_size,
    [`${architecture}.attention.head_count`]: config.num_attention_heads,
  };
  return { metadata: { ...general, ...metadata }, tensors };
}

function speechModel(config: WhisperConfig): Converted {
  const generation = readJson("generation_config.json") as Generation;
  const audio = readJson("preprocessor_config.json") as Preprocessor;
  const { metadata, tensors } = whisper(config, generation, audio, tokenizer, sources);
  return { metadata: { "general.architecture": "whisper", "general.name": name, ...metadata }, tensors };
}

const config = readJson("config.json") as Config | WhisperConfig;
const { metadata, tensors } = config.model_type === "whisper" ? speechModel(config) : textModel(config);
writeGguf(out, metadata, tensors, (done, total) => parentPort?.postMessage(done / total));
for (const shard of shards) closeSync(shard);
