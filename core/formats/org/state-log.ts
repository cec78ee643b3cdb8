// Reads the lines with which Emacs records state changes, in a drawer or not.
import { linesOutside, rawBlocks } from "./blocks.ts";
import type { Headline, OrgDocument } from "./document.ts";
import { linesIn } from "./lines.ts";
import { parseTimestamp } from "./timestamp.ts";

export interface LoggedChange {
  readonly to: string | null;
  readonly from: string | null;
  /** Milliseconds since 1970. */
  readonly at: number;
}

// Old versions of Org wrote no `from`. A closing note takes the place of the state line.
const STATE_LINE = /^[ \t]*[-+] +(?:State +(?:"([^"]*)" *)?(?:from +(?:"([^"]*)" *)?)?|(CLOSING NOTE) +)(\[\d{4}-.*)/;

/** In file order. */
export function stateLog(doc: OrgDocument, headline: Headline): LoggedChange[] {
  if (!/State |CLOSING NOTE/.test(doc.text.slice(headline.metaEnd, headline.end))) return [];
  const lines = [...linesIn(doc.text, headline.metaEnd, headline.end)];
  return linesOutside(lines, rawBlocks(lines)).flatMap((line) => {
    const [, to, from, closing, stamp = ""] = STATE_LINE.exec(line.text) ?? [];
    const at = parseTimestamp(stamp)?.date.getTime();
    const finished = headline.done ? headline.todo : doc.keywords.done[0];
    return at === undefined ? [] : [{ to: (closing ? finished : to) || null, from: from || null, at }];
  });
}

/**
 * Logs run newest first unless Emacs is set otherwise. How the lines follow on from each other tells which, and is
 * surer than their times: those count whole minutes, in whatever zone each device was in.
 */
export function newestLogged(doc: OrgDocument, headline: Headline): LoggedChange | null {
  const log = stateLog(doc, headline);
  const [first, second, last] = [log[0], log[1], log.at(-1)];
  if (!first || !second || !last) return first ?? null;
  const [downwards, upwards] = [first.from === second.to, last.from === log.at(-2)?.to];
  if (downwards && !upwards) return first;
  if (upwards && !downwards && last.at >= first.at) return last;
  return log.reduce((newest, line) => (line.at > newest.at ? line : newest));
}

/** The time of `CLOSED`. */
export function closedAt(headline: Headline): number | null {
  return parseTimestamp(headline.planning?.closed?.raw ?? "")?.date.getTime() ?? null;
}
