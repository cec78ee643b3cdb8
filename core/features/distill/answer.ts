// The user's answer to a suggestion.
import { SEE_PENDING } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import type { Plan } from "../../formats/splices/plan.ts";
import type { Memex } from "../../notes/memex.ts";
import { matchesId, type Receipt, receiptOf } from "../../vault/action-log.ts";
import { withLock } from "../../vault/lock.ts";
import { NoteCollection } from "./collection.ts";
import { ideaDetail, planNote } from "./finding.ts";
import { addToLedger, yieldedNoteLine } from "./ledger.ts";
import { dropSuggestion, openSuggestions, type Suggestion } from "./suggestions.ts";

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
  return answer(memex, id, ({ entry, finding }, isLast) => {
    if (finding.quotes.every(collection.quotedFrom(entry))) return null;
    const own = title ? { title, same: null, related: [finding.same ?? [], finding.related].flat() } : {};
    return planNote(
      memex,
      collection,
      entry,
      { ...finding, ...own },
      { lines: isLast ? [yieldedNoteLine(entry.hash)] : [] },
    ).plan;
  });
}

/** Its sentences go into the ledger, so it stays gone on every computer, even if its entry is edited. */
export function dismissSuggestion(memex: Memex, id: string): Promise<Receipt> {
  return answer(memex, id, ({ entry, finding }, isLast) => ({
    kind: "dismissal",
    label: "distill: dismiss a suggestion",
    changes: addToLedger(memex, [...finding.undone, ...(isLast ? [entry.hash] : [])]),
    words: [finding.statement],
    idea: { ...ideaDetail(entry, finding, false), answer: "dismissed" },
  }));
}
