// The parts of a file that can be forgotten, edited or moved.
import { markdownLines } from "../../formats/markdown/lines.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import { bodyLines } from "../../formats/org/body.ts";
import { ancestors, type Headline, lineAt, type OrgDocument, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { blocksIn } from "../../formats/org/items.ts";
import { type Line, linesIn } from "../../formats/org/lines.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { isLog } from "../logs.ts";
import type { Memex } from "../memex.ts";
import { PrivateSources } from "../private-sources.ts";
import { isInside } from "../../vault/paths.ts";
import type { Source } from "../../vault/source.ts";

/** A `fact` is a list item, `text` a paragraph, an `entry` or `section` a subtree, and a `note` a whole file. */
export type TargetKind = "fact" | "text" | "entry" | "section" | "note";

/** The span is all that goes with it: an item's sub-items, a headline's subtree. */
export interface Target extends Span {
  readonly kind: TargetKind;
  /** The lines that an edit rewrites. Null where there are none: a block, a table, a note with no title. */
  readonly own: Span | null;
  /** The headline that it is, or stands under. */
  readonly headline: Headline | null;
  /** The titles above it, outermost first. */
  readonly path: readonly string[];
}

export interface Page {
  readonly source: Source;
  /** A file that is not Org reads as one with no headlines. */
  readonly doc: OrgDocument;
  readonly isOrg: boolean;
  readonly targets: readonly Target[];
}

function targetsAmong(lines: readonly Line[], headline: Headline | null, path: readonly string[]): Target[] {
  return blocksIn(lines).map(({ kind, start, end, own }) => ({
    kind: kind === "item" ? "fact" : "text",
    start,
    end,
    own,
    headline,
    path,
  }));
}

function isUnder({ settings: { layout } }: Memex, file: string, folder: string): boolean {
  const isOwn = [layout.inbox, layout.gtd, layout.knowledge].includes(file);
  return !isOwn && folder !== "" && isInside(file.toLowerCase(), folder.toLowerCase());
}

export function isArchive(memex: Memex, file: string): boolean {
  return isUnder(memex, file, memex.settings.layout.archive) || /\.org_archive$/i.test(file);
}

/** Daily logs and the archive are a record of what was typed. */
export function isRecord(memex: Memex, file: string): boolean {
  return isLog(memex, file) || isUnder(memex, file, memex.settings.layout.daily) || isArchive(memex, file);
}

/** The innermost target that holds a line, or with no line the whole file. */
export function atLine(page: Page, line: number | null): Target | undefined {
  const start = line === null ? null : [...linesIn(page.doc.text, page.doc.start)][line - 1]?.start;
  if (start === undefined) return undefined;
  if (start === null) return page.targets.find(({ kind }) => kind === "note");
  return page.targets.findLast((target) => target.start <= start && start < target.end);
}

function wholeNote({ settings: { layout } }: Memex, file: string, doc: OrgDocument): Target[] {
  if ([layout.inbox, layout.gtd, layout.knowledge].includes(file)) return [];
  const own = [...linesIn(doc.text, doc.start, doc.preambleEnd)].find((line) => /^#\+title:/i.test(line.text)) ?? null;
  return [{ kind: "note", start: 0, end: doc.text.length, own, headline: null, path: [] }];
}

export function readPage(memex: Memex, file: string): Page {
  const source = memex.vault.read(file);
  const { text } = source;
  const isOrg = isOrgFile(file);
  const doc = isOrg
    ? memex.vault.scan(source)
    : {
        ...scanOrg(/^\uFEFF?(?:[^\r\n]*\r\n)?/.exec(text)?.[0] ?? ""),
        text,
        preambleEnd: text.length,
        headlines: [],
        drawer: null,
      };
  if (!source.bytes) return { source, doc, isOrg, targets: [] };
  const lines = isOrg ? bodyLines(doc, null) : markdownLines(text).filter(({ role }) => role !== "heading");
  const targets = [...wholeNote(memex, file, doc), ...targetsAmong(lines, null, [])];
  for (const headline of doc.headlines) {
    const path = ancestors(headline).map(({ title }) => title);
    const isSection =
      file === memex.settings.layout.knowledge && !headline.drawer?.properties.some(({ key }) => key === "AUTHOR");
    const own = { start: headline.start, end: headline.lineEnd };
    targets.push({
      kind: isSection ? "section" : "entry",
      start: headline.start,
      end: headline.subtreeEnd,
      own,
      headline,
      path,
    });
    for (const target of targetsAmong(bodyLines(doc, headline), headline, [...path, headline.title]))
      targets.push(target);
  }
  return { source, doc, isOrg, targets };
}

export function lineOf(page: Page, target: Target): number {
  return lineAt(page.doc, target.start);
}

/** Whether a target is private, or holds something that is. */
export function isPrivate({ privacy }: Memex, { doc, isOrg }: Page, target: Target): boolean {
  if (!isOrg) return privacy.hasPrivateTag(doc.text);
  return privacy.covers(doc, target.headline) || privacy.hasPrivateTag(doc.text.slice(target.start, target.end));
}

export type IsHidden = (page: Page, target: Target) => boolean;

/** What an outside tool may not see: what is private, and what was derived from it. */
export async function hiddenFrom(memex: Memex, isOutside: boolean): Promise<IsHidden> {
  if (!isOutside) return () => false;
  const sources = await PrivateSources.find(memex);
  const derived = new WeakMap<Page, Span[]>();
  return (page, target) => {
    // An attachment is as private as its entry, and is no note to be changed from outside.
    if (attachedTo(page.source.file)) return true;
    const spans = derived.get(page) ?? (page.isOrg ? sources.spansIn(page.source.file, page.doc, memex.settings) : []);
    derived.set(page, spans);
    return isPrivate(memex, page, target) || spans.some(({ start, end }) => start < target.end && target.start < end);
  };
}
