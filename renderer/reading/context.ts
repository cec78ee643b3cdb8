import { createContext } from "svelte";
import type { Reference } from "../../core/formats/bibtex.ts";
import type { Range } from "../../core/services/search/highlight.ts";
import type { NoteDocument } from "./document.ts";
import type { Footnotes } from "./footnotes.ts";

export interface Link {
  readonly url: string;
  /** The file that it stands in. */
  readonly from: string;
  readonly wiki?: boolean | undefined;
}

/** What every node of a note may need to know of the note. */
export interface Reading {
  readonly note: NoteDocument;
  readonly footnotes: Footnotes;
  readonly file: string;
  readonly references: Readonly<Record<string, Reference>>;
  /** The notes that it is embedded in, outermost first, and itself. */
  readonly chain: readonly string[];
  /** Set if it is drawn for paper: whole, with nothing folded. */
  readonly paper: { readonly isPrivate: boolean } | undefined;
  marksIn(text: string): Range[];
  follow(link: Link): void;
  tick(line: number): void;
}

export const [getReading, setReading] = createContext<Reading>();
