// Selection with no embedder, by a server that will not answer in one word: it reads the whole entry and picks
// sentences by number.
import * as z from "zod";
import { PASSING_KINDS, selectionPrompt } from "../../../models/prompts/selection.ts";
import type { Chat } from "../../base/model-types.ts";
import { isProblem } from "../../base/problem.ts";
import { lengthOf } from "../../formats/text/tokenize.ts";
import type { Idea, Sentence } from "./idea.ts";
import { askModel } from "./distill-models.ts";

/** Models overlook the middle of a long text, so a long entry is read in pieces well short of their context. */
const PIECE = { sentences: 40, letters: 4000 };
/** A piece starts with the end of the one before, which may name its subject. */
const OVERLAP = 2;

function piecesOf(sentences: readonly Sentence[]): Sentence[][] {
  const pieces: Sentence[][] = [];
  let piece: Sentence[] = [];
  for (const sentence of sentences) {
    const letters = [...piece, sentence].reduce((sum, { text }) => sum + lengthOf(text), 0);
    if (piece.length >= PIECE.sentences || (letters > PIECE.letters && piece.length > OVERLAP)) {
      pieces.push(piece);
      piece = piece.slice(-OVERLAP);
    }
    piece.push(sentence);
  }
  return [...pieces, piece];
}

async function pick(
  chat: Chat,
  subject: string,
  piece: readonly Sentence[],
  signal: AbortSignal,
): Promise<Sentence[][]> {
  const texts = piece.map(({ prose }) => prose);
  const numbers = z.array(z.int().min(1).max(piece.length));
  const shape = z.object({
    ideas: z.array(z.object({ topic: z.string().optional(), sentences: numbers, kind: z.string().optional() })),
  });
  try {
    const { ideas } = await askModel(chat, { ...selectionPrompt(subject, texts), signal }, shape);
    const lasting = ideas.filter(({ kind = "" }) => !PASSING_KINDS.includes(kind));
    // A topic that is named twice is one idea.
    return lasting.map((idea) => {
      const parts = lasting.filter((other) => other === idea || (idea.topic && other.topic === idea.topic));
      return piece.filter((_, at) => parts.some(({ sentences }) => sentences.includes(at + 1)));
    });
  } catch (error) {
    if (!isProblem(error, "prompt-too-long") || piece.length === 1) throw error;
    const middle = Math.ceil(piece.length / 2);
    const first = await pick(chat, subject, piece.slice(0, middle), signal);
    return [...first, ...(await pick(chat, subject, piece.slice(middle), signal))];
  }
}

export async function selectByReading(
  sentences: readonly Sentence[],
  subject: string,
  chat: Chat,
  signal: AbortSignal,
): Promise<Idea[]> {
  let groups: Sentence[][] = [];
  const within = (part: Sentence[], whole: Sentence[]): boolean => part.every((sentence) => whole.includes(sentence));
  for (const piece of piecesOf(sentences)) {
    for (const group of await pick(chat, subject, piece, signal)) {
      // Two ideas may share the sentence that names their subject, but one that lies within another is the same idea.
      if (group.length === 0 || groups.some((other) => within(group, other))) continue;
      groups = [...groups.filter((other) => !within(other, group)), group];
    }
  }
  return groups.map((group) => ({ core: group, quoted: group }));
}
