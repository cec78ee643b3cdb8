// Citations as org-cite, org-ref, LaTeX and Pandoc write them.

export interface Cited {
  readonly key: string;
  readonly prefix: string;
  readonly suffix: string;
}

export interface Citation {
  readonly cited: readonly Cited[];
  /** "Knuth (1984)" in the sentence, and not "(Knuth 1984)". */
  readonly narrative: boolean;
}

const KEY = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_:.#$%&+?<>~/-]{0,100}[\p{L}\p{N}_])?`;
const COMMAND = String.raw`(?:[cC]ite(?:[pt]|al[pt]|author|year|num)?|(?:[pP]aren|[tT]ext|[aA]uto|foot|full)cite)\*?`;
const FORMS = [
  String.raw`\[cite(?:/(?<style>[\w/-]{1,40}))?:(?<orgCite>[^[\]]{1,1000})\]`,
  String.raw`\[\[(?<linked>${COMMAND}):(?<inLink>[^[\]]{1,1000})\](?:\[(?<note>[^[\]]{1,200})\])?\]`,
  String.raw`(?<![\p{L}\p{N}[])(?<plain>${COMMAND}):(?<keys>&?${KEY}(?:[,;]&?${KEY}){0,50})`,
  String.raw`\\(?<latex>${COMMAND})(?:\[(?<first>[^[\]]{0,200})\])?(?:\[(?<second>[^[\]]{0,200})\])?\{(?<braced>[^{}]{1,1000})\}`,
  String.raw`\[(?<pandoc>(?:[^[\]@\n]{0,80} )?-?@${KEY}[^[\]]{0,500})\](?![[(\]:])`,
].join("|");
const [CITATION, CITATION_HERE] = [new RegExp(FORMS, "gu"), new RegExp(FORMS, "uy")];
const MARKED_KEY = new RegExp(String.raw`^([^]*?)(?<!\S)-?[@&](${KEY})([^]*)$`, "u");

/** `see @a p. 3; @b`. Words with no key of their own join their neighbour. */
function markedKeys(list: string): Cited[] {
  const cited: { key: string; prefix: string; suffix: string }[] = [];
  let before = "";
  for (const part of list.split(";")) {
    const [, prefix = "", key, suffix = ""] = MARKED_KEY.exec(part) ?? [];
    const last = cited.at(-1);
    if (key) cited.push({ key, prefix: `${last ? "" : before} ${prefix}`, suffix });
    else if (last) last.suffix += `; ${part.trim()}`;
    else before = part;
  }
  return cited;
}

function listedKeys(list: string, prefix = "", suffix = ""): Cited[] {
  const keys = list.split(",").map((key) => key.trim());
  return keys.map((key, at) => ({ key, prefix: at === 0 ? prefix : "", suffix: at === keys.length - 1 ? suffix : "" }));
}

function citationOf({ groups = {} }: RegExpExecArray): Citation {
  const { style = "", orgCite, linked, inLink, note, plain, keys, latex, first, second, braced, pandoc } = groups;
  const list = orgCite ?? pandoc ?? inLink ?? keys ?? braced ?? "";
  const notes = note?.split("::") ?? [first, second].filter((each) => each !== undefined);
  const isMarked = orgCite !== undefined || /(?<!\S)-?[@&]\S/.test(list);
  const tidy = (words: string): string =>
    words
      .replaceAll(/[\s~]+/g, " ")
      .replace(/^[ ,]+/, "")
      .trim();
  return {
    cited: (isMarked ? markedKeys(list) : listedKeys(list, notes.at(-2), notes.at(-1)))
      .filter(({ key }) => key !== "")
      .map(({ key, prefix, suffix }) => ({ key, prefix: tidy(prefix), suffix: tidy(suffix) })),
    narrative:
      /^(?:t|text|a|author)(?:\/|$)/.test(style) || /citet|textcite|author/i.test(linked ?? plain ?? latex ?? ""),
  };
}

/** The citation that starts at an offset. */
export function citationAt(text: string, offset: number): (Citation & { length: number }) | null {
  CITATION_HERE.lastIndex = offset;
  const match = CITATION_HERE.exec(text);
  const citation = match && citationOf(match);
  return match && citation?.cited.length ? { ...citation, length: match[0].length } : null;
}

/** Each once. Those in code are among them. */
export function citedKeys(text: string): Set<string> {
  // The full pattern takes ten times as long to find nothing.
  const matches = /cite|[[ -]@/i.test(text) ? [...text.matchAll(CITATION)] : [];
  return new Set(matches.flatMap((match) => citationOf(match).cited.map(({ key }) => key)));
}
