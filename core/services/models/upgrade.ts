import { type CatalogueModel, defaultModel, downloadBytes } from "../../../models/catalogue.ts";
import { type Advice, advise } from "../../base/advice.ts";
import type { Settings } from "../../settings/types.ts";
import { modelWhenUnset } from "./installed.ts";
import { formatBytes } from "./sizes.ts";

/** The default embedder, for a user who chose none and still runs on an earlier default. */
export function embedderOffer({
  models,
  modelsDir,
}: Pick<Settings, "models" | "modelsDir">): { model: CatalogueModel; message: string; advice: Advice } | null {
  const model = defaultModel("embedder");
  if (models.embedder !== null || modelWhenUnset("embedder", modelsDir) === model) return null;
  const size = formatBytes(downloadBytes(model));
  const advice = advise("download-model", `To switch to it, run \`memex model pull ${model.name}\` (${size}).`);
  return {
    model,
    advice,
    message: `${model.name} finds more notes from loosely worded questions. ${advice.text}`,
  };
}
