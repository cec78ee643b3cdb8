// The file that marks what cannot carry a private tag itself. Each mark is one headline, so that sync merges them as a set.
import { posix } from "node:path";
import type { Span } from "./document.ts";
import { linesIn } from "./lines.ts";
import { findLinks, formatLink } from "./links.ts";
import { PERSONAL_TAG } from "./privacy.ts";

const NAME = "memex-privacy.org";

export const MARKS_HEADER = `#+TITLE: Privacy marks

Memex keeps here what stays private although it carries no tag. To make it public, remove the tag from its line.

`;

export interface Mark {
  /** `file:PATH` from the memex folder, `id:ID`, or `setup:NAME` for a setup file that cannot be read. */
  readonly subject: string;
  /** `public` is the user's word. `forgotten` hides an archived capture, and not the facts that came from it. */
  readonly state: "private" | "forgotten" | "public";
  /** The key of the entry that the mark is there for. It lapses when that entry is seen to be public. */
  readonly owner: string | null;
}

export function marksFile({ archive }: { archive: string }): string {
  return posix.join(archive, NAME);
}

/** Another computer may keep its archive in another folder. */
export function isMarksFile(file: string): boolean {
  return posix.basename(file) === NAME;
}

export function formatMark({ subject, state, owner }: Mark, file: string): string {
  const target = subject.replace(/^file:(.*)/s, (_, path: string) => {
    return `file:${posix.relative(posix.dirname(`/${file}`), `/${path}`) || "."}`;
  });
  const tag = { private: ` :${PERSONAL_TAG}:`, forgotten: " :forgotten:", public: "" }[state];
  return `* ${formatLink(target)}${owner ? ` (for ${owner})` : ""}${tag}\n`;
}

/** The span is the mark's line. Any tag keeps it private, as a merge or a phone may have added one. */
export function readMarks(text: string, file: string): (Mark & Span & { line: number })[] {
  return Array.from(linesIn(text)).flatMap(({ start, end, text: row }, at) => {
    const [link] = /^\*+ /.test(row) ? findLinks(row) : [];
    if (!link) return [];
    // The raw text keeps a run of spaces in a file's name.
    const target = row.slice(link.start + 2, link.end - 2).replaceAll(/\\([[\]\\])|\u200B/g, "$1");
    const subject = (link.label === null ? target : link.target).replace(/^file:(.*)/s, (_, path: string) => {
      return `file:${posix.join("/", posix.dirname(file), path).replaceAll(/^\/|\/$/g, "")}`;
    });
    const rest = row.slice(link.end);
    const state = /:forgotten:/i.test(rest) ? "forgotten" : /:\S+:/.test(rest) ? "private" : "public";
    return { subject, state, owner: /\(for (\w+)\)/.exec(rest)?.[1] ?? null, start, end, line: at + 1 };
  });
}
