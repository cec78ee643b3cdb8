// Reads back what distill wrote into a note, however the user has edited around it since.
import { bodyLines } from "../formats/org/body.ts";
import { unescapeOrg } from "../formats/org/defuse.ts";
import { type Headline, type OrgDocument, property, type Span } from "../formats/org/document.ts";
import { findLinks } from "../formats/org/links.ts";
import { countShared } from "../formats/text/similarity.ts";
import { termSet } from "../formats/text/terms.ts";
import type { Settings } from "../settings/types.ts";
import { normaliseText } from "./identity.ts";

/** How the title of an insight starts; its day follows. */
export const INSIGHT_TITLE = "Insight from ";

/** Whole lines. */
export interface Part extends Span {
  /** Without fences or escapes. */
  readonly text: string;
}

/** What one log entry gave to a note: its head, or an insight. */
export interface Passage {
  /** Null for the head of the note. */
  readonly headline: Headline | null;
  readonly id: string | null;
  readonly statement: Part | null;
  readonly quotes: readonly Part[];
  /** The note's title, where that is all of it: the statement and the quote would have been the same words. */
  readonly titleQuotes: string | null;
  readonly source: Part | null;
  readonly related: Part | null;
  /** The link on the `Source:` line. */
  readonly target: string;
  readonly label: string;
}

export type Authors = Pick<Settings, "assistant" | "user">;

/** Whether the assistant wrote a note or an entry. Another computer may know the assistant by another name. */
export function isGenerated(owner: OrgDocument | Headline, { assistant, user }: Authors): boolean {
  const author = property(owner, "AUTHOR");
  return author === assistant || (author !== null && author !== user && property(owner, "SOURCE_ID") !== null);
}

type Kind = "paragraph" | "quote" | "source" | "related";

function partsOf(doc: OrgDocument, headline: Headline | null): (Part & { kind: Kind })[] {
  const parts: { kind: Kind; start: number; end: number; text: string }[] = [];
  let quoting = false;
  for (const { start, end, text: raw } of bodyLines(doc, headline)) {
    const [last, line] = [parts.at(-1), raw.trim()];
    const grow = (text: string): void => {
      if (last) Object.assign(last, { end, text: [last.text, unescapeOrg(text)].filter(Boolean).join("\n") });
    };
    const kind = /^Source: *\[\[/.test(line) ? "source" : /^Related: *\[\[/.test(line) ? "related" : "paragraph";
    if (quoting) {
      quoting = !/^#\+end_quote/i.test(line);
      grow(quoting ? raw : "");
    } else if (/^#\+begin_quote/i.test(line)) {
      quoting = true;
      parts.push({ kind: "quote", start, end, text: "" });
    } else if (line && kind === "paragraph" && last?.kind === kind && last.end === start) grow(raw);
    else if (line) parts.push({ kind, start, end, text: unescapeOrg(raw) });
  }
  return parts;
}

/** The user may have put paragraphs of their own above the quote, so the statement is the one that is most like it. */
function statementAmong(parts: readonly Part[], quotes: readonly Part[]): Part | null {
  const paragraphs = parts.filter(({ start }) => start < (quotes[0]?.start ?? Infinity));
  if (paragraphs.length < 2) return paragraphs[0] ?? null;
  const quoted = termSet(quotes.map(({ text }) => text).join(" "));
  const shared = paragraphs.map(({ text }) => countShared(termSet(text), quoted));
  return paragraphs[shared.indexOf(Math.max(...shared))] ?? null;
}

function passageAt(doc: OrgDocument, headline: Headline | null): Passage {
  const parts = partsOf(doc, headline);
  const source = parts.find(({ kind }) => kind === "source") ?? null;
  const above = parts.filter(({ start }) => start < (source?.start ?? Infinity));
  const quotes = above.filter(({ kind }) => kind === "quote");
  const [link] = findLinks(source?.text ?? "");
  return {
    headline,
    id: property(headline ?? doc, "ID"),
    statement: statementAmong(above, quotes),
    quotes,
    titleQuotes: !headline && quotes.length === 0 && doc.title ? unescapeOrg(doc.title) : null,
    source,
    related: parts.find(({ kind }) => kind === "related") ?? null,
    target: link?.target ?? "",
    label: link?.label ?? "",
  };
}

/** The head of a generated note and its insights, in file order. A hand-written note has none. */
export function passagesOf(doc: OrgDocument, settings: Authors): Passage[] {
  return [null, ...doc.headlines]
    .filter((headline) => isGenerated(headline ?? doc, settings))
    .map((headline) => passageAt(doc, headline))
    .filter(({ source, headline }) => source !== null || property(headline ?? doc, "SOURCE_ID") !== null);
}

/** Where a passage came from. */
export interface Provenance {
  readonly target: string;
  readonly label: string;
  /** Squashed. */
  readonly quotes: readonly string[];
}

export function provenanceOf({ target, label, quotes, titleQuotes }: Passage): Provenance {
  return { target, label, quotes: (titleQuotes ? [titleQuotes] : quotes.map(({ text }) => text)).map(normaliseText) };
}
