import { createPacer } from "../../base/pacer.ts";

const PAGE = 1024;

/** Unit vectors in memory, at a byte a dimension: a quarter of the size, for an error of about 0.001 in a cosine. */
export class VectorTable {
  private readonly slots = new Map<number, number>();
  private readonly pages: Int8Array[] = [];
  private readonly scales: number[] = [];
  private dimensions = 0;

  get size(): number {
    return this.scales.length;
  }

  /** -1 if there is no such vector. */
  slotOf(key: number): number {
    return this.slots.get(key) ?? -1;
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

  /** The cosine of each vector with a query, by slot. It gives way to other work as it goes. */
  async cosines(query: Float32Array): Promise<Float32Array> {
    const cosines = new Float32Array(query.length === this.dimensions ? this.size : 0);
    const pace = createPacer();
    for (let first = 0; first < cosines.length; first += PAGE) {
      this.scorePage(query, cosines, first);
      await pace();
    }
    return cosines;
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
