// The IDs, titles and aliases by which links find a file or one of its entries.
import { isMarkdownFile } from "../../formats/links/find.ts";
import { frontValues } from "../../formats/markdown/front-matter.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import { aliasesIn } from "../../formats/markdown/vault-syntax.ts";
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { aliasKey, keysOfPath } from "./address.ts";

export interface Names {
  /** Of the file as a whole, its name included. */
  readonly keys: readonly string[];
  /** Of its headlines, as lines of `LINE KEY`. A large folder has too many to keep an object for each. */
  readonly entryIds: string;
  readonly entryTitles: string;
}

/** org-roam's nodes are the files and headlines that have an ID. */
function nodeKeys(owner: Headline | OrgDocument): { ids: string[]; titles: string[] } {
  const id = property(owner, "ID");
  if (!id) return { ids: [], titles: [] };
  const aliases = (property(owner, "ROAM_ALIASES") ?? "").match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? [];
  const titles = [owner.title ?? "", ...aliases.map((alias) => alias.replace(/^"(.*)"$/, "$1").replaceAll('\\"', '"'))];
  // Sync keeps here the ID that gave way when two entries became one.
  const ids = [id, ...(property(owner, "MERGED_ID")?.match(/\S+/g) ?? [])];
  return {
    ids: ids.map((each) => `id:${each}`),
    titles: titles.filter(Boolean).map((title) => aliasKey(title.slice(0, 300))),
  };
}

export function orgNames(file: string, doc: OrgDocument): Names {
  const own = nodeKeys(doc);
  const entries = doc.headlines.map((headline) => ({ line: headline.line, ...nodeKeys(headline) }));
  const packed = (kind: "ids" | "titles"): string =>
    entries.flatMap((entry) => entry[kind].map((key) => `${entry.line} ${key}\n`)).join("");
  return {
    keys: [...keysOfPath(file), ...own.ids, ...own.titles],
    entryIds: packed("ids"),
    entryTitles: packed("titles"),
  };
}

export function textNames(file: string, text: string): Names {
  const { yaml } = isMarkdownFile(file) ? frontMatter(text) : { yaml: "" };
  const front = frontValues(/^(?:alias(?:es)?|id|title):/im.test(yaml) ? yaml : "");
  const titles = [...aliasesIn(front("aliases", "alias")), ...front("title")].map(aliasKey);
  return {
    keys: [...keysOfPath(file), ...front("id").map((id) => `id:${id}`), ...titles],
    entryIds: "",
    entryTitles: "",
  };
}

/** `id`, `title`, `name` or `denote`. */
export function kindOf(key: string): string {
  return key.slice(0, key.indexOf(":"));
}

/** A file's keys of one kind, each with the line of the headline that has it; 0 for the file itself. */
export function keysOfKind({ keys, entryIds, entryTitles }: Names, kind: string): [key: string, line: number][] {
  const rows = (kind === "id" ? entryIds : kind === "title" ? entryTitles : "").split("\n").slice(0, -1);
  return [
    ...keys.filter((key) => key.startsWith(`${kind}:`)).map((key): [string, number] => [key, 0]),
    ...rows.map((row): [string, number] => [row.slice(row.indexOf(" ") + 1), Number.parseInt(row, 10)]),
  ];
}
