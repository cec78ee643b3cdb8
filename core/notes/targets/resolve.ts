// Finds what a command names. The slow search is done once, and the reader that it returns is for the planner: it reads
// the file afresh, and refuses unless it finds what was there the first time.
import { isAbsolute, relative, sep } from "node:path";
import { capturesOf } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import { findById } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { matchesId, pastActions } from "../../vault/action-log.ts";
import { isIgnoredName, isNoteFile } from "../../vault/listing.ts";
import { diskSpelling, isInside } from "../../vault/paths.ts";
import type { OrgSource } from "../../vault/source.ts";
import { readFacts } from "../facts.ts";
import { entryKey } from "../identity.ts";
import type { Memex } from "../memex.ts";
import { findPinned, pinOf } from "./pin.ts";
import {
  type EntryTarget,
  entryTarget,
  isArchive,
  noteReader,
  readNote,
  type Target,
  targetAt,
  targetsIn,
} from "./target.ts";

/** How a command names a target. */
export interface TargetRef {
  /** An ID, `FILE:LINE` or `FILE`. */
  readonly target: string;
  /** From the row that the user saw. With it, a line that now holds another entry is refused. */
  readonly key?: string | undefined;
  /** Follow the key to another line of the file, if only one entry has it. */
  readonly follow?: boolean;
  /** The start of the text that the user saw there. With it, a line that now holds another is refused. */
  readonly shown?: string | undefined;
}

export type Targets = readonly [Target, ...Target[]];

/** A line or an ID in a file, or with neither the file itself. */
export interface Address {
  readonly file: string;
  readonly line: number | null;
  readonly id: string | null;
}

/** Reads `FILE:LINE` or `FILE`; null for anything else. */
export function parseAddress({ vault }: Memex, text: string): Address | null {
  const [, name = "", line] = /^(.+?)(?::(\d+))?$/.exec(text) ?? [];
  if (!isNoteFile(name)) return null;
  const path = (isAbsolute(name) ? relative(vault.dir, name) : name).replaceAll(sep, "/").replace(/^\.\//, "");
  return { file: diskSpelling(vault.dir, path), line: line ? Number(line) : null, id: null };
}

/** The entry with an ID, or else the facts that were made of the capture with it. */
function withId(memex: Memex, source: OrgSource, id: string): Target[] {
  const headline = findById(source.doc, id);
  if (headline) return [entryTarget(memex, source, headline)];
  if (source.file !== memex.settings.layout.knowledge) return [];
  const starts = new Set(readFacts(source.doc).flatMap((fact) => (fact.source === id ? fact.start : [])));
  return targetsIn(memex, source).filter(({ kind, start }) => kind === "fact" && starts.has(start));
}

/** What is at an address now. */
export function targetsAt(memex: Memex, { file, line, id }: Address): Target[] {
  if (file.split("/").some(isIgnoredName) || !memex.vault.stat(file)) return [];
  const source = readNote(memex, file);
  return id === null ? [targetAt(memex, source, line) ?? []].flat() : withId(memex, source, id);
}

/** The file of the entry with an ID. Its copy in the archive counts only if there is no other. */
async function addressOfEntry({ vault, settings: { layout } }: Memex, id: string): Promise<Address | null> {
  if (findById(vault.org(layout.gtd).doc, id)) return { file: layout.gtd, line: null, id };
  let archived: Address | null = null;
  for await (const { file, text, doc } of vault.orgFiles(() => true)) {
    if (!text.includes(id) || !findById(doc, id)) continue;
    if (!isInside(file, layout.archive)) return { file, line: null, id };
    archived = { file, line: null, id };
  }
  return archived;
}

/** The action log knows a capture by a shortened id, and knows where it went, which spares a search of the folder. */
async function addressOfCapture(memex: Memex, given: string): Promise<Address | null> {
  const { inbox, gtd, knowledge } = memex.settings.layout;
  const files = new Set([inbox, knowledge, gtd]);
  let id = given;
  for (const { action } of pastActions(memex)) {
    const whole = capturesOf(action).find((one) => matchesId(one, given));
    if (!whole) continue;
    id = whole;
    for (const { file } of action.files) if (!isArchive(memex, file)) files.add(file);
    if (action.kind === "capture") break;
  }
  const likely = [...files]
    .map((file) => ({ file, line: null, id }))
    .find((address) => memex.vault.read(address.file).text.includes(id) && targetsAt(memex, address).length > 0);
  const address = likely ?? (await addressOfEntry(memex, id));
  return address && !isArchive(memex, address.file) ? address : null;
}

function changedSinceShown(): Problem {
  return new Problem("moved", "That has changed since it was shown.", "Reload it and try again.");
}

/** One fact, paragraph, entry or note, or all the facts of the capture that an id names. */
export async function resolveTarget(memex: Memex, { target, shown }: TargetRef): Promise<() => Targets> {
  const address = parseAddress(memex, target) ?? (await addressOfCapture(memex, target.replace(/^id:/, "")));
  const found = address ? targetsAt(memex, address) : [];
  const [first] = found;
  if (!first) {
    const message = address?.line
      ? `No fact, paragraph or headline is at ${address.file}:${address.line}.`
      : "That is no longer in your notes.";
    throw new Problem("not-found", message, "It may have been moved or deleted. Search for it.");
  }
  const { file, doc, unwritable } = first.source;
  if (isArchive(memex, file)) {
    const message = "The archive is a record of what you typed, and stays as it is.";
    throw new Problem("record", message, "Change the fact that came from it instead.");
  }
  if (unwritable) throw unwritable;
  if (!doc.text.startsWith(shown?.replace(/^\uFEFF/, "") ?? "", Math.max(doc.start, first.start)))
    throw changedSinceShown();
  const pins = found.map((one) => pinOf(memex, one));
  return () => {
    const source = readNote(memex, file);
    const [again, ...rest] = pins.flatMap((pin) => findPinned(memex, source, pin) ?? []);
    if (!again || rest.length < pins.length - 1) throw changedSinceShown();
    return [again, ...rest];
  };
}

type EntryReader = (read: (file: string) => OrgSource) => EntryTarget;

/** A task's state, dates and notes may change under the user's hands, so it is known by its key and not by a pin. */
async function entryReader(memex: Memex, { target, key, follow }: TargetRef): Promise<EntryReader> {
  const given = target.replace(/^id:/, "");
  const address = parseAddress(memex, target) ?? (await addressOfEntry(memex, given));
  if (!address) {
    const cure = "Give an ID, or FILE:LINE as `memex agenda` shows it.";
    throw new Problem("not-found", `No entry has the ID ${given}.`, cure);
  }
  const { file, line, id } = address;
  if (isInside(file, memex.settings.layout.archive)) {
    throw new Problem("record", `${file} is in the archive, which Memex never rewrites.`, "Change it by hand.");
  }
  let expected = key;
  return (read) => {
    const source = read(file);
    if (!source.bytes) throw new Problem("not-found", `${file} does not exist.`, "Check the path.");
    if (source.unwritable && isOrgFile(file)) throw source.unwritable;
    const { headlines } = source.doc;
    let headline = id === null ? headlines.find((entry) => entry.line === line) : findById(source.doc, id);
    if (follow && expected !== undefined && (!headline || entryKey(headline) !== expected)) {
      const alike = headlines.filter((entry) => entryKey(entry) === expected);
      headline = alike.length === 1 ? alike[0] : undefined;
    }
    if (expected !== undefined && (!headline || entryKey(headline) !== expected)) {
      throw new Problem(
        "moved",
        `${target} is no longer that entry: the file has changed.`,
        "Look up its line again, and retry.",
      );
    }
    if (!headline) throw new Problem("not-found", `${target} is not a headline.`, "Give the line of the task itself.");
    expected = entryKey(headline);
    return entryTarget(memex, source, headline);
  };
}

/** For commands that take only entries. Each is returned once, and those of one file come from one reading of it. */
export async function resolveEntries(memex: Memex, refs: readonly TargetRef[]): Promise<() => EntryTarget[]> {
  const readers: EntryReader[] = [];
  for (const ref of refs) readers.push(await entryReader(memex, ref));
  const readAll = (): EntryTarget[] => {
    const read = noteReader(memex);
    return [...new Map(readers.map((reader) => reader(read)).map((entry) => [entry.headline, entry])).values()];
  };
  readAll();
  return readAll;
}
