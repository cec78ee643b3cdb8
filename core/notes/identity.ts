import { type Headline, property } from "../formats/org/document.ts";
import { sha256 } from "../vault/source.ts";
import { plainTitle } from "./tasks/projects.ts";

/** Recognises an entry after its state, dates, cookies or line have changed. It gives none of the title away. */
export function entryKey(headline: Headline): string {
  const name = (): string => `${plainTitle(headline.parent?.title ?? "")}\n${plainTitle(headline.title)}`;
  return sha256(property(headline, "ID") || name().normalize("NFC")).slice(0, 12);
}
