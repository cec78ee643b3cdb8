// "Add Middlemarch to books to read" joins that list, or starts it.
import { type Headline, headlineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { isEncrypted } from "../../formats/org/encrypted.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { formatEntry } from "../../formats/org/format.ts";
import { blocksIn, BULLET, type TextBlock } from "../../formats/org/items.ts";
import { bodyLines } from "../../formats/org/body.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { withoutSourceLinks } from "../../formats/org/source-link.ts";
import { isLive } from "../../formats/org/standing.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { COOKIE, plainTitle } from "../../formats/org/titles.ts";
import { recountBoxes } from "../../formats/splices/checkboxes.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { insertEntries, insertLines } from "../../formats/splices/insert.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { capitalised } from "../../formats/text/casing.ts";
import { pageKey } from "../../formats/text/names.ts";
import { fileTitle } from "../../notes/entry.ts";
import { factKey, formatFact, readItem } from "../../notes/facts.ts";
import type { InboxEntry } from "../../notes/inbox.ts";
import { addFacts } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { indexOf } from "../../services/search/index-thread.ts";
import { plainQuery } from "../../services/search/query.ts";
import { inJournal } from "../../formats/journal/journal.ts";
import type { FilingDecision, ListAddition } from "./decision.ts";

interface List {
  readonly title: string;
  /** Null for one above the first headline. */
  readonly headline: Headline | null;
  readonly items: readonly TextBlock[];
  /** It is named by a line above it, not by its headline. */
  readonly hasLeadIn: boolean;
}

const VERB = /^(?:please )?(?:add|put|p[rř]id(?:ej|at)) /i;
const PREPOSITION = / (?:to|on|onto|in|into|do|na) /gi;
/** What a list's name may have around it, in `pageKey`'s form. */
const LIST_WORDS = /^(?:(?:my|our|the) )?(?:list of |seznamu? )?|(?: list)?$/g;
/**
 * "Books to read" can only be a list. "The mailing list" may be one that is kept elsewhere, and with another verb it may be
 * a tip: "add soda to beans to soften".
 */
const NEW_LIST = /^(?:my |our )?(\p{L}+[^su\s]s to (?:read|watch|see|visit|play|try|learn|buy|sell))(?: list)?$/u;
const CHECKBOX = /^\[[ xX-]\] /;
const MAX_LENGTH = 300;
const MAX_ITEM_WORDS = 6;
const MAX_FILES = 20;

function listKey(title: string): string {
  return pageKey(plainTitle(title)).replaceAll(LIST_WORDS, "");
}

function ownText({ text }: OrgDocument, { start, end, own }: TextBlock): string {
  return readItem(text.slice(start, own?.end ?? end)).text.replace(CHECKBOX, "");
}

/** A file's title, a headline, or the line above some items. */
function findList(file: string, doc: OrgDocument, key: string): List | undefined {
  for (const headline of [...doc.headlines, null]) {
    if (headline && (headline.done || !isLive(doc, headline) || isEncrypted(doc, headline))) continue;
    const blocks = blocksIn(bodyLines(doc, headline));
    const itemsOf = (parent: TextBlock | null): TextBlock[] =>
      blocks.filter((block) => block.kind === "item" && block.parent === parent);
    const title = plainTitle(headline?.title ?? doc.title ?? fileTitle(file));
    if (listKey(title) === key && (headline || itemsOf(null).length > 0 || doc.headlines.length === 0))
      return { title, headline, items: itemsOf(null), hasLeadIn: false };
    const leadIn = blocks.find(
      (block) => block.own && block.own.end - block.start < MAX_LENGTH && listKey(ownText(doc, block)) === key,
    );
    if (!leadIn) continue;
    const next = blocks.find(({ kind, start }) => kind === "paragraph" && start > leadIn.start)?.start ?? Infinity;
    const items =
      leadIn.kind === "item"
        ? itemsOf(leadIn)
        : itemsOf(null).filter(({ start }) => start > leadIn.start && start < next);
    if (items.length > 0) return { title: ownText(doc, leadIn).replace(/:$/, ""), headline, items, hasLeadIn: true };
  }
  return undefined;
}

function membersOf(doc: OrgDocument, { items, headline }: List): string[] {
  return items.length > 0
    ? items.map((item) => ownText(doc, item))
    : (headline?.children ?? []).map(({ title }) => plainTitle(title));
}

/** "Add compost to the garden" is something to do, although there is a section on the garden. */
function isMeantAsList(doc: OrgDocument, list: List, named: string, item: string): boolean {
  if (/\b(?:list|seznamu?)\b|\bto \p{L}+$/iu.test(`${named}\n${list.title}`) || list.hasLeadIn) return true;
  if (list.headline?.todo || /^the /i.test(named)) return false;
  const members = membersOf(doc, list);
  const isPlural = /[^su]s$/i.test(list.title);
  const isShort = (text: string): boolean => text.split(/\s+/).length <= MAX_ITEM_WORDS && !text.endsWith(".");
  if (list.items.length > 0 && members.filter(isShort).length * 2 > members.length) return true;
  return isPlural && (members.length === 0 || /^["“\p{Lu}]/u.test(item));
}

async function filesNaming(memex: Memex, key: string): Promise<string[]> {
  const query = { ...plainQuery(key), phrases: [key.split(" ")] };
  const request = { query, typed: key, limit: MAX_FILES, hidePrivate: false, filedOnly: true };
  const hits = await indexOf(memex).call("search", request, null);
  return hits.map(({ file }) => file).filter((file) => isOrgFile(file) && !inJournal(memex.settings.layout, file));
}

/** Null unless a note only asks to add something to a list. */
export async function listAddition(memex: Memex, text: string): Promise<FilingDecision | null> {
  const [verb] = text.length <= MAX_LENGTH && !text.includes("\n") ? (VERB.exec(text) ?? []) : [];
  if (!verb) return null;
  const rest = text.slice(verb.length).replace(/[.! ]{1,5}$/, "");
  // Both may have the preposition: "Add To the Lighthouse to books to read". The longest name is tried first.
  for (const { 0: preposition, index } of rest.matchAll(PREPOSITION)) {
    const [item, named] = [rest.slice(0, index).trim(), rest.slice(index + preposition.length)];
    const key = listKey(named);
    if (!key || !pageKey(item)) continue;
    const inFile = (file: string): ListAddition | null => {
      const { doc } = memex.vault.org(file);
      const list = findList(file, doc, key);
      return list && isMeantAsList(doc, list, named, item) ? { to: "list", file, key, item } : null;
    };
    const addition =
      inFile(memex.settings.layout.knowledge) ?? [...new Set(await filesNaming(memex, key))].map(inFile).find(Boolean);
    if (addition) return addition;
    const title = NEW_LIST.exec(named)?.[1];
    if (title) return { to: "facts", facts: [{ text: item, section: capitalised(title, null) }] };
  }
  return null;
}

export interface ListEdit {
  readonly title: string;
  /** The item as it now reads. */
  readonly text: string;
  /** None if the list has the item already. */
  readonly splices: readonly Splice[];
  /** The list is made of headlines, so the capture itself became one. */
  readonly isEntry: boolean;
}

/** One item's coming or going, with the cookies above it that count its box. */
export function withBoxCookies(doc: OrgDocument, splice: Splice): Splice[] {
  if (doc.text.slice(0, splice.start).search(COOKIE) < 0) return [splice];
  const after = scanOrg(applySplices(doc.text, [splice]), doc.keywords);
  const cookies = recountBoxes(doc, headlineAt(doc, splice.start - 1), after, headlineAt(after, splice.start - 1));
  return [...cookies.filter(({ end }) => end <= splice.start), splice];
}

/** Adds the item in the form of those before it. Null if the list has gone. */
export function joinList(doc: OrgDocument, entry: InboxEntry, { file, key, item }: ListAddition): ListEdit | null {
  const list = findList(file, doc, key);
  if (!list) return null;
  const { title, headline, items } = list;
  const isOpen = (at: number): boolean =>
    items[at]
      ? !/^\[[xX]\] /.test(readItem(doc.text.slice(items[at].start, items[at].end)).text)
      : !headline?.children[at]?.done;
  const repeat = membersOf(doc, list).find((member, at) => factKey(member) === factKey(item) && isOpen(at));
  if (repeat) return { title, text: repeat, splices: [], isEntry: false };
  const last = items.at(-1);
  if (!last && headline?.children.length) {
    const todo = headline.children.every((child) => child.todo) ? (doc.keywords.open[0] ?? null) : null;
    const properties = { ID: entry.id, CREATED: property(entry.headline, "CREATED") ?? inactiveStamp(entry.created) };
    const { level } = headline.children.at(-1)!;
    const text = formatEntry({ level, todo, title: item, tags: entry.headline.tags, properties }, doc.keywords);
    const splices = withCookies(doc, [insertEntries(doc, headline.subtreeEnd, text)], [headline]);
    return { title, text: item, splices, isEntry: true };
  }
  const fact = formatFact({ text: item }, entry.id);
  if (!last) {
    const splice = headline ? addFacts(doc, headline, fact) : insertLines(doc, doc.text.length, fact);
    return { title, text: readItem(fact).text, splices: [splice], isEntry: false };
  }
  const above = doc.text.slice(last.start, last.end);
  const [bullet = "- "] = BULLET.exec(above) ?? [];
  const box = CHECKBOX.test(above.slice(bullet.length)) ? "[ ] " : "";
  // A source link under another item would make that whole item count as this capture's.
  const words = (last.parent ? withoutSourceLinks(fact) : fact).slice("- ".length);
  const line = bullet.replace(/\d+/, (number) => String(Number(number) + 1)) + box + words;
  return {
    title,
    text: readItem(line).text,
    splices: withBoxCookies(doc, insertLines(doc, last.end, line)),
    isEntry: false,
  };
}
