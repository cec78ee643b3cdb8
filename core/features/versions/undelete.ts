// Brings a deleted note, entry or fact back to where it stood, with its attachments, and as private as it was.
import { posix } from "node:path";
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { idFolders } from "../../formats/org/attachments.ts";
import {
  ancestors,
  descendants,
  type Headline,
  headlineAt,
  lineAt,
  type OrgDocument,
  property,
} from "../../formats/org/document.ts";
import { toLf } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { insertEntries, insertLines, subtreeText } from "../../formats/splices/insert.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, composeSplices, type Splice } from "../../formats/splices/splice.ts";
import { fileTitle, oneLine, readable } from "../../notes/entry.ts";
import { type Fact, factKey, factsUnder, readFacts } from "../../notes/facts.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { type Context, openContext } from "../../notes/operations/context.ts";
import { privateTag } from "../../notes/operations/keep-private.ts";
import { namedNote } from "../../notes/targets/named-note.ts";
import { parseNote, readNote } from "../../notes/targets/target.ts";
import { readBlobs } from "../../services/git/objects.ts";
import type { Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { receiptOf } from "../../vault/action-log.ts";
import type { OrgSource } from "../../vault/source.ts";
import { isSameNote } from "./deletions.ts";
import { blobsOf, openHistory, readVersions } from "./history.ts";
import type { Restored } from "./restore-version.ts";

function unknown(id: string): Problem {
  return new Problem("not-found", `Nothing that was deleted has the ID ${id}.`, "Find it with `memex deleted`.");
}

function isBack(what: string): Problem {
  return new Problem("exists", `${what} is there already.`, "Its history has its earlier versions.");
}

/** The same entry in the file as it is now: by its ID, or else by its title and those above it. */
function counterpart(now: OrgDocument, old: Headline): Headline | undefined {
  const outline = (headline: Headline): string =>
    [...ancestors(headline), headline].map(({ title }) => plainTitle(title)).join("\n");
  const id = property(old, "ID");
  if (id) return now.headlines.find((headline) => property(headline, "ID") === id);
  const [title, path] = [plainTitle(old.title), outline(old)];
  return now.headlines.find((headline) => plainTitle(headline.title) === title && outline(headline) === path);
}

/** After the nearest of its earlier siblings that is still there, and else first under its parent, or last in the file. */
function entrySplice(old: OrgDocument, now: OrgDocument, entry: Headline): Splice {
  const twin = counterpart(now, entry);
  if (twin && (property(entry, "ID") || subtreeText(now, twin).trim() === subtreeText(old, entry).trim()))
    throw isBack("That entry");
  const parent = entry.parent && counterpart(now, entry.parent);
  if (parent === undefined) return insertEntries(now, now.text.length, subtreeText(old, entry, 1));
  let before: Headline | undefined;
  for (const sibling of entry.siblings.slice(0, entry.siblings.indexOf(entry)).reverse()) {
    before = counterpart(now, sibling);
    if (before?.parent === parent) break;
    before = undefined;
  }
  // A level above that of the entries after it would take them in.
  const at = before?.subtreeEnd ?? parent?.end ?? now.preambleEnd;
  const next = now.headlines.find((headline) => headline.start === at && headline.parent === parent);
  const level = next?.level ?? before?.level ?? (parent?.level ?? 0) + 1;
  return insertLines(now, at, subtreeText(old, entry, level));
}

function factSplice(old: OrgDocument, now: OrgDocument, fact: Fact): Splice {
  if (readFacts(now).some(({ text }) => factKey(text) === factKey(fact.text))) throw isBack("That fact");
  const lines = toLf(old.text.slice(fact.start, fact.end)).replace(/\n?$/, "\n");
  const section = headlineAt(old, fact.start);
  const holder = section && counterpart(now, section);
  if (holder === undefined) return insertEntries(now, now.text.length, `* ${section?.title}\n\n${lines}\n`);
  const earlier = new Set(
    factsUnder(old, section).flatMap(({ start, text }) => (start < fact.start ? factKey(text) : [])),
  );
  const facts = factsUnder(now, holder);
  const at = facts.findLast(({ text }) => earlier.has(factKey(text)))?.end ?? facts[0]?.start;
  return insertLines(now, at ?? holder?.end ?? now.preambleEnd, lines);
}

/** The splice, with a tag if its text was private through something that is no longer above it. */
function asPrivate(memex: Memex, now: OrgSource, splice: Splice, fact: Fact | undefined): Splice[] {
  const { doc } = parseNote(memex, { ...now, text: applySplices(now.text, [splice]) });
  const headline = headlineAt(doc, splice.start + splice.text.search(/\S/));
  if (memex.privacy.covers(doc, headline)) return [splice];
  if (fact) return [{ ...splice, text: splice.text.replace(/^[-+\d].*\S/m, `$& ${PERSONAL_TAG}`) }];
  return composeSplices(now.text, [splice], [privateTag(now.file, doc, headline)]);
}

/** The files that org-attach kept for some entries in a commit, and that have gone since. */
async function lostAttachments(
  memex: Memex,
  repository: Repository,
  commit: string,
  file: string,
  owners: readonly (Headline | OrgDocument)[],
): Promise<{ file: string; bytes: Buffer }[]> {
  const { git, prefix } = repository;
  const ids = owners.flatMap((owner) => property(owner, "ID") ?? []);
  const folders = ids.flatMap((id) =>
    idFolders(id, file, memex.vault.attachments).map((folder) => `${prefix}${folder}/`),
  );
  if (folders.length === 0 || memex.dryRun) return [];
  const blobs = splitNul(await git(["ls-tree", "-r", "-z", commit])).flatMap((row) => {
    const [, oid = "", path = ""] = /^100\d+ blob (\w+)\t(.*)/s.exec(row) ?? [];
    const isLost = folders.some((folder) => path.startsWith(folder)) && !memex.vault.stat(path.slice(prefix.length));
    return isLost ? { path, oid } : [];
  });
  return (await readBlobs(repository, blobs)).map((bytes, at) => ({
    file: blobs[at]!.path.slice(prefix.length),
    bytes,
  }));
}

function asBytes({ file, bytes }: { file: string; bytes: Buffer }): FileChange {
  return { file, expected: null, splices: [], bytes };
}

/** Under its old name, or a free one if another note has taken that. */
function noteChange({ memex, survey }: Context, old: OrgSource, now: OrgSource): FileChange {
  const id = property(old.doc, "ID");
  if (now.bytes && isSameNote(old.doc, now.doc)) throw isBack(old.file);
  if (now.bytes && id && survey.links.withKey(`id:${id}`).length > 0) throw isBack("That note");
  const { dir, name, ext } = posix.parse(old.file);
  const file = now.bytes ? freeNotePath(memex, name, dir, [], ext) : old.file;
  // A mark, or a private entry's link, covers a file by its name, and would not reach the new one.
  const reason = now.bytes && survey.privacy.reasonAt(old.file);
  const needsTag = reason && reason.kind !== "tag" && !memex.privacy.covers(old.doc, null);
  if (old.unwritable && needsTag) throw old.unwritable;
  if (old.unwritable) return asBytes({ file, bytes: old.bytes! });
  const text = applySplices(old.text, needsTag ? [privateTag(file, old.doc, null)] : []);
  return { file, expected: null, splices: [{ start: 0, end: 0, text }] };
}

export async function undelete(memex: Memex, id: string, job: Job): Promise<Restored & { file: string }> {
  const [, commit = "", given = "", line] = /^([\da-f]{6,64}):(.+?)(?::(\d+))?$/.exec(id) ?? [];
  if (!commit) throw unknown(id);
  const file = namedNote(memex, given);
  const repository = await openHistory(memex, job);
  const [oid] = await blobsOf(repository, file, [commit]);
  if (!oid) throw unknown(id);
  const old = parseNote(memex, (await readVersions(repository, [{ file, oid }]))[0]!);
  const { doc } = old;
  const entry = doc.headlines.find((headline) => headline.line === Number(line));
  const fact = line && !entry ? readFacts(doc).find(({ start }) => lineAt(doc, start) === Number(line)) : undefined;
  if (line && !entry && !fact) throw unknown(id);
  if (line && old.unwritable) throw old.unwritable;
  const owners = entry ? [entry, ...descendants(entry)] : fact ? [] : [doc, ...doc.headlines];
  const [files, context] = [await lostAttachments(memex, repository, commit, file, owners), await openContext(memex)];
  const title = oneLine(readable(fact?.text ?? (entry ? plainTitle(entry.title) : (doc.title ?? fileTitle(file)))));
  let home = file;
  const changesFor = (now: OrgSource): readonly FileChange[] => {
    const splice = entry ? entrySplice(doc, now.doc, entry) : fact && factSplice(doc, now.doc, fact);
    if (splice) {
      const wasPrivate = memex.privacy.covers(doc, entry ?? headlineAt(doc, fact!.start));
      const splices = wasPrivate ? asPrivate(memex, now, splice, fact) : [splice];
      return complete(context, { changes: [{ ...changeOf(now, splices), altersSettings: true }] }).changes;
    }
    const change = noteChange(context, old, now);
    home = change.file;
    return [change];
  };
  const action = await memex.writer.apply(() => ({
    kind: "edit",
    label: `edit: bring back a deleted ${entry ? "entry" : fact ? "fact" : "note"}`,
    changes: [
      ...changesFor(readNote(memex, file)),
      ...files.filter((lost) => !memex.vault.stat(lost.file)).map(asBytes),
    ],
    words: [title],
    summary: "Brought back",
  }));
  if (!action) throw isBack("That");
  return { ...receiptOf(action), file: home, message: `Brought back “${title}” in ${home}.` };
}
