// As much of BibTeX and BibLaTeX as it takes to name a work.

export interface Reference {
  /** Family names, or whole names of organisations. "others" stands for more. */
  readonly authors: readonly string[];
  readonly year: string;
  readonly title: string;
  /** The journal, the book or the publisher. */
  readonly venue: string;
  readonly url: string | null;
}

const ENTRY = /^[ \t]*@(\w{1,30})\s{0,20}[{(]\s{0,20}([^\s,]{1,200})\s{0,20},/gm;
const FIELD = /[\s,]*([\w-]+)\s*=\s*/y;
const MAX_ENTRY_LENGTH = 100_000;

/** Combining marks, by the TeX command that sets them. */
const ACCENTS = new Map(
  Array.from("`'^~=u.\"rHvck", (command, at) => [
    command,
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328".charAt(at),
  ]),
);
const LETTERS = new Map(
  Object.entries({ ss: "ß", o: "ø", O: "Ø", l: "ł", L: "Ł", ae: "æ", AE: "Æ", oe: "œ", aa: "å", AA: "Å", i: "i" }),
);

function withoutTex(value: string): string {
  return value
    .replaceAll(/\\([a-zA-Z]{1,2})(?![a-zA-Z]) ?/g, (whole, name: string) => LETTERS.get(name) ?? whole)
    .replaceAll(/\\([`'^~=."]|[urHvck](?![a-zA-Z]))[ {]?(\p{L})/gu, (_, mark: string, letter: string) =>
      (letter + ACCENTS.get(mark)).normalize("NFC"),
    )
    .replaceAll(/\\(?:text[a-z]+|emph|mkbib[a-z]+)(?=\{)|(?<!\\)[{}$]/g, "")
    .replaceAll("\\", "")
    .replaceAll("---", "—")
    .replaceAll("--", "–")
    .replaceAll(/[\s~]+/g, " ")
    .trim();
}

/** Where the first match of a sticky pattern outside braces starts; the text's end if there is none. */
function outsideBraces(text: string, from: number, stop: RegExp): number {
  for (let [at, depth] = [from, 0]; at < text.length; at++) {
    stop.lastIndex = at;
    if (depth === 0 && stop.test(text)) return at;
    if (text[at] === "\\") at++;
    else depth += text[at] === "{" ? 1 : text[at] === "}" ? -1 : 0;
  }
  return text.length;
}

function splitOutsideBraces(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  for (let at = 0; at < text.length;) {
    const end = outsideBraces(text, at, separator);
    parts.push(text.slice(at, end));
    at = end < text.length ? separator.lastIndex : end;
  }
  return parts;
}

function fieldsOf(entry: string): Map<string, string> {
  const fields = new Map<string, string>();
  FIELD.lastIndex = 0;
  for (let field = FIELD.exec(entry); field; field = FIELD.exec(entry)) {
    const opener = entry.charAt(FIELD.lastIndex);
    const skip = Number(opener === "{" || opener === '"');
    const start = FIELD.lastIndex + skip;
    const end = outsideBraces(entry, start, opener === "{" ? /\}/y : opener === '"' ? /"/y : /[,})]/y);
    fields.set(field[1]!.toLowerCase(), entry.slice(start, end).trim());
    FIELD.lastIndex = outsideBraces(entry, end + skip, /,/y);
  }
  return fields;
}

/** Of "van Dyke, Ann" and "Ann van Dyke" alike. */
function familyName(name: string): string {
  const [first = "", ...rest] = splitOutsideBraces(name, /,/y);
  const words = splitOutsideBraces(first.trim(), /\s+/y);
  const particle = words.findIndex((word) => /^\p{Ll}/u.test(word));
  return withoutTex(rest.length > 0 ? first : words.slice(particle).join(" "));
}

function referenceOf(entry: string): Reference {
  const fields = fieldsOf(entry);
  const first = (...names: string[]): string => names.map((name) => fields.get(name)).find(Boolean) ?? "";
  const [doi, url] = [first("doi").replace(/^https?:\/\/[^/]+\//, ""), first("url")];
  return {
    authors: splitOutsideBraces(first("author", "editor"), /\s+and\s+/iy).map(familyName),
    year: /\d{4}/.exec(first("year", "date"))?.[0] ?? "",
    title: withoutTex(first("title")),
    venue: withoutTex(first("journal", "journaltitle", "booktitle", "publisher", "school", "institution")),
    url: (doi ? `https://doi.org/${doi}` : /^https?:/.test(url) ? url : null)?.replaceAll("\\", "") ?? null,
  };
}

/** The entries that have some keys. No others are parsed, as a library may hold tens of thousands. */
export function referencesIn(bibtex: string, keys: ReadonlySet<string>): [key: string, Reference][] {
  return [...bibtex.matchAll(ENTRY)].flatMap(({ 0: opening, 2: key = "", index }, at, all) => {
    const end = Math.min(all[at + 1]?.index ?? Infinity, index + MAX_ENTRY_LENGTH);
    return keys.has(key) ? [[key, referenceOf(bibtex.slice(index + opening.length, end))] as const] : [];
  });
}
