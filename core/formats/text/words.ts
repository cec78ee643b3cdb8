/** Lower case, without accents, and with a plain apostrophe: the form in which words are compared. */
export function fold(text: string): string {
  return withoutAccents(text.toLowerCase()).replaceAll("’", "'");
}

/** Only Latin letters lose their marks: in other scripts a mark often makes another letter. */
export function withoutAccents(text: string): string {
  if (!/[^\0-\x7F]/.test(text)) return text;
  return text
    .normalize("NFD")
    .replaceAll(/(?<=[a-z])[\u0300-\u036F]+/gi, "")
    .normalize("NFC");
}

/** A set from words with white space between them. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

// Accents, and the vowel points of Hebrew and Arabic. Russian й is a letter of its own.
const ACCENTS = /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036F\u0591-\u05C7\u064B-\u065F]|[\u00AD\u0640]/gu;
const UNDECOMPOSED: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Folds case, accents in any script, widths and ligatures: further than is safe for comparing a rewrite. */
export function searchForm(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replaceAll(ACCENTS, "");
  return bare.replaceAll(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter] ?? letter).normalize("NFC");
}
