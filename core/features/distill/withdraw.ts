// Finds and removes what was derived from a log entry or an archived capture before it became private.
import { posix } from "node:path";
import { escapeInline } from "../../formats/org/defuse.ts";
import { lineAt, property } from "../../formats/org/document.ts";
import { itemsUnder } from "../../formats/org/items.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { changeOf, combineChanges, type FileChange } from "../../formats/splices/plan.ts";
import { oneLine } from "../../notes/entry.ts";
import { readFacts, readItem } from "../../notes/facts.ts";
import { freeNotePath } from "../../notes/file-name.ts";
import { type Part, type Passage, passagesOf } from "../../notes/generated-notes.ts";
import type { Memex } from "../../notes/memex.ts";
import { openContext } from "../../notes/operations/context.ts";
import type { FolderPrivacy } from "../../notes/privacy/decision.ts";
import { lineFinder } from "../../notes/privacy/digest.ts";
import { removeFact } from "../../notes/replacing.ts";
import { lineOf } from "../../notes/targets/target.ts";
import { allNotes, type NoteDigest } from "./note-digests.ts";
import { titleFrom } from "./own-words.ts";
import { retitled, rewrite, withoutPassages, withoutRelated } from "./removal.ts";
import { derivedEntries, entryTitle, withdrawEntries } from "./withdraw-entries.ts";

export interface Derived {
  kind: "note" | "insight" | "fact" | "entry";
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
function exposedPassages(memex: Memex, privacy: FolderPrivacy, file: string): Passage[] {
  const { doc } = memex.vault.org(file);
  const lines = new Set(privacy.derivedFromPrivate(file).flatMap(({ kind, line }) => (kind === "quote" ? line : [])));
  return passagesOf(doc, memex.settings).filter(({ headline }) => lines.has(headline?.line ?? 1));
}

/** Each with all that hangs under it. */
function privateFacts(memex: Memex, privacy: FolderPrivacy): Part[] {
  const { file, doc } = memex.vault.org(memex.settings.layout.knowledge);
  const lines = new Set(privacy.derivedFromPrivate(file).flatMap(({ kind, line }) => (kind === "fact" ? line : [])));
  const linesOf = lineFinder(doc.text);
  const facts: Part[] = [];
  for (const item of lines.size > 0 ? [null, ...doc.headlines].flatMap((headline) => itemsUnder(doc, headline)) : []) {
    const { start, end, own } = item;
    if (start >= (facts.at(-1)?.end ?? 0) && lines.has(linesOf(item).line))
      facts.push({ start, end, text: oneLine(withoutLinks(readItem(doc.text.slice(start, own.end)).text)) });
  }
  return facts;
}

function itemsIn(memex: Memex, privacy: FolderPrivacy, files: readonly string[]): Derived[] {
  const passages = files.flatMap((file) =>
    exposedPassages(memex, privacy, file).map(({ headline, statement, quotes }): Derived => {
      const text = (statement ?? quotes[0])?.text ?? memex.vault.org(file).doc.title ?? "";
      return { kind: headline ? "insight" : "note", file, line: headline?.line ?? 1, text };
    }),
  );
  const { file, doc } = memex.vault.org(memex.settings.layout.knowledge);
  const facts = privateFacts(memex, privacy);
  return [
    ...passages,
    ...facts.map(({ start, text }): Derived => ({ kind: "fact", file, line: lineAt(doc, start), text })),
  ];
}

function changesFor(memex: Memex, privacy: FolderPrivacy, files: string[], notes: NoteDigest[]): FileChange[] {
  const texts = new Map<string, string | null>();
  const moved = new Map<string, string>();
  const gone = new Set<string>();
  for (const file of files) {
    const { text, doc } = memex.vault.org(file);
    const doomed = exposedPassages(memex, privacy, file);
    const isDoomed = ({ headline }: Passage): boolean => doomed.some((d) => d.headline?.start === headline?.start);
    const rest = withoutPassages(memex, text, isDoomed, () => true);
    texts.set(file, rest);
    if (rest !== null && doomed.every(({ headline }) => headline)) continue;
    gone.add(`id:${property(doc, "ID")}`);
    if (rest === null) continue;
    // The title and the file's name came from the private entry too.
    const heir = passagesOf(scanOrg(rest, memex.vault.keywords), memex.settings).find(({ headline }) => headline);
    const words = heir?.statement ?? heir?.quotes[0];
    const title = words ? titleFrom(escapeInline(words.text)) : NEUTRAL_TITLE;
    moved.set(freeNotePath(memex, title, posix.dirname(file), [...moved.keys()]), retitled(rest, title));
    texts.set(file, null);
  }
  const unlinked = (text: string): string => withoutRelated(memex, text, (target) => gone.has(target));
  for (const { file, links } of notes) {
    if (!texts.has(file) && links.some((target) => gone.has(target))) texts.set(file, memex.vault.read(file).text);
  }
  const knowledge = memex.vault.org(memex.settings.layout.knowledge);
  const derived = new Set(privacy.derivedFromPrivate(knowledge.file).map(({ line }) => line));
  const cuts = privateFacts(memex, privacy).map(({ start, end }) => {
    const fact = readFacts(knowledge.doc).find((one) => one.start === start);
    // What a private fact replaced is not private for that.
    const heir = fact?.earlier[0];
    const inherits = heir && !derived.has(lineAt(knowledge.doc, heir.start));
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
  const context = await openContext(memex);
  const { privacy } = context.survey;
  const deriving = [...privacy.digests].flatMap(([file, { citations }]) => (citations.length > 0 ? file : []));
  const exposed = deriving.filter(
    (file) => privacy.seesPrivateSources(file) && privacy.derivedFromPrivate(file).length > 0,
  );
  if (exposed.length === 0) return { items: [], applied: false, id: null };
  const notes = [...(await allNotes(memex)).values()];
  const files = exposed.filter((file) => exposedPassages(memex, privacy, file).length > 0);
  const listed = (): Derived[] => [
    ...itemsIn(memex, privacy, files),
    ...derivedEntries(context, exposed).map((entry): Derived => {
      return {
        kind: entry.headline ? "entry" : "note",
        file: entry.source.file,
        line: lineOf(entry),
        text: entryTitle(entry),
      };
    }),
  ];
  let items = listed();
  if (!apply || items.length === 0) return { items, applied: false, id: null };
  const action = await memex.writer.apply(() => {
    items = listed();
    const label = "forget: withdraw what was derived from private entries";
    const entries = withdrawEntries(context, derivedEntries(context, exposed));
    return {
      kind: "forget",
      label,
      changes: combineChanges([...entries, ...changesFor(memex, privacy, files, notes)]),
    };
  });
  return { items, applied: action !== null, id: action?.id ?? null };
}
