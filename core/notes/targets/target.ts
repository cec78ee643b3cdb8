// The parts of a file that can be removed, moved or reworded.
import { markdownLines } from "../../formats/markdown/lines.ts";
import { bodyLines } from "../../formats/org/body.ts";
import { ancestors, type Headline, lineAt, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { blocksIn } from "../../formats/org/items.ts";
import { type Line, linesIn, toLf } from "../../formats/org/lines.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { isInside } from "../../vault/paths.ts";
import type { OrgSource, Source } from "../../vault/source.ts";
import { isLog } from "../logs.ts";
import type { Memex } from "../memex.ts";

/** A `fact` is a list item, `text` a paragraph, an `entry` or `section` a subtree, and a `note` a whole file. */
export const TARGET_KINDS = ["fact", "text", "entry", "section", "note"] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

/** The span is all that goes with it: an item's sub-items, a headline's subtree. */
export interface Target extends Span {
  /** The reading of its file that it was found in. */
  readonly source: OrgSource;
  readonly kind: TargetKind;
  /** The lines that rewording rewrites. Null where there are none: a block, a table, a note with no title. */
  readonly own: Span | null;
  /** The headline that it is, or stands under. */
  readonly headline: Headline | null;
  /** The titles above it, outermost first. */
  readonly path: readonly string[];
}

export interface EntryTarget extends Target {
  readonly kind: "entry" | "section";
  readonly headline: Headline;
}

export function isEntry(target: Target): target is EntryTarget {
  return target.kind === "entry" || target.kind === "section";
}

function isOwnFile({ settings: { layout } }: Memex, file: string): boolean {
  return [layout.inbox, layout.gtd, layout.knowledge].includes(file);
}

function isUnder(memex: Memex, file: string, folder: string): boolean {
  return !isOwnFile(memex, file) && folder !== "" && isInside(file.toLowerCase(), folder.toLowerCase());
}

export function isArchive(memex: Memex, file: string): boolean {
  return isUnder(memex, file, memex.settings.layout.archive) || /\.org_archive$/i.test(file);
}

/** Daily logs and the archive are a record of what was typed. */
export function isRecord(memex: Memex, file: string): boolean {
  return isLog(memex, file) || isUnder(memex, file, memex.settings.layout.daily) || isArchive(memex, file);
}

/** A file that is not Org reads as one with no headlines. */
export function parseNote({ vault }: Memex, source: Source): OrgSource {
  const { file, text } = source;
  if (isOrgFile(file)) return { ...source, doc: vault.scan(source) };
  const firstLine = scanOrg(/^\uFEFF?(?:[^\r\n]*\r\n)?/.exec(text)?.[0] ?? "");
  return { ...source, doc: { ...firstLine, text, preambleEnd: text.length, headlines: [], drawer: null } };
}

export function readNote(memex: Memex, file: string): OrgSource {
  return isOrgFile(file) ? memex.vault.org(file) : parseNote(memex, memex.vault.read(file));
}

/** A `readNote` that reads each file once, so that targets in one file share a reading. */
export function noteReader(memex: Memex): (file: string) => OrgSource {
  const read = new Map<string, OrgSource>();
  return (file) => {
    const source = read.get(file) ?? readNote(memex, file);
    read.set(file, source);
    return source;
  };
}

export function entryTarget({ settings }: Memex, source: OrgSource, headline: Headline): EntryTarget {
  const isSection =
    source.file === settings.layout.knowledge && !headline.drawer?.properties.some(({ key }) => key === "AUTHOR");
  const { start, subtreeEnd: end, lineEnd } = headline;
  const path = ancestors(headline).map(({ title }) => title);
  return { source, kind: isSection ? "section" : "entry", start, end, own: { start, end: lineEnd }, headline, path };
}

function blockTargets(source: OrgSource, lines: readonly Line[], under: EntryTarget | null): Target[] {
  const [headline, path] = under ? [under.headline, [...under.path, under.headline.title]] : [null, []];
  return blocksIn(lines).map(({ kind, start, end, own }) => ({
    source,
    kind: kind === "item" ? "fact" : "text",
    start,
    end,
    own,
    headline,
    path,
  }));
}

function noteTarget(source: OrgSource): Target {
  const { doc } = source;
  const own = [...linesIn(doc.text, doc.start, doc.preambleEnd)].find((line) => /^#\+title:/i.test(line.text)) ?? null;
  return { source, kind: "note", start: 0, end: doc.text.length, own, headline: null, path: [] };
}

const parsed = new WeakMap<OrgSource["doc"], readonly Target[]>();

/** In file order, each before those that it holds. The inbox, the task file and the knowledge document are no notes. */
export function targetsIn(memex: Memex, source: OrgSource): readonly Target[] {
  const { file, doc } = source;
  if (!source.bytes) return [];
  const known = parsed.get(doc);
  if (known) return known;
  const top = isOrgFile(file) ? bodyLines(doc, null) : markdownLines(doc.text).filter(({ role }) => role !== "heading");
  const targets = [
    ...(isOwnFile(memex, file) ? [] : [noteTarget(source)]),
    ...blockTargets(source, top, null),
    ...doc.headlines.flatMap((headline) => {
      const entry = entryTarget(memex, source, headline);
      return [entry, ...blockTargets(source, bodyLines(doc, headline), entry)];
    }),
  ];
  parsed.set(doc, targets);
  return targets;
}

/** A Markdown file that opens with one heading of several is more than that heading. */
function opensWithSection({ file, text }: OrgSource): boolean {
  const [first, ...rest] = isOrgFile(file) ? [] : markdownLines(text);
  return first?.role === "heading" && rest.some(({ role, level }) => role === "heading" && level <= first.level);
}

/**
 * What a line names, or with no line the whole file. An entry is named by its headline only, and a note by its first
 * line or its title: a blank line or a drawer is where a stale line number lands, and must not stand for all around it.
 */
export function targetAt(memex: Memex, source: OrgSource, number: number | null): Target | undefined {
  const targets = targetsIn(memex, source);
  if (number === null) return targets.find(({ kind }) => kind === "note");
  const line = [...linesIn(source.doc.text, source.doc.start)][number - 1];
  if (!line?.text.trim()) return undefined;
  return targets.findLast((target) => {
    if (isEntry(target)) return target.start === line.start;
    if (target.kind !== "note") return target.start <= line.start && line.start < target.end;
    return target.own?.start === line.start || (number === 1 && !opensWithSection(source));
  });
}

export function lineOf({ source, start }: Pick<Target, "source" | "start">): number {
  return lineAt(source.doc, start);
}

/** With LF between them and none after. */
export function linesOf(target: Target, { start, end }: Span = target): string {
  const { doc } = target.source;
  return toLf(doc.text.slice(Math.max(start, doc.start), end)).replace(/\n+$/, "");
}

export function byFile<Kind extends Target>(targets: readonly Kind[]): { source: OrgSource; targets: Kind[] }[] {
  const groups = new Map<string, { source: OrgSource; targets: Kind[] }>();
  for (const target of targets) {
    const group = groups.get(target.source.file) ?? { source: target.source, targets: [] };
    groups.set(target.source.file, group);
    group.targets.push(target);
  }
  return [...groups.values()];
}

/** Leaves out those that another holds, as a task goes with its project when both are chosen. */
export function outermost<Kind extends Target>(targets: readonly Kind[]): Kind[] {
  const kept = new Set<Kind>();
  for (const group of byFile(targets)) {
    let reached = 0;
    for (const target of group.targets.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (target.start >= reached) kept.add(target);
      reached = Math.max(reached, target.end);
    }
  }
  return targets.filter((target) => kept.has(target));
}
