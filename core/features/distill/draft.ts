// A note's title and statement. What a model proposes stands only if it passes the checks here.
import * as z from "zod";
import { notePrompt, topicPrompt } from "../../../models/prompts/distill.ts";
import type { Chat } from "../../base/model-types.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import { capitalised, respelled } from "../../formats/text/casing.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { whyUnfaithful, findInvention, negationsIn, onlyTrims } from "../../formats/text/faithful.ts";
import { isStopWord, traitsOf } from "../../formats/text/language.ts";
import { countShared, coverage } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import { dot } from "../../formats/text/vectors.ts";
import { isSupported, mayRephrase } from "../../services/judge/odds.ts";
import { dropsReservation, hasDoubt, isReservation } from "./hedges.ts";
import { type Idea, proseOf } from "./idea.ts";
import {
  fitsTitle,
  isCompleteTitle,
  onlyRepeats,
  ownStatement,
  standsAlone,
  titleFrom,
  titlesIn,
} from "./own-words.ts";
import { askModel, type DistillModels } from "./distill-models.ts";

export interface NoteDraft {
  readonly title: string;
  readonly statement: string;
  /** The chat model that was asked, if any was. */
  readonly by: string | null;
  /** False when the title does not stand alone, for want of a better. */
  readonly titled: boolean;
}

/** With no chat model, the note is in the user's own words. */
type Writer = Pick<DistillModels, "vectors" | "scorer" | "signal"> & { readonly chat: Chat | null };

/** What a model wrote, each part null if it cannot be trusted. */
interface Wording {
  readonly statement: string | null;
  readonly title: string | null;
  readonly by: string;
}

/** The words that a note may draw on. */
interface Source {
  readonly subject: string;
  readonly passage: string;
  /** The part of it that states the idea. */
  readonly core: string;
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
/** The cheap judge's score from which a clause states something, and does not merely tell what happened. */
const CLAIM_FROM = 0.2;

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

function isUsableTitle(title: string, source: Source): boolean {
  const { language } = source;
  return fitsTitle(title) && isCompleteTitle(title, language) && standsAlone(title, language) && isSound(title, source);
}

/** Whether a clause comes from the writer's reservation about an idea, and not from the idea. */
function isAfterthought(clause: string, { core }: Idea): boolean {
  return core.slice(1).some(({ prose }) => isReservation(prose) && coverage(termSet(clause), termSet(prose)) === 1);
}

/** The one nearest in meaning to the whole passage. */
async function chooseTitle(
  titles: readonly string[],
  { passage }: Source,
  { vectors }: Writer,
): Promise<string | null> {
  if (titles.length < 2 || !vectors) return titles[0] ?? null;
  const [whole = [], ...own] = await vectors.embed([passage, ...titles]);
  const scores = own.map((vector, at) => dot(whole, vector) - LENGTH_COST * (titles[at]?.length ?? 0));
  return titles[scores.indexOf(Math.max(...scores))] ?? null;
}

/** A small model only names the topic, in the passage's own words: one more, such as "protects", can make a false claim. */
async function nameTopic(source: Source, chat: Chat, signal: AbortSignal): Promise<Wording> {
  const { title, by } = await askModel(chat, { ...topicPrompt(source.passage), signal }, z.object({ title: line }));
  const topic = asTitle(title, source);
  const isOwn = coverage(termSet(topic), termSet(source.text)) === 1;
  return { statement: null, title: isOwn && isUsableTitle(topic, source) ? topic : null, by };
}

async function rephrase(source: Source, chat: Chat, signal: AbortSignal): Promise<Wording> {
  const { subject, passage, core, text, language } = source;
  const shape = z.object({ statement: line, title: line });
  const { by, ...proposed } = await askModel(chat, { ...notePrompt(subject, passage), signal }, shape);
  const statement = capitalised(respelled(proposed.statement, text, language), language);
  if (!isSound(statement, source)) return { statement: null, title: null, by };
  const grounds = subject ? `${subject}: ${passage}` : passage;
  // One that only repeats the quote is not written, so it is not worth a check.
  const isWanted = !onlyRepeats(statement, passage) && !dropsReservation(core, statement, language);
  const trims = onlyTrims(text, statement) && !whyUnfaithful({ text, core: [core], partial: true }, [statement]);
  if (isWanted && !trims && !(await isSupported(chat, grounds, statement, signal))) {
    return { statement: null, title: null, by };
  }
  const title = asTitle(proposed.title, source);
  // A title is too short to show its language, but a translated one has few of the source's words, or English between them.
  const words = termSet(title);
  const own = countShared(words, termSet(text));
  const known = new Set(wordsOf(fold(text)));
  const isEnglish = (word: string): boolean =>
    isStopWord(word, "en") && !isStopWord(word, language) && !known.has(word);
  const fits = own * 2 >= words.size && !wordsOf(fold(title)).some(isEnglish) && isUsableTitle(title, source);
  // One word of the model's own can turn a title into a false claim, and so can a denial that it lacks or adds.
  const isOwn = own === words.size && negationsIn(title) > 0 === negationsIn(core) > 0;
  const holds = fits && (isOwn || (await isSupported(chat, grounds, `${title}.`, signal)));
  return { statement: isWanted ? statement : null, title: holds ? title : null, by };
}

export async function draftNote(idea: Idea, subject: string, writer: Writer, privacy: Privacy): Promise<NoteDraft> {
  const [passage, core] = [proseOf(idea.quoted), proseOf(idea.core)];
  const language = detectLanguage(passage);
  const source = { subject, passage, core, text: `${subject}\n${passage}`, language, privacy };
  const { chat, signal } = writer;
  const written = chat && mayRephrase(chat) ? await rephrase(source, chat, signal) : null;
  const statement = written?.statement ?? ownStatement(idea.core, language);
  const clauses = titlesIn(statement).filter(
    (clause) => standsAlone(clause, language) && !isAfterthought(clause, idea),
  );
  // What the user has marked needs no judge.
  const isMarked = idea.core.some(({ marked }) => marked);
  const scores = writer.vectors && !isMarked && !written?.title ? await writer.scorer(clauses) : null;
  const claims = clauses.filter((_, at) => (scores?.[at] ?? CLAIM_FROM) >= CLAIM_FROM);
  const claim = written?.title ?? (await chooseTitle(claims, source, writer));
  // A claim is a better title than a topic. Small models write only English, and translate whatever else they are given.
  const named =
    chat && !claim && !written && (language ?? "en") === "en" ? await nameTopic(source, chat, signal) : null;
  const title = claim ?? named?.title ?? null;
  return {
    // A title must not be surer than the passage.
    title:
      claim && hasDoubt(core) && !hasDoubt(claim) ? `${claim.replace(/\?$/, "")}?` : (title ?? titleFrom(statement)),
    statement,
    by: written?.by ?? named?.by ?? null,
    // A small model's topic is too often a mere label to be written unseen.
    titled: claim !== null || (isMarked && title !== null),
  };
}
