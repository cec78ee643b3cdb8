// Finds and removes what was derived from a log entry or an archived capture before it became private.
import { posix } from "node:path";
import { defuseInline } from "../../formats/org/defuse.ts";
import { lineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { Privacy } from "../../formats/org/privacy.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { oneLine } from "../../notes/entry.ts";
import { readFacts, readItem } from "../../notes/facts.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import { type Part, type Passage, passagesOf, provenanceOf } from "../../notes/generated-notes.ts";
import type { Memex } from "../../notes/memex.ts";
import { PrivateSources } from "../../notes/private-sources.ts";
import { removeFact } from "../../notes/replacing.ts";
import { allNotes, type NoteDigest } from "./note-digests.ts";
import { titleFrom } from "./own-words.ts";
import { retitled, rewrite, withoutPassages, withoutRelated } from "./removal.ts";

export interface Derived {
  kind: "note" | "insight" | "fact";
  file: string;
  line: number;
  text: string;
}

export interface Withdrawal {
  items: Derived[];
  applied: boolean;
  /** The action that removed them. */
  id: string | null;
}

/** The title of what is left of a note when it holds only the user's own words. */
const NEUTRAL_TITLE = "Untitled note";

/** A passage that the user has made private as well is safe where it is. */
function exposedPassages(memex: Memex, sources: PrivateSources, file: string): Passage[] {
  const { doc } = memex.vault.org(file);
  return passagesOf(doc, memex.settings).filter(
    (passage) => !memex.privacy.covers(doc, passage.headline) && sources.covers(file, provenanceOf(passage)),
  );
}

function privateFacts(doc: OrgDocument, privacy: Privacy, sources: PrivateSources): Part[] {
  return [null, ...doc.headlines]
    .flatMap((headline) => (privacy.covers(doc, headline) ? [] : sources.factsUnder(doc, headline)))
    .map(({ start, end, own }) => ({
      start,
      end,
      text: oneLine(withoutLinks(readItem(doc.text.slice(start, own.end)).text)),
    }));
}

function itemsIn(memex: Memex, sources: PrivateSources, files: readonly string[]): Derived[] {
  const passages = files.flatMap((file) =>
    exposedPassages(memex, sources, file).map(({ headline, statement, quotes }): Derived => {
      const text = (statement ?? quotes[0])?.text ?? memex.vault.org(file).doc.title ?? "";
      return { kind: headline ? "insight" : "note", file, line: headline?.line ?? 1, text };
    }),
  );
  const { file, doc } = memex.vault.org(memex.settings.layout.knowledge);
  const facts = privateFacts(doc, memex.privacy, sources);
  return [
    ...passages,
    ...facts.map(({ start, text }): Derived => ({ kind: "fact", file, line: lineAt(doc, start), text })),
  ];
}

function changesFor(memex: Memex, sources: PrivateSources, files: string[], notes: NoteDigest[]): FileChange[] {
  const texts = new Map<string, string | null>();
  const moved = new Map<string, string>();
  const gone = new Set<string>();
  for (const file of files) {
    const { text, doc } = memex.vault.org(file);
    const doomed = exposedPassages(memex, sources, file);
    const isDoomed = ({ headline }: Passage): boolean => doomed.some((d) => d.headline?.start === headline?.start);
    const rest = withoutPassages(memex, text, isDoomed, () => true);
    texts.set(file, rest);
    if (rest !== null && doomed.every(({ headline }) => headline)) continue;
    gone.add(`id:${property(doc, "ID")}`);
    if (rest === null) continue;
    // The title and the file's name came from the private entry too.
    const heir = passagesOf(scanOrg(rest, memex.vault.keywords), memex.settings).find(({ headline }) => headline);
    const words = heir?.statement ?? heir?.quotes[0];
    const title = words ? titleFrom(defuseInline(words.text)) : NEUTRAL_TITLE;
    moved.set(freeNotePath(memex, title, posix.dirname(file), [...moved.keys()]), retitled(rest, title));
    texts.set(file, null);
  }
  const unlinked = (text: string): string => withoutRelated(memex, text, (target) => gone.has(target));
  for (const { file, links } of notes) {
    if (!texts.has(file) && links.some((target) => gone.has(target))) texts.set(file, memex.vault.read(file).text);
  }
  const knowledge = memex.vault.org(memex.settings.layout.knowledge);
  const cuts = privateFacts(knowledge.doc, memex.privacy, sources).map(({ start, end }) => {
    const fact = readFacts(knowledge.doc).find((one) => one.start === start);
    // What a private fact replaced is not private for that.
    const heir = fact?.earlier[0];
    const inherits = heir && !sources.coversFact(knowledge.text.slice(heir.start, heir.end));
    return fact && inherits ? removeFact(knowledge.doc, fact) : { start, end, text: "" };
  });
  return [
    ...[...moved].map(([file, text]) => changeOf({ file, hash: null }, [{ start: 0, end: 0, text: unlinked(text) }])),
    ...[...texts].flatMap(([file, text]) => rewrite(memex.vault.org(file), text && unlinked(text))),
    ...(cuts.length > 0 ? [changeOf(knowledge, cuts)] : []),
  ];
}

/** Lists what was derived from private sources, and with `apply` removes it in one action. */
export async function withdraw(memex: Memex, apply: boolean): Promise<Withdrawal> {
  const sources = await PrivateSources.find(memex);
  if (sources.none) return { items: [], applied: false, id: null };
  const notes = [...(await allNotes(memex)).values()];
  const files = notes.flatMap(({ file, sources: all }) => (all.some((one) => sources.covers(file, one)) ? file : []));
  let items = itemsIn(memex, sources, files);
  if (!apply || items.length === 0) return { items, applied: false, id: null };
  const action = await memex.writer.apply(() => {
    items = itemsIn(memex, sources, files);
    const label = "forget: withdraw what was derived from private entries";
    return { kind: "forget", label, changes: changesFor(memex, sources, files, notes) };
  });
  return { items, applied: action !== null, id: action?.id ?? null };
}
