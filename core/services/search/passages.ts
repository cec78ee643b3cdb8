// Cuts an entry into passages that can be read alone. Any change to their text makes every vector be computed again.
import { formulasIn, replaceFormulas } from "../../formats/formulas.ts";
import type { Span } from "../../formats/org/document.ts";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { BULLET } from "../../formats/org/items.ts";
import { withoutSourceLinks } from "../../formats/org/source-link.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { isUnspaced } from "../../formats/text/tokenize.ts";
import { type Entry, oneLine, shorten } from "../../notes/entry.ts";
import type { Public } from "../../notes/guarded.ts";
import { cellsOf, type Part, partsOf } from "./body-parts.ts";
import { LINK, plainText } from "./plain-text.ts";

/** A sentence, a short list item, a table row or a line of code. */
export interface Unit {
  readonly line: number;
  /** An unbroken piece of the file. */
  readonly quote: string;
  /** As it reads. */
  readonly text: string;
  /** Its list's lead-in and the items above it, or its table's header, a line each. */
  readonly lead: string;
}

export interface PassageText {
  readonly line: number;
  readonly endLine: number;
  /** The titles above it, outermost first, down to its entry's own. */
  readonly path: readonly string[];
  /** What its first unit needs from before the passage. */
  readonly lead: string;
  /** As it reads: a line for each paragraph, item and row. */
  readonly text: string;
  /** As the file has it, less blank lines and those of markup. */
  readonly quote: string;
  /** None if the entry is only a title. */
  readonly units: readonly Unit[];
}

/** In characters. A passage may grow to `longest` rather than leave a `stub` alone. */
const LENGTH = { usual: 650, longest: 900, stub: 150, unit: 500 };
const TITLES = { most: 3, length: 120 };
/** A longer heading is a statement, not only a label. */
const LABEL_WORDS = 4;

/** A part, or a stretch of a long one. */
interface Piece {
  readonly part: Part;
  readonly units: readonly Unit[];
  readonly quote: string;
  readonly text: string;
}

/** A script without spaces says about twice as much in a character. */
function sizeOf(text: string): number {
  return isUnspaced(text.charAt(text.length >> 1)) ? text.length * 2 : text.length;
}

/** No link or formula is cut in two, and no sentence where an editor wrapped it. */
function sentencesOf({ kind, source }: Part): Span[] {
  const mask = (typed: string): string => "X".repeat(typed.length);
  const masked = replaceFormulas(source, mask).replaceAll(LINK, mask);
  const flowing =
    kind === "item"
      ? masked
          .replace(/^([ \t]*)(\d+[.)])/, (_, indent: string, number: string) => indent + "-".padStart(number.length))
          .replaceAll(/[\r\n]/g, " ")
      : masked.replaceAll(/\r?\n(?<=[^\n]{40}[^\s.!?]\r?\n)(?=[ \t]*[\p{Ll}X(])/gu, (end) => " ".repeat(end.length));
  return splitSentences(flowing);
}

function inWords(source: string, { start, end }: Span): Span[] {
  const count =
    end - start <= LENGTH.unit / 2 ? 1 : Math.ceil(sizeOf(plainText(source.slice(start, end))) / LENGTH.unit);
  const formulas = count > 1 ? formulasIn(source.slice(start, end)) : [];
  const edges = Array.from({ length: Math.max(count - 1, 0) }, (_, at) => {
    const edge = start + Math.round(((end - start) * (at + 1)) / count);
    const space = source.slice(edge, edge + 40).search(/\s/);
    const cut = edge + (space < 0 ? Number(/[\uDC00-\uDFFF]/.test(source.charAt(edge))) : space);
    const formula = formulas.find((each) => start + each.start < cut && cut < start + each.end);
    return formula ? start + formula.end : cut;
  });
  return [start, ...edges].map((from, at) => ({ start: from, end: edges[at] ?? end }));
}

/** A quote must be unbroken, so only the source links at its end can go. */
function withoutLastLinks(text: string): string {
  const bare = withoutSourceLinks(text);
  return text.startsWith(bare) ? bare : text;
}

function unitsOf(part: Part): (Unit & Span)[] {
  const { kind, source, lead } = part;
  const lines = (): Span[] =>
    Array.from(source.matchAll(/\S.*/g), ({ 0: own, index }) => ({ start: index, end: index + own.length }));
  const spans = kind === "row" || kind === "code" ? lines() : sentencesOf(part);
  let [at, line] = [0, part.line];
  return spans
    .flatMap((span) => inWords(source, span))
    .flatMap(({ start, end }) => {
      for (; at < start || /\s/.test(source.charAt(at)); at++) if (source[at] === "\n") line++;
      const quote = withoutLastLinks(source.slice(start, end)).trim();
      const text =
        kind === "row"
          ? cellsOf(quote).join(" | ")
          : kind === "code"
            ? unescapeOrg(quote.replace(/^: +/, ""))
            : plainText(quote);
      return (kind === "code" && text !== ":") || /[\p{L}\p{N}]/u.test(text)
        ? { line, quote, text, lead, start, end }
        : [];
    });
}

/** Of nearly equal length. */
function piecesOf(part: Part): Piece[] {
  const units = unitsOf(part);
  const total = units.reduce((sum, { text }) => sum + sizeOf(text) + 1, 0);
  const share = total / (total <= LENGTH.longest ? 1 : Math.ceil(total / (LENGTH.usual + LENGTH.stub)));
  const groups: (typeof units)[] = [];
  let before = 0;
  for (const unit of units) {
    if (before + sizeOf(unit.text) / 2 >= groups.length * share) groups.push([]);
    groups.at(-1)!.push(unit);
    before += sizeOf(unit.text) + 1;
  }
  const [bullet = "", box = ""] =
    part.kind === "item"
      ? [BULLET.exec(part.source)?.[0].trim(), /^\s*\S+\s+(\[[ xX-]\] )/.exec(part.source)?.[1]]
      : [];
  const mark = bullet && `${"  ".repeat(Math.min(part.depth, 6))}${/\d/.test(bullet) ? bullet : "-"} ${box}`;
  return groups.map((group, at) => ({
    part,
    units: group.map(({ line, quote, text, lead }) => ({ line, quote, text, lead })),
    quote: withoutLastLinks(part.source.slice(at === 0 && mark ? 0 : group[0]!.start, group.at(-1)!.end)),
    text: (at === 0 ? mark : "") + group.map(({ text }) => text).join(part.kind === "code" ? "\n" : " "),
  }));
}

function packed(pieces: readonly Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  let size = 0;
  for (const piece of pieces) {
    const [last, own] = [groups.at(-1), sizeOf(piece.text) + 1];
    const room = Math.min(size, own) < LENGTH.stub && size < LENGTH.usual + LENGTH.stub ? LENGTH.longest : LENGTH.usual;
    if (last?.at(-1)?.part.division === piece.part.division && (size + own <= room || size < LENGTH.stub)) {
      last.push(piece);
      size += own;
    } else {
      groups.push([piece]);
      size = own;
    }
  }
  return groups;
}

/** A table's header is shown once, above its first row. */
function textOf(pieces: readonly Piece[]): string {
  const lines = pieces.flatMap(({ part, text }, at) => {
    const above = pieces[at - 1]?.part;
    const header = part.kind === "row" && above && above.lead !== part.lead ? part.lead.split("\n").at(-1) : "";
    return header?.includes(" | ") ? [header, text] : [text];
  });
  return lines.join("\n");
}

/** In file order. */
export function passagesOf(entry: Public<Entry>, file: string): PassageText[] {
  const parts = partsOf(entry.blocks, isOrgFile(file));
  const title = plainText(entry.heading);
  const isCutShort =
    title.endsWith("…") && plainText(entry.blocks[0]?.text.slice(0, 2000) ?? "").startsWith(title.slice(0, -1));
  const path = title && !isCutShort ? [...entry.path, shorten(title, 300)] : entry.path;
  const isLeaf = entry.subtreeEnd <= entry.end && parts.length === 0 && entry.kind !== "note";
  const states =
    !isCutShort &&
    !["section", "page", "note"].includes(entry.kind) &&
    /\p{L}/u.test(title) &&
    (isLeaf || entry.kind === "task" || entry.kind === "capture" || title.split(" ").length > LABEL_WORDS);
  const division = parts[0]?.division.title === "" ? parts[0].division : { title: "" };
  const headline: Part = { kind: "paragraph", line: entry.line, source: entry.heading, depth: 0, lead: "", division };
  const groups = packed([...(states ? [headline] : []), ...parts].flatMap(piecesOf));
  if (groups.length === 0)
    return /\p{L}/u.test(title)
      ? [{ line: entry.line, endLine: entry.line, path, lead: "", text: "", quote: "", units: [] }]
      : [];
  return groups.map((pieces) => {
    const units = pieces.flatMap((piece) => piece.units);
    const [{ part }, last] = [pieces[0]!, units.at(-1)!];
    return {
      line: units[0]!.line,
      endLine: last.line + last.quote.split("\n").length - 1,
      path: part.division.title ? [...path, part.division.title] : path,
      lead: part.lead,
      text: textOf(pieces),
      quote: pieces.map(({ quote }) => quote).join("\n"),
      units,
    };
  });
}

/** A passage with its nearest titles and its lead, on one line: what an embedder is given. */
export function passageText({ path, lead, text }: Pick<PassageText, "path" | "lead" | "text">): string {
  const titles = path
    .filter((title, at) => /\p{L}/u.test(title) && title !== path[at - 1] && !text.startsWith(title))
    .slice(-TITLES.most)
    .map((title) => shorten(title, TITLES.length));
  // The rest of an address is many tokens and no meaning.
  const words = oneLine(`${lead} ${text}`).replaceAll(/https?:\/\/(?:www\.)?(\S{1,40})\S*/g, "$1");
  return [titles.join(" / "), words].filter(Boolean).join(": ");
}
