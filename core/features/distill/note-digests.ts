// What distill needs to know of each note in the folder, whoever wrote it.
import { attachedTo } from "../../formats/org/attachments.ts";
import { posix } from "node:path";
import { bodyText } from "../../formats/org/body.ts";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import { property } from "../../formats/org/document.ts";
import { findLinks, withoutLinks } from "../../formats/org/links.ts";
import { termSet } from "../../formats/text/terms.ts";
import { Digests } from "../../notes/digests.ts";
import { isGenerated, passagesOf, type Provenance, provenanceOf } from "../../notes/generated-notes.ts";
import { isLog } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { isInside } from "../../vault/paths.ts";
import type { NoteRef } from "./note-format.ts";

export interface NoteDigest extends NoteRef {
  readonly generated: boolean;
  /** For a chat model: the statement that it began with, or else its title and first paragraph. */
  readonly summary: string;
  /** For an embedder: the statement and the quote of each passage. None for a private note. */
  readonly gists: readonly string[];
  readonly keywords: ReadonlySet<string>;
  readonly sources: readonly Provenance[];
  /** The targets on its `Related:` lines. */
  readonly links: readonly string[];
}

const GIST_LETTERS = 500;
const MAX_GISTS = 4;

/** The text by which an idea is compared with others. */
export function comparisonText(...parts: readonly string[]): string {
  const line = withoutLinks(
    parts
      .filter(Boolean)
      .join(" ")
      .slice(0, 4 * GIST_LETTERS),
  ).replaceAll(/\s+/g, " ");
  return Array.from(line).slice(0, GIST_LETTERS).join("");
}

export function digestOf({ vault, privacy, settings }: Memex, file: string): NoteDigest | null {
  const { doc, unwritable } = vault.org(file);
  const id = property(doc, "ID") || null;
  // Outside the folder of notes, only an org-roam node is taken for a note.
  if (!id && !isInside(file, settings.layout.notes)) return null;
  const passages = passagesOf(doc, settings);
  const sources = passages.map(provenanceOf);
  const links = passages.flatMap(({ related }) => findLinks(related?.text ?? "").map(({ target }) => target));
  const generated = isGenerated(doc, settings) && !unwritable;
  const [first = null] = doc.headlines;
  // A note with no title of its own goes by its first headline, and its file's name is likely to say the same.
  if (privacy.covers(doc, doc.title ? null : first) || privacy.hasPrivateTag(file)) {
    return { file, id, title: "", generated, summary: "", gists: [], keywords: new Set(), sources, links };
  }
  const title = unescapeOrg(doc.title ?? first?.title ?? posix.parse(file).name.replaceAll("_", " "));
  const lead = (): string => bodyText(doc, null) || (first && !privacy.covers(doc, first) ? bodyText(doc, first) : "");
  const open = passages.filter(({ headline }) => !privacy.covers(doc, headline)).slice(0, MAX_GISTS);
  const stated = open.map(({ statement, quotes }) =>
    comparisonText(statement?.text ?? title, ...quotes.map(({ text }) => text)),
  );
  const opening = open.map(({ statement, quotes }) => (statement ?? quotes[0])?.text ?? title)[0];
  const summary = comparisonText(opening ?? `${title}. ${lead().split("\n\n")[0] ?? ""}`);
  const gists = stated.length > 0 ? stated : [comparisonText(`${title}.`, lead())];
  return {
    file,
    id,
    title,
    generated,
    summary,
    gists,
    keywords: termSet(`${title} ${summary} ${gists[0]}`),
    sources,
    links,
  };
}

export function noteDigests(memex: Memex): Digests<NoteDigest | null> {
  return new Digests(memex, "note", (file) => digestOf(memex, file));
}

/** Every note, by file. Only those that changed since the last call are read. */
export async function allNotes(memex: Memex): Promise<Map<string, NoteDigest>> {
  const { inbox, gtd, knowledge, archive } = memex.settings.layout;
  const files = (await memex.vault.list()).files.filter(
    ({ file }) =>
      /\.org$/i.test(file) &&
      ![inbox, gtd, knowledge].includes(file) &&
      !isInside(file, archive) &&
      !attachedTo(file) &&
      !isLog(memex, file),
  );
  return (await memex.shared(noteDigests).all(files)) as Map<string, NoteDigest>;
}
