/** One splice as it was applied, with enough around it to be found again after other edits. */
export interface Hunk {
  /** Where `added` starts in the text that was written. */
  readonly at: number;
  readonly removed: string;
  readonly added: string;
  /** The written text just before and just after `added`. */
  readonly lead: string;
  readonly trail: string;
}

export interface WrittenFile {
  readonly file: string;
  /** Hashes; null where the file did not exist. */
  readonly before: string | null;
  readonly after: string | null;
  /** In file order. */
  readonly hunks: readonly Hunk[];
}

/** One row of the action log: a plan that was applied. */
export interface Action {
  readonly v: 1;
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly kind: ActionKind;
  readonly label: string;
  readonly words: readonly string[];
  readonly detail: Readonly<Record<string, unknown>>;
  readonly files: readonly WrittenFile[];
}

export type ActionKind =
  | "capture"
  | "note"
  | "distill"
  | "gtd"
  | "audit"
  | "edit"
  | "forget"
  | "undo"
  | "restore"
  | "import"
  | "init"
  | "sync";
