// Copies a page into an ordinary Org note. A copy cannot follow sources that become private or are forgotten later, so
// it is private from the start.
import type { Job } from "../../base/job.ts";
import { escapeInline } from "../../formats/org/defuse.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { formatEntry, formatTags } from "../../formats/org/format.ts";
import { formatLink } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { sourceIds, sourceLink } from "../../formats/org/source-link.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import { linkedFileHeader } from "../../notes/headers.ts";
import { pathFrom } from "../../notes/links/paths.ts";
import type { Memex } from "../../notes/memex.ts";
import { SAVED_PAGE_TAG } from "../../notes/page-rules.ts";
import { itemsOf, PAGE_PARTS, type PageItem } from "../../services/search/page.ts";
import type { PageChange } from "./names.ts";
import { openPage } from "./open.ts";

/** With a `source` link where there is an ID, which still counts if the user clears the tag. */
function linksTo({ vault }: Memex, item: PageItem, from: string): string {
  const { file, kind, line, title, path, id, quote, page } = item;
  // A private entry's link would make a whole PDF or Markdown file private.
  if (!isOrgFile(file)) return escapeInline(`(${file}${page ? `, page ${page}` : `:${item.quoteLine}`})`);
  const { doc } = vault.org(file);
  const headline = doc.headlines.findLast((own) => own.line <= line);
  const search = headline ? `::*${headline.title}` : "";
  const label = (kind === "fact" ? path[0] : kind === "task" ? null : title) ?? file;
  const link = formatLink(id ? `id:${id}` : `file:${pathFrom(vault, from, file)}${search}`, label);
  const source = id ?? sourceIds(quote).at(-1);
  return source ? `${link} ${sourceLink(source)}` : link;
}

export async function savePage(
  memex: Memex,
  { name, limit }: { name: string; limit: number },
  job: Job,
): Promise<PageChange & { file: string }> {
  const page = await openPage(memex, name, limit, job);
  const isPrivate = itemsOf(page).some((item) => item.private);
  let file = "";
  const action = await memex.writer.apply(() => {
    // A file's name is seen in git, so it says nothing of a subject with private mentions.
    file = freeNotePath(memex, isPrivate ? "Private page" : page.name);
    const source = memex.vault.org(file);
    const row = (item: PageItem): string => {
      const words = [item.date && `[${item.date}]`, item.todo, item.lead, `“${item.text}”`].filter(Boolean).join(" ");
      return `- ${escapeInline(words)} ${linksTo(memex, item, file)}`;
    };
    const parts = PAGE_PARTS.filter(([part]) => page[part].length > 0).map(([part, title]) =>
      formatEntry({ level: 1, title, properties: {}, markup: page[part].map(row).join("\n") }, source.doc.keywords),
    );
    const tags = formatTags([SAVED_PAGE_TAG, PERSONAL_TAG]);
    const text = `${linkedFileHeader(memex, page.name).trimEnd()}\n#+FILETAGS: ${tags}\n\n${parts.join("")}`;
    return {
      kind: "edit",
      label: isPrivate ? "edit: save a private page" : `edit: save the page on ${page.name}`,
      summary: `The page on ${page.name} was saved as a note`,
      changes: [changeOf(source, [{ start: 0, end: 0, text: text.replaceAll(":PROPERTIES:\n:END:\n", "") }])],
    };
  });
  const message = `Saved as ${file}. The copy is private, as its sources may become so.`;
  return { id: action?.id ?? null, message, file };
}
