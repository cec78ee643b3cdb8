// Removes facts, paragraphs, entries and notes.
import { counted } from "../../base/wording.ts";
import { descendants, type OrgDocument, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { lineFrom, toLf } from "../../formats/org/lines.ts";
import { readReplaced } from "../../formats/org/replaced.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { oneLine, readable } from "../entry.ts";
import { type Fact, factsUnder, readFacts, readItem } from "../facts.ts";
import { replaceEntry } from "../inbox.ts";
import { removeFact } from "../replacing.ts";
import { byFile, isEntry, linesOf, outermost, type Target } from "../targets/target.ts";
import type { Edit } from "./draft.ts";

const MAX_QUOTE_LENGTH = 80;

export interface Removal extends Edit {
  /** What goes, for a person: `the fact "…"`. It may be private. */
  readonly what: string;
  /** The lines that take its place. */
  readonly after: string;
}

/** A paragraph or a whole list takes one of the blank lines around it along, so that they do not pile up. */
function cutLines({ text }: OrgDocument, spans: readonly Span[]): Splice[] {
  const runs: { start: number; end: number; text: string }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (runs.at(-1)?.end !== start) runs.push({ start, end, text: "" });
    const run = runs.at(-1)!;
    const below = lineFrom(text, end);
    const isApart = /\n\r?\n$/.test(text.slice(Math.max(0, run.start - 3), run.start)) && below.text.trim() === "";
    run.end = isApart ? below.end : end;
  }
  return runs;
}

/** Takes targets out of their files, with all that is under them. A file's own keywords inside a subtree stay. */
export function cut(targets: readonly Target[]): FileChange[] {
  return byFile(outermost(targets)).map(({ source, targets: own }) => {
    if (own.some(({ kind }) => kind === "note")) return { ...changeOf(source, []), remove: true };
    const entries = own.filter(isEntry).map(({ headline }) => replaceEntry(source.doc, headline, ""));
    const blocks = own.filter((target) => !isEntry(target));
    return changeOf(source, [...entries, ...cutLines(source.doc, blocks)]);
  });
}

/** The outermost list item that a target is, if it is one. */
export function factOf({ source, kind, headline, start }: Target): Fact | undefined {
  if (kind !== "fact" || !isOrgFile(source.file)) return undefined;
  return factsUnder(source.doc, headline).find((fact) => fact.start === start);
}

function quoted(text: string): string {
  const letters = Array.from(oneLine(readable(text.slice(0, 2000))).replace(/(?<!\.)\.$/, ""));
  return `"${letters.slice(0, MAX_QUOTE_LENGTH).join("")}${letters.length > MAX_QUOTE_LENGTH ? "…" : ""}"`;
}

function describe(target: Target): string {
  const { source, kind } = target;
  if (kind === "note")
    return `the note ${source.doc.title ? `${quoted(source.doc.title)} (${source.file})` : source.file}`;
  if (!isEntry(target)) {
    const { text } = readItem(linesOf(target, target.own ?? target));
    return kind === "fact" ? `the fact ${quoted(text)}` : `the paragraph ${quoted(text)}`;
  }
  const { headline } = target;
  const [facts, entries] = [kind === "section" ? readFacts(source.doc, headline) : [], descendants(headline)];
  const held = [
    ...(facts.length > 0 ? [counted(facts.length, "fact")] : []),
    ...(entries.length > 0 ? [counted(entries.length, "entry", "entries")] : []),
  ];
  const name = `the ${headline.todo ? "task" : kind} ${quoted(plainTitle(headline.title))}`;
  return held.length > 0 ? `${name}, with ${held.join(" and ")} below` : name;
}

/** A fact that had replaced another gives it its place back, as the older one was not asked to go. */
export function remove(chosen: readonly Target[]): Removal {
  const targets = outermost(chosen);
  const revivals = targets.flatMap((target) => {
    const fact = factOf(target);
    const [previous] = fact?.earlier ?? [];
    return fact && previous ? { target, previous, splice: removeFact(target.source.doc, fact) } : [];
  });
  const plain = targets.filter((target) => !revivals.some((revival) => revival.target === target));
  const rest = revivals.map(({ target, splice }) => splice.text + target.source.text.slice(splice.end, target.end));
  return {
    changes: [...cut(plain), ...revivals.map(({ target, splice }) => changeOf(target.source, [splice]))],
    removed: [
      ...plain.map(({ source: { file }, start, end }) => ({ file, start, end })),
      ...revivals.map(({ target, previous }) => ({
        file: target.source.file,
        start: target.start,
        end: previous.start,
      })),
    ],
    what: targets.map(describe).join("; "),
    after: toLf(rest.join("")).trimEnd(),
    remarks: revivals.map(({ target, previous }) => {
      const { words } = readReplaced(readItem(linesOf(target, previous)).text);
      return `The fact that it replaced is current again: ${quoted(words)}.`;
    }),
  };
}
