import type { Availability, CallOptions, Chat, Embedder, Models, Ranker, Turn } from "../../base/model-types.ts";
import { Problem } from "../../base/problem.ts";
import type { Privacy } from "../../formats/org/privacy.ts";

/** Hears of each call that is about to go to a remote model. */
type OnSend = (model: string, about: CallOptions["about"]) => void | Promise<void>;

function wrap<Model>(found: Availability<Model>, guard: (model: Model) => Model): Availability<Model> {
  return found.state === "ready" ? { state: "ready", model: guard(found.model) } : found;
}

/**
 * The last check before a model. Features leave out private entries by `Privacy.covers`, since an entry can be
 * private by inheritance alone; this stops any text that still carries a private tag, with a Problem `private`.
 * A remote model, chosen or fallen back on, is also refused whatever holds a credential, with a Problem `credential`.
 */
export function gateModels(models: Models, privacy: Privacy, onSend: OnSend = () => {}): Models {
  async function pass<Result>(texts: readonly string[], call: () => Promise<Result>): Promise<Result> {
    if (!texts.some((text) => privacy.isTagged(text))) return call();
    throw new Problem("private", "This text carries a private tag, so no model may read it.", "Use keyword search.");
  }
  const words = (turns: readonly Turn[]): string[] => turns.map((turn) => turn.text);
  function guarded<Call extends CallOptions>(call: Call, turns: readonly Turn[], more: readonly string[]): Call {
    const texts = call.examplesOnly ? [] : [...words(turns.filter(({ fixed }) => !fixed)), ...more];
    async function beforeRemote(model: string): Promise<void> {
      const { hasCredential } = await import("../../formats/text/credentials.ts");
      if (call.about?.sources.some(({ credential }) => credential) || texts.some(hasCredential)) {
        const message = "This text looks like it holds a password or key, so it is not sent to a remote model.";
        throw new Problem("credential", message, "A local model may read it.");
      }
      await onSend(model, call.about);
    }
    return { ...call, beforeRemote };
  }
  const chat = (model: Chat): Chat => ({
    name: model.name,
    tier: model.tier,
    trust: model.trust,
    contextSize: model.contextSize,
    countTokens: (text) => pass([text], () => model.countTokens(text)),
    generate: (request) =>
      pass([...words(request.turns), request.grammar ?? "", request.copies ?? ""], () =>
        model.generate(guarded(request, request.turns, [])),
      ),
    weigh: (turns, options, call = {}) =>
      pass([...words(turns), ...options], () => model.weigh(turns, options, guarded(call, turns, options))),
  });
  const embedder = (model: Embedder): Embedder => ({
    name: model.name,
    fingerprint: model.fingerprint,
    maxTokens: model.maxTokens,
    needsCalibration: model.needsCalibration,
    embed: (texts, call) => pass(texts, () => model.embed(texts, call)),
  });
  const ranker = (model: Ranker): Ranker => ({
    name: model.name,
    abstains: model.abstains,
    rank: (query, passages, call) => pass([query, ...passages], () => model.rank(query, passages, call)),
  });
  return {
    ...models,
    chat: async () => wrap(await models.chat(), chat),
    embedder: async () => wrap(await models.embedder(), embedder),
    ranker: async () => wrap(await models.ranker(), ranker),
    device: async () => (await models.device?.()) ?? null,
    close: () => models.close(),
  };
}
