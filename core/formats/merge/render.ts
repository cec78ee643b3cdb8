// Writing one merged file out, with every entry at least as private as either side left it.
import { type Keywords, parseKeywords, todoLine } from "../org/keywords.ts";
import { toLf } from "../org/lines.ts";
import { scanOrg } from "../org/scan.ts";
import { PERSONAL_TAG, type Privacy } from "../org/privacy.ts";
import { type Content, type Flagged, madeFrom, mergeContent } from "./content.ts";
import { prefer } from "./lines.ts";
import { depthUnder, type Outline, someEntry } from "./outline.ts";
import { withTags } from "./parts.ts";
import type { Entry, MatchedEntry } from "./versions.ts";

export interface Merge {
  readonly outline: Outline;
  readonly flagged: Flagged;
  /** Texts that are already decided. */
  readonly decided: ReadonlyMap<MatchedEntry, Content>;
  /** The entries that must come out private. */
  readonly secret: ReadonlySet<MatchedEntry>;
  readonly privacy: Privacy;
  readonly keywords: Keywords;
}

interface Placed {
  readonly content: Content;
  readonly level: number;
  readonly secret: boolean;
}

/** A value of the file as a whole, from the side that changed it. */
function fileValue<Value>(root: MatchedEntry, read: (entry: Entry) => Value): Value {
  const [first, second] = [someEntry(root), root.sides[1] ?? someEntry(root)];
  return root.base ? prefer(read(root.base), read(first), read(second)) : read(first);
}

/** The file's entries in order, clash copies included, and the number of those. */
function place(root: MatchedEntry, merge: Merge): { entries: Placed[]; clashes: number } {
  const keywords = parseKeywords([fileValue(root, ({ doc }) => todoLine(doc.keywords)).replace(/^\S+/, "")]);
  const entries: Placed[] = [];
  let clashes = 0;
  const stack: (Placed | { matched: MatchedEntry; level: number })[] = [{ matched: root, level: 0 }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    if ("content" in next) {
      entries.push(next);
      continue;
    }
    const { matched, level } = next;
    const decided = merge.decided.get(matched);
    const { content, copy } = decided
      ? { content: decided, copy: null }
      : mergeContent(matched, merge.flagged, keywords);
    const secret = merge.secret.has(matched);
    entries.push({ content, level, secret });
    if (copy) {
      clashes++;
      stack.push({ content: copy, level: Math.max(level, 1), secret });
    }
    // An entry deeper than the sibling above it would become its child.
    let depth = Infinity;
    const children = (merge.outline.children.get(matched) ?? []).map((child) => {
      depth = Math.min(depth, depthUnder(child, matched));
      return { matched: child, level: level + depth };
    });
    for (const child of children.reverse()) stack.push(child);
  }
  return { entries, clashes };
}

function join(entries: readonly Placed[], eol: string): string {
  const pieces = entries.map(({ content, level }, at) => {
    const text = "*".repeat(level) + (content.eol === eol ? content.text : toLf(content.text).replaceAll("\n", eol));
    return text === "" || text.endsWith("\n") || at === entries.length - 1 ? text : text + eol;
  });
  return pieces.join("");
}

function madePrivate(content: Content): Content {
  const parts = content.parts();
  const body = [`#+FILETAGS: :${PERSONAL_TAG}:`, ...parts.body];
  return madeFrom(parts.head ? withTags(parts, [PERSONAL_TAG]) : { ...parts, body });
}

/** Tags the entries that must be private and have come out public. Those under them then need no tag. */
function protect(entries: readonly Placed[], text: string, { privacy, keywords }: Merge): Placed[] {
  const doc = scanOrg(text, keywords);
  let taggedLevel = Infinity;
  return entries.map((entry, at) => {
    if (entry.level > taggedLevel) return entry;
    const exposed = entry.secret && !privacy.covers(doc, doc.headlines[at - 1] ?? null);
    taggedLevel = exposed ? entry.level : Infinity;
    return exposed ? { ...entry, content: madePrivate(entry.content) } : entry;
  });
}

export function renderFile(root: MatchedEntry, merge: Merge): { text: string; clashes: number } {
  const { entries, clashes } = place(root, merge);
  const [eol, bom] = [
    fileValue(root, ({ doc }) => doc.eol),
    fileValue(root, ({ doc }) => doc.text.slice(0, doc.start)),
  ];
  const text = join(entries, eol);
  const safe = entries.some(({ secret }) => secret) ? join(protect(entries, text, merge), eol) : text;
  return { text: bom + safe, clashes };
}
