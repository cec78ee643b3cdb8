import { type Page, PAGE_PARTS, type PageItem } from "../../services/search/page.ts";

function showItem(
  { file, quoteLine, page, date, todo, lead, text, private: isPrivate }: PageItem,
  dated: boolean,
): string {
  const place = `${file}${page ? `, page ${page}` : `:${quoteLine}`}${isPrivate ? ", private" : ""}`;
  const words = [todo, lead && `${lead} ›`, text].filter(Boolean).join(" ");
  return `  ${dated ? (date ?? "undated").padEnd(12) : "- "}${words}  (${place})`;
}

export function showPage(page: Page): string {
  const { name, aliases, related, more } = page;
  const parts = PAGE_PARTS.filter(([part]) => page[part].length > 0).map(([part, title]) =>
    [title, ...page[part].map((item) => showItem(item, part === "timeline"))].join("\n"),
  );
  return [
    aliases.length > 0 ? `${name} (also ${aliases.join(", ")})` : name,
    ...parts,
    related.length > 0 && `See also: ${related.join(", ")}`,
    more && "There is more: raise --limit.",
  ]
    .filter(Boolean)
    .join("\n\n");
}
