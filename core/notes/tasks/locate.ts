// Finds the entry that a command names.
import { isAbsolute, relative, sep } from "node:path";
import { Problem } from "../../base/problem.ts";
import { findById, type Headline } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { diskSpelling, isInside } from "../../vault/paths.ts";
import type { OrgSource } from "../../vault/source.ts";
import { entryKey } from "../identity.ts";
import type { Memex } from "../memex.ts";

/** How a command names an entry. */
export interface TargetRef {
  /** An ID, or `FILE:LINE`. */
  readonly target: string;
  /** From the row that the user saw. With it, a line that now holds another entry is refused. */
  readonly key?: string | undefined;
  /** Follow the key to another line of the file, if only one entry has it. */
  readonly follow?: boolean;
}

/** An entry in a command's output. `target` and `key` name it to another command. */
export interface EntryRow {
  file: string;
  line: number;
  title: string;
  target: string;
  key: string;
}

export interface Located {
  readonly source: OrgSource;
  readonly headline: Headline;
}

export function rowOf(file: string, headline: Headline): EntryRow {
  const { line } = headline;
  return { file, line, title: plainTitle(headline.title), target: `${file}:${line}`, key: entryKey(headline) };
}

export function isPlace(target: string): boolean {
  return /\.org(?:_archive)?:\d+$/i.test(target);
}

function isArchive({ settings }: Memex, file: string): boolean {
  return isInside(file, settings.layout.archive);
}

async function fileWithId(memex: Memex, id: string): Promise<string> {
  const { vault, settings } = memex;
  if (findById(vault.org(settings.layout.gtd).doc, id)) return settings.layout.gtd;
  let record: string | null = null;
  for await (const { file, text, doc } of vault.orgFiles(() => true)) {
    if (!text.includes(id) || !findById(doc, id)) continue;
    if (!isArchive(memex, file)) return file;
    record = file;
  }
  if (record) return record;
  throw new Problem("not-found", `No entry has the ID ${id}.`, "Give an ID, or FILE:LINE as `memex agenda` shows it.");
}

/** Does the slow search now, and returns a function for the planner that reads the entry afresh. */
export async function locate(memex: Memex, { target, key, follow }: TargetRef): Promise<() => Located> {
  const { vault } = memex;
  const id = isPlace(target) ? null : target.replace(/^id:/, "");
  const colon = target.lastIndexOf(":");
  const given = id === null ? target.slice(0, colon) : await fileWithId(memex, id);
  const path = (isAbsolute(given) ? relative(vault.dir, given) : given).replaceAll(sep, "/").replace(/^\.\//, "");
  const file = diskSpelling(vault.dir, path);
  if (isArchive(memex, file)) {
    throw new Problem("record", `${file} is in the archive, which Memex never rewrites.`, "Change it by hand.");
  }
  let expected = key;
  const read = (): Located => {
    const source = vault.org(file);
    if (!source.bytes || !isOrgFile(file)) throw new Problem("not-found", `${file} does not exist.`, "Check the path.");
    if (source.unwritable) throw source.unwritable;
    const line = Number(target.slice(colon + 1));
    const { headlines } = source.doc;
    let headline = id === null ? headlines.find((entry) => entry.line === line) : findById(source.doc, id);
    if (follow && expected !== undefined && (!headline || entryKey(headline) !== expected)) {
      const alike = headlines.filter((entry) => entryKey(entry) === expected);
      headline = alike.length === 1 ? alike[0] : undefined;
    }
    if (expected !== undefined && (!headline || entryKey(headline) !== expected)) {
      throw new Problem("moved", `${target} is no longer that entry: the file has changed.`, "Look again and retry.");
    }
    if (!headline) throw new Problem("not-found", `${target} is not a headline.`, "Give the line of the task itself.");
    expected = entryKey(headline);
    return { source, headline };
  };
  read();
  return read;
}
