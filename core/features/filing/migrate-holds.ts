// The first release left only the review tag on an entry whose hold was undone, which reads like the user's own tag.
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { setProperties } from "../../formats/splices/headline.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { fileableEntries } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { pastActions } from "../../vault/action-log.ts";
import { migrateOnce } from "../../vault/migrations.ts";
import { HOLD_UNDONE_REASON } from "./undo.ts";

function tagged(inbox: OrgDocument): Headline[] {
  return fileableEntries(inbox).filter(({ tags }) => tags.includes("review"));
}

/** Gives those entries the REVIEW property that keeps them from being filed. */
export function migrateHolds(memex: Memex): Promise<void> {
  const file = memex.settings.layout.inbox;
  return migrateOnce(memex.vault, "undone-holds", async () => {
    if (tagged(memex.vault.org(file).doc).length === 0) return;
    const undoneHolds = new Set<string | null>();
    for (const { action, undone } of pastActions(memex)) {
      if (undone && action.kind === "hold") undoneHolds.add(action.capture);
    }
    await memex.writer.apply(() => {
      const inbox = memex.vault.org(file);
      const splices = tagged(inbox.doc)
        .filter((headline) => undoneHolds.has(property(headline, "ID")))
        .flatMap((headline) => setProperties(inbox.doc, headline, { REVIEW: HOLD_UNDONE_REASON }));
      return { kind: "migration", label: "note: mark the entries that stay held", changes: [changeOf(inbox, splices)] };
    });
  });
}
