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
  /** An attachment that was deleted or brought back. It has no hunks: its bytes are kept under their hash. */
  readonly stashed?: true;
  /** Text that was private where it stood was removed. */
  readonly removedPrivate?: true;
}

/** One row a fact, or one for an entry that moved whole. */
export interface Filed {
  /** The capture's. */
  id: string;
  file: string;
  section: string | null;
  /** Exactly what was written, or what was there already. */
  text: string;
  duplicate: boolean;
  /** The words of the fact whose place it took. */
  replaces?: string;
  /** What filing left for the user to decide. */
  doubts?: {
    /** The words of a fact that stays, although this one may replace it. */
    mayReplace?: string;
    /** It went to Unsorted. The likeliest section comes first. */
    likelySections?: string[];
    /** Other facts in Unsorted that belong with it, and a name for them all. */
    newSection?: { title: string; facts: string[] };
  };
  /** The chat model that did the work, if one did. */
  by: string | null;
}

/** An idea that distill found in a log. */
export interface Idea {
  /** The log that it came from, its first quote, and the sentences that state it. */
  readonly log: string;
  readonly quote: string;
  readonly prose: string;
  /** It was added to a note that was there already. */
  readonly appended: boolean;
  /** The user's answer, if it was a suggestion. */
  readonly answer?: "accepted" | "dismissed";
}

/**
 * What each kind of action stores beside the text that it changed. To add a kind, add a member here; the compiler then
 * asks for its row in `ACTION_KINDS`.
 */
export type ActionData =
  | { readonly kind: "note" | "gtd" | "audit" | "edit" | "forget" | "import" | "init" | "sync" | "migration" }
  /** Captures reached the inbox. */
  | { readonly kind: "capture"; readonly captures: readonly string[] }
  /** A capture left the inbox. */
  | {
      readonly kind: "filing";
      readonly capture: string;
      /** The entry as it stood in the inbox. */
      readonly entry: string;
      /** The file that the entry itself went to, the archive included; null if it was there already. */
      readonly movedTo: string | null;
      readonly filed: readonly Filed[];
      readonly asTask: boolean;
    }
  /** A capture stays in the inbox, for the user to review. */
  | { readonly kind: "hold"; readonly capture: string }
  /** Tasks became NEXT. */
  | {
      readonly kind: "promotion";
      readonly promoted: readonly { readonly file: string; readonly key: string; readonly line: number }[];
    }
  /** A note or an insight was written. */
  | {
      readonly kind: "distill";
      readonly file: string;
      /** The ID of the note or the insight. */
      readonly passage: string;
      /** The ledger lines that keep it gone once it is undone. */
      readonly undone: readonly string[];
      /** The files of the notes that it links to. */
      readonly related: readonly string[];
      /** The run that wrote it; an accepted suggestion has none. */
      readonly run?: string | undefined;
      readonly idea?: Idea;
    }
  /** The user turned down a suggested note, or with no `idea` a merge. */
  | { readonly kind: "dismissal"; readonly idea?: Idea }
  /** Log entries were recorded as read. No note changed, so there is nothing to undo. */
  | { readonly kind: "ledger" }
  /** `undoes` holds the IDs of actions, and `cancels` those of captures that were taken out of the inbox. */
  | { readonly kind: "undo"; readonly undoes: readonly string[]; readonly cancels?: readonly string[] }
  /** Overwritten changes were written again. Each key is an action's ID and a file. */
  | { readonly kind: "restore"; readonly restores: readonly string[] };

export type ActionKind = ActionData["kind"];

/** What a plan says of itself, and its action keeps. */
export type ActionDescription = ActionData & {
  /** The commit's subject, such as `note: file under Cooking`. It never holds private text. */
  readonly label: string;
  /** The exact words that were written, for Activity. They stay on this computer and may be private. */
  readonly words?: readonly string[];
  /** What was done, for Activity, where the kind's own summary says too little. It may be private. */
  readonly summary?: string;
};

/** One row of the action log: a plan that was applied. */
export type Action<Kind extends ActionKind = ActionKind> = ActionDescription & {
  readonly v: 2;
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly kind: Kind;
  readonly words: readonly string[];
  readonly files: readonly WrittenFile[];
};

/** The coarser kinds that `memex log` reports. */
export type ActionCategory =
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

export const ACTION_KINDS: Record<ActionKind, { readonly category: ActionCategory; readonly summary: string }> = {
  audit: { category: "audit", summary: "Missing details filled in" },
  capture: { category: "capture", summary: "Put in the inbox" },
  dismissal: { category: "distill", summary: "A suggestion that you dismissed" },
  distill: { category: "distill", summary: "Distilled from your journal" },
  edit: { category: "edit", summary: "Changed by you" },
  filing: { category: "note", summary: "Filed" },
  forget: { category: "forget", summary: "Removed from your notes" },
  gtd: { category: "gtd", summary: "Changed in your tasks" },
  hold: { category: "note", summary: "Held for your review" },
  import: { category: "import", summary: "Added from another file" },
  init: { category: "init", summary: "Your folder was prepared" },
  ledger: { category: "distill", summary: "Your journal was read for ideas" },
  migration: { category: "init", summary: "Updated for this version of Memex" },
  note: { category: "note", summary: "Found in the inbox" },
  promotion: { category: "gtd", summary: "Became the next action" },
  restore: { category: "restore", summary: "Restored after an editor overwrote it" },
  sync: { category: "sync", summary: "Came from another device" },
  undo: { category: "undo", summary: "Undone" },
};

export function categoryOf(action: ActionData): ActionCategory {
  return action.kind === "filing" && action.asTask ? "gtd" : ACTION_KINDS[action.kind].category;
}

/** The captures that an action put in the inbox, filed or held. */
export function capturesOf(action: ActionData): readonly string[] {
  if (action.kind === "capture") return action.captures;
  return action.kind === "filing" || action.kind === "hold" ? [action.capture] : [];
}
