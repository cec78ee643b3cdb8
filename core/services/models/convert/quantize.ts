export type TensorType = "F32" | "F16" | "Q8_0" | "Q4_0";

const BLOCK = 32;
const BYTES_A_BLOCK: Record<TensorType, number> = {
  F32: BLOCK * 4,
  F16: BLOCK * 2,
  Q8_0: BLOCK + 2,
  Q4_0: BLOCK / 2 + 2,
};
const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The bits of the nearest IEEE half, ties to even. */
export function toHalf(value: number): number {
  float[0] = value;
  const bits = floatBits[0] ?? 0;
  const sign = (bits >>> 16) & 0x8000;
  const exponent = ((bits >>> 23) & 0xff) - 112;
  if (exponent >= 31) return sign | (Number.isNaN(value) ? 0x7e00 : 0x7c00);
  if (exponent < -10) return sign;
  const shift = exponent > 0 ? 13 : 14 - exponent;
  // A carry out of the mantissa raises the exponent, which is the right result.
  const wide = (Math.max(exponent, 1) << 23) | (bits & 0x7fffff);
  return sign | ((wide + (1 << (shift - 1)) - 1 + ((wide >>> shift) & 1)) >>> shift);
}

export function encodedBytes(count: number, type: TensorType): number {
  return (count / BLOCK) * BYTES_A_BLOCK[type];
}

/** Blocks of a half scale and 32 signed bytes, rounded in single precision as llama.cpp does. */
function toQ8(values: Float32Array): Uint8Array {
  const out = new Uint8Array(encodedBytes(values.length, "Q8_0"));
  for (let start = 0, at = 0; start < values.length; start += BLOCK) {
    let largest = 0;
    for (let i = start; i < start + BLOCK; i++) largest = Math.max(largest, Math.abs(values[i] ?? 0));
    const scale = Math.fround(largest / 127);
    const inverse = scale === 0 ? 0 : Math.fround(1 / scale);
    const half = toHalf(scale);
    out[at++] = half;
    out[at++] = half >> 8;
    for (let i = start; i < start + BLOCK; i++) {
      const scaled = Math.fround((values[i] ?? 0) * inverse);
      // Rounds half away from zero, without a branch that random signs would defeat.
      out[at++] = ((scaled * 2) | 0) - (scaled | 0);
    }
  }
  return out;
}

/** Blocks of a half scale and 32 nibbles, the block's first half in the low ones. Its largest value becomes -8. */
function toQ4(values: Float32Array): Uint8Array {
  const out = new Uint8Array(encodedBytes(values.length, "Q4_0"));
  for (let start = 0, at = 0; start < values.length; start += BLOCK) {
    let extreme = 0;
    for (let i = start; i < start + BLOCK; i++) {
      if (Math.abs(values[i] ?? 0) > Math.abs(extreme)) extreme = values[i] ?? 0;
    }
    const scale = extreme / -8;
    const inverse = scale === 0 ? 0 : Math.fround(1 / scale);
    const half = toHalf(scale);
    out[at++] = half;
    out[at++] = half >> 8;
    for (let i = start; i < start + BLOCK / 2; i++) {
      out[at++] = nibble((values[i] ?? 0) * inverse) | (nibble((values[i + BLOCK / 2] ?? 0) * inverse) << 4);
    }
  }
  return out;
}

function nibble(scaled: number): number {
  return Math.min(15, Math.fround(Math.fround(scaled) + 8.5) | 0);
}

export function encode(values: Float32Array, type: TensorType): Uint8Array {
  if (type === "Q8_0") return toQ8(values);
  if (type === "Q4_0") return toQ4(values);
  if (type === "F32") return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const halves = new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++) halves[i] = toHalf(values[i] ?? 0);
  return new Uint8Array(halves.buffer);
}
