// Priorities as Emacs's agenda ranks them: letters, or numbers up to 64, within a file's `#+PRIORITIES`.
import type { Headline, OrgDocument } from "./document.ts";

export interface PriorityRange {
  readonly highest: string;
  readonly lowest: string;
  readonly default: string;
}

const USUAL: PriorityRange = { highest: "A", lowest: "C", default: "B" };
/** Org's parser, and so our scanner, leaves a cookie of two digits in the title, where its agenda finds it. */
const TWO_DIGITS = /^\[#([0-5]\d|6[0-4])\][ \t]*/;

export function priorityOf(headline: Headline): string | null {
  return headline.priority ?? TWO_DIGITS.exec(headline.title)?.[1] ?? null;
}

/** The priority cookie that the scanner left at the start of the title, with the blanks after it; else empty. */
export function cookieInTitle(headline: Headline): string {
  return headline.priority ? "" : (TWO_DIGITS.exec(headline.title)?.[0] ?? "");
}

/** Null unless the file declares all three. */
export function priorityRange(doc: OrgDocument): PriorityRange | null {
  const [highest, lowest, usual] = doc.priorities?.toUpperCase().split(/\s+/) ?? [];
  return highest && lowest && usual ? { highest, lowest, default: usual } : null;
}

export function priorityValue(priority: string): number {
  return /^\d+$/.test(priority) ? Number(priority) : (priority.toUpperCase().codePointAt(0) ?? 0);
}

/** From the highest down. */
export function prioritiesIn({ highest, lowest }: PriorityRange = USUAL): string[] {
  const first = priorityValue(highest);
  const values = Array.from({ length: Math.min(priorityValue(lowest) - first + 1, 65) }, (_, at) => first + at);
  return values.map((value) => (/^\d/.test(highest) ? String(value) : String.fromCodePoint(value)));
}

/** Sorts first what is furthest above its own file's lowest priority, as Emacs does across files. */
export function priorityKey(priority: string | null, range: PriorityRange = USUAL): string {
  const height = priorityValue(range.lowest) - priorityValue(priority ?? range.default);
  return String(5_000_000 - height);
}
