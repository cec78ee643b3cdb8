import { expect, test } from "vitest";
import { encode, toHalf } from "../../../core/services/models/convert/quantize.ts";

const fromHalf = (bits: number) => (bits < 1024 ? bits * 2 ** -24 : (1024 + (bits & 1023)) * 2 ** ((bits >> 10) - 25));

test("every half survives, and a value midway between two goes to the even one", () => {
  const wrong = Array.from({ length: 0x7c00 }, (_, bits) => bits).filter((bits) => {
    const [value, next] = [fromHalf(bits), fromHalf(bits + 1)];
    return (
      toHalf(value) !== bits || toHalf(-value) !== (bits | 0x8000) || toHalf((value + next) / 2) !== bits + (bits & 1)
    );
  });
  expect(wrong).toEqual([]);
  expect([toHalf(1e9), toHalf(1e-30), toHalf(NaN) & 0x7fff]).toEqual([0x7c00, 0, 0x7e00]);
});

test("a Q8_0 block is its scale, then its values rounded away from zero", () => {
  const values = new Float32Array(64);
  values.set([-254, 1, -1, 5, 0.9]);
  const bytes = encode(values, "Q8_0");
  expect([...new Int8Array(bytes.buffer, 0, 8)]).toEqual([0, 0x40, -127, 1, -1, 3, 0, 0]);
  expect([...bytes.subarray(34)]).toEqual(Array(34).fill(0));
});

test("a Q4_0 block is its scale, then its halves in the low and high nibbles", () => {
  const values = new Float32Array(64);
  values.set([-16, 2, 15.9, -0.9]);
  values.set([4, -3], 16);
  const bytes = encode(values, "Q4_0");
  expect([...bytes.subarray(0, 7)]).toEqual([0, 0x40, 0xa0, 0x79, 0x8f, 0x88, 0x88]);
  expect([...bytes.subarray(20)]).toEqual(Array(16).fill(0x88));
});
