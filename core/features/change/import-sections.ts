// Merges the sections of a Markdown file into the knowledge document.
import { type Block, formatBelow, formatBlocks, type Section } from "../../formats/markdown/to-org.ts";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { formatEntry } from "../../formats/org/format.ts";
import { itemsUnder } from "../../formats/org/items.ts";
import { indentAt } from "../../formats/org/lines.ts";
import { findLinks, withoutLinks } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { isLive } from "../../formats/org/standing.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { nameKey } from "../../formats/org/titles.ts";
import { appendEntries, insertEntries, insertLines } from "../../formats/splices/insert.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { factKey, readItem } from "../../notes/facts.ts";
import { linkedFileHeader } from "../../notes/headers.ts";
import { addFacts } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";

/** A section of the document, or one that the import creates. */
interface Home {
  readonly headline: Headline | null;
  readonly title: string;
  readonly name: string;
  readonly hidden: boolean;
  readonly children: Home[];
  readonly items: Map<string, Item>;
  /** Its own text and what has been added, as `flat` gives them. */
  readonly texts: string[];
  readonly added: Block[];
}

/** A list item of the document (with a `place`), or of the import. */
interface Item {
  readonly place: { readonly end: number; readonly column: number } | null;
  /** What the document has under it. */
  readonly had: string;
  readonly below: Block[];
}

export interface Merged {
  readonly splices: Splice[];
  /** What is added, under the titles of the sections that get it. It has no drawers. */
  readonly outline: string;
  readonly sections: string[];
  readonly repeats: number;
}

/** A shorter item, such as "salt", means something else in each section that has it. */
const MIN_FACT_WORDS = 3;

function keyOf(text: string): string {
  const plain = unescapeOrg(text);
  const words = withoutLinks(plain).replaceAll(/(?<!\S)[*/~=]+(?=\S)|(?<=\S)[*/~=]{1,3}(?![^\s.,;:!?])/g, "");
  return [factKey(words), ...findLinks(plain).map(({ target }) => target)].join(" ");
}

/** "🍳 *Cooking:*" and "cooking" are one section. */
function nameOf(title: string): string {
  const bare = title.replaceAll(/[\p{Extended_Pictographic}\u200D*]|\uFE0F|:(?=\*?$)/gu, "");
  return nameKey(bare) || title;
}

/** Lines as they read, between line breaks, so that a search for one text in another finds only whole lines. */
function flat(text: string): string {
  const lines = unescapeOrg(text)
    .split("\n")
    .map((line) => line.trim().replaceAll(/\s+/g, " "));
  return `\n${lines.filter(Boolean).join("\n")}\n`;
}

/** The steps of a numbered list belong together, so they are one block. */
function withListsWhole(blocks: readonly Block[]): Block[][] {
  const numbered = (block?: Block): boolean => /\d/.test(block?.bullet ?? "");
  const groups: Block[][] = [];
  for (const [at, block] of blocks.entries()) {
    if (numbered(block) && numbered(blocks[at - 1])) groups.at(-1)?.push(block);
    else groups.push([block]);
  }
  return groups;
}

class Merger {
  private readonly memex: Memex;
  private readonly doc: OrgDocument;
  private readonly facts = new Map<string, Item>();
  private readonly existing: Item[] = [];
  private readonly root: Home;
  private repeats = 0;

  constructor(memex: Memex, doc: OrgDocument) {
    this.memex = memex;
    this.doc = doc;
    this.root = this.read(null);
  }

  merge(sections: readonly Section[], hidden: boolean): Merged {
    for (const section of sections) this.place(section, this.root, hidden);
    const under = this.existing.flatMap(({ place, below }) =>
      place && below.length > 0 ? [insertLines(this.doc, place.end, formatBelow(below, place.column))] : [],
    );
    const fresh = this.root.children.filter(({ headline }) => !headline).map((home) => this.format(home, 1, false));
    const splices = [
      ...under,
      ...this.root.children.flatMap((home) => this.splicesOf(home)),
      ...(fresh.length > 0 ? [appendEntries(this.doc, fresh.join(""), linkedFileHeader(this.memex, "Notes"))] : []),
    ];
    const outlines = this.root.children
      .map((home) => [home.title, this.outlineOf(home, 1)] as const)
      .filter(([, text]) => text);
    return {
      splices,
      outline: outlines
        .map(([, text]) => text)
        .join("")
        .trimEnd(),
      sections: outlines.map(([title]) => unescapeOrg(withoutLinks(title))),
      repeats: this.repeats,
    };
  }

  private read(headline: Headline | null): Home {
    const { doc } = this;
    const hidden = this.memex.privacy.covers(doc, headline);
    const items = new Map<string, Item>();
    for (const { start, end, own } of itemsUnder(doc, headline).filter(({ parent }) => !parent)) {
      const place = { end, column: indentAt(doc.text, start).length + 2 };
      const item = { place, had: flat(doc.text.slice(own.end, end)), below: [] };
      this.existing.push(item);
      this.remember(items, keyOf(readItem(doc.text.slice(start, own.end)).text), item);
    }
    const below = headline?.children ?? doc.headlines.filter(({ parent }) => !parent);
    const children = below.filter((child) => isLive(doc, child)).map((child) => this.read(child));
    const texts = [flat(headline ? doc.text.slice(headline.metaEnd, headline.end) : "")];
    const title = headline?.title ?? "";
    return { headline, title, name: nameOf(title), hidden, children, items, texts, added: [] };
  }

  private remember(items: Map<string, Item>, key: string, item: Item): void {
    items.set(key, item);
    if (key.split(" ").length >= MIN_FACT_WORDS && !this.facts.has(key)) this.facts.set(key, item);
  }

  /** A private section never joins a public one: its tag would hide that one too. */
  private place(section: Section, parent: Home, inherited: boolean): void {
    const hidden =
      inherited ||
      parent.hidden ||
      this.memex.privacy.hasPrivateTag(`${section.title}\n${formatBlocks(section.blocks)}`);
    const name = nameOf(section.title);
    const named = parent.children.filter((home) => !home.headline?.todo && home.name === name);
    let home = named.find((other) => other.hidden === hidden) ?? (hidden ? undefined : named[0]);
    if (!home) {
      home = {
        headline: null,
        title: section.title,
        name,
        hidden,
        children: [],
        items: new Map(),
        texts: [],
        added: [],
      };
      parent.children.push(home);
    }
    for (const group of withListsWhole(section.blocks)) {
      if (group[0]?.bullet === "- ") this.addItem(home, group[0]);
      else this.addText(home, group);
    }
    for (const child of section.children) this.place(child, home, hidden);
    // A section whose every line is elsewhere already is not worth creating.
    const empty = !home.headline && home.added.length === 0 && home.children.length === 0;
    if (empty && section.blocks.length + section.children.length > 0)
      parent.children.splice(parent.children.indexOf(home), 1);
  }

  private addText(home: Home, blocks: readonly Block[]): void {
    const text = flat(formatBlocks(blocks));
    if (home.texts.some((known) => known.includes(text))) {
      this.repeats++;
      return;
    }
    home.texts.push(text);
    for (const block of blocks) home.added.push(block);
  }

  /** What is new under a fact that is there already goes under that fact. */
  private addItem(home: Home, block: Block): void {
    const key = keyOf(block.text);
    const twin = home.items.get(key) ?? this.facts.get(key);
    const has = (part: Block): boolean =>
      ((twin?.had ?? "") + flat(formatBlocks(twin?.below ?? []))).includes(flat(formatBlocks([part])));
    const fresh = block.below.filter((part) => !twin || !has(part));
    if (twin && (fresh.length === 0 || twin === home.items.get(key))) {
      this.repeats++;
      for (const part of fresh) twin.below.push(part);
    } else {
      home.added.push(block);
      this.remember(home.items, key, { place: null, had: "", below: block.below });
    }
  }

  private format(home: Home, level: number, sheltered: boolean): string {
    const tags = home.hidden && !sheltered && !this.memex.privacy.hasPrivateTag(home.title) ? [PERSONAL_TAG] : [];
    const properties = { CREATED: inactiveStamp(this.memex.clock()) };
    const entry = formatEntry(
      { level, title: home.title, tags, properties, markup: formatBlocks(home.added) },
      this.doc.keywords,
    );
    return entry + home.children.map((child) => this.format(child, level + 1, home.hidden)).join("");
  }

  private splicesOf({ headline, added, children, hidden }: Home): Splice[] {
    if (!headline) return [];
    const { doc } = this;
    const splices: Splice[] = [];
    if (added.length > 0 && added.every(({ bullet }) => bullet === "- ")) {
      splices.push(addFacts(doc, headline, formatBlocks(added)));
    } else if (added.length > 0)
      splices.push(insertLines(doc, headline.end, `${this.gapAt(headline.end)}${formatBlocks(added)}\n`));
    splices.push(...children.flatMap((child) => this.splicesOf(child)));
    const fresh = children
      .filter((child) => !child.headline)
      .map((child) => this.format(child, headline.level + 1, hidden));
    return fresh.length > 0 ? [...splices, insertEntries(doc, headline.subtreeEnd, fresh.join(""))] : splices;
  }

  private gapAt(at: number): string {
    return /\n\r?\n$/.test(this.doc.text.slice(Math.max(0, at - 3), at)) ? "" : "\n";
  }

  private outlineOf(home: Home, level: number): string {
    const grown = [...home.items.values()].filter(({ place, below }) => place && below.length > 0);
    const own = grown.map(({ below }) => formatBelow(below, 2)).join("") + formatBlocks(home.added);
    const below = home.children.map((child) => this.outlineOf(child, level + 1)).join("");
    if (home.headline && !own && !below) return "";
    const tag = home.hidden && !this.memex.privacy.hasPrivateTag(home.title) ? ` :${PERSONAL_TAG}:` : "";
    return `${"*".repeat(level)} ${home.title}${tag}\n${own && `${own}\n`}${below}`;
  }
}

/** `hidden` makes every section private. */
export function mergeSections(memex: Memex, doc: OrgDocument, sections: readonly Section[], hidden: boolean): Merged {
  return new Merger(memex, doc).merge(sections, hidden);
}
