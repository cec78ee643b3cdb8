import { escapeInline } from "./defuse.ts";
import type { Span } from "./document.ts";

export interface Link extends Span {
  readonly target: string;
  readonly label: string | null;
}

// The bounds keep a text of many unclosed links linear.
const BRACKET_LINK = /\[\[((?:[^[\]\\]|\\[^]){1,2000})\](?:\[((?:(?!\[\[)[^]){1,2000}?)\])?\]/g;

/** The `[[target][label]]` links in a text. Either part may wrap over lines. */
export function findLinks(text: string): Link[] {
  const unwrap = (part: string): string => part.replaceAll(/\s+/g, " ");
  return Array.from(text.matchAll(BRACKET_LINK), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    target: unwrap(match[1] ?? "").replaceAll(/\\([[\]\\])/g, "$1"),
    label: match[2] === undefined ? null : unwrap(match[2]),
  }));
}

/** Markdown, and old versions of Org, write `%20` for a space. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A text as it reads: each link gives way to its label, or else its target. */
export function withoutLinks(text: string): string {
  return text.replaceAll(BRACKET_LINK, (_: string, target: string, label?: string) => label ?? target);
}

/** A link that neither part can break out of. */
export function formatLink(target: string, label?: string): string {
  const escaped = escapeInline(target).replaceAll(/\\+|[[\]]/g, (part: string, at: number, whole: string) => {
    if (!part.startsWith("\\")) return `\\${part}`;
    // Org doubles backslashes only before a bracket or at the end.
    return /^[[\]]?$/.test(whole.charAt(at + part.length)) ? part + part : part;
  });
  const shown = escapeInline(withoutLinks(label ?? "")).replaceAll(/\[(?=\[)|\](?=\]|$)/g, "$&\u200B");
  return shown ? `[[${escaped}][${shown}]]` : `[[${escaped}]]`;
}

const ATTACHMENT = "attachment:";

export function attachmentLink(name: string): string {
  return formatLink(ATTACHMENT + name);
}

/** A text in which each link to an attachment that has no label gives way to the file's name. */
export function withAttachmentNames(text: string): string {
  return text.replaceAll(BRACKET_LINK, (whole: string, target: string, label?: string) =>
    label === undefined && target.startsWith(ATTACHMENT) ? target.slice(ATTACHMENT.length) : whole,
  );
}

/** The names of the attachments that a text links to. */
export function attachmentLinks(text: string): string[] {
  return findLinks(text).flatMap(({ target }) =>
    target.startsWith(ATTACHMENT) ? target.slice(ATTACHMENT.length) : [],
  );
}
