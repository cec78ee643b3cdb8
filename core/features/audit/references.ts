// IDs and links, which can be judged only once every file has been read.
import { existsSync } from "node:fs";
import { posix, resolve } from "node:path";
import { createPacer } from "../../base/pacer.ts";
import { type Headline, headlineAt, lineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import type { Address } from "../../notes/links/address.ts";
import { linkDigest, linkedNote, nameDigest } from "../../notes/links/digest.ts";
import { isInFolder } from "../../notes/links/paths.ts";
import { LinkResolver } from "../../notes/links/resolver.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Rule } from "./finding.ts";

interface Place {
  readonly file: string;
  readonly line: number;
  readonly title: string;
}

export interface ReferenceFault extends Place {
  readonly rule: Rule;
  readonly message: string;
}

export function titleOf(file: string, doc: OrgDocument, headline: Headline | null): string {
  return plainTitle(headline ? headline.title : (doc.title ?? posix.basename(file)));
}

export class References {
  private readonly resolver: LinkResolver;
  private readonly ids = new Map<string, Place>();
  private readonly links: (Place & { target: string; address: Address })[] = [];
  private readonly duplicates: ReferenceFault[] = [];

  constructor(vault: Vault) {
    this.resolver = new LinkResolver(vault);
  }

  /** With `judged` false, the file only serves as a target. */
  add(file: string, doc: OrgDocument, judged: boolean): void {
    const note = linkedNote(this.resolver.vault, file, doc.text, doc);
    const ids = [null, ...doc.headlines].flatMap((headline) => {
      const id = property(headline ?? doc, "ID");
      return id ? { id, file, line: headline?.line ?? 1, title: titleOf(file, doc, headline) } : [];
    });
    // With no brackets, "id:42" is more often prose than a link that broke.
    const links = (judged ? note.links : []).flatMap(({ address, inert, syntax, start, target }) =>
      address && !inert && (syntax === "bracket" || syntax === "angle")
        ? { file, line: lineAt(doc, start), title: titleOf(file, doc, headlineAt(doc, start)), target, address }
        : [],
    );
    // The copy keeps no slice of the file's text alive.
    const kept = structuredClone({ ids, links, digest: linkDigest(note) });
    this.resolver.set(file, kept.digest);
    for (const link of kept.links) this.links.push(link);
    for (const { id, ...place } of kept.ids) {
      const first = this.ids.get(id);
      if (!first) this.ids.set(id, place);
      else if (judged) {
        this.duplicates.push({ ...place, rule: "duplicate-id", message: `Same ID as ${first.file}:${first.line}` });
      }
    }
  }

  async faults(): Promise<ReferenceFault[]> {
    const [faults, pace] = [[...this.duplicates], createPacer()];
    // Denote finds a file of any type by its name.
    if (this.links.some(({ address }) => address.keys[0]?.startsWith("denote:"))) {
      const { files, pdfs, encrypted } = await this.resolver.vault.list();
      const others = [...files, ...pdfs].map(({ file }) => file).filter((file) => !isOrgFile(file));
      for (const file of [...others, ...encrypted]) this.resolver.set(file, nameDigest(file));
    }
    for (const { target, address, ...place } of this.links) {
      if (!this.leadsSomewhere(place.file, address)) {
        faults.push({ ...place, rule: "broken-link", message: `The link to ${target} is broken` });
      }
      await pace();
    }
    return faults;
  }

  /** A link out of the folder gets the benefit of the doubt: it may be good on another computer. So does a text search. */
  private leadsSomewhere(from: string, address: Address): boolean {
    const [to] = this.resolver.candidates(address, from);
    if (to) return !/^[*#]/.test(to.search) || !isOrgFile(to.file) || this.resolver.anchorOf(to) !== null;
    return address.paths.some((path) => !isInFolder(path) || existsSync(resolve(this.resolver.vault.dir, path)));
  }
}
