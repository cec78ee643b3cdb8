import { countShared } from "../../formats/text/similarity.ts";
import type { Question } from "./question.ts";
import { leansBack } from "../../formats/text/clauses.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { contentWords, termSet } from "../../formats/text/terms.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import { LONGEST_QUOTE } from "../../services/search/evidence.ts";
import { type Answer, cite, type Judged } from "./answer.ts";

/** How far a further sentence may fall behind the best. The nearer it stands, the more it is worth as context. */
const BEHIND = { elsewhere: 1.5, sameEntry: 4, beside: 8 };
const MAX_QUOTES = 3;

/** A turn less the greetings and questions at either end. Given `asked` terms, only from its first to its last sentence with one. */
function withoutSmallTalk({ sentence }: Judged, asked: ReadonlySet<string>): Judged["sentence"] {
  const { quote, speaker } = sentence;
  const label = quote.indexOf(`${speaker}: `);
  const said = label >= 0 && label < 5 ? quote.slice(label + `${speaker}: `.length) : quote;
  const telling = splitSentences(said).filter(
    ({ start, end }) => contentWords(said.slice(start, end)).length > 2 && said[end - 1] !== "?",
  );
  const near = telling.filter(({ start, end }) => countShared(termSet(said.slice(start, end)), asked) > 0);
  const spans = near.length > 0 ? near : telling;
  const kept = said.slice(spans[0]?.start, spans.at(-1)?.end);
  return { ...sentence, quote: kept, text: `${speaker}: ${oneLine(readable(kept))}` };
}

/** The best turns of conversations, wherever they stand, since what is asked of a person is often told in parts. */
function gathered(question: Question, judged: readonly Judged[]): Answer {
  const near = judged.filter(
    ({ margin, sentence }) => sentence.speaker && margin > (judged[0]?.margin ?? 0) - BEHIND.beside,
  );
  const names = termSet(near.map(({ sentence }) => sentence.speaker).join(" "));
  const asked = new Set([...termSet(question.text)].filter((term) => !names.has(term)));
  const chosen: Judged[] = [];
  let room = LONGEST_QUOTE;
  for (const one of near.slice(0, 3 * MAX_QUOTES)) {
    const sentence = withoutSmallTalk(one, chosen.length > 0 ? asked : new Set());
    if (chosen.length > 0 && sentence.text.length > room) continue;
    chosen.push({ ...one, sentence });
    room -= sentence.text.length + 1;
  }
  return {
    covered: true,
    answer: chosen.map(({ sentence }) => sentence.text).join("\n"),
    citations: chosen.map(({ evidence, sentence }) => cite(evidence, sentence)),
    kind: "quoted",
    by: judged[0]?.by ?? null,
  };
}

/** The notes' own sentences as an answer; null if none answers the question. */
export function quoteAnswer(question: Question, judged: readonly Judged[]): Answer | null {
  const [best, ...rest] = judged;
  if (!best || best.margin <= 0) return null;
  if (best.sentence.speaker) return gathered(question, judged);
  const distance = ({ evidence, sentence }: Judged): number =>
    evidence === best.evidence ? sentence.place - best.sentence.place : Infinity;
  const antecedent = leansBack(best.sentence.text) ? rest.filter((other) => distance(other) === -1) : [];
  const support = rest.filter((other) => {
    if (other.evidence.hit.replaced) return false;
    if (other.evidence !== best.evidence) return other.margin > Math.max(-1, best.margin - BEHIND.elsewhere);
    return other.margin > best.margin - (Math.abs(distance(other)) === 1 ? BEHIND.beside : BEHIND.sameEntry);
  });
  const chosen = [best];
  let length = best.sentence.text.length;
  for (const other of [...support.filter(({ margin }) => margin > 0), ...antecedent, ...support]) {
    const { text } = other.sentence;
    const repeats = chosen.some(
      ({ sentence }) => sentence.text.includes(text.slice(0, 60)) || text.includes(sentence.text.slice(0, 60)),
    );
    if (repeats || chosen.length === MAX_QUOTES || length + 1 + text.length > LONGEST_QUOTE) continue;
    chosen.push(other);
    length += 1 + text.length;
  }
  const entries = [...new Set(chosen.map(({ evidence }) => evidence))];
  const groups = entries.map((entry) =>
    chosen.filter(({ evidence }) => evidence === entry).sort((a, b) => a.sentence.place - b.sentence.place),
  );
  return {
    covered: true,
    answer: groups.map((group) => group.map(({ sentence }) => sentence.text).join(" ")).join("\n"),
    citations: groups.flat().map(({ evidence, sentence }) => cite(evidence, sentence)),
    kind: "quoted",
    by: best.by,
  };
}
