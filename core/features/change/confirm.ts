// The second step: applies one change that was shown.
import { undefuse } from "../../formats/org/defuse.ts";
import type { Plan } from "../../formats/splices/plan.ts";
import { readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { planImport } from "./import.ts";
import { loadProposal, markUsed, staleToken, type Step, type TaskStep } from "../../notes/operations/proposals.ts";
import { findSaved, outcomeOf } from "./steps.ts";
import {
  hiddenFrom,
  isArchive,
  type IsHidden,
  isRecord,
  readPage,
  type TargetKind,
} from "../../notes/targets/target.ts";

/** Labels become commit subjects, so they quote nothing: what is forgotten should not stand in the log for good. */
const NOUNS: Record<TargetKind, string> = {
  fact: "a fact",
  text: "a paragraph",
  entry: "an entry",
  section: "a section",
  note: "a note",
};
const VERBS = { forget: "forget: remove", edit: "edit: reword", move: "edit: refile" };
const LONGEST_WORDS = 2000;

/** For Activity: the words without their drawers, stars and bullet. */
function spoken(lines: string): string {
  const prose = undefuse(lines).replaceAll(/^[ \t]*:(?:PROPERTIES|LOGBOOK):\n[^]*?:END:\n?/gim, "");
  return readable(prose.slice(0, LONGEST_WORDS))
    .replace(/^\s*(?:\*+|-|#\+title:) /i, "")
    .trim();
}

function planStep(memex: Memex, step: Exclude<Step, TaskStep>, hidePrivate: boolean, isHidden: IsHidden): Plan {
  if (step.op === "import") return planImport(memex, step);
  const page = readPage(memex, step.target.file);
  const target = findSaved(page, step.target, step);
  const allowed = target && !(hidePrivate ? isRecord : isArchive)(memex, step.target.file) && !isHidden(page, target);
  const outcome = allowed && outcomeOf(memex, page, target, step, hidePrivate);
  if (!outcome) throw staleToken();
  const now = outcome.destination ?? spoken(outcome.after);
  return {
    kind: step.op === "forget" ? "forget" : "edit",
    label: `${VERBS[step.op]} ${NOUNS[target.kind]}`,
    changes: outcome.changes,
    words: [spoken(outcome.before), ...(now ? [`→ ${now}`] : [])],
  };
}

/** Plans a change to tasks, which is another feature's to plan. */
export type PrepareTasks = (memex: Memex, step: TaskStep, outside: boolean) => Promise<() => Plan | null>;

/** With `hidePrivate`, only a token that was made with it is known. */
export async function confirm(
  memex: Memex,
  typed: string,
  hidePrivate: boolean,
  prepareTasks: PrepareTasks,
): Promise<Receipt> {
  const token = typed.trim().toLowerCase();
  const isHidden = await hiddenFrom(memex, hidePrivate);
  const step = loadProposal(memex, token, hidePrivate);
  const planner =
    step.op === "task"
      ? await prepareTasks(memex, step, hidePrivate)
      : (): Plan => planStep(memex, step, hidePrivate, isHidden);
  const action = await memex.writer.apply(
    // Another process may have used the token while this one waited for the lock.
    () => loadProposal(memex, token, hidePrivate) && planner(),
    {
      whileLocked: () => markUsed(memex, token, hidePrivate),
    },
  );
  if (!action) throw staleToken();
  return receiptOf(action);
}
