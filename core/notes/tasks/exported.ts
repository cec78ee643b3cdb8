import type { ShownEvent } from "../calendars/events.ts";
import type { Entry } from "./summary.ts";

/** Tests whether an event is one of these entries, as Memex or Emacs exported it and another calendar took it in. */
export function exportedFrom(entries: readonly Entry[]): (event: ShownEvent) => boolean {
  let known: Set<string> | undefined;
  return ({ uid, title }) => {
    const key = /^([\da-f]{12})-\w+-\d+@memex$/.exec(uid)?.[1];
    if (!key && !/^(?:TS\d*|DS\d*|SC|DL)-/.test(uid)) return false;
    known ??= new Set(entries.flatMap(({ row }) => [row.key, row.title]));
    return known.has(key ?? title.replace(/^(?:S|DL): /, ""));
  };
}
