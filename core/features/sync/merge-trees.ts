// Merging two commits in memory. The result is a commit that no branch has yet.
import { posix } from "node:path";
import type { ActionHistory } from "../../formats/merge/evidence.ts";
import { copyName } from "../../formats/merge/copy-name.ts";
import { mergeFile } from "../../formats/merge/file.ts";
import { prefer } from "../../formats/merge/lines.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { marksFile } from "../../formats/org/privacy-marks.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { CONFLICT_TAG } from "../../formats/org/standing.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { openKeyword } from "../../formats/splices/review.ts";
import { applySplices } from "../../formats/splices/splice.ts";
import { taskFileHeader } from "../../notes/headers.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import {
  type Blob,
  diffTrees,
  FILE_MODE,
  isRegular,
  readBlobs,
  sameBlob,
  writeBlobs,
  writeCommits,
} from "../../services/git/objects.ts";
import { mergeBases } from "../../services/git/remote.ts";
import type { Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { isNoteFile } from "../../vault/listing.ts";
import { MAX_FILE_BYTES, sourceOf } from "../../vault/source.ts";
import { readActionHistory } from "./action-history.ts";
import { mergeInThread } from "./merge-thread.ts";

/** One file in the base and on each side. Null where it is absent. */
type Versions = [base: Blob | null, ours: Blob | null, theirs: Blob | null];
/** A version's text; null if there is none, undefined if it is not UTF-8 text. */
type Text = string | null | undefined;

interface Draft {
  readonly blobs: Map<string, Blob | null>;
  /** These stand over `blobs`, whose modes they keep. */
  readonly texts: Map<string, string>;
  readonly copies: { file: string; copy: string; secret: boolean }[];
  readonly flagged: string[];
}

type HistoryReader = (files: readonly string[]) => Promise<ActionHistory>;

const SIDES = [1, 2] as const;
/** Git's output is joined and decoded in one go, so only so many files are read at a time. */
const BATCH = 100;

function isContested([base, ours, theirs]: Versions): boolean {
  return ours?.oid !== base?.oid && theirs?.oid !== base?.oid && ours?.oid !== theirs?.oid;
}

async function renamesIn({ git }: Repository, base: string, commit: string): Promise<Map<string, string>> {
  const rows = splitNul(
    await git(["diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", base, commit, "--"]),
  );
  return new Map(rows.flatMap((_, at) => (at % 3 === 0 ? [[rows[at + 1] ?? "", rows[at + 2] ?? ""]] : [])));
}

/** Brings a renamed file's three versions together under its new name. */
function followRenames(files: Map<string, Versions>, renames: readonly Map<string, string>[]): void {
  for (const [path, [base, ...sides]] of files) {
    const names = renames.map((side) => side.get(path));
    const [name] = names.filter((each) => each !== undefined).sort();
    const [ours = null, theirs = null] = SIDES.map((side) => {
      const renamed = names[side - 1];
      return renamed === undefined ? sides[side - 1] : files.get(renamed)?.[side];
    });
    const taken = SIDES.some((side) =>
      names.some((each) => each && each !== names[side - 1] && files.get(each)?.[side]),
    );
    if (name === undefined || !ours || !theirs || taken) continue;
    for (const old of [path, ...names]) if (old !== undefined) files.set(old, [null, null, null]);
    files.set(name, [base, ours, theirs]);
  }
}

async function readBatch(repository: Repository, files: readonly [string, Versions][]): Promise<[string, Text[]][]> {
  const wanted = files.flatMap(([path, versions]) =>
    versions.flatMap((blob) => (blob && isRegular(blob) ? [{ path, oid: blob.oid }] : [])),
  );
  const contents = (await readBlobs(repository, wanted)).reverse();
  const textOf = (path: string, blob: Blob | null): Text => {
    const bytes = blob && isRegular(blob) ? contents.pop() : undefined;
    if (!bytes || bytes.length > MAX_FILE_BYTES) return blob ? undefined : null;
    const source = sourceOf(path, bytes);
    return source.unwritable ? undefined : source.text;
  };
  return files.map(([path, versions]) => [path, versions.map((blob) => textOf(path, blob))]);
}

async function readTexts(repository: Repository, files: readonly [string, Versions][]): Promise<Map<string, Text[]>> {
  const texts = new Map<string, Text[]>();
  for (let at = 0; at < files.length; at += BATCH) {
    for (const [path, all] of await readBatch(repository, files.slice(at, at + BATCH))) texts.set(path, all);
  }
  return texts;
}

async function mergeOrg(
  memex: Memex,
  texts: ReadonlyMap<string, Text[]>,
  draft: Draft,
  readHistory: HistoryReader,
): Promise<void> {
  const version = (at: number): Map<string, string> =>
    new Map([...texts].flatMap(([path, all]) => (typeof all[at] === "string" ? [[path, all[at]]] : [])));
  const versions = [version(0), version(1), version(2)] as const;
  let merged = await mergeInThread(memex.settings, versions);
  if (merged.inDoubt) {
    const history = await readHistory([...texts.keys()]);
    if ([history.renames, history.generated, history.removedPrivate].some((rows) => rows?.length))
      merged = await mergeInThread(memex.settings, versions, history);
  }
  for (const [path, [base, ours, theirs]] of texts) {
    const text = merged.files.get(path);
    const oneSided = ours === base || theirs === base;
    if (text === undefined) draft.blobs.set(path, null);
    else if (!oneSided || text !== prefer(base, ours, theirs)) draft.texts.set(path, text);
  }
  draft.flagged.push(...merged.flagged);
}

function mergeOther(memex: Memex, path: string, [, ours, theirs]: Versions, texts: Text[], draft: Draft): void {
  if (!ours || !theirs) return;
  const [base, first, second] = texts;
  const readable = base !== undefined && typeof first === "string" && typeof second === "string";
  const text = readable ? mergeFile(path, base ?? "", first, second, memex.settings.keywords, memex.privacy) : null;
  if (text !== null) return void draft.texts.set(path, text);
  const [secretFirst, secretSecond] = [first, second].map((each) => memex.privacy.hasPrivateTag(each ?? ""));
  const [kept, other] = (secretFirst === secretSecond ? ours.oid < theirs.oid : secretFirst)
    ? [ours, theirs]
    : [theirs, ours];
  const copy = copyName(path, other.oid);
  draft.blobs.set(path, kept).set(copy, other);
  draft.copies.push({ file: path, copy, secret: Boolean(secretFirst || secretSecond) });
  // The whole file has been made private, so its other version is too.
  const exposed = secretFirst === secretSecond ? null : secretFirst ? second : first;
  if (typeof exposed === "string") draft.texts.set(copy, `${exposed.trimEnd()}\n\n${PERSONAL_TAG}\n`);
}

/** A note that one side made private and then deleted is private when the other side's edit brings it back. */
async function hideReturned(
  { privacy }: Memex,
  files: readonly [string, Versions][],
  texts: ReadonlyMap<string, Text[]>,
  draft: Draft,
  readHistory: HistoryReader,
): Promise<void> {
  const returned = new Map(
    files.flatMap(([path, [base, ours, theirs]]) => {
      const kept = base && !(ours && theirs) && texts.get(path)?.[ours ? 1 : 2];
      return typeof kept === "string" && isNoteFile(path) && !privacy.hasPrivateTag(kept)
        ? [[path, kept] as const]
        : [];
    }),
  );
  if (returned.size === 0) return;
  for (const { file } of (await readHistory([...returned.keys()])).removedPrivate ?? [])
    draft.texts.set(file, `${returned.get(file)?.trimEnd()}\n\n${PERSONAL_TAG}\n`);
}

/** One side made a file where the other made a folder. */
function moveFilesOutOfTheWay(draft: Draft): void {
  const present = [...draft.blobs].flatMap(([path, blob]) => (blob ? [path] : []));
  const folders = new Set(
    present.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))),
  );
  for (const path of present.filter((each) => folders.has(each))) {
    const blob = draft.blobs.get(path) ?? null;
    const copy = copyName(path, blob?.oid ?? "");
    draft.blobs.set(path, null).set(copy, blob);
    draft.texts.delete(path);
    draft.copies.push({ file: path, copy, secret: false });
  }
}

/** A file as the merge has it so far. */
async function draftText(repository: Repository, ours: string, draft: Draft, path: string): Promise<Text> {
  if (draft.texts.has(path)) return draft.texts.get(path);
  const [mode = "", , oid] = (await repository.git(["ls-tree", ours, "--", path])).text.split(/\s/);
  const blob = draft.blobs.has(path) ? (draft.blobs.get(path) ?? null) : oid ? { mode, oid } : null;
  return (await readTexts(repository, [[path, [blob, null, null]]])).get(path)?.[0];
}

/** Only an Org entry can carry a tag, so a copy of any other file gets a task in the inbox. */
async function announceCopies(
  memex: Memex,
  repository: Repository,
  commits: readonly string[],
  draft: Draft,
): Promise<void> {
  const { git } = repository;
  const { layout, keywords } = memex.settings;
  const path = layout.inbox;
  const stored = await draftText(repository, commits[0] ?? "", draft, path);
  if (stored === undefined) return;
  const doc = scanOrg(stored ?? taskFileHeader(memex, "Inbox"), keywords);
  // The other device's marks tell of privacy that arrives with this merge.
  const [{ privacy }, marks] = [
    await surveyFolder(memex),
    await draftText(repository, commits[0] ?? "", draft, marksFile(layout)),
  ];
  const isPrivate = (file: string): boolean =>
    (privacy.digests.has(file)
      ? privacy.reasonAt(file) !== null
      : privacy.claimsOn(file).some((claim) => privacy.holds(claim))) || !!marks?.includes(posix.basename(file));
  const times = (await git(["log", "--no-walk", "--no-show-signature", "--format=%ct", ...commits, "--"])).text.split(
    "\n",
  );
  const when = new Date(Math.max(...times.map(Number)) * 1000);
  const todo = openKeyword(doc.keywords);
  const entries = draft.copies
    .filter(({ copy }) => !doc.text.includes(copy))
    .map(({ file, copy, secret }) => {
      const tags = [CONFLICT_TAG, ...(secret || isPrivate(file) ? [PERSONAL_TAG] : [])];
      const properties = { CREATED: inactiveStamp(when), CONFLICT: "Two devices changed this file." };
      const body = `Two devices changed it. The other version is ${copy}. Keep what you need, then delete that file and this task.`;
      const [title, log] = [`Choose between two versions of ${file}`, [stateLine(todo, null, when)]];
      return formatEntry({ level: 1, todo, title, tags, properties, log, body }, doc.keywords);
    });
  if (entries.length === 0) return;
  draft.texts.set(path, applySplices(doc.text, [appendEntries(doc, entries.join(""))]));
  draft.flagged.push(path);
}

async function mergeFiles(
  memex: Memex,
  repository: Repository,
  files: ReadonlyMap<string, Versions>,
  readHistory: HistoryReader,
): Promise<Draft> {
  const draft: Draft = { blobs: new Map(), texts: new Map(), copies: [], flagged: [] };
  for (const [path, [base, ours, theirs]] of files) {
    // Where they are contested, an edit beats a delete.
    const blob = isContested([base, ours, theirs]) ? (ours ?? theirs) : ours?.oid === base?.oid ? theirs : ours;
    const alike = ours && theirs && isRegular(ours) && isRegular(theirs);
    draft.blobs.set(
      path,
      blob && alike ? { ...blob, mode: prefer(base?.mode, ours.mode, theirs.mode) ?? blob.mode } : blob,
    );
  }
  // Changes to different files matter too: both may have distilled one entry, or one made private what the other copied.
  const anyOrg = SIDES.every((side) =>
    [...files].some(([path, versions]) => isOrgFile(path) && versions[side]?.oid !== versions[0]?.oid),
  );
  const needed = [...files].filter(([path, versions]) => isContested(versions) || (anyOrg && isOrgFile(path)));
  const texts = await readTexts(repository, needed);
  const org = new Map([...texts].filter(([path, all]) => isOrgFile(path) && !all.includes(undefined)));
  if (org.size > 0) await mergeOrg(memex, org, draft, readHistory);
  for (const [path, versions] of needed) {
    if (!org.has(path) && isContested(versions)) mergeOther(memex, path, versions, texts.get(path) ?? [], draft);
  }
  await hideReturned(
    memex,
    needed.filter(([path]) => !org.has(path)),
    texts,
    draft,
    readHistory,
  );
  moveFilesOutOfTheWay(draft);
  return draft;
}

/** Histories that have crossed have several latest shared commits. Their own merge is the true base. */
async function soleBase(memex: Memex, repository: Repository, bases: readonly string[]): Promise<string | null> {
  let base: string | null = null;
  for (const next of bases.toSorted()) {
    base =
      base === null
        ? next
        : (await mergeCommits(memex, repository, base, next, await mergeBases(repository, base, next))).commit;
  }
  return base;
}

/** `flagged` names the files that have gained something for the user to settle. */
export async function mergeCommits(
  memex: Memex,
  repository: Repository,
  ours: string,
  theirs: string,
  bases: readonly string[],
): Promise<{ commit: string; flagged: string[] }> {
  const base = await soleBase(memex, repository, bases);
  const [ourChanges, theirChanges] = await Promise.all([
    diffTrees(repository, base, ours),
    diffTrees(repository, base, theirs),
  ]);
  const files = new Map<string, Versions>(ourChanges.map(({ path, before, after }) => [path, [before, after, before]]));
  for (const { path, before, after } of theirChanges)
    files.set(path, [before, files.has(path) ? (files.get(path)?.[1] ?? null) : before, after]);
  const held = new Map([...files].map(([path, versions]) => [path, versions[1]]));
  if (base !== null && [...files.values()].some((versions) => versions[0] && versions.includes(null))) {
    followRenames(files, await Promise.all([renamesIn(repository, base, ours), renamesIn(repository, base, theirs)]));
  }

  const draft = await mergeFiles(memex, repository, files, (paths) =>
    readActionHistory(repository, base, [ours, theirs], paths, memex.privacy),
  );
  if (draft.copies.length > 0) await announceCopies(memex, repository, [ours, theirs], draft);
  const written = [...draft.texts].map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  for (const [at, oid] of (await writeBlobs(repository, written)).entries()) {
    const path = written[at]?.path ?? "";
    draft.blobs.set(path, { mode: draft.blobs.get(path)?.mode ?? FILE_MODE, oid });
  }
  const changes = [...draft.blobs].flatMap(([path, after]) =>
    sameBlob(held.get(path) ?? null, after) ? [] : [{ path, after }],
  );
  const merge = { message: "sync: merge changes from another device", time: memex.clock(), changes, merges: theirs };
  return { commit: await writeCommits({ ...repository, head: ours }, [merge]), flagged: [...new Set(draft.flagged)] };
}
