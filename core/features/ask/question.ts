import { detectLanguage } from "../../formats/text/detect.ts";
import { plainQuery, type Query } from "../../services/search/query.ts";
import { ASKED_IN, cue } from "./languages.ts";

export interface Question {
  readonly text: string;
  readonly language: string | null;
  /** Its words, less those that only make it a question. */
  readonly query: Query;
}

const LONGEST_QUESTION = 1000;

export function readQuestion(typed: string): Question {
  const plain = plainQuery(typed.trim().slice(0, LONGEST_QUESTION));
  const { text, words } = plain;
  const detected = detectLanguage(text);
  // A short question has little else to tell its language by. "Jak" and "co" are Polish and Slovak too.
  const opening = ASKED_IN.find((code) => words[0]?.search(cue("asking", code)) === 0);
  const trusted = words.length > 6 || [...ASKED_IN, "pl", "sk"].includes(detected ?? "");
  const language = trusted ? (detected ?? opening ?? null) : (opening ?? detected);
  const cues = (["degree", "asking", "owning"] as const).map((name) => cue(name, language ?? "en"));
  const telling = cues
    .reduce((left, idle) => left.replaceAll(idle, ""), words.join(" "))
    .split(" ")
    .filter(Boolean);
  return { text, language, query: { ...plain, words: telling.length > 0 ? telling : words } };
}
