import { appendEntries } from "../../core/formats/splices/insert.ts";
import { changeOf, type Plan } from "../../core/formats/splices/plan.ts";
import type { Memex } from "../../core/notes/memex.ts";

/** A plan that adds one bare headline to each file, and leaves the commit for later. */
export function planHeadline(memex: Memex, title: string, ...files: string[]): Plan {
  const changes = files.map((file) => {
    const source = memex.vault.org(file);
    return changeOf(source, [appendEntries(source.doc, `* ${title}\n`)]);
  });
  return { kind: "edit", label: "edit: add a headline", changes, commitLater: true };
}
