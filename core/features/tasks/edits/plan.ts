// Plans one change to one task or several, as a single action, so that one undo takes it all back.
import { Problem } from "../../../base/problem.ts";
import { counted } from "../../../base/wording.ts";
import { escapeInline } from "../../../formats/org/defuse.ts";
import { descendants, type Headline, type OrgDocument } from "../../../formats/org/document.ts";
import { priorityOf, priorityRange } from "../../../formats/org/priority.ts";
import { plainTitle } from "../../../formats/org/titles.ts";
import { rowOf } from "../../../notes/tasks/locate.ts";
import { withCookies } from "../../../formats/splices/cookies.ts";
import { setProperties } from "../../../formats/splices/headline.ts";
import { changeOf, type Plan } from "../../../formats/splices/plan.ts";
import { applySplices, type Splice, splicesFrom } from "../../../formats/splices/splice.ts";
import type { Memex } from "../../../notes/memex.ts";
import { complete } from "../../../notes/operations/complete.ts";
import { type Context, openContext } from "../../../notes/operations/context.ts";
import { remove } from "../../../notes/operations/remove.ts";
import { reword } from "../../../notes/operations/reword.ts";
import { byFile, type EntryTarget, outermost } from "../../../notes/targets/target.ts";
import { changeWithKeyword, knownKeywords, missingKeyword, rememberNext } from "../../../notes/tasks/known-keywords.ts";
import { locate } from "../../../notes/tasks/locate.ts";
import { ORDER_PROPERTY, orderOf, renumber } from "../../../notes/tasks/order.ts";
import { type TaskDestination, locateDestination } from "../../../notes/tasks/place.ts";
import { recurrenceIn } from "../../../notes/tasks/recurrence.ts";
import { comesBack } from "../../../notes/tasks/repeat.ts";
import { inheritsSomeday, isSomedayFile } from "../../../notes/tasks/someday.ts";
import { dropDates, transition } from "../../../notes/tasks/transition.ts";
import type { OrgSource } from "../../../vault/source.ts";
import { findChanges, readSnapshots } from "../snapshots.ts";
import { labelFor } from "../upkeep.ts";
import { archive } from "./archive.ts";
import { setDate } from "./dates.ts";
import type { Edited, TaskEdit } from "./edit.ts";
import { beside, reorder, toProject } from "./places.ts";
import { putOff, takeUp, undatedList } from "./someday.ts";
import { addNote, changeTags, replaceNotes, setPriority, typedPriority } from "./wording.ts";

export interface PlannedEdit {
  /** Null if the tasks are as asked already. */
  readonly plan: Plan | null;
  /** For a person. It may be private. */
  readonly message: string;
  readonly destination: TaskDestination | null;
}

/** Setting one of these needs no look at other files. Taking a tag off is how the user makes a task public. */
const FIELDS = new Set<TaskEdit["change"]>(["state", "schedule", "deadline", "priority", "tag", "order"]);

type Change = (doc: OrgDocument, headline: Headline) => Splice[];

/** An entry's own text after those of some splices that lie in it. */
export function entryAfter(doc: OrgDocument, { start, end }: Headline, splices: readonly Splice[]): string {
  const own = splices.filter((splice) => splice.start >= start && splice.end <= end && splice.end > start);
  return applySplices(doc.text.slice(start, end), splicesFrom(start, own));
}

function inPlace(tasks: readonly EntryTarget[], change: Change, result: string, label: string): Edited {
  const changes = byFile(tasks).flatMap(({ source, targets }) => {
    const { doc } = source;
    const splices = targets.flatMap(({ headline }) => {
      const own = change(doc, headline);
      return entryAfter(doc, headline, own) === doc.text.slice(headline.start, headline.end) ? [] : own;
    });
    return splices.length > 0 ? changeOf(source, splices) : [];
  });
  return { changes, result, label };
}

function keywordIn({ settings }: Memex, source: OrgSource, typed: string): string {
  const fold = (word: string): string => word.normalize("NFC").toUpperCase();
  const { all } = source.doc.keywords;
  const keyword = all.find((known) => known === typed) ?? all.find((known) => fold(known) === fold(typed));
  if (!keyword)
    throw missingKeyword(
      settings,
      source,
      fold(typed),
      `Or use one of ${knownKeywords(settings, source.doc).all.join(", ")}.`,
    );
  return keyword;
}

/** `finished` stands for each file's own first finished keyword, unless the file has a keyword of that name. */
function setState(memex: Memex, tasks: readonly EntryTarget[], typed: string): Edited {
  const [now, seen] = [memex.clock(), readSnapshots(memex)];
  let [keyword, again] = [typed, true];
  const changes = byFile(tasks).flatMap(({ source, targets }) => {
    const { file, doc } = source;
    const headlines = targets.map(({ headline }) => headline);
    const isAny = typed === "finished" && !doc.keywords.all.some((known) => known.toLowerCase() === typed);
    keyword = keywordIn(memex, source, isAny ? (doc.keywords.done[0] ?? typed) : typed);
    const changing = headlines.filter(({ todo }) => todo !== keyword);
    again &&= doc.keywords.done.includes(keyword) && headlines.every((task) => !task.done && comesBack(doc, task, now));
    const { unlogged } = findChanges(doc, file, seen, now.getTime());
    const splices = changing.flatMap((task) => transition(doc, task, keyword, now, unlogged.get(task)));
    const parents = changing.map(({ parent }) => parent);
    return splices.length > 0 ? changeWithKeyword(memex, source, keyword, withCookies(doc, splices, parents)) : [];
  });
  return { changes, result: again ? `${keyword} for this time, and will repeat` : keyword, label: `mark % ${keyword}` };
}

/** The window takes off all of a task's tags and then gives the new ones, which is not how to say it. */
function tagWords(typed: string): string {
  const words = typed.match(/[^\s,:]+/g) ?? [];
  const added = words.filter((word) => !word.startsWith("-")).map((word) => word.replace(/^\+?#?/, ""));
  const gone = words
    .filter((word) => word.startsWith("-") && !added.includes(word.slice(1)))
    .map((word) => word.slice(1));
  const parts = [added.length > 0 && `tagged ${added.join(", ")}`, gone.length > 0 && `without ${gone.join(", ")}`];
  return parts.filter(Boolean).join(", and ") || "as it was";
}

/** Unschedules tasks, and puts them into Someday or takes them out of it. */
function setUndated(memex: Memex, tasks: readonly EntryTarget[], list: "someday" | "anytime"): Edited {
  if (list === "someday") {
    for (const { source } of byFile(tasks)) rememberNext(memex, source);
    const stops = tasks.some(
      ({ headline }) =>
        /\+\d/.test(headline.planning?.scheduled?.raw ?? "") ||
        (headline.planning?.scheduled && recurrenceIn(headline)),
    );
    const result = `in Someday${stops ? ", with no repeat" : ""}`;
    return inPlace(tasks, (doc, headline) => putOff(memex, doc, headline), result, "put % off to Someday");
  }
  const held = tasks.find(
    ({ source, headline }) => isSomedayFile(source.file) || inheritsSomeday(source.doc, headline),
  );
  if (held) {
    const message = `“${plainTitle(held.headline.title)}” is in Someday through a heading above it, or its file.`;
    throw new Problem("inherited", message, "Schedule it, or move it to another project.");
  }
  const change: Change = (doc, headline) =>
    takeUp(memex, doc, headline, dropDates(doc, headline.planning, [headline.planning?.scheduled]));
  return inPlace(tasks, change, "for any time", "unschedule %");
}

function setOrder(tasks: readonly EntryTarget[]): Edited {
  const numbers = renumber(tasks.map(({ headline }) => orderOf(headline)));
  const numberOf = new Map(tasks.map(({ headline }, at) => [headline, `${numbers[at]}`]));
  const change: Change = (doc, headline) => setProperties(doc, headline, { [ORDER_PROPERTY]: numberOf.get(headline) });
  return inPlace(tasks, change, tasks.length === 1 ? "ahead of the others" : "in that order", "order %");
}

function setDates(
  memex: Memex,
  tasks: readonly EntryTarget[],
  field: "scheduled" | "deadline",
  typed: string,
  now: Date,
): Edited {
  const [stamps, patterns] = [new Set<string | null>(), new Set<string | null>()];
  const change: Change = (doc, headline) => {
    const { splices, stamp, repeats } = setDate(doc, headline, field, typed, now);
    stamps.add(stamp);
    patterns.add(repeats);
    return stamp && field === "scheduled" ? takeUp(memex, doc, headline, splices) : splices;
  };
  const { changes, label } = inPlace(tasks, change, "", field === "deadline" ? "set the deadline of %" : "schedule %");
  const [stamp] = stamps;
  if (!stamp) return { changes, label, result: field === "deadline" ? "without a deadline" : "unscheduled" };
  const date = stamps.size > 1 ? stamp.slice(1, 15) : stamp.slice(1, -1);
  const [later] = patterns.size === 1 ? patterns : [];
  return {
    changes,
    label,
    result: `${field === "deadline" ? "due" : "scheduled for"} ${date}${later ? `, then ${later}` : ""}`,
  };
}

function rename(context: Context, [task]: readonly EntryTarget[], to: string): Edited {
  if (!escapeInline(to)) throw new Problem("usage", "The new title is blank.", "To remove a task, delete it.");
  const edit = task && reword(context, task, to);
  return { changes: [], ...edit, result: `called "${plainTitle(to)}"`, label: "rename %" };
}

function deletion(tasks: readonly EntryTarget[]): Edited {
  const under = outermost(tasks).flatMap(({ headline }) => descendants(headline)).length;
  const result = under > 0 ? `deleted, with ${counted(under, "entry", "entries")} below` : "deleted";
  const removal = remove(tasks);
  return { ...removal, remarks: tasks.length > 1 ? [`Deleted ${removal.what}.`] : [], result, label: "delete %" };
}

function setField(memex: Memex, tasks: readonly EntryTarget[], { change, to }: TaskEdit, now: Date): Edited {
  const word = to.trim();
  if (change === "state") return setState(memex, tasks, word);
  if (change === "order") return setOrder(tasks);
  const list = change === "schedule" && undatedList(word);
  if (list) return setUndated(memex, tasks, list);
  if (change === "tag")
    return inPlace(tasks, (doc, headline) => changeTags(doc, headline, to), tagWords(word), "tag %");
  if (change !== "priority") return setDates(memex, tasks, change === "schedule" ? "scheduled" : "deadline", to, now);
  const given = new Set<string | null>();
  const rank: Change = (doc, headline) => {
    const priority = typedPriority(word, priorityRange(doc), priorityOf(headline));
    given.add(priority);
    return setPriority(doc, headline, priority);
  };
  const edited = inPlace(tasks, rank, "", "set the priority of %");
  return { ...edited, result: given.has(null) ? "without a priority" : `of priority ${[...given].join(" or ")}` };
}

function operate(context: Context, tasks: readonly EntryTarget[], { change, to }: TaskEdit): Edited {
  if (tasks.length > 1 && (change === "rename" || change === "replace-notes")) {
    throw new Problem("usage", "That would give several tasks the same words.", "Name one task.");
  }
  if (change === "rename") return rename(context, tasks, to);
  if (change === "reorder") return reorder(tasks, to.trim().toLowerCase());
  if (change === "archive") return archive(context, tasks);
  if (change === "delete") return deletion(tasks);
  const write = change === "note" ? addNote : replaceNotes;
  return inPlace(tasks, (doc, headline) => write(doc, headline, to), "annotated", "change the notes of %");
}

/** Does the slow searches now, and returns a planner. Words such as "tomorrow" are read as of `asOf`. */
export async function prepareEdit(
  memex: Memex,
  edit: TaskEdit,
  asOf = memex.clock(),
  given?: Context,
): Promise<(tasks: readonly EntryTarget[]) => PlannedEdit> {
  const context = FIELDS.has(edit.change) ? null : (given ?? (await openContext(memex)));
  const project = { target: edit.to.trim(), key: edit.projectKey };
  const readDestination = edit.change === "move" ? await locateDestination(memex, project) : null;
  const side = edit.change === "before" || edit.change === "after" ? edit.change : null;
  const readAnchor = side && (await locate(memex, { ...project, follow: true }));
  return (tasks) => {
    const destination = readDestination?.() ?? null;
    const own = !context
      ? setField(memex, tasks, edit, asOf)
      : destination
        ? toProject(context, tasks, destination)
        : side && readAnchor
          ? beside(context, tasks, readAnchor(), side)
          : operate(context, tasks, edit);
    const { result, label } = own;
    const { changes, remarks = [] } = context && own.changes.length > 0 ? complete(context, own) : own;
    const [one] = tasks.length === 1 ? tasks : [];
    const subject = one ? `"${rowOf(one.source.file, one.headline).title}" is` : `${counted(tasks.length, "task")} are`;
    if (changes.length === 0) return { plan: null, message: `${subject} ${result} already.`, destination };
    const message = `${subject} ${result.endsWith("will repeat") ? "" : "now "}${result}.`;
    // The change itself may be what makes the task private.
    const turnsPrivate = memex.privacy.hasPrivateTag(edit.to);
    const name = one && !turnsPrivate ? labelFor(memex, one.source, one.headline) : counted(tasks.length, "task");
    const words = [message, ...(one ? [] : tasks.map(({ headline }) => plainTitle(headline.title)))];
    const plan: Plan = { kind: "gtd", label: `gtd: ${label.replace("%", () => name)}`, changes, words };
    return { plan, message: [message, ...remarks].join(" "), destination };
  };
}
