// Finds the entry that a fact or a note was derived from.
import { isProblem } from "../../base/problem.ts";
import { headingText, markdownLines } from "../../formats/markdown/lines.ts";
import { bodyText, entryText } from "../../formats/org/body.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { isInFolder } from "../links/paths.ts";
import type { Vault } from "../../vault/vault.ts";
import { lettersOf, normaliseText } from "../identity.ts";
import type { LinkResolver } from "../links/resolver.ts";
import { subjectOf } from "../logs.ts";
import { placeKey } from "./claims.ts";
import type { Source } from "./digest.ts";

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
}

export interface FoundSource extends SourcePlace {
  /** By its ID or its words. An entry that only has the title may be another one. */
  readonly certain: boolean;
}

export interface LogText {
  readonly line: number;
  readonly letters: string;
  readonly title: string;
}

/** What a source's link names. A log that was moved to another folder is still known by its name. */
export function placesNamed(links: LinkResolver, { paths, keys }: Source): (SourcePlace & { isEntry: boolean })[] {
  const named = paths.flatMap((path) => links.withKey(placeKey(path)));
  const exact = named.filter(({ file }) =>
    paths.some((path) => isInFolder(path) && path.normalize("NFC") === file.normalize("NFC")),
  );
  return exact.length > 0 ? exact : [...named, ...keys.flatMap((key) => links.withKey(key))];
}

export function readLogTexts(vault: Vault, file: string): LogText[] {
  try {
    if (!isOrgFile(file)) {
      const { text } = vault.read(file);
      const headings = markdownLines(text).filter(({ level }) => level > 0);
      const titled = headings.map((line) => ({
        line: 1,
        letters: "",
        title: normaliseText(subjectOf({ title: headingText(line) })),
      }));
      return [{ line: 1, letters: lettersOf(text), title: "" }, ...titled];
    }
    const { doc } = vault.org(file);
    return [
      { line: 1, letters: lettersOf(bodyText(doc, null)), title: "" },
      ...doc.headlines.map((headline) => ({
        line: headline.line,
        letters: lettersOf(entryText(doc, headline)),
        title: normaliseText(subjectOf(headline)),
      })),
    ];
  } catch (error) {
    if (!isProblem(error)) throw error;
    return [];
  }
}

/** In a file that a link names as a whole, the entry is found by its quote or, if that was reworded, by its title. */
export function findQuoted(
  file: string,
  texts: readonly LogText[],
  { quotes = [], title = "" }: Source,
): FoundSource[] {
  const wanted = quotes.map(lettersOf).filter(Boolean);
  const quoting = texts.filter(({ letters }) => wanted.some((quote) => letters.includes(quote)));
  if (quoting.length > 0) return quoting.map(({ line }) => ({ file, line, certain: true }));
  const start = title.replace(/…$/, "");
  return texts
    .filter((text) => (start ? text.title.startsWith(start) : text.title === "" && text.letters !== ""))
    .map(({ line }) => ({ file, line, certain: false }));
}
