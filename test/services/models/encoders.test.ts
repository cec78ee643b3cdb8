import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Encoder } from "../../../core/services/models/host/encoders.ts";

test("passages are shared among the cores, and each vector returns to its own text", async () => {
  const contexts = [];
  const model = {
    gpuLayers: 0,
    trainContextSize: 512,
    tokens: { bos: 0, eos: 2, shouldPrependBosToken: true },
    tokenize: (text) => [Number(text)],
    createEmbeddingContext: async ({ threads }) => {
      const context = {
        threads,
        read: 0,
        getEmbeddingFor: async ([, token]) => {
          context.read++;
          for (let wait = 0; wait < token % 5; wait++) await setImmediate();
          return { vector: [token, 1] };
        },
      };
      contexts.push(context);
      return context;
    },
  };
  const numbers = Array.from({ length: 30 }, (_, i) => i);
  const vectors = await new Encoder(
    model as never,
    { contextSize: 128 } as never,
    { limit: 8, createContext: (create) => create() } as never,
  ).embed(numbers.map(String), async () => {});
  expect(vectors.map(([a, b]) => Math.round(a / b))).toEqual(numbers);
  expect(contexts.map(({ threads, read }) => [threads, read > 0])).toEqual(Array(4).fill([2, true]));
});
