// The works that a note cites, from the BibTeX files that it names or that lie near it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { decodeText } from "../base/decode.ts";
import { errorCode } from "../base/problem.ts";
import { type Reference, referencesIn } from "../formats/bibtex.ts";
import { frontValues } from "../formats/markdown/front-matter.ts";
import { frontMatter } from "../formats/markdown/lines.ts";
import type { Vault } from "../vault/vault.ts";
import { placePath } from "./links/paths.ts";

const MAX_BYTES = 50 * 1024 * 1024;
const MAX_FILES = 10;
/** org-cite's keyword, org-ref's link and BibLaTeX's command. */
const NAMED =
  /^[ \t]*#\+bibliography:[ \t]*"?(.{1,500}?\.bib)|bibliography:([^\s\]]{1,500})|addbibresource\{([^{}\n]{1,500})\}/gim;

/** A file that is missing or may not be read leaves its keys as they were typed. */
function orNone<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return [];
  }
}

function namedBy(vault: Vault, file: string, text: string): string[] {
  const inText = [...text.matchAll(NAMED)].flatMap(([, keyword, ...lists]) => keyword ?? lists.join("").split(","));
  return (
    [...frontValues(frontMatter(text).yaml)("bibliography"), ...inText]
      // A name that leads to the network is not followed.
      .filter((name) => /\.bib$/i.test(name) && !/^[a-z][\w+.-]+:|^\/[\w-]+:|^[\\/]{2}|\0/i.test(name))
      .map((name) => placePath(vault, name, file))
  );
}

/** Most people name their library in their editor's settings, which Memex does not read. */
function near(vault: Vault, file: string): string[] {
  const folder = posix.dirname(file);
  const names = orNone(() => readdirSync(resolve(vault.dir, folder))).filter((name) => /^[^.].*\.bib$/i.test(name));
  return [...names.map((name) => posix.join(folder, name)), ...(folder === "." ? [] : near(vault, folder))];
}

/** `text` is the whole file's, with its setup files. A library may lie outside the folder, so this is for the owner only. */
export function citedWorks(
  vault: Vault,
  file: string,
  text: string,
  keys: ReadonlySet<string>,
): Record<string, Reference> {
  const missing = new Set(keys);
  const found: [string, Reference][] = [];
  const libraries = keys.size > 0 ? new Set([...namedBy(vault, file, text), ...near(vault, file)]) : [];
  for (const path of [...libraries].slice(0, MAX_FILES).map((library) => resolve(vault.dir, library))) {
    const references = orNone(() => {
      const info = statSync(path);
      const isRead = missing.size > 0 && info.isFile() && info.size <= MAX_BYTES;
      return isRead ? referencesIn(decodeText(readFileSync(path)) ?? "", missing) : [];
    });
    found.push(...references.filter(([key]) => missing.delete(key)));
  }
  return Object.fromEntries(found);
}
