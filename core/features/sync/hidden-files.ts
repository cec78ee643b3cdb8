// What a plain look at the folder's changes passes over: other repositories inside it, and files in dot-folders.
import { posix } from "node:path";
import { limitedTo } from "../../services/git/index-file.ts";
import type { Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { isIgnoredName } from "../../vault/listing.ts";
import { isInside } from "../../vault/paths.ts";

const DOTTED = String.raw`([^]]*/)?\.[^]./][^]]*`;

function isInDotFolder(file: string): boolean {
  return file.split("/").slice(0, -1).some(isIgnoredName);
}

/** Of some untracked files, those in a dot-folder that a note links to, or that lie in an entry's attachment folder. */
export async function linkedAmong(repository: Repository, untracked: readonly string[]): Promise<Set<string>> {
  const hidden = untracked.filter((file) => isInDotFolder(file) && !file.endsWith("/"));
  if (hidden.length === 0) return new Set();
  const patterns = ["-e", `:(ATTACH_)?DIR: +${DOTTED}`, "-e", String.raw`\[\[(file:|\.\.?/)${DOTTED}`];
  const options = [
    "--untracked",
    "--full-name",
    "--no-color",
    "--no-line-number",
    "--no-column",
    "-z",
    "-I",
    "-o",
    "-E",
  ];
  const { text } = await repository.git(["grep", ...options, ...patterns, ...limitedTo(repository, null)], {
    expect: [0, 1],
  });
  const [files, folders] = [new Set<string>(), new Set<string>()];
  for (const [from = "", found = ""] of text.split("\n").map((row) => row.split("\0"))) {
    const path = found.replace(/^(?::\w+: +|\[\[(?:file:)?)/, "").replace(/::.*|\/?\s*$/, "");
    (found.startsWith(":") ? folders : files).add(
      posix.join(posix.dirname(from.slice(repository.prefix.length)), path),
    );
  }
  return new Set(hidden.filter((file) => files.has(file) || [...folders].some((folder) => isInside(file, folder))));
}

/** Says of each repository inside the folder that has work in it that sync does not carry. */
export async function otherRepositories(repository: Repository, untracked: readonly string[]): Promise<string[]> {
  const { git, prefix } = repository;
  const nested = untracked.filter((file) => file.endsWith("/") && !isInDotFolder(file));
  const links = splitNul(await git(["ls-files", "--stage", "-z", ...limitedTo(repository, null)])).flatMap((row) =>
    row.startsWith("160000 ") ? row.slice(row.indexOf("\t") + 1) : [],
  );
  const status = [
    "--no-optional-locks",
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=normal",
    "--ignore-submodules=none",
  ];
  const edited = links.length > 0 ? splitNul(await git([...status, ...limitedTo(repository, links)])) : [];
  return [
    ...edited.map(
      (row) => `${row.slice(3 + prefix.length)}/ is a submodule with changes, which you must commit and push there`,
    ),
    ...nested.map(
      (folder) => `${folder} is a repository of its own (sync it there and list it in .gitignore, or remove its .git)`,
    ),
  ];
}
