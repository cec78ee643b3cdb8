// The daily digest: the best few of the suggestions and merge offers that are new since the last one.
import * as z from "zod";
import { isoDay } from "../../formats/org/timestamp.ts";
import { counted } from "../../base/wording.ts";
import type { Memex } from "../../notes/memex.ts";
import { StateFile } from "../../vault/state-file.ts";
import { type Digest, DIGEST_SIZE, type DigestItem } from "./digest-item.ts";
import { hasMergeOffers, openMergeOffers } from "./merge-offers.ts";
import { repeatsQuotes } from "./note-format.ts";
import { listed } from "./report.ts";
import { IDEA_THRESHOLD } from "./select.ts";
import { describeSuggestion, openSuggestions } from "./suggestions.ts";
import { NoteCollection } from "./collection.ts";

/** `seen` holds all that were open when the digest of `day` was announced, so none is announced again. */
const LAST_DIGEST = new StateFile(
  "digest.json",
  z.object({ day: z.string(), ids: z.array(z.string()), seen: z.array(z.string()) }),
);

async function openItems(memex: Memex): Promise<DigestItem[]> {
  const suggestions = openSuggestions(memex);
  const isLinked = suggestions.some(({ finding }) => finding.same ?? finding.alike);
  const collection = isLinked || hasMergeOffers(memex) ? await NoteCollection.load(memex) : null;
  const homeAt = (file: string | null | undefined, certain: boolean): DigestItem["into"] => {
    const note = file ? collection?.refresh(file) : null;
    return note?.generated ? { file: note.file, title: note.title, summary: note.summary, certain } : null;
  };
  const ranked = suggestions.map((suggestion): [number, DigestItem] => {
    const { same, alike, confidence = 0 } = suggestion.finding;
    const into = homeAt(same, true) ?? homeAt(alike, false);
    const described = describeSuggestion(suggestion);
    const statement = repeatsQuotes(described.statement, suggestion.finding.quotes) ? "" : described.statement;
    return [confidence, { kind: "suggestion", ...described, statement, into }];
  });
  for (const { id, note, into } of collection ? openMergeOffers(memex, collection) : []) {
    const words = { title: note.title, statement: "", quote: note.summary, source: { file: note.file, line: 1 } };
    ranked.push([IDEA_THRESHOLD.sure, { kind: "merge", id, ...words, into: homeAt(into.file, false) }]);
  }
  return ranked.sort(([a], [b]) => b - a).map(([, item]) => item);
}

function choose(memex: Memex, open: readonly DigestItem[]): { items: DigestItem[]; isNew: boolean } {
  const last = LAST_DIGEST.read(memex.vault) ?? { day: "", ids: [], seen: [] };
  const seen = new Set(last.seen);
  const [announced, fresh] = [open.filter(({ id }) => last.ids.includes(id)), open.filter(({ id }) => !seen.has(id))];
  if (last.day !== isoDay(memex.clock()) && fresh.length > 0)
    return { items: fresh.slice(0, DIGEST_SIZE), isNew: true };
  // What is found later in the day fills the places that were free. An answer frees none, so a digest has an end.
  const chosen = new Set([...announced, ...fresh.slice(0, DIGEST_SIZE - last.ids.length)]);
  return { items: open.filter((item) => chosen.has(item)), isNew: false };
}

export async function readDigest(memex: Memex): Promise<Digest> {
  const open = await openItems(memex);
  const { items } = choose(memex, open);
  return { items, rest: open.filter((item) => !items.includes(item)) };
}

/** Tells the user of the digest, unless that has been done today or it has nothing new. */
export async function announceDigest(memex: Memex): Promise<void> {
  const day = isoDay(memex.clock());
  if (memex.dryRun || LAST_DIGEST.read(memex.vault)?.day === day) return;
  const open = await openItems(memex);
  const { items, isNew } = choose(memex, open);
  const [first] = items;
  if (!isNew || !first) return;
  LAST_DIGEST.write(memex.vault, { day, ids: items.map(({ id }) => id), seen: open.map(({ id }) => id) });
  memex.events.emit("notice", {
    kind: "suggested",
    level: "info",
    title: `Today’s digest: ${counted(items.length, "suggestion")}`,
    body: listed(items.map(({ title }) => title)),
    action: first.id,
  });
}
