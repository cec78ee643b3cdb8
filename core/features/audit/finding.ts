/** Each rule, and what it means for a person. */
export const RULES = {
  "missing-created": "No CREATED property",
  "bad-created": "CREATED is not an inactive timestamp",
  "missing-logbook": "A task with no log of its states",
  "drawer-order": "Properties or dates where Emacs does not read them",
  "missing-author": "Assigned, with no AUTHOR",
  "missing-assigned": "Someone else's task, with no ASSIGNED",
  "duplicate-id": "An ID that is used twice",
  "broken-link": "A broken link",
  "note-filename": "A generated note whose name is not undated snake_case",
  "missing-source": "A generated note with no Source link",
  encoding: "A file that Memex can read but never write",
  "roam-node": "An archived capture that org-roam lists as a node",
} as const;

export type Rule = keyof typeof RULES;

/** Faults in any Org folder, the worst first. The other rules ask only for the metadata that Memex keeps. */
export const BROKEN: readonly Rule[] = ["encoding", "drawer-order", "duplicate-id", "broken-link"];

/** Limits the audit to some rules or paths. An empty list is no limit. */
export interface AuditFilter {
  readonly rule: readonly Rule[];
  readonly path: readonly string[];
}

/** `roam-node` matters only to those who use org-roam, so it must be asked for. */
export function includesRule(choice: AuditFilter, rule: Rule): boolean {
  return choice.rule.length === 0 ? rule !== "roam-node" : choice.rule.includes(rule);
}

export interface Finding {
  file: string;
  /** The headline's line; the link's own for `broken-link`, and 1 for a whole file. */
  line: number;
  rule: Rule;
  /** The entry's title, or the file's. */
  title: string;
  message: string;
  /** Something does not work. Otherwise the entry only lacks metadata that Memex would have written. */
  broken: boolean;
  /** `audit --fix` repairs it. */
  fixable: boolean;
  /** It is in a daily log, which Memex never rewrites, so it does not fail the audit. */
  daily: boolean;
  /** When the file was last saved, in ISO 8601. */
  modified: string;
}

/** The repair of one entry, which may settle several findings. */
export interface Fix {
  file: string;
  /** Before any fix. */
  line: number;
  title: string;
  rules: Rule[];
  /** The whole lines that change, with LF endings. */
  before: string;
  after: string;
}
