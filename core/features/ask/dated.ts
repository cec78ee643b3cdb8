// Answers that depend on when something was written: what is true now, and when something happened.
import { countPhrases } from "../../formats/text/language.ts";
import { type Mention, namedDate, periodWords, relativeDate } from "../../formats/text/periods.ts";
import { judgeChange, type ChangeScorers } from "../../services/judge/replacement.ts";
import { type Answer, cite, isFactOrTask, type Judged } from "./answer.ts";
import type { Question } from "./question.ts";
import type { Wording } from "./wording.ts";

/** Rivals to the best sentence are looked for among this many other entries. */
const RIVALS = 10;
/** An entry this short says one thing, and is compared and quoted whole. */
const TERSE = 200;

function dayOf({ evidence }: Judged): string {
  return evidence.hit.date ?? "";
}

function dayWords(day: string, { language }: Question): string {
  return day && ` (${periodWords({ from: day, to: day }, language)})`;
}

/** Undated counts as older. Then a replaced fact is the older, then the one that stands higher or tells of no change. */
function byAge(a: Judged, b: Judged): number {
  const [one, other] = [a.evidence.hit, b.evidence.hit];
  const order = one.file === other.file && dayOf(a) ? one.line - other.line : 0;
  return (
    dayOf(a).localeCompare(dayOf(b)) ||
    Number(!one.replaced) - Number(!other.replaced) ||
    order ||
    ([a, b].every(isFactOrTask) ? Number(tellsOfChange(a)) - Number(tellsOfChange(b)) : 0)
  );
}

function tellsOfChange(one: Judged): boolean {
  return countPhrases(statementOf(one), "changes") > 0;
}

/** The fact under which a replaced one stands, or a current fact itself. */
function currentOf({ evidence: { hit } }: Judged, judged: readonly Judged[]): Judged | undefined {
  const above = judged.filter(
    ({ evidence: { hit: other } }) => other.kind === "fact" && other.file === hit.file && other.line <= hit.line,
  );
  return above
    .filter(({ evidence }) => !evidence.hit.replaced)
    .sort((a, b) => b.evidence.hit.line - a.evidence.hit.line)[0];
}

function sentencesOf(one: Judged): readonly Judged["sentence"][] {
  const { sentences } = one.evidence;
  return isFactOrTask(one) && sentences.map(({ text }) => text).join(" ").length <= TERSE ? sentences : [one.sentence];
}

function statementOf(one: Judged): string {
  return sentencesOf(one)
    .map(({ text }) => text)
    .join(" ");
}

type ScorersFor = (compared: readonly Judged[]) => ChangeScorers;

/** The best sentence and those that it disagrees with, newest first. */
async function versionsOf(question: Question, judged: readonly Judged[], scorers: ScorersFor): Promise<Judged[]> {
  const [best, ...rest] = judged as [Judged, ...Judged[]];
  const isFact = ({ evidence }: Judged): boolean => evidence.hit.kind === "fact";
  const current = isFact(best) ? currentOf(best, judged) : undefined;
  const linked = current ? judged.filter((other) => isFact(other) && currentOf(other, judged) === current) : [];
  const versions = new Set([best, ...linked]);
  const others = rest.filter(
    (other, at) =>
      other.evidence !== best.evidence && rest.findIndex(({ evidence }) => evidence === other.evidence) === at,
  );
  const rivals = others.filter((other) => !other.sentence.speaker && !versions.has(other) && byAge(best, other) !== 0);
  for (const other of best.sentence.speaker
    ? []
    : rivals.toSorted((a, b) => b.evidence.coverage - a.evidence.coverage).slice(0, RIVALS)) {
    const [earlier, later] = [best, other].sort(byAge) as [Judged, Judged];
    const changed = await judgeChange(
      statementOf(earlier),
      statementOf(later),
      scorers([earlier, later]),
      question.text,
    );
    // Logs and long notes are full of like sentences, so there a change must be spoken of.
    const isStated = [best, other].every(isFactOrTask) || tellsOfChange(later);
    if (changed === "sure" || (changed === "likely" && isStated)) versions.add(other);
  }
  return [...versions].sort((a, b) => byAge(b, a));
}

/** Null unless the notes disagree. */
export async function newestAnswer(
  question: Question,
  judged: readonly Judged[],
  scorers: ScorersFor,
  wording: Wording,
): Promise<Answer | null> {
  const [best] = judged;
  // That two notes give values for the thing asked about is itself a sign that they answer.
  if (!best || best.margin <= -2) return null;
  const versions = (await versionsOf(question, judged, scorers)).slice(0, 3);
  if (versions.length < 2) return null;
  const lines = versions.map((one, at) => {
    const day = dayWords(dayOf(one), question);
    return at === 0 ? statementOf(one) + day : `${wording.earlier}${day}: ${statementOf(one)}`;
  });
  const citations = versions.flatMap((one) => sentencesOf(one).map((sentence) => cite(one.evidence, sentence)));
  return { covered: true, answer: lines.join("\n"), citations, kind: "quoted", by: best.by };
}

/** The day or period that a sentence speaks of, where that takes the day of its writing to know. */
export function spokenDate({ evidence: { hit }, sentence }: Pick<Judged, "evidence" | "sentence">): Mention | null {
  return hit.date ? relativeDate(sentence.text, new Date(`${hit.date}T12:00`)) : null;
}

/** Puts the date before a quoted answer that says "yesterday", or that a log gives no other date than its own. */
export function withDate(answer: Answer, question: Question, judged: readonly Judged[]): Answer {
  const [best] = judged;
  const date = best?.evidence.hit.date;
  if (!best || !date) return answer;
  const isLog = best.evidence.hit.kind === "journal";
  const spoken = spokenDate(best);
  // "On Monday" in a fact is every Monday, and "today" needs no explaining unless the day is what was asked.
  const isHabit = !isLog && spoken && /^(?:on|ve?|am) /.test(spoken.phrase);
  if (!question.when) {
    const isNews = spoken && !isHabit && spoken.from !== date;
    return isNews
      ? { ...answer, answer: `${answer.answer}\n(“${spoken.phrase}”: ${periodWords(spoken, question.language)})` }
      : answer;
  }
  if (isHabit || namedDate(best.sentence.text, new Date()) || (!spoken && !isLog)) return answer;
  const beside = judged.filter(
    ({ evidence, sentence }) => evidence === best.evidence && sentence.line === best.sentence.line,
  );
  const period = spoken ?? beside.map(spokenDate).find(Boolean) ?? { from: date, to: date };
  const citations = [cite(best.evidence, best.sentence)];
  return { ...answer, answer: `${periodWords(period, question.language)}: ${best.sentence.text}`, citations };
}
