import { type Headline, type OrgDocument, property } from "./document.ts";

/** A property of an entry, of the nearest one above it that has it, or of the file's own drawer. */
export function inheritedProperty(doc: OrgDocument, headline: Headline | null, key: string): string | null {
  let owner = headline;
  while (owner && property(owner, key) === null) owner = owner.parent;
  return property(owner ?? doc, key);
}

/** Gives each entry of a file its category, as Emacs does. */
export function categoriesOf(doc: OrgDocument, file: string): (headline: Headline | null) => string {
  return (headline) =>
    inheritedProperty(doc, headline, "CATEGORY") ?? doc.category ?? file.replaceAll(/^.*\/|\.[^./]*$/g, "");
}
