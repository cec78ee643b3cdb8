// The place in a Markdown file that the end of a link names.
import { headingText, markdownLines } from "../markdown/lines.ts";
import { percentDecoded } from "../org/links.ts";
import { type Anchor, titleKey } from "./anchors.ts";

/** Equal for a heading and the slugs that GitHub, Obsidian and Pandoc make of it. */
function slugKey(heading: string): string {
  return titleKey(heading).replaceAll(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** For `#Heading`, `#a-slug`, `#Outer#Inner`, `#^block` and a line's number. Null if the search finds nothing. */
export function markdownAnchor(text: string, search: string): Anchor | null {
  if (/^\d*$/.test(search)) return { line: Math.max(1, Number(search)) };
  const lines = markdownLines(text);
  let line = 0;
  for (const name of percentDecoded(search).split("#").filter(Boolean)) {
    const found = lines.slice(line).find((each) => {
      if (name.startsWith("^")) return each.text.trimEnd().endsWith(name);
      return each.level > 0 && (slugKey(headingText(each)) === slugKey(name) || each.text.includes(`{#${name}}`));
    });
    if (!found) return null;
    line = found.number;
  }
  return { line: Math.max(1, line) };
}
