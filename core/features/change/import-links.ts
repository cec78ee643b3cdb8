// Rewrites the links of a Markdown file so that they lead to the same files from the knowledge document.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, posix, resolve, sep } from "node:path";
import { linksIn, type NoteLink } from "../../formats/links/find.ts";
import { markdownDestination, rewriteLink } from "../../formats/links/rewrite.ts";
import { parseTarget } from "../../formats/links/target.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import { percentDecoded } from "../../formats/org/links.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { addressOf, fileKey } from "../../notes/links/address.ts";
import { isInFolder, pathFrom, placePath } from "../../notes/links/paths.ts";
import type { LinkResolver } from "../../notes/links/resolver.ts";

/** The Obsidian vault that holds a file, if there is one. */
function vaultAbove(path: string): string | null {
  const folder = dirname(path);
  return existsSync(join(folder, ".obsidian")) ? folder : folder === path ? null : vaultAbove(folder);
}

/** `path` is the file that `markdown` was read from, and `to` the Org file that it goes into. */
export function rebaseLinks(links: LinkResolver, markdown: string, path: string, to: string): string {
  const { vault } = links;
  // Whatever its name ends in, it is read as Markdown.
  const from = placePath(vault, resolve(path), "").replace(/(?<!\.md)$/i, ".md");
  const root = vaultAbove(resolve(path)) ?? (isInFolder(from) ? vault.dir : null);
  let everyFile: string[] | undefined;

  /** The resolver knows only the notes of the memex folder, and a vault also finds pictures by their names. */
  function named(name: string): string | undefined {
    if (root === null) return undefined;
    everyFile ??= readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((each) => !/(?:^|[\\/])\./.test(each))
      .sort((a, b) => a.length - b.length);
    const ending = `/${fileKey(percentDecoded(name).replace(/^\//, "")).slice(5)}`;
    const file = everyFile.find((each) => fileKey(`/${each.replaceAll(sep, "/")}`).endsWith(ending));
    return file && placePath(vault, join(root, file), "");
  }

  function destinationOf(link: NoteLink): string | null {
    const [target, address] = [parseTarget(link, from), addressOf(vault, link, from)];
    if (!target?.name || !address || target.kind === "id") return null;
    const near = address.paths.find((each) => each !== "" && existsSync(resolve(vault.dir, each)));
    const [known] = links.candidates(address, from);
    const place =
      near ?? (isInFolder(from) ? (known?.file ?? named(target.name)) : (named(target.name) ?? known?.file));
    // A wiki link to a note that was never written stays as it is. A path keeps its meaning, even if the file is missing.
    const meant = place ?? (target.kind === "file" ? placePath(vault, percentDecoded(target.name), from) : null);
    if (meant === null) return null;
    // Emacs cannot look for a Markdown heading by its slug, but it can go to a line.
    const anchor =
      target.search && isInFolder(meant) && links.anchorOf({ file: meant, line: 1, search: target.search });
    return `./${pathFrom(vault, to, meant)}${anchor ? `::${anchor.line}` : ""}`;
  }

  const body = frontMatter(markdown).length;
  const splices = linksIn(markdown, from).flatMap((link): Splice[] => {
    // Front matter and HTML are imported as text.
    const isMarkup = !link.inert && link.start >= body && markdown[link.start] !== "<";
    const destination = isMarkup && (link.syntax === "wiki" || link.syntax === "markdown") && destinationOf(link);
    if (!destination) return [];
    if (link.syntax === "markdown") return rewriteLink(link, destination);
    // After the bar of an embedded picture stands its size.
    const label = link.label && !(link.embed && /^\d+(?:x\d+)?$/.test(link.label)) ? link.label : null;
    const shown = label ?? (link.embed ? "" : posix.basename(link.target));
    return [{ start: link.start, end: link.end, text: `[${shown}](${markdownDestination(destination)})` }];
  });
  return applySplices(markdown, splices);
}
