import { MINUTE } from "../org/active-stamps.ts";
import { linesOutside, rawBlocks } from "../org/blocks.ts";
import type { Headline, OrgDocument } from "../org/document.ts";
import { linesIn } from "../org/lines.ts";
import { inactiveStamp, parseTimestamp } from "../org/timestamp.ts";
import type { Splice } from "./splice.ts";

const OPEN_CLOCK = /^([ \t]*CLOCK: *(\[[^\]]{10,60}\]))[ \t]*$/;

/**
 * Stops an entry's running clock, as Emacs does when the entry is finished. Only one clock can run, so of several that
 * are open it is the latest. One that starts after `now` was started in another time zone, and is left.
 */
export function clockOut(doc: OrgDocument, headline: Headline, now: Date): Splice[] {
  if (!doc.text.slice(headline.metaEnd, headline.end).includes("CLOCK:")) return [];
  const lines = [...linesIn(doc.text, headline.metaEnd, headline.end)];
  const [running] = linesOutside(lines, rawBlocks(lines))
    .flatMap(({ start, text }) => {
      const [, kept = "", stamp = ""] = OPEN_CLOCK.exec(text) ?? [];
      const began = parseTimestamp(stamp);
      return began?.hasTime ? { start: start + kept.length, end: start + text.length, at: began.date.getTime() } : [];
    })
    .sort((a, b) => b.at - a.at);
  if (!running || running.at > now.getTime()) return [];
  const minutes = Math.floor((now.getTime() - running.at) / MINUTE);
  const length = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  return [{ start: running.start, end: running.end, text: `--${inactiveStamp(now)} => ${length.padStart(5)}` }];
}
