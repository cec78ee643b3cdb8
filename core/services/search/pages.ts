// A page is put together from the index each time it is opened, and only the files that it quotes are read.
import { isProblem } from "../../base/problem.ts";
import { pageKey } from "../../formats/text/names.ts";
import { bodyOf } from "../../notes/entry.ts";
import {
  mergedNames,
  type PageRule,
  pageRulesFile,
  readPageRules,
  SAVED_PAGE_TAG,
  type SplitRule,
} from "../../notes/page-rules.ts";
import type { CredentialFinder } from "./credentials.ts";
import type { Finder } from "./finder.ts";
import type { Range } from "./highlight.ts";
import type { Found, Library } from "./library.ts";
import { marker } from "./markers.ts";
import { itemsOf, type Page, type PageItem } from "./page.ts";
import { isFileNamed, isTitled, marksIn, mentionKey, quoteOf, type SoughtName } from "./page-mentions.ts";
import { type NameIndex, nameIndexOf, namesIn } from "./page-names.ts";
import { WAITING } from "./places.ts";
import { entriesWith } from "./postings.ts";
import type { Browsing, ShelfPage } from "./shelves.ts";
import { FLAG } from "./word-index.ts";

export interface PageRequest {
  readonly name: string;
  /** The most items of each part. */
  readonly limit: number;
  readonly hidePrivate: boolean;
  /** Leaves out each entry that holds a credential. */
  readonly hideCredentials?: boolean;
  /** Leaves out the inbox and the whole archive folder. */
  readonly filedOnly?: boolean;
}

/** A name, and the rules that take mentions from it or give them to it. */
interface Scope {
  readonly names: readonly SoughtName[];
  /** Where the page was split from another: the rule that a mention must meet. */
  readonly only?: SplitRule;
  readonly except: readonly SplitRule[];
}

const MAX_RELATED = 8;
/** A fact is dated only once it is read, so this many times the limit are read to find the newest. */
const SPARE_FACTS = 4;
const MAX_REREADS = 3;

/** A name that only private notes have must not lead to anything public. A split rule may only ever hide. */
function isPublic({ kind, name, other }: PageRule, names: NameIndex): boolean {
  return kind === "split" || [name, other].every((one) => !names.having(pageKey(one), true).next().done);
}

export class Pages {
  private readonly library: Library;
  private readonly finder: Finder;
  private readonly credentials: CredentialFinder;

  constructor(library: Library, finder: Finder, credentials: CredentialFinder) {
    this.library = library;
    this.finder = finder;
    this.credentials = credentials;
  }

  open(request: PageRequest): Page {
    // A file can change before the watcher says so, and a page must never quote text that has become private.
    for (let attempt = 0; ; attempt++) {
      const files = new Set<string>();
      const page = this.gather(request, files);
      if (attempt >= MAX_REREADS || !this.library.refresh(files)) return page;
    }
  }

  /** The name of the page that a text is the name of, if that recurs or the user has merged or split it. */
  named(text: string, hidePrivate: boolean): string | null {
    const [key, names] = [pageKey(text), this.namesFor({ hidePrivate })];
    const isRuled = this.rules().some((rule) => [rule.name, rule.other].some((one) => pageKey(one) === key));
    const recurs = (own: string): boolean => names.recurring(own).length > 0;
    if (!key || !(isRuled || recurs(key) || names.longer(key).some(recurs))) return null;
    const page = this.open({ name: text, limit: 1, hidePrivate, hideCredentials: hidePrivate });
    return itemsOf(page).length > 0 ? page.name : null;
  }

  /** The library's shelf. Whatever is typed has a page too, if anything mentions it. */
  shelf({ filter, limit }: Browsing): ShelfPage {
    const [names, rules, typed] = [this.namesFor({ hidePrivate: false }), this.rules(), pageKey(filter)];
    const ruled = new Set(rules.flatMap(({ name, other }) => [name, other]).map((one) => mergedNames(rules, one)[0]!));
    const groups = Array.from(ruled, (title) => ({ title, keys: mergedNames(rules, title).map(pageKey) }));
    const taken = new Set([
      ...groups.flatMap(({ keys }) => keys),
      ...this.library.folder.vault.keywords.all.map(pageKey),
    ]);
    const isWanted = (keys: readonly string[]): boolean =>
      typed.split(" ").every((word) => keys.some((key) => key.includes(word)));
    const countOf = (name: string): number => itemsOf(this.open({ name, limit: 1000, hidePrivate: false })).length;
    const rows = [
      ...groups
        .filter(({ keys }, at) => isWanted(keys) && groups.findIndex((other) => other.keys[0] === keys[0]) === at)
        .map(({ title, keys }) => ({ keys, count: countOf(title), title: () => title })),
      ...names
        .all()
        .filter(({ key }) => !taken.has(key) && isWanted([key]))
        .map(({ key, entries }) => ({ keys: [key], count: entries.length, title: () => this.spelling(key, entries) })),
    ].filter(({ count }) => count > 0);
    const isTyped = ({ keys }: { keys: string[] }): number => Number(keys.includes(typed));
    rows.sort((a, b) => isTyped(b) - isTyped(a) || b.count - a.count);
    const count = typed && !rows.some(isTyped) ? [...names.having(typed, true)].length : 0;
    if (count > 0) rows.push({ keys: [typed], count, title: () => filter.trim() });
    return {
      rows: rows.slice(0, limit).map((row) => ({ title: row.title(), hit: null, count: row.count, inside: null })),
      total: rows.length,
    };
  }

  private rules(): PageRule[] {
    const { vault, layout } = this.library.folder;
    try {
      return readPageRules(vault.org(pageRulesFile(layout)).doc);
    } catch (error) {
      // The index reports a file that cannot be read.
      if (isProblem(error)) return [];
      throw error;
    }
  }

  private namesFor({ hidePrivate, filedOnly }: Pick<PageRequest, "hidePrivate" | "filedOnly">): NameIndex {
    return nameIndexOf(this.library.index, (hidePrivate ? FLAG.private : 0) | (filedOnly ? FLAG.unfiled : 0));
  }

  /** A name as one of its entries writes it. */
  private spelling(key: string, entries: Iterable<number>): string {
    for (const number of entries) {
      const found = this.library.entry(number);
      for (const { text } of found ? namesIn(found.file, found.entry, bodyOf(found.entry)) : []) {
        const [mark] = marksIn(text, [{ key, needsCapital: false }]);
        if (mark) return text.slice(...mark);
      }
    }
    return key;
  }

  private scopesOf(name: string, rules: readonly PageRule[], index: NameIndex): Scope[] {
    const splits = rules.filter((rule) => rule.kind === "split");
    const sought = (group: readonly string[]): SoughtName[] =>
      group.map((one) => ({
        key: pageKey(one),
        needsCapital: /^\p{Lu}/u.test(one) && index.isAmbiguous(pageKey(one)),
      }));
    const names = sought(mergedNames(rules, name));
    const isOwn = (one: string): boolean => names.some(({ key }) => key === pageKey(one));
    return [
      { names, except: splits.filter((rule) => isOwn(rule.other) && !isOwn(rule.name)) },
      ...splits
        .filter((rule) => isOwn(rule.name))
        .map((only) => ({ names: sought(mergedNames(rules, only.other)), only, except: [] })),
    ];
  }

  /** The entries that may be mentions, the newest first. */
  private candidates(scopes: readonly Scope[], names: NameIndex): number[] {
    const { index } = this.library;
    const saved = new Set(entriesWith(index, marker("tag", SAVED_PAGE_TAG)));
    const numbers = scopes.flatMap((scope) => {
      const all = scope.names.flatMap(({ key }) => [...names.having(key, true)]);
      if (!scope.only || scope.only.mentions.length > 0) return all;
      const telling = new Set(scope.only.words.flatMap((word) => [...names.having(pageKey(word), true)]));
      return all.filter((number) => telling.has(number));
    });
    const undated = (number: number): number => index.flags[number]! & FLAG.undated;
    return [...new Set(numbers)]
      .filter((number) => !saved.has(number) && index.owners[number]!.file !== WAITING)
      .sort((a, b) => undated(a) - undated(b) || index.times[b]! - index.times[a]! || b - a);
  }

  /** What stands under a replaced fact went with it. */
  private isReplaced(number: number, { entry }: Found): boolean {
    for (let at = number; this.library.index.flags[at]! & FLAG.nested; at--) {
      const above = this.library.entry(at)?.entry;
      if (above?.replaced && above.subtreeEnd > entry.start) return true;
    }
    return false;
  }

  private itemOf(found: Found, scopes: readonly Scope[], request: PageRequest): PageItem | null {
    const { file, entry } = found;
    // The index's flag may be older than the file.
    if (request.hidePrivate && entry.private) return null;
    const key = mentionKey(found);
    const meets = (rule: SplitRule, names: readonly SoughtName[]): boolean => {
      const words = [entry.heading, bodyOf(entry), ...entry.path, ...entry.tags].join(";\n");
      const sought = (texts: readonly string[]): SoughtName[] =>
        texts.map((text) => ({ key: pageKey(text), needsCapital: false }));
      if (rule.mentions.includes(key) || marksIn(words, sought(rule.words)).length > 0) return true;
      // "Tom Baker met Tom" is on both pages.
      const longer = marksIn(words, sought([rule.name]));
      const isWithin = ([from, to]: Range): boolean => longer.some(([start, end]) => start <= from && to <= end);
      return longer.length > 0 && marksIn(words, names).every(isWithin);
    };
    for (const { names, only, except } of scopes) {
      if ((only && !meets(only, names)) || except.some((rule) => meets(rule, names))) continue;
      const quote = quoteOf(found, names);
      if (!quote) continue;
      if (request.hideCredentials && this.credentials.isIn(file, entry)) return null;
      const { line, id, kind, title, path, date, closed, todo, page } = this.finder.hit(found);
      const place = { file, line, id, kind, title, path, date: closed ?? date, todo, ...(page && { page }) };
      return { ...place, private: entry.private, ...quote, marks: marksIn(quote.text, names), key };
    }
    return null;
  }

  private gather(request: PageRequest, files: Set<string>): Page {
    const { index, folder } = this.library;
    const names = this.namesFor(request);
    const rules = this.rules().filter((rule) => !request.hidePrivate || isPublic(rule, names));
    const scopes = this.scopesOf(request.name, rules, names);
    const own = scopes[0]!.names;
    const open = new Set(entriesWith(index, marker("todo", "open")));
    const hasText = (number: number): boolean => !(index.flags[number]! & FLAG.empty);
    const titled = new Set(own.flatMap(({ key }) => this.finder.titled(key, hasText).map(({ entry }) => entry)));
    const parts = {
      notes: [] as PageItem[],
      facts: [] as PageItem[],
      tasks: [] as PageItem[],
      timeline: [] as PageItem[],
    };
    let [more, isTimelineFull] = [false, false];
    for (const number of this.candidates(scopes, names)) {
      const { file } = index.owners[number]!;
      const isFull = open.has(number)
        ? parts.tasks.length > request.limit
        : isTimelineFull && file !== folder.layout.knowledge;
      const hasEnoughFacts = file === folder.layout.knowledge && parts.facts.length > request.limit * SPARE_FACTS;
      if ((isFull || hasEnoughFacts) && !titled.has(number)) continue;
      files.add(file);
      const found = this.library.entry(number);
      const item = found && !this.isReplaced(number, found) && this.itemOf(found, scopes, request);
      if (!item) continue;
      const isNote = isTitled(found, own) || (titled.has(number) && isFileNamed(file, own));
      // A section's facts speak for it.
      if (isNote && item.kind === "section" && found.entry.blocks.length === 0) continue;
      const part = item.kind === "fact" ? "facts" : open.has(number) ? "tasks" : isNote ? "notes" : "timeline";
      parts[part].push(item);
      isTimelineFull = parts.timeline.length > request.limit;
      more ||= parts[part].length > request.limit;
    }
    // A distilled note quotes its log, which is the source.
    const logged = new Set(parts.timeline.filter(({ kind }) => kind === "journal").map(({ text }) => pageKey(text)));
    const timeline = parts.timeline.filter(({ kind, text }) => kind === "journal" || !logged.has(pageKey(text)));
    const newest = (items: PageItem[]): PageItem[] =>
      items.sort((a, b) => (b.date ?? "").localeCompare(a.date ?? "")).slice(0, request.limit);
    const body = {
      notes: newest(parts.notes),
      facts: newest(parts.facts).sort((a, b) => a.line - b.line),
      tasks: newest(parts.tasks),
      timeline: newest(timeline),
      more,
    };
    return { ...this.namesOf(request, rules, scopes[0]!, itemsOf(body)), ...body };
  }

  /** The rules are private, so for anyone but the owner a name is given only if the page's quotes have it. */
  private namesOf(
    { name: typed, hidePrivate }: PageRequest,
    rules: readonly PageRule[],
    { except }: Scope,
    items: readonly PageItem[],
  ): Pick<Page, "name" | "aliases" | "related"> {
    const texts = items.flatMap(({ text, title }) => [text, title]).join(";\n");
    const spellings = (key: string): string[] =>
      marksIn(texts, [{ key, needsCapital: false }]).map((mark) => texts.slice(...mark));
    const isShown = (one: string): boolean => !hidePrivate || spellings(pageKey(one)).length > 0;
    const ruled = rules.flatMap(({ name, other }) => [other, name]);
    const group = mergedNames(rules, typed).map((one) => ruled.find((own) => pageKey(own) === pageKey(one)) ?? one);
    const [first = typed, ...aliases] = group.filter(isShown);
    const written = spellings(pageKey(first));
    const capitalised = written.filter((one) => /^\p{Lu}/u.test(one));
    const isName = !ruled.includes(first) && capitalised.length * 2 > written.length;
    const longer = this.namesFor({ hidePrivate })
      .longer(pageKey(first))
      .flatMap((key) => spellings(key).slice(0, 1));
    const related = new Map(
      [...longer, ...except.map(({ name }) => name).filter(isShown)].map((one) => [pageKey(one), one]),
    );
    for (const one of group) related.delete(pageKey(one));
    return {
      name: isName ? capitalised[0]! : first.trim(),
      aliases,
      related: [...related.values()].slice(0, MAX_RELATED),
    };
  }
}
