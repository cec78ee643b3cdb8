// Plans one change to one task or several, as a single action, so that one undo takes it all back.
import { Problem } from "../../../base/problem.ts";
import { counted } from "../../../base/wording.ts";
import { descendants, type Headline, type OrgDocument } from "../../../formats/org/document.ts";
import { PERSONAL_TAG } from "../../../formats/org/privacy.ts";
import { plainTitle } from "../../../formats/org/titles.ts";
import { withCookies } from "../../../formats/splices/cookies.ts";
import { setTags } from "../../../formats/splices/headline.ts";
import { changeOf, type Plan } from "../../../formats/splices/plan.ts";
import { applySplices, type Splice, splicesFrom } from "../../../formats/splices/splice.ts";
import type { Memex } from "../../../notes/memex.ts";
import { locate, type Located, type TargetRef } from "../../../notes/tasks/locate.ts";
import { changeWithKeyword, knownKeywords, missingKeyword } from "../../../notes/tasks/known-keywords.ts";
import { type Destination, locateDestination } from "../../../notes/tasks/place.ts";
import { repeats } from "../../../notes/tasks/repeat.ts";
import { transition } from "../../../notes/tasks/transition.ts";
import type { OrgSource } from "../../../vault/source.ts";
import { findChanges, readSeen } from "../seen.ts";
import { labelFor } from "../upkeep.ts";
import { archive } from "./archive.ts";
import { setDate } from "./dates.ts";
import type { Edited, TaskEdit } from "./edit.ts";
import { byFile, move, outermost, reorder, transfer } from "./places.ts";
import { addNote, changeTags, priorityOf, rename, replaceNotes, setPriority } from "./wording.ts";

export interface PlannedEdit {
  /** Null if it is so already. */
  readonly plan: Plan | null;
  /** For a person. It may be private. */
  readonly message: string;
  readonly tasks: readonly Located[];
  readonly destination: Destination | null;
}

type Change = (doc: OrgDocument, headline: Headline) => Splice[];

/** An entry's own text after those of some splices that lie in it. */
export function entryAfter(doc: OrgDocument, { start, end }: Headline, splices: readonly Splice[]): string {
  const own = splices.filter((splice) => splice.start >= start && splice.end <= end && splice.end > start);
  return applySplices(doc.text.slice(start, end), splicesFrom(start, own));
}

/** An entry that was private by a word of its old title or notes gets the tag in its place. */
function stayingPrivate({ privacy }: Memex, change: Change): Change {
  return (doc, headline) => {
    const splices = change(doc, headline);
    const isMarked = privacy.hasPrivateTag(doc.text.slice(headline.start, headline.end));
    const loses = isMarked && !privacy.hasPrivateTag(entryAfter(doc, headline, splices));
    return loses ? [...splices, setTags(doc, headline, [...headline.tags, PERSONAL_TAG])] : splices;
  };
}

function inPlace(tasks: readonly Located[], change: Change, result: string, label: string): Edited {
  const changes = byFile(tasks).flatMap(({ source, headlines }) => {
    const { doc } = source;
    const splices = headlines.flatMap((headline) => {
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
function setState(memex: Memex, tasks: readonly Located[], typed: string): Edited {
  const [now, seen] = [memex.clock(), readSeen(memex)];
  let [keyword, again] = [typed, true];
  const changes = byFile(tasks).flatMap(({ source, headlines }) => {
    const { file, doc } = source;
    const isAny = typed === "finished" && !doc.keywords.all.some((known) => known.toLowerCase() === typed);
    keyword = keywordIn(memex, source, isAny ? (doc.keywords.done[0] ?? typed) : typed);
    const changing = headlines.filter(({ todo }) => todo !== keyword);
    again &&= doc.keywords.done.includes(keyword) && headlines.every((task) => !task.done && repeats(doc, task));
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

function setDates(tasks: readonly Located[], field: "scheduled" | "deadline", typed: string, now: Date): Edited {
  const stamps = new Set<string | null>();
  const change: Change = (doc, headline) => {
    const { splices, stamp } = setDate(doc, headline, field, typed, now);
    stamps.add(stamp);
    return splices;
  };
  const { changes, label } = inPlace(tasks, change, "", field === "deadline" ? "set the deadline of %" : "schedule %");
  const [stamp] = stamps;
  if (!stamp) return { changes, label, result: field === "deadline" ? "without a deadline" : "unscheduled" };
  const date = stamps.size > 1 ? stamp.slice(1, 15) : stamp.slice(1, -1);
  return { changes, label, result: `${field === "deadline" ? "due" : "scheduled for"} ${date}` };
}

function edited(memex: Memex, tasks: readonly Located[], { change, to }: TaskEdit, now: Date): Edited {
  const reword = (how: typeof rename, result: string, label: string): Edited =>
    inPlace(
      tasks,
      stayingPrivate(memex, (doc, headline) => how(doc, headline, to)),
      result,
      label,
    );
  const word = to.trim();
  if (tasks.length > 1 && (change === "rename" || change === "replace-notes")) {
    throw new Problem("usage", "That would give several tasks the same words.", "Name one task.");
  }
  switch (change) {
    case "state":
      return setState(memex, tasks, word);
    case "schedule":
    case "deadline":
      return setDates(tasks, change === "schedule" ? "scheduled" : change, to, now);
    case "rename":
      return reword(rename, `called "${plainTitle(to)}"`, "rename %");
    case "note":
    case "replace-notes":
      return reword(change === "note" ? addNote : replaceNotes, "annotated", "change the notes of %");
    case "priority": {
      const priority = priorityOf(word);
      const result = priority ? `of priority ${priority}` : "without a priority";
      return inPlace(tasks, (doc, headline) => setPriority(doc, headline, priority), result, "set the priority of %");
    }
    case "tag":
      return inPlace(tasks, (doc, headline) => changeTags(doc, headline, to), tagWords(word), "tag %");
    case "reorder":
      return reorder(tasks, word.toLowerCase());
    case "archive":
      return archive(memex, tasks);
    default: {
      const under = outermost(tasks).flatMap(({ headline }) => descendants(headline)).length;
      const result = under > 0 ? `deleted, with ${counted(under, "entry", "entries")} below` : "deleted";
      return { changes: transfer(outermost(tasks), []), result, label: "delete %" };
    }
  }
}

/** Each entry once, and those of one file from one reading of it. */
function readTogether(readers: readonly (() => Located)[]): Located[] {
  const sources = new Map<string, OrgSource>();
  const tasks = new Map<Headline, Located>();
  for (const { source: read, headline: own } of readers.map((reader) => reader())) {
    const source = sources.get(read.file) ?? read;
    sources.set(source.file, source);
    const headline = source.doc.headlines.find(({ start }) => start === own.start);
    if (!headline || source.text !== read.text) throw new Problem("moved", `${read.file} is changing.`, "Try again.");
    tasks.set(headline, { source, headline });
  }
  return [...tasks.values()];
}

/** Does the slow searches now, and returns a planner. Words such as "tomorrow" are read as of `asOf`. */
export async function prepareEdit(
  memex: Memex,
  targets: readonly TargetRef[],
  edit: TaskEdit,
  asOf = memex.clock(),
): Promise<() => PlannedEdit> {
  const readers: (() => Located)[] = [];
  for (const target of targets) readers.push(await locate(memex, target));
  const project = { target: edit.to.trim(), key: edit.projectKey };
  const readDestination = edit.change === "move" ? await locateDestination(memex, project) : null;
  return () => {
    const [tasks, destination] = [readTogether(readers), readDestination?.() ?? null];
    const { changes, result, label } = destination ? move(memex, tasks, destination) : edited(memex, tasks, edit, asOf);
    const [one] = tasks.length === 1 ? tasks : [];
    const subject = one ? `"${plainTitle(one.headline.title)}" is` : `${counted(tasks.length, "task")} are`;
    if (changes.length === 0) return { plan: null, message: `${subject} ${result} already.`, tasks, destination };
    const message = `${subject} ${result.endsWith("will repeat") ? "" : "now "}${result}.`;
    // The change itself may be what makes the task private.
    const turnsPrivate = memex.privacy.hasPrivateTag(edit.to);
    const name = one && !turnsPrivate ? labelFor(memex, one.source.doc, one.headline) : counted(tasks.length, "task");
    const words = [message, ...(one ? [] : tasks.map(({ headline }) => plainTitle(headline.title)))];
    const plan: Plan = { kind: "gtd", label: `gtd: ${label.replace("%", () => name)}`, changes, words };
    return { plan, message, tasks, destination };
  };
}
