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

/** The words that a note can lose without saying anything else: its language's, and those that every one borrows. */
export function chatterOf(language: string | null): Chatter {
  const chatter = compiled.get(language) ?? {
    lead: new RegExp(`^(?:${phrases("leads", language)}|lol|btw|fyi|ok(?:ay)?|hm+|ah+|oh+)(?:[,:!]? |[,:!]?$)`),
    tail: new RegExp(`(?:^| )(?:${phrases("tails", language)}|lol|lmao|ha(?:ha)+h?|hehe|btw|fyi|[:;]-?[)d]|xd)[.!]*$`),
    filler: new RegExp(`^(?:${phrases("fillers", language)}|btw|lol)$`),
  };
  compiled.set(language, chatter);
  return chatter;
}
