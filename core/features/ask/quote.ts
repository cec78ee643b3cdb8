import { leansBack } from "../../formats/text/clauses.ts";
import { LONGEST_QUOTE } from "../../services/search/evidence.ts";
import { type Answer, cite } from "./answer.ts";
import type { Judged } from "./judge.ts";

/** How far a further sentence may fall behind the best. The nearer it stands, the more it is worth as context. */
const BEHIND = { elsewhere: 1.5, sameEntry: 4, beside: 8 };
const MOST_QUOTES = 3;

/** The notes' own sentences as an answer; null if none answers the question. */
export function quoteAnswer(judged: readonly Judged[]): Answer | null {
  const [best, ...rest] = judged;
  if (!best || best.margin <= 0) return null;
  const distance = ({ evidence, sentence }: Judged): number =>
    evidence === best.evidence ? sentence.place - best.sentence.place : Infinity;
  const antecedent = leansBack(best.sentence.text) ? rest.filter((other) => distance(other) === -1) : [];
  const support = rest.filter((other) => {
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
    if (repeats || chosen.length === MOST_QUOTES || length + 1 + text.length > LONGEST_QUOTE) continue;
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
