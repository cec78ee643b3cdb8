// A pin records what a target was, so that it is found again after edits elsewhere and refused after edits to itself.
import type { Span } from "../../formats/org/document.ts";
import { type OrgSource, sha256 } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import { isEntry, type Target, type TargetKind, targetsIn } from "./target.ts";

/** What must not change: all of a target, an entry without its children, or only the lines that hold its words. */
export const EXTENTS = ["all", "entry", "own"] as const;
export type Extent = (typeof EXTENTS)[number];

export interface Pin {
  readonly file: string;
  readonly kind: TargetKind;
  readonly path: readonly string[];
  readonly extent: Extent;
  /** A hash of the extent, white space aside. The lines themselves are not kept. */
  readonly shown: string;
  /** How many targets under that path read the same, and which of them it is. */
  readonly twins: number;
  readonly index: number;
  /** No target under any other path reads the same. */
  readonly alone: boolean;
}

export function extentOf(target: Target, extent: Extent): Span {
  const { start, end } = (extent === "own" && target.own) || target;
  return { start, end: extent === "entry" && isEntry(target) ? target.headline.end : end };
}

/** Without the white space that Orgzly changes on every save. */
function hashOf(target: Target, extent: Extent): string {
  const { start, end } = extentOf(target, extent);
  return sha256(target.source.doc.text.slice(start, end).replaceAll(/\s+/g, " ").trim());
}

const hashed = new WeakMap<OrgSource["doc"], Map<string, Map<string, Target[]>>>();

/** The targets that read as a pin says. A file is hashed once, however many of its targets are pinned. */
function lookalikes(memex: Memex, source: OrgSource, pin: Pick<Pin, "kind" | "extent" | "shown">): Target[] {
  const tables = hashed.get(source.doc) ?? new Map<string, Map<string, Target[]>>();
  hashed.set(source.doc, tables);
  const name = `${pin.kind} ${pin.extent}`;
  let table = tables.get(name);
  if (!table) {
    tables.set(name, (table = new Map<string, Target[]>()));
    for (const target of targetsIn(memex, source).filter(({ kind }) => kind === pin.kind)) {
      const hash = hashOf(target, pin.extent);
      if (!table.get(hash)?.push(target)) table.set(hash, [target]);
    }
  }
  return table.get(pin.shown) ?? [];
}

function underPath(targets: readonly Target[], wanted: readonly string[]): Target[] {
  return targets.filter(({ path }) => path.length === wanted.length && path.every((title, at) => title === wanted[at]));
}

export function pinOf(memex: Memex, target: Target, extent: Extent = "all"): Pin {
  const { source, kind, path } = target;
  const shown = hashOf(target, extent);
  const alike = lookalikes(memex, source, { kind, extent, shown });
  const twins = underPath(alike, path);
  const index = twins.findIndex(({ start }) => start === target.start);
  return { file: source.file, kind, path, extent, shown, twins: twins.length, index, alone: alike.length === 1 };
}

/** The target in another reading of its file; undefined if it has changed, or might be mistaken for another. */
export function findPinned(memex: Memex, source: OrgSource, pin: Pin): Target | undefined {
  const alike = lookalikes(memex, source, pin);
  const twins = underPath(alike, pin.path);
  if (twins.length === pin.twins) return twins[pin.index];
  // Its section was renamed, or it was moved within the file.
  return pin.alone && alike.length === 1 ? alike[0] : undefined;
}
