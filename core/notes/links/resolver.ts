// The one answer to "where does this link lead?".
import { posix, relative, sep } from "node:path";
import { isProblem } from "../../base/problem.ts";
import { type Anchor, markdownAnchor, orgAnchor } from "../../formats/links/anchors.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { isNoteFile, isPdf } from "../../vault/listing.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Address, addressOf, fileKey, keysOfPath, type Link, lookupKey } from "./address.ts";
import type { LinkDigest } from "./digest.ts";
import { isInFolder } from "./paths.ts";

export interface Destination {
  readonly file: string;
  /** Of the entry that the link names by its ID or title; else 1. */
  readonly line: number;
  /** Still to be looked for in the file; see `anchorOf`. */
  readonly search: string;
}

/** A file in the folder. A symbolic link may not lead out. */
function isOwnFile(vault: Vault, path: string): boolean {
  if (!isInFolder(path) || !vault.stat(path)) return false;
  return isSafePath(relative(canonicalPath(vault.dir), canonicalPath(vault.path(path))).replaceAll(sep, "/"));
}

/** The file, of any type, that a link names by its path. It needs no survey of the folder. */
export function linkedFile(vault: Vault, target: string, from: string): string | null {
  return addressOf(vault, { target }, from)?.paths.find((path) => isOwnFile(vault, path)) ?? null;
}

export class LinkResolver {
  readonly vault: Vault;
  private readonly digests = new Map<string, LinkDigest>();
  private readonly named = new Map<string, { file: string; line: number }[]>();

  constructor(vault: Vault) {
    this.vault = vault;
  }

  /** Takes in a file as it is now; null if it has gone. */
  set(file: string, digest: LinkDigest | null): void {
    const namesIn = ({ names }: LinkDigest): LinkDigest["names"] => [
      ...keysOfPath(file).map((key) => [key, 1] as const),
      ...names,
    ];
    const old = this.digests.get(file);
    for (const key of new Set(old ? namesIn(old).map(([name]) => name) : [])) {
      const others = this.withKey(key).filter((place) => place.file !== file);
      if (others.length > 0) this.named.set(key, others);
      else this.named.delete(key);
    }
    if (!digest) return void this.digests.delete(file);
    this.digests.set(file, digest);
    for (const [key, line] of namesIn(digest)) {
      const places = this.named.get(key);
      if (places) places.push({ file, line });
      else this.named.set(key, [{ file, line }]);
    }
  }

  /** The places that have a key such as `id:ID`. */
  withKey(key: string): readonly { file: string; line: number }[] {
    return this.named.get(key) ?? [];
  }

  /** Every place that an address fits, best first. */
  candidates({ paths, keys, search }: Address, from: string): Destination[] {
    const direct = paths.find((path) => this.digests.has(path) || isOwnFile(this.vault, path));
    if (direct !== undefined) return [{ file: direct, line: 1, search }];
    // Of notes with one name, a vault takes the one beside the link, and else the one nearest its root.
    const distance = (file: string): number =>
      posix.dirname(file) === posix.dirname(from) ? 0 : file.split("/").length;
    const fitting = (key: string): Destination[] =>
      this.withKey(lookupKey(key))
        .filter(({ file }) => !key.startsWith("name:") || fileKey(`/${file}`).endsWith(`/${key.slice(5)}`))
        .map((place) => ({ ...place, search }))
        .sort((a, b) => distance(a.file) - distance(b.file) || a.file.localeCompare(b.file));
    return keys.map(fitting).find((places) => places.length > 0) ?? [];
  }

  /** Null if it leads to nothing in the folder. */
  resolve(link: Link, from: string): Destination | null {
    const address = addressOf(this.vault, link, from);
    return (address && this.candidates(address, from)[0]) ?? null;
  }

  /** The line, or a PDF's page, that a destination comes to. Null if its search finds nothing. */
  anchorOf({ file, line, search }: Destination): Anchor | null {
    if (isPdf(file)) return { line: Math.max(1, Number(/\d+/.exec(search)?.[0] ?? 1)) };
    if (search === "" || !isNoteFile(file)) return { line };
    try {
      if (isOrgFile(file)) return orgAnchor(this.vault.org(file).doc, search);
      return markdownAnchor(this.vault.read(file).text, search);
    } catch (error) {
      if (!isProblem(error)) throw error;
      return { line };
    }
  }

  /** The files that may link to this one, or to anything in it, other than by an ID. */
  filesLinkingTo(file: string): string[] {
    const keys = new Set([...keysOfPath(file), ...(this.digests.get(file)?.names.map(([key]) => key) ?? [])]);
    return [...this.digests].flatMap(([other, { targets }]) => (targets.some((key) => keys.has(key)) ? other : []));
  }
}
