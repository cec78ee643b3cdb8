// Markdown's inline markup as Org's. What has no counterpart stays as it was typed.
import { formatLink } from "../org/links.ts";

/** The targets of `[label]: url` lines, by lower-case label. */
export type References = ReadonlyMap<string, string>;

// Every part is bounded, so that a line of unclosed markup stays linear.
const TOKEN = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>.{1,1000}?)(?<!`)\k<ticks>(?!`)/,
    /(?<wiki>\[\[[^[\]]{1,300}\]\])/,
    /!?\[(?<label>(?:[^[\]]|\[[^[\]]{0,300}\]){0,500})\]\(\s?(?:<(?<spaced>[^<>]{1,2000})>|(?<url>(?:[^\s()]|\([^\s()]{0,300}\)){1,2000}))(?: +["'](?<title>[^"]{0,500})["'])?\s?\)/,
    /!?\[(?<name>[^[\]]{1,500})\](?:\[(?<reference>[^[\]]{0,100})\])?/,
    /<(?<auto>(?:https?|mailto):[^\s<>]{1,2000})>/,
    /(?<bare>https?:\/\/[^\s<>]{1,2000})/,
    /(?<![\p{L}\p{N}*_~\\])(?<mark>\*{1,3}|_{1,3}|~~)(?![\s*_~])(?<inner>.{1,1000}?)(?<![\s*_\\])\k<mark>(?![\p{L}\p{N}*_])/u,
    /&(?<entity>amp|lt|gt|quot|nbsp|#39);/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gu",
);

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00A0", "#39": "'" };

/** Only web, mail and relative file links stay links: Org has others that run code. */
function link(target: string, label: string): string {
  if (/^(?:https?|ftp|mailto):/i.test(target)) return formatLink(target, label);
  if (/^(?:[a-z][\w+.-]*:|#|\/)/i.test(target)) return label ? `${label} (${target})` : target;
  return formatLink(`file:${target.replaceAll("%20", " ")}`, label);
}

function emphasis(mark: string, inner: string): string {
  if (mark === "~~") return `+${inner}+`;
  return mark.length === 1 ? `/${inner}/` : mark.length === 2 ? `*${inner}*` : `*/${inner}/*`;
}

function convert(parts: Record<string, string | undefined>, whole: string, references: References): string {
  const { escaped, code, label, spaced, url, title, name, reference, auto, mark, inner, entity } = parts;
  const nested = (text: string): string => orgInline(text, references);
  if (code !== undefined) return code.includes("~") ? `=${code.trim()}=` : `~${code.trim()}~`;
  if (label !== undefined) return link(spaced ?? url ?? "", nested(label)) + (title ? ` (${title})` : "");
  if (name !== undefined) {
    const target = references.get((reference || name).toLowerCase());
    return target === undefined ? whole : link(target, nested(name));
  }
  // `__init__` is a name far more often than it is bold.
  if (mark && inner) return mark === "__" && /^\w+$/.test(inner) ? whole : emphasis(mark, nested(inner));
  return escaped ?? auto ?? ENTITIES[entity ?? ""] ?? whole;
}

/** One line. The result is not defused yet. */
export function orgInline(text: string, references: References): string {
  return text.replaceAll(TOKEN, (whole: string, ...rest: unknown[]) =>
    convert(rest.at(-1) as Record<string, string | undefined>, whole, references),
  );
}
