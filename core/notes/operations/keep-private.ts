// What was private before an operation is private after it. An entry that loses what made it so gets a tag of its own,
// and the files and notes that were private through it get a mark.
import { ancestors, type Headline, headlineAt, type OrgDocument, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { sourceIds, sourceLink } from "../../formats/org/source-link.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { setTags } from "../../formats/splices/headline.ts";
import { insertLines } from "../../formats/splices/insert.ts";
import type { FileChange } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import type { OrgSource } from "../../vault/source.ts";
import { passagesOf } from "../generated-notes.ts";
import { entryKey } from "../identity.ts";
import { type Loss, marksForRemoval } from "../privacy/marks.ts";
import type { Context } from "./context.ts";
import type { Draft, Edit } from "./draft.ts";

/** Tags a headline, or with null the whole file. */
export function privateTag(file: string, doc: OrgDocument, headline: Headline | null): Splice {
  if (headline) return setTags(doc, headline, [...headline.tags, PERSONAL_TAG]);
  if (!isOrgFile(file)) return insertLines(doc, doc.text.length, `\n${PERSONAL_TAG}\n`);
  // Below the drawer and a `-*-` line, which must be first, and beside the other keywords.
  const from = doc.drawer?.end ?? doc.start;
  const other = [...linesIn(doc.text, from, doc.preambleEnd)].find(({ text }) => !/^#(?:\+\w+:| )/.test(text));
  return insertLines(doc, other?.start ?? doc.preambleEnd, `#+FILETAGS: :${PERSONAL_TAG}:\n`);
}

function ownText(doc: OrgDocument, headline: Headline | null): string {
  return doc.text.slice(headline?.start ?? 0, headline?.end ?? doc.preambleEnd);
}

/** A fact that is private through its source keeps its link to it when the user types over the whole line. */
export function keepingSources({ memex, survey }: Context, source: OrgSource, splices: readonly Splice[]): Splice[] {
  if (source.file !== memex.settings.layout.knowledge) return [...splices];
  const [reasonIn, typed] = [survey.privacy.reasonsIn(source.file, source.doc), splices.map(({ text }) => text).join()];
  return splices.map((splice) => {
    const lost = sourceIds(source.text.slice(splice.start, splice.end)).filter((id) => !typed.includes(id));
    const reason = lost.length > 0 ? reasonIn(splice)?.kind : undefined;
    if (reason !== "source" && reason !== "marked") return splice;
    const links = lost.map((id) => ` ${sourceLink(id)}`).join("");
    const text = splice.text.replaceAll(/^(?![ \t]*:|\*+ |.*\[source\]\]).*\S/gm, (line) => line + links);
    return { ...splice, text };
  });
}

/** Whether an entry, or with null a file, was private through a source that it no longer names. */
function losesSource(
  context: Context,
  draft: Draft,
  file: string,
  old: Headline | null,
  now: Headline | null,
): boolean {
  const { memex, survey } = context;
  const [before, after] = [draft.before(file).doc, draft.after(file)];
  const [was, is] = [ownText(before, old), ownText(after, now)];
  // Above its first section, the knowledge document has only facts, each of which is private by itself.
  if (was === is || (!old && file === memex.settings.layout.knowledge)) return false;
  const start = old?.start ?? 0;
  if (!survey.privacy.reasonsIn(file, before)({ start, end: start + 1 })) return false;
  const sourcesOf = (doc: OrgDocument, headline: Headline | null, text: string): string[] => [
    ...sourceIds(text),
    ...passagesOf(doc, memex.settings).flatMap((one) => (one.headline === headline ? one.target : [])),
  ];
  const left = sourcesOf(after, now, is);
  return sourcesOf(before, old, was).some((one) => !left.includes(one));
}

function isStillAbove(draft: Draft, file: string, ancestor: Headline, now: Headline): boolean {
  const successor = draft.successor(file, ancestor.start);
  return successor !== null && ancestors(now).some((above) => above === draft.headlineOf(successor));
}

/** By hand, a tag that is missing from its line was taken off on purpose. One that went with its headline was not. */
function addTags(context: Context, draft: Draft, file: string, byHand: boolean): string[] {
  const { privacy } = context.memex;
  const isTagged = (doc: OrgDocument, headline: Headline): boolean => privacy.hasPrivateTag(ownText(doc, headline));
  const before = draft.before(file).doc;
  const fileWasPrivate = privacy.covers(before, null) ? !byHand : losesSource(context, draft, file, null, null);
  const tagsFile = fileWasPrivate && !privacy.covers(draft.after(file), null);
  if (tagsFile) draft.amend(file, [privateTag(file, draft.after(file), null)], true);
  const after = draft.after(file);
  const tagged = new Set<Headline>();
  for (const old of before.headlines) {
    const successor = draft.successor(file, old.start);
    const now = successor?.file === file && !successor.dissolved ? draft.headlineOf(successor) : null;
    if (!now) continue;
    const isPublic = !privacy.covers(after, now) && !ancestors(now).some((above) => tagged.has(above));
    const needsTag = !privacy.covers(before, old)
      ? isPublic && losesSource(context, draft, file, old, now)
      : byHand
        ? isPublic && ancestors(old).some((above) => isTagged(before, above) && !isStillAbove(draft, file, above, now))
        : isPublic || (isTagged(before, old) && !isTagged(after, now));
    if (needsTag) tagged.add(now);
  }
  draft.amend(
    file,
    Array.from(tagged, (headline) => privateTag(file, after, headline)),
  );
  return [...(tagsFile ? [file] : []), ...Array.from(tagged, ({ title }) => `"${plainTitle(title)}"`)];
}

function lossOf(draft: Draft, { file, splices }: FileChange, edit: Edit): Loss {
  const [before, after] = [draft.before(file).doc, draft.after(file)];
  const removed: Span[] = [
    ...(edit.removed ?? []).filter((span) => span.file === file),
    ...(edit.byHand ? splices.filter(({ text }) => text === "") : []),
  ];
  const [moved, changed, owners]: [Span[], Span[], Map<string, string>] = [[], [], new Map()];
  if (ownText(before, null) !== ownText(after, null)) changed.push({ start: 0, end: 1 });
  for (const old of before.headlines) {
    const successor = draft.successor(file, old.start);
    const now = successor && !successor.dissolved ? draft.headlineOf(successor) : null;
    const line = { start: old.start, end: old.lineEnd };
    if (!successor) removed.push(line);
    else if (successor.file !== file) moved.push(line);
    else if (!now || ownText(before, old) !== ownText(after, now)) changed.push(line);
    if (now && (now.title !== old.title || now.parent?.title !== old.parent?.title))
      owners.set(entryKey(old), entryKey(now));
  }
  return { file, removed, moved, changed, owners };
}

/** Returns what it has to say. */
export function keepPrivate(context: Context, draft: Draft, edit: Edit): string[] {
  const { memex, survey, outside } = context;
  const tagged = draft.direct.flatMap(({ file, remove }) =>
    remove ? [] : addTags(context, draft, file, edit.byHand ?? false),
  );
  const losses = draft.direct.map((change) => lossOf(draft, change, edit));
  for (const { file, removed } of losses) {
    const { doc } = draft.before(file);
    if (removed.some(({ start }) => memex.privacy.covers(doc, headlineAt(doc, start)))) draft.flagPrivateRemoval(file);
  }
  const marks = marksForRemoval(survey.privacy, ...losses);
  for (const change of marks) draft.add(change, true);
  if (outside) return [];
  const isRemoval = losses.some(({ removed }) => removed.length > 0);
  const protects = marks.some(({ splices }) => splices.some(({ text }) => text.includes(`:${PERSONAL_TAG}:`)));
  return [
    ...(tagged[0] ? [`To stay private, ${tagged.join(", ")} ${tagged[1] ? "are" : "is"} tagged ${PERSONAL_TAG}.`] : []),
    ...(isRemoval && protects ? ["The files and notes that were private through it stay private."] : []),
  ];
}
