import { Facet } from "@codemirror/state";
import { isMarkdownFile } from "../../core/formats/links/find.ts";
import { isOrgFile } from "../../core/formats/org/file-names.ts";

export type Markup = "org" | "markdown" | "text";

/** The syntax of the editor's text, for the commands that serve all three. */
export const markup = Facet.define<Markup, Markup>({ combine: ([first = "text"]) => first });

export function markupOf(file: string): Markup {
  return isOrgFile(file) ? "org" : isMarkdownFile(file) ? "markdown" : "text";
}
