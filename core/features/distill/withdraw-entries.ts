// Withdraws the tasks and notes that the user made of a fact, once its capture has become private.
import { bodyText } from "../../formats/org/body.ts";
import { withoutSourceLinks } from "../../formats/org/source-link.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { complete } from "../../notes/operations/complete.ts";
import type { Context } from "../../notes/operations/context.ts";
import { privateTag } from "../../notes/operations/keep-private.ts";
import { remove } from "../../notes/operations/remove.ts";
import { isEntry, isRecord, lineOf, outermost, readNote, type Target, targetsIn } from "../../notes/targets/target.ts";

/** One that the user has tagged is safe where it is, and logs and the archive are never changed unasked. */
export function derivedEntries({ memex, survey }: Context, files: readonly string[]): Target[] {
  return files.flatMap((file) => {
    const citations = isRecord(memex, file) ? [] : survey.privacy.derivedFromPrivate(file);
    const lines = new Set(citations.flatMap(({ kind, line }) => (kind === "entry" ? line : [])));
    if (lines.size === 0 || citations.some(({ kind }) => kind === "quote")) return [];
    const targets = targetsIn(memex, readNote(memex, file)).filter((one) => isEntry(one) || one.kind === "note");
    // An entry on the first line is meant before its file is.
    return outermost([...lines].flatMap((line) => targets.findLast((one) => lineOf(one) === line) ?? []));
  });
}

export function entryTitle({ source, headline }: Target): string {
  return plainTitle(headline?.title ?? source.doc.title ?? source.file);
}

/** One that holds nothing but its title and source goes. One that has more is the user's own work, and is tagged. */
export function withdrawEntries(context: Context, targets: readonly Target[]): readonly FileChange[] {
  const isBare = ({ source: { doc }, headline }: Target): boolean =>
    (headline?.children ?? doc.headlines).length === 0 && withoutSourceLinks(bodyText(doc, headline)).trim() === "";
  const removal = remove(targets.filter(isBare));
  const tags = targets
    .filter((target) => !isBare(target))
    .map(({ source, headline }) => ({
      ...changeOf(source, [privateTag(source.file, source.doc, headline)]),
      altersSettings: true,
    }));
  return complete(context, { ...removal, changes: [...tags, ...removal.changes] }).changes;
}
