import { type Metadata, writeGguf } from "../../../core/services/models/convert/gguf-writer.ts";

/** A well-formed GGUF that holds no real model. */
export function hollowGguf(path: string, metadata: Metadata = {}): string {
  const tensor = {
    name: "token_embd.weight",
    shape: [8, 64],
    type: "Q8_0",
    chunks: () => [new Float32Array(512)],
  } as const;
  writeGguf(path, { "general.architecture": "llama", "tokenizer.ggml.tokens": ["a", "b"], ...metadata }, [tensor]);
  return path;
}
