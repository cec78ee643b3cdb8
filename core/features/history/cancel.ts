import type { Action } from "../../base/action.ts";
import { SEE_LOG } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import { entryText } from "../../formats/org/body.ts";
import { findById } from "../../formats/org/document.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { replaceEntry } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { changedSince, invertAction } from "./inverse.ts";
import { lineKey } from "./patches.ts";

/** Takes captures that an action landed out of the inbox again, unless the user has changed their words since. */
export function cancelCaptures(
  memex: Memex,
  landing: Action<"capture">,
  ids: readonly string[],
): { changes: FileChange[]; words: string[] } {
  const [written] = landing.files;
  const inbox = memex.vault.org(written?.file ?? memex.settings.layout.inbox);
  const landed = scanOrg(written?.hunks.map(({ added }) => added).join("") ?? "", inbox.doc.keywords);
  const entries = ids.map((id) => {
    const [now, then] = [findById(inbox.doc, id), findById(landed, id)];
    if (!now) {
      const cure = ["If it was filed, undo that action or forget the note.", SEE_LOG];
      throw new Problem("changed", "That capture is no longer in the inbox, so nothing was undone.", cure);
    }
    const text = entryText(inbox.doc, now);
    if (!then || now.children.length > 0 || lineKey(text) !== lineKey(entryText(landed, then))) {
      throw changedSince(inbox.file);
    }
    return { now, text };
  });
  // One that gave a capture the words of its recording rewrote it, and its inverse would only take those out.
  const onlyAdded = written?.hunks.every(({ removed }) => removed === "");
  const exact = onlyAdded && inbox.hash === written?.after && ids.length === landing.captures.length;
  return {
    changes: exact
      ? invertAction(memex, landing)
      : [
          changeOf(
            inbox,
            entries.map(({ now }) => replaceEntry(inbox.doc, now, "")),
          ),
        ],
    words: entries.map(({ text }) => text.slice(0, 2000)),
  };
}
