import type { Action } from "../../base/action.ts";
import type { Headline } from "../../formats/org/document.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { mayAutomate } from "../../notes/consent.ts";
import type { Memex } from "../../notes/memex.ts";
import { type EntryRow, locate, rowOf, type Target } from "../../notes/tasks/locate.ts";
import { missingKeyword, NEXT } from "../../notes/tasks/projects.ts";
import { unmarkedProject } from "../../notes/tasks/promotion.ts";
import { repeats } from "../../notes/tasks/repeat.ts";
import { transition } from "../../notes/tasks/transition.ts";
import { receiptOf } from "../../vault/action-log.ts";
import type { OrgSource } from "../../vault/source.ts";
import { findChanges, readSeen } from "./seen.ts";
import { labelFor, type Promoted, tendTasks, type Upkeep } from "./upkeep.ts";

/** The receipt of a change to a task or project. `id` is null if it was so already. */
export interface TaskReceipt {
  id: string | null;
  label: string;
  files: string[];
  /** What was done, for a person. It may be private. */
  message: string;
  /** What followed from it, as actions of their own. */
  promoted: Promoted[];
  /** A project to offer to make sequential: its NEXT was finished and nothing followed. */
  unmarked: EntryRow[];
  problems: Upkeep["problems"];
}

/** The receipt of an action, with the promotions that it causes, as the agent would make them a moment later. */
export async function followUp(memex: Memex, action: Action | null, message: string): Promise<TaskReceipt> {
  const receipt = action ? receiptOf(action) : { id: null, label: "gtd: nothing to change", files: [] };
  const upkeep = mayAutomate(memex)
    ? await tendTasks(memex, { files: receipt.files, quietMs: Infinity, silent: true })
    : null;
  return { ...receipt, message, promoted: upkeep?.promoted ?? [], unmarked: [], problems: upkeep?.problems ?? [] };
}

function keywordIn({ file, doc }: OrgSource, typed: string): string {
  const fold = (word: string): string => word.normalize("NFC").toUpperCase();
  const { all } = doc.keywords;
  const keyword = all.find((known) => known === typed) ?? all.find((known) => fold(known) === fold(typed));
  if (!keyword) throw missingKeyword(file, typed, all);
  return keyword;
}

export async function setState(memex: Memex, target: Target, typed: string): Promise<TaskReceipt> {
  const read = await locate(memex, target);
  let message = "";
  let finishedNext: Headline | null = null;
  const action = await memex.writer.apply(() => {
    const { source, headline } = read();
    const { file, doc } = source;
    const [keyword, title, now] = [keywordIn(source, typed), plainTitle(headline.title), memex.clock()];
    message = `"${title}" is ${keyword} already.`;
    if (keyword === headline.todo) return null;
    const finishes = doc.keywords.done.includes(keyword) && !headline.done;
    const again = finishes && repeats(doc, headline);
    message = again ? `"${title}" is ${keyword} for this time, and will repeat.` : `"${title}" is now ${keyword}.`;
    finishedNext = finishes && !again && headline.todo === NEXT ? headline : null;
    const earlier = findChanges(doc, file, readSeen(memex), now.getTime()).unlogged.get(headline);
    const splices = withCookies(doc, transition(doc, headline, keyword, now, earlier), [headline.parent]);
    const label = `gtd: mark ${labelFor(memex, doc, headline)} ${keyword}`;
    return { kind: "gtd", label, changes: [changeOf(source, splices)], words: [`${keyword} ${title}`] };
  });
  const receipt = await followUp(memex, action, message);
  if (!finishedNext || receipt.promoted.length > 0) return receipt;
  const { source, headline } = read();
  const project = unmarkedProject(source.doc, headline, memex.settings.sequential);
  return { ...receipt, unmarked: project ? [rowOf(source.file, project)] : [] };
}
