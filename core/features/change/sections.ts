// Renames a section of the knowledge document, or merges it into another.
import { Problem } from "../../base/problem.ts";
import { bodyLines } from "../../formats/org/body.ts";
import { trimLines } from "../../formats/org/format.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { insertEntries, subtreeText } from "../../formats/splices/insert.ts";
import { entryOf } from "../../notes/inbox.ts";
import { addFacts, findSection } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { type Context, openContext } from "../../notes/operations/context.ts";
import type { Edit } from "../../notes/operations/draft.ts";
import { liftEntry, move } from "../../notes/operations/move.ts";
import { reword } from "../../notes/operations/reword.ts";
import { type EntryTarget, entryTarget } from "../../notes/targets/target.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";

type Changed = Receipt & { message: string };

/** `plan` is given a way to find a section by its name. It returns null if nothing would change. */
async function changeSections(
  memex: Memex,
  label: string,
  plan: (context: Context, named: (title: string) => EntryTarget) => { edit: Edit | null; said: string },
): Promise<Changed> {
  const context = await openContext(memex);
  let message = "";
  const action = await memex.writer.apply(() => {
    const source = memex.vault.org(memex.settings.layout.knowledge);
    const { edit, said } = plan(context, (title) => {
      const section = findSection(memex, source.doc, title);
      if (section) return entryTarget(memex, source, section.headline);
      throw new Problem("not-found", `There is no section "${title}".`, "See `memex library sections`.");
    });
    if (!edit) return null;
    const { changes, remarks } = complete(context, edit);
    message = [said, ...remarks].join(" ");
    return { kind: "edit", label, changes, words: [said] };
  });
  if (action) return { ...receiptOf(action), message };
  throw new Problem("unchanged", "The section has that name already.", "");
}

export function renameSection(memex: Memex, from: string, to: string): Promise<Changed> {
  return changeSections(memex, "edit: rename a section", (context, named) => {
    const section = named(from);
    const other = findSection(memex, section.source.doc, to);
    if (other && other.headline !== section.headline) {
      const cure = "Merge the two, or choose another name.";
      throw new Problem("exists", `There is a section "${other.title}" already.`, cure);
    }
    return { edit: reword(context, section, to), said: `${plainTitle(section.headline.title)} is now called ${to}.` };
  });
}

export function mergeSections(memex: Memex, from: string, into: string): Promise<Changed> {
  return changeSections(memex, "edit: merge two sections", (context, named) => {
    const [leaving, { source, headline: home }] = [named(from), named(into)];
    if (leaving.headline === home)
      throw new Problem("usage", "A section cannot be merged into itself.", "Name two sections.");
    const { doc, headline } = entryOf(memex, liftEntry(context, leaving, source), source.doc.keywords);
    const own = trimLines(doc.text.slice(headline.metaEnd, headline.end));
    const prose = bodyLines(doc, headline).map(({ text }) => text);
    const isBare =
      headline.tags.length === 0 &&
      !headline.planning &&
      !headline.drawer?.properties.some(({ key }) => key !== "CREATED");
    // A heading with an ID, tags or a private word says something of its own, and so stays, one level down.
    const dissolves = isBare && own === trimLines(prose.join("\n")) && !memex.privacy.covers(doc, headline);
    const entries = (dissolves ? headline.children : [headline])
      .map((entry) => subtreeText(doc, entry, home.level + 1))
      .join("");
    const splices = [
      ...(dissolves && own ? [addFacts(source.doc, home, `${/^[-+] /.test(own) ? "" : "\n"}${own}\n`)] : []),
      ...(entries ? [insertEntries(source.doc, home.subtreeEnd, entries)] : []),
    ];
    const how = dissolves ? "merged into" : "now a part of";
    return {
      edit: move([{ targets: [leaving], source, parent: home, splices }]),
      said: `${plainTitle(headline.title)} is ${how} ${plainTitle(home.title)}.`,
    };
  });
}
