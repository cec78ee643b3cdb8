// The existing notes, as one run of distill sees them.
import { SAME_IDEA_OPTIONS, sameIdeaTurns } from "../../../models/prompts/questions.ts";
import { isProblem } from "../../base/problem.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { countShared } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { dot } from "../../formats/text/vectors.ts";
import { lettersOf } from "../../notes/identity.ts";
import type { LogEntry } from "../../notes/logs.ts";
import { holdsCredential } from "../../notes/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { logOddsOf } from "../../services/judge/odds.ts";
import { centred, type SimilarityFit, similarityOf, ideaVectorsOf } from "./similarity.ts";
import { allNotes, type NoteDigest, noteDigests } from "./note-digests.ts";
import { originOf } from "./note-format.ts";
import type { DistillModels } from "./distill-models.ts";

/** The notes that an idea belongs with. */
export interface SimilarNotes {
  /** A note that already states it. */
  readonly same: NoteDigest | null;
  readonly related: readonly NoteDigest[];
}

interface NoteCandidate {
  readonly note: NoteDigest;
  readonly score: number;
}

/** Embedding thousands of hand-written notes takes minutes, so past this many only those that share words are. */
const HAND_WRITTEN = 100;
const SHORTLIST = 4;
const MAX_ASKED = 2;
/**
 * The chat model's log-odds from which two ideas are one, where the embedder is in two minds; and what a unit of
 * likeness counts beside them. `npm run eval -- DIR questions` cross-validates the first.
 */
export const SAME_IDEA_THRESHOLD = 0.5;
const LIKENESS_WEIGHT = 8;
const SHARED_WORDS = 0.25;
const CROWD = 8;
const MAX_RELATED = 3;
/** In choosing the crowd, what each shared word adds to a cosine. */
const WORD_BONUS = 0.035;

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function best(candidates: NoteCandidate[], count: number): NoteCandidate[] {
  return candidates.sort((a, b) => b.score - a.score).slice(0, count);
}

/**
 * Among thousands of notes some stranger is always fairly near, so a note must also stand out from the `crowd`, the
 * score that several others reach.
 */
function similarByScore(
  gist: string,
  near: readonly NoteCandidate[],
  crowd: number,
  { same, akin, common }: SimilarityFit,
): SimilarNotes {
  const lead = (1 - akin) / 5;
  const reaching = (least: number): NoteDigest[] => near.filter(({ score }) => score >= least).map(({ note }) => note);
  const words = new Set([...termSet(gist)].filter((word) => !common.includes(word)));
  // To an embedder, another idea on the same subject is as near as a repeat. So the words must agree too.
  const inLikeWords = ({ keywords }: NoteDigest): boolean =>
    countShared(words, keywords) >= Math.max(2, SHARED_WORDS * Math.min(words.size, keywords.size));
  const alike = reaching(Math.min(Math.max(same, crowd + lead), (same + 1) / 2)).filter(inLikeWords);
  const home = alike.find(({ generated }) => generated) ?? alike[0] ?? null;
  const others = reaching(Math.max(akin - lead / 2, crowd + lead / 2)).filter((note) => note !== home);
  return { same: home, related: others.slice(0, MAX_RELATED) };
}

async function similarByAsking(
  statement: string,
  near: readonly NoteCandidate[],
  { chat, vectors, signal }: DistillModels,
  vault: Memex["vault"],
): Promise<SimilarNotes> {
  let same: NoteDigest | null = null;
  const related: NoteDigest[] = [];
  for (const { note, score } of near) {
    const sources = [{ file: note.file, line: 1, credential: holdsCredential(vault.read(note.file)) }];
    const call = { signal, about: { purpose: "distill", sources } };
    const answer = await chat
      .weigh(sameIdeaTurns(statement, note.summary), SAME_IDEA_OPTIONS, call)
      .catch((error: unknown) => {
        if (!isProblem(error, "credential")) throw error;
      });
    if (!answer) continue;
    const likeness = vectors ? LIKENESS_WEIGHT * (score - vectors.likeness.same) : 0;
    // Across languages a model takes any two ideas on one subject for the same.
    const languages = new Set([statement, note.summary].flatMap((text) => detectLanguage(text) ?? []));
    if (!same && languages.size < 2 && logOddsOf(answer) + likeness >= SAME_IDEA_THRESHOLD) same = note;
    else if ((answer.shares.at(-1) ?? 1) < 0.25 && score >= (vectors?.likeness.akin ?? 0)) related.push(note);
    // An insight links to nothing else.
    if (same?.generated) break;
  }
  return { same, related };
}

export class NoteCollection {
  private readonly memex: Memex;
  private readonly notes: Map<string, NoteDigest>;
  private readonly vectors = new Map<string, Float32Array>();
  /** Notes that are private, in whole or in part, through another file. No model may read them. */
  private readonly exposed = new Set<string>();

  private constructor(memex: Memex, notes: Map<string, NoteDigest>) {
    this.memex = memex;
    this.notes = notes;
  }

  static async load(memex: Memex): Promise<NoteCollection> {
    const collection = new NoteCollection(memex, await allNotes(memex));
    const { privacy } = await surveyFolder(memex);
    for (const file of collection.notes.keys()) {
      // A note's digest already leaves out what its own tags cover.
      if (privacy.privateLines(file).some(({ reason }) => reason.kind !== "tag")) collection.exposed.add(file);
    }
    return collection;
  }

  /** Reads one note again. Null if it is gone or may no longer be named. */
  refresh(file: string): NoteDigest | null {
    const note = this.memex.shared(noteDigests).of(file);
    if (note) this.notes.set(file, note);
    else this.notes.delete(file);
    return note && this.isOpen(note) ? note : null;
  }

  /** A test of whether a text is in a quote that was taken from the same day's log as an entry. */
  quotedFrom(entry: LogEntry): (text: string) => boolean {
    const origin = originOf(entry);
    const quotes = [...this.notes.values()]
      .flatMap(({ sources }) => sources)
      .filter(({ target, label }) => target === `id:${entry.id}` || label.split(" · ")[0] === origin)
      .flatMap((source) => source.quotes);
    return (text) => quotes.some((quote) => lettersOf(quote).includes(lettersOf(text)));
  }

  /** The embedder makes a shortlist and scores it. A capable model's odds are added to the best scores. */
  async similarTo(statement: string, gist: string, models: DistillModels): Promise<SimilarNotes> {
    const { chat, vectors, taste } = models;
    const scored = vectors ? await this.byMeaning(gist, vectors) : this.byWords(gist, this.open());
    const ranked = best(scored, CROWD);
    const floor = vectors ? vectors.likeness.akin * 0.7 : Number.MIN_VALUE;
    const near = ranked
      .slice(0, SHORTLIST)
      .filter(({ note, score }) => score >= floor && this.refresh(note.file) === note);
    const { same, related } =
      vectors && chat.tier === "small"
        ? similarByScore(gist, near, ranked[CROWD - 1]?.score ?? 0, vectors.likeness)
        : await similarByAsking(statement, near.slice(0, MAX_ASKED), models, this.memex.vault);
    const refused = same && (await taste.keptApart(statement)).includes(same.file);
    return refused ? { same: null, related } : { same, related };
  }

  private isOpen(note: NoteDigest): boolean {
    return note.gists.length > 0 && !this.exposed.has(note.file);
  }

  private open(): NoteDigest[] {
    return [...this.notes.values()].filter((note) => this.isOpen(note));
  }

  private byWords(gist: string, notes: readonly NoteDigest[]): NoteCandidate[] {
    const words = termSet(gist);
    return notes.map((note) => ({
      note,
      score: countShared(words, note.keywords) / Math.sqrt(note.keywords.size + 1),
    }));
  }

  /** The nearest notes. Only those are compared word by word, which needs a vector for each word. */
  private async byMeaning(
    gist: string,
    { embed, likeness }: NonNullable<DistillModels["vectors"]>,
  ): Promise<NoteCandidate[]> {
    const open = this.open();
    const byHand = this.byWords(
      gist,
      open.filter(({ generated }) => !generated),
    );
    const chosen = best(byHand, byHand.length > HAND_WRITTEN ? HAND_WRITTEN / 5 : HAND_WRITTEN).map(({ note }) => note);
    const isEmbedded = (note: NoteDigest): boolean => note.gists.every((text) => this.vectors.has(text));
    // A note may have become private since the run began, so it is looked at again just before it is embedded.
    const notes = [...open.filter(({ generated }) => generated), ...chosen].flatMap((note) =>
      isEmbedded(note) ? note : (this.refresh(note.file) ?? []),
    );
    const texts = [gist, ...notes.filter((note) => !isEmbedded(note)).flatMap(({ gists }) => gists)];
    for (const [at, vector] of (await embed(texts)).entries())
      this.vectors.set(texts[at] ?? "", centred(vector, likeness.ideaMean));
    const words = termSet(gist);
    for (const word of likeness.common) words.delete(word);
    const rough = notes.map((note) => {
      const cosines = note.gists.map((text) => dot(this.vectors.get(gist) ?? [], this.vectors.get(text) ?? []));
      return { note, score: mean(cosines) + Math.min(countShared(words, note.keywords), 3) * WORD_BONUS };
    });

    const sense = await ideaVectorsOf(gist, embed, likeness);
    const scored: NoteCandidate[] = [];
    for (const { note } of best(rough, CROWD)) {
      const scores: number[] = [];
      for (const text of note.gists) {
        if (this.refresh(note.file) === note)
          scores.push(similarityOf(sense, await ideaVectorsOf(text, embed, likeness)));
      }
      // By the mean and not the best, or a note would attract more strays with each one that it gained.
      if (scores.length > 0) scored.push({ note, score: mean(scores) });
    }
    return scored;
  }
}
