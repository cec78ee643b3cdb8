import { defaultModel, type Role } from "../../../models/catalogue.ts";
import type { Availability } from "../../base/model-types.ts";
import { Problem } from "../../base/problem.ts";
import { REMOTE_CONTEXT, REMOTE_TIMEOUT_MS } from "../../services/models/endpoint.ts";
import { RemoteChat } from "../../services/models/remote-chat.ts";
import { modelOffers } from "../../services/models/upgrade.ts";
import type { Settings } from "../../settings/types.ts";
import { type Check, type CheckResult, note, ok } from "./doctor-check.ts";
import { network } from "./doctor-network.ts";
import { describeTrust } from "./trust-report.ts";

/** A model passes only if it answers, since a file can be whole and still not load here. */
async function tryModel<Model extends { name: string }>(
  found: Availability<Model>,
  call: (model: Model) => Promise<unknown>,
): Promise<CheckResult> {
  if (found.state === "none") return note("None is chosen. See `memex model list`.");
  if (found.state === "unavailable") throw found.problem;
  await call(found.model);
  return ok(`${found.model.name} loads and answers`);
}

const HELLO = "Hello";
const GREETING = { turns: [{ role: "user", text: HELLO }], maxTokens: 4 } as const;
/** It is loaded first, since a remote model would answer for one that fails. */
const chat: Check = async ({ models }, { signal }) =>
  tryModel(await models.chat(), async (model) => {
    await models.load?.("chat", { signal });
    const { by } = await model.generate({ ...GREETING, signal });
    if (by !== model.name)
      throw new Problem(
        "model-failed",
        `${model.name} loads, but failed to answer.`,
        "Choose another model (`memex model list`).",
      );
  });
const trust: Check = async ({ models }) => {
  const found = await models.chat();
  if (found.state !== "ready") return ok("there is no chat model to check");
  const { state, summary, skills } = describeTrust(found.model);
  if (state === "unchecked")
    return note(`${summary} The app checks it in the background; or run \`memex model check\`.`);
  const failed = skills.filter(({ trusted }) => !trusted).map(({ label }) => label);
  return ok(failed.length > 0 ? `${summary} It has no say in ${failed.join(", ")}.` : summary);
};

/** Also names a better default, if the user has yet to download it. */
async function tryOrOffer<Model extends { readonly name: string }>(
  settings: Settings,
  role: Role,
  found: Availability<Model>,
  use: (model: Model) => Promise<unknown>,
): ReturnType<typeof tryModel> {
  const finding = await tryModel(found, use);
  const offer = modelOffers(settings).find(({ model }) => model.role === role);
  return offer && found.state === "ready" ? note(`${found.model.name} loads and answers. ${offer.message}`) : finding;
}

const embedder: Check = async ({ models, settings }, { signal }) =>
  tryOrOffer(settings, "embedder", await models.embedder(), (model) => model.embed([HELLO], { signal }));
const ranker: Check = async ({ models, settings }, { signal }) =>
  tryOrOffer(settings, "ranker", await models.ranker(), (model) => model.rank(HELLO, [HELLO], { signal }));

/** Most people never record, so a default that was not downloaded is no fault. */
const speech: Check = async ({ models, settings }, { signal }) => {
  const found = await models.speech();
  if (found.state === "none") return ok("none is chosen, so recordings are not transcribed");
  if (found.state === "unavailable" && found.problem.code === "model-missing" && settings.models.speech === null)
    return ok(`not downloaded. To capture by voice, run \`memex model pull ${defaultModel("speech").name}\``);
  if (found.state === "unavailable") throw found.problem;
  await models.load?.("speech", { signal });
  return ok(`${found.model.name} loads`);
};

/** It follows the models, which have by then run wherever they can. */
const gpu: Check = async ({ models }) => {
  const device = await models.device?.();
  if (!device) return ok("no local model has run");
  return device.fault ? note(device.fault) : ok(device.gpu ?? "none is used; the models run on the CPU");
};

/** Tried by itself, as `chat` reaches it only when the local model fails. */
const remote: Check = async ({ settings }, { signal }) => {
  if (!settings.remote) return ok("none is set");
  const model = new RemoteChat(settings.remote, REMOTE_TIMEOUT_MS);
  await model.generate({ ...GREETING, signal });
  // Filing asks for logprobs, which a server may refuse although it generates.
  await model.weigh([{ role: "user", text: "Is water wet?" }], ["yes", "no"], { signal });
  const remarks = [
    model.thinks &&
      "It thinks although it is asked not to, which is slow. Turn that off on the server, or choose another model.",
    model.server === "gateway" &&
      `It is an Ollama behind a gateway, which may silently truncate a long prompt. Set OLLAMA_CONTEXT_LENGTH=${REMOTE_CONTEXT} there, or use Ollama's own address.`,
  ].filter(Boolean);
  if (remarks.length > 0) return note([`${model.name} answers.`, ...remarks].join(" "));
  return ok(`${model.name} answers${model.server === "ollama" ? "; it is Ollama, which is told to cut no text" : ""}`);
};

const mcp: Check = () => ok("a client lacks your shell's PATH, so give it what `memex mcp --config` prints");

export const MODEL_CHECKS: Record<string, Check> = { chat, trust, embedder, ranker, speech, gpu, remote };
export const CONNECTION_CHECKS: Record<string, Check> = { network, mcp };
