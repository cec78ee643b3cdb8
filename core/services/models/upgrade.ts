import { type CatalogueModel, defaultModel, downloadBytes } from "../../../models/catalogue.ts";
import type { Settings } from "../../settings/types.ts";
import { unchosen } from "./installed.ts";
import { formatBytes } from "./sizes.ts";

/** The default embedder, for a user who chose none and still runs on an earlier default. */
export function embedderOffer({
  models,
  modelsDir,
}: Pick<Settings, "models" | "modelsDir">): { model: CatalogueModel; message: string } | null {
  const model = defaultModel("embedder");
  if (models.embedder !== null || unchosen("embedder", modelsDir) === model) return null;
  const size = formatBytes(downloadBytes(model));
  return {
    model,
    message: `${model.name} finds more notes from loosely worded questions. To switch to it, run \`memex model pull ${model.name}\` (${size}).`,
  };
}
