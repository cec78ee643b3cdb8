// Undo puts text back where it stood. If it has become private since, or that place has become public, it takes a tag along.
import type { Action } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import { bodyLines } from "../../formats/org/body.ts";
import { type Headline, type OrgDocument, property, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { isMarksFile } from "../../formats/org/privacy-marks.ts";
import { sourceIds } from "../../formats/org/source-link.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { setTags } from "../../formats/splices/headline.ts";
import type { FileChange } from "../../formats/splices/plan.ts";
import { applySplices, composeSplices, invertSplices, sortSplices, type Splice } from "../../formats/splices/splice.ts";
import { readItem } from "../../notes/facts.ts";
import { lettersOf } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";

/** Labels cut a long title short, but keep at least this much. */
const NAMED_LENGTH = 40;

/** A headline or a line of prose, with what it is known by wherever it stands: its words, its ID and its sources. */
interface KnownLine extends Span {
  readonly headline: Headline | null;
  readonly keys: readonly string[];
}

function linesOfEntry(doc: OrgDocument, headline: Headline | null): KnownLine[] {
  const body = bodyLines(doc, headline).map(({ start, text }) => ({
    start,
    end: start + text.length,
    headline,
    keys: [lettersOf(readItem(text).text), ...sourceIds(text)],
  }));
  if (!headline) return body;
  const keys = [lettersOf(plainTitle(headline.title)), property(headline, "ID") ?? ""];
  return [{ start: headline.start, end: headline.lineEnd, headline, keys }, ...body];
}

function linesWithin(doc: OrgDocument, { start, end }: Span): KnownLine[] {
  return [
    ...(start < doc.preambleEnd ? [null] : []),
    ...doc.headlines.filter((one) => one.start < end && start < one.end),
  ]
    .flatMap((headline) => linesOfEntry(doc, headline))
    .filter((line) => line.start >= start && line.start < end && line.keys.some(Boolean));
}

/** A sync brings many edits at once, and to undo it is no decision about any one tag among them. */
function refuseLosingTags({ vault, privacy }: Memex, changes: readonly FileChange[]): void {
  for (const { file, splices, remove } of changes) {
    const { text } = vault.read(file);
    const removed = remove ? [text] : splices.map(({ start, end }) => text.slice(start, end));
    if (!removed.some((lines) => privacy.hasPrivateTag(lines) || (lines !== "" && isMarksFile(file)))) continue;
    const message =
      "That sync brought a private tag, and undoing it could make private text public. Nothing was undone.";
    throw new Problem("not-undoable", message, "Change the lines by hand. Git history has their earlier version.");
  }
}

/** An undo's label repeats its action's, which may name an entry that has become private since. */
export function publicLabel({ vault, privacy }: Memex, action: Action, label: string): string {
  const namesPrivate = action.files.some(({ file }) => {
    const doc = isOrgFile(file) ? vault.org(file).doc : null;
    return doc?.headlines.some((headline) => {
      const name = privacy.covers(doc, headline) ? plainTitle(headline.title).slice(0, NAMED_LENGTH).trim() : "";
      return name !== "" && label.includes(name);
    });
  });
  return namesPrivate ? "undo: take back a change to a private entry" : label;
}

/** The changes of an undo, with a tag on whatever they would take from a private place to a public one. */
export function keepingPrivate(memex: Memex, action: Action, changes: readonly FileChange[]): readonly FileChange[] {
  const { vault, privacy } = memex;
  if (action.kind === "sync") refuseLosingTags(memex, changes);
  // With nothing changed since, all is as private as it was before the action.
  else if (action.files.every(({ file, after }) => vault.read(file).hash === after)) return changes;
  const notes = changes.filter(
    ({ file, stash, unstash }) => isOrgFile(file) && !isMarksFile(file) && !stash && !unstash,
  );
  const leaving = new Map<string, Set<Splice>>();
  for (const { file, splices, remove } of notes) {
    const { doc } = vault.org(file);
    for (const splice of remove ? [{ start: 0, end: doc.text.length, text: "" }] : splices) {
      const lines = linesWithin(doc, splice).filter(({ headline }) => privacy.covers(doc, headline));
      for (const key of lines.flatMap(({ keys }) => keys).filter(Boolean))
        leaving.set(key, (leaving.get(key) ?? new Set<Splice>()).add(splice));
    }
  }
  return changes.map((change) => {
    const { file, splices } = change;
    const wasPrivate = action.files.some((written) => written.file === file && written.removedPrivate);
    if (!notes.includes(change) || change.remove || (leaving.size === 0 && !wasPrivate)) return change;
    const { text } = vault.read(file);
    const doc = vault.scan({ file, text: applySplices(text, splices) });
    const written = invertSplices(text, splices);
    const tags = new Map<Headline | null, Splice>();
    for (const [at, splice] of sortSplices(splices).entries()) {
      // A line that is rewritten where it stands loses its tag only if the user undoes the tagging itself.
      const arrives = ({ keys }: KnownLine): boolean =>
        (wasPrivate && splice.start === splice.end) ||
        keys.some((key) => [...(leaving.get(key) ?? [])].some((other) => other !== splice));
      for (const { headline, end } of linesWithin(doc, written[at]!).filter(arrives)) {
        if (privacy.covers(doc, headline) || tags.has(headline)) continue;
        const inline = { start: end, end, text: ` ${PERSONAL_TAG}` };
        const isNew = headline && headline.start >= written[at]!.start;
        tags.set(headline, isNew ? setTags(doc, headline, [...headline.tags, PERSONAL_TAG]) : inline);
      }
    }
    return tags.size > 0 ? { ...change, splices: composeSplices(text, splices, [...tags.values()]) } : change;
  });
}
