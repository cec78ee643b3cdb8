// Reading and writing git's objects, in batches. Nothing here touches a branch, the index or the work tree.
import { existsSync, mkdirSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "../../base/problem.ts";
import { isOn, type Repository } from "./repository.ts";
import { splitNul, type GitResult } from "./run.ts";

/** A file in a tree. */
export interface Blob {
  readonly mode: string;
  readonly oid: string;
}

/** Null stands for no file. */
export interface TreeChange {
  readonly path: string;
  readonly before: Blob | null;
  readonly after: Blob | null;
}

export interface NewCommit {
  readonly message: string;
  readonly time: Date;
  readonly changes: readonly Pick<TreeChange, "path" | "after">[];
  /** A second parent. */
  readonly merges?: string;
}

export const FILE_MODE = "100644";
const FEW_COMMITS = 10;

export function isRegular(blob: Blob | null): boolean {
  return blob === null || blob.mode.startsWith("100");
}

export function sameBlob(a: Blob | null, b: Blob | null): boolean {
  return a?.oid === b?.oid && a?.mode === b?.mode;
}

/** A folder inside `.git` for files that only the holder of the commit lock uses. */
export function scratchDir(repository: Repository): string {
  // Making it would otherwise put a `.git` into the mount point of a drive that has just gone.
  if (!existsSync(repository.gitDir)) {
    throw new Problem("no-folder", `The repository ${repository.gitDir} has gone.`, "Connect its drive.");
  }
  const folder = join(repository.gitDir, "memex");
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** A commit, or for null the empty tree, as something to compare with. */
export async function treeish({ git }: Repository, commit: string | null): Promise<string> {
  return commit ?? (await git(["hash-object", "-t", "tree", "--stdin"])).text.trim();
}

/** Reads the output of a diff made with `--raw -z --no-renames`. */
export function parseChanges(result: GitResult): TreeChange[] {
  const rows = splitNul(result);
  const blob = (mode = "", oid = ""): Blob | null => (mode === "000000" ? null : { mode, oid });
  const changes: TreeChange[] = [];
  for (let at = 0; at < rows.length; at += 2) {
    const [oldMode, newMode, oldOid, newOid] = (rows[at] ?? "").slice(1).split(" ");
    changes.push({ path: rows[at + 1] ?? "", before: blob(oldMode, oldOid), after: blob(newMode, newOid) });
  }
  return changes;
}

export async function diffTrees(repository: Repository, from: string | null, to: string): Promise<TreeChange[]> {
  const base = await treeish(repository, from);
  return parseChanges(await repository.git(["diff-tree", "-r", "--raw", "-z", "--no-renames", base, to, "--"]));
}

/** The paths whose bytes git changes between the folder and the repository: line endings, encryption, LFS. */
export async function convertedPaths(repository: Repository, paths: readonly string[]): Promise<Set<string>> {
  if (isOn(repository, "core.autocrlf", false)) return new Set(paths);
  const attributes = ["filter", "text", "eol", "crlf", "ident", "working-tree-encoding"];
  const input = paths.map((path) => `${path}\0`).join("");
  const rows = splitNul(await repository.git(["check-attr", "-z", "--stdin", ...attributes], { input }));
  return new Set(rows.filter((_, at) => at % 3 === 0 && !["unspecified", "unset"].includes(rows[at + 2] ?? "")));
}

/** Stores files' contents as `git add` would, and returns their ids in order. `known` is from `convertedPaths`. */
export async function writeBlobs(
  repository: Repository,
  files: readonly { path: string; bytes: Buffer }[],
  known?: ReadonlySet<string>,
): Promise<string[]> {
  if (files.length === 0) return [];
  const { git } = repository;
  const converted = known ?? (await convertedPaths(repository, [...new Set(files.map(({ path }) => path))]));
  const folder = join(scratchDir(repository), "blobs");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    let input = "";
    for (const [at, { path, bytes }] of files.entries()) {
      if (converted.has(path)) continue;
      await writeFile(join(folder, String(at)), bytes);
      input += `${quoted(join(folder, String(at)))}\n`;
    }
    const plain = (await git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input })).text.split("\n");
    const oids: string[] = [];
    for (const { path, bytes } of files) {
      const own =
        converted.has(path) && (await git(["hash-object", "-w", "--stdin", `--path=${path}`], { input: bytes }));
      oids.push(own ? own.text.trim() : (plain.shift() ?? ""));
    }
    return oids;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Files' contents as `git checkout` would write them, in order. */
export async function readBlobs(
  repository: Repository,
  files: readonly { path: string; oid: string }[],
): Promise<Buffer[]> {
  if (files.length === 0) return [];
  const { git } = repository;
  const [converted, { bytes }] = await Promise.all([
    convertedPaths(repository, [...new Set(files.map(({ path }) => path))]),
    git(["cat-file", "--batch"], { input: files.map(({ oid }) => `${oid}\n`).join("") }),
  ]);
  const contents: Buffer[] = [];
  let at = 0;
  for (const { path, oid } of files) {
    const start = bytes.indexOf(10, at) + 1;
    const size = Number(bytes.toString("latin1", at, start).split(" ")[2]);
    if (Number.isNaN(size))
      throw new Problem("git", `The repository has lost a version of ${path}.`, "Run `git fsck`.");
    at = start + size + 1;
    const own = converted.has(path) && (await git(["cat-file", "--filters", `--path=${path}`, oid]));
    contents.push(own ? own.bytes : bytes.subarray(start, start + size));
  }
  return contents;
}

function quoted(path: string): string {
  return `"${path.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

function signature(identity: string, time: Date): string {
  const minutes = Math.abs(time.getTimezoneOffset());
  const zone = String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, "0");
  return `${identity} ${Math.floor(time.getTime() / 1000)} ${time.getTimezoneOffset() > 0 ? "-" : "+"}${zone}`;
}

/** Stores a chain of commits on top of the repository's head, with one process, and returns the last. */
export async function writeCommits(repository: Repository, commits: readonly NewCommit[]): Promise<string> {
  const lines = commits.flatMap(({ message, time, changes, merges }, at) => {
    const text = `${message.replaceAll("\0", "")}\n`;
    // Deletions go first, for a file that has become a folder.
    const ordered = changes.toSorted((a, b) => Number(a.after !== null) - Number(b.after !== null));
    return [
      "commit refs/memex/draft",
      `mark :${at + 1}`,
      `committer ${signature(repository.identity, time)}`,
      `data ${Buffer.byteLength(text)}\n${text}`,
      ...(at === 0 && repository.head ? [`from ${repository.head}`] : []),
      ...(merges ? [`merge ${merges}`] : []),
      ...ordered.map(({ path, after }) => `${after ? `M ${after.mode} ${after.oid}` : "D"} ${quoted(path)}`),
      "",
    ];
  });
  // Resetting the draft ref means that it is never written.
  const input = [...lines, `get-mark :${commits.length}`, "reset refs/memex/draft", "", "done", ""].join("\n");
  // A small pack is unpacked at once, so time spent on compressing it is lost.
  const args = ["-c", `pack.compression=${commits.length > FEW_COMMITS ? 1 : 0}`, "fast-import", "--quiet", "--done"];
  return (await repository.git(args, { input })).text.trim();
}
