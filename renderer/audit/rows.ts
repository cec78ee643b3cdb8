// The audit's rows: what is broken first, and then one row for each kind of metadata that entries lack.
import { groupBy } from "../../core/base/group-by.ts";
import { type Finding, type Rule, RULES } from "../../core/features/audit/finding.ts";
import { keyed, type Row } from "../ui/selection.svelte.ts";

const MAX_IN_GROUP = 10;
const LACKING = "Without Memex’s metadata";

export interface AuditRow extends Row {
  readonly rule: Rule;
  readonly broken: boolean;
  /** Missing in a row that stands for all of a rule's findings. */
  readonly finding?: Finding;
  /** In such a row: how many they are, and how many are listed. */
  readonly total: number;
  readonly listed: number;
  /** Some of them have a fix. */
  readonly fixable: boolean;
}

/** `unfolded` has the rules whose every finding is listed. With a filter, the first of each rule are. */
export function auditRows(findings: readonly Finding[], unfolded: ReadonlySet<Rule>, filtered: boolean): AuditRow[] {
  return [...groupBy(findings, ({ rule }) => rule)].flatMap(([rule, found]): AuditRow[] => {
    const [broken, total] = [found[0]!.broken, found.length];
    const listed = unfolded.has(rule) ? total : broken || filtered ? Math.min(total, MAX_IN_GROUP) : 0;
    const group = broken ? `${RULES[rule]} (${total.toLocaleString()})` : LACKING;
    const shared = { rule, broken, group, total, listed };
    const own = keyed(
      found.slice(0, listed).map((finding) => ({ ...shared, finding, fixable: finding.fixable })),
      ({ finding }) => `${rule} ${finding.file} ${finding.title}`,
    );
    const whole = { ...shared, key: rule, fixable: found.some(({ fixable }) => fixable) };
    if (broken && listed === total) return own;
    return broken ? [...own, whole] : filtered && listed === total ? own : [whole, ...own];
  });
}
