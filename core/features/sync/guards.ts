// What sync refuses to do without being told.
import { dirname, join, relative, resolve, sep } from "node:path";
import { advise } from "../../base/advice.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { DROP_MARKER } from "../../notes/captures/drop-marker.ts";
import type { TreeChange } from "../../services/git/objects.ts";
import { contains } from "../../services/git/remote.ts";
import type { Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { Problem } from "../../base/problem.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";

const MASS_DELETION = 10;
const IF_MEANT = advise("sync-anyway", "If that is meant, run `memex sync --accept`.");
const TO_MERGE = advise("sync-anyway", "To merge the two, run `memex sync --accept`.");

/** The Problems that `sync --accept` goes past. */
export const OVERRIDABLE_CODES: readonly ProblemCode[] = ["mass-deletion", "unrelated", "rewritten", "outward-link"];

/**
 * Refuses `changes` to the commit `from` that delete ten files or more and over half. A moved file is not deleted, nor is
 * one that has left a drop folder for the inbox.
 */
export async function refuseMassDeletion(
  repository: Repository,
  from: string | null,
  changes: readonly TreeChange[],
  source: "here" | "on another device",
): Promise<void> {
  const arrived = new Set(changes.map(({ after }) => after?.oid));
  const gone = changes.filter(({ before, after }) => before && !after && !arrived.has(before.oid));
  if (from === null || gone.length < MASS_DELETION) return;
  const files = splitNul(
    await repository.git(["ls-tree", "-r", "-z", "--name-only", from, "--", repository.prefix || "."]),
  );
  const drops = files.flatMap((file) => (file.endsWith(`/${DROP_MARKER}`) ? file.slice(0, -DROP_MARKER.length) : []));
  const isKept = (file: string): boolean => !drops.some((folder) => file.startsWith(folder));
  const [deleted, total] = [gone.filter(({ path }) => isKept(path)).length, files.filter(isKept).length];
  if (deleted < MASS_DELETION || deleted * 2 <= total) return;
  const otherwise =
    source === "here" ? "Otherwise bring them back; git has them all." : "Otherwise restore them there.";
  throw new Problem("mass-deletion", `${deleted} of ${total} files were deleted ${source}.`, [IF_MEANT, otherwise]);
}

/** `seen` is where the remote branch stood after the last sync, and `theirs` where it stands now. */
export async function refuseRewrite(repository: Repository, seen: string, theirs: string): Promise<void> {
  const { head } = repository;
  if (head === null || head === theirs) return;
  const [here, there] = await Promise.all([contains(repository, head, seen), contains(repository, theirs, seen)]);
  if (here === there || (there && (await contains(repository, theirs, head)))) return;
  const cure = ["Resolve it with git, or merge both histories, which brings back what was dropped.", TO_MERGE];
  throw new Problem(
    "rewritten",
    `The history ${here ? "on the remote" : "here"} has been rewritten since the last sync.`,
    cure,
  );
}

export function unrelatedHistory(): Problem {
  const cure = ["Check that it is the right remote.", TO_MERGE];
  return new Problem("unrelated", "The remote's history is unrelated to this folder's.", cure);
}

/** Whether a place, with its links followed, is in the folder and out of git's own files. */
export function staysInside(dir: string, place: string): boolean {
  return isSafePath(relative(canonicalPath(dir), canonicalPath(place)).replaceAll(sep, "/"));
}

export function linkStaysInside(dir: string, file: string, target: string): boolean {
  return staysInside(dir, resolve(canonicalPath(dirname(join(dir, file))), target));
}

export function outwardLink(file: string): Problem {
  return new Problem(
    "outward-link",
    `The remote has made ${file} a link that leads out of the memex folder.`,
    IF_MEANT,
  );
}

/** `isLink` means that the name itself is to be replaced, wherever it leads now. */
export function refuseEscape(dir: string, file: string, isLink: boolean): void {
  // Windows and macOS have other spellings of `.git`.
  const disguised = /(?:^|[/\\])(?:\.git[. ]*|git~1)(?:$|[/\\:])/i.test(file.replaceAll(/\p{Cf}/gu, ""));
  const place = isLink ? join(dirname(join(dir, file)), ".memex-link") : join(dir, file);
  if (isSafePath(file) && !disguised && staysInside(dir, place)) return;
  const cure = "Remove it from the remote, or remove the link on its path here.";
  throw new Problem(
    "bad-path",
    `The remote has a file, ${file}, that would be written outside the memex folder.`,
    cure,
  );
}
