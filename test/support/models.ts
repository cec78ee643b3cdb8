import { join } from "node:path";
import { devCache, type DevModels, devModels } from "../../build/dev-models.ts";
import { createJob } from "../../core/base/job.ts";
import { pullModel } from "../../core/services/models/pull.ts";

/** Settings that choose real small models, which are pulled into the development cache if missing. */
export function testModels(): Promise<DevModels> {
  return devModels(undefined, "minilm-multilingual");
}

/** Settings that choose a real speech model, and no other. */
export async function speechModel(name = "whisper-base"): Promise<Record<string, string>> {
  const folder = join(devCache(), "models");
  await pullModel(name, folder, createJob());
  return { MEMEX_MODELS_DIR: folder, MEMEX_SPEECH_MODEL: name };
}
