// Lists what was deleted and is nowhere in the folder now.
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import { isMarksFile } from "../../formats/org/privacy-marks.ts";
import { searchForm } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import { RENAME_LABEL } from "../../notes/operations/rename-file.ts";
import { parseNote, readNote } from "../../notes/targets/target.ts";
import { sourceOf } from "../../vault/source.ts";
import { type Deleted, type Deletion, findDeletions, isSameNote, keysIn, readPresent } from "./deletions.ts";
import { type Commit, commitsOf, openHistory } from "./history.ts";

/** What these remove has gone on in another form, or was never the user's. */
const REWORKING = /^(?:note|distill|undo|init): |^edit: (?:make a |move to |return to |restore the words)/;
const COMMITS_AT_ONCE = 300;

/** Commits never change, and most files do not, so each is read once and the next key of a search is quick. */
function createCache(): { commits: Map<string, Deletion[]>; files: Map<string, { stamp: string; keys: number[] }> } {
  return { commits: new Map(), files: new Map() };
}

async function presentKeys(memex: Memex): Promise<Set<number>> {
  const [{ files }, present, pace] = [memex.shared(createCache), new Set<number>(), createPacer()];
  for (const { file, stamp } of (await memex.vault.list()).files) {
    try {
      if (files.get(file)?.stamp !== stamp) files.set(file, { stamp, keys: keysIn(memex, readNote(memex, file)) });
    } catch (error) {
      if (!isProblem(error)) throw error;
    }
    for (const key of files.get(file)?.keys ?? []) present.add(key);
    await pace();
  }
  return present;
}

async function* deletions(memex: Memex, job: Job): AsyncGenerator<Deletion> {
  const [repository, known] = [await openHistory(memex, job), memex.shared(createCache).commits];
  const { head, prefix } = repository;
  if (!head) return;
  const uncommitted: Commit = { hash: "", parent: head, time: memex.clock().toISOString(), label: "" };
  yield* (await findDeletions(memex, repository, [uncommitted])).get(uncommitted) ?? [];
  const all = await commitsOf(repository, "--no-merges", "--full-history", head, "--", prefix || ".");
  const commits = all.filter(({ parent, label }) => parent && label !== RENAME_LABEL && !REWORKING.test(label));
  for (let at = 0; at < commits.length; at += COMMITS_AT_ONCE) {
    job.signal.throwIfAborted();
    const batch = commits.slice(at, at + COMMITS_AT_ONCE);
    const unread = batch.filter(({ hash }) => !known.has(hash));
    if (unread.length > 0)
      for (const [{ hash }, found] of await findDeletions(memex, repository, unread)) known.set(hash, found);
    for (const { hash } of batch) yield* known.get(hash) ?? [];
  }
}

/** Newest first, each as it was when it last went. */
export async function listDeleted(
  memex: Memex,
  { query, limit }: { query: string; limit: number },
  job: Job,
): Promise<{ items: Deleted[]; more: boolean }> {
  const [words, items] = [searchForm(query).split(/\s+/), [] as Deleted[]];
  let seen: Set<number> | undefined;
  /** The notes that have had each name: the present one, and those that were deleted, newest first. */
  const namesakes = new Map<string, OrgDocument[]>();
  const isBack = ({ file, text }: Deleted): boolean => {
    const present = memex.vault.stat(file) && readPresent(memex, file);
    const later = namesakes.get(file) ?? (present ? [present.doc] : []);
    const { doc } = parseNote(memex, sourceOf(file, Buffer.from(text)));
    namesakes.set(file, [...later, doc]);
    return later.some((other) => isSameNote(doc, other));
  };
  for await (const { key, ...item } of deletions(memex, job)) {
    seen ??= await presentKeys(memex);
    if (seen.has(key) || isMarksFile(item.file) || (item.kind === "note" && isBack(item))) continue;
    seen.add(key);
    const text = searchForm([item.file, ...item.path, item.text].join("\n"));
    if (!words.every((word) => text.includes(word))) continue;
    if (items.length === limit) return { items, more: true };
    items.push(item);
  }
  return { items, more: false };
}
