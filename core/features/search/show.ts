import type { Hit } from "../../services/search/hit.ts";
import type { Neighbours } from "../../services/search/neighbours.ts";
import { NEIGHBOUR_TITLES } from "../../services/search/neighbour-titles.ts";
import type { ShelfPage } from "../../services/search/shelves.ts";
import { type FileProblem, problemLines } from "../../vault/listing.ts";

/** Results for a terminal. Each starts with `file:line`, which editors and terminals can open. */
export function showHits(hits: readonly Hit[]): string {
  const rows = hits.map((hit) => {
    const place = hit.waiting ? "waiting for the inbox" : `${hit.file}:${hit.line}`;
    const holder = hit.holder && `in ${hit.holder.file}:${hit.holder.line}`;
    const about = [
      ...new Set([place, holder, hit.path.join(" › "), hit.date, hit.replaced && `replaced ${hit.replaced}`]),
    ]
      .filter(Boolean)
      .join("  ·  ");
    const title = [hit.todo, hit.title].filter(Boolean).join(" ");
    return [about, title, hit.kind === "fact" ? "" : hit.snippet, hit.remark].filter(Boolean).join("\n  ");
  });
  return rows.join("\n\n") || "Nothing matches.";
}

const MAX_NAMED = 3;

export function showLeftOut(problems: readonly FileProblem[]): string {
  const more =
    problems.length > MAX_NAMED ? [`There are ${problems.length - MAX_NAMED} more; see \`memex index\`.`] : [];
  return [...problemLines(problems.slice(0, MAX_NAMED)).map((line) => `Not searched: ${line}`), ...more].join("\n");
}

export function showLinks(around: Neighbours): string {
  const groups = NEIGHBOUR_TITLES.flatMap(([name, heading]) => {
    const lines = around[name].map(({ title, file, line }) => `  ${title}  (${file}:${line})`);
    return lines.length > 0 ? [[heading, ...lines].join("\n")] : [];
  });
  return [around.note.title, ...(groups.length > 0 ? groups : ["No note links here or is similar."])].join("\n\n");
}

export function showShelf({ rows, total }: ShelfPage): string {
  const lines = rows.map(({ title, hit, count, inside }) =>
    [title, count > 0 && `[${count}]`, hit && `(${inside ?? `${hit.file}:${hit.line}`})`].filter(Boolean).join("  "),
  );
  return (
    [...lines, ...(total > rows.length ? ["There are more: raise --limit."] : [])].join("\n") || "Nothing is here."
  );
}
