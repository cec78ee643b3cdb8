import { detectLanguage } from "../../formats/text/detect.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { tokenize, wordsOf } from "../../formats/text/tokenize.ts";
import { searchForm } from "../../formats/text/words.ts";
import { plainQuery, type Query } from "../../services/search/query.ts";
import { ASKED_IN, cue, type Cue } from "./languages.ts";

export interface Question {
  readonly text: string;
  readonly language: string | null;
  /** Its words, less those that only make it a question. */
  readonly query: Query;
  /** It asks for a date. */
  readonly when: boolean;
  /** It asks for a reason or a method, which may take several sentences. */
  readonly why: boolean;
  /** It asks about the past. */
  readonly past: boolean;
  /** It asks for several things, which may stand in several notes. */
  readonly list: boolean;
}

const LONGEST_QUESTION = 1000;

export function readQuestion(typed: string): Question {
  const plain = plainQuery(typed.trim().slice(0, LONGEST_QUESTION));
  const { text, words } = plain;
  const detected = detectLanguage(text);
  // A short question has little else to tell its language by. "Jak" and "co" are Polish and Slovak too.
  const opening = ASKED_IN.find((code) => words[0]?.search(cue("asking", code)) === 0);
  const trusted = opening !== "en" && (words.length > 6 || [...ASKED_IN, "pl", "sk"].includes(detected ?? ""));
  const language = trusted ? (detected ?? opening ?? null) : (opening ?? detected);
  const cues = (["degree", "asking", "owning"] as const).map((name) => cue(name, language ?? "en"));
  const telling = cues
    .reduce((left, idle) => left.replaceAll(idle, ""), words.join(" "))
    .split(" ")
    .filter(Boolean);
  const bare = words.join(" ").replace(/^(?:and|und|a) /, "");
  const has = (name: Cue): boolean => bare.search(cue(name)) >= 0;
  // "Was" is German for "what".
  const past = bare.search(cue("past", language ?? "en")) >= 0;
  const query = { ...plain, words: telling.length > 0 ? telling : words };
  return { text, language, query, when: has("when"), why: has("why"), list: has("list"), past };
}

/** A question that leans on the one before takes that one's subject. */
export function readFollowUp(typed: string, previous: string | undefined): Question {
  const own = readQuestion(typed);
  const leans =
    tokenize(typed)
      .join(" ")
      .search(cue("followUp", own.language ?? "en")) >= 0;
  const subject = contentWords(own.query.words.join(" "));
  if (!previous || !leans || subject.length > 2) return own;
  const before = readQuestion(previous);
  const isBare = subject.every((word) => /^(?:happen\w*|exactly|date|day|year|month)$/.test(word));
  if (isBare && own.when) return { ...before, when: true };
  const topic = wordsOf(before.text).filter(
    (word) => before.query.words.includes(searchForm(word)) && contentWords(word).length > 0,
  );
  const joined = readQuestion(`${own.text.replace(/\?+$/, "")} (${topic.join(" ")})?`);
  return { ...joined, language: before.language ?? joined.language, when: own.when };
}
