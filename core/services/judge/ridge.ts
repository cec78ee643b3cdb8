import { createPacer } from "../../base/pacer.ts";
import { dot } from "../../formats/text/vectors.ts";

/** Solves L·y = b, where `lower` holds the rows of L. */
function forward(lower: readonly Float64Array[], b: ArrayLike<number>): Float64Array {
  const y = new Float64Array(lower.length);
  for (const [i, row] of lower.entries()) y[i] = ((b[i] as number) - dot(row, y, i)) / (row[i] as number);
  return y;
}

export interface RidgeFit {
  readonly weights: number[];
  /** For each row, the score that it gets from a fit to all the other rows. */
  readonly heldOut: number[];
}

/** Least squares with a penalty on the weights, by Cholesky's method. Leave-one-out scores follow in closed form. */
export async function fitRidge(
  rows: readonly (readonly number[])[],
  targets: readonly number[],
  penalty: number,
): Promise<RidgeFit> {
  const pace = createPacer();
  const columns = (rows[0] ?? []).map((_, i) => Float64Array.from(rows, (row) => row[i] as number));
  const lower: Float64Array[] = [];
  for (const [i, column] of columns.entries()) {
    const row = new Float64Array(i + 1);
    for (const [j, above] of lower.entries()) {
      row[j] = (dot(column, columns[j] as Float64Array) - dot(row, above, j)) / (above[j] as number);
    }
    row[i] = Math.sqrt(dot(column, column) + penalty - dot(row, row, i));
    lower.push(row);
    await pace();
  }
  const wanted = Float64Array.from(targets);
  const solution = forward(
    lower,
    columns.map((column) => dot(column, wanted)),
  );
  for (const [i, row] of [...lower.entries()].reverse()) {
    const weight = (solution[i] as number) / (row[i] as number);
    for (let j = 0; j < i; j++) solution[j] = (solution[j] as number) - (row[j] as number) * weight;
    solution[i] = weight;
  }
  const heldOut: number[] = [];
  for (const [at, values] of rows.entries()) {
    const row = Float64Array.from(values);
    const whitened = forward(lower, row);
    const leverage = dot(whitened, whitened);
    heldOut.push((dot(row, solution) - leverage * (wanted[at] as number)) / (1 - leverage));
    await pace();
  }
  return { weights: [...solution], heldOut };
}
