// The model proposes a title and a statement; each stands only if it passes the checks here.
import * as z from "zod";
import { notePrompt, tidyPrompt } from "../../models/prompts/distill.ts";
import { detectLanguage } from "../language/detect.ts";
import { inventedDetails } from "../language/faithful.ts";
import { fold } from "../language/words.ts";
import type { GenerateRequest } from "../llm/types.ts";
import type { Privacy } from "../privacy/privacy.ts";
import { askModel } from "./ask-model.ts";
import type { Judges } from "./collection.ts";
import { narrates } from "./cues.ts";
import { type Idea, leansBack, proseOf, sentencesIn } from "./idea.ts";
import { countShared, keywordsOf } from "./keywords.ts";
import { capitalised, clausesIn, fitsTitle, headingsIn, ownStatement, titleFrom } from "./own-words.ts";
import { dot } from "../judge/ridge.ts";
import type { Embed } from "./select-by-score.ts";

export interface Draft {
  readonly title: string;
  readonly statement: string;
  /** The chat model that was asked, if any was. */
  readonly by: string | null;
}

const shape = z.object({ statement: z.string().trim().min(1), title: z.string().trim().min(1) });
const NEGATION = /\b(?:not|no|never|nothing|nobody|without|cannot|dont|doesnt|isnt|cant|wont)\b|n't\b/g;

/** A title cannot say who this is. */
const SOMEBODY = /\b(?:he|she|him|her|his)\b/i;

function oneLine(text: string): string {
  return capitalised(text.replaceAll(/\s+/g, " ").trim());
}

/** Models like to capitalise every word of a title, which would pass each off as a name. */
function sentenceCase(title: string, source: string): string {
  const words = title.split(" ");
  if (words.slice(1).some((word) => /^\p{Ll}{5}/u.test(word)) || detectLanguage(source) === "de") return title;
  const named = (word: string): boolean => source.includes(` ${word}`) && !source.includes(word.toLowerCase());
  const ordinary = (word: string): boolean => /^\p{Lu}\p{Ll}*(?:[-'’]\p{L}\p{Ll}*)*[,:]?$/u.test(word) && word !== "I";
  const known = keywordsOf(source);
  // A capital on a word that the source lacks may be an invented name, so it is left for the check to find.
  const sourced = (word: string): boolean => countShared(keywordsOf(word), known) === keywordsOf(word).size;
  return words.map((w, at) => (at > 0 && ordinary(w) && !named(w) && sourced(w) ? w.toLowerCase() : w)).join(" ");
}

function keepsLanguage(text: string, source: string): boolean {
  const [theirs, ours] = [detectLanguage(source), detectLanguage(text)];
  return !theirs || !ours || theirs === ours;
}

/** What holds in both tiers: nothing invented, the same language, and no markup that the user did not write. */
function isFaithful(text: string, source: string): boolean {
  return keepsLanguage(text, source) && !/\[\[|\]\]/.test(text) && inventedDetails(source, text).length === 0;
}

/** A small model drifts, so it must keep most of the words that state the idea, in their order, and add few. */
function staysClose(statement: string, own: string, source: string): boolean {
  const [words, wanted] = [[...keywordsOf(statement, "en")], [...keywordsOf(own, "en")]];
  const known = keywordsOf(source, "en");
  const kept = words.filter((word) => wanted.includes(word));
  const added = words.filter((word) => !wanted.includes(word));
  const inOrder = kept.join(" ") === wanted.filter((word) => kept.includes(word)).join(" ");
  const denials = (text: string): number => fold(text).match(NEGATION)?.length ?? 0;
  return (
    inOrder &&
    kept.length >= wanted.length * 0.75 &&
    added.length <= 3 &&
    added.every((word) => known.has(word)) &&
    denials(statement) === denials(own) &&
    !leansBack(statement)
  );
}

/** A topic must be in the passage's own words: one word more, such as "protects", can turn it into a false claim. */
function namesTopic(title: string, source: string): boolean {
  const words = keywordsOf(title, "en");
  return words.size >= 2 && countShared(words, keywordsOf(source, "en")) === words.size && fitsTitle(title);
}

/** Of the user's own clauses and the model's topic, the one nearest in meaning to the whole passage. */
async function chooseTitle(statement: string, topic: string, source: string, embed: Embed): Promise<string> {
  const clauses = sentencesIn([statement])
    .flatMap(({ text }) => headingsIn(text))
    .filter((clause) => !leansBack(clause) && !narrates(clause) && !SOMEBODY.test(clause));
  const titles = namesTopic(topic, source) ? [...clauses, topic] : clauses;
  // A story's opening seldom names its subject, but one of its later clauses will.
  if (titles.length === 0 && narrates(statement.split(" ", 3).join(" ")))
    titles.push(...clausesIn(statement).filter((c) => !leansBack(c)));
  if (titles.length < 2) return titles[0] ?? titleFrom(statement);
  const [whole = [], ...vectors] = await embed([`${statement} ${source}`, ...titles]);
  // A longer title is nearer to the whole for its length alone.
  const scores = vectors.map((vector, at) => dot(whole, vector) - (titles[at]?.length ?? 0) / 500);
  return titles[scores.indexOf(Math.max(...scores))] ?? titleFrom(statement);
}

export async function draftNote(idea: Idea, subject: string, judges: Judges, privacy: Privacy): Promise<Draft> {
  const { chat, vectors, signal } = judges;
  const passage = proseOf(idea.quoted);
  const source = `${subject}\n${passage}`;
  const own = ownStatement(idea.core);
  const sound = (text: string): boolean => /\p{L}/u.test(text) && !privacy.marks(text) && isFaithful(text, source);
  const ask = async (prompt: GenerateRequest): Promise<Draft> => {
    const { title, statement, by } = await askModel(chat, { ...prompt, signal }, shape);
    return { title: sentenceCase(oneLine(title).replace(/[.。]+$/, ""), source), statement: oneLine(statement), by };
  };

  if (chat.tier === "small" && vectors) {
    // Small models write only English, and translate whatever else they are given.
    const proposed = (detectLanguage(passage) ?? "en") === "en" ? await ask(tidyPrompt(passage, own)) : null;
    const close = proposed && sound(proposed.statement) && staysClose(proposed.statement, own, source);
    const statement = close ? ownStatement(sentencesIn([proposed.statement])) : own;
    const topic = proposed && sound(proposed.title) ? proposed.title : "";
    return { title: await chooseTitle(statement, topic, source, vectors.embed), statement, by: proposed?.by ?? null };
  }
  const proposed = await ask(notePrompt(subject, passage));
  const statement = sound(proposed.statement) ? proposed.statement : own;
  // A title is too short to show its language, so it falls with a statement that changed the language.
  const title = sound(proposed.title) && keepsLanguage(proposed.statement, source) ? proposed.title : null;
  return { title: title && fitsTitle(title) ? title : titleFrom(title ?? statement), statement, by: proposed.by };
}
