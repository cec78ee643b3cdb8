import { readSync } from "node:fs";

export interface SourceTensor {
  readonly name: string;
  readonly shape: readonly number[];
  /** Reads `count` rows (fewer at the end) as single floats. A vector is one row. */
  readonly read: (first: number, count: number) => Float32Array;
}

interface Entry {
  readonly dtype?: string;
  readonly shape: number[];
  readonly data_offsets: [number, number];
}

function readBytes(file: number, position: number, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  if (readSync(file, bytes, 0, length, position) < length) throw new Error("The safetensors file is truncated.");
  return bytes.buffer;
}

function widen(bfloats: Uint16Array): Float32Array {
  const bits = new Uint32Array(bfloats.length);
  for (let i = 0; i < bits.length; i++) bits[i] = (bfloats[i] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}

/** The floating-point tensors of an open safetensors file. */
export function readSafetensors(file: number): SourceTensor[] {
  const size = Number(Buffer.from(readBytes(file, 0, 8)).readBigUInt64LE());
  const header = JSON.parse(Buffer.from(readBytes(file, 8, size)).toString()) as Record<string, Entry>;
  return Object.entries(header)
    .filter(([, { dtype }]) => dtype === "BF16" || dtype === "F32")
    .map(([name, { dtype, shape, data_offsets: offsets }]) => {
      const rowBytes = (shape.at(-1) ?? 1) * (dtype === "BF16" ? 2 : 4);
      const read = (first: number, count: number): Float32Array => {
        const start = offsets[0] + first * rowBytes;
        const bytes = readBytes(file, 8 + size + start, Math.min(count * rowBytes, offsets[1] - start));
        return dtype === "BF16" ? widen(new Uint16Array(bytes)) : new Float32Array(bytes);
      };
      return { name, shape, read };
    });
}

/** A tensor's values, `rows` rows at a time. */
export function* inChunks(tensor: SourceTensor, rows = 256): Generator<Float32Array> {
  const total = tensor.shape.slice(0, -1).reduce((product, size) => product * size, 1);
  for (let first = 0; first < total; first += rows) yield tensor.read(first, rows);
}
