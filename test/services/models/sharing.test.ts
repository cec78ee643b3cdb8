import { expect, test } from "vitest";
import { PrefixCache } from "../../../core/services/models/host/prefix-cache.ts";
import { threadsFor } from "../../../core/services/models/host/thread-governor.ts";

test.each([
  { cores: 2, limit: 2, others: 0, threads: 2 },
  { cores: 2, limit: 2, others: 0.3, threads: 2 },
  { cores: 2, limit: 2, others: 1, threads: 1 },
  { cores: 2, limit: 2, others: 2, threads: 1 },
  { cores: 8, limit: 8, others: 3, threads: 5 },
  { cores: 16, limit: 8, others: 3, threads: 8 },
  { cores: 0, limit: 4, others: 0, threads: 4 },
])("of $cores cores, with $others taken by others, a limit of $limit gives $threads threads", (row) => {
  const from = { at: 0, busy: 0, own: 0, cores: row.cores };
  expect(threadsFor(row.limit, from, { ...from, at: 1000, busy: 1700 + row.others * 1000, own: 1700 })).toBe(
    row.threads,
  );
});

/** Contexts in a memory of `room` tokens, whose estimate of what fits may be blind. */
function cacheIn(memory: { room: number; isBlind?: boolean }) {
  const live = new Set<any>();
  const fits = (size) => [...live].reduce((sum, { contextSize }) => sum + contextSize, size) <= memory.room;
  const create = async (contextSize) => {
    if (!fits(contextSize)) throw new Error("Failed to create context");
    const sequence: any = {
      contextSize,
      compareContextTokens: ([first]) => ({ firstDifferentIndex: Number(first === sequence.kind) }),
      adaptStateToTokens: ([first]) => (sequence.kind = first),
      context: { dispose: () => live.delete(sequence) },
    };
    live.add(sequence);
    return sequence;
  };
  const cache = new PrefixCache({ create, hasRoom: async (size) => memory.isBlind || fits(size) }, 8192);
  return async (...kinds) => {
    for (const kind of kinds) await cache.borrow([kind, 0] as any, 1, 500, async () => {});
    return [...live].map((sequence) => sequence.kind);
  };
}

test("a new prompt takes the memory of the one unused for longest, when there is no other", async () => {
  expect(await cacheIn({ room: 2048 })(1, 2, 1, 3)).toEqual([1, 3]);
});

test("a context that cannot be created gets the memory of the idle ones", async () => {
  expect(await cacheIn({ room: 2048, isBlind: true })(1, 2, 3)).toEqual([3]);
  await expect(cacheIn({ room: 0, isBlind: true })(1)).rejects.toThrow("Failed to create context");
});

test("idle contexts are given back when other programs need the memory", async () => {
  const memory = { room: 8192 };
  const use = cacheIn(memory);
  expect(await use(1, 2, 3)).toEqual([1, 2, 3]);
  memory.room = 0;
  expect(await use(2)).toEqual([2]);
});
