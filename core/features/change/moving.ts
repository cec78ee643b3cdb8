// Moves a fact or an entry to a section of the knowledge document.
import { ancestors, type Headline } from "../../formats/org/document.ts";
import { formatEntry, trimLines } from "../../formats/org/format.ts";
import { indentAt, toLf } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { insertEntries, subtreeText } from "../../formats/splices/insert.ts";
import { changeOf, combineChanges } from "../../formats/splices/plan.ts";
import { relocate } from "../../formats/splices/relocate.ts";
import { detach, withPrivateTag } from "../../notes/inbox.ts";
import { addFacts, addSections, findSection } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { exposure, linesOf, type Outcome, removal } from "./operations.ts";
import { isPrivate, type Page, type Target } from "../../notes/targets/target.ts";

/** An item at the left margin. There, a `*` bullet would open a headline. */
export function outdented(page: Page, target: Target): string {
  const margin = new RegExp(`^[ \\t]{0,${indentAt(page.doc.text, target.start).length}}`, "gm");
  return `${linesOf(page, target).replaceAll(margin, "").replace(/^\*/, "-")}\n`;
}

function entryAtLevelTwo(memex: Memex, { doc }: Page, headline: Headline, hide: boolean): string {
  const text = detach(doc, headline);
  const moved = scanOrg(hide ? withPrivateTag(memex, text, doc.keywords) : text, doc.keywords);
  return moved.headlines[0] ? subtreeText(moved, moved.headlines[0], 2) : text;
}

/** A private tag among a section's facts would hide all of them, so a private fact gets an entry to itself. */
export function privateEntry(memex: Memex, page: Page, items: string): string {
  const properties = { CREATED: inactiveStamp(memex.clock()) };
  return formatEntry(
    { level: 2, title: "Personal", tags: [PERSONAL_TAG], properties, markup: items },
    page.doc.keywords,
  );
}

/** Null for what cannot go there: it is there already, is a task, holds that section, or is no fact or entry. */
export function moving(memex: Memex, page: Page, target: Target, title: string, hidePrivate: boolean): Outcome | null {
  const { headline, kind } = target;
  if (!page.isOrg || kind === "text" || kind === "note" || (kind !== "fact" && headline?.todo)) return null;
  const { knowledge } = memex.settings.layout;
  const home = page.source.file === knowledge ? { ...page.source, doc: page.doc } : memex.vault.org(knowledge);
  const named = findSection(memex, home.doc, title);
  const section = named && hidePrivate && memex.privacy.covers(home.doc, named.headline) ? undefined : named;
  const lineage = headline ? [headline, ...(kind === "fact" ? [] : ancestors(headline).slice(-1))] : [];
  if (section && lineage.includes(section.headline)) return null;

  const sheltered = section ? memex.privacy.covers(home.doc, section.headline) : memex.privacy.hasPrivateTag(title);
  const hide =
    !sheltered && (kind === "fact" ? isPrivate(memex, page, target) : memex.privacy.covers(page.doc, headline));
  const facts = kind === "fact" && !hide ? outdented(page, target) : undefined;
  let subtree: string | undefined;
  if (kind !== "fact" && headline) subtree = entryAtLevelTwo(memex, page, headline, hide);
  else if (hide) subtree = privateEntry(memex, page, outdented(page, target));

  const [items, entries] = [facts, subtree].map(
    (text) => text && relocate(text, page.source.file, knowledge, memex.settings.layout),
  );
  let arrival = addSections(memex, home.doc, [{ title, items, entries }]);
  if (section && items) arrival = addFacts(home.doc, section.headline, items);
  else if (section) arrival = insertEntries(home.doc, section.headline.subtreeEnd, entries ?? "");
  return {
    before: linesOf(page, target),
    after: trimLines(toLf(arrival.text)),
    changes: combineChanges([changeOf(home, [arrival]), changeOf(page.source, [removal(page, target)])]),
    warning: exposure(memex, page, target),
    destination: section?.title ?? title,
  };
}
