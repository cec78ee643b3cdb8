// The models that distill works with.
import type { ZodType } from "zod";
import { SENTENCE_KINDS, sentenceKindTurns } from "../../../models/prompts/questions.ts";
import { advise } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import type { Chat, GenerateRequest } from "../../base/model-types.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { ensureChecked } from "../../services/judge/check.ts";
import { isTrusted } from "../../services/judge/odds.ts";
import { createScorer, type Scorer } from "../../services/judge/classifier.ts";
import { readJson } from "../../services/judge/read-json.ts";
import { embedCached } from "../../services/search/vector-cache.ts";
import { type EmbedAll, fitSimilarity, type SimilarityFit } from "./similarity.ts";
import { UserFeedback } from "./feedback.ts";

/** Lasts for one run. */
export interface DistillModels {
  readonly chat: Chat;
  /** Null without an embedder. */
  readonly vectors: { readonly embed: EmbedAll; readonly likeness: SimilarityFit } | null;
  /** How much each sentence reads as a lasting idea. */
  readonly scorer: Scorer;
  readonly taste: UserFeedback;
  readonly signal: AbortSignal;
  /** Set when neither judge can score a sentence. What the model then picks is written only in a run that the user started. */
  readonly byReading?: "write" | "suggest";
}

const STEP = 32;

/** Asks for JSON of a given shape, and adds which model answered. */
export async function askModel<Answer extends object>(
  chat: Chat,
  request: GenerateRequest,
  shape: ZodType<Answer>,
): Promise<Answer & { by: string }> {
  const reply = await chat.generate(request);
  return { ...readJson(reply, shape, "Distill again, or choose another model."), by: reply.by };
}

/** A server that gives no logprobs and replies in sentences fails its check without having been wrong. */
async function answersInOneWord(chat: Chat, signal: AbortSignal): Promise<boolean> {
  const { measured, shares } = await chat.weigh(sentenceKindTurns("I posted the letter."), SENTENCE_KINDS, { signal });
  return measured || shares.includes(1);
}

/** Throws the Problem that keeps distill waiting when a model that it needs is missing. */
export async function openDistillModels(memex: Memex, job: Job): Promise<DistillModels> {
  const { signal } = job;
  await ensureChecked(memex, job);
  const [found, embedder] = [await memex.models.chat(), await memex.models.embedder()];
  if (found.state === "unavailable") throw found.problem;
  if (found.state === "none") {
    throw new Problem(
      "no-model",
      "Distill needs a chat model, and none is chosen.",
      advise("choose-model", "Run `memex model use NAME`."),
    );
  }
  const common = { chat: found.model, signal };
  if (embedder.state !== "ready") {
    const none = (): Promise<null> => Promise.resolve(null);
    const isJudge = isTrusted(found.model, "idea");
    if (isJudge || (embedder.state === "none" && !(await answersInOneWord(found.model, signal)))) {
      return {
        ...common,
        ...(!isJudge && { byReading: job.automatic ? "suggest" : "write" }),
        vectors: null,
        scorer: createScorer(memex, "ideas", none),
        taste: new UserFeedback(memex, none),
      };
    }
    if (embedder.state === "unavailable") throw embedder.problem;
    const cause = `${found.model.name} is not trusted to find ideas by itself, so distill needs an embedder.`;
    throw new Problem("no-model", cause, advise("choose-model", "Unset MEMEX_EMBED_MODEL and run `memex model pull`."));
  }
  const embed: EmbedAll = (texts) => embedCached(memex, embedder.model, texts, { signal });
  const embedExamples: EmbedAll = async (texts) => {
    const vectors: Float32Array[] = [];
    for (let done = 0; done < texts.length; done += STEP) {
      job.progress({ label: "Preparing to distill", done, total: texts.length, unit: "items" });
      vectors.push(...(await embed(texts.slice(done, done + STEP))));
    }
    return vectors;
  };
  return {
    ...common,
    vectors: { embed, likeness: await fitSimilarity(memex, embedder.model.fingerprint, embedExamples) },
    scorer: createScorer(memex, "ideas", embed, embedExamples),
    taste: new UserFeedback(memex, embed),
  };
}
