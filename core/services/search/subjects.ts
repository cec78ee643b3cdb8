// The subject of each note, for the library: its own tag, or else the broad theme that it is nearest to.
import { upperFirst } from "../../base/wording.ts";
import { termsOf } from "../../formats/text/terms.ts";
import { centre, dot } from "../../formats/text/vectors.ts";
import { fileTitle } from "../../notes/entry.ts";
import { type Calibration, calibrated } from "../judge/calibration.ts";
import { readExamples } from "../judge/examples.ts";
import { marker } from "./markers.ts";
import { entriesWith } from "./postings.ts";
import type { IndexedFile, WordIndex } from "./word-index.ts";

/** The calibrated vector of each theme, and where the same model's vectors of the notes are. */
export interface ThemeVectors {
  readonly centres: readonly Float32Array[];
  readonly path: string;
  readonly calibration: Calibration;
}

export const NO_SUBJECT = "Other";
/** A note's opening says what it is about. */
export const SUBJECT_PASSAGES = 3;
/** A note that is no nearer than this to any theme is on none of them. */
const MIN_COSINE = 0.2;
/** What each of a theme's words in a note's name adds to that cosine. Without an embedder, one is enough. */
const WORD_BONUS = 0.05;

/** For each theme, the texts whose centre stands for it. */
export function themeTexts(): string[][] {
  const facts = new Map(readExamples("theme-facts").map(([title = "", ...texts]) => [title, texts]));
  return readExamples("themes").map(([title = "", , , holds = ""]) => [holds, ...(facts.get(title) ?? [])]);
}

/** Remembers each note's theme until the note changes. */
export class Subjects {
  private readonly themes = readExamples("themes").map(([title = "", , , holds = "", words = ""]) => ({
    title,
    terms: new Set(termsOf(`${title} ${holds} ${words}`)),
  }));
  private readonly known = new Map<string, { key: string; theme: string }>();

  /** `vectorsOf` gives those of a note's first passages. */
  group(
    index: WordIndex,
    notes: readonly IndexedFile[],
    themes: ThemeVectors | null,
    vectorsOf: (note: IndexedFile) => Float32Array[],
  ): Map<string, IndexedFile[]> {
    const tags = fileTags(index);
    const groups = new Map<string, IndexedFile[]>();
    for (const note of notes) {
      const subject = this.named(tags.get(note.file)) ?? this.themeOf(note, themes, vectorsOf);
      if (!groups.get(subject)?.push(note)) groups.set(subject, [note]);
    }
    return groups;
  }

  /** The tag `cooking` and the theme Cooking are one subject. */
  private named(tag: string | undefined): string | undefined {
    return tag && upperFirst(tag.replaceAll("_", " "));
  }

  private themeOf(
    note: IndexedFile,
    themes: ThemeVectors | null,
    vectorsOf: (note: IndexedFile) => Float32Array[],
  ): string {
    const key = `${note.stamp} ${themes?.path}`;
    const known = this.known.get(note.file);
    if (known?.key === key) return known.theme;
    const vectors = themes ? vectorsOf(note) : [];
    const vector = themes && vectors.length > 0 ? calibrated(centre(vectors), themes.calibration) : null;
    const words = termsOf(fileTitle(note.file).replaceAll(/[_-]/g, " "));
    const scores = this.themes.map(({ terms }, at) => {
      const shared = words.filter((word) => terms.has(word)).length;
      return vector ? dot(vector, themes?.centres[at] ?? []) + WORD_BONUS * shared : MIN_COSINE * shared;
    });
    const best = Math.max(...scores);
    const theme = (best >= MIN_COSINE && this.themes[scores.indexOf(best)]?.title) || NO_SUBJECT;
    // A note that has no vector yet is looked at again.
    if (vector || !themes) this.known.set(note.file, { key, theme });
    return theme;
  }
}

/** Of each file's own tags, the commonest in the folder. Contexts such as `@home` are no subjects. */
function fileTags(index: WordIndex): Map<string, string> {
  const lead = marker("tag", "");
  const tagged = Array.from(index.vocabulary.startingWith(lead), (number) => {
    const word = index.vocabulary.words[number]!;
    const files = entriesWith(index, word).flatMap((at) =>
      index.owners[at]?.first === at ? index.owners[at].file : [],
    );
    return { tag: word.slice(lead.length), files };
  });
  const subjects = tagged.filter(({ tag }) => /^\p{L}/u.test(tag)).sort((a, b) => a.files.length - b.files.length);
  return new Map(subjects.flatMap(({ tag, files }) => files.map((file) => [file, tag])));
}
