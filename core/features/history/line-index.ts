// Finds where a patch belongs in a file that has been edited since.
import { type Line, linesIn } from "../../formats/org/lines.ts";
import { keysOf, levelOf, lineKey, type Patch } from "./patches.ts";

export interface IndexedLine extends Line {
  readonly key: string;
  /** 0 unless it is a headline. */
  readonly level: number;
}

/** An entry's own ID, or a link to one. */
const MARK = /(?::ID:\s+|\[\[id:)[\w-]{8,}/gi;
/** Many entries share these, so one that stands alone in a file may still be another entry's. */
const DRAWER_LINE = /^:(?!ID:)[^\s:]+:(?: |$)/i;

/** The IDs and ID links in a text. They follow a line wherever it is moved and however it is reworded. */
export function idsIn(text: string): string[] {
  return (text.match(MARK) ?? []).map(lineKey);
}

/** A file's lines that are not blank. A place is an index among them. */
export class LineIndex {
  readonly text: string;
  readonly rows: readonly IndexedLine[];
  private readonly places = new Map<string, number[]>();

  constructor(text: string) {
    const rows: IndexedLine[] = [];
    for (const line of linesIn(text, text.startsWith("\uFEFF") ? 1 : 0)) {
      const key = lineKey(line.text);
      if (!key) continue;
      const known = this.places.get(key);
      if (known) known.push(rows.length);
      else this.places.set(key, [rows.length]);
      rows.push({ ...line, key, level: levelOf(line.text) });
    }
    this.text = text;
    this.rows = rows;
  }

  placesOf(key: string): readonly number[] {
    return this.places.get(key) ?? [];
  }

  /** The places of a patch's `from` lines; null if they have changed, or cannot be told from others like them. */
  find(patch: Patch): number[] | null {
    const keys = keysOf(patch.from);
    const spread = keysOf(patch.to).length === 0;
    const found = this.placesOf(keys[0] ?? "")
      .map((start) => this.matchAt(start, keys, spread))
      .filter((match) => match !== null);
    const around = [...patch.lead, ...patch.trail];
    const twins = keys.every((key) => around.includes(key)) ? around.filter((key) => key === keys[0]).length : 0;
    if (found.length <= twins) return null;
    const others = (context: readonly string[]): string[] => context.filter((key) => !keys.includes(key));
    const [above, below] = [this.anchor(others(patch.lead)), this.anchor(others(patch.trail))];
    const scored = found
      .map((match) => ({ match, first: match[0] ?? 0, last: match.at(-1) ?? 0 }))
      .filter(({ first, last }) => first > (above?.place ?? -1) && last < (below?.place ?? Infinity))
      .map(({ match, first, last }) => ({
        match,
        score: this.fit(patch.lead, first - 1, -1) + this.fit(patch.trail, last + 1, 1),
      }))
      .sort((a, b) => b.score - a.score);
    const [best, second] = scored;
    if (best && (!second || best.score > second.score)) return best.match;
    // The lines are no longer between their neighbours, so they were moved, or these are only their twins.
    const [only] = found;
    if (!only || found.length > 1) return null;
    const reordered = above !== null && below !== null && above.place > below.place;
    return reordered || idsIn(keys.join("\n")).length > 0 ? only : null;
  }

  /** The place before which a patch that only adds should go; null if what it belongs to is gone. */
  findGap(patch: Patch): number | null {
    const level = levelOf(patch.to.find((line) => line.trim()) ?? "");
    const owns = (key: string): boolean => levelOf(key) > 0 && (level === 0 || levelOf(key) < level);
    const ends = (key: string): boolean => levelOf(key) > 0 && (level === 0 || levelOf(key) <= level);
    // Only lines under the same parent say where the new ones belong.
    const parent = patch.lead.findIndex(owns);
    const above = this.anchor(parent < 0 ? patch.lead : patch.lead.slice(0, parent + 1));
    const next = patch.trail.findIndex((key) => (level === 0 ? ends(key) : owns(key)));
    const below = this.anchor(next < 0 ? patch.trail : patch.trail.slice(0, next));
    const fromAbove = above && this.follow(patch.lead.slice(0, above.index).reverse(), above.place, 1) + 1;
    const fromBelow = below && this.follow(patch.trail.slice(0, below.index).reverse(), below.place, -1);
    let place = patch.lead.length === 0 ? 0 : (fromAbove ?? fromBelow ?? this.bestFit(patch));
    if (place === null) return level === 1 ? this.rows.length : null;
    // Lines that were added to the entry or item above stay with it.
    const indent = patch.to.find((line) => line.trim())?.search(/\S/) ?? 0;
    const stays = (row: IndexedLine): boolean =>
      row.key !== patch.trail[0] && (level > 0 ? row.level === 0 || row.level > level : row.text.search(/\S/) > indent);
    for (let row = this.rows[place]; row && stays(row); row = this.rows[place]) place++;
    return place;
  }

  /** With `spread`, other lines of the same entry may stand between them, though not inside a block. */
  private matchAt(start: number, keys: readonly string[], spread: boolean): number[] | null {
    const match: number[] = [];
    let inBlock = false;
    for (let at = start; match.length < keys.length; at++) {
      const row = this.rows[at];
      if (row && row.key === keys[match.length]) match.push(at);
      else if (!row || !spread || inBlock || row.level > 0) return null;
      inBlock = inBlock ? !/^#\+end_/i.test(row.key) : /^#\+begin_/i.test(row.key) && match.at(-1) === at;
    }
    return match;
  }

  /** The nearest line of a context that stands in the file just once. */
  private anchor(context: readonly string[]): { index: number; place: number } | null {
    for (const [index, key] of context.entries()) {
      const [place, ...others] = this.placesOf(key);
      const repeated = context.lastIndexOf(key) !== context.indexOf(key);
      if (place !== undefined && others.length === 0 && !repeated && !DRAWER_LINE.test(key)) return { index, place };
    }
    return null;
  }

  /** Walks from a place over those of some lines that still follow it closely. Returns the last one's place. */
  private follow(keys: readonly string[], from: number, step: 1 | -1): number {
    let place = from;
    for (const key of keys) {
      for (let ahead = 1; ahead <= keys.length + 4; ahead++) {
        const row = this.rows[place + ahead * step];
        if (row?.key === key) place += ahead * step;
        if (!row || row.key === key || row.level > 0) break;
      }
    }
    return place;
  }

  /** How well a context fits, going outwards from a place. A rare line counts for more than `:END:`. */
  private fit(context: readonly string[], from: number, step: 1 | -1): number {
    let score = 0;
    for (const [index, key] of context.entries()) {
      if (this.rows[from + index * step]?.key !== key) break;
      score += 1 / this.placesOf(key).length;
    }
    return score;
  }

  /** For a context in which every line has a twin: the one place that has all of it. */
  private bestFit({ lead }: Patch): number | null {
    // The farthest line may have been cut short.
    const keys = lead.length > 1 ? lead.slice(0, -1) : lead;
    const fits = this.placesOf(keys[0] ?? "").filter((at) => keys.every((key, up) => this.rows[at - up]?.key === key));
    return fits.length === 1 ? (fits[0] ?? 0) + 1 : null;
  }
}
