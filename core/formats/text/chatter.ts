import { phrases } from "./language.ts";

interface Chatter {
  /** Openers, which go wherever a clause starts. */
  readonly lead: RegExp;
  /** Closers. */
  readonly tail: RegExp;
  /** Single words, anywhere. */
  readonly filler: RegExp;
}

const compiled = new Map<string | null, Chatter>();

/** It goes whole or not at all, as half of it would read as part of the sentence. */
function interjection(language: string | null): string {
  const [exclamation, subject] = [phrases("exclamations", language), phrases("subjectStarts", language)];
  return `(?:ok(?:ay)?|ah+|o+h+)(?: (?:${exclamation})(?=[,:!]|$| (?:${subject})\\b)|(?! (?:${exclamation}) ))`;
}

/** The words that a note can lose without saying anything else: its language's, and those that every one borrows. */
export function chatterOf(language: string | null): Chatter {
  const chatter = compiled.get(language) ?? {
    lead: new RegExp(`^(?:${phrases("leads", language)}|${interjection(language)}|lol|btw|fyi|hm+)(?:[,:!]? |[,:!]?$)`),
    tail: new RegExp(`(?:^| )(?:${phrases("tails", language)}|lol|lmao|ha(?:ha)+h?|hehe|btw|fyi|[:;]-?[)d]|xd)[.!]*$`),
    filler: new RegExp(`^(?:${phrases("fillers", language)}|btw|lol)$`),
  };
  compiled.set(language, chatter);
  return chatter;
}
