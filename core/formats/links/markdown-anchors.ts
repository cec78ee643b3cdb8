// The place in a Markdown file that the end of a link names.
import { headingText, markdownLines } from "../markdown/lines.ts";
import { BLOCK_ID } from "../markdown/vault-syntax.ts";
import { percentDecoded } from "../org/links.ts";
import { type Anchor, titleKey } from "./anchors.ts";

/** Equal for a heading and the slugs that GitHub, Obsidian and Pandoc make of it. */
function slugKey(heading: string): string {
  return titleKey(heading).replaceAll(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** Finds `#Heading`, `#a-slug`, `#Outer#Inner`, `#^block` and a line's number. It gives null if the search finds nothing. */
export function markdownAnchors(text: string): (search: string) => Anchor | null {
  const named = new Map<string, number[]>();
  const add = (key: string, line: number): void => {
    if (!named.get(key)?.push(line)) named.set(key, [line]);
  };
  for (const line of markdownLines(text)) {
    const block = line.text.includes("^") && BLOCK_ID.exec(line.text)?.[1];
    if (block) add(`^${block}`, line.number);
    const ownId = line.level > 0 && /\{#([^{}]+)\}/.exec(line.text)?.[1];
    if (ownId) add(slugKey(ownId), line.number);
    if (line.level > 0) add(slugKey(headingText(line)), line.number);
  }
  return (search) => {
    if (/^\d*$/.test(search)) return { line: Math.max(1, Number(search)) };
    let line = 0;
    for (const name of percentDecoded(search).split("#").filter(Boolean)) {
      const found = named.get(name.startsWith("^") ? name : slugKey(name))?.find((number) => number > line);
      if (!found) return null;
      line = found;
    }
    return { line: Math.max(1, line) };
  };
}
