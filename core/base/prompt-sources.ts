import type { CallOptions, Chat, PromptSource } from "./model-types.ts";

/** The same model, with every call saying which entries it draws on. The gate needs that to guard a remote model. */
export function withSources(chat: Chat, purpose: string, sources: readonly PromptSource[]): Chat {
  const about = (call: CallOptions = {}): CallOptions["about"] => ({
    purpose,
    sources: [...sources, ...(call.about?.sources ?? [])],
  });
  return {
    name: chat.name,
    tier: chat.tier,
    trust: chat.trust,
    contextSize: chat.contextSize,
    countTokens: (text) => chat.countTokens(text),
    generate: (request) => chat.generate({ ...request, about: about(request) }),
    weigh: (turns, options, call) => chat.weigh(turns, options, { ...call, about: about(call) }),
  };
}
