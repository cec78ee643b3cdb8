import type * as z from "zod";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { StateFile } from "../../vault/state-file.ts";

export interface FitOptions<Fit> {
  readonly name: string;
  /** All that the fit depends on. */
  readonly inputs: readonly unknown[];
  readonly shape: z.ZodType<Fit>;
  /** False for a fit that serves now but must not be kept. */
  readonly isWhole?: (fit: Fit) => boolean;
}

/** What is fitted to an embedder depends on no note, so it is kept beside the models and serves every memex. */
export async function cachedFit<Fit extends object>(
  memex: Memex,
  { name, inputs, shape, isWhole = () => true }: FitOptions<Fit>,
  fit: () => Promise<Fit>,
): Promise<Fit> {
  const id = `${name}-${sha256(JSON.stringify(inputs)).slice(0, 16)}`;
  // A read-only folder of models only means fitting again, from cached vectors.
  const file = new StateFile(`fitted/${id}.json`, shape, { bestEffort: true });
  const place = { state: memex.settings.modelsDir, dryRun: memex.dryRun };
  const stored = file.read(place);
  if (stored) return stored;
  const fitted = await fit();
  if (isWhole(fitted)) file.write(place, fitted);
  return fitted;
}
