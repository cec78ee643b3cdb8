// Keeps an entry's own links and attachments leading to the same places when it moves to another file.
import { posix } from "node:path";
import { orgAnchor } from "../../formats/links/anchors.ts";
import { linksIn, type NoteLink } from "../../formats/links/find.ts";
import { rewriteLink } from "../../formats/links/rewrite.ts";
import { parseTarget } from "../../formats/links/target.ts";
import { ATTACH_TAG, idFolders, isRelative, folderProperty } from "../../formats/org/attachments.ts";
import { type Headline, headlineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { setProperties } from "../../formats/splices/headline.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import type { Vault } from "../../vault/vault.ts";
import { addressOf } from "./address.ts";
import { isFolder, possibleFolders } from "./attachments.ts";
import { pathFrom, placePath } from "./paths.ts";

/** The file that a text leaves, and where in it the text starts. */
export interface Origin {
  readonly doc: OrgDocument;
  readonly start: number;
}

interface Move {
  readonly vault: Vault;
  readonly doc: OrgDocument;
  readonly from: string;
  readonly to: string;
  readonly origin: Origin | undefined;
}

function movedTarget({ vault, doc, from, to, origin }: Move, link: NoteLink): string | null {
  const target = link.inert ? null : parseTarget(link, to);
  if (target?.kind === "attachment" && origin) {
    // A folder that it inherited stays behind with the ancestor that has it.
    const isThere = (path: string): boolean => vault.stat(path) !== null;
    if (addressOf(vault, link, from, doc)?.paths.some(isThere)) return null;
    const path = addressOf(vault, { ...link, start: origin.start }, from, origin.doc)?.paths.find(isThere);
    return path ? `file:${pathFrom(vault, to, path)}${target.search && `::${target.search}`}` : null;
  }
  if (target?.kind !== "file") return null;
  const { name, search } = target;
  if (name === "") {
    const staysBehind = origin && !/^\d*$/.test(search) && !orgAnchor(doc, search) && orgAnchor(origin.doc, search);
    return staysBehind ? `file:${pathFrom(vault, to, from)}::${search}` : null;
  }
  if (!isRelative(name) || posix.dirname(from) === posix.dirname(to)) return null;
  const path = pathFrom(vault, to, posix.join(posix.dirname(from), name)) + (name.endsWith("/") ? "/" : "");
  const at = link.target.indexOf(name, /^[\w+]+:(?!:)/.exec(link.target)?.[0].length);
  // With no `file:` before it, only its dots make a path a link to a file.
  const dots = at === 0 && link.syntax === "bracket" && !path.startsWith("../") ? "./" : "";
  return at < 0 ? null : link.target.slice(0, at) + dots + path + link.target.slice(at + name.length);
}

function movedFolder({ vault, doc, from, to }: Move, headline: Headline, hasLink: boolean): Splice[] {
  const named = folderProperty(headline);
  if (named && !isRelative(named)) return [];
  const folders = possibleFolders(vault, from, headline);
  const mayHaveFiles = named || hasLink || headline.tags.includes(ATTACH_TAG);
  const folder = folders.find((each) => isFolder(vault, each)) ?? (mayHaveFiles ? folders[0] : undefined);
  if (folder === undefined) return [];
  const isDefault = idFolders(property(headline, "ID") ?? "", to, vault.attachments).includes(folder);
  const key = named && !property(headline, "DIR") ? "ATTACH_DIR" : "DIR";
  return setProperties(doc, headline, { [key]: isDefault ? null : pathFrom(vault, to, placePath(vault, folder, "")) });
}

/** `text` is Org that stood in the file `from`, and is going into `to`. With `origin`, links within that file hold too. */
export function relocate(vault: Vault, text: string, from: string, to: string, origin?: Origin): string {
  if (from === to) return text;
  const move = { vault, doc: scanOrg(text), from, to, origin };
  const links = linksIn(text, to);
  const attaching = new Set(
    links.filter(({ target }) => target.startsWith("attachment:")).map(({ start }) => headlineAt(move.doc, start)),
  );
  const headlines = posix.dirname(from) === posix.dirname(to) ? [] : move.doc.headlines;
  return applySplices(text, [
    ...links.flatMap((link) => {
      const target = movedTarget(move, link);
      return target === null || target === link.target ? [] : rewriteLink(link, target);
    }),
    ...headlines.flatMap((headline) => movedFolder(move, headline, attaching.has(headline))),
  ]);
}
