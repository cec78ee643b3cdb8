import { createHash } from "node:crypto";
import { join } from "node:path";
import type { CallOptions, Embedder } from "../../base/model-types.ts";
import type { Memex } from "../../notes/memex.ts";
import {
  calibrated,
  type Calibration,
  calibrationShape,
  calibrationTexts,
  fitCalibration,
  NO_CALIBRATION,
} from "../judge/calibration.ts";
import { cachedFit } from "../judge/fitted.ts";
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

/** As from `embedder.embed`; but a text is embedded once for each model, ever. */
export async function storedVectors(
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

/** By the embedder's fingerprint. */
function knownCalibrations(): Map<string, Calibration> {
  return new Map();
}

/** Fitted once for each embedder, in some seconds. */
export async function calibrationOf(memex: Memex, embedder: Embedder, call?: CallOptions): Promise<Calibration> {
  const { fingerprint, needsCalibration } = embedder;
  if (!needsCalibration) return NO_CALIBRATION;
  const known = memex.shared(knownCalibrations);
  if (!known.has(fingerprint)) {
    const texts = calibrationTexts();
    // An example can spell one of the user's private tags.
    const embed = (some: readonly string[]): Promise<Float32Array[]> =>
      storedVectors(
        memex,
        embedder,
        some.filter((text) => !memex.privacy.hasPrivateTag(text)),
        call,
      );
    const fitting = { name: "calibration", inputs: [fingerprint, texts], shape: calibrationShape };
    known.set(fingerprint, await cachedFit(memex, fitting, () => fitCalibration(texts, embed)));
  }
  return known.get(fingerprint)!;
}

/** One calibrated unit vector a text. Compare them with each other or with `embedQuery`'s, never with an embedder's own. */
export async function embedCached(
  memex: Memex,
  embedder: Embedder,
  texts: readonly string[],
  call?: CallOptions,
): Promise<Float32Array[]> {
  const calibration = await calibrationOf(memex, embedder, call);
  return (await storedVectors(memex, embedder, texts, call)).map((vector) => calibrated(vector, calibration));
}

/** The same for a text that is not worth storing: a vector for each keystroke would only bloat the cache. */
export async function embedQuery(
  memex: Memex,
  embedder: Embedder,
  text: string,
  call?: CallOptions,
): Promise<Float32Array> {
  const calibration = await calibrationOf(memex, embedder, call);
  const [vector = new Float32Array()] = await embedder.embed([text], call);
  return calibrated(vector, calibration);
}
