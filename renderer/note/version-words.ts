import { upperFirst } from "../../core/base/wording.ts";

const KNOWN: readonly (readonly [RegExp, string])[] = [
  [/^edit: (?:change a note by hand|save changes)/, "Edited"],
  [/^edit: give a note another name/, "Renamed"],
  [/^edit: (?:create a note|begin a day)/, "Created"],
  [/^edit: restore an earlier version/, "An earlier version was restored"],
  [/^undo: /, "A change was undone"],
];

/** A commit's subject, which was written for git, as a person would say it. */
export function inAppLabel(label: string): string {
  return upperFirst(KNOWN.find(([pattern]) => pattern.test(label))?.[1] ?? label.replace(/^[a-z]+: /, ""));
}
