// Adds a task straight to its place. Its text is read as a capture's is, and what it says outranks the place.
import { isProblem } from "../../base/problem.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { inactiveStamp, parseTimestamp } from "../../formats/org/timestamp.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { type ParsedCapture, parseCaptureText } from "../../notes/captures/syntax.ts";
import { idKey } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";
import { keywordOrPlain } from "../../notes/tasks/known-keywords.ts";
import { locate } from "../../notes/tasks/locate.ts";
import { insertBeside, insertTask, locateDestination, sectionOf } from "../../notes/tasks/place.ts";
import { LOOSE_TASKS, TODO } from "../../notes/tasks/projects.ts";
import { SOMEDAY_TAG } from "../../notes/tasks/someday.ts";
import { newDate, newStamp } from "./edits/dates.ts";
import { undatedList } from "./edits/someday.ts";
import { followUp, type TaskReceipt } from "./state.ts";

export interface NewTask {
  readonly text: string;
  readonly project?: string | undefined;
  /** The task that it follows, in that task's project. */
  readonly after?: string | undefined;
  /** Of `after`, or else of `project`. */
  readonly key?: string | undefined;
  /** A date in words, or `someday`. */
  readonly on?: string | undefined;
  readonly state?: string | undefined;
  readonly tag: readonly string[];
}

/** A time of day or a repeat in the text goes with the day of `on`. */
function onDay(parsed: ParsedCapture, on: string | undefined, now: Date): ParsedCapture {
  const { scheduled, recurrence, taken } = parsed;
  const day = on && !undatedList(on) ? newStamp(on, null, now) : null;
  if (!day || !scheduled) return { ...parsed, scheduled: scheduled ?? day };
  const words = taken.flatMap((phrase) => (phrase.as === "scheduled" ? phrase.words : [])).join(" ");
  try {
    const { stamp, repeats, later } = newDate(words, parseTimestamp(day), now);
    // A task has one `REPEATS`.
    if (recurrence?.role === "deadline") return later ? parsed : { ...parsed, scheduled: stamp };
    const own = repeats && later ? ({ stamp: later, words: repeats, role: "scheduled" } as const) : null;
    return { ...parsed, scheduled: stamp, recurrence: own };
  } catch (error) {
    // Such as `on:fri`, which only a capture has.
    if (isProblem(error, "bad-date")) return parsed;
    throw error;
  }
}

/** What a text means when it is added to a day. */
export async function readNewTask(memex: Memex, { text, on }: Pick<NewTask, "text" | "on">): Promise<ParsedCapture> {
  const [{ settings, privacy }, now] = [memex, memex.clock()];
  const parsed = await parseCaptureText(text, "task", { keywords: settings.keywords, privacy, now });
  return onDay(parsed, on, now);
}

export interface AddedTask extends TaskReceipt {
  /** They name the new task to another command. */
  target: string;
  key: string;
  /** The project that its text named. */
  project: string | null;
}

export async function addTask(memex: Memex, task: NewTask): Promise<AddedTask> {
  const { settings } = memex;
  const [now, id] = [memex.clock(), memex.newId()];
  const parsed = await readNewTask(memex, task);
  const { scheduled } = parsed;
  const isPutOff = !scheduled && undatedList(task.on ?? "") === "someday";
  const tags = [...parsed.tags, ...task.tag, ...(isPutOff ? [SOMEDAY_TAG] : [])];
  const readAnchor =
    task.after && !parsed.project ? await locate(memex, { target: task.after, key: task.key, follow: true }) : null;
  const readProject = await locateDestination(
    memex,
    parsed.project ? { target: parsed.project } : { target: task.project ?? LOOSE_TASKS, key: task.key },
  );
  let message = "";
  const action = await memex.writer.apply(() => {
    const anchor = readAnchor?.();
    const to = anchor
      ? { source: anchor.source, parent: anchor.headline.parent, name: anchor.source.file }
      : readProject();
    const { doc } = to.source;
    const typed = parsed.todo === TODO ? undefined : parsed.todo;
    const todo = keywordOrPlain(settings, doc, typed ?? task.state?.toUpperCase() ?? TODO);
    const properties = { ID: id, CREATED: inactiveStamp(now), AUTHOR: settings.user };
    const log = [stateLine(todo, null, now)];
    const text = formatEntry({ ...parsed, level: 1, todo, tags, properties, log }, doc.keywords);
    const splice = anchor
      ? insertBeside(memex, anchor, "after", text, [doc.keywords])
      : insertTask(memex, to, text, [doc.keywords]);
    const dates = [
      scheduled && `scheduled for ${scheduled.slice(1, -1)}`,
      parsed.deadline && `due ${parsed.deadline.slice(1, -1)}`,
      parsed.recurrence && `then ${parsed.recurrence.words}`,
    ];
    const place = `${to.parent || anchor || to.name === null ? "" : "the new project "}${sectionOf(to)}`;
    const added = [`Added "${parsed.title}" to ${isPutOff ? "Someday" : place}`, ...dates].filter(Boolean).join(", ");
    message = [`${added}.`, ...parsed.remarks].join(" ");
    return {
      kind: "gtd",
      // The place may be what makes it private, so the commit names neither.
      label: "gtd: add a task",
      changes: [changeOf(to.source, withCookies(doc, [splice], [to.parent]))],
      words: [`${todo} ${parsed.title}`],
      summary: "Added as a task",
    };
  });
  return { ...(await followUp(memex, action, message)), target: id, key: idKey(id), project: parsed.project };
}
