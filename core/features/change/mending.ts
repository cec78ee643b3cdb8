// Puts right, in one step, what was filed wrongly or held.
import { Problem } from "../../base/problem.ts";
import { entryText } from "../../formats/org/body.ts";
import { escapeInline } from "../../formats/org/defuse.ts";
import { findById, property } from "../../formats/org/document.ts";
import { formatDrawer, formatEntry, formatTags, trimLines } from "../../formats/org/format.ts";
import { indentAt } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { sourceLink } from "../../formats/org/source-link.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { appendEntries, subtreeText } from "../../formats/splices/insert.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { startTask } from "../../formats/splices/review.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import { formatFact, readItem } from "../../notes/facts.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import { taskFileHeader } from "../../notes/headers.ts";
import { entryOf, withPrivateTag } from "../../notes/inbox.ts";
import { findSection } from "../../notes/knowledge.ts";
import { relocate } from "../../notes/links/relocate.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { type Context, holdsPrivate, isPrivate, openContext } from "../../notes/operations/context.ts";
import type { Edit } from "../../notes/operations/draft.ts";
import { liftFact, move } from "../../notes/operations/move.ts";
import { cut, factOf, remove } from "../../notes/operations/remove.ts";
import { isMovable, liftReleased, moveToSection } from "../../notes/operations/to-section.ts";
import { resolveTarget, type Targets } from "../../notes/targets/resolve.ts";
import { type EntryTarget, entryTarget, isEntry, linesOf, type Target } from "../../notes/targets/target.ts";
import { destinationOf, insertTask, sectionOf } from "../../notes/tasks/place.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import type { OrgSource } from "../../vault/source.ts";

export const MENDS = ["section", "task", "note", "own-words", "retry", "delete"] as const;
export type Mend = (typeof MENDS)[number];

export interface Mended extends Receipt {
  /** For a person. It may be private. */
  message: string;
  /** The capture that is back in the inbox, to be filed again. */
  refile: string | null;
}

interface Mending extends Edit {
  readonly message: string;
  readonly refile?: string | null;
}

const LABELS: Record<Mend, string> = {
  section: "edit: move to another section",
  task: "edit: make a task",
  note: "edit: make a note",
  "own-words": "edit: restore the words as typed",
  retry: "edit: return to the inbox",
  delete: "forget: remove from the notes",
};

function cannot(message: string, cure = "Edit it instead."): Problem {
  return new Problem("unchanged", message, cure);
}

function ownItem(target: Target): ReturnType<typeof readItem> {
  return readItem(linesOf(target, target.own ?? target));
}

/** Facts become an entry with their words as the title. Their sub-items and the link to their source stay under it. */
function asEntry(context: Context, targets: Targets, to: OrgSource): string {
  const [first] = targets;
  if (isEntry(first)) return liftReleased(context, first, to);
  const { memex } = context;
  const items = targets.map((target) => {
    const lines = liftFact(context, target, to).split("\n");
    const ownLines = linesOf(target, target.own ?? target).split("\n").length;
    return { ...readItem(lines.slice(0, ownLines).join("\n")), under: trimLines(lines.slice(ownLines).join("\n")) };
  });
  const source = items[0]?.source;
  const markup = [...items.map(({ under }) => under), source && sourceLink(source)].filter(Boolean).join("\n");
  const words = items.map(({ text }) => text.replace(/^\[[ Xx-]\] +/, "")).join(" ");
  const properties = { ID: memex.newId(), CREATED: inactiveStamp(memex.clock()), AUTHOR: memex.settings.user };
  const tags = targets.some((target) => isPrivate(context, target)) ? [PERSONAL_TAG] : [];
  return formatEntry({ level: 1, title: words.replace(/(?<!\.)\.$/, ""), tags, properties, markup }, to.doc.keywords);
}

function toSection(context: Context, targets: Targets, title: string): Mending {
  const moved = moveToSection(context, targets, title);
  if (moved) return { ...moved, message: `Moved to ${moved.section}.` };
  const name = findSection(context.memex, targets[0].source.doc, title)?.title ?? title;
  throw cannot(`That is under ${name} already.`, "Choose another section.");
}

function toTask(context: Context, targets: Targets): Mending {
  const { memex } = context;
  const { keywords, layout } = memex.settings;
  const { file, doc } = targets[0].source;
  const to = destinationOf(memex, null);
  const entry = entryOf(memex, asEntry(context, targets, to.source), doc.keywords);
  if (entry.headline.todo && file !== layout.inbox) throw cannot("That is a task already.");
  const text = entry.headline.todo ? entry.doc.text : startTask(entry.doc.text, keywords, memex.clock());
  const splices = [insertTask(memex, to, text, [doc.keywords, keywords])];
  return { ...move([{ ...to, targets, splices }]), message: `It is now a task, under ${sectionOf(to)}.` };
}

function toNote(context: Context, targets: Targets): Mending {
  const { memex } = context;
  const [first] = targets;
  const words = isEntry(first) ? first.headline.title : targets.map((target) => ownItem(target).text).join(" ");
  const plain = oneLine(readable(words));
  // A file's name is in git's history and in every listing, where a private title must not be.
  const isSecret = targets.some((target) => holdsPrivate(context, target));
  const source = memex.vault.org(freeNotePath(memex, isSecret ? "private note" : plain));
  const { doc, headline } = entryOf(memex, asEntry(context, targets, source), first.source.doc.keywords);
  const properties = Object.fromEntries(headline.drawer?.properties.map(({ key, value }) => [key, value]) ?? []);
  const isLong = headline.title.length > 80 || headline.title.includes("[[");
  const title = isLong ? `${plain.slice(0, 70).replace(/\s\S*$|\p{Cs}$/u, "")}…` : headline.title;
  const head = [
    formatDrawer({ ID: memex.newId(), CREATED: inactiveStamp(memex.clock()), ...properties }).trimEnd(),
    `#+TITLE: ${escapeInline(title)}`,
    ...(headline.tags.length > 0 ? [`#+FILETAGS: ${formatTags(headline.tags)}`] : []),
  ];
  const planned = headline.planning ? doc.text.slice(headline.planning.start, headline.planning.end) : "";
  const own = [isLong ? escapeInline(headline.title) : "", planned, doc.text.slice(headline.metaEnd, headline.end)];
  const parts = [head.join("\n"), ...own, headline.children.map((child) => subtreeText(doc, child, 1)).join("")];
  const splices = [{ start: 0, end: 0, text: `${parts.map(trimLines).filter(Boolean).join("\n\n")}\n` }];
  return {
    ...move([{ targets, source, parent: null, splices }]),
    message: `It is now a note of its own, ${source.file}.`,
  };
}

/** The facts that the others had replaced stay replaced, under the one that is left. */
function toOwnWords(context: Context, [first, ...rest]: Targets, capture: EntryTarget | null): Mending {
  if (!capture) throw cannot("These are your own words already.");
  const { file, doc } = first.source;
  const words = entryText(capture.source.doc, capture.headline);
  const text = relocate(context.memex.vault, words, capture.source.file, file);
  const own = first.own ?? first;
  const isExposed =
    !context.memex.privacy.covers(doc, first.headline) &&
    rest.some((target) => context.memex.privacy.covers(doc, target.headline));
  if (isExposed) throw cannot("One of this capture's facts is private, and its words would show in a public section.");
  const fact = formatFact({ text }, property(capture.headline, "ID") ?? "")
    .replaceAll(/[^\n]+/g, `${indentAt(doc.text, first.start)}$&`)
    .replaceAll("\n", doc.eol);
  if (rest.length === 0 && fact === doc.text.slice(own.start, own.end))
    throw cannot("These are your own words already.");
  const earlier = rest.flatMap((target) => factOf(target)?.earlier ?? []);
  const splices = [
    { start: own.start, end: own.end, text: fact },
    ...earlier.map(({ start, end }) => ({ start: first.end, end: first.end, text: doc.text.slice(start, end) })),
  ];
  return { changes: [changeOf(first.source, splices), ...cut(rest)], message: "Your own words are back." };
}

/** Facts go, and their capture comes back from the archive. An entry goes back itself. */
function toInbox(context: Context, targets: Targets, capture: EntryTarget | null): Mending {
  const { memex } = context;
  const entry = capture ?? targets[0];
  if (!isEntry(entry) || !property(entry.headline, "AUTHOR")) {
    throw cannot("This was not filed from a capture, so there is nothing to try again.", "Move it by hand.");
  }
  const source = memex.vault.org(memex.settings.layout.inbox);
  let text = liftReleased(context, entry, source);
  if (capture && targets.some((target) => isPrivate(context, target)))
    text = withPrivateTag(memex, text, entry.source.doc.keywords);
  const splices = [appendEntries(source.doc, text, taskFileHeader(memex, "Inbox"))];
  const back = move([{ targets: [entry], source, parent: null, splices }]);
  return {
    ...back,
    changes: back.changes.toSpliced(1, 0, ...(capture ? remove(targets).changes : [])),
    message: "It is back in the inbox.",
    refile: property(entry.headline, "ID"),
  };
}

function mendingOf(context: Context, targets: Targets, how: Mend, to: string, capture: EntryTarget | null): Mending {
  const [first] = targets;
  if (how === "delete") {
    const removal = remove(targets);
    return { ...removal, message: `Deleted ${removal.what}.` };
  }
  if (!isMovable(first) || (first.kind === "section" && !first.headline?.parent && !first.headline?.todo)) {
    throw cannot("Only a current fact or an Org entry can be moved or turned into something else.");
  }
  if (how === "section") return toSection(context, targets, to);
  if (how === "own-words") return toOwnWords(context, targets, capture);
  if (how === "retry") return toInbox(context, targets, capture);
  return how === "task" ? toTask(context, targets) : toNote(context, targets);
}

function wordsOf(target: Target): string {
  const { file, doc } = target.source;
  if (target.kind === "note") return readable(doc.title ?? file);
  return readable((isEntry(target) ? entryText(doc, target.headline) : readItem(linesOf(target)).text).slice(0, 2000));
}

/** Finds the archived capture with an id, and returns a reader for the planner. */
async function findCapture(memex: Memex, id: string): Promise<() => EntryTarget | null> {
  const { files } = await memex.vault.list(memex.settings.layout.archive);
  const holds = (name: string): boolean =>
    memex.vault.read(name).text.includes(id) && findById(memex.vault.org(name).doc, id) !== null;
  const file = files.findLast((info) => holds(info.file))?.file;
  return () => {
    const source = file ? memex.vault.org(file) : null;
    const headline = source && findById(source.doc, id);
    return headline && entryTarget(memex, source, headline);
  };
}

/** `shown` is the start of the words that the user saw there. With it, a line that now holds others is refused. */
export async function mend(memex: Memex, target: string, how: Mend, section = "", shown?: string): Promise<Mended> {
  if (how === "section" && !section.trim())
    throw new Problem("usage", "No section was named.", "Give its title with --to.");
  const readNamed = await resolveTarget(memex, { target, shown });
  const [named] = readNamed();
  // A capture's own words, and filing it again, stand for all the facts that it gave.
  const isCurrentFact = named.kind === "fact" && isMovable(named);
  const source = isCurrentFact && (how === "own-words" || how === "retry") ? ownItem(named).source : null;
  const readAll = source ? await resolveTarget(memex, { target: source }) : null;
  const readCapture = source ? await findCapture(memex, source) : null;
  const context = await openContext(memex);
  let outcome: Omit<Mended, keyof Receipt> = { message: "", refile: null };
  const action = await memex.writer.apply((): Plan => {
    const own = readNamed();
    const targets = readAll?.() ?? own;
    const capture = isEntry(targets[0]) ? null : (readCapture?.() ?? null);
    const mending = mendingOf(context, targets, how, section.trim(), capture);
    const { changes, remarks } = complete(context, mending);
    outcome = { message: [mending.message, ...remarks].join(" "), refile: mending.refile ?? null };
    return {
      kind: how === "delete" ? "forget" : "edit",
      label: LABELS[how],
      changes,
      words: targets.map(wordsOf),
      summary: how === "delete" ? "Deleted" : mending.message.replace(/\.$/, ""),
    };
  });
  if (!action) throw cannot("The entry is already there, so nothing was changed.", "");
  return { ...receiptOf(action), ...outcome };
}
