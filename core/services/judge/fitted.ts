import { join } from "node:path";
import type * as z from "zod";
import { isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { readState, writeState } from "../../vault/state-file.ts";

export interface Fitting<Fit> {
  readonly name: string;
  /** All that the fit depends on. */
  readonly inputs: readonly unknown[];
  readonly shape: z.ZodType<Fit>;
  /** False for a fit that serves now but must not be kept. */
  readonly isWhole?: (fit: Fit) => boolean;
}

/** What is fitted to an embedder depends on no note, so it is kept beside the models and serves every memex. */
export async function remembered<Fit>(
  memex: Memex,
  { name, inputs, shape, isWhole = () => true }: Fitting<Fit>,
  fit: () => Promise<Fit>,
): Promise<Fit> {
  const path = join(memex.settings.modelsDir, "fitted", `${name}-${sha256(JSON.stringify(inputs)).slice(0, 16)}.json`);
  const stored = readState(path, shape);
  if (stored) return stored;
  const fitted = await fit();
  try {
    if (!memex.dryRun && isWhole(fitted)) writeState(path, fitted);
  } catch (error) {
    // A read-only folder of models only means fitting again, from cached vectors.
    if (!isProblem(error)) throw error;
  }
  return fitted;
}
