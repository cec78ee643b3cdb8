// The user's answer to a suggestion or a merge offer.
import { SEE_PENDING } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import type { Plan } from "../../formats/splices/plan.ts";
import { addToLedger, yieldedNoteLine } from "../../notes/ledger.ts";
import type { Memex } from "../../notes/memex.ts";
import { matchesId, type Receipt, receiptOf } from "../../vault/action-log.ts";
import { withLock } from "../../vault/lock.ts";
import { NoteCollection } from "./collection.ts";
import { type Finding, ideaDetail, planNote } from "./finding.ts";
import { mergeNotes } from "./merge.ts";
import { hasMergeOffers, type MergeOffer, offerMerge, openMergeOffers } from "./merge-offers.ts";
import { dropSuggestion, openSuggestions, pointAtNote, type Suggestion } from "./suggestions.ts";

const LOCK_WAIT_MS = 15_000;
const LONGEST_TITLE = 200;

/** `isLast`: no other suggestion from its entry is open, so the entry can go into the ledger. */
type Planner = (suggestion: Suggestion, isLast: boolean) => Plan | null;

async function answer(memex: Memex, id: string, planner: Planner): Promise<Receipt> {
  const apply = async (): Promise<Receipt> => {
    let answered = "";
    const action = await memex.writer.apply(() => {
      const open = openSuggestions(memex);
      const suggestion = open.find((other) => matchesId(other.id, id));
      if (!suggestion) {
        const cure = ["It may have been answered, or its log entry changed.", SEE_PENDING];
        throw new Problem("unknown-suggestion", `No open suggestion has the id ${id}.`, cure);
      }
      answered = suggestion.id;
      return planner(suggestion, open.filter(({ entry }) => entry.hash === suggestion.entry.hash).length === 1);
    });
    dropSuggestion(memex, answered);
    if (action) return receiptOf(action);
    throw new Problem(
      "changed",
      "A note already quotes this passage, so nothing was written.",
      "Search for the passage to find that note.",
    );
  };
  return memex.dryRun ? apply() : withLock(memex.vault.state, "suggestions", LOCK_WAIT_MS, apply);
}

function findOffer(memex: Memex, collection: NoteCollection, id: string): MergeOffer | undefined {
  return openMergeOffers(memex, collection).find((offer) => matchesId(offer.id, id));
}

/** `adjust` says where the suggestion goes. */
async function write(
  memex: Memex,
  collection: NoteCollection,
  id: string,
  adjust: (finding: Finding) => Finding,
): Promise<Receipt> {
  let written: { suggestion: Suggestion; file: string; alike: string | null | undefined } | undefined;
  const receipt = await answer(memex, id, (suggestion, isLast) => {
    const [{ entry }, finding] = [suggestion, adjust(suggestion.finding)];
    if (finding.quotes.every(collection.quotedFrom(entry))) return null;
    const { plan, note } = planNote(memex, collection, entry, finding, {
      lines: isLast ? [yieldedNoteLine(entry.hash)] : [],
    });
    written = { suggestion, file: note.file, alike: note.action === "created" ? finding.alike : null };
    return plan;
  });
  if (!written) return receipt;
  const { suggestion, file, alike } = written;
  if (alike) offerMerge(memex, collection, file, alike);
  for (const other of openSuggestions(memex)) {
    if (other.id === suggestion.finding.alikeSuggestion || other.finding.alikeSuggestion === suggestion.id)
      pointAtNote(memex, other, file);
  }
  return receipt;
}

/** With a title of the user's own it is always a note of its own. */
export async function acceptSuggestion(memex: Memex, id: string, given?: string): Promise<Receipt> {
  const title = given?.replaceAll(/\s+/g, " ").trim();
  if (title !== undefined && (title === "" || title.length > LONGEST_TITLE)) {
    throw new Problem("usage", `A title has 1 to ${LONGEST_TITLE} characters.`, "Give a title of that length.");
  }
  if (title && memex.privacy.hasPrivateTag(title)) {
    const cure = "Accept it with another title, and then tag its log entry.";
    throw new Problem("usage", "A title goes into a file's name and a commit, so it cannot hold a private tag.", cure);
  }
  const collection = await NoteCollection.load(memex);
  const offer = findOffer(memex, collection, id);
  if (offer && title) throw new Problem("usage", "A merge takes no title.", "Leave out the title.");
  if (offer) return mergeNotes(memex, offer.note.file, offer.into.file);
  return write(memex, collection, id, (finding) =>
    title ? { ...finding, title, same: null, related: [finding.same ?? [], finding.related].flat() } : finding,
  );
}

/** Takes up a merge offer, or adds a suggestion to the note that it resembles. */
export async function acceptMerge(memex: Memex, id: string): Promise<Receipt> {
  const collection = await NoteCollection.load(memex);
  const offer = findOffer(memex, collection, id);
  if (offer) return mergeNotes(memex, offer.note.file, offer.into.file);
  return write(memex, collection, id, (finding) => {
    const same = [finding.same, finding.alike].find((file) => file && collection.refresh(file)?.generated);
    if (!same) throw new Problem("usage", "No note resembles this suggestion.", "Accept it as a note of its own.");
    return { ...finding, same };
  });
}

async function dismissOffer(memex: Memex, { apart, note }: MergeOffer): Promise<Receipt> {
  const action = await memex.writer.apply(() => ({
    kind: "dismissal",
    label: "distill: keep two notes apart",
    summary: "Kept apart from a note like it",
    changes: addToLedger(memex, [apart]),
    words: [note.title],
  }));
  if (!action) throw new Problem("unknown-suggestion", "That merge has been dismissed already.", SEE_PENDING);
  return receiptOf(action);
}

/** Its sentences go into the ledger, so it stays gone on every computer, even if its entry is edited. */
export async function dismissSuggestion(memex: Memex, id: string): Promise<Receipt> {
  const offer = hasMergeOffers(memex) && findOffer(memex, await NoteCollection.load(memex), id);
  if (offer) return dismissOffer(memex, offer);
  return answer(memex, id, ({ entry, finding }, isLast) => ({
    kind: "dismissal",
    label: "distill: dismiss a suggestion",
    changes: addToLedger(memex, [...finding.undone, ...(isLast ? [entry.hash] : [])]),
    words: [finding.statement],
    idea: { ...ideaDetail(entry, finding, false), answer: "dismissed" },
  }));
}
