// What forgetting and editing do to a target.
import { defuseBody, defuseInline, defuseTitle } from "../../formats/org/defuse.ts";
import type { Span } from "../../formats/org/document.ts";
import { trimLines } from "../../formats/org/format.ts";
import { BULLET } from "../../formats/org/items.ts";
import { lineFrom, toLf } from "../../formats/org/lines.ts";
import { findLinks } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { COOKIE } from "../../formats/org/titles.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { replaceEntry } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Page, Target } from "../../notes/targets/target.ts";

/** A change as it is shown, and as it is written. */
export interface Outcome {
  /** Whole lines with LF between them. */
  readonly before: string;
  readonly after: string;
  readonly changes: FileChange[];
  readonly warning: string | null;
  /** The title of the section that it moves to. */
  readonly destination?: string;
}

const BULLET_AND_BOX = new RegExp(`${BULLET.source}(?:\\[[ Xx-]\\][ \\t]+)?`);

export function linesOf(page: Page, { start, end }: Span): string {
  return toLf(page.doc.text.slice(Math.max(start, page.doc.start), end)).replace(/\n+$/, "");
}

/** A paragraph or a last item takes one of the blank lines around it along, so that they do not pile up. */
export function removal({ doc }: Page, { start, end, headline }: Target): Splice {
  // The file's own keywords may stand inside a subtree, and stay.
  if (headline && start === headline.start) return replaceEntry(doc, headline, "");
  const { text } = doc;
  const below = lineFrom(text, end);
  const apart = /\n\r?\n$/.test(text.slice(Math.max(0, start - 3), start)) && below.text.trim() === "";
  return { start, end: apart ? below.end : end, text: "" };
}

/** Taking out the lines that hold an entry's only private tag opens the rest of it to models. */
export function exposure({ privacy }: Memex, { doc, isOrg }: Page, target: Target): string | null {
  if (target.kind !== "fact" && target.kind !== "text") return null;
  const { start, end } = target.headline ?? { start: 0, end: doc.preambleEnd };
  const inherits = isOrg && target.headline !== null && privacy.covers(doc, target.headline.parent);
  const rest = doc.text.slice(start, target.start) + doc.text.slice(target.end, end);
  if (inherits || privacy.hasPrivateTag(rest) || !privacy.hasPrivateTag(doc.text.slice(target.start, target.end)))
    return null;
  return `These lines hold the only private tag of their ${target.headline ? "section" : "file"}, so the rest of it stops being private.`;
}

export function forgetting(memex: Memex, page: Page, target: Target): Outcome {
  const change =
    target.kind === "note"
      ? { ...changeOf(page.source, []), remove: true }
      : changeOf(page.source, [removal(page, target)]);
  return { before: linesOf(page, target), after: "", changes: [change], warning: exposure(memex, page, target) };
}

/** The part of a target's own lines that holds its words, and what takes its place. */
function rewording(page: Page, target: Target, own: Span, text: string): Splice {
  const { doc } = page;
  const lines = doc.text.slice(own.start, own.end).replace(/\r?\n$/, "");
  const end = own.start + lines.length;
  const kept = (parts: readonly string[]): string =>
    parts.map((part) => (text.includes(part) ? "" : ` ${part}`)).join("");
  const sources = findLinks(lines).flatMap((link) =>
    link.label === "source" ? lines.slice(link.start, link.end) : [],
  );
  if (target.kind === "note") {
    return { start: own.start + (/^[^:]*: ?/.exec(lines)?.[0].length ?? 0), end, text: defuseInline(text) };
  }
  if (target.kind === "fact") {
    const bullet = BULLET_AND_BOX.exec(lines)?.[0] ?? "";
    // People copy the bullet along with the words. A checkbox or counter typed after it would be syntax.
    const words = defuseInline(text.trim().replace(/^[-+] +(?=\D)/, "")).replace(/^(?=\[(?:[ Xx-]|@\w+)\])/, "\u200B");
    return { start: own.start + bullet.length, end, text: words + kept(sources) };
  }
  if (target.kind === "text" || !target.headline) {
    const words = trimLines(page.isOrg ? defuseBody(text) : toLf(text)) + kept(sources);
    return { start: own.start, end, text: words.replaceAll("\n", doc.eol) };
  }
  const { titleStart, title } = target.headline;
  const words = defuseTitle(text + kept(title.match(COOKIE) ?? []), doc.keywords);
  const lead = /[ \t]/.test(doc.text.charAt(titleStart - 1)) ? "" : " ";
  const gap = doc.text.charAt(titleStart + title.length) === ":" ? " " : "";
  return { start: titleStart, end: titleStart + title.length, text: lead + words + gap };
}

/** Rewrites a fact or a paragraph, or the title of anything larger. Null if there is nothing to rewrite. */
export function editing({ privacy }: Memex, page: Page, target: Target, text: string): Outcome | null {
  const { own } = target;
  if (!own) return null;
  const result = (splice: Splice): string => {
    const local = { ...splice, start: splice.start - own.start, end: splice.end - own.start };
    return toLf(applySplices(page.doc.text.slice(own.start, own.end), [local])).replace(/\n+$/, "");
  };
  const before = linesOf(page, own);
  let splice = rewording(page, target, own, text);
  if (privacy.hasPrivateTag(before) && !privacy.hasPrivateTag(result(splice))) {
    splice = rewording(page, target, own, `${text.trimEnd()} ${PERSONAL_TAG}`);
  }
  const after = result(splice);
  return after === before ? null : { before, after, changes: [changeOf(page.source, [splice])], warning: null };
}
