// A capable model's wording of a note, which stands only if it passes the checks.
import { FACT_LABEL, filingTurns } from "../../../models/prompts/filing.ts";
import { whyUnfaithful, onlyTrims } from "../../formats/text/faithful.ts";
import { asSentence, respelled } from "../../formats/text/casing.ts";
import { describesChange } from "../../formats/text/clauses.ts";
import { isStopWord, pattern, stem } from "../../formats/text/language.ts";
import { isInflectionOf } from "../../formats/text/similarity.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import { substantiveTerms } from "./chatter-words.ts";
import type { FilingModel } from "./filing-model.ts";
import type { Trimmed } from "./trim.ts";

/** Whether a rewrite loses what tells a note from the one before it: that something changed, or which thing is meant. */
function blurs(core: string, rewritten: string): boolean {
  if (describesChange(core) && !describesChange(rewritten)) return true;
  const [which = "", thing = ""] = contentWords(core);
  const opening = wordsOf(fold(core)).filter((word, at) => at > 0 || !pattern("whole", "articles").test(word));
  const kept = wordsOf(fold(rewritten));
  const keeps = (word: string): boolean => kept.some((other) => isInflectionOf(word, other));
  return opening[0] === which && opening[1] === thing && keeps(thing) && !keeps(which);
}

/** Whether a rewrite lacks a word that says something. A doubt, a denial or a number may be put in other words. */
function losesTerm(core: string, rewritten: string, language: string): boolean {
  const plain = (["doubts", "negations"] as const).reduce(
    (text, list) => text.replaceAll(pattern("anywhere", list), " "),
    fold(core),
  );
  const kept = wordsOf(fold(rewritten));
  const isLost = (word: string): boolean =>
    isStopWord(word, language) && !pattern("whole", "dispensable").test(word) && !kept.includes(word);
  if (language === "en" && wordsOf(plain).some(isLost)) return true;
  return substantiveTerms(plain).some(
    (term) => !/\d/.test(term) && !kept.some((word) => isInflectionOf(word, term) || stem(word) === term),
  );
}

/** One text a fact; null if the model's cannot be trusted. */
export async function rewrite(note: Trimmed, filingModel: FilingModel, privacy: Privacy): Promise<string[] | null> {
  const { text, asked, core, language } = note;
  const reply = await filingModel.write({
    turns: [...filingTurns(asked), { role: "assistant", text: FACT_LABEL }],
    // In some scripts a letter is a token.
    maxTokens: 30 + asked.length,
    copies: `${asked}.`,
  });
  const lines = reply?.text.split("\n").map((line) => line.replace(FACT_LABEL, "").trim()) ?? [];
  const facts = lines.filter(Boolean).map((line) => asSentence(respelled(line, text, language), language));
  const whole = facts.join(" ");
  if (facts.length === 0 || privacy.hasPrivateTag(whole) || whyUnfaithful({ text, core }, facts)) return null;
  if (blurs(core.join(", "), whole) || losesTerm(core.join(", "), whole, language ?? "en")) return null;
  if (onlyTrims(text, whole)) return facts;
  // Outside English a model's own word is too often a damaged one, and it cannot tell when asked.
  return (language ?? "en") === "en" && filingModel.capable && (await filingModel.supports(text, whole)) ? facts : null;
}
