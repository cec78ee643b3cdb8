// Random edits to a folder of Org files, as a person would make them. Each adds words that occur nowhere else, so that
// what was typed can be looked for afterwards.
import { setKeyword, setProperties, setTags, addLogLines } from "../../../core/formats/splices/headline.ts";
import { insertLines, removeSubtree, subtreeText } from "../../../core/formats/splices/insert.ts";
import { applySplices, type Splice } from "../../../core/formats/splices/splice.ts";
import { bodyLines } from "../../../core/formats/org/body.ts";
import type { Headline, OrgDocument } from "../../../core/formats/org/document.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";

export type Folder = Map<string, string>;

export function wordsIn(folder: Folder): Set<string> {
  return new Set([...folder.values()].flatMap((text) => text.match(/w[a-z]\d+x/g) ?? []));
}

/** The same outline as Orgzly saves it. */
export function asOrgzlyWrites(text: string): string {
  const doc = scanOrg(text.replaceAll("\r\n", "\n"));
  const entries = doc.headlines.map((headline) => {
    const [line = "", ...rest] = doc.text.slice(headline.start, headline.metaEnd).trimEnd().split("\n");
    const meta = rest.map((row) => row.trim().replace(/^(:\w+:) +/, (_, key: string) => `${key.padEnd(10)} `));
    const content = doc.text.slice(headline.metaEnd, headline.end).replace(/^\n+/, "").trimEnd();
    const lines = [line.replace(/ +(:[\w@:]+:)$/, " $1"), ...meta];
    if (content) lines.push(...(content.startsWith(":LOGBOOK:") ? [] : [""]), content);
    return `${lines.join("\n")}\n${lines.length > 1 ? "\n" : ""}`;
  });
  return doc.text.slice(0, doc.preambleEnd) + entries.join("");
}

export class Editor {
  private readonly random: () => number;
  private readonly letter: string;
  private count = 0;

  constructor(letter: string, random: () => number) {
    this.letter = letter;
    this.random = random;
  }

  word(): string {
    return `w${this.letter}${this.count++}x`;
  }

  private any<Item>(items: readonly Item[]): Item | undefined {
    return items[Math.floor(this.random() * items.length)];
  }

  private stamp(): string {
    return `[2026-04-13 Mon ${10 + Math.floor(this.random() * 3)}:${10 + Math.floor(this.random() * 50)}]`;
  }

  newEntry(level: number): string {
    const [kind, name] = [this.random(), this.word()];
    const properties = [kind < 0.5 && `:ID: id-${name.slice(1, -1)}\n`, kind < 0.75 && `:CREATED: ${this.stamp()}\n`];
    const drawer = kind < 0.75 ? `:PROPERTIES:\n${properties.filter(Boolean).join("")}:END:\n` : "";
    const body = Array.from({ length: Math.floor(this.random() * 4) }, () => `- ${this.word()}\n`).join("");
    return `${"*".repeat(level)} ${this.any(["", "TODO "])}About ${name}\n${drawer}${body}`;
  }

  private within(doc: OrgDocument, headline: Headline): Splice[] {
    const line = this.any(bodyLines(doc, headline).filter(({ text }) => text.startsWith("- ")));
    const titleEnd = headline.titleStart + headline.title.length;
    const edits: (() => Splice[])[] = [
      () => [insertLines(doc, headline.end, `- ${this.word()}\n`)],
      () => [insertLines(doc, line?.start ?? headline.end, `- ${this.word()}\n`)],
      () => [
        { ...insertLines(doc, line?.start ?? headline.end, `- ${this.word()}\n`), end: line?.end ?? headline.end },
      ],
      () => (line ? [{ start: line.start, end: line.end, text: "" }] : []),
      () => [{ start: titleEnd, end: titleEnd, text: ` ${this.word()}` }],
      () => [setKeyword(doc, headline, this.any(["TODO", "WAITING", "DONE"]) ?? null)],
      () => [setTags(doc, headline, [...headline.tags, this.word(), ...(this.random() < 0.2 ? ["@personal"] : [])])],
      () => setProperties(doc, headline, { [this.any(["PLACE", "WITH"]) ?? ""]: this.word() }),
      () => [addLogLines(doc, headline, [`- Note ${this.word()} taken on ${this.stamp()}`])],
      () => [insertLines(doc, headline.subtreeEnd, this.newEntry(headline.level + 1))],
      () => [insertLines(doc, headline.start, this.newEntry(headline.level))],
    ];
    return this.any(edits)?.() ?? [];
  }

  /** Makes one edit, in place. */
  edit(folder: Folder): void {
    const file = this.any([...folder.keys()]) ?? "";
    const doc = scanOrg(folder.get(file) ?? "");
    const headline = this.any(doc.headlines);
    const change = (...splices: Splice[]) => folder.set(file, applySplices(doc.text, splices));
    const roll = this.random();
    if (!headline || roll < 0.12) change(insertLines(doc, doc.text.length, this.newEntry(1)));
    else if (roll < 0.18) change(removeSubtree(headline));
    else if (roll < 0.2) folder.set(file, asOrgzlyWrites(doc.text));
    else if (roll < 0.21) folder.set(file, doc.text.replaceAll(/\r?\n/g, "\r\n"));
    else if (roll < 0.33) {
      change(removeSubtree(headline));
      const target = this.any([...folder.keys()]) ?? "";
      const there = scanOrg(folder.get(target) ?? "");
      const parent = this.random() < 0.5 ? this.any(there.headlines) : undefined;
      const moved = subtreeText(doc, headline, (parent?.level ?? 0) + 1);
      folder.set(
        target,
        applySplices(there.text, [insertLines(there, parent?.subtreeEnd ?? there.text.length, moved)]),
      );
    } else change(...this.within(doc, headline));
  }
}
