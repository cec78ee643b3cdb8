// Finds the writes that an editor removed by saving a buffer that it had read before them.
import * as z from "zod";
import { type Action, categoryOf, type WrittenFile } from "../../base/action.ts";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Memex } from "../../notes/memex.ts";
import { pastActions } from "../../vault/action-log.ts";
import type { Source } from "../../vault/source.ts";
import { StateFile } from "../../vault/state-file.ts";
import { idsIn, Rows } from "./locate.ts";
import { type Direction, keysOf, type Patch, patchesOf } from "./patches.ts";
import { tracesOf } from "./traces.ts";

/** What one action wrote to one file. */
export interface LostWrite {
  readonly key: string;
  readonly action: Action;
  readonly written: WrittenFile;
}

const OFFER_MS = 7 * 24 * 3_600_000;
const MAX_ACTIONS = 500;

const OFFERS = new StateFile(
  "overwritten.json",
  z.object({ told: z.array(z.string()), declined: z.array(z.string()) }),
);
type Answer = "told" | "declined";

/** The keys of the lost writes that the user has been told of, and of those that are not wanted back. */
export function readOffers(memex: Memex): Record<Answer, string[]> {
  return OFFERS.read(memex.vault) ?? { told: [], declined: [] };
}

export function noteOffers(memex: Memex, answer: Answer, lost: readonly LostWrite[]): void {
  const offers = readOffers(memex);
  const keys = [...offers[answer], ...lost.map(({ key }) => key)].slice(-MAX_ACTIONS * 4);
  OFFERS.write(memex.vault, { ...offers, [answer]: keys });
}

/** Whether a line stands in the file, perhaps reworded a little. */
function resembles(file: Rows, key: string): boolean {
  const words = new Set(tokenize(key));
  return file.rows.some((row) => {
    if (row.key.length > key.length * 3 || row.key.length * 3 < key.length) return false;
    return coverage(words, new Set(tokenize(row.key))) >= 0.75;
  });
}

/** Follows one file back through the action log. */
class Trail {
  private readonly source: Source;
  private index: Rows | undefined;
  /** The file's hash as the next newer write found it. */
  private next: string | null;
  /** Something else has saved the file since, and no newer write is known to have survived that. */
  private exposed = false;
  /** What newer writes took out on purpose. It is worked out from `newer` only when it is needed. */
  private readonly taken = new Set<string>();
  private readonly newer: WrittenFile[] = [];

  constructor(source: Source) {
    this.source = source;
    this.next = source.hash;
  }

  /** Call it for each write, newest first. A stale save removes the last writes, so one that stands ends the run. */
  isLost(written: WrittenFile, settled: boolean): boolean {
    this.exposed ||= written.after !== this.next;
    this.next = written.before;
    const fate = this.exposed && !settled ? this.fateOf(written) : "unclear";
    if (fate === "stands") this.exposed = false;
    if (fate !== "lost") this.newer.push(written);
    return fate === "lost";
  }

  private wasTaken(traces: readonly string[]): boolean {
    for (const written of this.newer.splice(0)) {
      const { ids, prose } = tracesOf(written, "removed");
      for (const trace of [...ids, ...prose]) this.taken.add(trace);
    }
    return traces.some((trace) => this.taken.has(trace));
  }

  private fateOf(written: WrittenFile): "stands" | "lost" | "unclear" {
    const { text, bytes, unwritable } = this.source;
    if (!bytes || unwritable || written.after === null) return "unclear";
    const { ids, prose } = tracesOf(written, "added");
    if (this.wasTaken(ids.length > 0 ? ids : prose)) return "unclear";
    const present = new Set(ids.length > 0 ? idsIn(text) : []);
    if (ids.some((id) => present.has(id))) return "stands";
    const file = (this.index ??= new Rows(text));
    const lined = (direction: Direction): Patch[] =>
      patchesOf(written, direction, text).filter(({ from }) => keysOf(from).length > 0);
    const [added, removed] = [lined("undo"), lined("redo")];
    if (added.some((patch) => file.find(patch))) return "stands";
    if (!removed.every((patch) => file.find(patch))) return "unclear";
    if (removed.length > 0 || ids.length > 0) return "lost";
    // Log lines and dates alone are not worth asking about.
    return prose.length === 0 || prose.slice(0, 5).some((key) => resembles(file, key)) ? "unclear" : "lost";
  }
}

function trailOf(memex: Memex, file: string): Trail | null {
  try {
    return new Trail(memex.vault.read(file));
  } catch (error) {
    if (isProblem(error)) return null;
    throw error;
  }
}

/** Leaves out what the user has refiled, which is known by its ID or its source link in another file. */
async function withoutRefiled(memex: Memex, lost: readonly LostWrite[]): Promise<LostWrite[]> {
  const left = new Map(lost.map((write) => [write, tracesOf(write.written, "added").ids]));
  if (![...left.values()].some((ids) => ids.length > 0)) return [...lost];
  const oldest = Math.min(...lost.map(({ action }) => Date.parse(action.time)));
  // A file that has not been saved since the write cannot have received it. The margin is for coarse clocks.
  const since = Math.min(oldest, Date.now()) - 60_000;
  for await (const { file, text } of memex.vault.orgFiles(({ modified }) => modified >= since)) {
    const present = new Set(idsIn(text));
    for (const [write, ids] of left) {
      // What the same action wrote elsewhere, such as the archive's copy, is no trace of a move.
      const own = write.action.files
        .filter((other) => other.file === file)
        .flatMap((other) => tracesOf(other, "added").ids);
      const ownIds = ids.filter((id) => !id.startsWith("["));
      if ((ownIds.length > 0 ? ownIds : ids).some((id) => present.has(id) && !own.includes(id))) left.delete(write);
    }
  }
  return [...left.keys()];
}

/** The recent writes that are gone and have been neither restored nor declined, oldest first. */
export async function findLostWrites(memex: Memex, among?: ReadonlySet<string>): Promise<LostWrite[]> {
  const handled = new Set(readOffers(memex).declined);
  const trails = new Map<string, Trail | null>();
  const lost: LostWrite[] = [];
  const pace = createPacer();
  let seen = 0;
  for (const { action, undone } of pastActions(memex)) {
    if (++seen > MAX_ACTIONS) break;
    // A capture is the user's own words, and may be in no note.
    const hasLapsed = action.kind !== "capture" && memex.clock().getTime() - Date.parse(action.time) > OFFER_MS;
    if (action.kind === "restore") for (const key of action.restores) handled.add(key);
    for (const written of action.files) {
      if (among && !among.has(written.file)) continue;
      if (!trails.has(written.file)) trails.set(written.file, trailOf(memex, written.file));
      const key = `${action.id} ${written.file}`;
      // An entry that is back in the inbox is recognised when it is filed again.
      const refiles = categoryOf(action) === "note" && written.file === memex.settings.layout.inbox;
      const settled =
        undone || hasLapsed || refiles || action.kind === "init" || action.kind === "ledger" || handled.has(key);
      if (trails.get(written.file)?.isLost(written, settled)) lost.push({ key, action, written });
      await pace();
    }
  }
  return withoutRefiled(memex, lost.reverse());
}
