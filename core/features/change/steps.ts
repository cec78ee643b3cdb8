// Ties a target to a proposal, so that the two steps work out the same change.
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { moving } from "./moving.ts";
import { editing, forgetting, type Outcome } from "./operations.ts";
import type { SavedTarget } from "../../notes/operations/proposals.ts";
import type { Page, Target } from "../../notes/targets/target.ts";

export type Operation = { readonly op: "forget" } | { readonly op: "edit" | "move"; readonly to: string };

export function outcomeOf(
  memex: Memex,
  page: Page,
  target: Target,
  step: Operation,
  hidePrivate: boolean,
): Outcome | null {
  if (step.op === "forget") return forgetting(memex, page, target);
  return step.op === "edit" ? editing(memex, page, target, step.to) : moving(memex, page, target, step.to, hidePrivate);
}

/** The lines that an operation shows, without the white space that Orgzly changes on every save. */
function wordsShown({ doc }: Page, target: Target, { op }: Operation): string {
  const { start, end } = (op === "edit" && target.own) || target;
  return doc.text.slice(start, end).replaceAll(/\s+/g, " ").trim();
}

function samePath(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((title, at) => title === b[at]);
}

export function savedTarget(page: Page, target: Target, step: Operation): SavedTarget {
  const { kind, path } = target;
  const words = wordsShown(page, target, step);
  const alike = page.targets.filter((other) => other.kind === kind && wordsShown(page, other, step) === words);
  const twins = alike.filter((other) => samePath(other.path, path));
  const counts = { twins: twins.length, index: twins.indexOf(target), alone: alike.length === 1 };
  return { file: page.source.file, kind, path: [...path], shown: sha256(words), ...counts };
}

/** The marked target in the file as it is now; undefined if it has changed, or might be mistaken for another. */
export function findSaved(page: Page, mark: SavedTarget, step: Operation): Target | undefined {
  const alike = page.targets.filter(
    (other) => other.kind === mark.kind && sha256(wordsShown(page, other, step)) === mark.shown,
  );
  const twins = alike.filter((other) => samePath(other.path, mark.path));
  if (twins.length === mark.twins) return twins[mark.index];
  // Its section was renamed, or it was moved within the file.
  return mark.alone && alike.length === 1 ? alike[0] : undefined;
}
