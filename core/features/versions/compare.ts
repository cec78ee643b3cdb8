// What one version of a note changed, or how it differs from the note as it is now.
import type { Job } from "../../base/job.ts";
import { lineSplices } from "../../formats/merge/difference.ts";
import { toLf } from "../../formats/org/lines.ts";
import type { Memex } from "../../notes/memex.ts";
import { namedNote } from "../../notes/targets/named-note.ts";
import type { Source } from "../../vault/source.ts";
import { findVersion, readVersions, type Version } from "./history.ts";

export interface Comparison extends Version {
  /** The version, the one before it, and the note as it is now, each with LF endings. */
  text: string;
  previous: string;
  current: string;
  /** From `previous` to `text`, or with `now` from `current` to `text`: what restoring it would change. */
  changes: { line: number; removed: string; added: string }[];
}

function plain(source: Source | undefined): string {
  return toLf(source?.text ?? "").replace(/^\uFEFF/, "");
}

function changesBetween(before: string, after: string): Comparison["changes"] {
  let [line, reached] = [1, 0];
  return lineSplices(before, after, "\n").map(({ start, end, text }) => {
    line += before.slice(reached, start).split("\n").length - 1;
    reached = start;
    return { line, removed: before.slice(start, end), added: text };
  });
}

export async function compareVersion(
  memex: Memex,
  { file: given, version, now }: { file: string; version: string; now: boolean },
  job: Job,
): Promise<Comparison> {
  const file = namedNote(memex, given);
  const { repository, versions, at } = await findVersion(memex, file, version, job);
  const [own, before] = await readVersions(repository, versions.slice(at, at + 2));
  const [text, previous, current] = [plain(own), plain(before), plain(memex.vault.read(file))];
  const { oid: _oid, ...found } = versions[at]!;
  return { ...found, text, previous, current, changes: changesBetween(now ? current : previous, text) };
}
