// Finds what the user means to mend, by a capture's id or by a place, and lifts it out of its file.
import { Problem } from "../../base/problem.ts";
import { entryText } from "../../formats/org/body.ts";
import { findById, property } from "../../formats/org/document.ts";
import { needsReview } from "../../formats/org/standing.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { setTags } from "../../formats/splices/headline.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { editEntry, releasedEntry, REVIEW_TAG } from "../../formats/splices/review.ts";
import { readFacts } from "../../notes/facts.ts";
import { detach, withPrivateTag } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { removeFact } from "../../notes/replacing.ts";
import { answersTo, detailList, pastActions } from "../../vault/action-log.ts";
import { isIgnoredName, isNoteFile } from "../../vault/listing.ts";
import { diskSpelling } from "../../vault/paths.ts";
import { removal } from "./operations.ts";
import { atLine, isArchive, type Page, readPage, type Target } from "../../notes/targets/target.ts";

/** One entry or file, or all the facts of one capture. */
export interface Subject {
  readonly page: Page;
  readonly targets: readonly [Target, ...Target[]];
}

export interface Raw {
  readonly page: Page;
  readonly target: Target;
  readonly id: string;
  readonly text: string;
}

function entryWithId(page: Page, id: string): Target | undefined {
  const headline = findById(page.doc, id);
  return page.targets.find((target) => target.headline === headline && target.start === headline?.start);
}

/** The archived capture with an id, which a fact's source link names. */
export async function findRaw(memex: Memex, id: string): Promise<() => Raw | null> {
  const { files } = await memex.vault.list(memex.settings.layout.archive);
  const file = files.toReversed().find((info) => memex.vault.read(info.file).text.includes(id))?.file;
  return () => {
    const page = file ? readPage(memex, file) : null;
    const target = page && entryWithId(page, id);
    return page && target?.headline ? { page, target, id, text: entryText(page.doc, target.headline) } : null;
  };
}

function ofCapture(memex: Memex, given: string): Subject | null {
  const { inbox, gtd, knowledge } = memex.settings.layout;
  const files = new Set([inbox, knowledge, gtd]);
  let id = given;
  for (const { action } of pastActions(memex)) {
    const whole = [...detailList(action, "capture"), ...detailList(action, "captures")].find((one) =>
      answersTo(one, given),
    );
    if (!whole) continue;
    id = whole;
    for (const { file } of action.files) if (!isArchive(memex, file)) files.add(file);
    if (action.kind === "capture") break;
  }
  for (const file of [...files].filter((name) => memex.vault.read(name).text.includes(id))) {
    const page = readPage(memex, file);
    const starts = new Set(
      readFacts(page.doc).flatMap(({ source, start }) => (source === id && file === knowledge ? start : [])),
    );
    const entry = entryWithId(page, id);
    const [first, ...rest] = entry
      ? [entry]
      : page.targets.filter(({ kind, start }) => kind === "fact" && starts.has(start));
    if (first) return { page, targets: [first, ...rest] };
  }
  return null;
}

/** `what` is `FILE:LINE`, `FILE`, or the id of a capture. */
export function findSubject(memex: Memex, what: string): Subject {
  const [, name = "", line] = /^(?:\.\/)?(.+?)(?::(\d+))?$/.exec(what) ?? [];
  const file = isNoteFile(name) && !name.split("/").some(isIgnoredName) ? diskSpelling(memex.vault.dir, name) : null;
  const page = file && memex.vault.stat(file) ? readPage(memex, file) : null;
  const target = page && atLine(page, line ? Number(line) : null);
  const subject = page && target ? ({ page, targets: [target] } as const) : file ? null : ofCapture(memex, what);
  if (!subject)
    throw new Problem("not-found", "That is no longer in your notes.", "It was moved or deleted. Search for it.");
  if (isArchive(memex, subject.page.source.file)) {
    throw new Problem(
      "record",
      "The archive is a record of what you typed, and stays as it is.",
      "Mend the fact that came from it.",
    );
  }
  if (subject.page.source.unwritable) throw subject.page.source.unwritable;
  return subject;
}

/** A fact that had replaced another gives it its place back. */
export function takeAway({ page, targets }: Subject): FileChange {
  const { source, doc } = page;
  if (targets[0].kind === "note") return { ...changeOf(source, []), remove: true };
  const facts = targets[0].kind === "fact" && page.isOrg ? readFacts(doc) : [];
  const splices = targets.map((target) => {
    const fact = facts.find(({ start }) => start === target.start);
    return fact && (fact.earlier.length > 0 || targets.length > 1) ? removeFact(doc, fact) : removal(page, target);
  });
  const isEntry = targets[0].start === targets[0].headline?.start;
  return changeOf(source, withCookies(doc, splices, isEntry ? [targets[0].headline?.parent ?? null] : []));
}

/** An entry alone, at level 1: no longer held by Memex, and private if it was. */
export function liftedEntry(memex: Memex, { doc }: Page, { headline }: Target): string {
  if (!headline) throw new RangeError("Only an entry can be lifted.");
  const isOurs = needsReview(headline) && property(headline, "REVIEW") !== null;
  const text = editEntry(releasedEntry(detach(doc, headline), doc.keywords), doc.keywords, (own, top) =>
    isOurs
      ? setTags(
          own,
          top,
          top.tags.filter((tag) => tag !== REVIEW_TAG),
        )
      : [],
  );
  return memex.privacy.covers(doc, headline) ? withPrivateTag(memex, text, doc.keywords) : text;
}
