// Puts right, in one step, what was filed wrongly or held.
import { Problem } from "../../base/problem.ts";
import { entryText } from "../../formats/org/body.ts";
import { defuseInline } from "../../formats/org/defuse.ts";
import { property } from "../../formats/org/document.ts";
import { formatDrawer, formatEntry, formatTags, trimLines } from "../../formats/org/format.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { sourceLink } from "../../formats/org/source-link.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { setKeyword } from "../../formats/splices/headline.ts";
import { appendEntries, insertEntries, subtreeText } from "../../formats/splices/insert.ts";
import { changeOf, combineChanges, type FileChange, type Plan } from "../../formats/splices/plan.ts";
import { relocate } from "../../formats/splices/relocate.ts";
import { editEntry, startTask } from "../../formats/splices/review.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import { formatFact, readItem } from "../../notes/facts.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import { taskFileHeader } from "../../notes/headers.ts";
import { archiveChange, entryOf, isStructured } from "../../notes/inbox.ts";
import { addFacts, addSections, findSection } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { PrivateSources } from "../../notes/private-sources.ts";
import { placeTask } from "../../notes/tasks/place.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { outdented, privateEntry } from "./moving.ts";
import { exposure, linesOf } from "./operations.ts";
import { findRaw, findSubject, liftedEntry, type Raw, type Subject, takeAway } from "./taking.ts";
import { isPrivate } from "../../notes/targets/target.ts";

export const MENDS = ["section", "task", "note", "own-words", "retry", "delete"] as const;
export type Mend = (typeof MENDS)[number];

export interface Mended extends Receipt {
  /** For a person. It may be private. */
  message: string;
  /** The capture that is back in the inbox, to be filed again. */
  refile: string | null;
}

interface Step {
  readonly changes: readonly FileChange[];
  readonly message: string;
  readonly refile?: string | null;
}

/** What is being mended, with what is known of it. */
interface Item extends Subject {
  readonly isFact: boolean;
  readonly hidden: boolean;
  readonly raw: Raw | null;
}

function cannot(message: string, cure = "Edit it instead."): Problem {
  return new Problem("unchanged", message, cure);
}

function factLines({ page, targets }: Subject): string {
  return targets.map((target) => outdented(page, target)).join("");
}

/** A fact becomes an entry with its words as the title. Its sub-items and the link to its source stay under it. */
function asEntry(memex: Memex, item: Item): string {
  const { page, targets, isFact, hidden } = item;
  if (!isFact) return liftedEntry(memex, page, targets[0]);
  const own = targets.map((target) => readItem(linesOf(page, target.own ?? target)));
  const under = targets.map((target) => linesOf(page, { start: target.own?.end ?? target.end, end: target.end }));
  const source = own[0]?.source;
  const properties = { ID: memex.newId(), CREATED: inactiveStamp(memex.clock()), AUTHOR: memex.settings.user };
  const markup = [...under.filter(Boolean), ...(source ? [sourceLink(source)] : [])].join("\n");
  const title = own
    .map(({ text }) => text)
    .join(" ")
    .replace(/(?<!\.)\.$/, "");
  return formatEntry({ level: 1, title, tags: hidden ? [PERSONAL_TAG] : [], properties, markup }, page.doc.keywords);
}

function toSection(memex: Memex, item: Item, title: string): Step {
  const { page, targets, isFact, hidden } = item;
  const home = memex.vault.org(memex.settings.layout.knowledge);
  const section = findSection(memex, home.doc, title);
  const holder = isFact ? targets[0].headline : targets[0].headline?.parent;
  const isHome = page.source.file === home.file;
  if (isHome && section && [holder?.start, targets[0].start].includes(section.headline.start)) {
    throw cannot(`That is under ${section.title} already.`, "Choose another section.");
  }
  const exposed = hidden && !(section && memex.privacy.covers(home.doc, section.headline));
  const here = (text: string): string => relocate(text, page.source.file, home.file, memex.settings.layout);
  const changes: FileChange[] = [];
  let [items, entries] = [isFact ? here(factLines(item)) : "", ""];
  if (!isFact) {
    const { keywords } = page.doc;
    const entry = entryOf(
      memex,
      editEntry(asEntry(memex, item), keywords, (doc, top) => setKeyword(doc, top, null)),
      keywords,
    );
    const isPlain =
      entry.id &&
      !hidden &&
      !entry.headline.planning &&
      !isStructured(entry, true) &&
      !entry.text.includes("[source]]");
    // A plain capture becomes a fact, and its entry goes to the archive for the fact to link to.
    if (isPlain && !isHome) {
      items = formatFact({ text: here(entry.text) }, entry.id);
      changes.push(archiveChange(memex, entry, page.source.file));
    } else entries = here(subtreeText(entry.doc, entry.headline, 2));
  } else if (exposed) [items, entries] = ["", privateEntry(memex, page, items)];
  const arrival = !section
    ? addSections(memex, home.doc, [{ title, items, entries }])
    : items
      ? addFacts(home.doc, section.headline, items)
      : insertEntries(home.doc, section.headline.subtreeEnd, entries);
  return {
    changes: [changeOf(home, [arrival]), ...changes, takeAway(item)],
    message: `Moved to ${section?.title ?? title}.`,
  };
}

function toTask(memex: Memex, item: Item): Step {
  const { page } = item;
  const entry = entryOf(memex, asEntry(memex, item), page.doc.keywords);
  if (entry.headline.todo && page.source.file !== memex.settings.layout.inbox) throw cannot("That is a task already.");
  const text = entry.headline.todo ? entry.doc.text : startTask(entry.doc.text, memex.settings.keywords, memex.clock());
  const { changes, section } = placeTask(memex, text, null, page.source.file);
  return { changes: [...changes, takeAway(item)], message: `It is now a task, under ${section}.` };
}

function toNote(memex: Memex, item: Item): Step {
  const { page } = item;
  const plain = oneLine(readable(scanOrg(asEntry(memex, item), page.doc.keywords).headlines[0]?.title ?? ""));
  // A file's name is in git's history and in every listing, where a private title must not be.
  const file = freeNotePath(memex, item.hidden ? "private note" : plain);
  const { doc, headline } = entryOf(
    memex,
    relocate(asEntry(memex, item), page.source.file, file, memex.settings.layout),
    page.doc.keywords,
  );
  const properties = Object.fromEntries(headline.drawer?.properties.map(({ key, value }) => [key, value]) ?? []);
  const isLong = headline.title.length > 80 || headline.title.includes("[[");
  const title = isLong ? `${plain.slice(0, 70).replace(/\s\S*$|\p{Cs}$/u, "")}…` : headline.title;
  const head = [
    formatDrawer({ ID: memex.newId(), CREATED: inactiveStamp(memex.clock()), ...properties }).trimEnd(),
    `#+TITLE: ${defuseInline(title)}`,
    ...(headline.tags.length > 0 ? [`#+FILETAGS: ${formatTags(headline.tags)}`] : []),
  ];
  const planned = headline.planning ? doc.text.slice(headline.planning.start, headline.planning.end) : "";
  const own = [isLong ? defuseInline(headline.title) : "", planned, doc.text.slice(headline.metaEnd, headline.end)];
  const parts = [head.join("\n"), ...own, headline.children.map((child) => subtreeText(doc, child, 1)).join("")];
  const text = `${parts.map(trimLines).filter(Boolean).join("\n\n")}\n`;
  return {
    changes: [{ file, expected: null, splices: [{ start: 0, end: 0, text }] }, takeAway(item)],
    message: `It is now a note of its own, ${file}.`,
  };
}

function toOwnWords(memex: Memex, { page, targets, isFact, raw }: Item): Step {
  if (!isFact || !raw) throw cannot("These are your own words already.");
  const [first, ...rest] = targets;
  const indent = /^[ \t]*/.exec(linesOf(page, first))?.[0] ?? "";
  const fact = formatFact(
    { text: relocate(raw.text, raw.page.source.file, page.source.file, memex.settings.layout) },
    raw.id,
  );
  const text = fact.replaceAll(/[^\n]+/g, `${indent}$&`).replaceAll("\n", page.doc.eol);
  const own = first.own ?? first;
  if (rest.length === 0 && text === page.doc.text.slice(own.start, own.end))
    throw cannot("These are your own words already.");
  const others = rest[0] ? takeAway({ page, targets: [rest[0], ...rest.slice(1)] }).splices : [];
  return {
    changes: [changeOf(page.source, [{ start: own.start, end: own.end, text }, ...others])],
    message: "Your own words are back.",
  };
}

function toInbox(memex: Memex, item: Item): Step {
  const { raw, isFact } = item;
  const [page, target] = isFact && raw ? [raw.page, raw.target] : [item.page, item.targets[0]];
  if ((isFact && !raw) || !target.headline || !property(target.headline, "AUTHOR")) {
    throw cannot("This was not filed from a capture, so there is nothing to try again.", "Move it by hand.");
  }
  const inbox = memex.vault.org(memex.settings.layout.inbox);
  const text = relocate(liftedEntry(memex, page, target), page.source.file, inbox.file, memex.settings.layout);
  const back = changeOf(inbox, [appendEntries(inbox.doc, text, taskFileHeader(memex, "Inbox"))]);
  const changes = [back, takeAway(item), ...(isFact && raw ? [takeAway({ page, targets: [target] })] : [])];
  return { changes, message: "It is back in the inbox.", refile: property(target.headline, "ID") };
}

function stepOf(memex: Memex, item: Item, how: Mend, section: string): Step {
  const [{ kind, headline }] = item.targets;
  if (how === "delete") return { changes: [takeAway(item)], message: "Deleted." };
  if (
    !item.page.isOrg ||
    kind === "note" ||
    kind === "text" ||
    (kind === "section" && !headline?.parent && !headline?.todo)
  ) {
    throw cannot("Only a fact or an Org entry can be moved or turned into something else.");
  }
  if (how === "section") return toSection(memex, item, section);
  if (how === "own-words") return toOwnWords(memex, item);
  return how === "task" ? toTask(memex, item) : how === "note" ? toNote(memex, item) : toInbox(memex, item);
}

function wordsOf({ page, targets }: Subject): string[] {
  return targets.map((target) => {
    const { headline, start } = target;
    const text = headline?.start === start ? entryText(page.doc, headline) : readItem(linesOf(page, target)).text;
    return readable((target.kind === "note" ? (page.doc.title ?? page.source.file) : text).slice(0, 2000));
  });
}

/** `shown` is the start of the words that the user saw there. With it, a line that now holds others is refused. */
export async function mend(memex: Memex, what: string, how: Mend, section = "", shown?: string): Promise<Mended> {
  if (how === "section" && !section.trim())
    throw new Problem("usage", "No section was named.", "Give its title with --to.");
  const sourceOf = ({ page, targets: [target] }: Subject): string | null =>
    target.kind === "fact" ? readItem(linesOf(page, target.own ?? target)).source : null;
  const source = sourceOf(findSubject(memex, what));
  const [readRaw, sources] = [source ? await findRaw(memex, source) : null, await PrivateSources.inArchive(memex)];
  let step: Step | undefined;
  const action = await memex.writer.apply((): Plan => {
    const found = findSubject(memex, what);
    const { page, targets } = found;
    const isAsShown =
      shown === undefined ||
      page.doc.text.startsWith(shown.replace(/^\uFEFF/, ""), Math.max(page.doc.start, targets[0].start));
    if (!isAsShown || sourceOf(found) !== source)
      throw new Problem("moved", "That has changed since it was shown.", "Look again.");
    // A capture's own words, and filing it again, stand for all the facts that it gave.
    const subject = source && (how === "own-words" || how === "retry") ? findSubject(memex, source) : found;
    const hidden = subject.targets.some(
      (target) => isPrivate(memex, page, target) || sources.coversFact(linesOf(page, target)),
    );
    const warning = exposure(memex, page, targets[0]);
    if (warning) throw cannot(warning, "Put the tag on the heading first.");
    step = stepOf(
      memex,
      { ...subject, isFact: targets[0].kind === "fact", hidden, raw: readRaw?.() ?? null },
      how,
      section.trim(),
    );
    const label = how === "delete" ? "forget: remove from the notes" : `edit: ${LABELS[how]}`;
    return {
      kind: how === "delete" ? "forget" : "edit",
      label,
      changes: combineChanges(step.changes),
      words: wordsOf(subject),
      detail: { mended: how, said: step.message },
    };
  });
  if (!action || !step) throw cannot("It is so already.", "");
  return { ...receiptOf(action), message: step.message, refile: step.refile ?? null };
}

const LABELS: Record<Exclude<Mend, "delete">, string> = {
  section: "move to another section",
  task: "make a task",
  note: "make a note",
  "own-words": "restore the words as typed",
  retry: "return to the inbox",
};
