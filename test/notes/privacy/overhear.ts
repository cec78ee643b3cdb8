import type { Availability, Models } from "../../../core/base/model-types.ts";

async function through<Model>(found: Promise<Availability<Model>>, wrap: (model: Model) => Model) {
  const availability = await found;
  return availability.state === "ready" ? { ...availability, model: wrap(availability.model) } : availability;
}

/** The same models, with every text that reaches one added to `heard`. */
export function overhear(models: Models, heard: string[]): Models {
  const note = <Result>(texts: readonly string[], result: Result) => (heard.push(...texts), result);
  return {
    chat: () =>
      through(models.chat(), (chat) => ({
        name: chat.name,
        tier: chat.tier,
        trust: chat.trust,
        contextSize: chat.contextSize,
        countTokens: (text) => note([text], chat.countTokens(text)),
        generate: (request) =>
          note(
            [...request.turns.map(({ text }) => text), request.grammar ?? "", JSON.stringify(request.schema ?? "")],
            chat.generate(request),
          ),
        weigh: (turns, options, call) =>
          note([...turns.map(({ text }) => text), ...options], chat.weigh(turns, options, call)),
      })),
    embedder: () =>
      through(models.embedder(), (embedder) => ({
        ...embedder,
        embed: (texts, call) => note(texts, embedder.embed(texts, call)),
      })),
    ranker: () =>
      through(models.ranker(), (ranker) => ({
        ...ranker,
        rank: (query, passages, call) => note([query, ...passages], ranker.rank(query, passages, call)),
      })),
    speech: () => models.speech(),
    close: () => models.close(),
  };
}
