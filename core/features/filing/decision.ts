import type { Filed } from "../../base/action.ts";
import type { Advice } from "../../base/advice.ts";
import type { Fact, NewFact } from "../../notes/facts.ts";
import type { DayLog } from "../../notes/journal-log.ts";

export interface PlacedFact extends NewFact {
  /** A title; the section is created if there is none of that name. */
  readonly section: string;
  /** The fact whose place it takes, if that is still there. */
  readonly replaces?: Pick<Fact, "text" | "source">;
  readonly doubts?: Filed["doubts"];
}

/** An item for a list that a file has. `key` finds the list again. */
export interface ListAddition {
  readonly to: "list";
  readonly file: string;
  readonly key: string;
  readonly item: string;
}

/** Where an entry goes. */
export type FilingDecision =
  /** `isNew`: it is a note that reads as a to-do, and has yet to get its keyword. */
  (
    | {
        readonly to: "tasks";
        readonly project: { name: string; file: string | null } | null;
        readonly isNew?: boolean;
        /** The planning line for the dates that such a note names. */
        readonly planning?: string;
        /** The diary timestamp of their later days. */
        readonly recurrence?: string | undefined;
      }
    | { readonly to: "journal"; readonly log: DayLog; readonly isPrivate: boolean }
    | { readonly to: "personal" }
    /** Whole and verbatim. */
    | { readonly to: "section"; readonly section: string }
    | { readonly to: "facts"; readonly facts: readonly PlacedFact[] }
    | ListAddition
    | { readonly to: "review"; readonly reason: string }
  ) & {
    /** The entry gets a private tag. */
    readonly private?: boolean;
    /** The chat model that did the work. */
    readonly by?: string | undefined;
    /** What the receipt should add, such as why a link was not read. */
    readonly remarks?: readonly string[];
  };

export interface Unfiled {
  id: string;
  reason: string;
  advice?: Advice | undefined;
}

export interface FilingResult {
  filed: Filed[];
  held: Unfiled[];
  waiting: Unfiled[];
  /** Such as why a link was not read. */
  remarks: string[];
  /** The capture is for an encrypted journal, and is kept outside the folder. */
  encrypted?: true;
}
