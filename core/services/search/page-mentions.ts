// What one entry says of a name, in its own words.
import { crc32 } from "node:zlib";
import type { Span } from "../../formats/org/document.ts";
import { isStopWord } from "../../formats/text/language.ts";
import { occurrencesOf, opensSentence, pageKey } from "../../formats/text/names.ts";
import { bodyOf, type Entry, fileTitle, oneLine, shorten, titleOf } from "../../notes/entry.ts";
import type { Public } from "../../notes/guarded.ts";
import type { Range } from "./highlight.ts";
import type { Found } from "./library.ts";
import type { Quote } from "./page.ts";
import { passagesOf, type Unit } from "./passages.ts";
import { plainText } from "./plain-text.ts";

export interface SoughtName {
  readonly key: string;
  /** Its words are ordinary ones too, so only a capital makes them the name. */
  readonly needsCapital: boolean;
}

const MAX_SENTENCES = 2;
/** A shorter sentence says too little alone, and brings the next with it. */
const SHORT_SENTENCE = 40;
const MAX_FACT_LENGTH = 1000;

/** Where a text has any of the names. In order, and with no overlap. */
export function marksIn(text: string, names: readonly SoughtName[]): Range[] {
  const isName = ({ start }: Span, { key, needsCapital }: SoughtName): boolean => {
    // Part of an address or a path.
    if (
      /(?:\/|\w\.)$/.test(text.slice(Math.max(0, start - 2), start)) &&
      /\S*\/\S*$/.test(text.slice(Math.max(0, start - 80), start + 1))
    )
      return false;
    if (!needsCapital) return true;
    return /\p{Lu}/u.test(text.charAt(start)) && !(isStopWord(key, null) && opensSentence(text, start));
  };
  const spans = names.flatMap((name) => occurrencesOf(name.key, text).filter((span) => isName(span, name)));
  const marks: Range[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start || b.end - a.end))
    if (start >= (marks.at(-1)?.[1] ?? 0)) marks.push([start, end]);
  return marks;
}

/** Names an entry in a rule with none of its words. It survives a move, and an edit after its opening. */
export function mentionKey({ entry }: Found): string {
  const words = entry.id ?? pageKey(`${entry.heading} ${entry.blocks[0]?.text.slice(0, 60) ?? ""}`);
  return crc32(words).toString(16).padStart(8, "0");
}

/** A note may have no title but its file's name. */
export function isFileNamed(file: string, names: readonly SoughtName[]): boolean {
  return names.some(({ key }) => key === pageKey(fileTitle(file)));
}

/** Whether an entry is the note, or the headline, of one of the names. */
export function isTitled({ file, entry }: Found, names: readonly SoughtName[]): boolean {
  if (entry.kind === "fact" || entry.kind === "task" || entry.kind === "journal") return false;
  const key = pageKey(entry.heading || entry.start > 0 ? plainText(entry.heading) : fileTitle(file));
  return names.some((name) => name.key === key);
}

/** Those of the sentences to quote, in order. A fragment is taken only where no whole sentence has the name. */
function bestPlaces(units: readonly Unit[], has: (text: string) => boolean): number[] {
  const [whole, short] = [new Map<string, number>(), [] as number[]];
  for (const [at, { text }] of units.entries()) {
    if (whole.size === MAX_SENTENCES) break;
    if (whole.has(text) || !has(text)) continue;
    if (text.length >= SHORT_SENTENCE) whole.set(text, at);
    else short.push(at);
  }
  return whole.size > 0 ? [...whole.values()] : short.slice(0, 1);
}

/** A fact whole, a task's title, and of anything else the sentences that have the name. Null if it is no mention. */
export function quoteOf(found: Found, names: readonly SoughtName[]): Quote | null {
  const { file, entry } = found;
  const has = (text: string): boolean => marksIn(text, names).length > 0;
  const isLabelled =
    [...entry.tags, entry.asides].some(has) || entry.tags.some((tag) => names.some(({ key }) => key === pageKey(tag)));
  const title: Quote = { text: titleOf(file, entry), quote: entry.heading, quoteLine: entry.line, lead: "" };
  if (entry.kind === "fact" || (entry.kind === "task" && !entry.done)) {
    const body = plainText(bodyOf(entry));
    if (!isLabelled && ![title.text, body, ...entry.path].some(has)) return null;
    if (entry.kind === "task") return { ...title, text: plainText(title.text) };
    const quote = entry.blocks[0]?.text.split(/\r?\n/, 1)[0] ?? "";
    return { ...title, text: shorten(body, MAX_FACT_LENGTH), quote, lead: entry.nested ? entry.path.at(-1)! : "" };
  }
  // Passages are public where a model may get them. A page goes to no model, and its reader was checked before.
  const units = passagesOf(entry as Public<Entry>, file).flatMap((passage) => passage.units);
  const places = bestPlaces(units, has);
  const isInTitleOnly = places.length === 0;
  if (isInTitleOnly) {
    const isAbout = has(title.text) || isTitled(found, names);
    if (!isAbout && isFileNamed(file, names)) return { ...title, text: fileTitle(file) };
    if (!isAbout && !isLabelled) return null;
    if (!isAbout || units.length === 0) return title;
    places.push(0);
  }
  const [first = 0] = places;
  const isShort = places.length === 1 && units[first]!.text.length < SHORT_SENTENCE;
  if (isShort && units[first + 1]?.line === units[first]!.line) places.push(first + 1);
  const { quote, line, lead }: Unit = units[first]!;
  const text = places.map((at, nth) => `${nth > 0 && places[nth - 1] !== at - 1 ? "… " : ""}${units[at]!.text}`);
  // A title that has the name says why the quote is here.
  const above = isInTitleOnly && !isTitled(found, names) ? title.text : (lead.split("\n").at(-1) ?? "");
  return { text: oneLine(text.join(" ")), quote, quoteLine: line, lead: above };
}
