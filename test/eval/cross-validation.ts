/**
 * Chooses a threshold for each fold by the rows of all the others, so that no row is judged by a threshold that it
 * helped to set. `merit` is higher for a better one; among equals the middle one is taken.
 */
export function crossValidate<Row>(
  rows: readonly Row[],
  foldOf: (row: Row, at: number) => string | number,
  cuts: readonly number[],
  merit: (rows: readonly Row[], cut: number) => number,
): { cutFor: (row: Row) => number; summary: string } {
  const bestFor = (some: readonly Row[]): number => {
    const merits = cuts.map((cut) => merit(some, cut));
    const best = cuts.filter((_, at) => merits[at] === Math.max(...merits));
    return best[Math.floor(best.length / 2)] ?? NaN;
  };
  const folds = new Map(rows.map((row, at) => [row, foldOf(row, at)]));
  const chosen = new Map(
    [...new Set(folds.values())].map((fold) => [fold, bestFor(rows.filter((row) => folds.get(row) !== fold))]),
  );
  return {
    cutFor: (row) => chosen.get(folds.get(row) ?? "") ?? NaN,
    summary: `${bestFor(rows)} by all rows; by fold ${[...chosen.values()].join(", ")}`,
  };
}

export function steps(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.round((to - from) / step) + 1 }, (_, at) => Number((from + at * step).toFixed(3)));
}
