// The folders in which org-attach finds an entry's files.
import { readdirSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { idFolders, folderProperty } from "../../formats/org/attachments.ts";
import { ancestors, type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import type { Vault } from "../../vault/vault.ts";
import { placePath } from "./paths.ts";

export function isFolder({ dir }: Vault, place: string): boolean {
  try {
    return statSync(resolve(dir, place)).isDirectory();
  } catch {
    return false;
  }
}

/** Every folder that an entry's own properties can stand for, in the order that Org tries them. */
export function possibleFolders(vault: Vault, file: string, owner: Headline | OrgDocument): string[] {
  const [named, id] = [folderProperty(owner), property(owner, "ID")];
  return named ? [placePath(vault, named, file)] : id ? idFolders(id, file, vault.attachments) : [];
}

/** The same for an entry, its ancestors and its file, nearest first: Org can be set to inherit them. */
export function inheritedFolders(vault: Vault, file: string, doc: OrgDocument, headline: Headline | null): string[] {
  const owners = headline ? [headline, ...ancestors(headline).reverse(), doc] : [doc];
  return owners.flatMap((owner) => possibleFolders(vault, file, owner));
}

/** The folders that exist for an entry's own `DIR` or ID. One outside the memex folder is absolute. */
export function attachmentFolders(vault: Vault, file: string, doc: OrgDocument, headline: Headline | null): string[] {
  return possibleFolders(vault, file, headline ?? doc).filter((folder) => isFolder(vault, folder));
}

/** The files directly in those folders, by name. */
export function attachedFiles(vault: Vault, file: string, doc: OrgDocument, headline: Headline): string[] {
  return attachmentFolders(vault, file, doc, headline).flatMap((folder) =>
    readdirSync(resolve(vault.dir, folder), { withFileTypes: true })
      .flatMap((entry) => (entry.isFile() && !entry.name.startsWith(".") ? posix.join(folder, entry.name) : []))
      .sort(),
  );
}
