// Finds the writes that an editor removed by saving a buffer that it had read before them.
import * as z from "zod";
import { type Action, categoryOf, type WrittenFile } from "../../base/action.ts";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Memex } from "../../notes/memex.ts";
import { type PastAction, readOpenAction } from "../../vault/action-log.ts";
import type { Source } from "../../vault/source.ts";
import { StateFile } from "../../vault/state-file.ts";
import { idsIn, LineIndex } from "./line-index.ts";
import { type Direction, keysOf, type Patch, patchesOf } from "./patches.ts";
import { netChanges } from "./net-changes.ts";

/** What one action wrote to one file. */
export interface LostWrite {
  readonly key: string;
  readonly action: Action;
  readonly written: WrittenFile;
}

/** How long a change is offered back, unless it was the only copy of a capture. */
const OFFER_MS = 7 * 24 * 3_600_000;
const MAX_ANSWERS = 2000;

const OFFERS = new StateFile(
  "overwritten.json",
  z.object({ told: z.array(z.string()), declined: z.array(z.string()) }),
);
/**
 * Spares each search the whole action log. Every row up to the byte offset `checked` has been looked at, and of those
 * only the rows that end at the offsets in `watched` hold a capture that is lost, or is still in the inbox.
 */
const PROGRESS = new StateFile(
  "overwritten-search.json",
  z.object({ checked: z.number(), watched: z.array(z.number()) }),
  { bestEffort: true },
);
type Answer = "told" | "declined";

/** The keys of the lost writes that the user has been told of, and of those that are not wanted back. */
export function readOffers(memex: Memex): Record<Answer, string[]> {
  return OFFERS.read(memex.vault) ?? { told: [], declined: [] };
}

export function recordOffers(memex: Memex, answer: Answer, lost: readonly LostWrite[]): void {
  const offers = readOffers(memex);
  const keys = [...offers[answer], ...lost.map(({ key }) => key)].slice(-MAX_ANSWERS);
  OFFERS.write(memex.vault, { ...offers, [answer]: keys });
}

/** Whether a line stands in the file, perhaps reworded a little. */
function resembles(file: LineIndex, key: string): boolean {
  const words = new Set(tokenize(key));
  return file.rows.some((row) => {
    if (row.key.length > key.length * 3 || row.key.length * 3 < key.length) return false;
    return coverage(words, new Set(tokenize(row.key))) >= 0.75;
  });
}

/** Follows one file back through the action log. */
class Trail {
  private readonly source: Source;
  private index: LineIndex | undefined;
  private ids: Set<string> | undefined;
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
  isLost(written: WrittenFile, settled: boolean, isLanding: boolean): boolean {
    this.exposed ||= written.after !== this.next;
    this.next = written.before;
    const fate = this.exposed && !settled ? this.fateOf(written, isLanding) : "unclear";
    if (fate === "stands") this.exposed = false;
    if (fate !== "lost") this.newer.push(written);
    return fate === "lost";
  }

  /** Whether an entry that the write added is in the file, or the file cannot tell. */
  mayHold(written: WrittenFile): boolean {
    this.ids ??= new Set(idsIn(this.source.text));
    return !this.source.bytes?.length || netChanges(written, "added").ids.some((id) => this.ids?.has(id));
  }

  private wasTaken(traces: readonly string[]): boolean {
    for (const written of this.newer.splice(0)) {
      const { ids, prose } = netChanges(written, "removed");
      for (const trace of [...ids, ...prose]) this.taken.add(trace);
    }
    return traces.some((trace) => this.taken.has(trace));
  }

  private fateOf(written: WrittenFile, isLanding: boolean): "stands" | "lost" | "unclear" {
    const { text, bytes, unwritable } = this.source;
    if (!bytes || unwritable || written.after === null) return "unclear";
    const { ids: all, prose } = netChanges(written, "added");
    // Of captures that reached the inbox together, some may have been filed since, and the rest lost.
    const ids = isLanding ? all.filter((id) => !this.wasTaken([id])) : all;
    if (ids.length === 0 && all.length > 0) return "unclear";
    if (this.wasTaken(ids.length > 0 ? ids : prose)) return "unclear";
    if (ids.some((id) => (this.ids ??= new Set(idsIn(text))).has(id))) return "stands";
    const file = (this.index ??= new LineIndex(text));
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
  // What the user is removing in Memex's own editor is not in the log yet, and is no stale save.
  if (readOpenAction(memex.actionLog)?.action.files.some((written) => written.file === file)) return null;
  try {
    return new Trail(memex.vault.read(file));
  } catch (error) {
    if (isProblem(error)) return null;
    throw error;
  }
}

/** Leaves out what the user has refiled, which is known by its ID or its source link in another file. */
async function withoutRefiled(memex: Memex, lost: readonly LostWrite[]): Promise<LostWrite[]> {
  const left = new Map(lost.map((write) => [write, netChanges(write.written, "added").ids]));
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
        .flatMap((other) => netChanges(other, "added").ids);
      const ownIds = ids.filter((id) => !id.startsWith("["));
      const sought = ownIds.length > 0 ? ownIds : ids;
      const missing = sought.filter((id) => !present.has(id) || own.includes(id));
      if (missing.length === sought.length) continue;
      // Captures that landed together are refiled one by one.
      if (write.action.kind === "capture" && missing.length > 0) left.set(write, missing);
      else left.delete(write);
    }
  }
  return [...left.keys()];
}

/** Whether a write may hold the only copy of what the user typed. A fact's capture is in the archive too. */
function holdsCapture({ settings: { layout } }: Memex, action: Action, { file }: WrittenFile): boolean {
  if (action.kind === "filing") return action.movedTo === file && action.filed.some((row) => row.file === file);
  return action.kind === "capture" || action.kind === "restore" || (action.kind === "undo" && file === layout.inbox);
}

function hasLapsed(memex: Memex, action: Action): boolean {
  return memex.clock().getTime() - Date.parse(action.time) > OFFER_MS;
}

/** Newest first: the actions that are recent or have not been looked at, and then the older ones that are watched. */
function* actionsToCheck(memex: Memex): Generator<PastAction & { end: number }> {
  const { checked, watched } = PROGRESS.read(memex.vault) ?? { checked: 0, watched: [] };
  const undoneIds = new Set<string>();
  // A log that is shorter than what was checked has been replaced.
  const floor = checked <= memex.actionLog.size() ? checked : 0;
  let older = 0;
  for (const { row: action, end } of memex.actionLog.newestFirst()) {
    const undone = undoneIds.has(action.id);
    if (end <= floor && hasLapsed(memex, action)) {
      older = end;
      break;
    }
    if (action.kind === "undo" && !undone) for (const id of action.undoes) undoneIds.add(id);
    yield { action, undone, end };
  }
  for (const end of watched.filter((offset) => offset <= older)) {
    const [logged] = memex.actionLog.newestFirst(0, end);
    if (logged) yield { action: logged.row, undone: undoneIds.has(logged.row.id), end };
  }
}

/** The writes that are gone and have been neither restored nor declined, oldest first. */
export async function findLostWrites(memex: Memex, among?: ReadonlySet<string>): Promise<LostWrite[]> {
  const { inbox } = memex.settings.layout;
  const handled = new Set(readOffers(memex).declined);
  const trails = new Map<string, Trail | null>();
  const [found, atRisk] = [new Map<LostWrite, number | null>(), [] as number[]];
  const pace = createPacer();
  const checked = memex.actionLog.size();
  for (const { action, undone, end } of actionsToCheck(memex)) {
    if (action.kind === "restore") for (const key of action.restores) handled.add(key);
    for (const written of action.files) {
      if (among && !among.has(written.file)) continue;
      if (!trails.has(written.file)) trails.set(written.file, trailOf(memex, written.file));
      const [key, trail] = [`${action.id} ${written.file}`, trails.get(written.file)];
      const isCapture = holdsCapture(memex, action, written);
      // An entry that is back in the inbox is recognised when it is filed again.
      const refiles = categoryOf(action) === "note" && written.file === inbox;
      const isRoutine = refiles || action.kind === "init" || action.kind === "ledger" || action.kind === "migration";
      const settled = undone || isRoutine || handled.has(key) || (!isCapture && hasLapsed(memex, action));
      if (trail?.isLost(written, settled, action.kind === "capture")) {
        found.set({ key, action, written }, isCapture ? end : null);
      } else if (isCapture && !settled && (!trail || (written.file === inbox && trail.mayHold(written)))) {
        atRisk.push(end);
      }
    }
    await pace();
  }
  const lost = await withoutRefiled(memex, [...found.keys()].reverse());
  const watched = [...new Set([...atRisk, ...lost.flatMap((write) => found.get(write) ?? [])])].sort((a, b) => b - a);
  if (!among) PROGRESS.write(memex.vault, { checked, watched });
  return lost;
}
