// What the check says of the chat model, for `memex model check`, doctor and Settings.
import { type Chat, JUDGED_QUESTIONS, type JudgedQuestion, type Tier } from "../../base/model-types.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { isTrusted, mayRephrase } from "../../services/judge/odds.ts";
import { measuredTier } from "../../services/models/trust.ts";

export interface TrustReport {
  model: string;
  /** `set`: MEMEX_MODEL_TIER stands in place of the check. */
  state: "unchecked" | "checked" | "set";
  tier: Tier;
  /** Its own wording may be written unasked. */
  rephrases: boolean;
  /** Those that it has been checked on so far. */
  skills: { question: JudgedQuestion; label: string; asked: number; right: number; trusted: boolean }[];
  summary: string;
}

const LABELS: Record<JudgedQuestion, string> = {
  todo: "telling a to-do from a fact",
  section: "choosing a section",
  change: "seeing that a fact has changed",
  support: "checking a rewording",
  idea: "finding ideas",
  same: "recognising the same idea",
};

function summaryOf({ model, state, tier, rephrases, skills }: Omit<TrustReport, "summary">): string {
  if (state === "set") return `${model} is taken as ${tier} without a check, as MEMEX_MODEL_TIER says.`;
  if (state === "unchecked") return `${model} has not been checked yet, so Memex files and distills in your own words.`;
  const total = (field: "asked" | "right"): number => skills.reduce((sum, skill) => sum + skill[field], 0);
  const wording = rephrases ? "It may rephrase your words." : "Memex keeps to your own words.";
  return `${model} got ${total("right")} of ${total("asked")} examples right. ${wording}`;
}

export function describeTrust(chat: Chat): TrustReport {
  const { name: model, tier, trust } = chat;
  const skills = JUDGED_QUESTIONS.flatMap((question) => {
    const { asked, right = 0 } = trust?.skills[question] ?? {};
    return asked ? { question, label: LABELS[question], asked, right, trusted: isTrusted(chat, question) } : [];
  });
  const state = !trust ? "set" : measuredTier(trust) ? "checked" : "unchecked";
  const report = { model, state, tier, rephrases: mayRephrase(chat), skills } as const;
  return { ...report, summary: summaryOf(report) };
}

export async function reportTrust(memex: Memex): Promise<TrustReport> {
  const found = await memex.models.chat();
  if (found.state === "ready") return describeTrust(found.model);
  if (found.state === "unavailable") throw found.problem;
  throw new Problem("no-model", "No chat model is chosen, so there is none to check.", "Run `memex model use NAME`.");
}
