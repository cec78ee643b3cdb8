import { createPacer } from "../../base/pacer.ts";
import { dot } from "../../formats/text/vectors.ts";
import type { Calibration } from "../judge/calibration.ts";

const PAGE = 1024;

/** Unit vectors in memory, at a byte a dimension: a quarter of the size, for an error of about 0.001 in a cosine. */
export class VectorTable {
  private readonly slots = new Map<number, number>();
  private readonly pages: Int8Array[] = [];
  private readonly scales: number[] = [];
  private dimensions = 0;
  /** Each vector's length once it is calibrated, by slot. */
  private lengths: { key: string; values: number[] } = { key: "", values: [] };

  get size(): number {
    return this.scales.length;
  }

  /** -1 if there is no such vector. */
  slotOf(key: number): number {
    return this.slots.get(key) ?? -1;
  }

  /** As the embedder gave it, but for the rounding. */
  vectorOf(key: number): Float32Array | null {
    const slot = this.slotOf(key);
    if (slot < 0) return null;
    const start = (slot % PAGE) * this.dimensions;
    const bytes = this.pages[Math.floor(slot / PAGE)]!.subarray(start, start + this.dimensions);
    return new Float32Array(bytes).map((value) => value * this.scales[slot]!);
  }

  add(key: number, vector: Float32Array): void {
    this.dimensions ||= vector.length;
    const { dimensions, size: slot } = this;
    if (this.slots.has(key) || vector.length !== dimensions) return;
    if (slot % PAGE === 0) this.pages.push(new Int8Array(PAGE * dimensions));
    const page = this.pages.at(-1)!;
    let largest = 1e-9;
    for (let at = 0; at < dimensions; at++) largest = Math.max(largest, Math.abs(vector[at]!));
    const [start, scale] = [(slot % PAGE) * dimensions, 127 / largest];
    for (let at = 0; at < dimensions; at++) page[start + at] = Math.floor(vector[at]! * scale + 0.5);
    this.scales.push(1 / scale);
    this.slots.set(key, slot);
  }

  /** The cosine of each vector, calibrated, with a calibrated query; by slot. It gives way to other work as it goes. */
  async cosines(query: Float32Array, calibration: Calibration): Promise<Float32Array> {
    const { directions, shrink } = calibration;
    const size = query.length === this.dimensions ? this.size : 0;
    // Shrinking the query a second time gives the same products as shrinking every vector would.
    const aim = query.slice();
    for (const direction of directions) {
      const along = shrink * dot(query, direction);
      for (let at = 0; at < aim.length; at++) aim[at]! -= along * direction[at]!;
    }
    const lengths = await this.lengthsUnder(calibration, size);
    return (await this.products(aim, 0, size)).map((product, slot) => product / lengths[slot]!);
  }

  private async lengthsUnder({ directions, shrink }: Calibration, size: number): Promise<number[]> {
    const key = `${shrink} ${directions[0]?.[0]}`;
    if (this.lengths.key !== key) this.lengths = { key, values: [] };
    const { values } = this.lengths;
    const from = Math.min(values.length, size);
    const parts: Float32Array[] = [];
    for (const direction of directions) parts.push(await this.products(Float32Array.from(direction), from, size));
    for (let slot = from; slot < size; slot++) {
      const lost = parts.reduce((sum, part) => sum + part[slot]! ** 2, 0) * shrink * (2 - shrink);
      values[slot] = Math.sqrt(Math.max(1 - lost, 1e-3));
    }
    return values;
  }

  private async products(vector: Float32Array, from: number, size: number): Promise<Float32Array> {
    const products = new Float32Array(size);
    const pace = createPacer();
    for (let first = from - (from % PAGE); from < size && first < size; first += PAGE) {
      this.scorePage(vector, products, first);
      await pace();
    }
    return products;
  }

  private scorePage(query: Float32Array, cosines: Float32Array, first: number): void {
    const { dimensions, scales } = this;
    const page = this.pages[first / PAGE]!;
    for (let slot = first, start = 0; slot < Math.min(first + PAGE, cosines.length); slot++, start += dimensions) {
      let sum = 0;
      for (let at = 0; at < dimensions; at++) sum += query[at]! * page[start + at]!;
      cosines[slot] = sum * scales[slot]!;
    }
  }
}
