import type { Answer } from "../ask/answer.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import type { Hit } from "../../services/search/hit.ts";

/** Results for a terminal. Each starts with `file:line`, which editors and terminals can open. */
export function showHits(hits: readonly Hit[]): string {
  const rows = hits.map((hit) => {
    const place = hit.waiting ? "waiting for the inbox" : `${hit.file}:${hit.line}`;
    const about = [...new Set([place, hit.path.join(" › "), hit.date])].filter(Boolean).join("  ·  ");
    const title = [hit.todo, hit.title].filter(Boolean).join(" ");
    return [about, title, hit.kind === "fact" ? "" : hit.snippet].filter(Boolean).join("\n  ");
  });
  return rows.join("\n\n") || "Nothing matches.";
}

/** It starts with the answer itself, which a terminal may already have shown as it was streamed. */
export function showAnswer({ answer, citations }: Answer): string {
  const sources = citations.map(({ file, line, quote }) => {
    const words = oneLine(readable(quote));
    return `${file}:${line}${answer.includes(words) ? "" : `  “${words}”`}`;
  });
  return [answer, [...new Set(sources)].join("\n")].filter(Boolean).join("\n\n");
}
