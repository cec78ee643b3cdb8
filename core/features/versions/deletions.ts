// Finds in git's history the notes, Org entries and facts that a commit removed.
import { crc32 } from "node:zlib";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import { lineSplices } from "../../formats/merge/difference.ts";
import { bodyText, entryText } from "../../formats/org/body.ts";
import { ancestors, type Headline, lineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { toLf } from "../../formats/org/lines.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { matchHeadlines } from "../../formats/splices/match-headlines.ts";
import { fileTitle, oneLine, readable, shorten } from "../../notes/entry.ts";
import { factKey, factsUnder } from "../../notes/facts.ts";
import type { Memex } from "../../notes/memex.ts";
import { parseNote, readNote } from "../../notes/targets/target.ts";
import type { Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { isListed, isNoteFile } from "../../vault/listing.ts";
import type { OrgSource } from "../../vault/source.ts";
import { type Commit, readVersions, SHORT_HASH } from "./history.ts";

export interface Deleted {
  /** `COMMIT:FILE` or `COMMIT:FILE:LINE`: where it last stood. */
  id: string;
  kind: "note" | "entry" | "fact";
  file: string;
  title: string;
  /** The titles above it, outermost first. */
  path: string[];
  /** ISO 8601. */
  time: string;
  /** Its start, if it is long. */
  text: string;
  private: boolean;
}

export interface Deletion extends Deleted {
  /** If any file has this among its `keysIn`, it has only moved, or has come back. */
  readonly key: number;
}

interface Change {
  readonly commit: Commit;
  readonly file: string;
  readonly before: string;
  /** Null for a file that went. */
  readonly after: string | null;
}

const MAX_TEXT_LENGTH = 20_000;
const MAX_TITLE_LENGTH = 300;
const BATCH = 40;

function entryKeyOf(doc: OrgDocument, headline: Headline): number {
  return crc32(property(headline, "ID") ?? factKey(entryText(doc, headline).slice(0, MAX_TITLE_LENGTH)));
}

function noteKeyOf({ text, doc }: OrgSource): number {
  return crc32(property(doc, "ID") ?? toLf(text));
}

/** Whether a note with some file's name is a later state of a deleted one, and not another that has taken the name. */
export function isSameNote(deleted: OrgDocument, later: OrgDocument): boolean {
  const id = property(deleted, "ID");
  if (id) return id === property(later, "ID");
  const lines = deleted.text.split("\n").map((line) => line.trim());
  const kept = new Set(later.text.split("\n").map((line) => line.trim()));
  return lines.filter((line) => kept.has(line)).join("").length * 2 >= lines.join("").length;
}

/** What a file holds, by keys that outlast a move. */
export function keysIn(memex: Memex, source: OrgSource): number[] {
  const { file, doc } = source;
  const holders = file === memex.settings.layout.knowledge ? [null, ...doc.headlines] : [];
  return [
    noteKeyOf(source),
    ...doc.headlines.map((headline) => entryKeyOf(doc, headline)),
    ...holders.flatMap((headline) => factsUnder(doc, headline).map(({ text }) => crc32(factKey(text)))),
  ];
}

function deletionsIn(memex: Memex, commit: Commit, before: OrgSource, after: OrgSource | null): Deletion[] {
  const { file, doc } = before;
  const row = (
    kind: Deleted["kind"],
    title: string,
    start: number,
    end: number,
    under: Headline | null,
  ): Omit<Deletion, "key"> => {
    const above = under ? [...ancestors(under), ...(kind === "fact" ? [under] : [])] : [];
    return {
      id: `${commit.parent.slice(0, SHORT_HASH)}:${file}${kind === "note" ? "" : `:${lineAt(doc, start)}`}`,
      kind,
      file,
      title: shorten(oneLine(readable(title.slice(0, MAX_TEXT_LENGTH))), MAX_TITLE_LENGTH),
      path: above.map((headline) => plainTitle(headline.title)),
      time: commit.time,
      // A slice would keep the whole file in memory.
      text: Buffer.from(toLf(doc.text.slice(start, Math.min(end, start + MAX_TEXT_LENGTH)))).toString(),
      private: memex.privacy.covers(doc, under),
    };
  };
  if (!after)
    return [{ ...row("note", doc.title ?? fileTitle(file), doc.start, doc.text.length, null), key: noteKeyOf(before) }];
  const splices = lineSplices(before.text, after.text, doc.eol);
  const pairs = matchHeadlines(doc, after.doc, splices);
  const kept = new Set(pairs.values());
  const bodies = new Set(after.doc.headlines.flatMap((one) => (kept.has(one) ? [] : bodyText(after.doc, one) || [])));
  // One whose text is under a new headline was only renamed.
  const stays = (one: Headline | null): boolean => one === null || pairs.has(one) || bodies.has(bodyText(doc, one));
  const entries = doc.headlines
    .filter((headline) => !stays(headline) && stays(headline.parent))
    .map((gone) => ({
      ...row("entry", plainTitle(gone.title), gone.start, gone.subtreeEnd, gone),
      key: entryKeyOf(doc, gone),
    }));
  if (file !== memex.settings.layout.knowledge) return entries;
  // A fact in whose place another stands was reworded or replaced.
  const cuts = splices.filter(({ text }) => !/^[-+] /m.test(text));
  const facts = [null, ...doc.headlines].filter(stays).flatMap((headline) =>
    factsUnder(doc, headline)
      .filter(({ start }) => cuts.some((cut) => cut.start <= start && start < cut.end))
      .map(({ text, start, end }) => ({ ...row("fact", text, start, end, headline), key: crc32(factKey(text)) })),
  );
  return [...entries, ...facts];
}

/** Reads `--raw -z` output in which each commit's hash stands before its changes. */
function parseChanges({ prefix }: Repository, commits: readonly Commit[], fields: readonly string[]): Change[] {
  const changes: Change[] = [];
  let [commit] = commits;
  for (let at = 0; at < fields.length; at++) {
    const [mode, , before = "", after = "", status] = fields[at]!.split(" ");
    if (!mode?.startsWith(":")) commit = commits.find(({ hash }) => hash === mode);
    else {
      const file = fields[++at]!.slice(prefix.length);
      const isNote = status === "D" ? isNoteFile(file) : isOrgFile(file);
      if (commit && isNote && isListed(file) && mode.startsWith(":100"))
        changes.push({ commit, file, before, after: status === "D" ? null : after });
    }
  }
  return changes;
}

export function readPresent(memex: Memex, file: string): OrgSource | undefined {
  try {
    return readNote(memex, file);
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

/** A commit with no hash stands for the folder as it is, against its `parent`. */
export async function findDeletions(
  memex: Memex,
  repository: Repository,
  commits: readonly Commit[],
): Promise<Map<Commit, Deletion[]>> {
  const { git, prefix } = repository;
  const diff = commits[0]?.hash === "" ? ["diff-index", commits[0].parent] : ["diff-tree", "--stdin", "-r"];
  const input = commits.map(({ hash }) => `${hash}\n`).join("");
  // The second leaves out, inside git, the many changes that touch no headline and no list item.
  const filters = [
    ["-M", "--diff-filter=D"],
    ["--diff-filter=M", "-G^(\\*+|[-+]) "],
  ];
  const outputs = await Promise.all(
    filters.map((filter) => git([...diff, "--raw", "-z", ...filter, "--", prefix || "."], { input })),
  );
  const changes = outputs.flatMap((output) => parseChanges(repository, commits, splitNul(output)));
  const [found, pace] = [new Map(commits.map((commit): [Commit, Deletion[]] => [commit, []])), createPacer()];
  for (let at = 0; at < changes.length; at += BATCH) {
    const batch = changes.slice(at, at + BATCH);
    const stored = batch.map(({ commit, file, before, after }) => ({ file, oid: (commit.hash && after) || before }));
    const [olds, news] = await Promise.all([
      readVersions(
        repository,
        batch.map(({ file, before }) => ({ file, oid: before })),
      ),
      readVersions(repository, stored),
    ]);
    for (const [index, { commit, file, after }] of batch.entries()) {
      const later = after === null ? null : commit.hash ? parseNote(memex, news[index]!) : readPresent(memex, file);
      if (later === undefined) continue;
      for (const deletion of deletionsIn(memex, commit, parseNote(memex, olds[index]!), later))
        found.get(commit)?.push(deletion);
      await pace();
    }
  }
  return found;
}
