import { type DevModels, devModels } from "../../build/dev-models.ts";

/** Settings that choose real small models, which are pulled into the development cache if missing. */
export function testModels(): Promise<DevModels> {
  return devModels(undefined, "minilm-multilingual");
}
