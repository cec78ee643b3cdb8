// The stored results of each chat model's check, which services/judge/check.ts runs.
import * as z from "zod";
import { type Chat, JUDGED_QUESTIONS, type Tier, type Trust } from "../../base/model-types.ts";
import type { Settings } from "../../settings/types.ts";
import { StateFolder } from "../../vault/state-file.ts";

type TrustSettings = Pick<Settings, "modelsDir" | "stateDir" | "tier">;

const skillShape = z.object({
  examples: z.string(),
  checked: z.string(),
  asked: z.number(),
  right: z.number(),
  passed: z.boolean(),
  slope: z.number(),
  intercept: z.number(),
});
const RESULTS = new StateFolder(
  "fitted/trust/*.json",
  z.object({ skills: z.partialRecord(z.enum(JUDGED_QUESTIONS), skillShape) }),
  { bestEffort: true },
);

/** The share of all its answers that a capable model gets right. */
const CAPABLE_ACCURACY = 0.7;

/** A result depends on no note, so it is kept beside the models. The second place serves where those are read-only. */
function placesOf({ modelsDir, stateDir }: TrustSettings): string[] {
  return [stateDir, modelsDir];
}

export function readTrust(settings: TrustSettings, model: string): Trust {
  const stored = placesOf(settings).map((place) => RESULTS.file(model).read(place)?.skills);
  return { model, skills: { ...stored[0], ...stored[1] } };
}

export function saveTrust(settings: TrustSettings, { model, skills }: Trust): void {
  for (const place of placesOf(settings)) RESULTS.file(model).write(place, { skills });
}

/** Null until every question has been checked. */
export function measuredTier({ skills }: Trust): Tier | null {
  const results = JUDGED_QUESTIONS.flatMap((question) => skills[question] ?? []);
  if (results.length < JUDGED_QUESTIONS.length) return null;
  const total = (field: "asked" | "right"): number => results.reduce((sum, skill) => sum + skill[field], 0);
  return total("right") >= CAPABLE_ACCURACY * total("asked") ? "capable" : "small";
}

/** `presumed` is the tier until the check has run. A tier that the user has set stands in place of any check. */
export function standingOf(settings: TrustSettings, model: string, presumed: Tier): Pick<Chat, "tier" | "trust"> {
  if (settings.tier !== "auto") return { tier: settings.tier, trust: undefined };
  const trust = readTrust(settings, model);
  return { tier: measuredTier(trust) ?? presumed, trust };
}
