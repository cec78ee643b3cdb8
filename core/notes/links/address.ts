// Where a link may lead, as far as its own file tells. The resolver settles it against the whole folder.
import { posix } from "node:path";
import { titleKey } from "../../formats/links/anchors.ts";
import { isMarkdownFile } from "../../formats/links/find.ts";
import { parseTarget, type WrittenLink } from "../../formats/links/target.ts";
import { isRelative } from "../../formats/org/attachments.ts";
import { headlineAt, type OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { percentDecoded } from "../../formats/org/links.ts";
import type { Vault } from "../../vault/vault.ts";
import { inheritedFolders } from "./attachments.ts";
import { placePath } from "./paths.ts";

export interface Link extends WrittenLink {
  /** Its offset in its file, which tells whose attachments it means. */
  readonly start?: number;
}

export interface Address {
  /** To be tried in this order; see `placePath`. */
  readonly paths: readonly string[];
  /** To be tried after them: `id:ID`, `denote:IDENTIFIER`, `title:TITLE` or `name:END/OF/PATH`. */
  readonly keys: readonly string[];
  readonly search: string;
}

/** Vaults find a note whatever the case of its name, and with or without `.md`. */
export function fileKey(path: string): string {
  return `name:${path
    .normalize("NFC")
    .toLowerCase()
    .replace(/\.(?:md|markdown)$/, "")}`;
}

export function aliasKey(title: string): string {
  return `title:${titleKey(title)}`;
}

/** The keys that a file has by its path alone. */
export function keysOfPath(file: string): string[] {
  const name = posix.basename(file);
  const identifier = /(?:^|@@)(\d{8}T\d{6})/.exec(name)?.[1];
  return [fileKey(name), ...(identifier ? [`denote:${identifier}`] : [])];
}

/** The same key without any folders, as files are looked up by their names. */
export function lookupKey(key: string): string {
  return key.startsWith("name:") ? `name:${posix.basename(key.slice(5))}` : key;
}

function attachmentPaths(vault: Vault, from: string, name: string, link: Link, known?: OrgDocument): string[] {
  if (!known && !isOrgFile(from)) return [];
  const doc = known ?? vault.org(from).doc;
  const holders =
    link.start === undefined
      ? [...doc.headlines.filter(({ start, end }) => doc.text.slice(start, end).includes(`attachment:${name}`)), null]
      : [headlineAt(doc, link.start)];
  return holders
    .flatMap((holder) => inheritedFolders(vault, from, doc, holder))
    .map((folder) => placePath(vault, posix.join(folder, name), ""));
}

/** Null for a link that can lead to no file. `doc` is the Org text that holds it, where that is already read. */
export function addressOf(vault: Vault, link: Link, from: string, doc?: OrgDocument): Address | null {
  const target = parseTarget(link, from);
  if (!target) return null;
  const { kind, name, search } = target;
  if (kind === "id" || kind === "denote") return { paths: [], keys: [`${kind}:${name}`], search };
  if (kind === "roam") return { paths: [], keys: [aliasKey(name)], search };
  if (kind === "attachment") return { paths: attachmentPaths(vault, from, name, link, doc), keys: [], search };
  if (name === "") return { paths: [from], keys: [], search };
  const spellings = [...new Set([name, percentDecoded(name)])];
  if (isOrgFile(from)) return { paths: spellings.map((each) => placePath(vault, each, from)), keys: [], search };
  // A vault also reads a path from its root, and finds a note anywhere by its name or an alias.
  const isName = isRelative(name) && !/^\.\.?\//.test(name);
  const places = (path: string): string[] => {
    const [beside, rooted] = [placePath(vault, path, from), placePath(vault, path.replace(/^\/+/, ""), "")];
    // Obsidian tries the root first, while every other program reads a Markdown link from its own file.
    return kind === "wiki" && isName ? [rooted, beside] : [beside, rooted];
  };
  const paths = spellings.flatMap((each) => (isMarkdownFile(each) ? [each] : [`${each}.md`, each])).flatMap(places);
  const keys = isName ? [...spellings.map(fileKey), ...spellings.map(aliasKey)] : [];
  return { paths: [...new Set(paths)], keys, search };
}

/** All that an index must file a link under, for `keysOfPath` and a file's own keys to find it again. */
export function indexKeys({ paths, keys }: Address): string[] {
  return [...new Set([...paths.map((path) => fileKey(path)), ...keys].map(lookupKey))];
}
