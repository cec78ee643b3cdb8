// Rewords a fact, a paragraph or a title. All else that stands on its lines stays.
import { escapeBody, escapeInline, escapeTitle } from "../../formats/org/defuse.ts";
import type { Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { trimLines } from "../../formats/org/format.ts";
import { BULLET } from "../../formats/org/items.ts";
import { toLf } from "../../formats/org/lines.ts";
import { findLinks } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { cookieInTitle } from "../../formats/org/priority.ts";
import { readReplaced } from "../../formats/org/replaced.ts";
import { COOKIE } from "../../formats/org/titles.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { applySplices, type Splice, splicesFrom } from "../../formats/splices/splice.ts";
import { type EntryTarget, isEntry, linesOf, type Target } from "../targets/target.ts";
import type { Context } from "./context.ts";
import type { Edit } from "./draft.ts";

export interface Rewording extends Edit {
  /** The lines that hold the new words. */
  readonly after: string;
}

const BULLET_AND_BOX = new RegExp(`${BULLET.source}(?:\\[@\\w+\\][ \\t]+)?(?:\\[[ Xx-]\\][ \\t]+)?`);

/** A progress cookie is no part of the words, so it stays unless they bring their own. */
function withCookiesOf(old: string, text: string): string {
  return [text, ...(text.search(COOKIE) < 0 ? (old.match(COOKIE) ?? []) : [])].join(" ");
}

function newTitle({ source: { doc }, headline }: EntryTarget, text: string): Splice {
  const priority = cookieInTitle(headline).length;
  const [start, title] = [headline.titleStart + priority, headline.title.slice(priority)];
  const words = escapeTitle(withCookiesOf(title, text.trim()), doc.keywords);
  const lead = /[ \t]/.test(doc.text.charAt(start - 1)) ? "" : " ";
  const gap = doc.text.charAt(start + title.length) === ":" ? " " : "";
  return { start, end: start + title.length, text: lead + words + gap };
}

function newWords(target: Target, own: Span, text: string): Splice {
  const { file, doc } = target.source;
  const lines = doc.text.slice(own.start, own.end).replace(/\r?\n$/, "");
  const end = own.start + lines.length;
  if (target.kind === "note")
    return { start: own.start + (/^[^:]*: ?/.exec(lines)?.[0].length ?? 0), end, text: escapeInline(text) };
  const sources = findLinks(lines)
    .flatMap((link) => (link.label === "source" ? lines.slice(link.start, link.end) : []))
    .map((link) => (text.includes(link) ? "" : ` ${link}`))
    .join("");
  if (target.kind === "text") {
    const words = trimLines(isOrgFile(file) ? escapeBody(text) : toLf(text)) + sources;
    return { start: own.start, end, text: words.replaceAll("\n", doc.eol) };
  }
  const { words: old } = readReplaced(lines.replace(BULLET_AND_BOX, ""));
  // People copy the bullet along with the words. A checkbox or counter typed after it would be syntax.
  const typed = readReplaced(text.trim().replace(/^[-+] +(?=\D)/, "")).words;
  const countsBoxes = /\[[ Xx-]\]/.test(doc.text.slice(own.end, target.end));
  const words = escapeInline(countsBoxes ? withCookiesOf(old, typed) : typed);
  return { start: end - old.length, end, text: words.replace(/^(?=\[(?:[ Xx-]|@\w+)\])/, "\u200B") + sources };
}

/** Null if there is nothing to rewrite: it says this already, or has no words of its own. */
export function reword({ memex: { privacy } }: Context, target: Target, text: string): Rewording | null {
  const { own, source } = target;
  if (!own) return null;
  const before = linesOf(target, own);
  // A headline gets its tag from `complete`, among its other tags.
  const losesTag = privacy.hasPrivateTag(before) && !privacy.hasPrivateTag(text);
  const splice = isEntry(target)
    ? newTitle(target, text)
    : newWords(target, own, losesTag ? `${text.trimEnd()} ${PERSONAL_TAG}` : text);
  const lines = applySplices(source.doc.text.slice(own.start, own.end), splicesFrom(own.start, [splice]));
  const after = toLf(lines).replace(/\n+$/, "");
  return after === before ? null : { changes: [changeOf(source, [splice])], after };
}
