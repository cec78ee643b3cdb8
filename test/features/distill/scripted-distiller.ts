import { readdirSync } from "node:fs";
import type { GenerateRequest } from "../../../core/base/model-types.ts";
import { overhear } from "../../notes/privacy/overhear.ts";
import type { Sandbox, SandboxOptions } from "../../support/sandbox.ts";
import { scriptedChat, scriptedModels, scriptedWeights } from "../../support/scripted-models.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

export const BREAD = "Cold dough always rises slowly and tastes better.";
export const BREAD_AGAIN = "Cold dough always gains flavour overnight.";
export const KNOTS = "Wet rope always makes knots harder to untie.";

/** How the scripted model words an idea. */
export function stated(idea: string) {
  return idea.replace(/ (?:always|often)/, "");
}

type Step = (question: string) => unknown;

/** `write` is answered with JSON, or as it is if it gives a string. */
export interface Script {
  /** The odds that a sentence is a lasting idea. */
  judge?: (sentence: string) => number;
  /** The odds that two ideas are the same, related and unrelated. */
  compare?: (question: string) => number[] | undefined;
  write?: Step;
  supports?: (question: string) => boolean;
}

/** A sentence with "always" is an idea, and one with "often" may be. */
const USUAL = {
  judge: (sentence: string) => (sentence.includes("always") ? 0.99 : sentence.includes("often") ? 0.6 : 0.01),
  write: (question: string) => {
    const passage = question.split("Passage: ")[1]!;
    return { statement: stated(passage), title: passage.split(" ").slice(0, 4).join(" ") };
  },
};

/** Ideas with the same first two words are one; with the same first, related. */
function compare(question: string) {
  const [ours, theirs] = question.split("\n").map((line) => line.replaceAll(".", "").split(" ").slice(1, 3));
  return ours![0] !== theirs![0] ? "unrelated" : ours![1] === theirs![1] ? "same" : "related";
}

export function distillChat(script: Script = {}) {
  const weigh = scriptedWeights((question, options) => {
    if (options.includes("same")) return script.compare?.(question) ?? compare(question);
    if (options.includes("yes")) return (script.supports?.(question) ?? true) ? "yes" : "no";
    const odds = (script.judge ?? USUAL.judge)(question);
    return options.map((_, at) => (at === 0 ? odds : (1 - odds) / (options.length - 1)));
  });
  const reply = ({ turns }: GenerateRequest) => {
    const answer = (script.write ?? USUAL.write)(turns.at(-1)!.text);
    return typeof answer === "string" ? answer : JSON.stringify(answer);
  };
  return scriptedChat(reply, { weigh });
}

/** A memex whose capable model follows `script`, which a test may change at any time. */
export async function distillSandbox(
  files: SandboxOptions["files"],
  script: Script = {},
  options: SandboxOptions = {},
) {
  const heard: string[] = [];
  const models = scriptedModels({ chat: distillChat(script) });
  const sandbox = await testSandbox({ files, openModels: () => overhear(models(), heard), ...options });
  return Object.assign(sandbox, { heard, script, distill: (again = false) => sandbox.run("distill", { again }) });
}

export function noteFiles(sandbox: Sandbox) {
  return readdirSync(sandbox.path("notes")).filter((name) => name !== "notes.org" && !name.startsWith("."));
}

export function ledgerLines(sandbox: Sandbox) {
  return sandbox.has("archive/distilled.org") ? sandbox.read("archive/distilled.org").trimEnd().split("\n") : [];
}
