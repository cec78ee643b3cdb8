// What is waiting or held, for the Activity view.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { explain, isProblem } from "../../base/problem.ts";
import { describeSuggestion, openSuggestions, type Suggestion } from "../../features/distill/suggestions.ts";
import { findLostWrites } from "../../features/history/overwritten.ts";
import { wordsOfLost } from "../../features/history/restore.ts";
import { undefuse } from "../../formats/org/defuse.ts";
import { property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { waitingCaptures } from "../../notes/capture-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { isBeingEdited } from "../../vault/editor-lock.ts";
import { isInside } from "../../vault/paths.ts";
import type { OrgSource } from "../../vault/source.ts";

export interface PendingItem {
  /** `capture` has not reached the inbox; `inbox` has, and is not filed yet. */
  kind: "capture" | "inbox" | "review" | "conflict" | "locked" | "overwritten" | "suggestion";
  /** The entry's ID; for `overwritten`, the action's; for `suggestion`, its own. */
  id: string | null;
  file: string;
  line: number | null;
  title: string;
  reason: string | null;
  /** Only a suggestion has these: what its note would say, and the log's own words. */
  statement?: string;
  quote?: string;
}

const TITLE_LENGTH = 300;

/** A copy, so that the cache does not keep the whole file's text alive. */
function titleFrom(text: string): string {
  return structuredClone(undefuse(text).trim().slice(0, TITLE_LENGTH));
}

function heldIn(memex: Memex, { file, doc }: OrgSource): PendingItem[] {
  const inbox = file === memex.settings.layout.inbox;
  return doc.headlines.flatMap((headline): PendingItem[] => {
    const tagged = (["conflict", "review"] as const).find((tag) => headline.tags.includes(tag));
    const kind = tagged ?? (inbox && !headline.parent ? "inbox" : null);
    if (!kind) return [];
    const facts = { id: property(headline, "ID"), reason: property(headline, "REVIEW") };
    return [{ kind, file, line: headline.line, title: titleFrom(headline.title), ...structuredClone(facts) }];
  });
}

function createCache(): Map<string, { stamp: string; items: PendingItem[] }> {
  return new Map();
}

async function heldEntries(memex: Memex): Promise<{ items: PendingItem[]; files: string[] }> {
  const cache = memex.shared(createCache);
  const stamps = new Map<string, string>();
  const changed = memex.vault.orgFiles(({ file, stamp }) => {
    if (isInside(file, memex.settings.layout.archive) || /\.org_archive$/i.test(file)) return false;
    stamps.set(file, stamp);
    return cache.get(file)?.stamp !== stamp;
  });
  for await (const source of changed) {
    cache.set(source.file, { stamp: stamps.get(source.file) ?? "", items: heldIn(memex, source) });
  }
  const files = [...stamps.keys()];
  return { items: files.flatMap((file) => cache.get(file)?.items ?? []), files };
}

function lockedFiles({ vault }: Memex, files: readonly string[]): PendingItem[] {
  const namesIn = (folder: string): string[] => {
    try {
      return readdirSync(join(vault.dir, folder));
    } catch {
      return [];
    }
  };
  return [...new Set([".", ...files.map((file) => posix.dirname(file))])]
    .flatMap((folder) =>
      namesIn(folder).flatMap((name) => (name.startsWith(".#") ? [posix.join(folder, name.slice(2))] : [])),
    )
    .filter((file) => isOrgFile(file) && isBeingEdited(join(vault.dir, file)))
    .map((file) => {
      const reason = "Memex leaves it alone until it is saved or reverted.";
      return { kind: "locked", id: null, file, line: null, title: "Unsaved changes in Emacs", reason };
    });
}

function whyInboxWaits({ vault, writer, settings }: Memex): string | null {
  try {
    vault.assertExists();
    writer.assertWritable(settings.layout.inbox);
    const { unwritable } = vault.read(settings.layout.inbox);
    return unwritable && explain(unwritable);
  } catch (error) {
    if (isProblem(error)) return explain(error);
    throw error;
  }
}

function suggestedItem(suggestion: Suggestion): PendingItem {
  const { source, ...words } = describeSuggestion(suggestion);
  const { same } = suggestion.finding;
  return { kind: "suggestion", ...words, ...source, reason: same && `It makes the same point as ${same}.` };
}

export async function listPending(memex: Memex): Promise<PendingItem[]> {
  const waiting = waitingCaptures(memex.vault);
  const reason = waiting.length > 0 ? whyInboxWaits(memex) : null;
  const captures = waiting.map(({ row }): PendingItem => {
    const file = memex.settings.layout.inbox;
    return { kind: "capture", id: row.id, file, line: null, title: titleFrom(row.text), reason };
  });
  if (!memex.vault.exists()) return captures;
  const overwritten = (await findLostWrites(memex)).map((lost): PendingItem => {
    const { action, written } = lost;
    const [title, why] = [titleFrom(wordsOfLost([lost]).join("\n")), "A later save of the file removed it."];
    return { kind: "overwritten", id: action.id, file: written.file, line: null, title, reason: why };
  });
  const { items, files } = await heldEntries(memex);
  return [
    ...overwritten,
    ...captures,
    ...lockedFiles(memex, files),
    ...items,
    ...openSuggestions(memex).map(suggestedItem),
  ];
}
