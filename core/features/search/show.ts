import type { Hit } from "../../services/search/hit.ts";

/** Results for a terminal. Each starts with `file:line`, which editors and terminals can open. */
export function showHits(hits: readonly Hit[]): string {
  const rows = hits.map((hit) => {
    const place = hit.waiting ? "waiting for the inbox" : `${hit.file}:${hit.line}`;
    const about = [...new Set([place, hit.path.join(" › "), hit.date, hit.replaced && `replaced ${hit.replaced}`])]
      .filter(Boolean)
      .join("  ·  ");
    const title = [hit.todo, hit.title].filter(Boolean).join(" ");
    return [about, title, hit.kind === "fact" ? "" : hit.snippet].filter(Boolean).join("\n  ");
  });
  return rows.join("\n\n") || "Nothing matches.";
}
