// Which calendars there are: the .ics files of the folder, and the subscriptions.
import { posix } from "node:path";
import { groupBy } from "../../base/group-by.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import { pathFilter } from "../../vault/globs.ts";
import { isInside } from "../../vault/paths.ts";
import { sha256 } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import type { Batch } from "./reading.ts";
import { COPIES, readSubscriptions, type Subscription } from "./subscriptions.ts";

export type CalendarSource = { readonly file: string } | Subscription;

export interface SourceBatch extends Batch {
  /** One for each input. */
  readonly sources: readonly CalendarSource[];
}

/** `files` are all the folder's .ics files. */
export function calendarBatches(memex: Memex, files: readonly string[]): SourceBatch[] {
  const { agenda, dir, layout } = memex.settings;
  // MEMEX_AGENDA mostly names Org files, so only what it excludes counts here.
  const isWanted = pathFilter(
    dir,
    agenda.filter((glob) => glob.startsWith("!")),
  );
  const shown = files
    .filter((file) => isWanted(file) && !isInside(file, layout.archive) && !attachedTo(file))
    .flatMap((file) => memex.vault.stat(file) ?? []);
  const folders = Array.from(
    groupBy(shown, ({ file }) => posix.dirname(file)),
    ([folder, own]): SourceBatch => ({
      id: sha256(folder).slice(0, 16),
      stamp: own.map(({ file, stamp }) => `${stamp} ${file}`).join("\n"),
      inputs: own.map(({ file }) => ({ file })),
      sources: own.map(({ file }) => ({ file })),
    }),
  );
  return [...folders, ...readSubscriptions(memex).map((subscription) => batchOf(memex, subscription))];
}

export function batchOf({ vault }: Memex, subscription: Subscription): SourceBatch {
  const { id, hash } = subscription;
  return { id, stamp: `${hash} ${COPIES.file(id).modified(vault)}`, inputs: [{ copy: id }], sources: [subscription] };
}
