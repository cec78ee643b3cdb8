import { detectLanguage } from "../../formats/text/detect.ts";
import { wordSet } from "../../formats/text/words.ts";
import { plainQuery, type Query } from "../../services/search/query.ts";

export interface Question {
  readonly text: string;
  readonly language: string | null;
  /** Its words, less those that only make it a question. */
  readonly query: Query;
}

const LONGEST_QUESTION = 1000;

// Notes seldom have these words, so a search would take them for rare and telling ones.
const ASKING: Readonly<Record<string, ReadonlySet<string>>> = {
  en: wordSet("who whom whose what when where which why how"),
  cs: wordSet(`kdo koho komu kym co ceho cemu cim kdy odkdy dokdy kde kam odkud kudy proc jak jaky jaka jake jakou jakeho
    jakem jakym kolik kolika ktery ktera ktere kterou kterem`),
  de: wordSet("wer wen wem wessen wann wo wohin woher warum wieso wie wieviel welche welcher welches welchen welchem"),
};
const HOW = wordSet("how jak wie");
const DEGREES = wordSet("many much long often casto dlouho moc viel viele lange oft hoch heisst lautet");
const OWNING = wordSet("mam ma muj moje moji mein meine meinen ich muss");

export function readQuestion(typed: string): Question {
  const plain = plainQuery(typed.trim().slice(0, LONGEST_QUESTION));
  const { text, words } = plain;
  const detected = detectLanguage(text);
  // A short question has little else to tell its language by. "Jak" and "co" are Polish and Slovak too.
  const opening = Object.keys(ASKING).find((name) => ASKING[name]?.has(words[0] ?? ""));
  const trusted = words.length > 6 || ["en", "cs", "de", "pl", "sk"].includes(detected ?? "");
  const language = trusted ? (detected ?? opening ?? null) : (opening ?? detected);
  const asking = ASKING[language ?? "en"];
  const telling = words.filter(
    (word, at) =>
      !asking?.has(word) &&
      !(DEGREES.has(word) && HOW.has(words[at - 1] ?? "")) &&
      !(OWNING.has(word) && (language === "cs" || language === "de")),
  );
  return { text, language, query: { ...plain, words: telling.length > 0 ? telling : words } };
}
