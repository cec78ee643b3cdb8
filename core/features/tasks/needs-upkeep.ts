// Most files with tasks are as upkeep last saw them, and need not be read to learn that.
import { Digests } from "../../notes/digests.ts";
import type { Memex } from "../../notes/memex.ts";
import { duePromotions } from "../../notes/tasks/promotion.ts";
import { type TaskSnapshots, snapshotOf } from "./snapshots.ts";

/** The file's sightings as JSON; false if a promotion is due in it. */
export function upkeepSignature({ vault, settings }: Memex, file: string): string | false {
  const { doc } = vault.org(file);
  return duePromotions(doc, settings.sequential).length === 0 && JSON.stringify(snapshotOf(doc));
}

function standings(memex: Memex): Digests<string | false> {
  return new Digests(memex, "standing", (file) => upkeepSignature(memex, file));
}

/** Those of the files in which there may be something to log or promote. */
export async function filesNeedingUpkeep(
  memex: Memex,
  files: readonly string[],
  seen: TaskSnapshots,
): Promise<string[]> {
  const now = await memex.shared(standings).all(files.flatMap((file) => memex.vault.stat(file) ?? []));
  return files.filter((file) => now.get(file) !== JSON.stringify(seen[file] ?? {}));
}
