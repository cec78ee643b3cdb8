// A note's title and statement. What a model proposes stands only if it passes the checks here.
import * as z from "zod";
import { notePrompt, topicPrompt } from "../../../models/prompts/distill.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import { capitalised, respelled } from "../../formats/text/casing.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { whyUnfaithful, findInvention, onlyTrims } from "../../formats/text/faithful.ts";
import { traitsOf } from "../../formats/text/language.ts";
import { countShared, coverage } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { dot } from "../../formats/text/vectors.ts";
import { isSupported } from "../../services/judge/odds.ts";
import { type Idea, proseOf } from "./idea.ts";
import { fitsTitle, isCompleteTitle, ownStatement, titleFrom, titlesIn } from "./own-words.ts";
import { askModel, type DistillModels } from "./distill-models.ts";

export interface NoteDraft {
  readonly title: string;
  readonly statement: string;
  /** The chat model that was asked, if any was. */
  readonly by: string | null;
  /** False when the title is only the statement's opening, for want of a better. */
  readonly titled: boolean;
}

type Writer = Pick<DistillModels, "chat" | "vectors" | "signal">;

/** The words that a note may draw on. */
interface Source {
  readonly subject: string;
  readonly passage: string;
  readonly text: string;
  readonly language: string | null;
  readonly privacy: Privacy;
}

const line = z
  .string()
  .trim()
  .min(1)
  .transform((text) => text.replaceAll(/\s+/g, " "));
/** Each letter of a title costs this much cosine, since a longer one is nearer to the whole for its length alone. */
const LENGTH_COST = 0.002;

/** Models like to capitalise every word of a title, which would pass each off as a name. */
function asTitle(proposed: string, { text, language }: Source): string {
  const words = proposed.replace(/[.。]+$/, "").split(" ");
  const headline = !traitsOf(language).capitalisesNouns && !words.slice(1).some((word) => /^\p{Ll}{5}/u.test(word));
  const known = termSet(text);
  const ordinary = (word: string): boolean =>
    /^\p{Lu}\p{Ll}*(?:[-'’]\p{L}\p{Ll}*)*[,:]?$/u.test(word) &&
    word !== "I" &&
    (!text.includes(` ${word}`) || text.includes(word.toLowerCase())) &&
    // A capital on a word that the source lacks may be an invented name, so it is left for the check to find.
    coverage(termSet(word), known) === 1;
  const cased = words.map((word, at) => (at > 0 && headline && ordinary(word) ? word.toLowerCase() : word));
  return capitalised(respelled(cased.join(" "), text, language), language);
}

/** Nothing invented, the same language, and no markup or private tag that the user did not write. */
function isSound(text: string, source: Source): boolean {
  const isPlain = /\p{L}/u.test(text) && !/\[\[|\]\]/.test(text) && !source.privacy.hasPrivateTag(text);
  return isPlain && !findInvention(source.text, text, source.language);
}

/** Of the user's own clauses and the model's topic, the one nearest in meaning to the whole passage. */
async function chooseTitle(
  statement: string,
  topics: readonly string[],
  { passage }: Source,
  { vectors }: Writer,
): Promise<string | null> {
  const titles = [...titlesIn(statement), ...topics];
  if (titles.length < 2 || !vectors) return titles[0] ?? null;
  const [whole = [], ...own] = await vectors.embed([passage, ...titles]);
  const scores = own.map((vector, at) => dot(whole, vector) - LENGTH_COST * (titles[at]?.length ?? 0));
  return titles[scores.indexOf(Math.max(...scores))] ?? null;
}

/** A small model only names the topic, in the passage's own words: one more, such as "protects", can make a false claim. */
async function nameTopic(source: Source, { chat, signal }: Writer): Promise<{ topics: string[]; by: string }> {
  const { title, by } = await askModel(chat, { ...topicPrompt(source.passage), signal }, z.object({ title: line }));
  const topic = asTitle(title, source);
  const words = termSet(topic);
  const own = words.size >= 2 && coverage(words, termSet(source.text)) === 1;
  return {
    topics: own && fitsTitle(topic) && isCompleteTitle(topic, source.language) && isSound(topic, source) ? [topic] : [],
    by,
  };
}

/** A capable model's statement and title, each null if it cannot be trusted. */
async function write(
  source: Source,
  { chat, signal }: Writer,
): Promise<{ statement: string | null; title: string | null; by: string }> {
  const { subject, passage, text, language } = source;
  const proposed = await askModel(
    chat,
    { ...notePrompt(subject, passage), signal },
    z.object({ statement: line, title: line }),
  );
  const [statement, title] = [
    capitalised(respelled(proposed.statement, text, language), language),
    asTitle(proposed.title, source),
  ];
  const { by } = proposed;
  if (!isSound(statement, source)) return { statement: null, title: null, by };
  const trims = onlyTrims(text, statement) && !whyUnfaithful({ text, core: [passage], partial: true }, [statement]);
  const grounds = subject ? `${subject}: ${passage}` : passage;
  if (!trims && !(await isSupported(chat, grounds, statement, signal))) {
    return { statement: null, title: null, by };
  }
  // A title is too short to show its language, but a translated one has few of the source's words.
  const words = termSet(title);
  const own = countShared(words, termSet(text));
  const fits = own * 2 >= words.size && isSound(title, source) && fitsTitle(title) && isCompleteTitle(title, language);
  // One word of the model's own can turn a title into a false claim.
  const holds = fits && (own === words.size || (await isSupported(chat, grounds, `${title}.`, signal)));
  return { statement, title: holds ? title : null, by };
}

export async function draftNote(idea: Idea, subject: string, writer: Writer, privacy: Privacy): Promise<NoteDraft> {
  const passage = proseOf(idea.quoted);
  const source = { subject, passage, text: `${subject}\n${passage}`, language: detectLanguage(passage), privacy };
  const written = writer.chat.tier === "capable" ? await write(source, writer) : null;
  const statement = written?.statement ?? ownStatement(idea.core, source.language);
  // Small models write only English, and translate whatever else they are given.
  const named = !written && (source.language ?? "en") === "en" ? await nameTopic(source, writer) : null;
  const title = written?.title ?? (await chooseTitle(statement, named?.topics ?? [], source, writer));
  return {
    title: title ?? titleFrom(statement),
    statement,
    by: written?.by ?? named?.by ?? null,
    titled: title !== null,
  };
}
