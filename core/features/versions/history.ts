// A note's earlier versions, from git. They are for the owner only: what was private then cannot be told now.
import { hidesPrivate, type Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { RENAME_LABEL } from "../../notes/operations/rename-file.ts";
import { namedNote } from "../../notes/targets/named-note.ts";
import { readBlobs } from "../../services/git/objects.ts";
import { findRepository, type Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { type Source, sourceOf } from "../../vault/source.ts";

export interface Version {
  /** The start of its commit's hash. */
  id: string;
  /** ISO 8601. */
  time: string;
  /** The commit's subject. */
  label: string;
  /** The name that the note had then. */
  file: string;
}

export interface StoredVersion extends Version {
  readonly oid: string;
}

export interface Commit {
  readonly hash: string;
  readonly parent: string;
  readonly time: string;
  readonly label: string;
}

export const SHORT_HASH = 10;

export async function openHistory(memex: Memex, job: Job): Promise<Repository> {
  if (hidesPrivate(job))
    throw new Problem("refused", "Only the owner can see earlier versions.", "Read the note instead.");
  // The app commits an action a moment after it has written it.
  await memex.commit();
  const repository = await findRepository(memex.settings);
  if (repository) return repository;
  const cure = "Run `git init` in it, and Memex keeps versions from then on.";
  throw new Problem("no-repository", "The memex folder is in no git repository, so it has no history.", cure);
}

/** Newest first. */
export async function commitsOf({ git }: Repository, ...selection: readonly string[]): Promise<Commit[]> {
  const format = ["-z", "--format=%H %at %P%n%s", "--no-show-signature", "--no-follow"];
  return splitNul(await git(["log", ...format, ...selection])).map((row) => {
    const [head = "", label = ""] = row.split("\n");
    const [hash = "", seconds, parent = ""] = head.split(" ");
    return { hash, parent, label, time: new Date(Number(seconds) * 1000).toISOString() };
  });
}

/** The file's blob in each of some commits; null where it was not there. */
export async function blobsOf(
  { git, prefix }: Repository,
  file: string,
  commits: string[],
): Promise<(string | null)[]> {
  const input = commits.map((commit) => `${commit}:${prefix}${file}\n`).join("");
  const rows = (await git(["cat-file", "--batch-check"], { input })).text.split("\n");
  return commits.map((_, at) => /^([\da-f]+) blob /.exec(rows[at] ?? "")?.[1] ?? null);
}

export async function readVersions(
  repository: Repository,
  versions: readonly Pick<StoredVersion, "file" | "oid">[],
): Promise<Source[]> {
  const blobs = versions.map(({ file, oid }) => ({ path: repository.prefix + file, oid }));
  return (await readBlobs(repository, blobs)).map((bytes, at) => sourceOf(versions[at]!.file, bytes));
}

/** The name that a file had before a commit, if that renamed it. */
async function nameBefore({ git, prefix }: Repository, commit: Commit, file: string): Promise<string | null> {
  if (!commit.parent) return null;
  const diff = ["diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=RD", commit.parent, commit.hash];
  const fields = splitNul(await git(diff));
  const deleted: string[] = [];
  for (let at = 0; at < fields.length; at += fields[at] === "D" ? 2 : 3) {
    if (fields[at] === "D") deleted.push(fields[at + 1]!);
    else if (fields[at + 2] === prefix + file && fields[at + 1]!.startsWith(prefix))
      return fields[at + 1]!.slice(prefix.length);
  }
  // A short note with a new title is too unlike itself for git to see that it was renamed.
  return commit.label.endsWith(RENAME_LABEL) && deleted.length === 1 ? deleted[0]!.slice(prefix.length) : null;
}

/** Newest first, through renames. */
export async function versionsOf(repository: Repository, file: string, limit = Infinity): Promise<StoredVersion[]> {
  const versions: StoredVersion[] = [];
  let next: { tip: string; name: string } | null = repository.head ? { tip: repository.head, name: file } : null;
  while (next && versions.length < limit) {
    const { tip, name }: { tip: string; name: string } = next;
    const commits = await commitsOf(repository, tip, "--", repository.prefix + name);
    const oids = await blobsOf(
      repository,
      name,
      commits.map(({ hash }) => hash),
    );
    next = null;
    for (const [at, commit] of commits.entries()) {
      const oid = oids[at];
      if (!oid) continue;
      const version = { id: commit.hash.slice(0, SHORT_HASH), time: commit.time, label: commit.label, file: name, oid };
      // Of commits in a row that hold the same text, the oldest made it.
      if (versions.at(-1)?.oid === oid) versions.pop();
      versions.push(version);
      const earlier = oids[at + 1] ? null : await nameBefore(repository, commit, name);
      if (!earlier) continue;
      next = { tip: commit.parent, name: earlier };
      break;
    }
  }
  return versions.slice(0, limit);
}

export async function listVersions(
  memex: Memex,
  { file, limit }: { file: string; limit: number },
  job: Job,
): Promise<{ versions: Version[]; more: boolean }> {
  const found = await versionsOf(await openHistory(memex, job), namedNote(memex, file), limit + 1);
  return { versions: found.slice(0, limit).map(({ oid: _oid, ...version }) => version), more: found.length > limit };
}

/** A note's versions, and the place among them of the one whose ID starts so. */
export async function findVersion(
  memex: Memex,
  file: string,
  id: string,
  job: Job,
): Promise<{ repository: Repository; versions: StoredVersion[]; at: number }> {
  const repository = await openHistory(memex, job);
  const versions = await versionsOf(repository, file);
  const at = versions.findIndex((version) => version.id.startsWith(id.slice(0, SHORT_HASH).toLowerCase()));
  if (at >= 0) return { repository, versions, at };
  throw new Problem("not-found", `${file} has no version ${id}.`, "List its versions with `memex history`.");
}
