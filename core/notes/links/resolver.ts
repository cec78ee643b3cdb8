// The one answer to "where does this link lead?".
import { posix, relative, sep } from "node:path";
import { isProblem } from "../../base/problem.ts";
import { type Anchor, orgAnchor } from "../../formats/links/anchors.ts";
import { markdownAnchors } from "../../formats/links/markdown-anchors.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { isNoteFile, isPdf } from "../../vault/listing.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";
import type { Source } from "../../vault/source.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Address, addressOf, fileKey, keysOfPath, type Link, lookupKey } from "./address.ts";
import type { LinkDigest } from "./digest.ts";
import { keysOfKind, kindOf } from "./names.ts";
import { isInFolder } from "./paths.ts";

export interface Destination {
  readonly file: string;
  /** Of the entry that the link names by its ID or title; else 1. */
  readonly line: number;
  /** Still to be looked for in the file; see `anchorOf`. */
  readonly search: string;
}

/** A file in the folder. A symbolic link may not lead out. */
export function isOwnFile(vault: Vault, path: string): boolean {
  if (!isInFolder(path) || !vault.stat(path)) return false;
  return isSafePath(relative(canonicalPath(vault.dir), canonicalPath(vault.path(path))).replaceAll(sep, "/"));
}

/** Whether a file's path ends as a `name:` key says. */
export function hasNameKey(file: string, key: string): boolean {
  return fileKey(`/${file}`).endsWith(`/${key.slice(5)}`);
}

/** Obsidian's order for files that fit one name: the one at just that path, those under the link's folder, the shortest. */
export function nearestFirst(key: string, from: string): (a: string, b: string) => number {
  const home = `${posix.dirname(from)}/`;
  const rank = (file: string): number => (fileKey(file) === key ? 0 : file.startsWith(home) ? 1 : 2);
  return (a, b) => rank(a) - rank(b) || a.length - b.length || a.localeCompare(b);
}

interface Named {
  readonly file: string;
  readonly line: number;
  /** The key is a headline's, and not the file's. */
  readonly isEntry: boolean;
}

export class LinkResolver {
  readonly vault: Vault;
  private readonly digests = new Map<string, LinkDigest>();
  /** For each kind of key, made when first needed, as a large folder has a hundred thousand. */
  private readonly named = new Map<string, Map<string, Named[]>>();
  /** Many links often lead into one file. The vault gives a large file the same source while it is unchanged. */
  private readonly anchors = new WeakMap<Source, (search: string) => Anchor | null>();

  constructor(vault: Vault) {
    this.vault = vault;
  }

  /** Takes in a file as it is now; null if it has gone. */
  set(file: string, digest: LinkDigest | null): void {
    for (const [kind, named] of this.named) {
      for (const key of new Set(this.keysOfKind(file, kind).map(([name]) => name))) {
        const others = this.withKey(key).filter((place) => place.file !== file);
        if (others.length > 0) named.set(key, others);
        else named.delete(key);
      }
    }
    if (!digest) return void this.digests.delete(file);
    this.digests.set(file, digest);
    for (const [kind, named] of this.named) this.register(named, file, kind);
  }

  /** The places that have a key such as `id:ID`. */
  withKey(key: string): readonly Named[] {
    const kind = kindOf(key);
    const named = this.named.get(kind) ?? new Map<string, Named[]>();
    if (!this.named.has(kind)) for (const file of this.digests.keys()) this.register(named, file, kind);
    this.named.set(kind, named);
    return named.get(key) ?? [];
  }

  /** The keys of a file as a whole. A picture has no digest, and is known by its path alone. */
  keysOf(file: string): readonly string[] {
    return this.digests.get(file)?.keys ?? keysOfPath(file);
  }

  /** The keys of the headline at a line. */
  keysAt(file: string, at: number): string[] {
    return ["id", "title"]
      .flatMap((kind) => this.keysOfKind(file, kind))
      .flatMap(([key, line]) => (line === at ? key : []));
  }

  private keysOfKind(file: string, kind: string): [key: string, line: number][] {
    const digest = this.digests.get(file);
    return digest ? keysOfKind(digest, kind) : [];
  }

  private register(named: Map<string, Named[]>, file: string, kind: string): void {
    for (const [key, line] of this.keysOfKind(file, kind)) {
      const [places, place] = [named.get(key), { file, line: line || 1, isEntry: line > 0 }];
      if (places) places.push(place);
      else named.set(key, [place]);
    }
  }

  /** Every place that an address fits, best first. */
  candidates({ paths, keys, search }: Address, from: string): Destination[] {
    const direct = paths.find((path) => this.digests.has(path) || isOwnFile(this.vault, path));
    if (direct !== undefined) return [{ file: direct, line: 1, search }];
    const fitting = (key: string): Destination[] =>
      this.withKey(lookupKey(key))
        .filter(({ file }) => !key.startsWith("name:") || hasNameKey(file, key))
        .map(({ file, line }) => ({ file, line, search }))
        .sort((a, b) => nearestFirst(key, from)(a.file, b.file));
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
      const source = this.vault.read(file);
      const find = this.anchors.get(source) ?? this.anchorsIn(source);
      this.anchors.set(source, find);
      return find(search);
    } catch (error) {
      if (!isProblem(error)) throw error;
      return { line };
    }
  }

  private anchorsIn(source: Source): (search: string) => Anchor | null {
    if (!isOrgFile(source.file)) return markdownAnchors(source.text);
    const doc = this.vault.scan(source);
    return (search) => orgAnchor(doc, search);
  }

  /** The files that may link to this one, or to anything in it. */
  filesLinkingTo(file: string): string[] {
    const keys = new Set([
      ...this.keysOf(file),
      ...["id", "title"].flatMap((kind) => this.keysOfKind(file, kind).map(([key]) => key)),
    ]);
    return [...this.digests].flatMap(([other, { targets }]) => (targets.some((key) => keys.has(key)) ? other : []));
  }
}
