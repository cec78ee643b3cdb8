import type { ActionDescription } from "../../base/action.ts";
import type { Splice } from "./splice.ts";

export interface FileChange {
  /** Relative to the memex folder, with forward slashes. */
  readonly file: string;
  /** The SHA-256 of the file that the splices were made for; null if it must not exist yet. */
  readonly expected: string | null;
  readonly splices: readonly Splice[];
  /** Delete the file instead. */
  readonly remove?: boolean;
  /** With `remove`: it may not be text, so its bytes are kept beside the action log and not in it. */
  readonly stash?: boolean;
  /** It removes private text, which undo must not bring back as public. */
  readonly removesPrivate?: boolean;
  /** Bring back the stashed bytes with this hash instead. */
  readonly unstash?: string;
  /** Create the file with these bytes instead. They need not be text, and are not logged. */
  readonly bytes?: Uint8Array;
  /** The change means to alter the file's keywords, tags or own drawer. Otherwise the writer refuses that. */
  readonly altersSettings?: boolean;
}

/** What a feature wants written. It is plain data, so that it can be previewed, stored and confirmed later. */
export type Plan = ActionDescription & {
  /** Applied in this order, so put additions before the removals that they replace. One change a file. */
  readonly changes: readonly FileChange[];
  /** Leave the commit to a later run, so as not to wait for git. */
  readonly commitLater?: boolean;
};

/** How a feature takes one of its own actions back. */
export type UndoPlan = Pick<Plan, "label" | "changes" | "words"> & {
  /** The actions that it takes back, if it was given several and some were gone already. */
  readonly undoes?: readonly string[];
};

/** A change to a file as it was read. */
export function changeOf(
  source: { readonly file: string; readonly hash: string | null },
  splices: readonly Splice[],
): FileChange {
  return { file: source.file, expected: source.hash, splices };
}

/** Joins changes to the same file, which takes the place of its first change. */
export function combineChanges(changes: readonly FileChange[]): FileChange[] {
  const byFile = new Map<string, FileChange>();
  for (const change of changes) {
    const earlier = byFile.get(change.file);
    const splices = [...(earlier?.splices ?? []), ...change.splices];
    byFile.set(change.file, { ...change, ...earlier, splices });
  }
  return [...byFile.values()];
}
