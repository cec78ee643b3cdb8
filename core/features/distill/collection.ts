// The existing notes and the open suggestions, as one run of distill sees them.
import { termSet } from "../../formats/text/terms.ts";
import { lettersOf } from "../../notes/identity.ts";
import type { LogEntry } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { filesInEditor } from "../../vault/open-editors.ts";
import { allNotes, comparisonText, type NoteDigest, noteDigests } from "./note-digests.ts";
import { originOf, sourceLabel } from "./note-format.ts";
import { isOpen, openSuggestions, type Suggestion } from "./suggestions.ts";

/** What a new idea is compared with: a note, or the note that a suggestion would be. `file` is then its log. */
export interface KnownIdea extends NoteDigest {
  readonly suggestion?: Suggestion;
}

function knownIdeaOf(suggestion: Suggestion): KnownIdea {
  const { entry, finding } = suggestion;
  const gist = comparisonText(finding.statement, ...finding.quotes);
  return {
    suggestion,
    file: entry.file,
    id: null,
    title: finding.title,
    generated: true,
    summary: comparisonText(finding.statement),
    gists: [gist],
    keywords: termSet(`${finding.title} ${gist}`),
    sources: [{ target: "", label: sourceLabel(entry), quotes: finding.quotes }],
    links: [],
  };
}

export class NoteCollection {
  private readonly memex: Memex;
  private readonly notes: Map<string, NoteDigest>;
  private readonly suggested = new Map<string, KnownIdea>();
  /** Notes that are private, in whole or in part, through another file, or are being typed in. No model may read them. */
  private readonly exposed = new Set<string>();

  private constructor(memex: Memex, notes: Map<string, NoteDigest>) {
    this.memex = memex;
    this.notes = notes;
    for (const file of filesInEditor(memex.vault)) this.exposed.add(file);
  }

  static async load(memex: Memex, withSuggestions = false): Promise<NoteCollection> {
    const collection = new NoteCollection(memex, await allNotes(memex));
    const { privacy } = await surveyFolder(memex);
    for (const file of collection.notes.keys()) {
      // A note's digest already leaves out what its own tags cover.
      if (privacy.privateLines(file).some(({ reason }) => reason.kind !== "tag")) collection.exposed.add(file);
    }
    for (const suggestion of withSuggestions ? openSuggestions(memex) : []) {
      if (!privacy.reasonAt(suggestion.entry.file, suggestion.entry.line)) collection.addSuggestion(suggestion);
    }
    return collection;
  }

  addSuggestion(suggestion: Suggestion): void {
    this.suggested.set(suggestion.id, knownIdeaOf(suggestion));
  }

  removeSuggestion(id: string): void {
    this.suggested.delete(id);
  }

  /** Reads one note again. Null if it is gone or may no longer be named. */
  refresh(file: string): NoteDigest | null {
    const note = this.memex.shared(noteDigests).of(file);
    if (note) this.notes.set(file, note);
    else this.notes.delete(file);
    if (filesInEditor(this.memex.vault).has(file)) this.exposed.add(file);
    return note && this.isPublic(note) ? note : null;
  }

  /** False once it has changed, gone or become private. Ask just before a model reads it. */
  isCurrent(idea: KnownIdea): boolean {
    return idea.suggestion ? isOpen(this.memex, idea.suggestion) : this.refresh(idea.file) === idea;
  }

  publicNotes(): NoteDigest[] {
    return [...this.notes.values()].filter((note) => this.isPublic(note));
  }

  knownIdeas(): KnownIdea[] {
    return [...this.publicNotes(), ...this.suggested.values()];
  }

  /** A test of whether a text is in a quote that was taken from the same day's log as an entry. */
  quotedFrom(entry: LogEntry): (text: string) => boolean {
    const origin = originOf(entry);
    const quotes = [...this.notes.values()]
      .flatMap(({ sources }) => sources)
      .filter(({ target, label }) => target === `id:${entry.id}` || label.split(" · ")[0] === origin)
      .flatMap((source) => source.quotes);
    return (text) => quotes.some((quote) => lettersOf(quote).includes(lettersOf(text)));
  }

  private isPublic(note: NoteDigest): boolean {
    return note.gists.length > 0 && !this.exposed.has(note.file);
  }
}
