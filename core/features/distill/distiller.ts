// Turns one log entry after another into notes.
import { Problem } from "../../base/problem.ts";
import { drawingOn } from "../../base/prompt-sources.ts";
import { hasCredential } from "../../formats/text/credentials.ts";
import { termSet } from "../../formats/text/terms.ts";
import { fold } from "../../formats/text/words.ts";
import { credentialMatcher } from "../../notes/credentials.ts";
import { type LogEntry, readLog, subjectOf } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { NoteCollection } from "./collection.ts";
import { draftNote } from "./draft.ts";
import { type DistilledNote, type Finding, planNote } from "./finding.ts";
import { type Idea, proseOf, quotesOf, type Sentence, sentencesIn } from "./idea.ts";
import { addToLedger, yieldedNoteLine, readLedger, undoneLine } from "./ledger.ts";
import { comparisonText, type NoteDigest } from "./note-digests.ts";
import { sourceLabel } from "./note-format.ts";
import type { DistillModels } from "./distill-models.ts";
import { type SelectedIdea, selectIdeas } from "./select.ts";
import { describeSuggestion, suggest, type SuggestedNote } from "./suggestions.ts";

/** What is left of an idea that is partly in a note already must be this long to count as a new one. */
const FRESH_LETTERS = 30;
/** A long run looks at the folder again this often, for notes and sources that changed meanwhile. */
const RELOAD_MS = 60_000;

/** Whether an entry gave this very idea to a note before, and has only been reworded since. */
function isRetold(entry: LogEntry, idea: Idea, note: NoteDigest | null): boolean {
  const words = termSet(proseOf(idea.core));
  const quotes = note?.sources.filter(({ label }) => label === sourceLabel(entry)).flatMap((source) => source.quotes);
  const before = fold(quotes?.join(" ") ?? "");
  return before !== "" && [...words].filter((word) => before.includes(word)).length >= words.size / 2;
}

export class Distiller {
  readonly notes: DistilledNote[] = [];
  readonly suggestions: SuggestedNote[] = [];
  /** Undoing this takes back every note of the run. */
  readonly run: string;
  private readonly memex: Memex;
  private readonly models: DistillModels;
  private readonly ledger: ReadonlySet<string>;
  private loaded: { collection: NoteCollection; at: number } | null = null;
  /** Ledger lines that wait for the next write, so that an entry that yields nothing costs no commit. */
  private unrecorded: string[] = [];

  constructor(memex: Memex, models: DistillModels) {
    this.memex = memex;
    this.models = models;
    this.run = memex.newId();
    this.ledger = readLedger(memex);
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
    const models = { ...this.models, chat: drawingOn(this.models.chat, "distill", [{ file, line, id }]) };
    const ideas = sentences.length > 0 ? await selectIdeas(sentences, subject, models) : [];
    this.models.supportsLogprobs = models.supportsLogprobs;
    if (ideas.length === 0) return void this.unrecorded.push(entry.hash);
    const collection = await this.collection();
    const [sure, borderline]: [Finding[], Finding[]] = [[], []];
    for (const idea of this.unseen(ideas, entry, collection)) {
      const { titled, ...draft } = await draftNote(idea, subject, models, this.memex.privacy);
      const [quotes, prose] = [quotesOf(entry, idea), proseOf(idea.core)];
      const gist = comparisonText(draft.statement, proseOf(idea.quoted));
      const { same, related } = await collection.similarTo(comparisonText(draft.statement), gist, models);
      if (isRetold(entry, idea, same)) continue;
      const undone = idea.quoted.map((sentence) => undoneLine(entry.file, sentence.text));
      const similar = { same: same?.file ?? null, related: related.map(({ file }) => file) };
      // An insight needs no title of its own.
      const writes = idea.sure && (titled || same?.generated) && this.memex.settings.distill === "auto";
      (writes ? sure : borderline).push({ ...draft, ...similar, quotes, prose, undone });
    }
    const lines = borderline.length > 0 ? [] : [yieldedNoteLine(entry.hash)];
    if (sure.length === 0) this.unrecorded.push(...lines);
    for (const finding of sure) await this.write(entry, finding, finding === sure.at(-1) ? lines : []);
    if (borderline.length === 0) return;
    const now = this.current(entry);
    for (const finding of borderline) this.suggestions.push(describeSuggestion(suggest(this.memex, now, finding)));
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

  private async collection(): Promise<NoteCollection> {
    if (!this.loaded || performance.now() - this.loaded.at > RELOAD_MS) {
      this.loaded = { collection: await NoteCollection.load(this.memex), at: performance.now() };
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

  private async write(entry: LogEntry, finding: Finding, lines: readonly string[]): Promise<void> {
    const collection = await this.collection();
    const batch = { lines: [...this.unrecorded, ...lines], run: this.run };
    let note: Omit<DistilledNote, "id"> | undefined;
    const action = await this.memex.writer.apply(() => {
      const planned = planNote(this.memex, collection, this.current(entry), finding, batch);
      note = planned.note;
      return planned.plan;
    });
    this.unrecorded = [];
    if (!action || !note) return;
    collection.refresh(note.file);
    this.notes.push({ ...note, id: action.id });
  }
}
