// People declare their keywords in Emacs's own settings, which Memex cannot read. This finds them in the notes.
import type { OrgDocument } from "../../formats/org/document.ts";
import type { Keywords } from "../../formats/org/keywords.ts";
import { stateLog } from "../../formats/org/state-log.ts";

export interface UndeclaredKeyword {
  keyword: string;
  done: boolean;
  /** How many headlines start with it. */
  count: number;
}

const CAPITALS = /^\p{Lu}[\p{Lu}\p{M}_-]{1,24}(?= )/u;
const USUALLY_OPEN =
  /^(?:TODO|NEXT|WAIT(?:ING)?|STARTED|STRT|DOING|IN[-_]?PROGRESS|HOLD|BLOCKED|SOMEDAY|MAYBE|DELEGATED|PROJ)$/;
const USUALLY_DONE = /^(?:DONE|CANCELL?ED|KILL(?:ED)?|DROPPED|ABANDONED|WONTFIX)$/;

export class KeywordCensus {
  private readonly uses = new Map<string, { count: number; closed: number; planned: number }>();
  /** Words that a `#+TODO` line or a log line vouches for, and whether as finished. */
  private readonly vouched = new Map<string, boolean>();

  add(doc: OrgDocument): void {
    if (doc.declaresKeywords) {
      for (const word of doc.keywords.all) this.vouched.set(structuredClone(word), doc.keywords.done.includes(word));
      return;
    }
    for (const headline of doc.headlines) {
      // The copy keeps no slice of the file's text alive.
      const word = headline.todo
        ? undefined
        : structuredClone(CAPITALS.exec(doc.text.slice(headline.todoStart, headline.lineEnd))?.[0]);
      if (!word || word === "COMMENT") continue;
      const use = this.uses.get(word) ?? { count: 0, closed: 0, planned: 0 };
      this.uses.set(word, use);
      use.count++;
      if (headline.planning) use.planned++;
      if (headline.planning?.closed) use.closed++;
      if (!this.vouched.has(word) && stateLog(doc, headline).some(({ to }) => to === word))
        this.vouched.set(word, false);
    }
  }

  /** A word in capitals may be an acronym, so it counts only if it is a usual keyword or is used as one. */
  undeclared(): UndeclaredKeyword[] {
    const found = [...this.uses].flatMap(([keyword, { count, closed, planned }]) => {
      const usual = USUALLY_OPEN.test(keyword) || USUALLY_DONE.test(keyword);
      if (!usual && !this.vouched.has(keyword) && (planned < 2 || planned * 2 < count)) return [];
      const done = usual ? USUALLY_DONE.test(keyword) : this.vouched.get(keyword) === true || closed * 2 > count;
      return [{ keyword, done, count }];
    });
    return found.sort((a, b) => b.count - a.count);
  }
}

/** A value for `MEMEX_TODO_KEYWORDS`. */
export function keywordSetting(known: Keywords, found: readonly UndeclaredKeyword[]): string {
  const words = (done: boolean): string[] => found.filter((row) => row.done === done).map(({ keyword }) => keyword);
  return [...known.open, ...words(false), "|", ...known.done, ...words(true)].join(" ");
}
