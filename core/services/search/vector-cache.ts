import { createHash } from "node:crypto";
import { join } from "node:path";
import type { CallOptions, Embedder } from "../../base/model-types.ts";
import type { Memex } from "../../notes/memex.ts";
import { VectorFile, vectorKey } from "./vector-file.ts";

/** Texts a call to the model. Each batch is stored before the next starts, so stopped work resumes. */
const BATCH = 16;

function openFiles(): Map<string, VectorFile> {
  return new Map();
}

/** Where one model's vectors are kept. */
export function vectorPath(memex: Memex, embedder: Embedder): string {
  const model = createHash("sha256").update(embedder.fingerprint).digest("hex").slice(0, 16);
  return join(memex.vault.state, "cache", `vectors-${model}.bin`);
}

/** One unit-length vector a text, as from `embedder.embed`; but a text is embedded once for each model, ever. */
export async function embedCached(
  memex: Memex,
  embedder: Embedder,
  texts: readonly string[],
  call?: CallOptions,
): Promise<Float32Array[]> {
  const path = vectorPath(memex, embedder);
  const files = memex.shared(openFiles);
  const file = files.get(path) ?? new VectorFile(path);
  files.set(path, file);
  await file.catchUp();

  const keys = texts.map(vectorKey);
  const vectors = await file.read(keys);
  const missing = [...new Map(keys.map((key, at) => [key, texts[at] ?? ""]))].filter(([key]) => !vectors.has(key));
  for (let from = 0; from < missing.length; from += BATCH) {
    const batch = missing.slice(from, from + BATCH);
    const fresh = await embedder.embed(
      batch.map(([, text]) => text),
      call,
    );
    const rows = batch.map(([key], at): [number, Float32Array] => [key, fresh[at] as Float32Array]);
    file.append(rows);
    for (const [key, vector] of rows) vectors.set(key, vector);
  }
  return keys.map((key) => vectors.get(key) as Float32Array);
}
