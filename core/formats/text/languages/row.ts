/**
 * All that Memex knows of a language. A phrase list is a regular expression for folded text, in which a line break is
 * one more `|`. Every field but the code may be left out.
 */
export interface Language extends Partial<Record<PhraseList, string>> {
  /** ISO 639-1. */
  readonly code: string;
  readonly stopWords?: readonly string[];
  readonly stem?: (word: string) => string;
  /** A text that is too short to show its language is tried as this one. */
  readonly common?: boolean;
  /** Each value's words, with spaces between. */
  readonly numbers?: Readonly<Record<number, string>>;
  /** Articles and particles that are written as part of the next word. */
  readonly prefixes?: readonly string[];
  readonly capitalisesNouns?: boolean;
  /** Names keep their form in every place of a sentence. */
  readonly uninflected?: boolean;
  readonly mainClauseLast?: boolean;
}

export type PhraseList =
  /** Chatter: openers, closers, and single words anywhere. */
  | "leads"
  | "tails"
  | "fillers"
  /** After "oh" these are chatter too, unless they describe the next word: "oh cool nights suit lettuce". */
  | "exclamations"
  /** Words that can only start a sentence's subject, and so end what stood before it. */
  | "subjectStarts"
  /** Stop words that a rewrite may lose. Any other, such as "against" or "some", says something. */
  | "dispensable"
  /** Inside a sentence these say how its clauses bear on each other, so there they are no chatter. */
  | "joiners"
  /** What is left of "I found out, that" once the opener has gone. */
  | "afterLead"
  | "negations"
  /** The start of a word that is negated by a prefix. */
  | "negatedWord"
  /** The start of a clause that says what the one before rules out. */
  | "contrasts"
  | "doubts"
  /** How a sentence opens that goes against the one before. */
  | "objections"
  /** Labels by which the user marks an idea. Those that are also ordinary words need their colon. */
  | "ideaLabels"
  | "attribution"
  /** A clause with one of these limits, explains or takes back another. */
  | "qualifiers"
  /** A sentence that opens with one of these is about something else; leans on the one before; names no subject. */
  | "newSubject"
  | "leans"
  | "pronouns"
  /** Words that open a further clause, and those that open one that says nothing without the next. */
  | "conjunctions"
  | "subordinators"
  /** Stop words on which a title may end. */
  | "closers"
  | "articles"
  | "one"
  /** Pairs, with a space between the two. */
  | "opposites"
  /** Abbreviations that never end a sentence, and those that end one only before a capital. */
  | "titles"
  | "shortForms"
  /** What stands before, and after, a number whose full stop makes it an ordinal. */
  | "beforeOrdinal"
  | "afterOrdinal"
  /** Words that point at something without naming it. */
  | "vague"
  /** How a statement says that something has changed; that it is one more; that it is so at present. */
  | "changes"
  /** Those of the `changes` that are as often said for emphasis. */
  | "stresses"
  | "additions"
  | "states"
  /** Words before what a thing belongs to or stands at. */
  | "belonging"
  /** Verbs that report what was done. */
  | "pastVerbs"
  /** Something has yet to be done. */
  | "obligations"
  /** It is not so yet. */
  | "future"
  /** Whom a turn of a conversation is about. */
  | "firstPerson"
  | "secondPerson"
  /** How a note says that it is a to-do. */
  | "toDo";
