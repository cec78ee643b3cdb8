import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { formatBlocks, readMarkdown } from "../../formats/markdown/to-org.ts";
import { lineAt } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { placePath } from "../../notes/links/paths.ts";
import type { Memex } from "../../notes/memex.ts";
import { type ChangeCandidate, type PreparePlanner, propose } from "../../notes/operations/proposals.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { type OrgSource, sha256 } from "../../vault/source.ts";
import { readText } from "../../vault/text-input.ts";
import { rebaseLinks } from "./import-links.ts";
import { type Merged, mergeSections } from "./import-sections.ts";

const MAX_IMPORT_BYTES = 5 * 1024 * 1024;

interface Reading extends Merged {
  readonly source: OrgSource;
  /** The file's own title, if no section takes it. */
  readonly spareTitle: string;
}

/** Text above the first section gets a section of its own, under the file's title or else its name. */
function merged(memex: Memex, name: string, markdown: string, isPrivate: boolean): Reading {
  const source = memex.vault.org(memex.settings.layout.knowledge);
  if (source.unwritable) throw source.unwritable;
  const { title, blocks, children } = readMarkdown(markdown);
  const opening = blocks.length > 0 ? [{ title: title || name, blocks, children: [] }] : [];
  const hidden = isPrivate || memex.privacy.hasPrivateTag(`${title}\n${formatBlocks(blocks)}`);
  const spareTitle = opening.length > 0 ? "" : title;
  return { ...mergeSections(memex, source.doc, [...opening, ...children], hidden), source, spareTitle };
}

function planOf({ source, splices, sections }: Reading): Plan {
  const label = `import: add to ${counted(sections.length, "section")}`;
  return { kind: "import", label, changes: [changeOf(source, splices)], words: sections };
}

/** A name is looked for in the working directory, then in the memex folder. */
function located({ vault }: Memex, path: string): string {
  const inFolder = resolve(vault.dir, path);
  return !existsSync(path) && existsSync(inFolder) ? inFolder : path;
}

export async function proposeImport(memex: Memex, path: string): Promise<{ candidates: ChangeCandidate[] }> {
  if (isOrgFile(path)) throw new Problem("not-markdown", `${path} is Org already.`, "Copy it into the memex folder.");
  const tooLarge = (): Problem =>
    new Problem("too-large", `${path} is over the 5 MB limit for an import.`, "Split it up.");
  const typed = await readText(located(memex, path), MAX_IMPORT_BYTES, tooLarge);
  if (typed.includes("\0")) throw new Problem("not-markdown", `${path} is not a text file.`, "Give a Markdown file.");
  const name =
    path === "-"
      ? "Imported"
      : basename(path)
          .replace(/(?<=.)\.\w+$/, "")
          .normalize("NFC");
  const { links, privacy } = await surveyFolder(memex);
  const from = located(memex, path);
  const markdown = path === "-" ? typed : rebaseLinks(links, typed, from, memex.settings.layout.knowledge);
  // A file of the memex that is private stays so as a whole. Any other is judged section by section.
  const own = placePath(memex.vault, resolve(from), "");
  const isPrivate = privacy.digests.has(own) && privacy.reasonAt(own) !== null;
  const reading = merged(memex, name, markdown, isPrivate);
  const { source, splices, outline, sections, repeats, spareTitle } = reading;
  if (splices.length === 0) return { candidates: [] };
  const remarks = [
    repeats > 0 && `Left out as repeats: ${counted(repeats, "fact or paragraph", "facts and paragraphs")}.`,
    !isPrivate &&
      memex.privacy.hasPrivateTag(markdown) &&
      "Only the sections that are shown with a private tag will be private.",
    spareTitle && `The file's title, “${spareTitle}”, has no text of its own and gets no section.`,
  ];
  const input = { name, markdown, isPrivate, shown: sha256(outline) };
  const candidate: ChangeCandidate = {
    token: propose({ memex, outside: false }, { op: "import", input, targets: [], extent: "all" }, planOf(reading)),
    kind: "import",
    file: source.file,
    line: lineAt(
      source.doc,
      splices.reduce((first, { start }) => Math.min(first, start), Infinity),
    ),
    place: counted(sections.length, "section"),
    before: "",
    after: outline,
    warning: remarks.filter(Boolean).join(" ") || null,
  };
  return { candidates: [candidate] };
}

/** The file is imported as it was read for the preview. It is refused if it would now add anything else. */
export const prepareImport: PreparePlanner = async ({ memex }, input) => {
  const { name, markdown, isPrivate, shown } = z
    .object({ name: z.string(), markdown: z.string(), isPrivate: z.boolean().default(false), shown: z.string() })
    .parse(input);
  return () => {
    const reading = merged(memex, name, markdown, isPrivate);
    return sha256(reading.outline) === shown ? { plan: planOf(reading), message: "" } : null;
  };
};
