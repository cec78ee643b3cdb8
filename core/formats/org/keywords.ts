export interface Keywords {
  /** In the order declared. */
  readonly all: readonly string[];
  readonly open: readonly string[];
  readonly done: readonly string[];
  /** One list a `#+TODO` line. A repeating task returns to the start of its own. */
  readonly sequences: readonly (readonly string[])[];
}

/** Reads the values of `#+TODO` lines. Without a bar, a line's last keyword is its finished one, as in Emacs. */
export function parseKeywords(lines: readonly string[]): Keywords {
  const sequences: string[][] = [];
  const done: string[] = [];
  for (const line of lines) {
    const words = (line.match(/[^ \t\f\v\r\n]+/g) ?? []).map(withoutKey);
    const names = words.filter((word) => word !== "|");
    const finished = words.includes("|") ? words.slice(words.indexOf("|") + 1) : names.slice(-1);
    sequences.push(names);
    for (const word of finished) if (word !== "|") done.push(word);
  }
  const all = sequences.flat();
  if (done.length === 0) done.push(...all.slice(-1));
  const finished = new Set(done);
  return { all, open: all.filter((word) => !finished.has(word)), done, sequences };
}

/** `WAITING(w@/!)` declares `WAITING`. */
function withoutKey(word: string): string {
  const open = word.indexOf("(");
  return open >= 0 && word.endsWith(")") ? word.slice(0, open) : word;
}

export const DEFAULT_KEYWORDS: Keywords = parseKeywords(["TODO NEXT WAITING | DONE CANCELLED"]);

/** The line that declares keywords in a file. */
export function todoLine(keywords: Keywords): string {
  return `#+TODO: ${keywords.open.join(" ")} | ${keywords.done.join(" ")}`;
}
