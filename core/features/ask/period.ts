// "What did I do last week?": that period's logs, finished tasks and new notes. No model takes part.
import type { Job } from "../../base/job.ts";
import {
  type Mention,
  overlaps,
  type Period,
  periodIn,
  periodWords,
  withoutPhrase,
} from "../../formats/dates/periods.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { shorten } from "../../notes/entry.ts";
import { subjectOf } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Hit } from "../../services/search/hit.ts";
import { plainQuery } from "../../services/search/query.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { type Answer, type Citation, cite } from "./answer.ts";
import { cue } from "./languages.ts";
import { passagesFor } from "./passages.ts";
import type { Question } from "./question.ts";
import type { Wording } from "./wording.ts";

const MAX_PASSAGES = 2000;
const MAX_ROWS = 15;
const MAX_LINE_LENGTH = 140;

/** The period of a question that asks for nothing more than all that was done in it. */
export function periodAsked({ text }: Question, now: Date): Mention | null {
  const period = periodIn(text, now);
  const rest = period && tokenize(withoutPhrase(text, period)).join(" ");
  if (!rest || rest.search(cue("doings")) < 0) return null;
  return contentWords(rest.replaceAll(cue("doings"), " ")).every((word) => /^(?:gemacht|getan|erledigt)$/.test(word))
    ? period
    : null;
}

/** An entry by its subject and its first sentence. */
function lineOf({ hit, units }: Passage): string {
  const first = units[0]?.text ?? "";
  const subject = hit.kind === "journal" && hit.title !== hit.date ? subjectOf(hit) : "";
  if (hit.kind === "note" || hit.kind === "task") return shorten(hit.title, MAX_LINE_LENGTH);
  return shorten(first.includes(subject) ? first : `${subject}: ${first}`, MAX_LINE_LENGTH);
}

export async function periodAnswer(
  memex: Memex,
  period: Period,
  { language }: Question,
  wording: Wording,
  job: Job,
): Promise<Answer> {
  const query = { ...plainQuery(""), period: { ...period, written: true } };
  const passages = (await passagesFor(memex, query, MAX_PASSAGES, job)).toSorted((a, b) => b.line - a.line);
  const openings = [
    ...new Map(passages.map((passage) => [`${passage.hit.file}:${passage.hit.line}`, passage])).values(),
  ];
  const groups: [title: string, dayOf: (hit: Hit) => string | null][] = [
    [wording.logs, ({ kind, date }) => (kind === "journal" ? date : null)],
    [wording.finished, ({ kind, closed }) => (kind === "task" ? closed : null)],
    [wording.noted, ({ kind, date, replaced }) => (["note", "fact"].includes(kind) && !replaced ? date : null)],
  ];
  const [lines, citations]: [string[], Citation[]] = [[], []];
  for (const [title, dayOf] of groups) {
    const rows = openings
      .flatMap((passage) => {
        const day = dayOf(passage.hit);
        const row = day && { day, text: lineOf(passage), citation: cite(passage, "answer") };
        return row && overlaps({ from: day, to: day }, period) ? [row] : [];
      })
      .sort((a, b) => a.day.localeCompare(b.day) || a.citation.line - b.citation.line);
    if (rows.length > 0)
      lines.push(`${title}:`, ...rows.slice(0, MAX_ROWS).map(({ day, text }) => `- ${day}  ${text}`));
    if (rows.length > MAX_ROWS) lines.push(wording.more);
    citations.push(...rows.slice(0, MAX_ROWS).map(({ citation }) => citation));
  }
  const answer = [periodWords(period, language), ...(lines.length > 0 ? lines : [wording.nothingThen])].join("\n");
  return { covered: lines.length > 0, answer, citations, kind: "period", by: null };
}
