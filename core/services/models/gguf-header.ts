import { closeSync, fstatSync, openSync, readSync } from "node:fs";

export interface GgufHeader {
  readonly parameters: number;
  readonly contextLength: number | null;
  /** What the weights can do: predict text, only encode it, score a pair of texts, or transcribe speech. */
  readonly kind: "generator" | "encoder" | "ranker" | "speech";
}

/** Why a file is not a usable GGUF, worded to follow its name. */
export class BadGguf extends Error {}

const STRING = 8;
const ARRAY = 9;
const RANK_POOLING = 4;
const SCALAR_BYTES = [1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8];
// Bits a weight, by ggml's type number. A type missing here only weakens the check for truncation.
// prettier-ignore
const BITS: Readonly<Record<number, number>> = {
  0: 32, 1: 16, 2: 4.5, 3: 5, 6: 5.5, 7: 6, 8: 8.5, 10: 2.625, 11: 3.4375, 12: 4.5, 13: 5.5, 14: 6.5625, 16: 2.0625,
  17: 2.3125, 18: 3.0625, 19: 1.5625, 20: 4.5, 21: 3.4375, 22: 2.5625, 23: 4.25, 29: 1.75, 30: 16, 39: 4.25,
};

class Cursor {
  position = 0;
  readonly size: number;
  private readonly file: number;
  private readonly window = Buffer.allocUnsafe(1 << 18);
  private start = 0;
  private end = 0;

  constructor(file: number) {
    this.file = file;
    this.size = fstatSync(file).size;
  }

  skip(count: number): void {
    this.position += count;
    if (this.position > this.size) throw new BadGguf("is truncated");
  }

  /** Moves past `count` bytes and returns where they lie in the window. */
  private take(count: number): number {
    if (count > this.window.length) throw new BadGguf("is damaged");
    const at = this.position;
    this.skip(count);
    if (this.position > this.end) {
      this.start = at;
      this.end = at + readSync(this.file, this.window, 0, this.window.length, at);
    }
    return at - this.start;
  }

  u32(): number {
    return this.window.readUInt32LE(this.take(4));
  }

  u64(): number {
    return this.u32() + this.u32() * 2 ** 32;
  }

  text(length = this.u64()): string {
    const at = this.take(length);
    return this.window.toString("utf8", at, at + length);
  }

  /** A whole number or a truth value; anything else is passed over. */
  value(kind: number): number | null {
    const bytes = SCALAR_BYTES[kind];
    if (bytes === undefined) throw new BadGguf("is damaged");
    if (bytes > 0) return bytes === 8 ? this.u64() : this.window.readUIntLE(this.take(bytes), bytes);
    if (kind === STRING) {
      this.skip(this.u64());
      return null;
    }
    const [element, count] = [this.u32(), this.u64()];
    if (element === ARRAY || SCALAR_BYTES[element] === undefined) throw new BadGguf("is damaged");
    if (element === STRING) for (let i = 0; i < count; i++) this.skip(this.u64());
    else this.skip(count * SCALAR_BYTES[element]);
    return null;
  }
}

function parse(cursor: Cursor): GgufHeader {
  if (cursor.size < 4 || cursor.text(4) !== "GGUF") throw new BadGguf("is not a GGUF file");
  if (![2, 3].includes(cursor.u32())) throw new BadGguf("is a version of GGUF that Memex cannot read");
  const [tensors, keys] = [cursor.u64(), cursor.u64()];
  // Keys start with the architecture's name, which says nothing here.
  const values = new Map<string, number | null>();
  for (let i = 0; i < keys; i++) values.set(cursor.text().replace(/^[^.]*\./, ""), cursor.value(cursor.u32()));
  let [parameters, dataBytes, classifies] = [0, 0, false];
  for (let i = 0; i < tensors; i++) {
    if (cursor.text().startsWith("cls.")) classifies = true;
    const dimensions = cursor.u32();
    if (dimensions < 1 || dimensions > 4) throw new BadGguf("is damaged");
    let count = 1;
    for (let d = 0; d < dimensions; d++) count *= cursor.u64();
    const bytes = (count * (BITS[cursor.u32()] ?? 1)) / 8;
    dataBytes = Math.max(dataBytes, cursor.u64() + bytes);
    parameters += count;
  }
  const alignment = values.get("alignment") || 32;
  cursor.skip(((alignment - (cursor.position % alignment)) % alignment) + dataBytes);
  const parts = values.get("count") || 1;
  if (tensors === 0 && parts === 1) throw new BadGguf("holds no weights");
  const ranks = classifies || values.get("pooling_type") === RANK_POOLING;
  const textKind = ranks ? "ranker" : values.get("attention.causal") === 0 ? "encoder" : "generator";
  return {
    // The parts of a split model are of about one size.
    parameters: parameters * parts,
    contextLength: values.get("context_length") ?? null,
    kind: values.has("frontend.sample_rate") ? "speech" : textKind,
  };
}

/** Reads a GGUF's description, without llama.cpp, and checks that all its weights are there. */
export function readGgufHeader(path: string): GgufHeader {
  const file = openSync(path, "r");
  try {
    return parse(new Cursor(file));
  } finally {
    closeSync(file);
  }
}
