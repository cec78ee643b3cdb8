import { CATALOGUE, type CatalogueModel, downloadBytes } from "../../../models/catalogue.ts";
import { type Advice, advise } from "../../base/advice.ts";
import type { Settings } from "../../settings/types.ts";
import { modelWhenUnset } from "./installed.ts";
import { formatBytes } from "./sizes.ts";

export interface ModelOffer {
  readonly model: CatalogueModel;
  readonly title: string;
  readonly message: string;
  readonly advice: Advice;
}

/** The default model of each role in which the user chose none, and still runs on an earlier default. */
export function modelOffers({ models, modelsDir }: Pick<Settings, "models" | "modelsDir">): ModelOffer[] {
  return CATALOGUE.flatMap((model) => {
    if (!model.upgrade || models[model.role] !== null || modelWhenUnset(model.role, modelsDir) === model) return [];
    const size = formatBytes(downloadBytes(model));
    const advice = advise("download-model", `To switch to it, run \`memex model pull ${model.name}\` (${size}).`);
    return {
      model,
      advice,
      title: model.upgrade.title,
      message: `${model.name} ${model.upgrade.gain}. ${advice.text}`,
    };
  });
}
