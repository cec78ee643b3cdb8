// Models that take up whatever they are given, so that a test of privacy reaches every prompt.
import type { Embedder, GenerateRequest, JsonSchema, Ranker } from "../../../core/base/model-types.ts";
import { sha256 } from "../../../core/vault/source.ts";

/** Every text says this, so that every search, question and comparison has reason to reach the private ones. */
export const SAYING = "The heron always fishes better in shallow water";

/** Texts are near each other when they share words. */
export const embedder: Embedder = {
  name: "words",
  fingerprint: "words",
  maxTokens: 128,
  embed: (texts) =>
    Promise.resolve(
      texts.map((text) => {
        const counts = new Float32Array(64).fill(0.01);
        for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? [])
          counts[parseInt(sha256(word).slice(0, 2), 16) % 64]! += 1;
        const length = Math.hypot(...counts);
        return counts.map((count) => count / length);
      }),
    ),
};
export const ranker: Ranker = { name: "eager", rank: (_, passages) => Promise.resolve(passages.map(() => 9)) };

function anyValue(schema: JsonSchema): unknown {
  if ("enum" in schema) return schema.enum[0];
  if ("oneOf" in schema) return anyValue(schema.oneOf[0]!);
  if (schema.type === "array") return [anyValue(schema.items)];
  if (schema.type !== "object")
    return { string: `${SAYING}.`, integer: 1, number: 1, boolean: true, null: null }[schema.type];
  return Object.fromEntries(Object.entries(schema.properties).map(([name, field]) => [name, anyValue(field)]));
}

export function reply(request: GenerateRequest) {
  const { schema } = request;
  if (!schema) return "Paint the hide";
  return JSON.stringify(anyValue(schema));
}
