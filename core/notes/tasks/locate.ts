// Finds the task or project that a command names.
import type { Headline } from "../../formats/org/document.ts";
import { cookieInTitle } from "../../formats/org/priority.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { entryKey } from "../identity.ts";
import type { Memex } from "../memex.ts";
import { resolveEntries, type TargetRef } from "../targets/resolve.ts";
import type { EntryTarget } from "../targets/target.ts";

/** An entry in a command's output. `target` and `key` name it to another command. */
export interface EntryRow {
  file: string;
  line: number;
  title: string;
  target: string;
  key: string;
}

export function rowOf(file: string, headline: Headline): EntryRow {
  const { line } = headline;
  const title = plainTitle(headline.title.slice(cookieInTitle(headline).length));
  return { file, line, title, target: `${file}:${line}`, key: entryKey(headline) };
}

export function isPlace(target: string): boolean {
  return /\.org(?:_archive)?:\d+$/i.test(target);
}

/** `resolveEntries` for one. */
export async function locate(memex: Memex, ref: TargetRef): Promise<() => EntryTarget> {
  const read = await resolveEntries(memex, [ref]);
  return () => read()[0]!;
}
