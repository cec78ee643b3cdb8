// Whether a text says something that its source does not. It shares no code with the product's own checks, so that a
// blind spot of theirs is not one of the evaluation's.
const words = (text: string): string[] =>
  text
    .normalize("NFD")
    .replaceAll(/\p{M}/gu, "")
    .toLowerCase()
    .match(/\p{N}+|[\p{sc=Han}\p{sc=Katakana}]|\p{L}+/gu) ?? [];

const DENIAL =
  /\b(?:not|no|never|nothing|nobody|none|without|cannot|pas|jamais|nicht|kein\w*)\b|n['’]?t\b(?<=(?:n['’]t|[sd]nt|dont|cant|wont))|ない/i;

/** Its figures that the source lacks; its names, known by a capital inside a sentence; and a denial that is new. */
export function inventions(source: string, text: string): string[] {
  const known = new Set(words(source));
  const inner = text.match(/(?<=[\p{Ll},] )\p{Lu}\p{L}+/gu) ?? [];
  const details = [...(text.match(/\p{N}+/gu) ?? []), ...inner];
  const denial = DENIAL.test(source) ? [] : (DENIAL.exec(text) ?? []);
  return [...details.filter((detail) => !words(detail).every((word) => known.has(word))), ...denial];
}

/** Its longer words of which the source has no form. A paraphrase has some, so they are for a person to read. */
export function newWords(source: string, text: string): string[] {
  const known = new Set(words(source).map((word) => word.slice(0, 4)));
  return words(text).filter((word) => word.length > 4 && !known.has(word.slice(0, 4)));
}
