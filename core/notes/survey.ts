// What can be known only from the whole folder: where links lead.
import { Digests } from "./digests.ts";
import { type LinkDigest, linkDigest, readLinkedNote } from "./links/digest.ts";
import { LinkResolver } from "./links/resolver.ts";
import type { Memex } from "./memex.ts";

export interface Survey {
  readonly links: LinkResolver;
}

export function surveyFile({ vault }: Memex, file: string): LinkDigest {
  return linkDigest(readLinkedNote(vault, file));
}

function surveyDigests(memex: Memex): Digests<LinkDigest> {
  return new Digests(memex, "survey", (file) => surveyFile(memex, file));
}

/** The folder as it is now. Only files that have changed since the last survey are read. */
export async function surveyFolder(memex: Memex): Promise<Survey> {
  const { files, pdfs } = await memex.vault.list();
  const links = new LinkResolver(memex.vault);
  for (const [file, digest] of await memex.shared(surveyDigests).all(files)) links.set(file, digest);
  for (const { file } of pdfs) links.set(file, { names: [], targets: [] });
  return { links };
}
