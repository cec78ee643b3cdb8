import type { Span } from "./document.ts";
import type { Line } from "./lines.ts";

const RAW_BLOCK = /^[ \t]*#\+(begin|end)_(src|example|export|comment|verse)(?:[ \t]*$|[ \t]+(?=[^ \t]))/i;

/**
 * The blocks among one entry's lines whose content is not Org syntax, with their fences. A block that is never closed
 * is ordinary text.
 */
export function rawBlocks(lines: readonly Line[]): Span[] {
  const opens: { start: number; close: Line | undefined }[] = [];
  const nextClose = new Map<string, Line>();
  for (const line of lines.toReversed()) {
    const [whole, edge = "", name = ""] = RAW_BLOCK.exec(line.text.toLowerCase()) ?? [];
    if (edge === "begin") opens.push({ start: line.start, close: nextClose.get(name) });
    else if (whole?.length === line.text.length) nextClose.set(name, line);
  }
  const blocks: Span[] = [];
  for (const { start, close } of opens.reverse()) {
    if (close && start >= (blocks.at(-1)?.end ?? 0)) blocks.push({ start, end: close.end });
  }
  return blocks;
}

/** The lines that lie outside the spans. Both are in file order. */
export function linesOutside(lines: readonly Line[], spans: readonly Span[]): Line[] {
  let next = 0;
  return lines.filter((line) => {
    while ((spans[next]?.end ?? Infinity) <= line.start) next++;
    return line.start < (spans[next]?.start ?? Infinity);
  });
}
