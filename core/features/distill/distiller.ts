// Turns one log entry after another into notes.
import { Problem } from "../../base/problem.ts";
import { withSources } from "../../base/prompt-sources.ts";
import { hasCredential } from "../../formats/text/credentials.ts";
import { overlap } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { fold } from "../../formats/text/words.ts";
import { credentialMatcher } from "../../notes/credentials.ts";
import { lettersOf } from "../../notes/identity.ts";
import { addToLedger, yieldedNoteLine, readLedger, undoneLine } from "../../notes/ledger.ts";
import { type LogEntry, readLog, subjectOf } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { type KnownIdea, NoteCollection } from "./collection.ts";
import { draftNote } from "./draft.ts";
import { type DistilledNote, type Finding, planNote } from "./finding.ts";
import { type Idea, proseOf, quotesOf, type Sentence, sentencesIn } from "./idea.ts";
import { comparisonText, type NoteDigest } from "./note-digests.ts";
import { isMarkedEntry } from "./marks.ts";
import { Matcher } from "./matcher.ts";
import { type OfferedMerge, offerMerge } from "./merge-offers.ts";
import { originOf, sourceLabel } from "./note-format.ts";
import type { DistillModels } from "./distill-models.ts";
import { type SelectedIdea, selectIdeas, WORTH_ASKING } from "./select.ts";
import {
  describeSuggestion,
  dropSuggestion,
  isOpen,
  openSuggestions,
  pointAtNote,
  suggest,
  type SuggestedNote,
  type Suggestion,
} from "./suggestions.ts";

/** What is left of an idea that is partly in a note already must be this long to count as a new one. */
const FRESH_LETTERS = 30;
/** A long run looks at the folder again this often, for notes and sources that changed meanwhile. */
const RELOAD_MS = 60_000;
/** The overlap of terms from which a text was carried over from an earlier day, and not thought again. */
const COPIED = 0.9;

/** An idea with its wording, and what is to become of it. */
interface Outcome {
  readonly finding: Finding;
  readonly writes: boolean;
  /** The open suggestion that is the same idea, and is written with it; and one that may be. */
  readonly earlier: Suggestion | undefined;
  readonly alike: Suggestion | undefined;
}

/** Whether an entry gave this very idea to a note before, and has only been reworded since. */
function isRetold(entry: LogEntry, idea: Idea, note: NoteDigest | null): boolean {
  const words = termSet(proseOf(idea.core));
  const quotes = note?.sources.filter(({ label }) => label === sourceLabel(entry)).flatMap((source) => source.quotes);
  const before = fold(quotes?.join(" ") ?? "");
  return before !== "" && [...words].filter((word) => before.includes(word)).length >= words.size / 2;
}

/** Whether an idea was had on another day too. No judge has to guess that it lasts. */
function hasReturned(entry: LogEntry, quotes: readonly string[], known: KnownIdea | null): boolean {
  const text = quotes.join(" ");
  const isCopy = (quote: string): boolean =>
    lettersOf(quote) === lettersOf(text) || overlap(termSet(quote), termSet(text)) >= COPIED;
  const sources = known?.sources ?? [];
  return sources.some(({ label, quotes: own }) => label.split(" · ")[0] !== originOf(entry) && !isCopy(own.join(" ")));
}

export class Distiller {
  readonly notes: DistilledNote[] = [];
  readonly merges: OfferedMerge[] = [];
  /** Undoing this takes back every note of the run. */
  readonly run: string;
  private readonly memex: Memex;
  private readonly models: DistillModels;
  private readonly matcher: Matcher;
  private readonly suggested = new Map<string, SuggestedNote>();
  private readonly ledger: ReadonlySet<string>;
  private loaded: { collection: NoteCollection; at: number } | null = null;
  /** Ledger lines that wait for the next write, so that an entry that yields nothing costs no commit. */
  private unrecorded: string[] = [];

  constructor(memex: Memex, models: DistillModels) {
    this.memex = memex;
    this.models = models;
    this.matcher = new Matcher(memex);
    this.run = memex.newId();
    this.ledger = readLedger(memex);
  }

  /** Those that this run made and that are still open. */
  get suggestions(): SuggestedNote[] {
    return [...this.suggested.values()];
  }

  get unrecordedCount(): number {
    return this.unrecorded.length;
  }

  /** Every call to a model comes before the first write, so one that fails leaves no trace of the entry. */
  async distill(entry: LogEntry): Promise<void> {
    // A credential is no lasting idea, and a note could restate it in words that no rule recognises.
    const repeatsCredential = credentialMatcher(this.memex.vault.read(entry.file));
    const sentences = sentencesIn(entry.blocks, (text) => repeatsCredential(text) || hasCredential(text));
    const subject = subjectOf(this.quotable(entry));
    const { file, line, id } = entry;
    const models = { ...this.models, chat: withSources(this.models.chat, "distill", [{ file, line, id }]) };
    const ideas = await selectIdeas(sentences, { subject, isMarked: isMarkedEntry(entry) }, models);
    if (ideas.length === 0) return void this.unrecorded.push(entry.hash);
    const collection = await this.collection();
    const outcomes: Outcome[] = [];
    for (const idea of this.unseen(ideas, entry, collection)) {
      const outcome = await this.decide(entry, idea, subject, models);
      if (outcome) outcomes.push(outcome);
    }
    const [written, suggested] = [outcomes.filter(({ writes }) => writes), outcomes.filter(({ writes }) => !writes)];
    const lines = suggested.length > 0 ? [] : [yieldedNoteLine(entry.hash)];
    if (written.length === 0) this.unrecorded.push(...lines);
    for (const outcome of written) await this.writeOutcome(entry, outcome, outcome === written.at(-1) ? lines : []);
    if (suggested.length === 0) return;
    const now = this.current(entry);
    for (const { finding } of suggested) {
      const suggestion = suggest(this.memex, now, finding);
      (await this.collection()).addSuggestion(suggestion);
      this.suggested.set(suggestion.id, describeSuggestion(suggestion));
    }
    // No file has changed, but what is pending has.
    this.memex.events.emit("changed", []);
  }

  /** Records the entries that were read since the last note was written. */
  async record(): Promise<void> {
    if (this.unrecorded.length === 0) return;
    const count = this.unrecorded.length;
    await this.memex.writer.apply(() => ({
      kind: "ledger",
      label: `distill: nothing new in ${count} log ${count === 1 ? "entry" : "entries"}`,
      changes: addToLedger(this.memex, this.unrecorded),
    }));
    this.unrecorded = [];
  }

  /** Null for an idea that its note has already. */
  private async decide(
    entry: LogEntry,
    idea: SelectedIdea,
    subject: string,
    models: DistillModels,
  ): Promise<Outcome | null> {
    const own = await draftNote(idea, subject, { ...models, chat: null }, this.memex.privacy);
    // Most suggestions are never accepted, so a model words only a likely one that would have no title.
    const isWorthWording = idea.sure || !models.vectors || (!own.titled && idea.confidence >= WORTH_ASKING);
    const draft = isWorthWording ? await draftNote(idea, subject, models, this.memex.privacy) : own;
    const quotes = quotesOf(entry, idea);
    const [statement, gist] = [comparisonText(draft.statement), comparisonText(draft.statement, proseOf(idea.quoted))];
    const { same, alike, related } = await this.matcher.match(statement, gist, await this.collection(), models);
    const [home, earlier] = [same?.suggestion ? null : same, same?.suggestion];
    if (isRetold(entry, idea, home)) return null;
    const returned = hasReturned(entry, quotes, same);
    // An insight needs no title of its own.
    const hasTitle = draft.titled || home?.generated === true || (returned && earlier?.finding.titled === true);
    const writes = (idea.sure || (returned && !idea.fragment)) && hasTitle && this.memex.settings.distill === "auto";
    const joins = writes && returned;
    const other = joins ? undefined : (earlier ?? alike?.suggestion);
    const finding: Finding = {
      ...draft,
      quotes,
      prose: proseOf(idea.core),
      undone: idea.quoted.map((sentence) => undoneLine(entry.file, sentence.text)),
      same: home?.file ?? null,
      alike: alike && !alike.suggestion ? alike.file : null,
      alikeSuggestion: other?.id ?? null,
      related: related.map(({ file }) => file),
      confidence: idea.confidence + Number(returned),
    };
    return { finding, writes, earlier: joins ? earlier : undefined, alike: other };
  }

  private async writeOutcome(
    entry: LogEntry,
    { finding, earlier, alike }: Outcome,
    lines: readonly string[],
  ): Promise<void> {
    // The user may have answered it while a model was working.
    const twin = earlier && isOpen(this.memex, earlier) ? earlier : undefined;
    const isOlder = (twin?.entry.day ?? "") <= (entry.day ?? "");
    if (twin && (!finding.titled || (twin.finding.titled && isOlder))) {
      const file = await this.writeSuggestion(twin, twin.finding.same);
      await this.write(entry, { ...finding, same: file ?? null }, lines);
      return;
    }
    const file = await this.write(entry, finding, lines);
    if (file && twin) await this.writeSuggestion(twin, file);
    if (file && alike && isOpen(this.memex, alike))
      (await this.collection()).addSuggestion(pointAtNote(this.memex, alike, file));
  }

  private async writeSuggestion({ id, entry, finding }: Suggestion, same: string | null): Promise<string | undefined> {
    const isLast = !openSuggestions(this.memex).some((other) => other.id !== id && other.entry.hash === entry.hash);
    const file = await this.write(entry, { ...finding, same }, isLast ? [yieldedNoteLine(entry.hash)] : []);
    dropSuggestion(this.memex, id);
    (await this.collection()).removeSuggestion(id);
    this.suggested.delete(id);
    return file;
  }

  private async collection(): Promise<NoteCollection> {
    if (!this.loaded || performance.now() - this.loaded.at > RELOAD_MS) {
      this.loaded = { collection: await NoteCollection.load(this.memex, true), at: performance.now() };
    }
    return this.loaded.collection;
  }

  /** The ideas less the sentences that are in a note already, or were until it was undone. */
  private unseen(ideas: readonly SelectedIdea[], entry: LogEntry, collection: NoteCollection): SelectedIdea[] {
    const isQuoted = collection.quotedFrom(entry);
    const isFresh = ({ text, block, start, end }: Sentence): boolean =>
      !isQuoted(entry.blocks[block]?.slice(start, end) ?? text) && !this.ledger.has(undoneLine(entry.file, text));
    return ideas.flatMap((idea) => {
      const core = idea.core.filter(isFresh);
      if (core.length === idea.core.length) return idea;
      const letters = core.reduce((sum, { text }) => sum + text.length, 0);
      return letters < FRESH_LETTERS ? [] : { ...idea, core, quoted: idea.quoted.filter(isFresh) };
    });
  }

  /** The entry as it is now. It may have been edited, or made private, while a model read it. */
  private current({ file, hash }: LogEntry): LogEntry {
    const now = readLog(this.memex, file).find((entry) => entry.hash === hash);
    if (!now) throw new Problem("stale", `${file} changed while it was being read.`, "Run distill again.");
    return this.quotable(now);
  }

  /** A note's source link quotes the entry's title, so a title with a credential is dropped. */
  private quotable(entry: LogEntry): LogEntry {
    const isUnsafe = entry.title !== "" && credentialMatcher(this.memex.vault.read(entry.file))(entry.title);
    return isUnsafe ? { ...entry, title: "", anchor: String(entry.line) } : entry;
  }

  /** Returns the file of the note. */
  private async write(entry: LogEntry, finding: Finding, lines: readonly string[]): Promise<string | undefined> {
    const collection = await this.collection();
    const batch = { lines: [...this.unrecorded, ...lines], run: this.run };
    let note: Omit<DistilledNote, "id"> | undefined;
    const action = await this.memex.writer.apply(() => {
      const planned = planNote(this.memex, collection, this.current(entry), finding, batch);
      note = planned.note;
      return planned.plan;
    });
    this.unrecorded = [];
    if (!action || !note) return undefined;
    collection.refresh(note.file);
    const offer =
      note.action === "created" && finding.alike && offerMerge(this.memex, collection, note.file, finding.alike);
    if (offer) this.merges.push(offer);
    this.notes.push({ ...note, id: action.id });
    return note.file;
  }
}
