// Drafts a next action for a stuck project. Nothing is written here: the user accepts or edits the draft first.
import {
  NEXT_ACTION_EXAMPLES,
  NEXT_ACTION_GRAMMAR,
  nextActionTurns,
  type ProjectBrief,
} from "../../../models/prompts/next-action.ts";
import { advise } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { bodyText } from "../../formats/org/body.ts";
import { descendants, type Headline, property, type Span } from "../../formats/org/document.ts";
import { isArchivedOrCommented } from "../../formats/org/standing.ts";
import { nameKey, plainTitle } from "../../formats/org/titles.ts";
import { inventedDetails } from "../../formats/text/details.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { holdsCredential } from "../../notes/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import type { TargetRef } from "../../notes/targets/resolve.ts";
import { isPrivateEntry, surveyFolder } from "../../notes/survey.ts";
import type { EntryTarget } from "../../notes/targets/target.ts";
import { type EntryRow, rowOf } from "../../notes/tasks/locate.ts";
import { isOpenTask } from "../../notes/tasks/projects.ts";
import { locateProject } from "./organise.ts";

export interface NextActionDraft {
  project: EntryRow;
  text: string;
  /** The model that wrote it. */
  by: string;
}

const BY_HAND = "Type the next action yourself.";
const MAX_TASKS = 8;

function firstLine({ start, lineEnd }: Headline): Span {
  return { start, end: lineEnd };
}

function briefOf(memex: Memex, { source, headline }: EntryTarget): ProjectBrief {
  const { doc } = source;
  if (isPrivateEntry(memex, source, headline)) {
    throw new Problem("private", "This project is private, so no model may read it.", BY_HAND);
  }
  // A credential is of no use to a draft, so leaving it out lets a remote model do the work too.
  const tasks = descendants(headline).filter(
    (task) =>
      !isPrivateEntry(memex, source, task) &&
      !isArchivedOrCommented(doc, task) &&
      !holdsCredential(doc, firstLine(task)),
  );
  const title = (entry: Headline): string => plainTitle(entry.title).slice(0, 120);
  return {
    title: title(headline),
    notes: holdsCredential(doc, headline) ? "" : plainTitle(bodyText(doc, headline).slice(0, 500)),
    done: tasks
      .filter((task) => task.done)
      .slice(-MAX_TASKS)
      .map(title),
    open: tasks.filter(isOpenTask).slice(0, MAX_TASKS).map(title),
  };
}

/** The reply as a title; null if it is empty, runs on, is done already, echoes the prompt or makes up a figure. */
function usable(reply: string, brief: ProjectBrief): string | null {
  const line = reply.trim().split("\n", 1)[0] ?? "";
  const text = line.replace(/^(?:[-*•"'“]|\d\.|next action:|NEXT\b|TODO\b|\s)+/i, "").replace(/["'”.\s]+$/, "");
  const source = [brief.title, brief.notes, ...brief.done, ...brief.open].join("\n");
  const invented = inventedDetails(source, text).length > 0;
  const known = [brief.title, ...NEXT_ACTION_EXAMPLES.map(([, action]) => action)].map(nameKey);
  const stale =
    known.includes(nameKey(text)) || brief.done.some((task) => coverage(termSet(task), termSet(text)) >= 2 / 3);
  return /\p{L}/u.test(text) && text.length <= 120 && !invented && !stale ? text : null;
}

export async function draftNextAction(memex: Memex, project: TargetRef, job: Job): Promise<NextActionDraft> {
  await surveyFolder(memex);
  const located = (await locateProject(memex, project))();
  const brief = briefOf(memex, located);
  const chat = await memex.models.chat();
  if (chat.state === "unavailable") throw chat.problem;
  if (chat.state === "none") {
    throw new Problem("no-model", "No chat model is chosen, so nothing can be drafted.", [
      advise("choose-model", "Run `memex model pull`."),
      "Or type the next action yourself.",
    ]);
  }
  job.progress({ label: "Drafting a next action" });
  const { source, headline } = located;
  const credential = holdsCredential(source.doc, firstLine(headline));
  const sources = [{ file: source.file, line: headline.line, id: property(headline, "ID"), credential }];
  const about = { purpose: "next action", sources };
  const request = { about, maxTokens: 48, grammar: NEXT_ACTION_GRAMMAR, signal: job.signal, urgent: true };
  // A small model often repeats a finished task, and cannot once it no longer sees them.
  for (const shown of brief.done.length > 0 ? [brief, { ...brief, done: [] }] : [brief]) {
    const reply = await chat.model.generate({ ...request, turns: nextActionTurns(shown) });
    const text = reply.truncated ? null : usable(reply.text, brief);
    if (text) return { project: rowOf(located.source.file, located.headline), text, by: reply.by };
  }
  throw new Problem("no-draft", "The model suggested no usable next action for this project.", BY_HAND);
}
