import type { WrittenFile } from "../../base/action.ts";
import { idsIn } from "./line-index.ts";
import { keysOf, splitLines } from "./patches.ts";

const BOOKKEEPING = /^(?::[^\s:]+:|#\+|- State "|CLOSED: )/;

/** What a write added or removed, less what it only moved: IDs and ID links, and lines of prose. */
export function netChanges(written: WrittenFile, side: "added" | "removed"): { ids: string[]; prose: string[] } {
  const text = (which: typeof side): string => written.hunks.map((hunk) => hunk[which]).join("\n");
  const [own, other] = [text(side), text(side === "added" ? "removed" : "added")];
  const net = (read: (text: string) => string[]): string[] => {
    const common = new Set(read(other));
    return read(own).filter((trace) => !common.has(trace));
  };
  const prose = (lines: string): string[] => keysOf(splitLines(lines)).filter((key) => !BOOKKEEPING.test(key));
  return { ids: net(idsIn), prose: net(prose) };
}
