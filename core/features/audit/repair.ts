// The splices that repair one file. Each entry is repaired as a text of its own, one step after another.
import { type Headline, type OrgDocument, property, type Span } from "../../formats/org/document.ts";
import { stateLine } from "../../formats/org/format.ts";
import { lineFrom, toLf } from "../../formats/org/lines.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { closedAt } from "../../formats/org/state-log.ts";
import { inactiveStamp, parseTimestamp } from "../../formats/org/timestamp.ts";
import { addLogLines, setProperties } from "../../formats/splices/headline.ts";
import { applySplices, type Splice, spliceBetween } from "../../formats/splices/splice.ts";
import { NOT_A_ROAM_NODE } from "../../notes/headers.ts";
import type { Memex } from "../../notes/memex.ts";
import type { OrgSource } from "../../vault/source.ts";
import { earliestStamps } from "./earliest-stamps.ts";
import { findViolations } from "./entry-rules.ts";
import type { Fix, Rule } from "./finding.ts";
import type { FirstSeen } from "./first-seen.ts";
import { findMisplaced } from "./misplaced.ts";
import { titleOf } from "./references.ts";

type Step = (doc: OrgDocument, headline: Headline | null) => Splice[];

const reorder: Step = (doc, headline) => {
  const { drawer, planning } = findMisplaced(doc, headline) ?? {};
  const move = (span: Span | null | undefined, to: number): Splice[] => {
    if (!span) return [];
    return [
      { start: to, end: to, text: doc.text.slice(span.start, span.end) },
      { start: span.start, end: span.end, text: "" },
    ];
  };
  if (headline) return [...move(planning, headline.lineEnd), ...move(drawer, headline.metaEnd)];
  // Emacs reads a `-*-` line only at the very top.
  const first = lineFrom(doc.text, doc.start);
  return move(drawer, /^# .*-\*-/.test(first.text) ? first.end : doc.start);
};

/** A date written some other way, such as `<2026-04-13 Mon>`, `2026-04-13T18:40` or `20260413`. */
function salvage(value: string): string | null {
  const match = /^[<[]?(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?:[^\d\]>]{0,20}(\d\d?):(\d\d))?(.*)/.exec(value);
  const [, year, month, day, hour, minute, rest = ""] = match ?? [];
  const stamp = match && parseTimestamp(`[${year}-${month}-${day}${hour ? ` ${hour}:${minute}` : ""}]`);
  if (!stamp || !/^(?::\d\d| \p{L}{1,10}\.?)?[\]>]?$/u.test(rest)) return null;
  return stamp.hasTime ? inactiveStamp(stamp.date) : inactiveStamp(stamp.date).replace(/ \d\d:\d\d/, "");
}

/** `born` is the earliest trace of the entry. */
function stepsFor(memex: Memex, rules: readonly Rule[], born: number): Step[] {
  const earliest = inactiveStamp(new Date(born));
  const steps: Partial<Record<Rule, Step>> = {
    "drawer-order": reorder,
    "missing-created": (doc, headline) => setProperties(doc, headline, { CREATED: earliest }),
    "bad-created": (doc, headline) => {
      const old = property(headline ?? doc, "CREATED") ?? "";
      const read = salvage(old);
      return setProperties(doc, headline, read ? { CREATED: read } : { CREATED: earliest, CREATED_WAS: old });
    },
    "roam-node": (doc, headline) => setProperties(doc, headline, NOT_A_ROAM_NODE),
    "missing-assigned": (doc, headline) => setProperties(doc, headline, { ASSIGNED: memex.settings.user }),
    "missing-logbook": (doc, headline) => {
      if (!headline) return [];
      const created = parseTimestamp(property(headline, "CREATED") ?? "")?.date.getTime();
      const at = (headline.done ? closedAt(headline) : null) ?? created ?? born;
      return [addLogLines(doc, headline, [stateLine(headline.todo, null, new Date(at))])];
    },
  };
  return rules.flatMap((rule) => steps[rule] ?? []);
}

/** `rules` limits which findings are repaired. A drawer is put in its place before anything is added to it. */
export function repairFile(
  memex: Memex,
  { file, doc }: OrgSource,
  firstSeen: FirstSeen,
  wanted: (rule: Rule) => boolean,
): { splices: Splice[]; fixes: Fix[] } {
  const byEntry = new Map<Headline | null, Rule[]>();
  for (const { headline, rule, fixable } of findViolations(memex.settings, file, doc)) {
    if (fixable) byEntry.set(headline, [...(byEntry.get(headline) ?? []), rule]);
  }
  const saved = Math.min(memex.vault.stat(file)?.modified ?? Infinity, memex.clock().getTime());
  const shown = earliestStamps(file, doc);
  const [splices, fixes]: [Splice[], Fix[]] = [[], []];
  for (const [headline, found] of byEntry) {
    if (!found.some(wanted)) continue;
    const rules = found.filter((rule) => wanted(rule) || rule === "drawer-order");
    const { start, end } = headline ?? { start: doc.start, end: doc.preambleEnd };
    const before = doc.text.slice(start, end);
    const seen = firstSeen(file, headline && lineFrom(doc.text, start).text) ?? saved;
    const born = Math.min(seen, shown.get(headline) ?? seen);
    const ended = before.endsWith("\n") || before === "";
    const repaired = stepsFor(memex, rules, born).reduce(
      (text, step) => {
        const part = { ...scanOrg(text, doc.keywords), eol: doc.eol };
        return applySplices(text, step(part, part.headlines[0] ?? null));
      },
      ended ? before : before + doc.eol,
    );
    const [change] = spliceBetween(before, ended ? repaired : repaired.replace(/\r?\n$/, ""));
    if (!change) continue;
    splices.push({ start: start + change.start, end: start + change.end, text: change.text });
    const lines = { before: toLf(before.slice(change.start, change.end)), after: toLf(change.text) };
    fixes.push({ file, line: headline?.line ?? 1, title: titleOf(file, doc, headline), rules, ...lines });
  }
  return { splices, fixes: structuredClone(fixes) };
}
