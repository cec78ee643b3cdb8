// Keeps the links to an entry leading to it when it is renamed or moved to another file.
import { isProblem } from "../../base/problem.ts";
import { orgAnchor, titleKey } from "../../formats/links/anchors.ts";
import { rewriteLink } from "../../formats/links/rewrite.ts";
import { parseTarget } from "../../formats/links/target.ts";
import { type Headline, lineAt } from "../../formats/org/document.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import type { OrgSource } from "../../vault/source.ts";
import { type AddressedLink, linkedNote, readLinkedNote } from "./digest.ts";
import { pathFrom } from "./paths.ts";
import type { LinkResolver } from "./resolver.ts";

export interface Relocation {
  /** The file that it goes to, with all under it. */
  readonly file?: string;
  readonly title?: string;
}

/**
 * The changes to every link that finds a headline, or for a move anything under it, by file and title. Links inside
 * the text that moves or the headline that is reworded are the caller's; see `relocate`.
 */
export function retargetLinks(
  links: LinkResolver,
  source: OrgSource,
  headline: Headline,
  to: Relocation,
): FileChange[] {
  const { vault } = links;
  const { doc } = source;
  const home = to.file ?? source.file;
  const moves = home !== source.file;
  const title = to.title !== undefined && titleKey(to.title) !== titleKey(headline.title) ? plainTitle(to.title) : null;
  if (!moves && !title) return [];
  const lastLine = lineAt(doc, headline.subtreeEnd - 1);

  function newTarget(link: AddressedLink, from: string): string | null {
    const [found] = link.address && !link.inert ? links.candidates(link.address, from) : [];
    const written = parseTarget(link, from);
    if (found?.file !== source.file || !written) return null;
    if (written.kind === "roam") {
      const isRenamed = title && found.line === headline.line && titleKey(written.name) === titleKey(headline.title);
      return isRenamed ? `roam:${title}` : null;
    }
    // A line's number names no entry for long, so such a link is left as it is.
    const anchor = /^\d*$/.test(found.search) ? null : orgAnchor(doc, found.search);
    if (!anchor || anchor.line < headline.line || anchor.line > lastLine) return null;
    const isRenamed = title && anchor.titled?.start === headline.start;
    const search = isRenamed ? `*${title}` : found.search;
    if (moves && written.kind !== "id") {
      if (link.syntax === "path") return `${pathFrom(vault, from, home)}::${search}`;
      return from === home && link.syntax === "bracket" ? search : `file:${pathFrom(vault, from, home)}::${search}`;
    }
    return isRenamed ? link.target.slice(0, link.target.lastIndexOf(found.search)) + search : null;
  }

  const ownEnd = moves ? headline.subtreeEnd : headline.lineEnd;
  return [...new Set([source.file, ...links.filesLinkingTo(source.file)])].flatMap((file) => {
    try {
      const isOwn = file === source.file;
      const read = isOwn ? source : vault.read(file);
      const note = isOwn ? linkedNote(vault, file, doc.text, doc) : readLinkedNote(vault, file);
      const splices = note.links.flatMap((link) => {
        const target = isOwn && link.start >= headline.start && link.start < ownEnd ? null : newTarget(link, file);
        return target === null || target === link.target ? [] : rewriteLink(link, target);
      });
      return splices.length > 0 && read.text === note.text && !read.unwritable ? changeOf(read, splices) : [];
    } catch (error) {
      if (!isProblem(error)) throw error;
      return [];
    }
  });
}
