// The weekly review: what needs a decision, and then what the week came to.
import { hidesPrivate, type Job } from "../../base/job.ts";
import { DAY } from "../../formats/civil/days.ts";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { closedAt, stateLog } from "../../formats/org/state-log.ts";
import { isoDay, midnightOf } from "../../formats/org/timestamp.ts";
import { INSIGHT_TITLE } from "../../notes/generated-notes.ts";
import { onlyPublic } from "../../notes/guarded.ts";
import type { Memex } from "../../notes/memex.ts";
import { type AgendaItem, readAgenda } from "../../notes/tasks/agenda.ts";
import { checkedSince } from "../../notes/tasks/markdown-done.ts";
import { listUndated, type OpenTask } from "../../notes/tasks/open-tasks.ts";
import { scopeOf } from "../../notes/tasks/scope.ts";
import { type TaskRow, taskRows } from "../../notes/tasks/summary.ts";
import type { Hit } from "../../services/search/hit.ts";
import { search } from "../../services/search/search.ts";

export interface Review extends Record<
  "held" | "overdue" | "waiting" | "stuck" | "finished" | "someday",
  AgendaItem[]
> {
  /** Open tasks with no date that no other step shows, by project. */
  undated: OpenTask[];
  /** The first of the seven days, and the last. */
  since: string;
  today: string;
  /** Newest first. A repeating task is there once, with the last day on which it was done. */
  done: (TaskRow & { closed: string })[];
  /** Facts that were filed, and notes that were written. */
  learned: Hit[];
  /** The notes that gained an insight, as their idea came back. Each hit is its note's newest, under the note's title. */
  returned: (Hit & { times: number })[];
}

const MAX_LEARNED = 200;

/** When a task was last done. Any finished keyword but the first of its line is a way of giving up. */
function doneAt(doc: OrgDocument, task: Headline): number {
  const { done, sequences } = doc.keywords;
  const isDone = (word: string | null): boolean =>
    sequences.some((all) => all.find((one) => done.includes(one)) === word);
  const logged = stateLog(doc, task).filter(({ to }) => isDone(to));
  const repeats = !task.done && task.drawer?.properties.some(({ key }) => key === "LAST_REPEAT");
  return isDone(task.todo) || repeats ? Math.max(closedAt(task) ?? 0, ...logged.map(({ at }) => at)) : 0;
}

async function doneSince(memex: Memex, since: number): Promise<Review["done"]> {
  const found = await checkedSince(memex, since);
  // A task that was done this week is in a file that was saved this week, which may by now be an archive.
  const files = memex.vault.orgFiles(
    ({ file, modified }) => modified >= since && scopeOf(memex).shows(file.replace(/_archive$/i, "")),
  );
  for await (const source of files) {
    const rowOf = taskRows(memex, source);
    for (const task of source.doc.headlines) {
      const at = task.todo === null ? 0 : doneAt(source.doc, task);
      if (at >= since && at <= memex.clock().getTime() + DAY) found.push({ row: rowOf(task), at });
    }
  }
  return found.sort((a, b) => b.at - a.at).map(({ row, at }) => ({ ...row, closed: isoDay(new Date(at)) }));
}

function returnedAmong(insights: readonly Hit[]): Review["returned"] {
  const byNote = new Map<string, Review["returned"][number]>();
  for (const hit of insights.toSorted((a, b) => a.line - b.line)) {
    const times = (byNote.get(hit.file)?.times ?? 0) + 1;
    byNote.set(hit.file, { ...hit, title: hit.path[0] ?? hit.title, path: [], times });
  }
  return [...byNote.values()].sort((a, b) => b.times - a.times);
}

export async function readReview(memex: Memex, job: Job): Promise<Review> {
  const now = memex.clock();
  const since = isoDay(new Date(now.getFullYear(), now.getMonth(), now.getDate() - 6));
  const { today, items, finished, someday } = await readAgenda(memex);
  const shown = <Row extends { private: boolean }>(rows: Row[]): Row[] => (hidesPrivate(job) ? onlyPublic(rows) : rows);
  const inGroup = (name: AgendaItem["group"]): AgendaItem[] => shown(items.filter(({ group }) => group === name));
  const visited = new Set([...items.filter(({ group }) => group === "stuck"), ...finished].map(({ target }) => target));
  const undated = (await listUndated(memex)).filter(({ target }) => !visited.has(target));
  const { hits } = await search(memex, `in:notes after:${since}`, { limit: 2 * MAX_LEARNED, keyword: true }, job);
  const isLearned = ({ kind, snippet }: Hit): boolean => kind === "fact" || (/note|entry/.test(kind) && snippet !== "");
  const isInsight = ({ kind, title }: Hit): boolean => kind === "entry" && title.startsWith(INSIGHT_TITLE);
  return {
    since,
    today,
    held: inGroup("review"),
    overdue: inGroup("overdue"),
    waiting: inGroup("waiting"),
    stuck: inGroup("stuck"),
    finished: shown(finished),
    undated: shown(undated),
    someday: shown(someday),
    done: shown(await doneSince(memex, midnightOf(since) ?? 0)),
    learned: hits.filter((hit) => isLearned(hit) && !isInsight(hit)).slice(0, MAX_LEARNED),
    returned: returnedAmong(hits.filter(isInsight)),
  };
}
