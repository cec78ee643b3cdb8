// Makes one generated note an insight of another. It keeps its ID, and all that the user has added to it.
import { Problem } from "../../base/problem.ts";
import { property } from "../../formats/org/document.ts";
import { escapeBody, escapeTitle, unescapeOrg } from "../../formats/org/defuse.ts";
import { formatTags, trimLines } from "../../formats/org/format.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { dayIn, isoDay } from "../../formats/org/timestamp.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { spliceBetween } from "../../formats/splices/splice.ts";
import { INSIGHT_TITLE, isGenerated, passagesOf } from "../../notes/generated-notes.ts";
import { relocate } from "../../notes/links/relocate.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { type Context, openContext } from "../../notes/operations/context.ts";
import { WHOLE_FILE } from "../../notes/operations/incoming-links.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { isSafePath } from "../../vault/paths.ts";
import type { OrgSource } from "../../vault/source.ts";
import { withoutRelated } from "./removal.ts";

const KEYWORD_LINE = /^#\+(\w+):(.*)(?:\n|$)/gm;
/** Those that speak of the whole file, and so cannot go under a headline. */
const FILE_SETTINGS = /^(?:(?:seq_|typ_)?todo|setupfile|property|link|macro|priorities|category|archive)$/i;

function mergeable({ memex, survey }: Context, file: string): OrgSource {
  const { vault, settings } = memex;
  if (!isSafePath(file) || !vault.stat(file)) {
    throw new Problem("not-found", `There is no note ${file}.`, "Give its path in the memex folder.");
  }
  const source = vault.org(file);
  if (!isGenerated(source.doc, settings) || !property(source.doc, "ID")) {
    throw new Problem("usage", `${file} is not a note that Memex wrote.`, "Merge your own notes in your editor.");
  }
  if (survey.privacy.privateLines(file).length > 0 || memex.privacy.hasPrivateTag(source.text)) {
    throw new Problem("private", `${file} is private, or has a private part.`, "Merge it in your editor.");
  }
  return source;
}

/** The note's head as an entry, followed by its own entries as they are. */
function asInsight(memex: Memex, { file, text }: Pick<OrgSource, "file" | "text">, home: OrgSource): string {
  const doc = scanOrg(text.replaceAll("\r\n", "\n"), memex.vault.keywords);
  const bodyStart = doc.drawer?.end ?? doc.start;
  const head = passagesOf(doc, memex.settings).find(({ headline }) => headline === null);
  const tags: string[] = [];
  const body = doc.text
    .slice(bodyStart, doc.preambleEnd)
    .replaceAll(KEYWORD_LINE, (line, key: string, value: string) => {
      if (FILE_SETTINGS.test(key)) {
        throw new Problem("unsafe-edit", `${file} has a #+${key} line of its own.`, "Merge the other note into it.");
      }
      if (/^filetags$/i.test(key)) tags.push(...value.split(/[\s:]+/));
      return /^(?:title|filetags)$/i.test(key) ? "" : line;
    });
  const day = dayIn(head?.label ?? null, property(doc, "CREATED")) ?? isoDay(memex.clock());
  const title = [INSIGHT_TITLE + day, unescapeOrg(doc.title ?? "")].filter(Boolean).join(": ");
  const headline = ["*", escapeTitle(title, home.doc.keywords), formatTags(tags)].filter(Boolean).join(" ");
  // Its title was its quote, which an insight has to spell out.
  const quote = head?.titleQuotes ? `#+begin_quote\n${escapeBody(head.titleQuotes)}\n#+end_quote\n\n` : "";
  const drawer = doc.text.slice(doc.start, bodyStart);
  const entries = `${headline}\n${drawer}\n${quote}${trimLines(body)}\n\n${doc.text.slice(doc.preambleEnd)}`;
  return relocate(memex.vault, entries, file, home.file);
}

function planMerge(context: Context, file: string, into: string): { plan: Plan; remarks: readonly string[] } {
  const { memex } = context;
  const [note, home] = [mergeable(context, file), mergeable(context, into)];
  if (note.file === home.file)
    throw new Problem("into-itself", "A note cannot be merged into itself.", "Name another.");
  const unlinked = (from: OrgSource, to: OrgSource): string =>
    withoutRelated(memex, from.text, (target) => target === `id:${property(to.doc, "ID")}`);
  const arrival = appendEntries(home.doc, asInsight(memex, { file, text: unlinked(note, home) }, home));
  const { changes, remarks } = complete(context, {
    changes: [
      changeOf(home, [...spliceBetween(home.text, unlinked(home, note)), arrival]),
      { ...changeOf(note, []), remove: true },
    ],
    forwards: [WHOLE_FILE, ...note.doc.headlines.map(({ start }) => start)].map((start, at) => ({
      from: { file, start },
      to: { file: into, splice: arrival, offset: scanOrg(arrival.text).headlines[at]?.start ?? 0 },
    })),
  });
  const [title, homeTitle] = [note, home].map((source) => unescapeOrg(source.doc.title ?? source.file));
  const summary = `Merged into “${homeTitle}”`;
  return {
    plan: { kind: "edit", label: `distill: merge into ${homeTitle}`, summary, words: [title ?? ""], changes },
    remarks,
  };
}

export async function mergeNotes(memex: Memex, file: string, into: string): Promise<Receipt & { remarks: string[] }> {
  const context = await openContext(memex);
  let remarks: string[] = [];
  const action = await memex.writer.apply(() => {
    const planned = planMerge(context, file, into);
    remarks = [...planned.remarks];
    return planned.plan;
  });
  if (!action) throw new Problem("changed", "The notes changed meanwhile, so nothing was merged.", "Try again.");
  return { ...receiptOf(action), remarks };
}
