// Finds the notes and suggestions that state an idea already, that may do so, and that are on its subject.
import { SAME_IDEA_OPTIONS, sameIdeaTurns } from "../../../models/prompts/questions.ts";
import type { ChoiceProbabilities } from "../../base/model-types.ts";
import { isProblem } from "../../base/problem.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { countShared } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { dot, mean } from "../../formats/text/vectors.ts";
import { holdsCredential } from "../../notes/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import { evidenceFor, isTrusted } from "../../services/judge/odds.ts";
import type { KnownIdea, NoteCollection } from "./collection.ts";
import type { DistillModels } from "./distill-models.ts";
import { centred, ideaVectorsOf, type SimilarityFit, similarityOf } from "./similarity.ts";

export interface Matches {
  /** It states the idea already. */
  readonly same: KnownIdea | null;
  /** Where none does: a generated one that may, which is for the user to say. */
  readonly alike: KnownIdea | null;
  /** Notes on its subject. */
  readonly related: readonly KnownIdea[];
}

interface ScoredIdea {
  readonly known: KnownIdea;
  readonly score: number;
  /** The plain cosine of the two, which follows their subject more than the score does. */
  readonly cosine?: number;
}

type Relation = "same" | "alike" | "related" | null;

/** Embedding thousands of hand-written notes takes minutes, so past this many only those that share words are. */
const HAND_WRITTEN = 100;
const SHORTLIST = 4;
const MAX_ASKED = 2;
/** The chat model's calibrated log-odds, either way, from which it raises or lowers the embedder's verdict. */
export const SAME_IDEA_THRESHOLD = 1;
const SHARED_WORDS = 0.25;
const CROWD = 8;
const MAX_RELATED = 3;
/** In choosing the crowd, what each shared word adds to a cosine. */
const WORD_BONUS = 0.035;

function best(scored: ScoredIdea[], count: number): ScoredIdea[] {
  return scored.sort((a, b) => b.score - a.score).slice(0, count);
}

function byWords(gist: string, ideas: readonly KnownIdea[]): ScoredIdea[] {
  const words = termSet(gist);
  return ideas.map((known) => ({
    known,
    score: countShared(words, known.keywords) / Math.sqrt(known.keywords.size + 1),
  }));
}

/**
 * Among thousands of notes some stranger is always fairly near, so a note must also stand out from the `crowd`, the
 * score that several others reach.
 */
function relationByScore(
  gist: string,
  { known, score, cosine = 0 }: ScoredIdea,
  crowd: number,
  fit: SimilarityFit,
): Relation {
  const { same, alike, akin, related, common } = fit;
  const lead = (1 - akin) / 5;
  const words = new Set([...termSet(gist)].filter((word) => !common.includes(word)));
  // To an embedder, another idea on the same subject is as near as a repeat. So the words must agree too.
  const sharesWords =
    countShared(words, known.keywords) >= Math.max(2, SHARED_WORDS * Math.min(words.size, known.keywords.size));
  if (sharesWords && score >= Math.min(Math.max(same, crowd + lead), (same + 1) / 2)) return "same";
  if (score < Math.min(crowd + lead / 2, (same + 1) / 2)) return null;
  return score >= alike && cosine >= related ? "alike" : score >= akin - lead / 2 ? "related" : null;
}

/** Lasts for one run. */
export class Matcher {
  private readonly memex: Memex;
  private readonly vectors = new Map<string, Float32Array>();

  constructor(memex: Memex) {
    this.memex = memex;
  }

  /** The embedder makes a shortlist and scores it. A trusted model moves the best few up or down by one step. */
  async match(statement: string, gist: string, collection: NoteCollection, models: DistillModels): Promise<Matches> {
    const { vectors, taste } = models;
    const scored = vectors ? await this.byMeaning(gist, collection, vectors) : byWords(gist, collection.knownIdeas());
    const ranked = best(scored, CROWD);
    const crowd = ranked[CROWD - 1]?.score ?? 0;
    const found: { known: KnownIdea; relation: Relation }[] = [];
    for (const [at, near] of ranked.slice(0, SHORTLIST).entries()) {
      if (near.score <= 0 || !collection.isCurrent(near.known)) continue;
      const byScore = vectors ? relationByScore(gist, near, crowd, vectors.likeness) : null;
      // An insight links to nothing else.
      const isSettled = found.some(({ known, relation }) => relation === "same" && known.generated);
      const isInDoubt = at < MAX_ASKED && !isSettled && (!vectors || byScore === "same" || byScore === "alike");
      const relation = isInDoubt ? await this.relationByAsking(statement, near.known, byScore, models) : byScore;
      found.push({ known: near.known, relation });
    }
    const refused = found.length > 0 ? await taste.keptApart(statement) : [];
    const having = (relation: Relation): KnownIdea[] =>
      found.flatMap((one) => (one.relation === relation && !refused.includes(one.known.file) ? one.known : []));
    const homes = having("same");
    const same = homes.find(({ generated, suggestion }) => generated && !suggestion) ?? homes[0] ?? null;
    const alike = same?.generated ? null : (having("alike").find(({ generated }) => generated) ?? null);
    const related = found.flatMap(({ known, relation }) =>
      relation && !known.suggestion && known !== same && known !== alike ? known : [],
    );
    return { same, alike, related: related.slice(0, MAX_RELATED) };
  }

  private async relationByAsking(
    statement: string,
    known: KnownIdea,
    byScore: Relation,
    models: DistillModels,
  ): Promise<Relation> {
    const answer = await this.ask(statement, known, models);
    if (!answer) return byScore;
    const evidence = evidenceFor(models.chat, "same", answer);
    // Across languages a model takes any two ideas on one subject for the same.
    const isOneLanguage = new Set([statement, known.summary].flatMap((text) => detectLanguage(text) ?? [])).size < 2;
    if (evidence >= SAME_IDEA_THRESHOLD) {
      return byScore === "same" || isOneLanguage ? "same" : "alike";
    }
    // To an embedder a second idea on one subject is a repeat, so a model's doubt leaves it to the user.
    if (models.vectors) return evidence > -SAME_IDEA_THRESHOLD || byScore === "same" ? "alike" : "related";
    return evidence > 0 ? "alike" : (answer.shares.at(-1) ?? 1) < 0.25 ? "related" : null;
  }

  /** Null from a model that is not trusted with the question, or that may not be sent that note. */
  private async ask(
    statement: string,
    { file, summary, suggestion }: KnownIdea,
    { chat, signal }: DistillModels,
  ): Promise<ChoiceProbabilities | null> {
    if (!isTrusted(chat, "same")) return null;
    const sources = [
      { file, line: suggestion?.entry.line ?? 1, credential: holdsCredential(this.memex.vault.read(file)) },
    ];
    const call = { signal, about: { purpose: "distill", sources } };
    return chat.weigh(sameIdeaTurns(statement, summary), SAME_IDEA_OPTIONS, call).catch((error: unknown) => {
      if (!isProblem(error, "credential")) throw error;
      return null;
    });
  }

  /** The nearest ideas. Only those are compared word by word, which needs a vector for each word. */
  private async byMeaning(
    gist: string,
    collection: NoteCollection,
    { embed, likeness }: NonNullable<DistillModels["vectors"]>,
  ): Promise<ScoredIdea[]> {
    const all = collection.knownIdeas();
    const byHand = byWords(
      gist,
      all.filter(({ generated }) => !generated),
    );
    const chosen = best(byHand, byHand.length > HAND_WRITTEN ? HAND_WRITTEN / 5 : HAND_WRITTEN).map(
      ({ known }) => known,
    );
    const isEmbedded = ({ gists }: KnownIdea): boolean => gists.every((text) => this.vectors.has(text));
    // A note may have become private since the run began, so it is looked at again just before it is embedded.
    const ideas = [...all.filter(({ generated }) => generated), ...chosen].filter(
      (known) => isEmbedded(known) || collection.isCurrent(known),
    );
    const texts = [gist, ...ideas.filter((known) => !isEmbedded(known)).flatMap(({ gists }) => gists)];
    for (const [at, vector] of (await embed(texts)).entries())
      this.vectors.set(texts[at] ?? "", centred(vector, likeness.ideaMean));
    const words = termSet(gist);
    for (const word of likeness.common) words.delete(word);
    const rough = ideas.map((known) => {
      const cosines = known.gists.map((text) => dot(this.vectors.get(gist) ?? [], this.vectors.get(text) ?? []));
      return { known, score: mean(cosines) + Math.min(countShared(words, known.keywords), 3) * WORD_BONUS };
    });

    const own = await ideaVectorsOf(gist, embed, likeness);
    const scored: ScoredIdea[] = [];
    for (const { known } of best(rough, CROWD)) {
      const scores: number[] = [];
      for (const text of known.gists) {
        if (collection.isCurrent(known)) scores.push(similarityOf(own, await ideaVectorsOf(text, embed, likeness)));
      }
      // By the mean and not the best, or a note would attract more strays with each one that it gained.
      if (scores.length < known.gists.length) continue;
      const [plain = [], ...others] = await embed([gist, ...known.gists]);
      scored.push({ known, score: mean(scores), cosine: Math.max(...others.map((other) => dot(plain, other))) });
    }
    return scored;
  }
}
