import type { Answer, Citation } from "./answer.ts";

const ROLES = { answer: "", closest: "", later: "later note", earlier: "earlier note" };

function placeOf({ file, matchLine, page, date, path, role, replaced }: Citation): string {
  const place = `${file}${page ? `, page ${page}` : `:${matchLine}`}`;
  const status = replaced ? `replaced on ${replaced}` : ROLES[role];
  return [place, date ?? "undated", path.slice(-2).join(" › "), status].filter(Boolean).join("  ·  ");
}

/** The answering words stand between double asterisks. */
function showPassage(citation: Citation): string {
  const { lead, todo, text, marks } = citation;
  const marked = marks.reduceRight(
    (all, [from, to]) => `${all.slice(0, from)}**${all.slice(from, to)}**${all.slice(to)}`,
    text,
  );
  const lines = [lead, [todo, marked].filter(Boolean).join(" ")].filter(Boolean).join("\n");
  return `${placeOf(citation)}\n${lines.replaceAll(/^/gm, "  ")}`;
}

export function showPassages(citations: readonly Citation[]): string {
  return citations.map(showPassage).join("\n\n");
}

export function showAnswer({ answer, citations, kind }: Answer): string {
  const isList = kind === "agenda" || kind === "period";
  return [answer, isList ? citations.map(placeOf).join("\n") : showPassages(citations)].filter(Boolean).join("\n\n");
}
