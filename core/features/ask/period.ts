// "What did I do last week?": that period's logs, finished tasks and new notes. No model takes part.
import { hidesPrivate, type Job } from "../../base/job.ts";
import {
  type Mention,
  overlaps,
  type Period,
  periodIn,
  periodWords,
  withoutPhrase,
} from "../../formats/text/periods.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { subjectOf } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Evidence } from "../../services/search/evidence.ts";
import type { Hit } from "../../services/search/hit.ts";
import { indexOf } from "../../services/search/index-thread.ts";
import { plainQuery } from "../../services/search/query.ts";
import { type Answer, type Citation, cite } from "./answer.ts";
import { cue } from "./languages.ts";
import type { Question } from "./question.ts";
import type { Wording } from "./wording.ts";

const MOST = { hits: 2000, rows: 15, letters: 140 };

/** The period of a question that asks for nothing more than all that was done in it. */
export function periodAsked({ text }: Question, now: Date): Mention | null {
  const period = periodIn(text, now);
  const rest = period && tokenize(withoutPhrase(text, period)).join(" ");
  if (!rest || rest.search(cue("doings")) < 0) return null;
  return contentWords(rest.replaceAll(cue("doings"), " ")).every((word) => /^(?:gemacht|getan|erledigt)$/.test(word))
    ? period
    : null;
}

function rowOf(evidence: Evidence, day: string): { day: string; text: string; citation: Citation } | null {
  const { hit, heading, sentences } = evidence;
  const [first] =
    hit.kind === "task" || sentences.length === 0 ? [{ quote: heading, line: hit.line, text: hit.title }] : sentences;
  if (!first?.quote) return null;
  const subject = hit.kind === "journal" && heading ? subjectOf(hit) : hit.kind === "note" ? hit.title : "";
  if (hit.kind === "journal" && sentences.length === 0 && !subject) return null;
  const words =
    hit.kind === "note" || first.text.includes(subject)
      ? hit.kind === "note"
        ? subject
        : first.text
      : `${subject}: ${first.text}`;
  return {
    day,
    text: words.length > MOST.letters ? `${words.slice(0, MOST.letters).replace(/\s\S*$/, "")}…` : words,
    citation: cite(evidence, first),
  };
}

export async function periodAnswer(
  memex: Memex,
  period: Period,
  { language }: Question,
  wording: Wording,
  job: Job,
): Promise<Answer> {
  const query = { ...plainQuery(""), period: { ...period, written: true } };
  const found = await indexOf(memex).call(
    "evidence",
    { query, limit: MOST.hits, hidePrivate: true, filedOnly: true },
    null,
  );
  const groups: [title: string, dayOf: (hit: Hit) => string | null][] = [
    [wording.logs, ({ kind, date }) => (kind === "journal" ? date : null)],
    [wording.finished, ({ kind, closed }) => (kind === "task" ? closed : null)],
    [wording.noted, ({ kind, date, replaced }) => (["note", "fact"].includes(kind) && !replaced ? date : null)],
  ];
  const [lines, citations]: [string[], Citation[]] = [[], []];
  for (const [title, dayOf] of groups) {
    const rows = found
      .filter(({ credential }) => !(credential && hidesPrivate(job)))
      .flatMap((evidence) => {
        const day = dayOf(evidence.hit);
        return (day && overlaps({ from: day, to: day }, period) && rowOf(evidence, day)) || [];
      })
      .sort((a, b) => a.day.localeCompare(b.day) || a.citation.line - b.citation.line);
    if (rows.length > 0)
      lines.push(`${title}:`, ...rows.slice(0, MOST.rows).map(({ day, text }) => `- ${day}  ${text}`));
    if (rows.length > MOST.rows) lines.push(wording.more);
    citations.push(...rows.slice(0, MOST.rows).map(({ citation }) => citation));
  }
  const answer = [periodWords(period, language), ...(lines.length > 0 ? lines : [wording.nothingThen])].join("\n");
  return { covered: lines.length > 0, answer, citations, kind: "period", by: null };
}
