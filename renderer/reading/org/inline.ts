// Org's links and emphasis, as the nodes that Markdown has for them.
import type { PhrasingContent } from "mdast";
import { linksIn } from "../../../core/formats/links/find.ts";
import { unescapeOrg } from "../../../core/formats/org/defuse.ts";

export const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|svg|bmp)$/i;

// As `org-emphasis-regexp-components` has it. The bound keeps a line of lone stars linear.
const EMPHASIS = /(?<=^|[\s('"{“‘-])([*/_+=~])(?=\S)([^]{1,1000}?)(?<=\S)\1(?=$|[\s.,:!?;'")}[\\”’-])/g;
const ADDRESS = /(https?:\/\/[^\s<>[\]()"]*[^\s<>[\]()".,;:!?'])/;
/** Stands in for a link while emphasis is read, which must not look inside it. */
const HOLE = "\uE000";

function plain(text: string): PhrasingContent[] {
  return unescapeOrg(text)
    .split(ADDRESS)
    .flatMap((value, at): PhrasingContent[] => {
      if (at % 2 === 1) return [{ type: "link", url: value, children: [{ type: "text", value }] }];
      return value ? [{ type: "text", value }] : [];
    });
}

export function orgInline(source: string): PhrasingContent[] {
  // A bare link reads as it was typed. One to the web is found later, as `plain` knows where it ends in a sentence.
  const links = linksIn(source, "note.org").flatMap((link) => {
    if (link.syntax === "bracket") return link;
    return link.inert || link.syntax === "path" || /^https?:/i.test(link.target) ? [] : { ...link, label: link.target };
  });
  const masked = links.reduceRight(
    (text, { start, end }) => text.slice(0, start) + HOLE.repeat(end - start) + text.slice(end),
    source,
  );

  function linked(start: number, end: number): PhrasingContent[] {
    const nodes: PhrasingContent[] = [];
    let at = start;
    for (const { target, label, ...span } of links.filter((link) => link.start >= start && link.end <= end)) {
      const [url, name] = [unescapeOrg(target), unescapeOrg(target).replace(/^(?:file|attachment):/, "")];
      nodes.push(...plain(source.slice(at, span.start)));
      if (label === null && IMAGE.test(url) && !/^https?:/i.test(url)) nodes.push({ type: "image", url, alt: name });
      else
        nodes.push({
          type: "link",
          url,
          children: [{ type: "text", value: unescapeOrg(label ?? (url.startsWith("id:") ? "link" : name)) }],
        });
      at = span.end;
    }
    return [...nodes, ...plain(source.slice(at, end))];
  }

  function styled(start: number, end: number, depth: number): PhrasingContent[] {
    const nodes: PhrasingContent[] = [];
    let at = start;
    for (const { 0: whole, 1: mark = "", index } of depth < 4 ? masked.slice(start, end).matchAll(EMPHASIS) : []) {
      const [from, to] = [start + index + 1, start + index + whole.length - 1];
      nodes.push(...linked(at, from - 1));
      if ("=~".includes(mark)) nodes.push({ type: "inlineCode", value: unescapeOrg(source.slice(from, to)) });
      else
        nodes.push({
          type: mark === "*" ? "strong" : mark === "+" ? "delete" : "emphasis",
          children: styled(from, to, depth + 1),
        });
      at = to + 1;
    }
    return [...nodes, ...linked(at, end)];
  }
  return styled(0, source.length, 0);
}
