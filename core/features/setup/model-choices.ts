// Listing, pulling and choosing models, for `memex model` and the app's first run.
import { isAbsolute, resolve } from "node:path";
import { CATALOGUE, downloadBytes, findModel, type Role } from "../../../models/catalogue.ts";
import type { Advice } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import type { Tier } from "../../base/model-types.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { explain, isProblem, Problem } from "../../base/problem.ts";
import {
  isInstalled,
  locate,
  modelFile,
  ROLE_KEYS,
  ROLE_NAMES,
  tierBySize,
  modelWhenUnset,
} from "../../services/models/installed.ts";
import { catalogueModel, pullModel, smallerModels } from "../../services/models/pull.ts";
import { formatBytes } from "../../services/models/sizes.ts";
import { measuredTier, standingOf } from "../../services/models/trust.ts";
import { modelOffers } from "../../services/models/upgrade.ts";
import { userPlaces } from "../../settings/places.ts";
import { saveSettings } from "../../settings/save.ts";
import type { Settings } from "../../settings/types.ts";

/** A GGUF of the user's own has its path for a name, and null for what only the catalogue knows. */
export interface ModelRow {
  readonly name: string;
  readonly role: Role;
  readonly installed: boolean;
  /** The settings name it, or it is the default and they name none. */
  readonly chosen: boolean;
  readonly default: boolean;
  /** Pulling it would replace an earlier default, which is still in use. */
  readonly offered: boolean;
  /** Only chat models have one. */
  readonly tier: Tier | null;
  readonly summary: string;
  readonly downloadBytes: number | null;
  readonly memoryGb: number | null;
  readonly languages: string | null;
  readonly licence: string | null;
}

export interface ModelReport {
  readonly models: readonly ModelRow[];
  /** What was done and what to do next, a sentence or two each. */
  readonly messages: readonly string[];
}

export interface PullReport extends ModelReport {
  /** `offer` names the models to suggest in place of a refused one. */
  readonly failures: readonly {
    name: string;
    code: ProblemCode;
    message: string;
    advice: Advice | undefined;
    offer: readonly string[];
  }[];
}

// The chat model is the largest and the likeliest to be refused, so it is pulled last.
const ROLES: readonly Role[] = ["embedder", "ranker", "chat"];
/** The speech model is downloaded only by its name, and is not missed until something is recorded. */
const ALL_ROLES: readonly Role[] = ["speech", ...ROLES];

function chosen(settings: Settings, role: Role): string {
  return settings.models[role] ?? modelWhenUnset(role, settings.modelsDir).name;
}

function tierOf(settings: Settings, name: string, parameters: number): Tier {
  const found = locate("chat", name, settings.modelsDir);
  return standingOf(settings, found.state === "ready" ? found.model.fingerprint : name, tierBySize(parameters)).tier;
}

function rows(settings: Settings): ModelRow[] {
  const published = CATALOGUE.map((model): ModelRow => ({
    name: model.name,
    role: model.role,
    installed: isInstalled(model, settings.modelsDir),
    chosen: chosen(settings, model.role) === model.name,
    default: model.isDefault,
    offered: modelOffers(settings).some((offer) => offer.model === model),
    tier: model.role === "chat" ? tierOf(settings, model.name, model.parameters) : null,
    summary: model.summary,
    downloadBytes: downloadBytes(model),
    memoryGb: model.memoryGb,
    languages: model.languages,
    licence: model.licence,
  }));
  const own = ALL_ROLES.filter((role) => isAbsolute(chosen(settings, role))).map((role): ModelRow => {
    const name = chosen(settings, role);
    const found = locate(role, name, settings.modelsDir);
    const tier = role === "chat" && found.state === "ready" ? tierOf(settings, name, found.model.parameters) : null;
    const unknown = { downloadBytes: null, memoryGb: null, languages: null, licence: null };
    return {
      name,
      role,
      installed: found.state === "ready",
      chosen: true,
      default: false,
      offered: false,
      tier,
      summary: "Your own GGUF",
      ...unknown,
    };
  });
  return [...published, ...own];
}

function checkAdvice(settings: Settings): string[] {
  const found = locate("chat", settings.models.chat, settings.modelsDir);
  const trust = found.state === "ready" && standingOf(settings, found.model.fingerprint, "small").trust;
  if (!trust || measuredTier(trust)) return [];
  return ["The chat model counts once it has been checked. The app does that by itself; or run `memex model check`."];
}

/** What the user should do about the model of a role. */
function advice(settings: Settings, role: Role): string[] {
  const found = locate(role, settings.models[role], settings.modelsDir);
  const offer = modelOffers(settings).find(({ model }) => model.role === role);
  return found.state === "unavailable" ? [explain(found.problem)] : offer ? [offer.message] : [];
}

export function listModels(settings: Settings): ModelReport {
  const off = ALL_ROLES.filter((role) => chosen(settings, role) === "none").map(
    (role) => `The ${ROLE_NAMES[role]} is none.`,
  );
  const host = settings.remote && new URL(settings.remote.url).host;
  const remote = host ? [`The remote model at ${host} is used when the chat model is none, missing or failing.`] : [];
  return {
    models: rows(settings),
    messages: [...ROLES.flatMap((role) => advice(settings, role)), ...checkAdvice(settings), ...off, ...remote],
  };
}

/** Pulls the named models, or else the chosen one of each role. It never changes a choice. */
export async function pullModels(settings: Settings, names: readonly string[], job: Job): Promise<PullReport> {
  const wanted =
    names.length > 0 ? names.map(catalogueModel) : ROLES.flatMap((role) => findModel(chosen(settings, role)) ?? []);
  const messages: string[] = [];
  const failures: PullReport["failures"][number][] = [];
  for (const model of new Set(wanted)) {
    try {
      await pullModel(model, settings.modelsDir, job, { endpoint: settings.environment.HF_ENDPOINT || undefined });
      const inUse = chosen(settings, model.role) === model.name;
      messages.push(
        `${model.name} is installed.${inUse ? "" : ` To switch to it, run \`memex model use ${model.name}\`.`}`,
      );
    } catch (error) {
      if (!isProblem(error)) throw error;
      const offer = error.code === "model-refused" ? smallerModels(model) : [];
      failures.push({ name: model.name, code: error.code, message: explain(error), advice: error.advice, offer });
      // The others would fail in the same way, after the same wait.
      if (error.code === "offline" || error.code === "bad-setting") break;
    }
  }
  const untouched = failures.length > 0 ? [] : ROLES.filter((role) => !wanted.some((model) => model.role === role));
  messages.push(...untouched.flatMap((role) => advice(settings, role)));
  if (names.length === 0 && failures.length === 0)
    messages.push(...modelOffers(settings).map(({ message }) => message));
  if (messages.length + failures.length === 0) messages.push("The chosen models need no download.");
  if (wanted.some(({ role }) => role === "chat")) messages.push(...checkAdvice(settings));
  return { models: rows(settings), messages, failures };
}

/** A name as it is saved, and the role that it is for. Throws if it could never serve there. */
function understand(settings: Settings, name: string, given: Role | undefined): [choice: string, role: Role] {
  if (name.toLowerCase() === "none") return ["none", given ?? "chat"];
  if (!/[\\/]|\.gguf$/i.test(name)) {
    const model = catalogueModel(name);
    if (given && given !== model.role)
      throw new Problem(
        "usage",
        `${model.name} is not suited to the role of ${ROLE_NAMES[given]}.`,
        "Leave out --role.",
      );
    return [model.name, model.role];
  }
  const path = resolve(name.replace(/^~(?=[\\/])/, () => userPlaces(settings.environment).home));
  const role =
    given ?? ALL_ROLES.toReversed().find((role) => locate(role, path, settings.modelsDir).state === "ready") ?? "chat";
  try {
    return [modelFile(role, path, settings.modelsDir).path, role];
  } catch (error) {
    throw isProblem(error) ? new Problem(error.code, error.message, "Nothing was changed.") : error;
  }
}

/** Saves a choice. It downloads nothing. */
export function useModel(settings: Settings, name: string, given?: Role): ModelReport {
  const [choice, role] = understand(settings, name.trim(), given);
  const key = ROLE_KEYS[role];
  const saved = saveSettings(settings, { [key]: choice });
  const models = rows(saved);
  if (chosen(saved, role) !== choice) {
    return {
      models,
      messages: [`Saved ${choice}, but ${key} is also set in the environment, which takes precedence.`],
    };
  }
  const row = models.find((model) => model.role === role && model.chosen);
  const messages = [`The ${ROLE_NAMES[role]} is now ${choice}.`];
  if (row?.downloadBytes && !row.installed)
    messages.push(`Download it (${formatBytes(row.downloadBytes)}) with \`memex model pull ${choice}\`.`);
  const before = rows(settings).find((model) => model.role === "chat" && model.chosen);
  if (row?.tier === "capable" && before?.tier !== "capable") {
    messages.push(
      "This model may find ideas that were missed: `memex distill --again` rereads the log entries that yielded nothing.",
    );
  }
  return { models, messages: [...messages, ...(role === "chat" ? checkAdvice(saved) : [])] };
}
