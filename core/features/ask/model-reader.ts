// The capable tier: the chat model reads one passage at a time, and can only point at words in it.
import { ANSWERS_OPTIONS, answersTurns, NEWER_OPTIONS, newerTurns } from "../../../models/prompts/ask.ts";
import type { CallOptions, Chat } from "../../base/model-types.ts";
import { oneLine } from "../../notes/entry.ts";
import { logOddsOf } from "../../services/judge/odds.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { locate } from "./answer.ts";
import type { Question } from "./question.ts";
import { isFactOrTask, type Quote, quoteAround } from "./quote.ts";
import type { Candidate } from "./rerank.ts";

/**
 * The log-odds of "yes" from which a passage answers. Prose is full of near misses, so it needs more than a fact does,
 * unless the ranker is sure of it too. `npm run eval -- DIR own-notes updates` shows their effect.
 */
const MIN_ODDS = { fact: 0.5, prose: 0.9, ranked: -1 };
/** Enough to find the sentence, which is then quoted whole. */
const SPAN_TOKENS = 16;
const MAX_HEADING_LENGTH = 120;

function callAbout(passages: readonly Passage[], signal: AbortSignal): CallOptions {
  const sources = passages.map(({ hit: { file, line, id }, credential }) => ({ file, line, id, credential }));
  return { signal, urgent: true, about: { purpose: "ask", sources } };
}

/** GBNF for any run of a text's words. */
function spanGrammar(text: string): string {
  const words = text.split(" ");
  const rules = words.map((word, at) => {
    const literal = (part: string): string => JSON.stringify(part);
    const bare = word.replace(/(?<=[\p{L}\p{N}])\p{P}+$/u, "");
    const whole = `${literal(` ${word}`)}${at + 1 < words.length ? ` w${at + 1}?` : ""}`;
    return `w${at} ::= ${whole}${bare === word ? "" : ` | ${literal(` ${bare}`)}`}`;
  });
  return [`root ::= ${words.map((_, at) => `w${at}`).join(" | ")}`, ...rules, ""].join("\n");
}

/**
 * The sentences of a passage that answer a question; null if the model doubts that any do, or points at none. Where the
 * ranker is sure too, its `choice` of sentence stands in for a model that points at nothing in particular.
 */
export async function readByModel(
  chat: Chat,
  question: Question,
  passage: Candidate,
  signal: AbortSignal,
  choice?: () => Promise<Quote | null>,
): Promise<Quote | null> {
  const { hit, path, lead } = passage;
  const text = oneLine(passage.text.replaceAll(/\p{Cc}/gu, " "));
  const titles = path.slice(-2).join(" › ").slice(-MAX_HEADING_LENGTH);
  const heading = [question.when && hit.date, titles, hit.todo && `task, ${hit.todo}`].filter(Boolean).join(", ");
  const turns = answersTurns(heading, oneLine(`${lead} ${text}`), question.text);
  const call = callAbout([passage], signal);
  const kind = isFactOrTask(passage) ? "fact" : passage.answers ? "ranked" : "prose";
  if (logOddsOf(await chat.weigh(turns, ANSWERS_OPTIONS, call)) < MIN_ODDS[kind]) return null;
  // The passage is evaluated already, so only the reply takes time.
  const reply = await chat.generate({
    ...call,
    turns: [...turns, { role: "assistant", text: "yes:" }],
    grammar: spanGrammar(text),
    copies: text,
    maxTokens: SPAN_TOKENS,
  });
  const chosen = reply.truncated && kind === "ranked" && (await choice?.());
  if (chosen) return chosen;
  // A model that copies on and on, where a name or a figure is wanted, has not found one.
  if (reply.truncated && kind === "prose" && !question.why && !question.when && !question.list) return null;
  // A server knows no grammar, so its reply may be in quotation marks, or be no span at all.
  const words = reply.text.replace(/^\s*(?:yes:)?\s*["“]?/i, "").replace(reply.truncated ? /\s\S*$/ : /[\s."”]+$/, "");
  const mark = /[\p{L}\p{N}]/u.test(words) ? locate(passage.text, words) : null;
  return mark && quoteAround(passage, mark, reply.by, question.why ? [...passage.units.keys()] : []);
}

/** The log-odds that the later of two quotes changes the answer to a question. */
export async function oddsOfChange(
  chat: Chat,
  question: Question,
  [earlier, later]: readonly [Quote, Quote],
  signal: AbortSignal,
): Promise<number> {
  const call = callAbout([earlier.passage, later.passage], signal);
  return logOddsOf(await chat.weigh(newerTurns(earlier.text, later.text, question.text), NEWER_OPTIONS, call));
}
