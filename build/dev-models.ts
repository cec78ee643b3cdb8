import { homedir } from "node:os";
import { join } from "node:path";
import { createJob } from "../core/base/job.ts";
import { pullModel } from "../core/services/models/pull.ts";
import { defaultModel } from "../models/catalogue.ts";

export type DevModels = {
  readonly MEMEX_MODELS_DIR: string;
  readonly MEMEX_MODEL: string;
  readonly MEMEX_EMBED_MODEL: string;
  readonly MEMEX_RANK_MODEL: string;
  readonly MEMEX_THREADS?: string;
};

/** Where tests and the demo keep what they download, apart from the user's own models and settings. */
export function devCache(): string {
  const { MEMEX_TEST_CACHE, XDG_CACHE_HOME } = process.env;
  return MEMEX_TEST_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "memex-dev");
}

/** Pulls a model for each role, if missing, and returns the settings that choose them. */
export async function devModels(chat = "smollm2-360m", embedder = defaultModel("embedder").name): Promise<DevModels> {
  const folder = join(devCache(), "models");
  const names = { MEMEX_MODEL: chat, MEMEX_EMBED_MODEL: embedder, MEMEX_RANK_MODEL: defaultModel("ranker").name };
  let shown = "";
  const job = createJob({
    progress: ({ label }) => {
      if (label !== shown) console.error(`${(shown = label)} (${folder})`);
    },
  });
  for (const name of Object.values(names)) await pullModel(name, folder, job);
  const { MEMEX_THREADS } = process.env;
  return { MEMEX_MODELS_DIR: folder, ...names, ...(MEMEX_THREADS && { MEMEX_THREADS }) };
}
