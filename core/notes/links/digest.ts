// What the resolver keeps of each file.
import { linksIn, type NoteLink } from "../../formats/links/find.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Address, addressOf, indexKeys } from "./address.ts";
import { type Names, orgNames, textNames } from "./names.ts";

export interface AddressedLink extends NoteLink {
  /** Null for a link to the web. */
  readonly address: Address | null;
}

/** A file as read once, for all who want its links. */
export interface LinkedNote {
  readonly file: string;
  readonly text: string;
  /** Null unless it is Org. */
  readonly doc: OrgDocument | null;
  readonly links: readonly AddressedLink[];
}

export interface LinkDigest extends Names {
  /** The `indexKeys` of its links, but for facts' source links, which are many and lead to the archive. */
  readonly targets: readonly string[];
}

export function linkedNote(vault: Vault, file: string, text: string, doc: OrgDocument | null): LinkedNote {
  // Outside Org, which has attachments, where a link stands in its file does not matter.
  const known = new Map<string, Address | null>();
  const links = linksIn(text, file).map((link) => {
    const key = `${link.syntax} ${link.target}`;
    const address = known.get(key) ?? addressOf(vault, link, file, doc ?? undefined);
    if (!isOrgFile(file)) known.set(key, address);
    return { ...link, address };
  });
  return { file, text, doc, links };
}

/** Throws a Problem that names the file if it cannot be read. */
export function readLinkedNote(vault: Vault, file: string): LinkedNote {
  const { text, doc = null } = isOrgFile(file) ? vault.org(file) : { text: vault.read(file).text };
  return linkedNote(vault, file, text, doc);
}

/** A fact's link to its own capture, which is no link between notes. */
export function isSourceLink({ syntax, label }: NoteLink): boolean {
  return syntax === "bracket" && label === "source";
}

export function linkDigest({ file, text, doc, links }: LinkedNote): LinkDigest {
  const keys = links.flatMap((link) =>
    link.address && !link.inert && !isSourceLink(link) ? indexKeys(link.address) : [],
  );
  return { ...(doc ? orgNames(file, doc) : textNames(file, text)), targets: [...new Set(keys)] };
}

/** For a file that is known only by its name, such as a PDF. */
export function nameDigest(file: string): LinkDigest {
  return { ...textNames(file, ""), targets: [] };
}
