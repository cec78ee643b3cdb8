// What the digest holds. The windows import it, so it reads no file.
export interface DigestItem {
  kind: "suggestion" | "merge";
  id: string;
  /** Of the suggested note, or of the note that a merge would move. */
  title: string;
  /** Empty where it would only repeat the quote. */
  statement: string;
  quote: string;
  /** The log entry, or that note. */
  source: { file: string; line: number };
  /** The note that `merge` would add it to. With `certain`, `accept` does that too. */
  into: { file: string; title: string; summary: string; certain: boolean } | null;
}

export interface Digest {
  /** Best first. */
  items: DigestItem[];
  /** All others that are open, best first. */
  rest: DigestItem[];
}

export const DIGEST_SIZE = 5;
