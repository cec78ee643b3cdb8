import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { encode, encodedBytes, type TensorType } from "./quantize.ts";

/** A bare number is a uint32; an array's element type follows from its class. */
export type Value = string | boolean | number | { float: number } | string[] | Int32Array | Float32Array | Uint8Array;
export type Metadata = Record<string, Value>;

export interface Tensor {
  readonly name: string;
  /** Outermost dimension first. */
  readonly shape: readonly number[];
  readonly type: TensorType;
  /** The values, some whole rows at a time. */
  readonly chunks: () => Iterable<Float32Array>;
}

const ALIGNMENT = 32;
const TENSOR_TYPES: Record<TensorType, number> = { F32: 0, F16: 1, Q4_0: 2, Q8_0: 8 };
const KIND = { uint8: 0, uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };

class Header {
  private buffer = Buffer.alloc(1 << 16);
  private length = 0;

  private reserve(count: number): number {
    if (this.length + count > this.buffer.length) this.buffer = Buffer.concat([this.buffer], (this.length + count) * 2);
    this.length += count;
    return this.length - count;
  }

  raw(view: ArrayBufferView): this {
    const at = this.reserve(view.byteLength);
    this.buffer.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), at);
    return this;
  }

  u32(value: number): this {
    const at = this.reserve(4);
    this.buffer.writeUInt32LE(value, at);
    return this;
  }

  u64(value: number): this {
    return this.u32(value % 2 ** 32).u32(Math.floor(value / 2 ** 32));
  }

  text(value: string): this {
    const bytes = Buffer.from(value);
    return this.u64(bytes.length).raw(bytes);
  }

  value(value: Value): this {
    if (typeof value === "string") return this.u32(KIND.string).text(value);
    if (typeof value === "boolean") return this.u32(KIND.bool).raw(Uint8Array.of(Number(value)));
    if (typeof value === "number") return this.u32(KIND.uint32).u32(value);
    if ("float" in value) return this.u32(KIND.float32).raw(Float32Array.of(value.float));
    this.u32(KIND.array);
    if (Array.isArray(value))
      return value.reduce((self, item) => self.text(item), this.u32(KIND.string).u64(value.length));
    const kind = value instanceof Int32Array ? KIND.int32 : value instanceof Float32Array ? KIND.float32 : KIND.uint8;
    return this.u32(kind).u64(value.length).raw(value);
  }

  bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }
}

function padding(size: number): Uint8Array {
  return new Uint8Array((ALIGNMENT - (size % ALIGNMENT)) % ALIGNMENT);
}

function sizeOf(tensor: Tensor): number {
  return encodedBytes(
    tensor.shape.reduce((product, size) => product * size, 1),
    tensor.type,
  );
}

/** Writes and flushes a GGUF (version 3), holding one chunk in memory at a time. */
export function writeGguf(
  path: string,
  metadata: Metadata,
  tensors: readonly Tensor[],
  progress: (done: number, total: number) => void = () => {},
): void {
  const header = new Header().raw(Buffer.from("GGUF")).u32(3).u64(tensors.length).u64(Object.keys(metadata).length);
  for (const [key, value] of Object.entries(metadata)) header.text(key).value(value);
  let total = 0;
  for (const tensor of tensors) {
    header.text(tensor.name).u32(tensor.shape.length);
    for (const size of tensor.shape.toReversed()) header.u64(size);
    header.u32(TENSOR_TYPES[tensor.type]).u64(total);
    total += sizeOf(tensor) + padding(sizeOf(tensor)).length;
  }
  const file = openSync(path, "w", 0o600);
  try {
    writeFileSync(file, header.raw(padding(header.bytes().length)).bytes());
    let done = 0;
    const write = (bytes: Uint8Array): void => {
      writeFileSync(file, bytes);
      progress((done += bytes.length), total);
    };
    for (const tensor of tensors) {
      for (const chunk of tensor.chunks()) write(encode(chunk, tensor.type));
      write(padding(done));
    }
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
